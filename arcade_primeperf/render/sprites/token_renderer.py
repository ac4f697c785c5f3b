"""Keeps a batch in step with a list's tokens: their art, their rings and their interface."""

import math
from typing import Any

import numpy as np

from ...counting import counters
from ...geometry.arrays import NO_BOX, Array, enclosing, grown, union
from ...scene.changes import ART, DECORATION, ORDER, TRANSFORM, VISION, Cache
from ...scene.lists import TokenData
from ...scene.token import Token
from ..gl.device import Device
from ..gl.records import pack
from .art import ArtRenderer
from .batch import RING_OVER_ART, RING_PULSES, Batch
from .decorations import DECORATIONS, Footprint, Shown
from .quads import Layout, QuadBuilder

_RING_STEPS = 64  # a ring's size against its art is rounded up to these, so that few hulls are fitted

Item = tuple[int, Footprint, tuple[Any, ...]]  # a decoration's place in DECORATIONS, and its arguments


def lay_out(device: Device, slot: int, item: Item) -> Layout:
    quads, (decoration, footprint, arguments) = QuadBuilder(device, slot), item
    DECORATIONS[decoration].lay_out(quads, footprint, *arguments)
    return quads.finish()


class TokenRenderer(ArtRenderer):
    """The game master's."""

    game_master = True

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.labels = Batch(device, self.batch.instances)
        self._part_boxes: Array = np.zeros(
            (0, 2, 4), np.float32
        )  # by slot: of its other quads, and its labels
        self.items: dict[int, dict[Item, Layout]] = {}
        self.hooked: dict[int, Token] = {}
        self.pulsing: set[int] = set()
        self.party: set[int] = set()
        self._ringed: set[int] = set()

    def take_edits(self, data: TokenData, since: int) -> None:
        self.labels.blocks.reserve(data.capacity)
        self._part_boxes = grown(self._part_boxes, self.bounds.capacity, NO_BOX)
        for slot in data.changed(since, ART).tolist():
            self._set_ring(slot, data)
        for slot in data.changed(since, DECORATION).tolist():
            self._decorate(slot, data)
        if data.latest[ORDER] > since:
            slots = data.changed(since, ORDER)
            self._by_slot["elevation"][slots] = [_read(data, slot, "elevation") for slot in slots.tolist()]
        if data.latest[VISION] > since:
            # Players' views leave a hidden token out, so only the game master sees this.
            slots = data.changed(since, VISION)
            self._by_slot["opacity"][slots] = [1 - _read(data, slot, "hidden") / 2 for slot in slots.tolist()]

    def _set_ring(self, slot: int, data: TokenData) -> None:
        token, record, ring = data.sprites.get(slot), self.batch.instances.records[slot], None
        record["ring_radius"] = record["ring_flags"] = 0
        if isinstance(token, Token) and token.ring and (box := Footprint.of(token, data.cell_size)):
            radius, (width, height) = min(box[:2]) / 2, (max(abs(side), 1e-6) for side in token.size)
            across, up = (
                math.ceil(radius / side * _RING_STEPS - 1e-6) / _RING_STEPS for side in (width, height)
            )
            # Only art that is larger than its footprint is meant to cover its ring.
            reaches_over, ring = max(width, height) > max(box[:2]) * 1.01, (across, up)
            record["ring_flags"] = RING_OVER_ART * (not reaches_over) | RING_PULSES * token.ring_pulse
            record["ring_radius"], record["ring"] = radius, pack(token.ring)
            record["ring_background"] = pack(token.ring_background)
        self.set_art(slot, data, ring)
        (self._ringed.add if ring else self._ringed.discard)(slot)
        (self.pulsing.add if record["ring_flags"] & RING_PULSES else self.pulsing.discard)(slot)
        self.defines = ("ART", "RINGS") if self._ringed else ("ART",)
        self.batch.has_rings = self.labels.has_rings = bool(self._ringed)

    def have_rings(self, slots: Array) -> Array:
        ringed: Array = self.batch.instances.records["ring_radius"][slots] > 0
        return ringed

    def part_boxes(self, slots: Array, labels: bool) -> Array:
        """From each token's centre: the bounding box of its labels, or of all the rest of it."""
        boxes = self._part_boxes[:, int(labels)].take(slots, 0)
        return boxes if labels else union(boxes, self._by_slot["art_box"][slots])

    def _decorate(self, slot: int, data: TokenData) -> None:
        token, old, items = data.sprites.get(slot), self.items.get(slot), []
        self.hooked.pop(slot, None)
        if isinstance(token, Token) and (box := Footprint.of(token, data.cell_size)):
            shown = Shown.of(token, self.game_master, slot in self.party)
            items = [
                (n, box, item) for n, each in enumerate(DECORATIONS) for item in each.items(token, shown)
            ]
            if token.on_draw_interface:
                self.hooked[slot] = token
        if old is not None and items == list(old):
            return
        batch, old = self.batch, old or {}
        new = {item: old.get(item) or lay_out(batch.device, slot, item) for item in items}
        counters.layouts += token is not None and bool(new or old)
        count, self.items[slot], boxes = batch.blocks.counts[slot], new, []
        label_count = self.labels.blocks.counts[slot]
        for is_label, part in enumerate((batch, self.labels)):
            layouts = [each for item, each in new.items() if DECORATIONS[item[0]].is_label == is_label]
            if layouts != part.layouts.get(slot, []):
                part.set_quads(slot, layouts)
                # Only now, so that an edit which does not show redraws nothing.
                self.bounds.mark(slot, TRANSFORM, DECORATION if is_label else ART)
            boxes.append(enclosing([NO_BOX, *(layout.box for layout in layouts)]))
        if count != batch.blocks.counts[slot] or label_count != self.labels.blocks.counts[slot]:
            self.meshes.mark(slot, DECORATION)
        if not old or [layout.box for layout in old.values()] != [layout.box for layout in new.values()]:
            self._part_boxes[slot], self._by_slot["quads_box"][slot] = boxes, enclosing(boxes)
            self._unmeasured.add(slot)


def _read(data: TokenData, slot: int, name: str) -> Any:
    """A token's attribute, or 0 for a plain sprite."""
    return getattr(token, name) if isinstance(token := data.sprites.get(slot), Token) else 0


class PlayersTokenRenderer(TokenRenderer):
    """One party's. It never lays out what they must not see, so that cannot reach their picture."""

    game_master = False

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._seen: Cache[None] = Cache()

    def sync(self, data: TokenData, party: list[Token]) -> None:
        before, self.party = self.party, {data.slots[token] for token in party if token in data.slots}
        self._seen.catch_up(data, self.update)
        if changed := before ^ self.party:
            for slot in changed:
                self._decorate(slot, data)
            self._unmeasured |= changed
            self.update(data, data.version)
