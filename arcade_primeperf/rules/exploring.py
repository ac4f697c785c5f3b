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
from .lights import LightSources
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
            light, x, y, heading = lights.shining[slot]
            self._spans[slot] = _reached(polygon, (x, y, light.reach, heading, light.cone), within)
        return joined(map(self._spans.__getitem__, slots))


class Explorer:
    """One party's. It remembers what each eye had in its line of sight, lit or not."""

    def __init__(self) -> None:
        self._setting, self._inputs = Cache[None](), Cache[None]()
        self._open: dict[int, tuple[Look, Spans]] = {}  # by the member's place in the party
        self._lights_version = 0

    def explore(self, explored: Explored, looks: list[Look], lights: LightSources, bounds: Box) -> None:
        setting = explored.forgotten, bounds, lights.is_daylit, lights.lights.is_visible
        self._inputs.get((setting, looks, lights.version), self._explore, explored, looks, lights, setting)

    def _explore(self, explored: Explored, looks: list[Look], lights: LightSources, setting: Any) -> None:
        before = self._open if setting == self._setting.version else {}
        within, relit = texels_of(setting[1]), lights.changed(self._lights_version, VISION)
        now, found, unlit = {}, [], []
        for member, look in enumerate(looks):
            if not (look.eye.cone and area(intersection(look.box, setting[1]))):
                continue
            old_look, old = before.get(member, (None, Spans()))
            spans = old if look is old_look else self._line_of_sight(look, within)
            now[member] = look, spans
            if look is not old_look:
                unlit.append(spans - old)
                if not lights.is_daylit:
                    x, y, _, _, _, darkvision, _ = (length / TEXEL for length in look.eye)
                    found.append(spans & disc_spans(x, y, darkvision, within))
            if old and not lights.is_daylit:
                found.append(spans & _lit(lights, relit, look.box, within))
        new = joined(unlit)
        if new and not lights.is_daylit:
            box = tuple(TEXEL * side for side in new.rect())
            new &= _lit(lights, np.arange(lights.capacity), box, within)
        explored.paint(joined([new, *found]), SEEN)
        self._open, self._lights_version = now, lights.version
        self._setting.changed(setting)

    @staticmethod
    def _line_of_sight(look: Look, within: Rect) -> Spans:
        dark = joined(polygon_spans(shade.edges[:, :2] / TEXEL, within) for shade in look.shades)
        return _reached(look.polygon, look.eye, within) - dark


def _lit(lights: LightSources, slots: Array, box: tuple[float, ...], within: Rect) -> Spans:
    """The ground that is lit by those of some lights that reach into a box."""
    if not (len(slots) and lights.lights.is_visible):
        return Spans()
    return lights.sync(_LitGround).of(lights, slots[overlap(lights.boxes(slots), box)].tolist(), within)
