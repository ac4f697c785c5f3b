"""Missiles, blasts and bolts: what an ability looks like."""

import math
import random
from typing import Any

import arcade_primeperf as pp

from .floor_plan import CELL, Point

Rgb = tuple[int, int, int]
_MISSILE_SPEED = 2000
_STEEL = (240, 240, 230)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Flourish:
    """Some layers and lights, which are on the table for so many seconds."""

    def __init__(self, table: pp.Tabletop, layers: list[Any], lights: list[pp.Light], seconds: float) -> None:
        self._table, self.layers, self.lights = table, layers, lights
        self.seconds, self._age = seconds, 0.0
        table.overlays[:0] = layers
        table.lights.extend(lights)
        self.show(0)

    def show(self, share: float) -> None:
        raise NotImplementedError

    def update(self, delta_time: float) -> bool:
        """Returns whether it is still there."""
        self._age += delta_time
        if self._age < self.seconds:
            self.show(self._age / self.seconds)
            return True
        for layer in self.layers:
            self._table.overlays.remove(layer)
        for light in self.lights:
            light.kill()
        return False


class Missile(Flourish):
    def __init__(self, table: pp.Tabletop, start: Point, end: Point, glow: Rgb | None) -> None:
        self._start, self._end = start, end
        streak = pp.ConeTemplate(start, 0.9 * CELL, spread=12 if glow else 3, color=glow or _STEEL)
        streak.aim_at(end)
        lights = [pp.Light(bright=0.6 * CELL, dim=1.8 * CELL, color=glow)] if glow else []
        super().__init__(table, [streak], lights, max(math.dist(start, end) / _MISSILE_SPEED, 0.12))

    def show(self, share: float) -> None:
        tail = _between(self._start, self._end, share * (1 - 0.9 * CELL / math.dist(self._start, self._end)))
        self.layers[0].origin = tail
        for light in self.lights:
            light.position = tail


class Blast(Flourish):
    """Billows and sparks that fill an area, under a light of its shape."""

    def __init__(self, table: pp.Tabletop, area: pp.Template, glow: Rgb | None) -> None:
        reach, color = max(math.dist(area.origin, corner) for corner in area.corners), glow or _STEEL
        cone = area.spread + 20 if isinstance(area, pp.ConeTemplate) else 360
        core = color[0], (color[1] + 3 * 255) // 4, (color[2] + 180) // 2
        ahead = math.radians(area.angle)
        wind = 4 * CELL * math.sin(ahead), 4 * CELL * math.cos(ahead)
        layers = [
            pp.Fog(
                area.corners, density=0.55 if glow else 0.35, size=0.3, color=color, wind=wind, softness=45
            ),
            pp.Fog(area.corners, density=0.25, size=0.17, color=core, wind=wind, softness=110),
            pp.Pollen(area.corners, density=1, size=1.4, color=(255, 245, 210), wind=wind, softness=20),
        ]
        light = pp.Light(*area.origin, bright=reach, dim=1.4 * reach, cone=cone, angle=area.angle, color=glow)
        light.color_strength = 0.8
        super().__init__(table, layers, [light] if glow else [], 0.9 if glow else 0.5)

    def show(self, share: float) -> None:
        strength = min(0.3 + 7 * share, 1 - share**3)
        for layer in self.layers:
            layer.opacity = strength
        for light in self.lights:
            light.alpha = round(255 * strength)


class Bolt(Flourish):
    """Lightning, which finds a new crooked way at each frame."""

    _KINKS = 10

    def __init__(self, table: pp.Tabletop, area: pp.LineTemplate, glow: Rgb) -> None:
        ahead = math.radians(area.angle)
        end = area.origin[0] + area.length * math.sin(ahead), area.origin[1] + area.length * math.cos(ahead)
        spine = (_between(area.origin, end, index / self._KINKS) for index in range(1, self._KINKS + 1))
        self._spine = [area.origin, *(at for at in spine if not table.walls.blocks(area.origin, at))]
        self._dice = random.Random(0)
        lights = [pp.Light(*at, bright=CELL, dim=2.2 * CELL, color=glow) for at in self._spine[2::3]]
        layers = [pp.Ruler(label="", color=color, dots=False) for color in (glow, glow, (255, 255, 255))]
        super().__init__(table, layers, lights, 0.55)

    def show(self, share: float) -> None:
        def astray(value: float) -> float:
            return value + self._dice.uniform(-0.25, 0.25) * CELL

        for strand in self.layers:
            strand.points = [self._spine[0], *((astray(x), astray(y)) for x, y in self._spine[1:])]
        for light in self.lights:
            light.alpha = round(255 * (1 - share**2))
