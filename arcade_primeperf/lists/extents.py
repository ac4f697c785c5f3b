"""Where each of a list's sprites draws: for leaving out what cannot show, and for knowing what to redraw."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..geometry.arrays import NO_BOX, Array, grown
from ..geometry.cells import cell_corners
from ..gpu.view import View

_FEWEST_TO_CULL = 200  # fewer are drawn sooner than they are tested


class Extents:
    """Boxes are measured only when someone asks."""

    def __init__(self, spill: float) -> None:
        self.spill = spill
        self.revision = 0
        self.shuffles = 0  # rises when sprites that did not change are drawn in another order
        self.stamps: Array = np.zeros(0, np.int64)
        self._boxes: Array = np.zeros((0, 4), np.float32)
        self._measured = 0
        self._order: Array = np.zeros(0, np.int64)
        self._chosen: tuple[object, Array | None] = (None, None)
        self._corners: Array = np.zeros((4, 0), np.intp)
        self._cornered: tuple[object, int] = (None, 0)

    def expire(self, slots: Array, capacity: int, order: Array | None = None) -> None:
        if (known := len(self.stamps)) < capacity:
            self.stamps, self._boxes = grown(self.stamps, capacity), grown(self._boxes, capacity)
            self._boxes[known:] = NO_BOX
        self.revision += 1
        self.stamps[slots] = self.revision
        if order is not None and order is not self._order:
            before, after = (some[self.stamps[some] != self.revision] for some in (self._order, order))
            self.shuffles += not np.array_equal(before, after)
            self._order = order

    def boxes(self, measure: Callable[[Array], Array]) -> Array:
        """By slot."""
        if self._measured != self.revision:
            slots = np.flatnonzero(self.stamps > self._measured)
            self._boxes[slots], self._measured = measure(slots), self.revision
        return self._boxes

    def chosen(self, view: View, measure: Callable[[Array], Array]) -> Array | None:
        """By slot, whether it must be drawn. None means all."""
        if view.patches:
            return view.patches.touched_by(self._cell_corners(view, self.boxes(measure)))
        if len(self._order) < _FEWEST_TO_CULL:
            return None
        if (wanted := (self.revision, view.matrix, view.size)) != self._chosen[0]:
            touching = view.touches(self.boxes(measure))
            self._chosen = wanted, None if touching.sum() > 0.9 * len(self._order) else touching
        return self._chosen[1]

    def _cell_corners(self, view: View, boxes: Array) -> Array:
        """Kept, since patches come with a camera that stands still."""
        (was_for, revision), wanted = self._cornered, (view.matrix, view.size, len(boxes))
        if wanted != was_for:
            self._corners = cell_corners(view.pixel_boxes(boxes, self.spill), view.size)
        elif revision != self.revision:
            slots = np.flatnonzero(self.stamps > revision)
            self._corners[:, slots] = cell_corners(view.pixel_boxes(boxes[slots], self.spill), view.size)
        self._cornered = wanted, self.revision
        return self._corners


class Measured:
    """A renderer with extents."""

    spill = 1.5  # pixels by which what it draws may pass its boxes

    def __init__(self) -> None:
        self.extents = Extents(self.spill)

    def measure(self, slots: Array) -> Array:
        raise NotImplementedError

    def boxes(self) -> Array:
        return self.extents.boxes(self.measure)

    def chosen(self, view: View) -> Array | None:
        return self.extents.chosen(view, self.measure)
