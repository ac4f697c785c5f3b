"""One view's last frame.

Dirty cells are drawn straight onto the framebuffer, as a whole frame would be, and saved. The cache is then
copied over everything, which also hides what was drawn past those cells. Cells where the game's own drawing
may show through the tiles are never cached.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...geometry.cells import CELL, Region, span_mask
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
        self._held: Region | None = None  # the cells that the snapshot has right
        self._was_busy = self._has_damage = False
        self._cells, self._cacheable, self._dirty = Cache[Cells](), Cache[Region](), Cache[Region]()
        self._camera, self._setup = Cache[None](), Cache[None]()
        self._wanted: Region | None = None  # the cells to hold after this frame

    def damage(self, frame: Frame, nodes: Sequence[Node]) -> Region | None:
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
        dirty = None if damage.is_everywhere else self._dirty_cells(damage, cacheable)
        self._was_busy = dirty is None or dirty.share > _MOST_WORTHWHILE
        if not (self._was_busy and was_busy) and cacheable.share and is_8_bit(view):
            self._wanted = cacheable
        if (
            dirty is None
            or self._was_busy
            or not held
            or (held is not cacheable and _exceeds(cacheable, held))
        ):
            return _everything(", ".join(damage.reasons) or "nothing cached")
        profiler.redrawn = dirty.share, ", ".join(damage.reasons)
        return dirty

    def _dirty_cells(self, damage: Damage, cacheable: Region) -> Region:
        """An unchanged region is the same object, so that what was culled for it still holds."""
        spans = np.concatenate(damage.spans) if damage.spans else np.zeros((0, 4), np.intp)

        def build() -> Region:
            mask = span_mask(spans, damage.cells.shape)
            return Region(mask if cacheable.share == 1 else mask | ~cacheable.mask, cacheable.size)

        self._has_damage = bool(damage.spans)
        return self._dirty.get((spans.tobytes(), cacheable), build)

    def draw(self, frame: Frame, nodes: Sequence[Node], dirty: Region | None) -> None:
        view, wanted = frame.view, self._wanted
        if dirty is None or dirty.share:
            view.dirty = dirty
            view.bind()
            frame.draw(nodes)
            view.dirty = None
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


def _everything(reason: str) -> Region | None:
    profiler.redrawn = 1.0, reason
    return None


def _exceeds(region: Region, other: Region) -> bool:
    return bool((region.mask > other.mask).any())


def _within_scissor(covered: Region, view: View) -> Region:
    if view.scissor == (0, 0, *view.size):
        return covered
    mask, (left, bottom, right, top) = np.zeros_like(covered.mask), view.scissor
    inside = np.s_[-(-bottom // CELL) : max(top // CELL, 0), -(-left // CELL) : max(right // CELL, 0)]
    mask[inside] = covered.mask[inside]
    return Region(mask, view.size)
