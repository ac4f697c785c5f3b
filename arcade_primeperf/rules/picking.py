"""What is under a point, by what is drawn there."""

import math
from typing import Any

import arcade
import numpy as np

from .._compat.textures import vertex_order
from ..geometry.arrays import Array, grown
from ..scene.changes import ART, ORDER
from ..scene.control_icons import control_icon
from ..scene.lists import ArtData, ListData, WallData
from ..scene.token import Token

_FAINTEST = 32  # of 255; a soft shadow is not part of a creature


class _Index:
    """By slot: how far each sprite reaches from its centre, and its place in the list."""

    def __init__(self) -> None:
        self.reaches: Array = np.zeros(0, np.float32)
        self.places: Array = np.zeros(0, np.int64)

    def update(self, data: ListData[Any], since: int) -> None:
        self.reaches, self.places = grown(self.reaches, data.capacity), grown(self.places, data.capacity)
        for slot in data.changed(since, ART).tolist():
            self.reaches[slot] = _reach(data.sprites[slot]) if slot in data.sprites else 0
        if data.latest[ORDER] > since:
            self.places[data.order] = np.arange(len(data.order))


def near(data: ListData[Any], x: float, y: float, slack: float = 0.0) -> list[Any]:
    """The broad phase: those whose art or footprint may come within `slack` of a point, topmost first."""
    index, poses = data.sync(_Index), data.poses
    slack += 1e-6 * max(abs(x), abs(y))  # poses are single precision
    slots = np.flatnonzero(abs(poses[:, 0] - x) <= index.reaches[: len(poses)] + slack)
    slots = slots[abs(poses[slots, 1] - y) <= index.reaches[slots] + slack]
    found = map(data.sprites.get, slots[index.places[slots].argsort()].tolist())
    return sorted((sprite for sprite in found if sprite is not None), key=_elevation)[::-1]


def footprint_radius(sprite: arcade.BasicSprite) -> float:
    return min(sprite.footprint_size if isinstance(sprite, Token) else map(abs, sprite.size)) / 2


def _elevation(sprite: arcade.BasicSprite) -> float:
    return sprite.elevation if isinstance(sprite, Token) else 0


def _reach(sprite: arcade.BasicSprite) -> float:
    return max(math.hypot(*sprite.size) / 2, footprint_radius(sprite))


def art_covers(sprite: arcade.BasicSprite, dx: float, dy: float) -> bool:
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


def drawn_at(data: ListData[Any], x: float, y: float) -> list[Any]:
    """The sprites that the game master is shown at a point, topmost first."""

    def covers(sprite: Any) -> bool:
        dx, dy = x - sprite.center_x, y - sprite.center_y
        if isinstance(data, ArtData):
            return art_covers(sprite, dx, dy)
        icon = control_icon(sprite, data)
        return icon is not None and max(abs(dx), abs(dy)) <= icon.size / 2

    slack = data.door_icon_size / 2 if isinstance(data, WallData) else 0
    nearby = near(data, x, y, slack) if data.is_shown else []
    return [sprite for sprite in nearby if sprite.visible and sprite.alpha > 0 and covers(sprite)]
