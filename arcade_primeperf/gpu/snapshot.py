"""Copies of what has been drawn, for passes that must read it and for frames that are kept."""

import ctypes
from collections.abc import Sequence

from arcade.gl import Texture2D

from .device import Device, integers
from .opengl import gl
from .state import framebuffer_kept
from .targets import Target, bind_for_upload, blit
from .view import View


def has_bytes(view: View) -> bool:
    """Whether a snapshot holds this framebuffer's colours whole."""
    if view.framebuffer == 0:
        return True
    bits = ctypes.c_int()
    size = gl.GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE
    gl.glGetFramebufferAttachmentParameteriv(gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, size, bits)
    return bits.value == 8


class Snapshot:
    """It is laid out as a window usually is, top row first and blue first, so that a copy converts nothing.

    On software GL that is twenty times faster.
    """

    def __init__(self, device: Device, may_flip: bool = True) -> None:
        self._device, self._may_flip = device, may_flip
        self._targets = {False: Target(device), True: Target(device)}
        self._flipped = False
        self.is_multisampled = False

    @property
    def texture(self) -> Texture2D:
        return self._targets[self._flipped].texture

    @property
    def rows(self) -> tuple[float, float]:
        """Its y for a pixel's y is the first plus the second times that."""
        return (float(self.texture.height), -1.0) if self._flipped else (0.0, 1.0)

    def save(self, view: View, boxes: Sequence[Sequence[int]]) -> None:
        """Bring these boxes of the view's pixels up to date."""
        self.is_multisampled = view.is_multisampled
        self._flipped = self._may_flip and view.framebuffer == 0 and not self.is_multisampled
        x, y = view.viewport[:2]
        name = self._targets[self._flipped].resize(view.size, self._flipped)
        with framebuffer_kept():
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, view.framebuffer)
            if self.is_multisampled and view.framebuffer == 0:
                # Unlike a blit, this resolves a window whatever its format.
                bind_for_upload(self._device, self.texture)
                for left, bottom, right, top in boxes:
                    place = left, bottom, x + left, y + bottom
                    gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, 0, *place, right - left, top - bottom)
                return
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, name)
            gl.glScissor(0, 0, *view.size)
            for theirs, ours in self._pairs(view, boxes):
                blit(theirs, ours)

    def restore(self, view: View, boxes: Sequence[Sequence[int]]) -> None:
        """Not for a multisampled view, which must draw the texture instead."""
        read = integers(gl.GL_READ_FRAMEBUFFER_BINDING)[0]
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._targets[self._flipped].resize(view.size))
        for theirs, ours in self._pairs(view, boxes):
            blit(ours, theirs)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, read)

    def _pairs(
        self, view: View, boxes: Sequence[Sequence[int]]
    ) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        (x, y), (start, step) = view.viewport[:2], map(int, self.rows)
        return [
            (
                (x + left, y + bottom, x + right, y + top),
                (left, start + step * bottom, right, start + step * top),
            )
            for left, bottom, right, top in boxes
        ]
