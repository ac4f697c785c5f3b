"""The map and what lies on it."""

import numpy as np

from ...geometry.arrays import Array, grown
from ...geometry.cells import CELL, CellMask, cell_shape
from ...geometry.cover import Cover
from ...scene.changes import TRANSFORM, Cache
from ..compositor.culling import Bounds
from ..compositor.damage import Damage
from ..gl.device import Device
from ..gl.profiler import profiler
from ..gl.view import View
from ..node import Frame
from .art import ArtRenderer, is_square_on
from .art_node import ArtNode

_SAMPLE_INSET = 0.1  # pixels; no sample lies nearer to a pixel's edge


class TileRenderer(ArtRenderer):
    is_tile = True

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._solids: Array = np.zeros((0, 4), np.float32)  # by slot; all 0 for a tile that hides nothing
        self._cover, self._covering = Cover(self._solids), Cache[Cache[None]]()

    def sync_cover(self) -> Cover:
        """The ground that opaque tiles hide."""
        self._covering.get(self.store.version, Cache).catch_up(self.bounds, self._update_cover)
        return self._cover

    def _update_cover(self, bounds: Bounds, since: int) -> None:
        slots, self._solids = bounds.changed(since, TRANSFORM), grown(self._solids, bounds.capacity)
        boxes, poses = bounds.boxes[slots], self.batch.instances.records["pose"][slots]
        is_solid = self.are_opaque(slots) & is_square_on(poses[:, 3]) & np.isfinite(boxes).all(axis=1)
        is_solid &= poses[:, 2] == 0  # a camera may clip any other depth
        boxes = np.where(is_solid[:, None], boxes, 0)
        if (boxes != self._solids[slots]).any():
            self._solids[slots] = boxes
            self._cover = Cover(self._solids[self._solids.any(axis=1)])


class Tiles(ArtNode):
    def __init__(self) -> None:
        super().__init__()
        self._covered, self._whole = Cache[CellMask](), Cache[CellMask]()

    def prepare(self, frame: Frame) -> bool:
        data, view = frame.scene.tiles, frame.view
        if data is None or not data.is_shown:
            return False
        self.prepare_list(frame, data, renderer := view.device.sync(data, TileRenderer))
        if frame.scene.lights and data.tint[3] == 1:  # only a table has a use for it
            cover = renderer.sync_cover()
            frame.covered = self._covered.get((cover, view.matrix, view.size), self._cells, cover, view)
        return True

    def _cells(self, cover: Cover, view: View) -> CellMask:
        shape = cell_shape(view.size)
        if cover.holds(*view.padded_box(-_SAMPLE_INSET)):
            return self._whole.get(view.size, lambda: CellMask(np.ones(shape, bool), view.size))
        return CellMask(np.broadcast_to(cover.holds(*_cell_boxes(view)), shape), view.size)

    def damage(self, frame: Frame, damage: Damage) -> None:
        self.damage_list(damage, "tiles")

    def draw(self, frame: Frame) -> None:
        with profiler.section("Tiles"):
            self.draw_art(frame, None if frame.is_deferred else frame.lighting)
        frame.view.device.start_rendering()


def _cell_boxes(view: View) -> list[Array]:
    """Each cell's bounding box in the world: lefts, bottoms, rights and tops, to be broadcast."""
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
