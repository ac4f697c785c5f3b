"""Sprites that loop an animated image or a video."""

from typing import Any

import arcade

from .. import checks
from ..media.video import Playhead, Video, VideoFrame
from .attributes import SPRITE, Attributes, Derived, named
from .fields import TableSprite


class Player:
    """One sprite's place in an animation."""

    def __init__(self, animation: arcade.TextureAnimation, playing: bool) -> None:
        self.animation, self.time, self.playing = animation, 0.0, playing
        self._playhead = Playhead(animation) if isinstance(animation, Video) else None
        self.textures = [frame.texture for frame in animation.keyframes]
        self._own = set(self.textures)

    def owns(self, texture: arcade.Texture) -> bool:
        """Whether it is one of the frames."""
        if isinstance(self.animation, Video) and isinstance(frame := texture.image_data, VideoFrame):
            return frame.reel is self.animation.reel
        return texture in self._own

    def frame(self) -> arcade.Texture:
        """The one for its time, even if that must be waited for."""
        if self._playhead:
            return self._playhead.wait_for(self.time)
        return self.animation.get_keyframe(self.time)[1].texture

    def advance(self, sprite: arcade.Sprite, delta_time: float) -> None:
        if self.playing:
            self.time += delta_time
        if self._playhead is None:
            sprite.texture = self.frame()
        elif sprite.visible:
            sprite.texture = self._playhead.texture_at(self.time)
        else:
            self.rest()

    def rest(self) -> None:
        if self._playhead:
            self._playhead.rest()


class Playing(TableSprite):
    """A sprite that may have been given moving art."""

    _player: Player | None = None

    @classmethod
    def _describe(cls) -> Attributes:
        """Frames follow from the animation and its time, so they are read as None."""
        art = Derived(lambda sprite: sprite._player and sprite._player.animation, _set_art, is_shown=False)
        time, plays = _of_player("time", checks.finite, is_edit=False), _of_player("playing", checks.flag)
        frames = named(
            texture=Derived(_own_texture, _set_texture, is_shown=False),
            textures=Derived(_own_textures, _set_textures, is_shown=False),
        )
        return (
            named(moving_art=art, moving_art_time=time, moving_art_plays=plays) | super()._describe() | frames
        )

    def _play(self, animation: arcade.TextureAnimation) -> None:
        self._player = Player(animation, self._player is None or self._player.playing)
        self.textures, self.texture = self._player.textures.copy(), self._player.textures[0]
        self._edited()

    def update_animation(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Advance its art, unless the game has given it another texture."""
        if self._player and self._player.owns(self.texture):
            self._player.advance(self, delta_time)


def _set_art(sprite: Playing, animation: Any) -> None:
    if animation is not None:
        sprite._play(checks.instance(arcade.TextureAnimation)("animation", animation))


def _of_player(name: str, check: checks.Check[Any], is_edit: bool = True) -> Derived:
    def write(sprite: Playing, value: Any) -> None:
        if sprite._player:
            setattr(sprite._player, name, check(name, value))
            sprite._edited()

    return Derived(lambda sprite: getattr(sprite._player, name, None), write, is_edit=is_edit, is_shown=False)


def _own_texture(sprite: Playing) -> arcade.Texture | None:
    return None if sprite._player and sprite._player.owns(sprite.texture) else sprite.texture


def _set_texture(sprite: Playing, texture: Any) -> None:
    SPRITE["texture"].write(sprite, sprite._player.frame() if sprite._player and texture is None else texture)


def _own_textures(sprite: Playing) -> tuple[arcade.Texture, ...] | None:
    return None if sprite._player and sprite.textures == sprite._player.textures else tuple(sprite.textures)


def _set_textures(sprite: Playing, textures: Any) -> None:
    SPRITE["textures"].write(
        sprite, sprite._player.textures if sprite._player and textures is None else textures
    )


def is_animated(sprite: arcade.BasicSprite) -> bool:
    """Whether its `update_animation` may do anything."""
    step = type(sprite).update_animation
    if isinstance(sprite, Playing) and step is Playing.update_animation:
        return sprite._player is not None
    return step is not arcade.BasicSprite.update_animation


def rest(sprite: arcade.BasicSprite) -> None:
    """A history or a game may keep a sprite that has left its lists, which must not keep a decoder."""
    if isinstance(sprite, Playing) and sprite._player and not sprite.sprite_lists:
        sprite._player.rest()
