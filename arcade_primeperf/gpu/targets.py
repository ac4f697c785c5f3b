"""Offscreen pictures."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from arcade.gl import Texture2D

from .device import Device
from .opengl import gl
from .state import drawing_into, framebuffer_kept
from .view import View

_CLEAR = (ctypes.c_float * 4)()


def blank_texture(device: Device, size: tuple[int, int], components: int = 4) -> Texture2D:
    edge = gl.GL_CLAMP_TO_EDGE
    return device.ctx.texture(size, components=components, wrap_x=edge, wrap_y=edge)


def bind_for_upload(device: Device, texture: Texture2D) -> None:
    """On the unit that arcade keeps for this, so that no game's binding is lost."""
    texture.use(device.ctx.default_texture_unit)
    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
    gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 1)


class Target:
    """A texture to draw into, made anew when its size changes."""

    def __init__(self, device: Device, components: int = 4) -> None:
        self._device, self._components = device, components
        self._framebuffer: Any = None

    @property
    def texture(self) -> Texture2D:
        assert self._framebuffer, "nothing has been drawn into this target"
        texture: Texture2D = self._framebuffer.color_attachments[0]
        return texture

    def resize(self, size: tuple[int, int], blue_first: bool = False) -> int:
        """Returns GL's name for it. At its old size it keeps its pixels."""
        old = self._framebuffer
        if old is None or old.size != size:
            texture = blank_texture(self._device, size, self._components)
            if blue_first:
                bind_for_upload(self._device, texture)
                gl.glTexImage2D(
                    gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
                )
            with framebuffer_kept():
                self._framebuffer = self._device.ctx.framebuffer(color_attachments=[texture])
            if old:  # now, since arcade frees nothing for a program that never flips
                old.color_attachments[0].delete()
                old.delete()
        name: int = self._framebuffer.glo.value
        return name

    @contextmanager
    def drawing(self, view: View, size: tuple[int, int]) -> Iterator[View]:
        """The same picture as `view`, in this target, cleared."""
        with drawing_into(self.resize(size), size):
            clear()
            yield View(self._device, view.matrix, (0, 0, *size))


def clear() -> None:
    """The bound target, within the scissor."""
    gl.glClearBufferfv(gl.GL_COLOR, 0, _CLEAR)


def aim(framebuffer: int, size: tuple[int, int], box: Sequence[int], copy_from: int | None = None) -> None:
    """Bind a target, with the scissor on a box of it. For use within `framebuffer_kept`."""
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
    gl.glViewport(0, 0, *size)
    gl.glScissor(box[0], box[1], box[2] - box[0], box[3] - box[1])
    if copy_from is not None:
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, copy_from)
        blit(box, box)


def blit(source: Sequence[int], to: Sequence[int]) -> None:
    (x0, y0, x1, y1), (left, bottom, right, top) = source, to
    gl.glBlitFramebuffer(x0, y0, x1, y1, left, bottom, right, top, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
