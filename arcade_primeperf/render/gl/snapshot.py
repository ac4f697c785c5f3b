"""Copies of what has been drawn, for the frame cache and for passes that read the scene."""

import ctypes
from collections.abc import Sequence

import numpy as np

from ..._compat.opengl import gl
from ...geometry.arrays import Array, intersection
from .copies import copy_pixels, draw_texture, filling
from .device import Device
from .targets import Target, bind_for_upload, copy_to_texture
from .view import View


def is_8_bit(view: View) -> bool:
    """Whether a snapshot holds the bound framebuffer's colours without loss."""
    if view.framebuffer == 0:
        return True
    bits, size = ctypes.c_int(), gl.GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE
    gl.glGetFramebufferAttachmentParameteriv(gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, size, bits)
    return bits.value == 8


class Snapshot:
    """A copy of a view. A window's is BGRA and top row first, which software GL blits 20 times faster."""

    def __init__(self, device: Device, may_flip: bool = True) -> None:
        self._may_flip, self.target, self.is_flipped = may_flip, Target(device), False

    def view(self, of: View) -> View:
        """For drawing into it, under the camera of the view that it copies."""
        self.is_flipped = self._may_flip and of.is_window and not of.is_multisampled
        return of.redirected(self.target.resize(of.size, bgra=self.is_flipped), self.is_flipped)

    def save(self, view: View, rectangles: Sequence[Sequence[int]]) -> None:
        """Copy these pixels of the view, with one call for each rectangle."""
        inner, (x, y, _, _) = self.view(view), view.viewport
        if view.is_multisampled and view.framebuffer == 0:
            # Unlike a blit, this resolves a window whatever its format.
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
            bind_for_upload(view.device, self.target.texture)
            for left, bottom, right, top in rectangles:
                copy_to_texture(0, (left, bottom), (x + left, y + bottom), (right - left, top - bottom))
            return
        inner.bind()
        for rectangle in rectangles:
            copy_pixels(view, rectangle, inner)
        view.bind()

    def merge(self, view: View, other: "Snapshot", rectangles: Array) -> None:
        """Copy these pixels from another snapshot of the view, all in one call."""
        (inner := self.view(view)).bind()
        draw_texture(inner, other.target.texture, filling(view, self.is_flipped), rectangles, None)

    def scroll(self, view: View, spare: "Snapshot", x: int, y: int) -> None:
        """Move its pixels. A blit cannot overlap itself, so it trades textures with `spare`."""
        (to := spare.view(view)).bind()
        kept = intersection((0, 0, *view.size), (-x, -y, view.size[0] - x, view.size[1] - y))
        copy_pixels(self.view(view), kept, to, (x, y))
        self.target, spare.target = spare.target, self.target

    def restore(self, view: View, rectangle: Sequence[int]) -> None:
        view.bind()
        if view.is_multisampled:  # nothing can be blitted to it
            draw_texture(view, self.target.texture, filling(view), np.array([rectangle]), None)
        else:
            copy_pixels(self.view(view), rectangle, view)
