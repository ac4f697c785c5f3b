"""Tokens and tiles that play a GIF, WebP, APNG or video."""

from pathlib import Path
from typing import Any

import arcade

from .. import checks
from ..media.files import shared_animation
from ..media.video import Video
from ..scene.playing import Player, Playing
from ..scene.roof import Roof
from ..scene.token import Token
from . import placeholders


class _Playing(Playing):
    _player: Player

    def __init__(
        self,
        animation: str | Path | arcade.TextureAnimation,
        *args: Any,
        time: float = 0.0,
        playing: bool = True,
        **kwargs: Any,
    ) -> None:
        if not isinstance(animation, arcade.TextureAnimation):
            animation = shared_animation(arcade.resources.resolve(animation))
        super().__init__(animation.keyframes[0].texture, *args, **kwargs)
        self._play(animation)
        self.time, self.playing = time, playing

    @classmethod
    def _make_blank(cls, new: Any) -> None:
        cls.__init__(new, placeholders.plain())

    @property
    def animation(self) -> arcade.TextureAnimation:
        """What it plays. A new one starts from its beginning."""
        return self._player.animation

    @animation.setter
    def animation(self, animation: arcade.TextureAnimation) -> None:
        if not isinstance(animation, arcade.TextureAnimation):
            raise TypeError(f"animation must be an arcade.TextureAnimation, not {animation!r}")
        self._play(animation)

    @property
    def time(self) -> float:
        """Seconds from its start. Set it to go to another frame."""
        return self._player.time

    @time.setter
    def time(self, time: float) -> None:
        self._player.time = checks.finite("time", time)

    @property
    def playing(self) -> bool:
        """False holds it at its `time`."""
        return self._player.playing

    @playing.setter
    def playing(self, playing: bool) -> None:
        self._player.playing = checks.flag("playing", playing)
        self._edited()

    def update_animation(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Advance it, and show the frame for its `time`."""
        self._player.advance(self, delta_time)


class AnimatedTile(_Playing):
    """A sprite that loops a file or an `arcade.TextureAnimation`. The other arguments are a Sprite's.

    Args:
        animation: An animated image, a video, or frames.
        time: Where it starts, in seconds.
        playing: False pauses it.
    """


class AnimatedToken(_Playing, Token):
    """A token that loops a file or an `arcade.TextureAnimation`. The other arguments are a Token's.

    Args:
        animation: An animated image, a video, or frames.
        time: Where it starts, in seconds.
        playing: False pauses it.
    """


def _moves(art: arcade.TextureAnimation) -> bool:
    return len(art) > 1 or isinstance(art, Video)


def make_tile(art: arcade.TextureAnimation, **kwargs: Any) -> arcade.Sprite:
    """A still one is a plain sprite, which costs nothing in an update."""
    return AnimatedTile(art, **kwargs) if _moves(art) else arcade.Sprite(art.keyframes[0].texture, **kwargs)


def make_roof(art: arcade.TextureAnimation, **kwargs: Any) -> arcade.Sprite:
    """One that never fades."""
    roof = Roof(art.keyframes[0].texture, fades=False, **kwargs)
    if _moves(art):
        roof._play(art)
    return roof


def make_token(art: arcade.TextureAnimation, **kwargs: Any) -> Token:
    return AnimatedToken(art, **kwargs) if _moves(art) else Token(art.keyframes[0].texture, **kwargs)
