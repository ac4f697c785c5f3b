"""The map and what lies on it."""

import numpy as np

from ...geometry.arrays import NO_BOX, Array, Box, area, bounding_box, grown, intersection, overlap, padded
from ...geometry.cells import CELL, CellMask, cell_shape
from ...geometry.cover import Cover
from ...scene.changes import TRANSFORM, Cache
from ..compositor.culling import Bounds, BoxHistory
from ..compositor.damage import Damage
from ..compositor.ground import GroundCache
from ..compositor.motion import Streak
from ..gl.blend import OVER, PREMULTIPLIED_OVER, STOCK
from ..gl.device import Device
from ..gl.profiler import profiler
from ..gl.view import View
from ..lighting.lighting import Lighting
from ..node import UNDER_WEATHER, Frame
from .art import ArtRenderer, is_square_on, uses_hulls
from .art_node import ArtNode

_SAMPLE_INSET = 0.1  # pixels; no sample lies nearer to a pixel's edge
# The ground cache does not pay if edits keep spanning this share of the view, or tiles are this sparse.
_LARGE_EDIT, _LEAST_DENSITY = 0.5, 0.35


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

    def has_translucent_art(self) -> bool:
        slots = self.bounds.order
        return not (self.are_opaque(slots) | (self.alphas(slots) == 0)).all()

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
    plane, can_use_canvas = UNDER_WEATHER, True

    def __init__(self) -> None:
        super().__init__()
        self._covered, self._whole = Cache[CellMask](), Cache[CellMask]()
        self._ground, self._edits = Cache[GroundCache](), Cache[BoxHistory]()
        self._extent = Cache[tuple[Box, float]]()
        self._large_edits, self._blends = Streak(), Cache[bool]()

    def prepare(self, frame: Frame) -> bool:
        data, view = frame.scene.tiles, frame.view
        if data is None or not data.is_shown:
            return False
        self.prepare_list(frame, data, renderer := view.device.sync(data, TileRenderer))
        if frame.scene.lights and data.tint[3] == 1 and not data.program:  # only a table has a use for it
            cover = renderer.sync_cover()
            frame.covered = self._covered.get((cover, view.matrix, view.size), self._cells, cover, view)
        if frame.is_light_busy and view.device.is_software:
            version = renderer.bounds.version, renderer.store.version
            frame.blends_tiles = data.tint[3] < 1 or self._blends.get(version, renderer.has_translucent_art)
        return True

    def _cells(self, cover: Cover, view: View) -> CellMask:
        shape = cell_shape(view.size)
        if cover.holds_box(view.padded_box(-_SAMPLE_INSET)):
            return self._whole.get(view.size, lambda: CellMask(np.ones(shape, bool), view.size))
        return CellMask(np.broadcast_to(cover.holds(*_cell_boxes(view)), shape), view.size)

    def damage(self, frame: Frame, damage: Damage) -> None:
        self.damage_list(damage, "tiles")

    def draw(self, frame: Frame) -> None:
        with profiler.section("Tiles"):
            lighting = None if frame.lights_last else frame.lighting
            if not (frame.canvas and not self.program_art and self._draw_cached(frame, lighting)):
                if not frame.lights_last:
                    frame.close_canvas()  # nothing more is drawn on it
                self.draw_art(frame, lighting)
        frame.view.device.start_rendering()

    def _draw_cached(self, frame: Frame, lighting: Lighting | None) -> bool:
        """From the ground cache. False if that would not look right, or would not pay."""
        view, art, bounds, style, hulls = (
            frame.view,
            self.art,
            self.art.bounds,
            self.style,
            uses_hulls(self.style),
        )
        is_covered = frame.is_covered
        if not view.is_plain or not (is_covered or (frame.is_in_motion and style.blend in (OVER, STOCK))):
            return False
        extent, tiled_area = self._extent.get(bounds.version, _measure, bounds.boxes)
        edits = self._edits.get(bounds, BoxHistory, bounds).take()
        edited = intersection(bounding_box(edits).tolist(), view.world_box) if len(edits) else NO_BOX
        is_busy = self._large_edits.update(area(edited) > _LARGE_EDIT * area(view.world_box))
        if is_busy or (lighting and frame.is_light_busy) or tiled_area < _LEAST_DENSITY * area(extent):
            self._ground = Cache()
            return False

        def draw(inner: View, box: Box) -> None:
            slots = bounds.order[overlap(bounds.boxes, padded(box, 1 / inner.scale)).take(bounds.order)]
            blend = style.blend and OVER  # which leaves premultiplied colour
            art.draw_art(inner, style._replace(blend=blend), art.plan_art(slots, hulls, inner), lighting)

        look = bounds, bounds.shuffled, art.store.version, style, hulls, lighting and lighting.version
        ground = self._ground.get(view.device, GroundCache, view.device)
        ground.update(view, frame.motion.is_sliding, look, edits, draw, lighting is not None)
        view.bind()
        view = frame.open_canvas(is_overwritten=is_covered)
        view.bind(None if is_covered else view.pixel_rect(extent))
        ground.draw(view, None if is_covered else PREMULTIPLIED_OVER)
        view.bind()
        return True


def _measure(boxes: Array) -> tuple[Box, float]:
    """Their bounding box, and the sum of their areas."""
    boxes = boxes[np.isfinite(boxes).all(axis=1)]
    return tuple(bounding_box(boxes).tolist()), float(
        (boxes[:, 2:] - boxes[:, :2]).prod(axis=1, dtype=float).sum()
    )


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
