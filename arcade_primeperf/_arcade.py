"""Every private arcade name that we rely on. `tests/test_arcade_contract.py` holds arcade to them."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import arcade
from arcade.texture import ImageData
from PIL import Image

S = TypeVar("S", bound=arcade.BasicSprite)


class HookedSpriteList(arcade.SpriteList[S]):
    """A SpriteList whose stock GPU half stays asleep, and which says when a sprite is added or retextured.

    Awake, that half would copy every texture into arcade's atlas, which we never draw from. It still
    wakes, and works, for a game that asks for `data`. Moves need no hook: see `stock_arrays`.
    """

    def sprite_added(self, sprite: S) -> None:
        raise NotImplementedError

    def sprite_retextured(self, sprite: S) -> None:
        raise NotImplementedError

    def stock_arrays(self) -> tuple[array[float], array[float], array[int]]:
        """By slot: (x, y, depth, angle), (width, height) and RGBA, with alpha 0 for an invisible sprite."""
        return self._sprite_pos_angle_data, self._sprite_size_data, self._sprite_color_data

    def own_atlas(self) -> Any:
        return self._atlas

    def _update_all(self, sprite: S) -> None:
        super()._update_all(sprite)
        self.sprite_added(sprite)

    def _update_texture(self, sprite: S) -> None:
        super()._update_texture(sprite)
        self._update_size(sprite)  # asleep, the stock hook returns before it notes the new size
        self.sprite_retextured(sprite)


def vertex_order(texture: arcade.Texture) -> tuple[int, int, int, int]:
    """Which of the image's corners shows at the top left, top right, bottom left and bottom right."""
    return texture._vertex_order


def allow_late_imports() -> None:
    """`arcade.gui` and `arcade.future` import game controllers, which are left out when headless."""
    if arcade.headless:
        import pyglet.window.xlib  # noqa: F401

        vars(arcade).setdefault("ControllerManager", object)


def restate_size(texture: arcade.gl.Texture2D, size: tuple[int, int]) -> None:
    """For a texture whose storage is given by raw GL."""
    texture._width, texture._height = size


class AtlasWatch:
    """Notices pixels that a game rewrites in arcade's atlas: video, minimaps, `create_text_sprite`.

    Arcade sends no signal for this, so the two methods that do it are wrapped, on this atlas alone.
    """

    def __init__(self, atlas: Any) -> None:
        self._atlas = atlas
        self.revision = 0
        self.rewrites: WeakKeyDictionary[ImageData, int] = WeakKeyDictionary()
        self._uploaded: WeakKeyDictionary[ImageData, Image.Image] = WeakKeyDictionary()
        update_texture_image, render_into = atlas.update_texture_image, atlas.render_into

        def watched_update(texture: arcade.Texture) -> None:
            atlas.add(texture)  # as a stock list would have done
            update_texture_image(texture)
            self._uploaded[texture.image_data] = texture.image
            self._note(texture)

        @contextmanager
        def watched_render(texture: arcade.Texture, *args: Any, **kwargs: Any) -> Iterator[Any]:
            atlas.add(texture)
            with render_into(texture, *args, **kwargs) as framebuffer:
                yield framebuffer
            self._uploaded.pop(texture.image_data, None)
            self._note(texture)

        atlas.update_texture_image, atlas.render_into = watched_update, watched_render

    @classmethod
    def of(cls, atlas: Any) -> AtlasWatch:
        if not hasattr(atlas, "primeperf_watch"):
            atlas.primeperf_watch = cls(atlas)
        watch: AtlasWatch = atlas.primeperf_watch
        return watch

    def _note(self, texture: arcade.Texture) -> None:
        self.revision += 1
        self.rewrites[texture.image_data] = self.revision

    def pixels(self, data: ImageData) -> Image.Image:
        """What a stock list would show for this image."""
        if data in self._uploaded:
            return self._uploaded[data]
        if not self._atlas.has_image(data):
            return data.image
        region = self._atlas.get_image_region_info(data.hash)
        pixels = self._atlas.fbo.read(viewport=(region.x, region.y, *data.size), components=4)
        return Image.frombytes("RGBA", data.size, pixels)
