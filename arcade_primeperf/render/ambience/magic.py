"""Backdrops and platforms from beyond the mundane."""

import math
from typing import Any, Unpack

from arcade.types import Color

from ... import checks
from ...geometry.arrays import Box, intersection
from ...scene import fields
from ...scene.fields import Field
from ..gl.view import View
from .base import Ambience, Common, Part, Points, Rgb, size_check
from .particles import Particles
from .parts import BRIDGE_GLOW, Quad
from .region import Point
from .veils import Veil

_ROOT_3 = math.sqrt(3)


def _three_colors(name: str, value: Any) -> tuple[Color, ...]:
    try:
        first, second, third = value
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be three colours, not {value!r}") from None
    return tuple(fields.color(f"each of {name}", color) for color in (first, second, third))


def _palette(colors: tuple[Color, ...]) -> dict[str, object]:
    return {"palette": tuple(channel for color in colors for channel in color.normalized[:3])}


class StarField(Ambience):
    """Deep space: an opaque nebula and twinkling stars, which stay points of light at any zoom."""

    density = Field(checks.fraction)
    nebula = Field(checks.fraction)
    size = Field(size_check)
    colors = Field(_three_colors)

    def __init__(
        self,
        region: Points | None = None,
        *,
        density: float = 0.7,
        nebula: float = 0.7,
        size: float = 1.0,
        colors: tuple[Rgb, Rgb, Rgb] = ((30, 110, 210), (180, 55, 160), (255, 165, 90)),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, **common)
        self.density, self.nebula, self.size, self.colors = density, nebula, size, colors

    def parts(self) -> list[Part]:
        gas = Veil(
            "Nebula", "nebula", _palette(self.colors) | {"nebula": self.nebula}, 620 * self.size, 1 / 150
        )
        inputs = {"density": self.density}
        stars = Particles("Stars", "stars", inputs, 24, 24, sheets=5, growth=1.9, bottomless=True)
        return [gas, stars] if self.density else [gas]


class Kaleidoscope(Ambience):
    """Coloured glass tumbling between three mirrors. One rosette is centred on `center`."""

    size = Field(size_check)
    center = Field(checks.point)
    colors = Field(_three_colors)

    def __init__(
        self,
        region: Points | None = None,
        *,
        size: float = 1.0,
        center: Point = (0.0, 0.0),
        colors: tuple[Rgb, Rgb, Rgb] = ((20, 175, 215), (190, 35, 160), (255, 185, 60)),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, **common)
        self.size, self.center, self.colors = size, center, colors

    def parts(self) -> list[Part]:
        glass = Veil(
            "Kaleidoscope",
            "kaleidoscope",
            _palette(self.colors),
            unit=640 * self.size,
            detail=1 / 900,
            drift=self.center,
            period=(1.0, _ROOT_3),
            has_finish=True,
            tile=(0.0, 0.0, 0.5, 0.5 / _ROOT_3),
        )
        return [glass]


class LightBridge(Ambience):
    """A walkway of hard light. Its energy flows from `start` to `end`."""

    start = Field(checks.point)
    end = Field(checks.point)
    width = Field(size_check)
    color = Field(fields.color)

    def __init__(
        self,
        start: Point = (0.0, 0.0),
        end: Point = (400.0, 0.0),
        width: float = 100.0,
        *,
        color: Rgb = (70, 200, 255),
        region: Points | None = None,
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, **common)
        self.start, self.end, self.width, self.color = start, end, width, color

    def _quad(self) -> Quad:
        """Round the deck and its glow."""
        (x0, y0), (x1, y1), glow = self.start, self.end, BRIDGE_GLOW * self.width / 2
        turn = math.atan2(y1 - y0, x1 - x0)
        half_size = math.dist(self.start, self.end) / 2 + glow, self.width / 2 + glow
        return Quad(((x0 + x1) / 2, (y0 + y1) / 2), half_size, (math.cos(turn), math.sin(turn)))

    def bounding_box(self, view: View) -> Box:
        own = self._quad().box
        left, bottom, right, top = intersection(own, super().bounding_box(view) or own)
        return left, bottom, max(left, right), max(bottom, top)

    def parts(self) -> list[Part]:
        inputs = {"tint": self.color.normalized, "half_length": math.dist(self.start, self.end) / self.width}
        unit, quad = self.width / 2, self._quad()
        return [Veil("Light bridges", "light_bridge", inputs, unit, 1 / 10, has_finish=True, quad=quad)]
