"""Masks of square cells over a view. They turn any number of boxes into a few disjoint rectangles."""

import numpy as np

from .arrays import OUTWARD, Array
from .texel_grid import Rect

CELL = 16  # pixels
_MOST_TO_FILL = 100  # more spans than this are counted at once, not filled in turn


def cell_shape(size: tuple[int, int]) -> tuple[int, int]:
    """Rows and columns."""
    return -(-size[1] // CELL), -(-size[0] // CELL)


def span_mask(spans: Array, shape: tuple[int, int]) -> Array:
    """The cells in any of the spans. A span is a left, bottom, right and top, in cells."""
    if len(spans) > _MOST_TO_FILL:
        return covered_counts(*spans.T, shape=shape) > 0
    mask = np.zeros(shape, bool)
    for left, bottom, right, top in spans.tolist():
        mask[bottom:top, left:right] = True
    return mask


def covered_counts(*spans: Array, shape: tuple[int, int]) -> Array:
    """How many boxes lie on each cell. `spans` are their lefts, bottoms, rights and tops, in cells."""
    (left, bottom, right, top), stride = spans, shape[1] + 1
    total = (shape[0] + 1) * stride
    steps = np.bincount(np.concatenate([bottom * stride + left, top * stride + right]), minlength=total)
    steps -= np.bincount(np.concatenate([bottom * stride + right, top * stride + left]), minlength=total)
    counts: Array = steps.reshape(-1, stride).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
    return counts


def summed_area_table(mask: Array) -> Array:
    table = np.zeros((mask.shape[0] + 1, mask.shape[1] + 1), np.int32)
    mask.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, out=table[1:, 1:])
    return table


def table_corners(spans: Array, shape: tuple[int, int]) -> Array:
    """The places of each span's four corners in a flat summed-area table."""
    left, bottom, right, top = spans.T
    low, high = bottom * (shape[1] + 1), top * (shape[1] + 1)
    return np.array([high + right, low + left, high + left, low + right])


class CellMask:
    """Some cells of a view of `size` pixels."""

    def __init__(self, mask: Array, size: tuple[int, int]) -> None:
        self.mask, self.size = mask, size
        self.share = int(np.count_nonzero(mask)) / mask.size
        self._rectangles: Array | None = None
        self._bounds: Rect | None = None
        self._table: Array | None = None

    @classmethod
    def over(cls, rect: Rect, size: tuple[int, int]) -> "CellMask":
        """The cells that a rectangle of pixels touches."""
        mask = np.zeros(cell_shape(size), bool)
        left, bottom, right, top = rect[0] // CELL, rect[1] // CELL, -(-rect[2] // CELL), -(-rect[3] // CELL)
        mask[bottom:top, left:right] = True
        cells = cls(mask, size)
        cells._bounds = left * CELL, bottom * CELL, min(right * CELL, size[0]), min(top * CELL, size[1])
        return cells

    def shifted(self, x: int, y: int) -> "CellMask":
        """The cells that it fills wholly once it is moved by so many pixels."""
        mask = self.mask
        for shift, side in ((y, self.size[1]), (x, self.size[0])):
            firsts = np.arange(0, side, CELL) - shift
            lasts = np.minimum(firsts + CELL, side - shift) - 1
            mask = mask.take(firsts // CELL, 0, mode="clip") & mask.take(lasts // CELL, 0, mode="clip")
            mask = mask.T & (firsts >= 0) & (lasts < side)
        return CellMask(mask, self.size)

    def rectangles(self) -> Array:
        """Disjoint, in pixels. Equal runs of neighbouring rows are joined."""
        if self._rectangles is None:
            rows, columns = self.mask.shape
            padded = np.zeros((rows, columns + 2), bool)
            padded[:, 1:-1] = self.mask
            flat = padded.ravel()
            edges = (flat[1:] != flat[:-1]).nonzero()[0]
            row, left = np.divmod(edges[::2], columns + 2)
            runs = (left << 16 | edges[1::2] % (columns + 2)) << 16 | row
            runs.sort()
            breaks = np.ones(len(runs) + 1, bool)
            breaks[1:-1] = runs[1:] != runs[:-1] + 1
            firsts, lasts = runs[breaks[:-1]], runs[breaks[1:]]
            spans = np.array([firsts >> 32, firsts, firsts >> 16, lasts + 1]).T & 0xFFFF
            self._rectangles = np.minimum(spans * CELL, self.size * 2)
        return self._rectangles

    def bounds(self) -> Rect:
        if self._bounds is None:
            lefts, bottoms, rights, tops = self.rectangles().T.tolist()
            self._bounds = min(lefts), min(bottoms), max(rights), max(tops)
        return self._bounds

    def bounds_within(self, boxes: Array) -> Array:
        """For each box of pixels, the bounding box of the rectangles that touch it."""
        outward = self.rectangles() * OUTWARD
        touch = (outward + (boxes * OUTWARD)[:, None, [2, 3, 0, 1]] > 0).all(axis=2, keepdims=True)
        bounds: Array = np.where(touch, outward, -max(self.size)).max(axis=1) * OUTWARD
        return bounds

    def touches(self, corners: Array) -> Array:
        """Which spans have a cell in it. Their corners come from `table_corners`."""
        if self._table is None:
            self._table = summed_area_table(self.mask)
        sums = self._table.take(corners, mode="clip")
        touching: Array = sums[0] + sums[1] > sums[2] + sums[3]
        return touching
