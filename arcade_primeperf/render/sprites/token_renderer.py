"""Keeps a batch in step with a list's tokens: their art, their rings and their interface."""

import math
from typing import Any

from ...counting import counters
from ...geometry.arrays import Array
from ...scene.changes import ART, DECORATION, ORDER, TRANSFORM, VISION, Cache
from ...scene.lists import TokenData
from ...scene.token import Token
from ..gl.device import Device
from ..gl.records import pack
from .art import ArtRenderer
from .batch import RING_OVER_ART, RING_PULSES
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
        self.items: dict[int, dict[Item, Layout]] = {}
        self.hooked: dict[int, Token] = {}
        self.pulsing: set[int] = set()
        self.party: set[int] = set()
        self._ringed: set[int] = set()

    def take_edits(self, data: TokenData, since: int) -> None:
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
        self.batch.has_rings = bool(self._ringed)

    def have_rings(self, slots: Array) -> Array:
        ringed: Array = self.batch.instances.records["ring_radius"][slots] > 0
        return ringed

    def boxes_from_ring_corner(self, slots: Array) -> Array:
        boxes: Array = self._by_slot["box"][slots] + self.batch.instances.records["ring_radius"][slots, None]
        return boxes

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
        self.bounds.mark(slot, ART, TRANSFORM)  # only now, so an edit that does not show redraws nothing
        count, self.items[slot] = batch.blocks.counts[slot], new
        old_boxes, bounds = [layout.box for layout in old.values()], batch.set_quads(slot, list(new.values()))
        if count != batch.blocks.counts[slot]:
            self.meshes.mark(slot, DECORATION)
        if not old_boxes or old_boxes != [layout.box for layout in new.values()]:
            self._by_slot["quads_box"][slot] = bounds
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
