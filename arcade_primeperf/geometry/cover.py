"""The ground that a set of solid boxes covers, and so hides whatever was drawn before it."""

import numpy as np

from .arrays import NO_BOX, Array, Box, bounding_box, contains
from .cells import covered_counts, summed_area_table

_MOST_EDGES = 1200  # on an axis; enough for a large tile map
_LARGEST_FEW = 64


class Cover:
    def __init__(self, boxes: Array) -> None:
        boxes = np.round(boxes.astype(float), 3)  # tiles that abut do so only to single precision
        edges = max(len(np.unique(boxes[:, axis::2])) for axis in (0, 1))
        if edges > min(_MOST_EDGES, len(boxes) // 2 + 128):  # scattered boxes would need a huge table
            boxes = boxes[(boxes[:, 2:] - boxes[:, :2]).prod(axis=1).argsort()[-_LARGEST_FEW:]]
        self._edges = [np.unique(boxes[:, axis::2]) for axis in (0, 1)]
        spans = [np.searchsorted(self._edges[side % 2], boxes[:, side]) + 1 for side in range(4)]
        # The strips between the edges, with an uncovered one on every side.
        shape = len(self._edges[1]) + 1, len(self._edges[0]) + 1
        self._holes = summed_area_table(covered_counts(*spans, shape=shape) == 0)
        extent = tuple(bounding_box(boxes).tolist())
        self._solid = extent if len(boxes) and self.holds(*extent) else NO_BOX  # most maps are one rectangle

    def holds_box(self, box: Box) -> bool:
        return contains(self._solid, box) or bool(self.holds(*box))

    def holds(
        self, left: Array | float, bottom: Array | float, right: Array | float, top: Array | float
    ) -> Array:
        """Whether boxes are wholly covered. The four sides are broadcast against one another."""
        (xs, ys), holes = self._edges, self._holes
        x0, y0 = xs.searchsorted(left, "right"), ys.searchsorted(bottom, "right")
        x1, y1 = xs.searchsorted(right) + 1, ys.searchsorted(top) + 1
        whole: Array = holes[y1, x1] + holes[y0, x0] == holes[y1, x0] + holes[y0, x1]
        return whole
