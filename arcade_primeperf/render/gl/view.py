"""Where a frame is drawn."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..._compat.opengl import gl
from ...geometry.arrays import OUTWARD, Array, Box, intersection, padded
from ...geometry.cells import CellMask
from ...geometry.texel_grid import Rect
from .device import Device

ZOOM_STEP = 2 ** (1 / 4)  # what is cached in world space serves the zooms within one such factor
PADDING = 4.0  # pixels by which outlines and antialiasing may pass a bounding box


@lru_cache(maxsize=32)
def _as_floats(matrix: tuple[float, ...]) -> Any:
    """An equal matrix gives the same object, so a shader need not be sent it again."""
    return (ctypes.c_float * 16).from_buffer_copy(np.array(matrix, np.float32).data)


class View:
    """A camera's matrix and the pixels that it fills.

    A layer can read `scale`, in pixels per world unit; `world_box`, the left, bottom, right and top of what
    is in view; `size`, in pixels; and `pixel_ratio`, the pixels in a point, which is 2 on a Retina screen.
    Points are the window's units, and measure whatever keeps its size at any zoom.
    """

    dirty: CellMask | None = None  # if only these pixels need be right; the rest may be drawn over or not
    players: Any = None  # in a table's view for players, once a layer has asked: see render/players.py
    is_flipped = False  # whether its target stores the top row first
    tests_depth = False
    only_output = 0  # the attachment to draw on, if its framebuffer has several

    def __init__(
        self,
        device: Device,
        matrix: tuple[float, ...],
        viewport: tuple[int, ...],
        framebuffer: int,
        scissor: Rect | None = None,
        is_multisampled: bool = False,
        pixel_ratio: float = 1.0,
    ) -> None:
        self.device, self.matrix, self.viewport, self.framebuffer = device, matrix, viewport, framebuffer
        self.size = width, height = viewport[2], viewport[3]
        self.scissor = scissor or (0, 0, width, height)  # from the viewport's corner
        self.is_multisampled, self.pixel_ratio = is_multisampled, pixel_ratio
        self.scratch = device.shared  # for targets of this view's size; a frame supplies the view's own

        determinant = matrix[0] * matrix[5] - matrix[1] * matrix[4]
        self.scale = math.sqrt(abs(determinant) * width * height) / 2
        self.is_empty = not 0 < self.scale < math.inf  # a minimised window, or a collapsed camera
        if self.is_empty:
            return
        a, b = matrix[5] / determinant, -matrix[1] / determinant
        c, d = -matrix[4] / determinant, matrix[0] / determinant
        x, y = -a * matrix[12] - c * matrix[13], -b * matrix[12] - d * matrix[13]  # the middle, in the world
        half_width, half_height = abs(a) + abs(c), abs(b) + abs(d)
        self.world_box = x - half_width, y - half_height, x + half_width, y + half_height
        # In the world: the step of one pixel across, the step of one pixel up, and the viewport's corner.
        self.to_world = 2 * a / width, 2 * b / width, 2 * c / height, 2 * d / height, x - a - c, y - b - d
        self.is_upright = abs(matrix[1]) + abs(matrix[4]) <= 1e-9 * abs(matrix[0])
        self.is_flat = matrix[3] == matrix[7] == matrix[11] == 0 and matrix[15] == 1  # no perspective

    @cached_property
    def uniforms(self) -> dict[str, Any]:
        """What every shader is told of it."""
        return {
            "matrix": _as_floats(self.matrix),
            "viewport": self.viewport,
            "pixel": 1 / self.scale,
            "pixel_ratio": self.pixel_ratio,
            "fringe": 1.0 if self.is_multisampled else 0.5,  # a sample may lie in a pixel's corner
            "flip": -1.0 if self.is_flipped else 1.0,
        }

    @property
    def point(self) -> float:
        """A point, in world units."""
        return self.pixel_ratio / self.scale

    @property
    def is_window(self) -> bool:
        """Whether it draws on the window, or on what stands in for a hidden one."""
        return self.framebuffer == self.device.window_framebuffer

    @property
    def has_square_pixels(self) -> bool:
        """Whether a world square is a square of whole rows and columns of pixels."""
        across, up = self.matrix[0] * self.size[0], self.matrix[5] * self.size[1]
        return self.is_upright and math.isclose(abs(across), abs(up), rel_tol=1e-5)

    @property
    def is_plain(self) -> bool:
        """Whether its camera only moves and zooms, so that a cache can be copied to it."""
        return self.is_flat and self.has_square_pixels and min(self.matrix[0], self.matrix[5]) > 0

    @property
    def nominal_pixel(self) -> float:
        """A pixel in world units, to the nearest step of zoom."""
        return float(ZOOM_STEP ** round(-math.log(self.scale, ZOOM_STEP)))

    def redirected(self, framebuffer: int, is_flipped: bool) -> View:
        """The same camera, filling a target of this view's size."""
        view = View.__new__(View)
        vars(view).update(vars(self), framebuffer=framebuffer, is_flipped=is_flipped, is_multisampled=False)
        vars(view).pop("uniforms", None)
        view.viewport = view.scissor = 0, 0, *self.size
        view.dirty, view.only_output = None, 0
        return view

    def stored(self, rect: Sequence[int]) -> Rect:
        """Where its framebuffer has the bottom left and the top right corner of a rectangle."""
        (left, bottom, right, top), (x, y, _, height) = rect, self.viewport
        if self.is_flipped:
            bottom, top = height - bottom, height - top
        return x + left, y + bottom, x + right, y + top

    def box_transform(self, padding: float = PADDING) -> tuple[Array, Array]:
        """`boxes @ first + second` takes world boxes to their padded bounding boxes in pixels."""
        m, across, up = self.matrix, self.size[0] / 2, self.size[1] / 2
        steps = (m[0] * across, m[1] * up), (m[4] * across, m[5] * up)
        linear = [
            (same(x, 0), same(y, 0), other(x, 0), other(y, 0))
            for same, other in ((max, min), (min, max))
            for x, y in steps
        ]
        return np.array(linear), np.array([(m[12] + 1) * across, (m[13] + 1) * up] * 2) + padding * OUTWARD

    def pixel_rect(self, box: Array | Box, padding: float = PADDING) -> Rect:
        """The viewport's pixels that a world box touches, with `padding` more on each side."""
        left, bottom, right, top = map(float, intersection(self.padded_box(2 * padding), box))
        if not (left <= right and bottom <= top):
            return 0, 0, 0, 0
        sides: list[int] = []
        for axis, size in enumerate(self.size):
            across, up, shift = self.matrix[axis], self.matrix[4 + axis], self.matrix[12 + axis] + 1
            middle = (across * (left + right) / 2 + up * (bottom + top) / 2 + shift) * size / 2
            half = (abs(across) * (right - left) + abs(up) * (top - bottom)) * size / 4 + padding
            sides += min(max(int(middle - half), 0), size), min(max(int(middle + half) + 1, 0), size)
        return sides[0], sides[2], sides[1], sides[3]

    def padded_box(self, pixels: float = PADDING) -> Box:
        return padded(self.world_box, pixels / self.scale)

    def dirty_bounds(self) -> Rect:
        return self.dirty.bounds() if self.dirty else (0, 0, *self.size)

    def rectangles(self) -> Array:
        """The pixels that must be drawn."""
        return self.dirty.rectangles() if self.dirty else np.array([[0, 0, *self.size]])

    def bind(self, within: Rect | None = None) -> None:
        """Make it the target, with the scissor on a rectangle of it or else on all that must be drawn."""
        within = within or (self.dirty.bounds() if self.dirty else None)
        left, bottom, right, top = intersection(self.scissor, within) if within else self.scissor
        x, y, width, height = self.viewport
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.framebuffer)
        if self.only_output:  # each time, since arcade selects them all whenever it binds the framebuffer
            gl.glDrawBuffer(self.only_output)
        gl.glViewport(x, y, width, height)
        gl.glScissor(
            x + left,
            y + (height - top if self.is_flipped else bottom),
            max(right - left, 0),
            max(top - bottom, 0),
        )
