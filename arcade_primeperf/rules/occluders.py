"""Walls as arrays: what each does to light and sight."""

from collections import deque

import numpy as np

from ..counting import counters
from ..geometry.arrays import (
    OUTWARD,
    Array,
    bounding_box,
    cross,
    grown,
    overlap,
    padded,
    segment_boxes,
    squared_distances,
)
from ..geometry.attenuation import bulged, depth_beyond
from ..geometry.sweep import CLEAR, SOLID, TERRAIN
from ..geometry.visibility import VisibilityPolygon, visibility_polygons
from ..scene.changes import ART, NO_SLOTS, TRANSFORM, VISION, ChangeLog
from ..scene.lists import WallData
from ..scene.wall import KINDS, PASS_NEAR, RULES, Wall

LIGHT, SIGHT = range(2)
# A row's columns: the two ends; a rule, then a threshold, for each sense; the one side that it blocks from;
# whether it attenuates.
_RULES, _THRESHOLDS, _SIDE, _ATTENUATES, _COLUMNS = 4, 6, 8, 9, 10
_SIDES = {None: 0, "left": 1, "right": -1}
_MOST_AT_ONCE = 48  # sources; the arrays of more would no longer fit the processor's cache


def _row(wall: Wall | None) -> tuple[float, ...]:
    if wall is None:
        return (0.0,) * _COLUMNS
    usual, is_open, (start, end) = KINDS[wall.kind].opacity, wall.is_door and wall.open, wall.ends
    light = CLEAR if is_open else RULES[wall.light] if wall.light else usual
    sight = CLEAR if is_open else RULES[wall.sight] if wall.sight else usual
    thresholds = wall.light_threshold, wall.sight_threshold
    return *start, *end, light, sight, *thresholds, _SIDES[wall.one_way], wall.attenuation


class Occluders(ChangeLog):
    """Follows a list of walls. Its version changes only when a shadow may."""

    def __init__(self) -> None:
        super().__init__()
        self.is_door: Array = np.zeros(0, bool)
        self._rows: Array = np.zeros((0, _COLUMNS))
        self._boxes: Array = np.zeros((4, 0))
        self._history: deque[tuple[int, Array]] = deque(maxlen=64)  # a version, and rows before and after

    def update(self, walls: WallData, since: int) -> None:
        if walls.capacity > len(self._rows):
            self.is_door, self._rows = grown(self.is_door, walls.capacity), grown(self._rows, walls.capacity)
            self._boxes = grown(self._boxes.T, walls.capacity).T.copy()
        if not len(slots := walls.changed(since, TRANSFORM, ART, VISION)):
            return
        found = list(map(walls.sprites.get, slots.tolist()))
        rows = np.array(list(map(_row, found)), float)
        rows[~np.isfinite(rows).all(axis=1)] = 0
        self.is_door[slots] = [wall is not None and wall.is_door for wall in found]
        if (differs := (self._rows[slots] != rows).any(axis=1)).any():
            slots, rows = slots[differs], rows[differs]
            self._history.append((self.version, np.concatenate([self._rows[slots], rows])))
            self._rows[slots], self._boxes[:, slots] = rows, segment_boxes(rows).T
            self.mark(NO_SLOTS)

    def changed_segments(self, since: int, sense: int) -> Array | None:
        """Where walls began or ceased to block a sense after a version. None if that is too long ago."""
        if self._history and since < self._history[0][0]:
            return None
        rows = np.concatenate([self._rows[:0], *(rows for at, rows in self._history if at >= since)])
        segments: Array = rows[rows[:, _RULES + sense] != CLEAR, :4]
        return segments

    def extent(self) -> Array:
        return bounding_box(self._boxes.T[self._rows[:, :4].any(axis=1)])

    def _facing(self, points: Array, margins: Array, boxes: Array, sense: int) -> tuple[Array, Array, Array]:
        """For each wall that touches a source's box: that source, the wall, and its opacity from there.

        A wall that attenuates measures its distance to a margin round the source: a token's edge.
        """
        touching = overlap(self._boxes.T, boxes.T[..., None])
        sources, slots = np.divmod(touching.ravel().nonzero()[0], max(len(self._rows), 1))
        rows = self._rows.take(slots, axis=0)
        segments, rules = rows[:, :4], rows[:, _RULES + sense].astype(np.int64)
        if len(some := rows[:, _SIDE].nonzero()[0]):
            leftward = cross(
                segments[some, 2:] - segments[some, :2], points[sources[some]] - segments[some, :2]
            )
            rules[some[leftward * rows[some, _SIDE] < 0]] = CLEAR
        if not len(some := (rules >= PASS_NEAR).nonzero()[0]):
            return sources, segments, rules
        origins, thresholds = points[sources[some]], rows[some, _THRESHOLDS + sense]
        distances, wants_near = (
            np.sqrt(squared_distances(segments[some], *origins.T)),
            rules[some] == PASS_NEAR,
        )
        margins = margins[sources[some]] * rows[some, _ATTENUATES]
        measured = np.maximum(distances + np.where(wants_near, -margins, margins), 0)
        passes = (measured < thresholds) == wants_near
        rules[some] = np.where(passes, CLEAR, SOLID)
        if not (fades := passes & (rows[some, _ATTENUATES] > 0)).any():
            return sources, segments, rules
        radii = (distances + depth_beyond(measured, thresholds))[fades]
        owners, pieces = bulged(segments[some[fades]], origins[fades], radii)
        sources = np.concatenate([sources, sources[some[fades]][owners]])
        order, rules = sources.argsort(kind="stable"), np.append(rules, np.full(len(pieces), SOLID))
        return sources[order], np.concatenate([segments, pieces])[order], rules[order]

    def polygons(self, discs: Array, sense: int) -> list[VisibilityPolygon]:
        """What each source reaches. A disc is its x, y, radius and margin."""
        polygons = []
        for first in range(0, len(discs), _MOST_AT_ONCE):
            some = discs[first : first + _MOST_AT_ONCE]
            boxes = some[:, [0, 1, 0, 1]] + some[:, 2:3] * OUTWARD
            polygons += visibility_polygons(some[:, :3], *self._facing(some[:, :2], some[:, 3], boxes, sense))
        counters.shadows += len(discs)
        return polygons

    def polygon(
        self, disc: tuple[float, float, float], margin: float, sense: int, solids: Array
    ) -> VisibilityPolygon:
        """What one source reaches, with some more segments in its way."""
        x, y, radius = disc
        _, segments, opacity = self._facing(
            np.array([[x, y]]), np.array([margin]), np.array([padded((x, y, x, y), radius)]), sense
        )
        segments, opacity = (
            np.concatenate([segments, solids]),
            np.append(opacity, np.full(len(solids), SOLID)),
        )
        counters.shadows += 1
        return visibility_polygons(np.array([disc], float), np.zeros(len(segments), int), segments, opacity)[
            0
        ]

    def blocks(self, start: tuple[float, float], end: tuple[float, float], sense: int) -> bool:
        """Whether a ray from `start` is stopped before `end`. A wall through either point stops nothing."""
        return bool(self.stopped(np.array([[*start, *end]], float), sense)[0])

    def stopped(self, rays: Array, sense: int) -> Array:
        """As `blocks`, for each (x0, y0, x1, y1)."""
        which, segments, opacity = self._facing(rays[:, :2], np.zeros(len(rays)), segment_boxes(rays), sense)
        start, end = rays[which, :2], rays[which, 2:]
        ray, a, b = end - start, segments[:, :2] - start, segments[:, 2:] - start
        side_a, side_b = cross(ray, a), cross(ray, b)
        meets = (side_a * side_b <= 0) & (side_a != side_b)
        along = cross(a, b)[meets] / (side_b - side_a)[meets]
        which, opacity = which[meets], opacity[meets] * ((along > 1e-9) & (along < 1 - 1e-9))
        stopped, is_terrain = np.zeros(len(rays), bool), opacity == TERRAIN
        stopped[which[opacity == SOLID]] = True
        # Two terrain walls that meet on the ray are one obstacle.
        which, along = which[is_terrain], along[is_terrain]
        stopped[which[abs(along - along[which.searchsorted(which)]) > 1e-9]] = True
        return stopped
