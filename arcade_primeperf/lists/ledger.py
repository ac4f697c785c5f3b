"""What changed in a list, and when. Any number of renderers can each ask what is new to them."""

from array import array
from typing import Any, Generic, NamedTuple, TypeVar

import arcade
import numpy as np

from .._arcade import HookedSpriteList
from ..geometry.arrays import Array, grown

S = TypeVar("S", bound=arcade.BasicSprite)


class Changes(NamedTuple):
    """Slots, each set within the one before it."""

    touched: Array  # changed in any way
    reshaped: Array  # resized or edited
    edited: Array  # added, removed, retextured, or changed in a way that arcade knows nothing of
    reordered: bool


class Ledger(Generic[S]):
    """Moves are found by comparing arcade's own arrays with a copy, so they cost a game no extra call."""

    def __init__(self) -> None:
        self.revision = 0
        self.sprites: dict[int, S] = {}  # by slot
        self.order: Array = np.zeros(0, np.int64)  # slots
        self.poses: Array = np.zeros((0, 4), np.float32)
        self.sizes: Array = np.zeros((0, 2), np.float32)
        self.colors: Array = np.zeros((0, 4), np.uint8)
        self.concealed: Array | None = None  # by slot: out of the players' sight
        self.pending: set[S] = set()
        self.has_additions = False
        self._members: list[S] = []
        self._copies = [bytearray(), bytearray(), bytearray()]
        self._stamps: Array = np.zeros((3, 0), np.int64)  # touched, reshaped, edited
        self.reordered = 0

    @property
    def capacity(self) -> int:
        return len(self._stamps[0])

    def refresh(self, sprites: HookedSpriteList[S]) -> None:
        arrays = sprites.stock_arrays()
        differ = [copy != stock for copy, stock in zip(self._copies, arrays, strict=True)]
        reordered = self.has_additions or self._members != sprites.sprite_list
        if not (reordered or self.pending or any(differ)):
            return
        self.revision += 1
        if (capacity := len(arrays[1]) // 2) > self.capacity:
            self._stamps = grown(self._stamps.T, capacity).T.copy()
            self.poses, self.sizes, self.colors = (grown(a, self.capacity) for a in self._values())
        for which in range(3):
            if differ[which]:
                self._take_values(which, arrays[which])
        if reordered:
            self._take_order(sprites)
        if self.pending:
            slots = sprites.sprite_slot
            self._stamps[:, [slots[sprite] for sprite in self.pending if sprite in slots]] = self.revision
            self.pending.clear()

    def _values(self) -> tuple[Array, Array, Array]:
        return self.poses, self.sizes, self.colors

    def _take_values(self, which: int, stock: "array[Any]") -> None:
        self._copies[which] = bytearray(stock)
        values = self._values()[which]
        new = np.frombuffer(self._copies[which], np.uint32)
        old = values.reshape(-1).view(np.uint32)[: len(new)]
        slots = np.flatnonzero(old != new) // (values.strides[0] // 4)
        self._stamps[: 2 if values is self.sizes else 1, slots] = self.revision
        old[:] = new

    def _take_order(self, sprites: HookedSpriteList[S]) -> None:
        self._members = sprites.sprite_list.copy()
        slots = list(map(sprites.sprite_slot.__getitem__, self._members))
        gone = np.zeros(self.capacity, bool)
        gone[self.order] = True
        self.order = np.array(slots, np.int64)
        gone[self.order] = False
        self._stamps[:, gone] = self.reordered = self.revision
        self.sprites = dict(zip(slots, self._members, strict=True))
        self.has_additions = False

    def conceal(self, concealed: Array | None) -> None:
        before, after = (
            np.zeros(self.capacity, bool) if mask is None else grown(mask, self.capacity)[: self.capacity]
            for mask in (self.concealed, concealed)
        )
        self.concealed = concealed
        if (changed := before != after).any():
            self.revision += 1
            self._stamps[0, changed] = self.revision

    def shown_colors(self, slots: Array) -> Array:
        """With no alpha for a sprite that is concealed."""
        colors: Array = self.colors[slots]
        if self.concealed is not None:
            colors[grown(self.concealed, self.capacity)[slots], 3] = 0
        return colors

    def since(self, revision: int) -> Changes:
        touched = np.flatnonzero(self._stamps[0] > revision)
        reshaped = touched[self._stamps[1, touched] > revision]
        return Changes(
            touched, reshaped, reshaped[self._stamps[2, reshaped] > revision], self.reordered > revision
        )
