"""Packs many rectangles at once into rows, and starts again at the bottom when it reaches the top."""

import numpy as np

from .arrays import Array


class Rows:
    """Nothing is given back: a new row takes the place of whatever lay there."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self._x = self._bottom = self._top = 0  # the open row

    @property
    def open_height(self) -> int:
        """Of the row that the next rectangle may join."""
        return self._top - self._bottom

    def take(self, sizes: Array) -> tuple[Array, list[tuple[int, int]]]:
        """A corner for each width and height, and the bottom and top of each strip given up for them."""
        order = (-sizes[:, 1]).argsort(kind="stable")
        (widths, heights), corners, strips = sizes[order].T, np.zeros_like(sizes), []
        edges, first = np.concatenate([[0], widths.cumsum()]), 0
        while first < len(order):
            if self._x + widths[first] > self.size[0]:
                self._x, self._bottom = 0, self._top
            if self._bottom + heights[first] > self.size[1]:
                strips += [(self._top, self.size[1])] * (self._top < self.size[1])
                self._x = self._bottom = self._top = 0
            if (top := int(self._bottom + heights[first])) > self._top:
                strips.append((self._top, top))
                self._top = top
            end = int(edges.searchsorted(edges[first] + self.size[0] - self._x, side="right")) - 1
            corners[order[first:end], 0] = self._x + edges[first:end] - edges[first]
            corners[order[first:end], 1] = self._bottom
            self._x, first = int(self._x + edges[end] - edges[first]), end
        return corners, strips
