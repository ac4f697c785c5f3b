"""Arcade's textures and atlases."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import arcade
from arcade.texture import ImageData
from arcade.texture.transforms import ORIENTATIONS
from PIL import Image

from . import attached
from .contexts import is_current, switched_to
from .window import before_close


def vertex_order(texture: arcade.Texture) -> tuple[int, int, int, int]:
    """Which of the image's corners shows at the top left, top right, bottom left and bottom right."""
    return texture._vertex_order


def set_vertex_order(texture: arcade.Texture, order: tuple[int, int, int, int]) -> None:
    if order not in ORIENTATIONS:
        raise ValueError(f"{order} is no way to turn or flip an image")
    texture._vertex_order = order
    texture._update_cache_names()  # type: ignore[no-untyped-call]


def restate_size(texture: arcade.gl.Texture2D, size: tuple[int, int]) -> None:
    """For a texture whose storage is given by raw GL."""
    texture._width, texture._height = size


class AtlasWatch:
    """Notices pixels that a game rewrites in arcade's atlas: video, minimaps, `create_text_sprite`.

    Arcade sends no signal for this, so the two methods that do it are wrapped, on this atlas alone. The
    windows' default atlases have one watch between them, so that a rewrite in one shows in every window.
    """

    def __init__(self) -> None:
        self.version = 0
        self.rewrites: WeakKeyDictionary[ImageData, int] = WeakKeyDictionary()
        self._atlases: list[Any] = []
        self._uploaded: WeakKeyDictionary[ImageData, Image.Image] = WeakKeyDictionary()
        self._rendered_in: WeakKeyDictionary[ImageData, Any] = WeakKeyDictionary()

    @classmethod
    def of(cls, atlas: Any) -> AtlasWatch:
        def watch() -> AtlasWatch:
            return (DEFAULT_ATLASES if atlas is atlas.ctx._atlas else cls())._watching(atlas)

        return attached(atlas, "watch", watch)

    def _watching(self, atlas: Any) -> AtlasWatch:
        update_texture_image, render_into = atlas.update_texture_image, atlas.render_into

        def watched_update(texture: arcade.Texture) -> None:
            with switched_to(atlas.ctx.window):
                atlas.add(texture)  # as a stock list would have done
                update_texture_image(texture)
            self._uploaded[texture.image_data] = texture.image
            self._rendered_in.pop(texture.image_data, None)
            self._note(texture)

        @contextmanager
        def watched_render(texture: arcade.Texture, *args: Any, **kwargs: Any) -> Iterator[Any]:
            with switched_to(atlas.ctx.window):
                atlas.add(texture)
                with render_into(texture, *args, **kwargs) as framebuffer:
                    yield framebuffer
            self._uploaded.pop(texture.image_data, None)
            self._rendered_in[texture.image_data] = atlas
            self._note(texture)

        atlas.update_texture_image, atlas.render_into = watched_update, watched_render
        self._atlases.append(atlas)
        _watches(atlas.ctx).add(self)
        return self

    def _note(self, texture: arcade.Texture) -> None:
        self.version += 1
        self.rewrites[texture.image_data] = self.version

    def _holder(self, data: ImageData) -> Any:
        """The atlas to read an image from, unless its pixels are at hand."""
        atlases = [self._rendered_in[data]] if data in self._rendered_in else self._atlases
        return None if data in self._uploaded else next((a for a in atlases if a.has_image(data)), None)

    def rendered(self, data: ImageData) -> tuple[int, tuple[int, int]] | None:
        """The framebuffer and the corner of an image whose pixels are only in an atlas of this window."""
        if (atlas := self._holder(data)) is None or not is_current(atlas.ctx.window):
            return None
        region = atlas.get_image_region_info(data.hash)
        return atlas.fbo.glo.value, (region.x, region.y)

    def pixels(self, data: ImageData) -> Image.Image:
        """What a stock list would show for this image."""
        if (atlas := self._holder(data)) is None:
            return self._uploaded.get(data, data.image)
        region = atlas.get_image_region_info(data.hash)
        with switched_to(atlas.ctx.window):  # windows do not share framebuffers
            pixels = atlas.fbo.read(viewport=(region.x, region.y, *data.size), components=4)
        return Image.frombytes("RGBA", data.size, pixels)

    def _leave(self, ctx: Any) -> None:
        """What was rendered in a closing window is kept for the others."""
        for data, atlas in list(self._rendered_in.items()):
            if atlas.ctx is ctx:
                self._uploaded[data] = self.pixels(data)
                del self._rendered_in[data]
        self._atlases = [atlas for atlas in self._atlases if atlas.ctx is not ctx]


DEFAULT_ATLASES = AtlasWatch()


def _watches(ctx: Any) -> WeakSet[AtlasWatch]:
    """Of one window's atlases. They let go of those when it closes, so that they can be freed."""

    def release() -> None:
        for watch in list(_watches(ctx)):
            watch._leave(ctx)
        ctx._atlas = None

    def first() -> WeakSet[AtlasWatch]:
        before_close(ctx.window).insert(0, release)
        return WeakSet()

    return attached(ctx, "watches", first)
