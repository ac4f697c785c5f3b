"""Walls as arrays: what each does to light, sight and movement, and where they have lately changed."""

from collections import deque

import numpy as np

from .arrays import Array, box_round, cross, grown, overlap, squared_distances
from .visibility import CLEAR, SOLID, TERRAIN, Fan, visible_fan

SENSES = ("light", "sight", "movement")
LIGHT, SIGHT, MOVEMENT = range(3)
PASS_NEAR, PASS_FAR = 3, 4  # rules besides CLEAR, TERRAIN and SOLID

# A row is the two ends; a rule and then a threshold for each sense; 1 or -1 if it blocks only from the
# left or the right.
COLUMNS = 11
_RULES, _THRESHOLDS, _SIDE = 4, 7, 10
NO_WALL = (0.0,) * COLUMNS


def segment_boxes(segments: Array) -> Array:
    return np.hstack(
        [np.minimum(segments[:, :2], segments[:, 2:4]), np.maximum(segments[:, :2], segments[:, 2:4])]
    )


class Blockers:
    def __init__(self) -> None:
        self.revision = 0
        self._rows: Array = np.zeros((0, COLUMNS))
        self._boxes: Array = np.zeros((4, 0))
        self._changes: deque[Array] = deque(maxlen=64)  # for each revision: the rows before and after

    def write(self, slots: Array, rows: Array) -> None:
        if (needed := slots.max(initial=-1) + 1) > len(self._rows):
            self._rows = grown(self._rows, needed)
            self._boxes = grown(self._boxes.T, len(self._rows)).T.copy()
        rows = np.where(np.isfinite(rows).all(axis=1, keepdims=True), rows, 0)
        differs = (self._rows[slots] != rows).any(axis=1)
        if differs.any():
            slots, rows = slots[differs], rows[differs]
            self._changes.append(np.concatenate([self._rows[slots], rows]))
            self._rows[slots], self._boxes[:, slots] = rows, segment_boxes(rows).T
            self.revision += 1

    def changed_since(self, revision: int, sense: int) -> Array | None:
        """The segments that began or ceased to matter to a sense. None if that is too long ago to say."""
        if (age := self.revision - revision) > len(self._changes):
            return None
        rows = np.concatenate([self._rows[:0], *(self._changes[-1 - back] for back in range(age))])
        segments: Array = rows[rows[:, _RULES + sense] != CLEAR, :4]
        return segments

    def extent(self) -> Array:
        return box_round(self._boxes.T[self._rows[:, :4].any(axis=1)])

    def _facing(self, x: float, y: float, box: tuple[float, ...], sense: int) -> tuple[Array, Array]:
        """The walls that touch a box and stand in the way of a source at (x, y), and their opacity."""
        rows = self._rows.take(np.flatnonzero(overlap(self._boxes.T, box)), axis=0)
        segments, rules = rows[:, :4], rows[:, _RULES + sense].astype(np.int64)
        if len(some := np.flatnonzero(rules >= PASS_NEAR)):
            is_near = squared_distances(segments[some], x, y) < rows[some, _THRESHOLDS + sense] ** 2
            rules[some] = np.where(is_near == (rules[some] == PASS_NEAR), CLEAR, SOLID)
        if len(some := np.flatnonzero(rows[:, _SIDE])):
            leftward = cross(segments[some, 2:] - segments[some, :2], (x, y) - segments[some, :2])
            rules[some[leftward * rows[some, _SIDE] < 0]] = CLEAR
        return segments, rules

    def fan(self, x: float, y: float, radius: float, sense: int) -> Fan:
        return visible_fan(
            x, y, radius, *self._facing(x, y, (x - radius, y - radius, x + radius, y + radius), sense)
        )

    def blocks(self, start: tuple[float, float], end: tuple[float, float], sense: int) -> bool:
        """Whether a ray from `start` is stopped before `end`. A wall through either point stops nothing."""
        segments, opacity = self._facing(*start, tuple(segment_boxes(np.array([[*start, *end]]))[0]), sense)
        ray, a, b = np.subtract(end, start), segments[:, :2] - start, segments[:, 2:] - start
        side_a, side_b = cross(ray, a), cross(ray, b)
        meets = (side_a * side_b <= 0) & (side_a != side_b)
        along = cross(a, b)[meets] / (side_b - side_a)[meets]
        between, opacity = (along > 1e-9) & (along < 1 - 1e-9), opacity[meets]
        # Two terrain walls that meet on the ray are one obstacle.
        terrain = along[between & (opacity == TERRAIN)]
        return bool((opacity[between] == SOLID).any() or (len(terrain) and np.ptp(terrain) > 1e-9))
