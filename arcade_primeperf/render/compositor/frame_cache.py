"""The frame cache: one view's last frame.

Dirty cells are drawn straight onto the framebuffer, as a whole frame would be, and saved. The cache is then
copied over everything, which also hides what was drawn past those cells. Cells where the game's own drawing
may show through the tiles are always dirty.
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
from .damage import Damage, cells_of
from .motion import Streak
from .redraw import Redraw

# To redraw more of the view in pieces costs more than to redraw it whole. The key is whether it has planes.
_MOST_WORTHWHILE = {False: 0.85, True: 0.6}
_MOST_BLITS = 8  # more dirty rectangles than this are saved through a second texture, in two calls


class FrameCache:
    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._plane_damage: Damage | None = None
        self._held: CellMask | None = None  # the cells that the snapshot has right
        self._wanted: CellMask | None = None  # the cells to hold after this frame
        self._was_busy = self._is_approximate = self._has_drawn = False
        self._activity, self._redraw = Streak(), Redraw()
        self._setup: Cache[None] = Cache()
        self._cacheable, self._dirty = Cache[CellMask](), Cache[CellMask]()

    def damage(self, frame: Frame, nodes: Sequence[Node]) -> CellMask | None:
        """Ask the nodes what has changed. Returns the cells to draw, or None for all."""
        view, motion, was_busy, held = frame.view, frame.motion, self._was_busy, self._held
        is_active, self._has_drawn = self._has_drawn and (frame.is_animated or motion.has_moved), True
        frame.is_in_motion = self._activity.update(is_active)
        # A GPU redraws a moved view faster than Python works out what has come into it.
        has_jumped = motion.has_moved and not (motion.shift and view.device.is_software)
        self._held, self._wanted, self._was_busy, self._plane_damage = None, None, has_jumped, None
        if not (settings.retained_layers and frame.covered and frame.covered.share):
            self._snapshot, self._was_busy = None, False
            return _everything("no opaque tiles" if settings.retained_layers else "retained_layers is off")
        # While every frame changes, as in a zoom, saving one would be wasted.
        if has_jumped and was_busy:
            return _everything("camera")

        damage = Damage(view)
        if has_jumped:
            damage.everywhere("camera")
        if self._is_approximate and (motion.has_settled or not self._activity.is_recent):
            damage.everywhere("the end of a motion")
        if self._setup.changed((nodes, settings.values(), view.device.exposures)):
            damage.everywhere("settings, layers or window")
        self._plane_damage = Damage(view)
        self._plane_damage.include(damage)
        for node in nodes:
            node.damage(frame, self._plane_damage if node.plane else damage)
        damage.include(self._plane_damage)
        frame.has_game_drawing = damage.has_game_drawing
        if held and motion.has_moved and motion.shift:
            held, damage.reasons["scrolling"] = held.shifted(*motion.shift), None
        cacheable = self._cacheable.get((frame.covered, view.scissor), _within_scissor, frame.covered, view)
        dirty = self._dirty_cells(damage, cacheable, held or cacheable, view)
        self._was_busy = dirty is None or dirty.share > _MOST_WORTHWHILE[self._redraw.uses_planes]
        if not (self._was_busy and was_busy) and cacheable.share and is_8_bit(view):
            self._wanted = cacheable
        if self._was_busy or not (dirty and held):
            return _everything(", ".join(damage.reasons) or "nothing cached")
        profiler.redrawn = dirty.share, ", ".join(damage.reasons)
        return dirty

    def _dirty_cells(
        self, damage: Damage, cacheable: CellMask, held: CellMask, view: View
    ) -> CellMask | None:
        """None for all. An unchanged mask is the same object, so that what was culled for it still holds."""
        if damage.is_everywhere:
            return None
        is_whole = min(cacheable.share, held.share) == 1
        if is_whole and not view.device.is_software:
            return self._dirty.get((bounds := damage.bounds(), view.size), CellMask.over, bounds, view.size)
        spans = damage.spans(cells := cells_of(view))

        def build() -> CellMask:
            mask = span_mask(spans, cells.shape)
            return CellMask(mask if is_whole else mask | ~(cacheable.mask & held.mask), view.size)

        return self._dirty.get((spans.tobytes(), cacheable, held), build)

    def draw(self, frame: Frame, nodes: Sequence[Node], dirty: CellMask | None) -> None:
        view, motion, share, scissor = (
            frame.view,
            frame.motion,
            dirty.share if dirty else 1,
            frame.view.scissor,
        )
        if dirty and self._snapshot and motion.has_moved and motion.shift:
            self._snapshot.scroll(view, view.scratch(Snapshot), *motion.shift)
        if share:
            if view.device.is_software:
                view.dirty = dirty
            elif dirty:  # a GPU redraws the bounding box faster than Python culls to its cells
                view.scissor = intersection(scissor, dirty.bounds())
            view.bind()
        keeps_errors = bool(dirty and (motion.has_moved or self._is_approximate))
        self._is_approximate = self._redraw.draw(frame, nodes, share, self._plane_damage) or keeps_errors
        view.dirty, view.scissor = None, scissor
        if self._wanted:
            snapshot = self._snapshot = self._snapshot or Snapshot(view.device)
            with profiler.section("Frame cache"):
                if share:
                    _save(snapshot, view, dirty)
                if dirty:
                    snapshot.restore(view, view.scissor)
        self._held = self._wanted


def _save(snapshot: Snapshot, view: View, dirty: CellMask | None) -> None:
    if dirty is None or not view.device.is_software:
        snapshot.save(view, [dirty.bounds() if dirty else (0, 0, *view.size)])
    elif len(dirty.rectangles()) <= _MOST_BLITS:
        snapshot.save(view, dirty.rectangles().tolist())
    else:
        view.scratch(Snapshot).save(view, [dirty.bounds()])
        snapshot.merge(view, view.scratch(Snapshot), dirty.rectangles())


def _everything(reason: str) -> CellMask | None:
    profiler.redrawn = 1.0, reason
    return None


def _within_scissor(covered: CellMask, view: View) -> CellMask:
    if view.scissor == (0, 0, *view.size):
        return covered
    mask, (left, bottom, right, top) = np.zeros_like(covered.mask), view.scissor
    inside = np.s_[-(-bottom // CELL) : max(top // CELL, 0), -(-left // CELL) : max(right // CELL, 0)]
    mask[inside] = covered.mask[inside]
    return CellMask(mask, view.size)
