"""Sets of texels as runs along their rows, so that a shape costs its outline and not its area.

Texel (column, row) is the unit square with that bottom left corner, and is in a shape if its centre does.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .arrays import Array, overlap, ranges
from .texel_grid import Rect

FARTHEST = 2**30  # texels from the origin
_ROW = 2**32  # a texel's key is this times its row, plus its column
_NO_KEYS: Array = np.zeros(0, np.int64)
_BEYOND = np.array([2**62 + _ROW])


class Spans(NamedTuple):
    """Runs of keys from `starts` up to `ends`. They rise, and none is empty or overlaps another."""

    starts: Array = _NO_KEYS
    ends: Array = _NO_KEYS

    def __bool__(self) -> bool:
        return len(self.starts) > 0

    def __and__(self, other: Spans) -> Spans:
        if not (self and other):
            return Spans()
        starts, ends = _sorted([self, other])
        return _not_empty(starts[1:], ends[:-1])

    def __sub__(self, other: Spans) -> Spans:
        if not other:
            return self
        return self & Spans(np.concatenate([-_BEYOND, other.ends]), np.concatenate([other.starts, _BEYOND]))

    def holds(self, points: Array) -> Array:
        columns, rows = np.moveaxis(np.floor(points).clip(-FARTHEST, FARTHEST).astype(np.int64), -1, 0)
        keys = rows * _ROW + columns
        inside: Array = self.starts.searchsorted(keys, "right") > self.ends.searchsorted(keys, "right")
        return inside

    def touch(self, boxes: Array) -> Array:
        """Which boxes hold the centre of one of its texels. A thinner box counts as a texel thick."""
        touched = np.zeros(len(boxes), bool)
        if self and len(near := overlap(boxes, rect := self.rect()).nonzero()[0]):
            (left, right), (bottom, top) = (
                _first_past(boxes[near, axis::2].T, rect[axis] - 1, rect[axis + 2]) for axis in (0, 1)
            )
            rows = ranges(bottom, counts := np.maximum(top - bottom, 1)) * _ROW
            lefts, rights = rows + left.repeat(counts), rows + np.maximum(right, left + 1).repeat(counts)
            meets = self.starts.searchsorted(rights) > self.ends.searchsorted(lefts, "right")
            touched[near.repeat(counts)[meets]] = True
        return touched

    def runs(self) -> tuple[Array, Array, Array]:
        """The row of each, its first column, and the column after its last."""
        rows = (self.starts + _ROW // 2) // _ROW
        return rows, self.starts - rows * _ROW, self.ends - rows * _ROW

    def rect(self) -> Rect:
        rows, lefts, rights = self.runs()
        return int(lefts.min()), int(rows[0]), int(rights.max()), int(rows[-1]) + 1


def _sorted(sets: list[Spans]) -> tuple[Array, Array]:
    """Sorted apart, starts and ends still tell how many sets hold each key."""
    starts, ends = (np.sort(np.concatenate(keys)) for keys in zip(*sets, strict=True))
    return starts, ends


def _not_empty(starts: Array, ends: Array) -> Spans:
    kept = starts < ends
    return Spans(starts[kept], ends[kept])


def joined(sets: Iterable[Spans]) -> Spans:
    if len(sets := list(filter(None, sets))) < 2:
        return sets[0] if sets else Spans()
    starts, ends = _sorted(sets)
    is_break = np.concatenate([[True], starts[1:] > ends[:-1], [True]])
    return Spans(starts[is_break[:-1]], ends[is_break[1:]])


def _first_past(places: Array, low: int, high: int) -> Array:
    """The first texel whose centre lies at or past each place."""
    return np.ceil(np.minimum(np.maximum(places - 0.5, low), high)).astype(np.int64)


def polygon_spans(corners: Array, within: Rect) -> Spans:
    """By the even-odd rule."""
    (left, bottom, right, top), (x, y) = within, np.concatenate([corners, corners[:1]]).T
    levels = _first_past(y, bottom, top)
    edges = (levels[1:] != levels[:-1]).nonzero()[0]
    counts, slopes = abs(np.diff(levels)[edges]), np.diff(x)[edges] / np.diff(y)[edges]
    rows = ranges(np.minimum(levels[edges], levels[edges + 1]), counts)
    crossings = (x[edges] + (0.5 - y[edges]) * slopes).repeat(counts) + rows * slopes.repeat(counts)
    keys = np.sort(rows * _ROW + _first_past(crossings, left, right))
    return _not_empty(keys[::2], keys[1::2])


def disc_spans(x: float, y: float, radius: float, within: Rect) -> Spans:
    left, bottom, right, top = within
    rows = np.arange(*_first_past(np.array([y - radius, y + radius]), bottom, top))
    half = np.sqrt(np.maximum(radius * radius - (rows + (0.5 - y)) ** 2, 0))
    return _not_empty(*(rows * _ROW + _first_past(np.array([x - half, x + half]), left, right)))
