"""Parts of a picture, as masks of square cells. Any number of boxes become a few disjoint rectangles."""

from functools import cached_property

import numpy as np

from .arrays import Array

CELL = 16  # pixels
_PAST_THE_LAST = np.array([0.0, 0.0, 1.0, 1.0])


def cell_shape(size: tuple[int, int]) -> tuple[int, int]:
    """Rows and columns."""
    return -(-size[1] // CELL), -(-size[0] // CELL)


def _spans(boxes: Array, shape: tuple[int, ...]) -> tuple[Array, Array, Array, Array]:
    """The first cell and the one past the last, on each axis. A box that is not a number has none."""
    cells = np.fmin(np.fmax(boxes / CELL + _PAST_THE_LAST, 0), np.array([*shape[::-1]] * 2))
    left, bottom, right, top = cells.astype(np.intp).T
    return left, bottom, np.maximum(right, left), np.maximum(top, bottom)


def touched_cells(boxes: Array, size: tuple[int, int]) -> Array:
    """`boxes` holds left, bottom, right and top, in pixels."""
    rows, columns = cell_shape(size)
    left, bottom, right, top = _spans(boxes, (rows, columns))
    if len(boxes) < 48:
        mask = np.zeros((rows, columns), bool)
        for x0, y0, x1, y1 in zip(left.tolist(), bottom.tolist(), right.tolist(), top.tolist(), strict=True):
            mask[y0:y1, x0:x1] = True
        return mask
    return covered_counts(left, bottom, right, top, shape=(rows, columns)) > 0


def cell_corners(boxes: Array, size: tuple[int, int]) -> Array:
    """Four rows, for `Patches.touched_by`. They hold for any patches of a picture of this size."""
    shape = cell_shape(size)
    left, bottom, right, top = _spans(boxes, shape)
    low, high = bottom * (shape[1] + 1), top * (shape[1] + 1)
    return np.array([high + right, low + left, high + left, low + right])


def covered_counts(*spans: Array, shape: tuple[int, int]) -> Array:
    """How many boxes lie on each cell. `spans` are their lefts, bottoms, rights and tops, in cells."""
    (left, bottom, right, top), stride = spans, shape[1] + 1
    total = (shape[0] + 1) * stride
    steps = np.bincount(np.concatenate([bottom * stride + left, top * stride + right]), minlength=total)
    steps -= np.bincount(np.concatenate([bottom * stride + right, top * stride + left]), minlength=total)
    counts: Array = steps.reshape(-1, stride).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
    return counts


def running_totals(mask: Array) -> Array:
    totals = np.zeros((mask.shape[0] + 1, mask.shape[1] + 1), np.int32)
    mask.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, out=totals[1:, 1:])
    return totals


def rectangles(mask: Array, size: tuple[int, int]) -> Array:
    """Disjoint boxes, in pixels, that make up the mask. Equal runs of neighbouring rows are joined."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    edges = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
    row, left = np.divmod(edges[::2], mask.shape[1] + 1)
    right = left + edges[1::2] - edges[::2]
    runs = np.sort((left << 16 | right) << 16 | row)
    breaks = np.ones(len(runs) + 1, bool)
    breaks[1:-1] = runs[1:] != runs[:-1] + 1
    firsts, lasts = runs[breaks[:-1]], runs[breaks[1:]]
    boxes = np.array([firsts >> 32, firsts, firsts >> 16, lasts + 1]).T & 0xFFFF
    clipped: Array = np.minimum(boxes * CELL, size * 2)
    return clipped


class Patches:
    """Some cells of a picture."""

    def __init__(self, mask: Array, size: tuple[int, int]) -> None:
        self.mask, self._size = mask, size

    @cached_property
    def share(self) -> float:
        return np.count_nonzero(self.mask) / self.mask.size

    @cached_property
    def boxes(self) -> Array:
        return np.array([[0, 0, *self._size]]) if self.share == 1 else rectangles(self.mask, self._size)

    @cached_property
    def bounds(self) -> list[int]:
        return [*self.boxes[:, :2].min(axis=0).tolist(), *self.boxes[:, 2:].max(axis=0).tolist()]

    @cached_property
    def _totals(self) -> Array:
        return running_totals(self.mask)

    def touched_by(self, corners: Array) -> Array:
        """Of boxes, given by their `cell_corners`."""
        totals = self._totals.take(corners, mode="clip")
        touching: Array = totals[0] + totals[1] > totals[2] + totals[3]
        return touching
