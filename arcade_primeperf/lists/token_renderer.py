"""Keeps the painter's tables in step with a TokenList."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from ..geometry.arrays import Array, grown, joined
from ..gpu.device import Device
from ..objects.token import Token
from ..passes.painter import RING_OVER_ART, RING_PULSES
from ..passes.pictures import Ring
from ..passes.records import pack
from ..passes.sketch import Sketch
from .art_renderer import ArtRenderer
from .ledger import Changes, Ledger
from .token_layout import SECTIONS, Frame

if TYPE_CHECKING:
    from .tokens import TokenList

_RING_STEPS = 64  # a ring's size against its art is rounded up to these, so that few hulls are fitted
_NO_RING = (0.0, 0, 0, 0)
_RING_FIELDS = ["ring_radius", "ring", "ring_background", "ring_flags"]


class TokenRenderer(ArtRenderer):
    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.tokens: dict[int, tuple[Token, Frame]] = {}  # those that are shown; plain sprites are not here
        self.hooked: set[int] = set()
        self._ringed: set[int] = set()
        self._elevations: Array = np.zeros(0)
        self._opacities: Array = np.zeros(0)

    def apply(self, sprites: TokenList, ledger: Ledger[Any], changes: Changes) -> None:  # type: ignore[override]
        self._elevations = grown(self._elevations, ledger.capacity)
        self._opacities = grown(self._opacities, ledger.capacity)
        reshaped, atlas = changes.reshaped, sprites.atlas
        elevations = self._elevations[reshaped]
        rings = [self._dress(slot, ledger.sprites.get(slot), sprites, atlas) for slot in reshaped.tolist()]
        owners = self.painter.owners.records
        if rings:
            owners[_RING_FIELDS][reshaped] = rings
        self.place(ledger, changes.touched)
        alphas = owners["color"][:, 3]
        alphas[changes.touched] = alphas[changes.touched] * self._opacities[changes.touched]
        self.features = ("ART", "RINGS") if self._ringed else ("ART",)
        if changes.reordered or (elevations != self._elevations[reshaped]).any():
            self.order = ledger.order[self._elevations[ledger.order].argsort(kind="stable")]
            self.arrangement += 1

    def _dress(
        self, slot: int, sprite: Any, sprites: TokenList, atlas: object
    ) -> tuple[float, int, int, int]:
        """Take in all of a slot but its place. Returns its ring's record."""
        token = sprite if isinstance(sprite, Token) else None
        self._elevations[slot] = token.elevation if token else 0
        self._opacities[slot] = 0.5 * sprites.game_master if token and token.hidden else 1
        self.tokens.pop(slot, None)
        sketch, ring, ring_record = None, None, _NO_RING
        if token and self._opacities[slot]:
            frame = Frame.of(token, sprites.cell_size)
            if 0 < min(frame) <= sum(frame) < math.inf:
                self.tokens[slot] = token, frame
                sketch = Sketch(self.painter.device, slot)
                for sketch.section, section in SECTIONS.items():
                    section.sketch(sketch, token, frame)
                ring, ring_record = _ring(token, frame)
        self.set_picture(slot, sprite, atlas, ring)
        (self._ringed.add if ring else self._ringed.discard)(slot)
        (self.pulsing.add if ring_record[3] & RING_PULSES else self.pulsing.discard)(slot)
        hooked = slot in self.tokens and sprite.on_draw_interface is not None
        if self.painter.set_parts(slot, sketch) or hooked != (slot in self.hooked):
            (self.hooked.add if hooked else self.hooked.discard)(slot)
            self.arrangement += 1
        return ring_record

    @property
    def has_interface(self) -> bool:
        return self.painter.has_parts or bool(self.hooked)

    def art_boxes(self, slots: Array) -> Array:
        """Round the art and ring of each."""
        owners = self.painter.owners.records
        centres, radii = owners["pose"][slots, :2], owners["ring_radius"][slots, None]
        return joined(super().art_boxes(slots), np.concatenate([centres - radii, centres + radii], axis=1))

    def drawn_boxes(self, slots: Array) -> Array:
        return joined(self.art_boxes(slots), self.painter.part_boxes(slots))

    def is_visible(self, slot: int) -> bool:
        return slot in self.tokens and bool(self.painter.owners.records["color"][slot, 3])


def _ring(token: Token, frame: Frame) -> tuple[Ring | None, tuple[float, int, int, int]]:
    if token.ring is None:
        return None, _NO_RING
    radius = min(frame[:2]) / 2
    width, height = (max(abs(side), 1e-6) for side in token.size)
    across, up = (math.ceil(radius / side * _RING_STEPS - 1e-6) / _RING_STEPS for side in (width, height))
    # Art that is larger than its footprint is meant to reach over its ring; other art must not hide it.
    reaches_over = max(width, height) > max(frame[:2]) * 1.01
    flags = RING_OVER_ART * (not reaches_over) | RING_PULSES * token.ring_pulse
    return (across, up), (radius, pack(token.ring), pack(token.ring_background), flags)
