"""Offscreen render targets, and copies between them."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from arcade.gl import Texture2D

from ..._compat.opengl import gl
from ...counting import counters
from ...geometry.texel_grid import TexelGrid
from .device import Device, integer, integers
from .view import View

_TRANSPARENT = (ctypes.c_float * 4)()


def blank_texture(
    device: Device, size: tuple[int, int], components: int = 4, bgra: bool = False
) -> Texture2D:
    edge = gl.GL_CLAMP_TO_EDGE
    texture = device.ctx.texture(size, components=components, wrap_x=edge, wrap_y=edge)
    if bgra:
        bind_for_upload(device, texture)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
    return texture


def bind_for_upload(device: Device, texture: Any) -> None:
    """On the unit that arcade keeps for this, so that no game's binding is lost."""
    gl.glActiveTexture(gl.GL_TEXTURE0 + device.ctx.default_texture_unit)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture.glo)


def clear() -> None:
    """The bound target, within the scissor."""
    gl.glClearBufferfv(gl.GL_COLOR, 0, _TRANSPARENT)


def blit(framebuffer: int, source: Sequence[int], to: Sequence[int]) -> None:
    """From a rectangle of a framebuffer to one of the bound target."""
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, framebuffer)
    gl.glBlitFramebuffer(*source, *to, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    counters.draw_calls += 1


def copy_to_texture(level: int, to: Sequence[int], source: Sequence[int], size: Sequence[int]) -> None:
    """From the framebuffer that is bound for reading, to the bound texture."""
    gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, level, *to, *source, *size)
    counters.draw_calls += 1


def copy_texture(device: Device, source: Any, to: Texture2D, levels: int = 1) -> None:
    """Into the corner of a larger texture, without leaving the GPU."""
    before, framebuffer = integer(gl.GL_READ_FRAMEBUFFER_BINDING), ctypes.c_uint()
    gl.glGenFramebuffers(1, framebuffer)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, framebuffer)
    bind_for_upload(device, to)
    for level in range(levels):
        attachment = gl.GL_READ_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0
        gl.glFramebufferTexture2D(*attachment, gl.GL_TEXTURE_2D, source.glo, level)
        copy_to_texture(level, (0, 0), (0, 0), (source.width >> level, source.height >> level))
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, before)
    gl.glDeleteFramebuffers(1, framebuffer)


class Target:
    """A texture to draw into. The first `resize` sets `texture`, and `name`, its framebuffer's GL name."""

    def __init__(self, device: Device, components: int = 4) -> None:
        self._device, self._components = device, components
        self._framebuffer: Any = None
        self.size, self._is_bgra = (0, 0), False

    def resize(self, size: tuple[int, int], bgra: bool = False) -> int:
        """Returns its name. At its old size it keeps its pixels."""
        if size != self.size or bgra != self._is_bgra:
            self._is_bgra = bgra
            self.texture = blank_texture(self._device, size, self._components, bgra)
            old, bound = self._framebuffer, integer(gl.GL_DRAW_FRAMEBUFFER_BINDING)
            viewport, scissor = integers(gl.GL_VIEWPORT), integers(gl.GL_SCISSOR_BOX)
            self._framebuffer = self._device.ctx.framebuffer(color_attachments=[self.texture])
            self.size, self.name = size, int(self._framebuffer.glo.value)
            if old:  # now, since arcade frees nothing for a program that never flips
                old.color_attachments[0].delete()
                old.delete()
            # Arcade has gone back to the framebuffer that it believes is bound.
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, bound)
            gl.glViewport(*viewport)
            gl.glScissor(*scissor)
        return self.name

    def over(self, grid: TexelGrid, bgra: bool = False) -> View:
        return View(self._device, grid.matrix(), (0, 0, *grid.size), self.resize(grid.size, bgra))

    @contextmanager
    def drawing(self, outer: View, size: tuple[int, int]) -> Iterator[View]:
        """Bind and clear this target, under the camera of `outer`."""
        ratio = outer.pixel_ratio * size[0] / outer.size[0]
        (view := View(self._device, outer.matrix, (0, 0, *size), self.resize(size), pixel_ratio=ratio)).bind()
        clear()
        yield view
        outer.bind()
