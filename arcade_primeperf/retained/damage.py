"""Finds where one frame will differ from the last."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ..geometry.arrays import Array
from ..geometry.cells import touched_cells
from ..gpu.view import SPILL, View
from ..lists.extents import Measured

_MOST_BOXES = 3000  # more than this cover the view anyway, and are not even measured
_NO_SLOTS = np.zeros(0, np.intp)


class Damage:
    """Tell it, each frame, all that the picture depends on."""

    def __init__(self) -> None:
        self._before: dict[Hashable, tuple[Any, ...]] = {}
        self._now: dict[Hashable, tuple[Any, ...]] = {}
        self._boxes: list[tuple[Array, float]] | None = None

    def add(self, boxes: Array | None, spill: float = SPILL) -> None:
        """World boxes, or None for everything."""
        if boxes is None or self._boxes is None:
            self._boxes = None
        elif len(boxes):
            self._boxes.append((boxes, spill))

    def watch(self, key: Hashable, state: object, where: Callable[[], Any] = lambda: None) -> None:
        """When `state` changes, so does the picture: in the boxes that `where` gives now, and gave before."""
        before = self._before.get(key)
        if before and before[0] == state:
            self._now[key] = before
            return
        boxes = None if (found := where()) is None else np.reshape(found, (-1, 4))
        self._now[key] = state, boxes
        self.add(boxes)
        self.add(before[1] if before else None)

    def follow(self, key: Hashable, renderer: Measured) -> None:
        extents = renderer.extents
        state, revision, boxes = self._before.get(key, (None, extents.revision, None))
        slots = np.flatnonzero(extents.stamps > revision) if revision != extents.revision else _NO_SLOTS
        if len(slots) > _MOST_BOXES:
            self.add(None)
            boxes = None
        elif boxes is None or state != (extents, extents.shuffles):
            self.add(None)
            boxes = renderer.boxes().copy()
        elif revision != extents.revision:
            before, boxes = boxes, renderer.boxes().copy()
            self.add(np.concatenate([before[slots[slots < len(before)]], boxes[slots]]), extents.spill)
        self._now[key] = (extents, extents.shuffles), extents.revision, boxes

    def take(self, view: View) -> Array | bool:
        """The frame's damaged cells, or True for all and False for none."""
        boxes = self._boxes if self._now.keys() == self._before.keys() else None
        self._before, self._now, self._boxes = self._now, {}, []
        if not boxes:
            return boxes is None
        return touched_cells(np.concatenate([view.pixel_boxes(*some) for some in boxes]), view.size)
