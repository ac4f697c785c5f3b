"""A texture atlas with mipmaps. Arcade's has none, so its art shimmers when zoomed out."""

from typing import Any

import numpy as np
from arcade.gl import Texture2D

from ..._compat.opengl import gl
from ..._compat.textures import restate_size
from ...counting import counters
from ...geometry.arrays import Array
from ...geometry.shelves import Shelves, round_up
from .device import Device
from .targets import bind_for_upload, blank_texture, copy_texture, copy_to_texture

SMOOTH = (gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR)
# Software GL rounds what it filters to the stored depth, and 1/255 of a distance field is 16/255 of its ink.
_FORMATS = {1: (gl.GL_R16, gl.GL_RED), 4: (gl.GL_RGBA8, gl.GL_RGBA)}


class Allocation:
    """A place in an atlas, which never moves. It is given back when nothing refers to it."""

    def __init__(self, shelves: Shelves, x: int, y: int, width: int) -> None:
        self._shelves, self.x, self.y, self._width = shelves, x, y, width

    def __del__(self) -> None:
        self._shelves.give_back(self.x, self.y, self._width)


class Atlas:
    """It needs no gutters: each allocation is aligned to its deepest level, and shaders clamp to it."""

    def __init__(self, device: Device, size: tuple[int, int], components: int, last_level: int = 0) -> None:
        self._device, self._components, self._levels = device, components, range(last_level + 1)
        self._shelves = Shelves(*size)
        self.texture = self._allocate(size)

    def _allocate(self, size: tuple[int, int]) -> Texture2D:
        if max(size) > self._device.largest_texture:
            side = self._device.largest_texture
            raise MemoryError(f"the images in use do not fit this GPU's largest texture, {side} x {side}")
        # Told of the mipmaps before it has a size, a driver allocates it once instead of twice.
        texture = blank_texture(self._device, (1, 1), self._components)
        restate_size(texture, size)
        texture.filter = SMOOTH if len(self._levels) > 1 else texture.filter
        bind_for_upload(self._device, texture)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_LEVEL, self._levels[-1])
        stored, layout = _FORMATS[self._components]
        for level in self._levels:
            sides = (max(side >> level, 1) for side in size)
            gl.glTexImage2D(gl.GL_TEXTURE_2D, level, stored, *sides, 0, layout, gl.GL_UNSIGNED_BYTE, None)
        return texture

    def _grow(self, needed_width: int) -> None:
        old, (width, height) = self.texture, self.texture.size
        widen = (width <= height and width < self._device.largest_texture) or width < needed_width
        size = (2 * width, height) if widen else (width, 2 * height)
        self.texture = self._allocate(size)
        self._shelves.width, self._shelves.height = size
        copy_texture(self._device, old, self.texture, len(self._levels))
        old.delete()  # type: ignore[no-untyped-call]

    def _upload(self, level: int, x: int, y: int, pixels: Array) -> None:
        pixels = np.ascontiguousarray(pixels)
        height, width = pixels.shape[:2]
        bind_for_upload(self._device, self.texture)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        layout = _FORMATS[self._components][1], gl.GL_UNSIGNED_BYTE
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, level, x, y, width, height, *layout, pixels.ctypes.data)
        counters.bytes_uploaded += pixels.nbytes

    def reserve(self, width: int, height: int, align: int) -> Allocation:
        while (place := self._shelves.take(width, height, align)) is None:
            self._grow(width)
        return Allocation(self._shelves, *place, width)

    def add(self, chain: list[Array], step: int = 1) -> Allocation:
        """Store mip levels, the largest first, in a place whose sides are multiples of `step`."""
        height, width = chain[0].shape[:2]
        place = self.reserve(round_up(width, step), round_up(height, step), 1 << (len(chain) - 1))
        self.write(place, chain)
        counters.bakes += 1
        return place

    def write(self, place: Allocation, chain: list[Array], first_row: int = 0) -> None:
        for level, pixels in enumerate(chain):
            self._upload(level, place.x >> level, (place.y + first_row) >> level, pixels)

    def copy_in(self, place: Allocation, framebuffer: int, corner: Any, size: tuple[int, int]) -> None:
        """Fill level 0 of a place from a framebuffer."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, framebuffer)
        bind_for_upload(self._device, self.texture)
        copy_to_texture(0, (place.x, place.y), corner, size)

    def filtered(self, filters: tuple[int, int]) -> Texture2D:
        if self.texture.filter != filters:
            self.texture.filter = filters
        return self.texture
