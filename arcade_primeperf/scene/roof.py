"""A tile over the tokens."""

from typing import Any

import arcade
from arcade.types import PathOrTexture

from .. import checks
from ..media.files import art_for_token
from .changes import ART
from .fields import Field
from .playing import Playing


class Roof(Playing):
    """A sprite for `table.roofs` that can stay whole over a token, as a canopy or a bridge does.

    Args:
        path_or_texture: Its art. The other arguments are a sprite's too.
        fades: Whether it fades while a token is under it, as any other sprite in that list does.
    """

    fades = Field(checks.flag, ART)

    def __init__(
        self, path_or_texture: PathOrTexture | None = None, *args: Any, fades: bool = True, **kwargs: Any
    ) -> None:
        first, art = art_for_token(path_or_texture)
        super().__init__(first, *args, **kwargs)
        self.fades = fades
        if art:
            self._play(art)


def stays_whole(sprite: arcade.BasicSprite) -> bool:
    return isinstance(sprite, Roof) and not sprite.fades
