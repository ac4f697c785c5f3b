"""Finds what has changed in a SpriteList.

Our own attributes report their edits. Moves, resizes and tints are found by comparing arcade's arrays with a
copy, so they cost a game no extra call.
"""

import math
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

import arcade
import numpy as np
from arcade.types import Point

from .._compat.sprites import HookedSpriteList, stock_arrays
from ..geometry.arrays import Array, grown
from .changes import ALL, ART, COLOR, DECORATION, NO_SLOTS, ORDER, TRANSFORM, ChangeLog

S = TypeVar("S", bound=arcade.BasicSprite)

# For each of arcade's arrays: its categories, and an integer type that spans one row's comparison results.
_STOCK_ARRAYS = ((TRANSFORM,), np.uint32), ((ART, DECORATION), np.uint16), ((COLOR,), np.uint8)


class ChangeTracker(ChangeLog, Generic[S]):
    """A list's sprites, as of the last `extract`. The arrays are by slot."""

    def __init__(self) -> None:
        super().__init__()
        self.sprites: dict[int, S] = {}
        self.slots: dict[S, int] = {}
        self.order = NO_SLOTS
        self.poses: Array = np.zeros((0, 4), np.float32)  # x, y, depth and angle
        self.sizes: Array = np.zeros((0, 2), np.float32)
        self.colors: Array = np.zeros((0, 4), np.uint8)
        self._members: list[S] = []
        self._copies = [bytearray(), bytearray(), bytearray()]
        self._reported: dict[tuple[int, ...], set[S]] = {}

    def report(self, sprite: S, categories: tuple[int, ...]) -> None:
        """Note an edit for the next `extract`."""
        self._reported.setdefault(categories, set()).add(sprite)

    def forget(self, sprite: S) -> None:
        for sprites in self._reported.values():
            sprites.discard(sprite)

    def extract(self, source: HookedSpriteList[S]) -> None:
        """Take in every change since the last call."""
        for which, stock in enumerate(stock_arrays(source)):
            if self._copies[which] != stock:
                self._extract_array(which, stock)
        if ALL in self._reported or self._members != source.sprite_list:
            self._extract_members(source)
        if self._reported:
            slots = source.sprite_slot
            for categories, sprites in self._reported.items():
                self.mark([slots[sprite] for sprite in sprites if sprite in slots], *categories)
            self._reported = {}

    def _extract_array(self, which: int, stock: Any) -> None:
        if which == 0:  # the three grow together
            self.reserve(len(stock) // 4)
        copy, (categories, row) = bytearray(stock), _STOCK_ARRAYS[which]
        new = np.frombuffer(copy, np.uint32)
        old = (self.poses, self.sizes, self.colors)[which].ravel().view(np.uint32)[: len(new)]
        self.mark((old != new).view(row).nonzero()[0], *categories)
        old[:], self._copies[which] = new, copy

    def reserve(self, capacity: int) -> None:
        if capacity > self.capacity:
            super().reserve(capacity)
            self.poses, self.sizes = grown(self.poses, self.capacity), grown(self.sizes, self.capacity)
            self.colors = grown(self.colors, self.capacity)

    def _extract_members(self, source: HookedSpriteList[S]) -> None:
        self._members, self.slots = source.sprite_list.copy(), source.sprite_slot
        slots = list(map(self.slots.__getitem__, self._members))
        before, self.sprites = self.sprites, dict(zip(slots, self._members, strict=True))
        self.order = np.array(slots, np.intp)
        self.mark(NO_SLOTS, ORDER)
        if gone := before.keys() - self.sprites.keys():
            self.mark(list(gone), *ALL)


class TrackedList(HookedSpriteList[S]):
    """A SpriteList with a change tracker."""

    _holds: ClassVar[type[arcade.BasicSprite]] = arcade.BasicSprite

    def __init__(self, tracker: ChangeTracker[S], *args: Any, **kwargs: Any) -> None:
        self._tracker = tracker
        kwargs["lazy"] = True
        super().__init__(*args, **kwargs)

    def _sprite_added(self, sprite: S) -> None:
        self._tracker.report(sprite, ALL)

    def _sprite_retextured(self, sprite: S) -> None:
        self._tracker.report(sprite, (ART,))

    def _checked(self, sprite: S) -> S:
        if not isinstance(sprite, self._holds):
            raise TypeError(f"a {type(self).__name__} holds {self._holds.__name__} objects, not {sprite!r}")
        return sprite

    def append(self, sprite: S) -> None:
        super().append(self._checked(sprite))

    def insert(self, index: int, sprite: S) -> None:
        super().insert(index, self._checked(sprite))

    def __setitem__(self, index: int, sprite: S) -> None:
        super().__setitem__(index, self._checked(sprite))

    def pop(self, index: int = -1) -> S:
        self._release([sprite := super().pop(index)])
        return sprite

    def remove(self, sprite: S) -> None:
        super().remove(sprite)
        self._release([sprite])

    def clear(self, *, capacity: int | None = None, deep: bool = True) -> None:
        super().clear(capacity=capacity, deep=deep)
        self._release(())

    def _release(self, sprites: Iterable[S]) -> None:
        """A list that is never drawn, such as an empty one, must not keep what has left it alive."""
        for sprite in sprites:
            self._tracker.forget(sprite)
        if not self.sprite_list:
            self._tracker.extract(self)
            self._tracker.drop_followers()

    def get_nearby_sprites_gpu(self, pos: Point, size: Point) -> list[S]:
        """Arcade's broad phase for long lists. On arrays it needs no upload, no stall and no window."""
        tracker = extract(self)
        (x, y), (width, height) = tracker.poses.T[:2], tracker.sizes.T
        with np.errstate(invalid="ignore", over="ignore"):  # a sprite at infinity is near nothing
            reach = (np.sqrt(width * width + height * height) + math.hypot(size[0], size[1])) / 2 + 1
            is_near = (x - pos[0]) ** 2 + (y - pos[1]) ** 2 <= reach * reach
        return [self.sprite_list[index] for index in np.flatnonzero(is_near.take(tracker.order)).tolist()]


def data_of(sprites: TrackedList[Any]) -> Any:
    """A list's tracker, as it stands."""
    return sprites._tracker


def extract(sprites: TrackedList[Any]) -> Any:
    """Bring a list's tracker up to date, and return it."""
    sprites._tracker.extract(sprites)
    return sprites._tracker
