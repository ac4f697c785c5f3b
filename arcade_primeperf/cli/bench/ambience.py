"""The ambience that `primeperf bench` times, with `fast_ambience` off and on."""

from collections.abc import Callable

from ...render.ambience.magic import Kaleidoscope, LightBridge, StarField
from ...render.ambience.weather import Clouds, Fog, Pollen, Rain, Snow, WorldWeather
from ...render.layer import Layer


def _bridges() -> list[Layer]:
    return [
        LightBridge((100, 200), (1800, 300), 200),
        LightBridge((300, 950), (1500, 600), 200, color=(255, 170, 70)),
        LightBridge((900, 80), (1000, 1000), 200, color=(200, 110, 255)),
    ]


def scenes() -> dict[str, Callable[[], list[Layer]]]:
    """Each kind at its defaults, and five of them stacked. The bridges lie within 1920x1080."""
    return {
        "rain": lambda: [Rain()],
        "snow": lambda: [Snow()],
        "clouds": lambda: [Clouds()],
        "fog": lambda: [Fog()],
        "world weather": lambda: [WorldWeather()],
        "kaleidoscope": lambda: [Kaleidoscope()],
        "pollen": lambda: [Pollen()],
        "star field": lambda: [StarField()],
        "light bridges": _bridges,
        "stack": lambda: [Fog(), Clouds(), WorldWeather(), Rain(), Pollen()],
    }
