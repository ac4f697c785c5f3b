"""Weather and backdrops."""

from .magic import Kaleidoscope, LightBridge, StarField
from .weather import Clouds, Fog, Pollen, Rain, Snow, WorldWeather

__all__ = [
    "Clouds",
    "Fog",
    "Kaleidoscope",
    "LightBridge",
    "Pollen",
    "Rain",
    "Snow",
    "StarField",
    "WorldWeather",
]
