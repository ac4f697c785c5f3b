"""What is under a point, by what is drawn there."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import arcade
import numpy as np
from arcade.types import Point2

from .. import checks
from .._arcade import vertex_order
from ..geometry.arrays import Array, grown
from ..gpu.view import Box
from ..lists.base import TrackedList
from ..lists.icons import IconList
from ..lists.walls import WallList
from ..objects.token import Token
from ..tabletop import Tabletop

_FAINTEST = 32  # of 255; a soft shadow is not part of a creature


class _Index:
    """By slot: how far each sprite reaches from its centre, and its place in the list."""

    def __init__(self) -> None:
        self._seen = 0
        self._reaches: Array = np.zeros(0, np.float32)
        self._places: Array = np.zeros(0, np.int64)

    def near(self, sprites: TrackedList[Any], x: float, y: float, slack: float) -> list[Any]:
        ledger = sprites.ledger
        if ledger.revision != self._seen:
            changes = ledger.since(self._seen)
            self._reaches, self._places = (grown(a, ledger.capacity) for a in (self._reaches, self._places))
            for slot in changes.reshaped.tolist():
                self._reaches[slot] = _reach(ledger.sprites[slot]) if slot in ledger.sprites else 0
            if changes.reordered:
                self._places[ledger.order] = np.arange(len(ledger.order))
            self._seen = ledger.revision
        poses, slack = ledger.poses, slack + 1e-6 * max(abs(x), abs(y))  # poses are single precision
        slots = np.flatnonzero(abs(poses[:, 0] - x) <= self._reaches[: len(poses)] + slack)
        slots = slots[abs(poses[slots, 1] - y) <= self._reaches[slots] + slack]
        found = map(ledger.sprites.get, slots[self._places[slots].argsort()].tolist())
        return sorted((sprite for sprite in found if sprite is not None), key=_elevation)[::-1]


_indexes: WeakKeyDictionary[TrackedList[Any], _Index] = WeakKeyDictionary()


def near(sprites: TrackedList[Any], point: Point2, slack: float = 0.0) -> list[Any]:
    """A quick first cut: those whose art or footprint may come within `slack` of a point, topmost first."""
    if not isinstance(sprites, TrackedList):
        raise TypeError(f"expected one of the table's lists, such as a TokenList, not {sprites!r}")
    index = _indexes.get(sprites) or _indexes.setdefault(sprites, _Index())
    return index.near(sprites, point[0], point[1], slack)


def footprint_radius(sprite: arcade.BasicSprite) -> float:
    return min(sprite.footprint_size if isinstance(sprite, Token) else map(abs, sprite.size)) / 2


def _elevation(sprite: arcade.BasicSprite) -> float:
    return sprite.elevation if isinstance(sprite, Token) else 0


def _reach(sprite: arcade.BasicSprite) -> float:
    return max(math.hypot(*sprite.size) / 2, footprint_radius(sprite))


def is_in_view(sprites: TrackedList[Any], sprite: arcade.BasicSprite) -> bool:
    """Whether whoever looks at this list is shown the sprite."""
    return sprite.visible and sprite.alpha > 0 and not sprites.is_concealed(sprite)


def _art_covers(sprite: arcade.BasicSprite, dx: float, dy: float) -> bool:
    if isinstance(sprite, Token) and sprite.ring and math.hypot(dx, dy) < footprint_radius(sprite):
        return True
    width, height, angle = sprite.width, sprite.height, math.radians(getattr(sprite, "angle", 0))
    if not (width and height):
        return False
    across = (dx * math.cos(angle) - dy * math.sin(angle)) / width + 0.5
    down = 0.5 - (dx * math.sin(angle) + dy * math.cos(angle)) / height
    if not (0 <= across < 1 and 0 <= down < 1):
        return False
    image = sprite.texture.image
    top_left, top_right, bottom_left = (divmod(corner, 2) for corner in vertex_order(sprite.texture)[:3])
    row, column = (
        min(int((start + (right - start) * across + (below - start) * down) * side), side - 1)
        for start, right, below, side in zip(top_left, top_right, bottom_left, image.size[::-1], strict=True)
    )
    return bool(image.getpixel((column, row))[3] >= _FAINTEST)  # type: ignore[index]


def _covers(sprites: TrackedList[Any], sprite: arcade.BasicSprite, x: float, y: float) -> bool:
    dx, dy = x - sprite.center_x, y - sprite.center_y
    if isinstance(sprites, IconList):
        control = sprites.control_icon(sprite)
        return control is not None and max(abs(dx), abs(dy)) <= control.size / 2
    return _art_covers(sprite, dx, dy)


def _is_seen(where: Tabletop | TrackedList[Any], sprite: arcade.BasicSprite) -> bool:
    if not isinstance(where, Tabletop):
        return is_in_view(where, sprite)
    # A list knows what the last frame concealed. Asking about one sprite is quicker than updating that.
    if where.is_players_view:
        is_seen = where.party_sees(sprite)
    else:
        is_seen = where.game_master or not getattr(sprite, "hidden", False)
    return is_seen and sprite.visible and sprite.alpha > 0


def _under(where: Tabletop | TrackedList[Any], point: Point2) -> Iterator[Any]:
    x, y = checks.point("point", point)
    lists: list[TrackedList[Any]]
    if isinstance(where, Tabletop):
        lists = [*[where.lights] * where.lights.show_icons, where.notes, where.walls, where.tokens]
    elif isinstance(where, TrackedList):
        lists = [where]
    else:
        raise TypeError(f"picking needs a Tabletop or a list such as a TokenList, not {where!r}")
    for sprites in lists:
        if isinstance(where, Tabletop):
            sprites.game_master = where.game_master
        if sprites.is_shown:
            slack = sprites.door_icon_size / 2 if isinstance(sprites, WallList) else 0
            for sprite in near(sprites, (x, y), slack):
                if _covers(sprites, sprite, x, y) and _is_seen(where, sprite):
                    yield sprite


def pick(where: Tabletop | TrackedList[Any], point: Point2) -> Any:
    """The topmost note, door or token that is drawn at a point of the world, or None."""
    return next(_under(where, point), None)


def pick_all(where: Tabletop | TrackedList[Any], point: Point2) -> list[Any]:
    """All that are drawn at a point of the world, topmost first."""
    return list(_under(where, point))


def pick_box(sprites: TrackedList[Any], box: Box) -> list[Any]:
    """Those in view whose centres lie between two corners (x0, y0, x1, y1), in the list's order."""
    ledger, corners = sprites.ledger, np.reshape([checks.finite("box", edge) for edge in box], (2, 2))
    centres = ledger.poses[ledger.order, :2]
    inside = ((centres >= corners.min(axis=0)) & (centres <= corners.max(axis=0))).all(axis=1)
    found = (sprites[index] for index in np.flatnonzero(inside).tolist())
    return [sprite for sprite in found if sprites.is_shown and is_in_view(sprites, sprite)]
