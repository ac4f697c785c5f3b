"""Weather: what falls, floats and drifts over a map."""

import math
from dataclasses import KW_ONLY

from ...scene.fields import Finite, Fraction, Pair, Tint, checked
from .base import Ambience, Pass, Size, Windblown
from .particles import Particles
from .procedural import Procedural

_RAIN_SPEED = 620.0  # world units a second, at size 1


@checked
class Rain(Ambience):
    """Streaks, rings where they land, and gloom.

    Args:
        density: From 0 to 1.
        size: Scales its features.
        slant: Degrees, clockwise from straight down.
        splashes: From 0 to 1: how many rings there are.
        gloom: From 0 to 1: how much it dulls the map.
        color: Of the drops.
    """

    _: KW_ONLY
    density: Fraction = 0.7
    size: Size = 1.0
    slant: Finite = 14.0
    splashes: Fraction = 0.6
    gloom: Fraction = 0.35
    color: Tint = (215, 230, 250)

    def _passes(self) -> list[Pass]:
        look, size, turn = {"tint": self.color.normalized}, self.size, -math.radians(self.slant)
        splashing, fall = self.density * self.splashes, (0.0, -_RAIN_SPEED * size * self.time)
        rings = Particles("Splashes", "splashes", look | {"density": splashing}, 62 * size, 36, sheets=2)
        streaks = Particles("Rain", "rain", look | {"density": self.density}, 17 * size, 12, fall, aspect=5.0)
        streaks = streaks._replace(heading=(math.cos(turn), math.sin(turn)))
        squalls = Procedural("Squalls", "squalls", look | {"gloom": self.gloom}, 500 * size, 1 / 40)
        drops = [each for each in (rings, streaks) if each.inputs["density"]]
        return [squalls, *drops] if self.gloom else [*drops]


def _motes(layer: "Snow | Pollen", row: str, cell: float, fewest_points: float) -> list[Pass]:
    inputs = {"tint": layer.color.normalized, "density": layer.density}
    motes = Particles(row, row.lower(), inputs, cell * layer.size, fewest_points, layer.drift, growth=1.55)
    return [motes] if layer.density else []


@checked
class Snow(Windblown):
    """Flakes at several depths, the nearest large and out of focus.

    Args:
        density: From 0 to 1.
        color: Of the flakes.
    """

    _: KW_ONLY
    density: Fraction = 0.7
    wind: Pair = (14.0, -34.0)
    color: Tint = (250, 252, 255)

    def _passes(self) -> list[Pass]:
        return _motes(self, "Snow", 30, 24)


@checked
class Pollen(Windblown):
    """Glowing motes that wander and glint. In other colours they are fireflies, embers or spores.

    Args:
        density: From 0 to 1.
        color: Of the motes.
    """

    _: KW_ONLY
    density: Fraction = 0.5
    wind: Pair = (9.0, 4.0)
    color: Tint = (255, 214, 110)

    def _passes(self) -> list[Pass]:
        return _motes(self, "Pollen", 52, 36)


@checked
class Fog(Windblown):
    """Banks and wisps that curl along the ground.

    Args:
        density: From 0 to 1.
        color: Of the fog.
    """

    _: KW_ONLY
    density: Fraction = 0.5
    wind: Pair = (16.0, 4.0)
    color: Tint = (214, 222, 232)

    def _passes(self) -> list[Pass]:
        inputs = {"tint": self.color.normalized, "density": self.density}
        return [Procedural("Fog", "fog", inputs, 420 * self.size, 1 / 50, self.drift)] if self.density else []


@checked
class Clouds(Windblown):
    """Sunlit heaps of cloud and their shadows. With a transparent `color`, only the shadows pass by.

    Args:
        cover: From 0 to 1: how much of the sky is cloud.
        shadow: From 0 to 1: how dark their shadows are.
        color: Of the clouds.
    """

    _: KW_ONLY
    cover: Fraction = 0.4
    wind: Pair = (26.0, 7.0)
    shadow: Fraction = 0.45
    color: Tint = (255, 253, 248, 235)

    def _passes(self) -> list[Pass]:
        inputs = {"tint": self.color.normalized, "cover": self.cover, "shadow": self.shadow}
        clouds = Procedural("Clouds", "clouds", inputs, 460 * self.size, 1 / 100, self.drift)
        return [clouds] if self.cover else []


@checked
class WorldWeather(Windblown):
    """Weather as from orbit: fronts, and cyclones with lightning.

    Args:
        cover: From 0 to 1: how much of the sky is cloud.
        shadow: From 0 to 1: how dark their shadows are.
        storms: From 0 to 1: how common the cyclones are.
        color: Of the clouds.
    """

    _: KW_ONLY
    cover: Fraction = 0.45
    storms: Fraction = 0.6
    wind: Pair = (10.0, 2.0)
    shadow: Fraction = 0.5
    color: Tint = (255, 255, 255, 245)

    def _passes(self) -> list[Pass]:
        inputs = {"tint": self.color.normalized, "cover": self.cover, "shadow": self.shadow}
        inputs["storms"] = self.storms
        return [Procedural("World weather", "world_weather", inputs, 500 * self.size, 1 / 150, self.drift)]
