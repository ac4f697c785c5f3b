"""`bar_cache`, `effect_cache`, `name_cache` or `ui_batching` off.

A token is drawn in steps: its art, each decoration, its hook. A decoration whose switch is off is laid out
and drawn item by item. With `ui_batching`, tokens that do not overlap take each step together, and cached
steps between two direct ones are one call. Without it, every token is drawn alone.
"""

import numpy as np

from ...counting import counters
from ...geometry.arrays import OUTWARD, Array, union
from ...settings import settings
from ..gl.indices import QUAD, Ranges
from ..gl.view import View
from ..node import Frame
from ..sprites.art import uses_hulls
from ..sprites.decorations import DECORATIONS
from ..sprites.token_renderer import Item, lay_out
from ..sprites.tokens import Tokens
from .grouping import group_starts


class DirectTokens(Tokens):
    may_cache = False

    def draw_interface(self, frame: Frame) -> None:
        renderer, view = self.renderer, frame.view
        slots = (self.culler.shown() if renderer.hooked else self.culler.visible(view)).slots
        slots = slots[renderer.alphas(slots) > 0]
        indices = renderer.indices(uses_hulls(self.style), with_quads=True)
        is_cached = [not each.switch or getattr(settings, each.switch) for each in DECORATIONS]
        # Where each token's next step starts in the index buffer.
        starts = dict(zip(slots.tolist(), indices.starts[slots].tolist(), strict=True))
        art_counts = indices.counts - len(QUAD) * renderer.batch.blocks.counts[: len(indices.counts)]
        waiting: list[tuple[int, int]] = []

        def flush() -> None:
            if waiting:
                self.draw_ranges(frame, Ranges.of(*np.array(waiting).T))
                waiting.clear()

        def advance(slot: int, count: int, is_drawn: bool) -> None:
            waiting.extend([(starts[slot], count)] * is_drawn)
            starts[slot] += count

        for group in self._groups(slots, view.scale):
            steps: list[list[tuple[int, Item, int]]] = [[] for _ in DECORATIONS]
            for slot in group:
                advance(slot, art_counts[slot], True)
                for item, layout in renderer.items[slot].items():
                    if not DECORATIONS[item[0]].is_label:
                        steps[item[0]].append((slot, item, len(QUAD) * layout.length))
            if not settings.ui_batching:
                flush()
            for step, cached in zip(steps, is_cached, strict=True):
                if step and not cached:
                    flush()
                    self._draw_afresh(view, [(slot, item) for slot, item, _ in step])
                for slot, _, count in step:
                    advance(slot, count, cached)
            if group[-1] in renderer.hooked or not settings.ui_batching:
                flush()
                self.run_hook(frame, group[-1])
        flush()

    def draw_labels(self, frame: Frame) -> None:
        if settings.name_cache and settings.ui_batching:
            super().draw_labels(frame)
            return
        renderer, view = self.renderer, frame.view
        slots = self.culler.visible(view).slots
        slots = slots[(renderer.alphas(slots) > 0) & (renderer.labels.blocks.counts[slots] > 0)]
        if settings.name_cache:
            for one in slots[:, None]:
                renderer.labels.draw_quads(view, renderer.labels.ranges(one), self.style)
        else:
            items = ((slot, item) for slot in slots.tolist() for item in renderer.items[slot])
            self._draw_afresh(view, [(slot, item) for slot, item in items if DECORATIONS[item[0]].is_label])

    def _draw_afresh(self, view: View, items: list[tuple[int, Item]]) -> None:
        counters.layouts += len({slot for slot, _ in items})
        layouts = [lay_out(view.device, slot, item) for slot, item in items]
        shader = self.renderer.batch.use(view, self.style, ("QUADS", "DIRECT"))
        for layout in layouts:
            shader.draw_direct(layout.records())

    def _groups(self, slots: Array, scale: float) -> list[list[int]]:
        if not (settings.ui_batching and len(slots)):
            return [[slot] for slot in slots.tolist()]
        interface = self.renderer.world_boxes("quads_box", slots) + 2 / scale * OUTWARD
        covers = union(self.renderer.world_boxes("art_box", slots), interface)
        firsts = group_starts(covers, interface, np.isin(slots, list(self.renderer.hooked)))
        return [group.tolist() for group in np.split(slots, firsts)]
