"""Offscreen pictures."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

from arcade.gl import Framebuffer, Texture2D
from pyglet import gl

from .device import Device
from .view import Rect, View, drawing_into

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
        self._framebuffer: Framebuffer | None = None
        self.name = 0  # GL's, for the framebuffer

    @property
    def texture(self) -> Texture2D:
        assert self._framebuffer, "nothing has been drawn into this target"
        return self._framebuffer.color_attachments[0]

    @contextmanager
    def drawing(self, view: View, size: tuple[int, int]) -> Iterator[View]:
        """The same picture as `view`, in this target, cleared."""
        with self.bound(size):
            self.clear()
            yield View(self._device, view.matrix, (0, 0, *size))

    @contextmanager
    def bound(self, size: tuple[int, int]) -> Iterator[None]:
        """At its old size it keeps its pixels."""
        with drawing_into(self.name, size):
            if self._framebuffer is None or self._framebuffer.size != size:
                texture = blank_texture(self._device, size, self._components)
                self._framebuffer = self._device.ctx.framebuffer(color_attachments=[texture])
                self.name = self._framebuffer.glo.value  # type: ignore[attr-defined]
                gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
                gl.glViewport(0, 0, *size)
                gl.glScissor(0, 0, *size)
            yield

    @staticmethod
    def clear() -> None:
        """The bound target, within the scissor."""
        gl.glClearBufferfv(gl.GL_COLOR, 0, _CLEAR)


class Backdrop:
    """A copy of what has been drawn so far, for passes that must read it."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._texture: Texture2D | None = None

    def capture(self, view: View, area: Rect) -> Texture2D:
        """A texture of the view's size in which `area` is up to date."""
        if self._texture is None or self._texture.size != view.size:
            self._texture = blank_texture(self._device, view.size)
        x, y, width, height = area
        bind_for_upload(self._device, self._texture)
        # Unlike a blit, this resolves a multisampled window whatever its format, and ignores the scissor.
        gl.glCopyTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, x, y, view.viewport[0] + x, view.viewport[1] + y, width, height
        )
        return self._texture
