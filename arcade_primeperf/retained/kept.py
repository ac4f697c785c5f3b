"""One view's kept picture.

Damaged cells are drawn straight onto the framebuffer, as a whole frame would be, and what spills past them
is then covered by the kept picture. Cells where the game's own drawing may show through are never kept.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..counting import counters
from ..geometry.arrays import Array
from ..geometry.cells import CELL, Patches
from ..gpu.device import Device
from ..gpu.snapshot import Snapshot, has_bytes
from ..gpu.timers import profiler
from ..gpu.view import View
from ..passes.copy import copy_boxes
from .damage import Damage

_MOST_WORTHWHILE = 0.85  # of the view; to redraw more in pieces costs more than to redraw it whole


class KeptFrame:
    def __init__(self, device: Device) -> None:
        self.damage = Damage()
        self._snapshot = Snapshot(device)
        self._kept: Patches | None = None
        self._was_busy = False
        self._ground: tuple[Array, object, Patches] | None = None

    def _keepable(self, view: View, covered: Array) -> Patches:
        if self._ground is None or self._ground[0] is not covered or self._ground[1] != view.scissor:
            mask, (left, bottom, right, top) = covered, view.scissor
            if view.scissor != (0, 0, *view.size):
                mask = np.zeros_like(covered)
                inside = np.s_[
                    -(-bottom // CELL) : max(top // CELL, 0), -(-left // CELL) : max(right // CELL, 0)
                ]
                mask[inside] = covered[inside]
            self._ground = covered, view.scissor, Patches(mask, view.size)
        return self._ground[2]

    def draw(self, view: View, covered: Array, paint: Callable[[], None]) -> None:
        """`paint` draws the scene; it need only get `view.patches` right."""
        self.damage.watch("view", (view.matrix, view.scissor, view.device.exposures))
        damaged, keepable = self.damage.take(view), self._keepable(view, covered)
        if damaged is False and self._kept is keepable and keepable.share == 1:
            self._restore(view, keepable)
            self._was_busy = False
            return
        redrawn = None if damaged is True else Patches(damaged | ~keepable.mask, view.size)
        is_busy = redrawn is None or redrawn.share > _MOST_WORTHWHILE
        if redrawn is None or is_busy or self._kept is None or (keepable.mask > self._kept.mask).any():
            paint()
            # While every frame changes, as in a pan, keeping one would be wasted.
            is_kept = not (is_busy and self._was_busy) and keepable.share > 0 and has_bytes(view)
            self._kept = keepable if is_kept else None
            if is_kept:
                self._save(view, keepable)
        else:
            if redrawn.share:
                view.patches = redrawn
                try:
                    with view.within(redrawn.bounds):
                        paint()
                finally:
                    view.patches, self._kept = None, None
                if damaged is not False:
                    self._save(
                        view, redrawn if keepable.share == 1 else Patches(damaged & keepable.mask, view.size)
                    )
            self._kept = keepable
            self._restore(view, keepable)
        self._was_busy = is_busy

    def _save(self, view: View, patches: Patches) -> None:
        with profiler.section("Keep picture"):
            self._snapshot.save(view, patches.boxes.tolist())

    def _restore(self, view: View, patches: Patches) -> None:
        with profiler.section("Kept picture"):
            if self._snapshot.is_multisampled:
                copy_boxes(view, self._snapshot.texture, patches.boxes)
            else:
                self._snapshot.restore(view, patches.boxes.tolist())
                counters.draw_calls += 1
