"""Foundry's weather as our layers."""

from typing import Any

from ..render.ambience.base import Ambience
from ..render.ambience.weather import Fog, Rain, Snow
from .build import Build, clamp
from .foundry_layout import Layout

_LAYERS: dict[str, list[tuple[type[Rain | Snow | Fog], dict[str, Any]]]] = {
    "rain": [(Rain, {})],
    "rainstorm": [(Fog, {"density": 0.25}), (Rain, {"density": 1, "slant": 28, "gloom": 0.45})],
    "fog": [(Fog, {})],
    "snow": [(Snow, {})],
    "blizzard": [(Fog, {"density": 0.4, "wind": (150, -40)}), (Snow, {"density": 1, "wind": (220, -120)})],
}
_USUAL_CELL = 100  # which the layers' own sizes suit


def weather_from(build: Build, name: str, layout: Layout) -> list[Ambience]:
    """It falls on the map, and not on what lies around it."""
    if name and name.lower() not in _LAYERS:
        build.unknown_weather.append(name)
    (width, height), size = layout.size, clamp(layout.cell / _USUAL_CELL, 0.1, 100)
    region = (0, 0), (width, 0), (width, height), (0, height)
    return [kind(region, softness=0, size=size, **look) for kind, look in _LAYERS.get(name.lower(), ())]
