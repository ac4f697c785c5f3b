"""Art that a game draws with a shader program of its own."""

from typing import Any

import arcade

from ...geometry.arrays import Array
from ...scene.changes import ORDER, Cache
from ...scene.lists import ArtData
from ..gl.state import game_drawing
from ..gl.view import View
from .batch import Style


class ProgramArt:
    """A program expects arcade's own buffers, so a stock list holds the sprites that one view shows."""

    def __init__(self, data: ArtData) -> None:
        self._data, self._members = data, Cache[None]()
        self._sprites: Any = arcade.SpriteList(atlas=data.atlas)

    def __del__(self) -> None:
        """Sprites refer to their lists, so they would keep this one alive."""
        for sprite in self._sprites:
            sprite.sprite_lists.remove(self._sprites)

    def draw(self, view: View, slots: Array, style: Style) -> None:
        data, sprites = self._data, self._sprites
        if self._members.changed((slots.tobytes(), data.latest[ORDER])):
            sprites.clear()
            sprites.extend(map(data.sprites.__getitem__, slots.tolist()))
        sprites.data.program, sprites.color_normalized, sprites.blend = (
            data.program,
            style.tint,
            bool(style.blend),
        )
        filters = style.filters if arcade.gl.NEAREST in style.filters else None
        with game_drawing(view):
            sprites.draw(filter=filters, blend_function=style.blend and style.blend[:4])
