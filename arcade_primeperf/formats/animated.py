"""Tokens and tiles that play a GIF, WebP or APNG."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import arcade

from ..media.images import decode, open_image
from ..scene.token import Token
from .errors import at


def load_animation(path: str | Path) -> arcade.TextureAnimation:
    """The frames of an image file. A still image has one."""
    with arcade.resources.resolve(path).open("rb") as file, at(path):
        return decode(open_image(file))


_shared_animation = lru_cache(maxsize=64)(load_animation)


class _Playing(arcade.Sprite):
    def __init__(self, animation: str | Path | arcade.TextureAnimation, *args: Any, **kwargs: Any) -> None:
        if not isinstance(animation, arcade.TextureAnimation):
            animation = _shared_animation(arcade.resources.resolve(animation))
        super().__init__(animation.keyframes[0].texture, *args, **kwargs)
        self.animation = animation
        self.time = 0.0
        self.playing = True

    @property
    def animation(self) -> arcade.TextureAnimation:
        return self._animation

    @animation.setter
    def animation(self, animation: arcade.TextureAnimation) -> None:
        if not isinstance(animation, arcade.TextureAnimation):
            raise TypeError(f"animation must be an arcade.TextureAnimation, not {animation!r}")
        self._animation, self.time = animation, 0.0
        self.textures = [frame.texture for frame in animation.keyframes]
        self.texture = self.textures[0]

    def update_animation(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        if self.playing:
            self.time += delta_time
        self.texture = self._animation.get_keyframe(self.time)[1].texture


class AnimatedTile(_Playing):
    """A sprite that loops a file or an `arcade.TextureAnimation`. The other arguments are a Sprite's."""


class AnimatedToken(_Playing, Token):
    """A token that loops a file or an `arcade.TextureAnimation`. The other arguments are a Token's."""


def make_tile(art: arcade.TextureAnimation, **kwargs: Any) -> arcade.Sprite:
    """A still one is a plain sprite, which costs nothing in an update."""
    return AnimatedTile(art, **kwargs) if len(art) > 1 else arcade.Sprite(art.keyframes[0].texture, **kwargs)


def make_token(art: arcade.TextureAnimation, **kwargs: Any) -> Token:
    return AnimatedToken(art, **kwargs) if len(art) > 1 else Token(art.keyframes[0].texture, **kwargs)
