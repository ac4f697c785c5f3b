"""Draws token interface so that each token's art covers the interface of those under it.

Token by token, the work is: cover, border, bars, effects, name, hook. All that is cached lies in one index
buffer in that order, and is drawn in as few stretches as the uncached work in between allows.
"""

from __future__ import annotations

import numpy as np

from ..counting import counters
from ..geometry.arrays import Array
from ..geometry.grouping import paint_groups
from ..gpu.device import Device
from ..gpu.indices import OCTAGON, Indices
from ..gpu.snapshot import Snapshot
from ..gpu.view import View
from ..passes.painter import Style, part_items
from ..passes.sketch import Sketch
from ..settings import settings
from .token_layout import SECTIONS
from .token_renderer import TokenRenderer

_COVER, _HOOK = 0, max(SECTIONS) + 1
_STEPS = _HOOK + 1


class TokenInterface:
    def __init__(self, device: Device) -> None:
        self._indices = Indices(device)
        self._slots: Array = np.zeros(0, np.int64)  # by item
        self._built_for: tuple[object, ...] = ()
        # Each is: draw the cached items up to here, then do this step for these slots.
        self._stops: list[tuple[int, int, list[int]]] = []

    def draw(self, view: View, style: Style, renderer: TokenRenderer, lit_scene: Snapshot | None) -> None:
        """Art covers by repainting `lit_scene` or, where there is none, by being drawn itself."""
        direct = [step for step, (_, switch) in SECTIONS.items() if switch and not getattr(settings, switch)]
        groups = _groups(renderer, view) if direct and settings.ui_batching else None
        hulls = renderer.uses_hulls(style)
        wanted = renderer.arrangement, hulls, direct, settings.ui_batching, groups is None or groups.tobytes()
        if wanted != self._built_for:
            self._build(renderer, hulls, direct, np.arange(len(renderer.order)) if groups is None else groups)
            self._built_for = wanted

        painter, drawn = renderer.painter, 0
        features = (*renderer.features, *("PARTS",) * painter.has_parts)
        shown = renderer.chosen(view)
        chosen = None if shown is None else shown[self._slots]
        for upto, step, slots in self._stops:
            if upto > drawn:
                painter.use(view, style, *features, lit_scene=lit_scene)
                self._indices.draw(drawn, upto, chosen)
                drawn = upto
            if step == _HOOK:
                _run_hooks(view, renderer, slots)
            elif slots := [slot for slot in slots if shown is None or shown[slot]]:
                _draw_directly(view, style, renderer, step, slots)

    def _build(self, renderer: TokenRenderer, hulls: bool, direct: list[int], groups: Array) -> None:
        painter, order = renderer.painter, renderer.order
        rows = painter.parts.rows(order)
        owner = np.repeat(np.arange(len(order)), painter.parts.counts[order])
        part_keys = groups[owner] * _STEPS + painter.sections[rows]
        cached = ~np.isin(painter.sections[rows], direct)
        keys = np.concatenate([groups * _STEPS + _COVER, part_keys[cached]])
        sequence = keys.argsort(kind="stable")
        codes, lengths = (
            np.concatenate(pair) for pair in zip(renderer.items(hulls), part_items(rows[cached]), strict=True)
        )
        self._indices.fill(codes[sequence], OCTAGON, lengths[sequence])
        self._slots = np.concatenate([order, order[owner[cached]]])[sequence]

        work: dict[int, dict[int, None]] = {}
        for key, slot in zip(part_keys[~cached].tolist(), order[owner[~cached]].tolist(), strict=True):
            work.setdefault(key, {})[slot] = None
        for index in _hooked_places(renderer):
            work[int(groups[index]) * _STEPS + _HOOK] = {int(order[index]): None}
        if not settings.ui_batching:
            for group in groups.tolist():
                work[group * _STEPS + _COVER] = {}
                work.setdefault(group * _STEPS + _HOOK, {})
        stops = sorted(work)
        ends = np.searchsorted(keys[sequence], stops, side="right").tolist()
        self._stops = [(end, key % _STEPS, list(work[key])) for end, key in zip(ends, stops, strict=True)]
        self._stops.append((len(keys), _COVER, []))


def _hooked_places(renderer: TokenRenderer) -> list[int]:
    return np.flatnonzero(np.isin(renderer.order, list(renderer.hooked))).tolist() if renderer.hooked else []


def _groups(renderer: TokenRenderer, view: View) -> Array:
    painted = renderer.painter.part_boxes(renderer.order) + np.array([-2, -2, 2, 2]) / view.scale
    art = renderer.art_boxes(renderer.order)
    covers = np.hstack([np.minimum(art, painted)[:, :2], np.maximum(art, painted)[:, 2:]])
    ends_group = np.zeros(len(art), bool)
    ends_group[_hooked_places(renderer)] = True  # a hook may draw anywhere
    return paint_groups(covers, painted, ends_group)


def _run_hooks(view: View, renderer: TokenRenderer, slots: list[int]) -> None:
    for slot in filter(renderer.is_visible, slots):
        token, _ = renderer.tokens[slot]
        if token.on_draw_interface:
            with view.lent():
                token.on_draw_interface(token)


def _draw_directly(view: View, style: Style, renderer: TokenRenderer, step: int, slots: list[int]) -> None:
    sketches = []
    for slot in filter(renderer.is_visible, slots):
        counters.layouts += 1
        sketches.append(Sketch(view.device, slot))
        SECTIONS[step].sketch(sketches[-1], *renderer.tokens[slot])
    shader = renderer.painter.use(view, style, "PARTS", "DIRECT")
    for sketch in sketches:
        # A name is one text object; bars and effects are a shape each.
        records = sketch.records()
        for some in [records] if SECTIONS[step].switch == "name_cache" else records[:, None]:
            shader.draw_direct(some)
