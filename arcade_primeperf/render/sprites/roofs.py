"""Roofs: tiles over the tokens, which fade in a view that has a token under them."""

import numpy as np

from ...geometry.arrays import Array
from ...rules.roofs import roofs_over
from ...rules.sight import concealed
from ...scene.changes import ART, ORDER, TRANSFORM, VISION, Cache
from ...scene.lists import ArtData
from ..compositor.damage import Damage
from ..gl.device import Device
from ..gl.profiler import profiler
from ..node import OVER_LIGHT, Frame
from .art import ArtRenderer
from .art_node import ArtNode

_FADED = 0.15  # of a roof's opacity; enough to tell that one is there


class RoofRenderer(ArtRenderer):
    """One view's, since a roof may be faded in one view and whole in another."""

    is_tile = True

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._faded, self._seen = set[int](), Cache[None]()

    def sync(self, data: ArtData, faded: set[int]) -> None:
        self._unmeasured |= faded ^ self._faded
        self._faded = faded
        self._seen.catch_up(data, self.update)
        if self._unmeasured:
            self.update(data, data.version)

    def take_edits(self, data: ArtData, since: int) -> None:
        super().take_edits(data, since)
        for slot in self._unmeasured | self._faded:
            self._by_slot["opacity"][slot] = _FADED if slot in self._faded else 1


class Roofs(ArtNode):
    plane = OVER_LIGHT

    def __init__(self) -> None:
        super().__init__()
        self._renderer, self._faded = Cache[RoofRenderer](), Cache[set[int]]()

    def prepare(self, frame: Frame) -> bool:
        data, tokens, party = frame.scene.roofs, frame.scene.tokens, frame.scene.party
        if data is None or tokens is None or not data.is_shown:
            return False
        edits = [each.latest[kind] for each in (data, tokens) for kind in (TRANSFORM, ART, VISION, ORDER)]
        members = party and [tokens.slots[token] for token in party.tokens]
        faded = self._faded.get((edits, members), lambda: roofs_over(data, _places(frame, members)))
        renderer = self._renderer.get(data, RoofRenderer, frame.view.device)
        renderer.sync(data, faded)
        self.prepare_list(frame, data, renderer)
        return True

    def damage(self, frame: Frame, damage: Damage) -> None:
        self.damage_list(damage, "roofs")

    def draw(self, frame: Frame) -> None:
        with profiler.section("Roofs"):
            if frame.is_deferred:
                self.erase_under_art(frame)
            else:
                self.draw_art(frame, frame.lighting)


def _places(frame: Frame, members: list[int] | None) -> Array:
    """Of the party or, without one, of every token that the view shows."""
    tokens = frame.scene.tokens
    assert tokens
    if members is None:
        slots = tokens.order[tokens.colors[tokens.order, 3] > 0]
        return tokens.poses[slots[~concealed(tokens, frame.audience(tokens))[slots]], :2]
    return tokens.poses[np.array(members, int), :2]
