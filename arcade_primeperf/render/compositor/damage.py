"""Where a frame will differ from the last one, and why."""

import numpy as np

from ...geometry.arrays import NO_BOX, OUTWARD, Array, area, bounds_near, enclosing, intersection, padded
from ...geometry.cells import CELL, CellMask, cell_shape, span_mask
from ...geometry.texel_grid import Rect
from ...scene.changes import Cache
from ..gl.device import Device
from ..gl.view import PADDING, View


class Cells:
    """Takes world boxes to spans of cells, under one camera."""

    def __init__(self, view: View) -> None:
        self.shape = rows, columns = cell_shape(view.size)
        linear, offset = view.box_transform(0)
        self._linear, self._offset = linear.T / CELL, (offset / CELL + (0, 0, 1, 1))[:, None]
        self._limits = np.array([[columns], [rows]] * 2, float)

    def spans(self, boxes: Array, padding: float = PADDING) -> Array:
        """`padding` is in pixels. NO_BOX, and a box at infinity, get an empty span."""
        with np.errstate(invalid="ignore"):
            cells = self._linear @ boxes.T  # a row for each side, since numpy is slow along a short axis
        cells += self._offset + OUTWARD[:, None] * (padding / CELL)
        spans: Array = np.fmin(np.fmax(cells, 0, out=cells), self._limits, out=cells).astype(np.intp).T
        return spans


def cells_of(view: View) -> Cells:
    """The same object for as long as the view's camera is still."""
    return view.scratch(_cells_cache).get((view.matrix, view.size), Cells, view)


def _cells_cache(device: Device) -> Cache[Cells]:
    return Cache()


class Damage:
    """What one frame's nodes report."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._boxes: list[tuple[Array, float]] = []  # and their padding in pixels
        self.is_everywhere = self.has_game_drawing = False
        self.reasons: dict[str, None] = {}  # an ordered set, for the overlay

    def everywhere(self, reason: str) -> None:
        if not self.is_everywhere:
            self.is_everywhere, self.reasons = True, {reason: None}

    def game_drawing(self, reason: str) -> None:
        """A game's own code may draw anything anywhere."""
        self.everywhere(reason)
        self.has_game_drawing = True

    def add(self, reason: str, boxes: Array | None, padding: float = PADDING) -> None:
        """World boxes, or None for everywhere."""
        if boxes is None:
            self.everywhere(reason)
        elif len(boxes) and not self.is_everywhere:
            self._boxes.append((boxes, padding))
            self.reasons[reason] = None

    def include(self, other: "Damage") -> None:
        self.has_game_drawing |= other.has_game_drawing
        if other.is_everywhere:
            self.everywhere(next(iter(other.reasons)))
        elif not self.is_everywhere:
            self._boxes, self.reasons = self._boxes + other._boxes, self.reasons | other.reasons

    def spans(self, cells: Cells) -> Array:
        if not self._boxes:
            return np.zeros((0, 4), np.intp)
        spans = np.concatenate([cells.spans(boxes, padding) for boxes, padding in self._boxes])
        np.maximum(spans[:, 2:], spans[:, :2], out=spans[:, 2:])  # a game's box may be inside out
        return spans

    def cells(self) -> CellMask:
        cells = cells_of(self._view)
        return CellMask(span_mask(self.spans(cells), cells.shape), self._view.size)

    def bounds(self) -> Rect:
        """One rectangle of pixels that holds all of it that is in view."""
        view, near = self._view, [NO_BOX]
        for boxes, padding in self._boxes:
            near.append(padded(bounds_near(boxes, view.padded_box(padding)), padding / view.scale))
        box = intersection(enclosing(near), view.world_box)
        return view.pixel_rect(box, 0) if area(box) else (0, 0, 0, 0)
