"""The map and what lies on it."""

from __future__ import annotations

import arcade
import numpy as np

from ..geometry.arrays import Array, box_round, grown, turned_boxes
from ..geometry.cells import CELL, cell_shape
from ..geometry.cover import Cover
from ..gpu.device import Device
from ..gpu.timers import profiler
from ..gpu.view import View
from ..passes.painter import Style
from .art import ArtList
from .art_renderer import ArtRenderer

_SAMPLE_INSET = 0.1  # pixels; no sample lies nearer to a pixel's edge


class TileList(ArtList[arcade.BasicSprite]):
    """Plain sprites, drawn as stock arcade draws them but with mipmaps and fitted meshes."""

    is_tile = True

    def render(self, view: View, style: Style) -> None:
        with profiler.section("Tiles"):
            self.renderer(view.device).draw_art(view, style)

    def extent(self) -> Array:
        ledger = self.ledger
        return box_round(turned_boxes(ledger.poses[ledger.order], ledger.sizes[ledger.order]))

    def covered_cells(self, view: View) -> Array:
        """The cells of the view in which tiles hide all that was drawn before them."""
        if not self.is_shown or self.alpha_normalized < 1:
            return np.zeros(cell_shape(view.size), bool)
        return self.renderers.get(_Ground, view.device).cells(view, self.renderer(view.device))


class _Ground:
    def __init__(self, device: Device) -> None:
        self._seen = (0, 0)
        self._solids: Array = np.zeros((0, 4), np.float32)  # by slot; all 0 for a tile that hides nothing
        self._cover = Cover(self._solids)
        self._cells_for: object = None
        self._cells: Array = np.zeros((0, 0), bool)

    def _sync(self, renderer: ArtRenderer) -> None:
        extents, pictures = renderer.extents, renderer.painter.pictures_revision
        if (extents.revision, pictures) == self._seen:
            return
        slots = np.flatnonzero(extents.stamps > (self._seen[0] if pictures == self._seen[1] else 0))
        self._seen, self._solids = (extents.revision, pictures), grown(self._solids, len(extents.stamps))
        boxes = renderer.boxes()[slots]
        boxes = np.where((renderer.solid(slots) & np.isfinite(boxes).all(axis=1))[:, None], boxes, 0)
        if (boxes != self._solids[slots]).any():
            self._solids[slots] = boxes
            self._cover = Cover(self._solids[self._solids.any(axis=1)])

    def cells(self, view: View, renderer: ArtRenderer) -> Array:
        self._sync(renderer)
        if (wanted := (self._cover, view.matrix, view.size)) != self._cells_for:
            self._cells_for, shape = wanted, cell_shape(view.size)
            if self._cover.holds(*view.padded_box(-_SAMPLE_INSET / view.scale)):
                self._cells = np.ones(shape, bool)
            else:
                self._cells = np.broadcast_to(self._cover.holds(*_cell_boxes(view)), shape)
        return self._cells


def _cell_boxes(view: View) -> list[Array]:
    """Round each cell, in the world: lefts, bottoms, rights and tops, to be broadcast."""
    starts = [np.arange(0, side, CELL) for side in view.size]
    across, up = (
        np.array([start + _SAMPLE_INSET, np.minimum(start + CELL, side) - _SAMPLE_INSET])
        for start, side in zip(starts, view.size, strict=True)
    )
    steps, sides = view.to_world, []
    for pick in (np.min, np.max):
        for axis in (0, 1):
            terms = [pick(across * steps[axis], axis=0), pick(up * steps[2 + axis], axis=0)[:, None]]
            sides.append(steps[4 + axis] + (terms[axis] if view.is_upright else terms[0] + terms[1]))
    return sides
