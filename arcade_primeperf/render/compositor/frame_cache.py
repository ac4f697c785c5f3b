"""One view's last frame.

Dirty cells are drawn straight onto the framebuffer, as a whole frame would be, and saved. The cache is then
copied over everything, which also hides what was drawn past those cells. Cells where the game's own drawing
may show through the tiles are never cached.
"""

from collections.abc import Sequence

import numpy as np

from ...geometry.arrays import intersection
from ...geometry.cells import CELL, CellMask, span_mask
from ...scene.changes import Cache
from ...settings import settings
from ..gl.profiler import profiler
from ..gl.snapshot import Snapshot, is_8_bit
from ..gl.view import View
from ..node import Frame, Node
from .damage import Cells, Damage

_MOST_WORTHWHILE = 0.85  # of the view; to redraw more in pieces costs more than to redraw it whole
_MOST_BLITS = 3  # more dirty rectangles than this are saved through a second texture, in two calls


class FrameCache:
    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._held: CellMask | None = None  # the cells that the snapshot has right
        self._was_busy = self._has_damage = False
        self._cells, self._cacheable, self._dirty = Cache[Cells](), Cache[CellMask](), Cache[CellMask]()
        self._camera, self._setup = Cache[None](), Cache[None]()
        self._wanted: CellMask | None = None  # the cells to hold after this frame

    def damage(self, frame: Frame, nodes: Sequence[Node]) -> CellMask | None:
        """Ask the nodes what has changed. Returns the cells to draw, or None for all."""
        view, was_busy, held = frame.view, self._was_busy, self._held
        has_moved = self._camera.changed((view.matrix, view.viewport, view.scissor))
        self._held, self._wanted, self._was_busy = None, None, has_moved
        if not (settings.retained_layers and frame.covered and frame.covered.share):
            self._snapshot, self._was_busy = None, False
            return _everything("no opaque tiles" if settings.retained_layers else "retained_layers is off")
        # While every frame changes, as in a pan, saving one would be wasted.
        if has_moved and was_busy:
            return _everything("camera")

        damage = Damage(self._cells.get(self._camera.version, Cells, view))
        if has_moved:
            damage.everywhere("camera")
        if self._setup.changed((nodes, settings.values(), view.device.exposures)):
            damage.everywhere("settings, layers or window")
        for node in nodes:
            node.damage(frame, damage)
        cacheable = self._cacheable.get((frame.covered, view.scissor), _within_scissor, frame.covered, view)
        dirty = None if damage.is_everywhere else self._dirty_cells(damage, cacheable, view)
        self._was_busy = dirty is None or dirty.share > _MOST_WORTHWHILE
        if not (self._was_busy and was_busy) and cacheable.share and is_8_bit(view):
            self._wanted = cacheable
        if self._was_busy or not (dirty and held and (held is cacheable or _within(cacheable, held))):
            return _everything(", ".join(damage.reasons) or "nothing cached")
        profiler.redrawn = dirty.share, ", ".join(damage.reasons)
        return dirty

    def _dirty_cells(self, damage: Damage, cacheable: CellMask, view: View) -> CellMask:
        """An unchanged mask is the same object, so that what was culled for it still holds."""
        spans = np.concatenate(damage.spans) if damage.spans else np.zeros((0, 4), np.intp)

        def build() -> CellMask:
            if not view.device.is_software and cacheable.share == 1:
                return CellMask.enclosing(spans, cacheable.size)
            mask = span_mask(spans, damage.cells.shape)
            return CellMask(mask if cacheable.share == 1 else mask | ~cacheable.mask, cacheable.size)

        self._has_damage = bool(damage.spans)
        return self._dirty.get((spans.tobytes(), cacheable), build)

    def draw(self, frame: Frame, nodes: Sequence[Node], dirty: CellMask | None) -> None:
        view, wanted = frame.view, self._wanted
        if dirty is None or dirty.share:
            scissor = view.scissor
            if view.device.is_software:
                view.dirty = dirty
            elif dirty:  # a GPU redraws the bounding box faster than Python culls to its cells
                view.scissor = intersection(scissor, dirty.bounds())
            view.bind()
            frame.draw(nodes)
            view.dirty, view.scissor = None, scissor
        if wanted:
            snapshot = self._snapshot = self._snapshot or Snapshot(view.device)
            if dirty is None or (dirty.share and self._has_damage):
                with profiler.section("Save frame"):
                    rectangles = dirty.rectangles() if dirty else np.array([wanted.bounds()])
                    if dirty and len(rectangles) > _MOST_BLITS:
                        view.scratch(Snapshot).save(view, [dirty.bounds()])
                        snapshot.merge(view, view.scratch(Snapshot), rectangles)
                    else:
                        snapshot.save(view, rectangles.tolist())
            if dirty:
                with profiler.section("Cached frame"):
                    view.bind()
                    snapshot.restore(view, wanted.rectangles())
        self._held = wanted


def _everything(reason: str) -> CellMask | None:
    profiler.redrawn = 1.0, reason
    return None


def _within(cells: CellMask, other: CellMask) -> bool:
    return not (cells.mask > other.mask).any()


def _within_scissor(covered: CellMask, view: View) -> CellMask:
    if view.scissor == (0, 0, *view.size):
        return covered
    mask, (left, bottom, right, top) = np.zeros_like(covered.mask), view.scissor
    inside = np.s_[-(-bottom // CELL) : max(top // CELL, 0), -(-left // CELL) : max(right // CELL, 0)]
    mask[inside] = covered.mask[inside]
    return CellMask(mask, view.size)
