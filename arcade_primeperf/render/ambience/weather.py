"""Weather: what falls, floats and drifts over a map."""

import math
from typing import Unpack

from ... import checks
from ...scene import fields
from ...scene.fields import Field
from .base import Ambience, Common, Part, Points, Rgb, Windblown, size_check
from .particles import Particles
from .region import Point
from .veils import Veil

_RAIN_SPEED = 620.0  # world units a second, at size 1


class Rain(Ambience):
    """Streaks, rings where they land, and gloom. `slant` is in degrees clockwise from straight down."""

    density = Field(checks.fraction)
    size = Field(size_check)
    slant = Field(checks.finite)
    splashes = Field(checks.fraction)
    gloom = Field(checks.fraction)
    color = Field(fields.color)

    def __init__(
        self,
        region: Points | None = None,
        *,
        density: float = 0.7,
        size: float = 1.0,
        slant: float = 14.0,
        splashes: float = 0.6,
        gloom: float = 0.35,
        color: Rgb = (215, 230, 250),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, **common)
        self.density, self.size, self.slant = density, size, slant
        self.splashes, self.gloom, self.color = splashes, gloom, color

    def parts(self) -> list[Part]:
        look, size, turn = {"tint": self.color.normalized}, self.size, -math.radians(self.slant)
        rings = Particles(
            "Splashes", "splashes", look | {"density": self.density * self.splashes}, 62 * size, 36, sheets=2
        )
        streaks = Particles(
            "Rain",
            "rain",
            look | {"density": self.density},
            cell=17 * size,
            fewest_pixels=12,
            travel=(0.0, -_RAIN_SPEED * size * self.time),
            aspect=5.0,
            heading=(math.cos(turn), math.sin(turn)),
        )
        squalls = Veil("Squalls", "squalls", look | {"gloom": self.gloom}, 500 * size, 1 / 40)
        drops = [part for part in (rings, streaks) if part.inputs["density"]]
        return [squalls, *drops] if self.gloom else [*drops]


class _Motes(Windblown):
    density = Field(checks.fraction)
    size = Field(size_check)
    color = Field(fields.color)

    def _motes(self, row: str, cell: float, fewest_pixels: float) -> list[Part]:
        inputs = {"tint": self.color.normalized, "density": self.density}
        motes = Particles(row, row.lower(), inputs, cell * self.size, fewest_pixels, self.drift, growth=1.55)
        return [motes] if self.density else []


class Snow(_Motes):
    """Flakes at several depths, the nearest large and out of focus."""

    def __init__(
        self,
        region: Points | None = None,
        *,
        density: float = 0.7,
        size: float = 1.0,
        wind: Point = (14.0, -34.0),
        color: Rgb = (250, 252, 255),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, wind, **common)
        self.density, self.size, self.color = density, size, color

    def parts(self) -> list[Part]:
        return self._motes("Snow", 30, 24)


class Pollen(_Motes):
    """Glowing motes that wander and glint. In other colours they are fireflies, embers or spores."""

    def __init__(
        self,
        region: Points | None = None,
        *,
        density: float = 0.5,
        size: float = 1.0,
        wind: Point = (9.0, 4.0),
        color: Rgb = (255, 214, 110),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, wind, **common)
        self.density, self.size, self.color = density, size, color

    def parts(self) -> list[Part]:
        return self._motes("Pollen", 52, 36)


class Fog(Windblown):
    """Banks and wisps that curl along the ground."""

    density = Field(checks.fraction)
    size = Field(size_check)
    color = Field(fields.color)

    def __init__(
        self,
        region: Points | None = None,
        *,
        density: float = 0.5,
        size: float = 1.0,
        wind: Point = (16.0, 4.0),
        color: Rgb = (214, 222, 232),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, wind, **common)
        self.density, self.size, self.color = density, size, color

    def parts(self) -> list[Part]:
        inputs = {"tint": self.color.normalized, "density": self.density}
        return [Veil("Fog", "fog", inputs, 420 * self.size, 1 / 50, self.drift)] if self.density else []


class _Sky(Windblown):
    cover = Field(checks.fraction)
    size = Field(size_check)
    shadow = Field(checks.fraction)
    color = Field(fields.color)

    def _look(self) -> dict[str, object]:
        return {"tint": self.color.normalized, "cover": self.cover, "shadow": self.shadow}


class Clouds(_Sky):
    """Sunlit heaps of cloud and their shadows. With a transparent `color`, only the shadows pass by."""

    def __init__(
        self,
        region: Points | None = None,
        *,
        cover: float = 0.4,
        size: float = 1.0,
        wind: Point = (26.0, 7.0),
        shadow: float = 0.45,
        color: Rgb = (255, 253, 248, 235),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, wind, **common)
        self.cover, self.size, self.shadow, self.color = cover, size, shadow, color

    def parts(self) -> list[Part]:
        clouds = Veil("Clouds", "clouds", self._look(), 460 * self.size, 1 / 100, self.drift)
        return [clouds] if self.cover else []


class WorldWeather(_Sky):
    """Weather as from orbit: fronts, and cyclones with lightning. `storms` is how common the cyclones are."""

    storms = Field(checks.fraction)

    def __init__(
        self,
        region: Points | None = None,
        *,
        cover: float = 0.45,
        storms: float = 0.6,
        size: float = 1.0,
        wind: Point = (10.0, 2.0),
        shadow: float = 0.5,
        color: Rgb = (255, 255, 255, 245),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(region, wind, **common)
        self.cover, self.storms, self.size, self.shadow, self.color = cover, storms, size, shadow, color

    def parts(self) -> list[Part]:
        inputs = self._look() | {"storms": self.storms}
        return [Veil("World weather", "world_weather", inputs, 500 * self.size, 1 / 150, self.drift)]
