"""Backdrops and platforms from beyond the mundane."""

import math
from dataclasses import KW_ONLY
from typing import Annotated, Any

from arcade.types import Color

from ...geometry.arrays import Box, intersection
from ...scene.fields import Fraction, Pair, Tint, checked, color
from ..gl.view import View
from .base import Ambience, Outline, Pass, Size
from .particles import Particles
from .placement import BRIDGE_GLOW, OrientedBox
from .procedural import Procedural

_ROOT_3 = math.sqrt(3)


def _three_colors(name: str, value: Any) -> tuple[Color, ...]:
    try:
        first, second, third = value
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be three colours, not {value!r}") from None
    return tuple(color(f"each of {name}", each) for each in (first, second, third))


def _palette(colors: tuple[Color, ...]) -> dict[str, object]:
    return {"palette": tuple(channel for each in colors for channel in each.normalized[:3])}


@checked
class StarField(Ambience):
    """Deep space: an opaque nebula and twinkling stars, which stay points of light at any zoom.

    Args:
        density: Of the stars, from 0 to 1.
        nebula: Its strength, from 0 to 1.
        size: Scales the nebula.
        colors: Two gases, and the glow where they meet.
    """

    _: KW_ONLY
    density: Fraction = 0.7
    nebula: Fraction = 0.7
    size: Size = 1.0
    colors: Annotated[Any, _three_colors] = ((30, 110, 210), (180, 55, 160), (255, 165, 90))

    def _passes(self) -> list[Pass]:
        inputs, density = _palette(self.colors) | {"nebula": self.nebula}, {"density": self.density}
        gas = Procedural("Nebula", "nebula", inputs, 620 * self.size, 1 / 150)
        stars = Particles("Stars", "stars", density, 24, 24, sheets=5, growth=1.9, bottomless=True)
        return [gas, stars] if self.density else [gas]


@checked
class Kaleidoscope(Ambience):
    """Coloured glass tumbling between three mirrors. One rosette is centred on `center`.

    Args:
        size: Scales its features.
        center: A point of the world.
        colors: Three, for the glass.
    """

    _: KW_ONLY
    size: Size = 1.0
    center: Pair = (0.0, 0.0)
    colors: Annotated[Any, _three_colors] = ((20, 175, 215), (190, 35, 160), (255, 185, 60))

    def _passes(self) -> list[Pass]:
        inputs, tile = _palette(self.colors), (0.0, 0.0, 0.5, 0.5 / _ROOT_3)
        glass = Procedural("Kaleidoscope", "kaleidoscope", inputs, 640 * self.size, 1 / 900, self.center)
        return [glass._replace(period=(1.0, _ROOT_3), has_finish=True, tile=tile)]


@checked
class LightBridge(Ambience):
    """A walkway of hard light. Its energy flows from `start` to `end`.

    Args:
        start: The middle of one end.
        end: That of the other.
        width: Of the deck. The glow reaches 0.3 widths past it.
        color: Of the light.
    """

    start: Pair = (0.0, 0.0)
    end: Pair = (400.0, 0.0)
    width: Size = 100.0
    _: KW_ONLY
    color: Tint = (70, 200, 255)
    region: Outline = None

    def _quad(self) -> OrientedBox:
        """It encloses the deck and its glow."""
        (x0, y0), (x1, y1), glow = self.start, self.end, BRIDGE_GLOW * self.width / 2
        turn = math.atan2(y1 - y0, x1 - x0)
        half_size = math.dist(self.start, self.end) / 2 + glow, self.width / 2 + glow
        return OrientedBox(((x0 + x1) / 2, (y0 + y1) / 2), half_size, (math.cos(turn), math.sin(turn)))

    def bounding_box(self, view: View) -> Box:
        own = self._quad().box
        left, bottom, right, top = intersection(own, super().bounding_box(view) or own)
        return left, bottom, max(left, right), max(bottom, top)

    def _passes(self) -> list[Pass]:
        inputs = {"tint": self.color.normalized, "half_length": math.dist(self.start, self.end) / self.width}
        unit, quad = self.width / 2, self._quad()
        return [Procedural("Light bridges", "light_bridge", inputs, unit, 1 / 10, has_finish=True, quad=quad)]
