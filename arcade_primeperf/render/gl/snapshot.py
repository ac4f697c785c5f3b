"""Copies of what has been drawn, for the frame cache and for passes that read the scene."""

import ctypes
from collections.abc import Sequence

from arcade.gl import Texture2D

from ..._compat.opengl import gl
from ...geometry.arrays import Array
from .blend import Blend
from .device import Device
from .shader import ShaderFile
from .targets import Target, bind_for_upload, blit, copy_to_texture
from .view import View

_COPY = ShaderFile(__file__, "copy")


def is_8_bit(view: View) -> bool:
    """Whether a snapshot holds the bound framebuffer's colours without loss."""
    if view.framebuffer == 0:
        return True
    bits, size = ctypes.c_int(), gl.GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE
    gl.glGetFramebufferAttachmentParameteriv(gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, size, bits)
    return bits.value == 8


def draw_copy(view: View, source: Texture2D, rectangles: Array, blend: Blend, flip: bool = False) -> None:
    """Draw rectangles of a texture of the view's size."""
    _COPY.use(view, blend, source=source, flip=-1.0 if flip else 1.0).draw_rectangles(rectangles)


class Snapshot:
    """A copy of a view. A window's is BGRA and top row first, which software GL blits 20 times faster."""

    def __init__(self, device: Device, may_flip: bool = True) -> None:
        self._device, self._may_flip = device, may_flip
        self._targets = {False: Target(device), True: Target(device)}
        self.is_flipped = False

    @property
    def target(self) -> Target:
        return self._targets[self.is_flipped]

    def save(self, view: View, rectangles: Sequence[Sequence[int]]) -> None:
        """Copy these pixels of the view, with one call for each rectangle."""
        self.is_flipped = self._may_flip and view.framebuffer == 0 and not view.is_multisampled
        name, (x, y, width, height) = self.target.resize(view.size, self.is_flipped), view.viewport
        if view.is_multisampled and view.framebuffer == 0:
            # Unlike a blit, this resolves a window whatever its format.
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
            bind_for_upload(self._device, self.target.texture)
            for left, bottom, right, top in rectangles:
                copy_to_texture(0, (left, bottom), (x + left, y + bottom), (right - left, top - bottom))
            return
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, name)
        gl.glScissor(0, 0, width, height)
        for rectangle in rectangles:
            blit(view.framebuffer, *self._in_view_and_texture(view, rectangle))
        view.bind()

    def merge(self, view: View, other: "Snapshot", rectangles: Array) -> None:
        """Copy these pixels from another snapshot of the view, all in one call."""
        inner = self.target.view(view.matrix, view.size)
        inner.bind()
        draw_copy(inner, other.target.texture, rectangles, None, flip=self.is_flipped)
        view.bind()

    def restore(self, view: View, rectangles: Array) -> None:
        if view.is_multisampled:  # nothing can be blitted to it
            draw_copy(view, self.target.texture, rectangles, None)
        else:
            for rectangle in rectangles.tolist():
                blit(self.target.name, *self._in_view_and_texture(view, rectangle)[::-1])

    def _in_view_and_texture(self, view: View, rectangle: Sequence[int]) -> tuple[Sequence[int], ...]:
        (x, y, _, height), (left, bottom, right, top) = view.viewport, rectangle
        stored = (left, height - bottom, right, height - top) if self.is_flipped else rectangle
        return (x + left, y + bottom, x + right, y + top), stored
