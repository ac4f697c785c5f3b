"""Arcade's textures and atlases."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

import arcade
from arcade.texture import ImageData
from PIL import Image

from . import attached


def vertex_order(texture: arcade.Texture) -> tuple[int, int, int, int]:
    """Which of the image's corners shows at the top left, top right, bottom left and bottom right."""
    return texture._vertex_order


def restate_size(texture: arcade.gl.Texture2D, size: tuple[int, int]) -> None:
    """For a texture whose storage is given by raw GL."""
    texture._width, texture._height = size


class AtlasWatch:
    """Notices pixels that a game rewrites in arcade's atlas: video, minimaps, `create_text_sprite`.

    Arcade sends no signal for this, so the two methods that do it are wrapped, on this atlas alone.
    """

    def __init__(self, atlas: Any) -> None:
        self._atlas = atlas
        self.version = 0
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
        return attached(atlas, "watch", lambda: cls(atlas))

    def _note(self, texture: arcade.Texture) -> None:
        self.version += 1
        self.rewrites[texture.image_data] = self.version

    def rendered(self, data: ImageData) -> tuple[int, tuple[int, int]] | None:
        """The framebuffer and the corner of an image whose pixels are only in arcade's atlas."""
        if data in self._uploaded or not self._atlas.has_image(data):
            return None
        region = self._atlas.get_image_region_info(data.hash)
        return self._atlas.fbo.glo.value, (region.x, region.y)

    def pixels(self, data: ImageData) -> Image.Image:
        """What a stock list would show for this image."""
        if not (source := self.rendered(data)):
            return self._uploaded.get(data, data.image)
        pixels = self._atlas.fbo.read(viewport=(*source[1], *data.size), components=4)
        return Image.frombytes("RGBA", data.size, pixels)
