"""Tiles as the players last saw them, so that an edit out of sight does not show on remembered ground.

A tile that changes out of sight leaves a stand-in, which stays until its place is seen. The tile itself
becomes known when its new place is seen. To see any part of its bounding box is enough. An invisible tile is
left out altogether, so that its edits cannot even cause a redraw.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

import arcade
import numpy as np

from ..geometry.arrays import Array, grown, rotated_boxes
from ..geometry.spans import Spans, joined
from ..scene.changes import ALL, ART, COLOR, NO_SLOTS, ORDER, TRANSFORM, Cache
from ..scene.lists import ArtData
from ..scene.roof import Roof, stays_whole
from .explored import TEXEL

BoxTest = Callable[[Array], Array]  # which of some world boxes are seen
_LEAST_SLOTS = 128  # and a power of two, as in a list, since renderers work in whole pages of slots
_LOOK = TRANSFORM, COLOR, ART
_LIST_ATTRIBUTES = "tint", "blend", "atlas", "filter", "is_visible", "pixelated", "program"


def _boxes(data: ArtData, slots: Array) -> Array:
    return rotated_boxes(data.poses[slots], data.sizes[slots])


def _visible(data: ArtData, slots: Array) -> Array:
    visible: Array = slots[data.colors[slots, 3] > 0]
    return visible


def all_seen(boxes: Array) -> Array:
    return np.ones(len(boxes), bool)


class KnownTiles(ArtData):
    """What a players' view draws in place of `real`. Its slots are its own."""

    def __init__(self, real: ArtData, known: Sequence[arcade.BasicSprite] | None = None) -> None:
        """`known` is what `remembered` gave. Without it, every tile is known as it is now."""
        super().__init__()
        self.real, self._since, self._inputs = real, real.version, Cache[None]()
        self.revealed: list[Spans] = []  # ground that the game has revealed or hidden since the last `follow`
        self._links: Array = np.full(real.capacity, -1)  # by real slot: its slot here, if it is known
        self._unknown, self._stand_ins = NO_SLOTS, NO_SLOTS  # slots of `real`; slots here
        self._looks: dict[int, tuple[arcade.Texture, bool]] = {}  # and whether it is a roof that stays whole
        self._free: list[int] = []
        if known is None:
            self._admit(_visible(real, real.order))
            self._reorder()
        else:
            self._restore(known)

    def remembered(self) -> tuple[arcade.BasicSprite, ...] | None:
        """The known tiles and the stand-ins, from the bottom up. None while all is known as it is."""
        self.follow(None, lambda boxes: np.zeros(len(boxes), bool))
        is_stale = len(self._unknown) or len(self._stand_ins)
        return tuple(map(self.sprites.__getitem__, self.order.tolist())) if is_stale else None

    def _restore(self, known: Sequence[arcade.BasicSprite]) -> None:
        real, slots = self.real, self._allocate(len(known))
        sources = np.array([real.slots.get(sprite, -1) for sprite in known], np.intp)
        is_real = sources >= 0
        self._links[sources[is_real]] = slots[is_real]
        self._admit(sources[is_real])
        self._unknown, self._stand_ins = np.setdiff1d(_visible(real, real.order), sources), slots[~is_real]
        for place in np.flatnonzero(~is_real).tolist():
            slot, sprite = int(slots[place]), known[place]
            self.sprites[slot], self.sizes[slot] = sprite, sprite.size
            self.poses[slot] = *sprite.position, sprite.depth, getattr(sprite, "angle", 0)
            self.colors[slot] = *sprite.color[:3], sprite.alpha * sprite.visible
        self.order = slots
        self.mark(slots, *ALL)

    def follow(self, sight: object, is_seen: BoxTest) -> None:
        """Take in what is seen of the edits so far. `sight` changes when the answers of `is_seen` may."""
        if self.revealed:
            revealed, self.revealed = joined(self.revealed), []
            self._follow(lambda boxes: is_seen(boxes) | revealed.touch(boxes / TEXEL))
        elif self.real.version != self._since or len(self._unknown) or len(self._stand_ins):
            self._inputs.get((self.real.version, sight), self._follow, is_seen)

    def to_draw(self) -> Self:
        """Itself, with the attributes that the real list has now."""
        vars(self).update({name: getattr(self.real, name) for name in _LIST_ATTRIBUTES})
        self.is_shown = self.is_visible and bool(self.sprites)
        return self

    def _follow(self, is_seen: BoxTest) -> None:
        real, since = self.real, self._since
        links = self._links = grown(self._links, real.capacity, -1)
        changed = real.changed(since, *_LOOK)
        outdated, waiting = changed[links[changed] >= 0], _visible(real, np.union1d(self._unknown, changed))
        if is_reordered := real.latest[ORDER] > since:
            waiting = np.intersect1d(waiting, real.order, assume_unique=True)
        old = np.concatenate([links[outdated], self._stand_ins])
        seen = is_seen(np.concatenate([_boxes(self, old), _boxes(real, waiting)]))
        is_old_seen, is_new_seen = seen[: len(old)], seen[len(old) :]

        # One that is seen in both its places keeps its slot, so that an animation costs no new order.
        is_admitted = np.zeros(len(links), bool)
        is_admitted[waiting[is_new_seen]] = True
        stays = np.zeros(len(old), bool)
        stays[: len(outdated)] = is_old_seen[: len(outdated)] & is_admitted[outdated]
        links[outdated[~stays[: len(outdated)]]] = -1
        self._unknown, self._stand_ins = waiting[~is_new_seen], old[~is_old_seen]
        for slot in old[: len(outdated)][~is_old_seen[: len(outdated)]].tolist():
            self._leave_stand_in(slot)
        self._drop(gone := old[is_old_seen & ~stays])
        self._admit(waiting[is_new_seen], since)
        if is_reordered or len(gone) or is_new_seen.sum() > stays.sum():
            self._reorder()
        self._since = real.version

    def _leave_stand_in(self, slot: int) -> None:
        x, y, depth, angle = self.poses[slot].tolist()
        texture, is_whole = self._looks.pop(slot)
        kind = partial(Roof, fades=False) if is_whole else arcade.Sprite
        stand_in = self.sprites[slot] = kind(texture, 1, x, y, angle)
        stand_in.depth, stand_in.size = depth, self.sizes[slot].tolist()
        stand_in.color = self.colors[slot].tolist()
        if self.real.program:  # which draws the sprites themselves
            self.mark(NO_SLOTS, ORDER)

    def _drop(self, slots: Array) -> None:
        for slot in slots.tolist():
            del self.sprites[slot]
            self._looks.pop(slot, None)
            self._free.append(slot)
        if len(slots):
            self.order = self.order[~np.isin(self.order, slots)]
            self.mark(slots, *ALL)

    def _allocate(self, count: int) -> Array:
        end = len(self.sprites) + len(self._free)
        reused = [self._free.pop() for _ in range(min(count, len(self._free)))]
        self.reserve(max(1 << (end + count).bit_length(), _LEAST_SLOTS))
        return np.array([*reused, *range(end, end + count - len(reused))], np.intp)

    def _admit(self, sources: Array, since: int = 0) -> None:
        """Copy these real tiles. Those that were known are stamped only with what has changed in them."""
        real, links = self.real, self._links
        if len(new := sources[links[sources] < 0]):
            links[new] = self._allocate(len(new))
            self.mark(links[new], *ALL)
        slots = links[sources]
        self.poses[slots], self.sizes[slots] = real.poses[sources], real.sizes[sources]
        self.colors[slots] = real.colors[sources]
        for slot, sprite in zip(slots.tolist(), map(real.sprites.__getitem__, sources.tolist()), strict=True):
            self.sprites[slot], self._looks[slot] = sprite, (sprite.texture, stays_whole(sprite))
        for category in _LOOK:
            if len(edited := np.intersect1d(real.changed(since, category), sources, assume_unique=True)):
                self.mark(links[edited], category)

    def _reorder(self) -> None:
        """Known tiles lie in the real order. A stand-in stays under the next of them, and over the last."""
        order = self._links[self.real.order]
        order = order[order >= 0]
        if len(self._stand_ins):
            places, is_stand_in = np.zeros(self.capacity, np.intp), np.isin(self.order, self._stand_ins)
            places[order] = np.arange(len(order))
            neighbours = np.concatenate([[-1], places[self.order[~is_stand_in]], [len(order)]])
            under = np.cumsum(~is_stand_in)[is_stand_in]
            at = np.maximum(neighbours[under] + 1, neighbours[under + 1])
            order = np.insert(order, at, self.order[is_stand_in])
        if not np.array_equal(order, self.order):
            self.order = order
            self.mark(NO_SLOTS, ORDER)
