"""Adds what a party sees to the explored ground. Only what has just come into view is written."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..geometry.arrays import Array, Box, area, directions, intersection, overlap
from ..geometry.spans import Spans, disc_spans, joined, polygon_spans
from ..geometry.texel_grid import Rect
from ..geometry.visibility import VisibilityPolygon
from ..scene.changes import VISION, Cache
from .explored import SEEN, TEXEL, Explored, texels_of
from .lights import LightSources, Source
from .sight import Look


def _reached(polygon: VisibilityPolygon, source: Sequence[float], within: Rect) -> Spans:
    """`source` is an eye's or a light's x, y, reach, heading and cone."""
    (x, y, reach), (heading, cone) = (length / TEXEL for length in source[:3]), source[3:5]
    corners, origin = np.hstack(polygon[:2]).reshape(-1, 2) / TEXEL, (x, y)
    spans = polygon_spans(corners + origin, within)
    if (corners * corners).sum(axis=1).max() > reach * reach:
        spans &= disc_spans(x, y, reach, within)
    if cone < 360:
        rays = directions(np.radians(90 - heading + np.linspace(-cone / 2, cone / 2, 5)))
        spans &= polygon_spans(np.vstack([(0, 0), rays * reach * math.sqrt(2.1)]) + origin, within)
    return spans


def ground_under(source: Source, polygon: VisibilityPolygon, within: Rect) -> Spans:
    light, x, y, heading = source
    return _reached(polygon, (x, y, light.reach, heading, light.cone), within)


class _LitGround:
    """Follows the lights. What each one reaches is worked out when it is first needed."""

    def __init__(self) -> None:
        self._spans: dict[int, Spans] = {}
        self._within: Rect | None = None

    def update(self, lights: LightSources, since: int) -> None:
        for slot in lights.changed(since, VISION).tolist():
            self._spans.pop(slot, None)

    def of(self, lights: LightSources, slots: list[int], within: Rect) -> Spans:
        if within != self._within:
            self._spans, self._within = {}, within
        slots = [slot for slot in slots if not lights.shining[slot].light.negative]
        missing = [slot for slot in slots if slot not in self._spans]
        for slot, polygon in zip(missing, lights.polygons(missing), strict=True):
            self._spans[slot] = ground_under(lights.shining[slot], polygon, within)
        return joined(map(self._spans.__getitem__, slots))


class Explorer:
    """One party's. It remembers the ground that was in its line of sight, lit or not."""

    def __init__(self) -> None:
        self._inputs = Cache[None]()
        self._by_look: dict[Look, Spans] = {}
        self._in_line, self._setting, self._lights_version = Spans(), object(), 0

    def explore(self, explored: Explored, looks: list[Look], lights: LightSources, bounds: Box) -> None:
        setting = bounds, explored.forgotten, lights.is_daylit, lights.lights.is_visible
        version = setting, looks, lights.is_daylit or lights.version
        self._inputs.get(version, self._explore, explored, looks, lights, setting)

    def _explore(self, explored: Explored, looks: list[Look], lights: LightSources, setting: Any) -> None:
        before, old = (self._by_look, self._in_line) if setting == self._setting else ({}, Spans())
        looks = [look for look in looks if look.eye.cone and area(intersection(look.box, setting[0]))]
        within = texels_of(setting[0])
        now = {look: before[look] if look in before else _line_of_sight(look, within) for look in looks}
        in_line = old if now.keys() == before.keys() else joined(now.values())
        new = Spans() if in_line is old else in_line - old
        if not lights.is_daylit:
            found = [
                now[look] & _around(look, look.eye.darkvision, within) for look in looks if look not in before
            ]
            found.append(_lit(new, lights, np.arange(lights.capacity), within))
            if old:
                found.append(_lit(in_line, lights, lights.changed(self._lights_version, VISION), within))
            new = joined(found)
        explored.paint(new, SEEN)
        self._by_look, self._in_line, self._setting = now, in_line, setting
        self._lights_version = lights.version


def _line_of_sight(look: Look, within: Rect) -> Spans:
    dark = joined(polygon_spans(shade.edges[:, :2] / TEXEL, within) for shade in look.shades)
    return _reached(look.polygon, look.eye, within) - dark


def open_to(look: Look, within: Rect) -> Spans:
    """The ground on which a light would show: its line of sight, and that under its own token."""
    return joined(
        [_around(look, look.eye.body, within), _line_of_sight(look, within) if look.eye.cone else Spans()]
    )


def _around(look: Look, radius: float, within: Rect) -> Spans:
    return disc_spans(look.eye.x / TEXEL, look.eye.y / TEXEL, radius / TEXEL, within)


def _lit(ground: Spans, lights: LightSources, slots: Array, within: Rect) -> Spans:
    """The part of some ground that any of these lights reaches."""
    if not (ground and len(slots) and lights.lights.is_visible):
        return Spans()
    near = slots[overlap(lights.boxes(slots), np.multiply(ground.rect(), TEXEL))]
    return ground & lights.sync(_LitGround).of(lights, near.tolist(), within)


def seen_ground(looks: list[Look], lights: LightSources, bounds: Box) -> Spans:
    """All that some looks take in now, with the ground under their own tokens."""
    within = texels_of(bounds)
    lines = {look: _line_of_sight(look, within) for look in looks if look.eye.cone}
    seen = [_around(look, look.eye.body, within) for look in looks]
    if lights.is_daylit:
        return joined([*seen, *lines.values()])
    seen += [line & _around(look, look.eye.darkvision, within) for look, line in lines.items()]
    return joined([*seen, _lit(joined(lines.values()), lights, np.arange(lights.capacity), within)])
