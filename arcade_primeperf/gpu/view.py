"""Where a frame is drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from ..geometry.arrays import Array, overlap
from ..geometry.cells import Patches, cell_corners
from .blend import OVER, set_blend
from .device import Device, integers
from .opengl import gl

T = TypeVar("T")
Rect = tuple[int, int, int, int]
Box = tuple[float, float, float, float]  # left, bottom, right, top
SPILL = 4.0  # pixels by which outlines and smoothing may pass a box


class View:
    """A camera's matrix and the pixels that it fills. Passes draw through one, whatever the target."""

    def __init__(self, device: Device, matrix: tuple[float, ...], viewport: Rect) -> None:
        self.device, self.matrix, self.viewport = device, matrix, viewport
        self.size = viewport[2:]
        self.patches: Patches | None = None  # if only these need be right; the rest may be drawn over or not

    @property
    def is_empty(self) -> bool:
        """A minimised window, or a camera that has collapsed."""
        return not 0 < self.scale < math.inf

    @cached_property
    def scale(self) -> float:
        """Pixels per world unit."""
        m, (width, height) = self.matrix, self.size
        return math.sqrt(abs(m[0] * m[5] - m[1] * m[4]) * width * height) / 2

    @cached_property
    def world_box(self) -> Box:
        (a, b, c, d, x, y), (width, height) = self.to_world, self.size
        xs = [x + a * i + c * j for i in (0, width) for j in (0, height)]
        ys = [y + b * i + d * j for i in (0, width) for j in (0, height)]
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def _boxes_to_pixels(self) -> tuple[Array, Array]:
        m, across, up = self.matrix, self.size[0] / 2, self.size[1] / 2
        steps = (m[0] * across, m[1] * up), (m[4] * across, m[5] * up)
        linear = [
            (same(x, 0), same(y, 0), other(x, 0), other(y, 0))
            for same, other in ((max, min), (min, max))
            for x, y in steps
        ]
        return np.array(linear), np.array([(m[12] + 1) * across, (m[13] + 1) * up] * 2)

    def pixel_boxes(self, boxes: Array, spill: float = SPILL) -> Array:
        """Round world boxes, from the viewport's corner, with room for their smoothed edges."""
        linear, offset = self._boxes_to_pixels
        with np.errstate(invalid="ignore"):  # a sprite at infinity is nowhere
            pixels: Array = boxes @ linear + (offset + np.array([-spill, -spill, spill, spill]))
        return pixels

    def pixels_round(self, box: Array | Box, margin: int = 0) -> Rect:
        """The viewport's pixels that a world box touches, as left, bottom, right and top."""
        pixels = np.nan_to_num(self.pixel_boxes(np.asarray(box), SPILL + margin) + np.array([0, 0, 1, 1]))
        left, bottom, right, top = np.clip(pixels, 0, self.size * 2).astype(int).tolist()
        return left, bottom, max(right, left), max(top, bottom)

    def touches(self, boxes: Array) -> Array:
        """Which world boxes may show."""
        if self.patches:
            return self.patches.touched_by(cell_corners(self.pixel_boxes(boxes), self.size))
        return overlap(boxes, self.padded_box(SPILL / self.scale))

    def padded_box(self, margin: float) -> Box:
        left, bottom, right, top = self.world_box
        return left - margin, bottom - margin, right + margin, top + margin

    @property
    def boxes(self) -> Array:
        """The pixels to draw, from the viewport's corner."""
        return self.patches.boxes if self.patches else np.array([[0, 0, *self.size]])

    @property
    def is_upright(self) -> bool:
        return abs(self.matrix[1]) + abs(self.matrix[4]) <= 1e-9 * abs(self.matrix[0])

    @cached_property
    def to_world(self) -> tuple[float, ...]:
        """A pixel's step across, its step up, and the viewport's corner: each an x and a y in the world."""
        m, (width, height) = self.matrix, self.size
        determinant = m[0] * m[5] - m[1] * m[4]
        a, b, c, d = (value / determinant for value in (m[5], -m[1], -m[4], m[0]))
        x, y = -1 - m[12], -1 - m[13]
        return 2 * a / width, 2 * b / width, 2 * c / height, 2 * d / height, a * x + c * y, b * x + d * y

    @cached_property
    def framebuffer(self) -> int:
        return integers(gl.GL_DRAW_FRAMEBUFFER_BINDING)[0]

    @cached_property
    def is_multisampled(self) -> bool:
        """Ask while its framebuffer is bound."""
        return integers(gl.GL_SAMPLE_BUFFERS)[0] > 0

    @cached_property
    def scissor(self) -> Rect:
        """The part of the viewport that the game lets us draw on, as left, bottom, right and top."""
        x, y, width, height = integers(gl.GL_SCISSOR_BOX, 4)
        x, y = x - self.viewport[0], y - self.viewport[1]
        return max(x, 0), max(y, 0), min(x + width, self.size[0]), min(y + height, self.size[1])

    @contextmanager
    def within(self, box: Sequence[int]) -> Iterator[None]:
        """Narrow the scissor to a box of pixels."""
        before = integers(gl.GL_SCISSOR_BOX, 4)
        left, bottom = map(max, box[:2], self.scissor[:2])
        right, top = map(min, box[2:], self.scissor[2:])
        gl.glScissor(
            self.viewport[0] + left, self.viewport[1] + bottom, max(right - left, 0), max(top - bottom, 0)
        )
        try:
            yield
        finally:
            gl.glScissor(*before)

    @contextmanager
    def lent(self) -> Iterator[None]:
        """For a game's own drawing in the middle of ours. Arcade's shapes use whatever blend is set."""
        set_blend(OVER)
        yield
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)


class PerView(Generic[T]):
    """What is kept for each of the last few views, so that a minimap does not undo the main picture's."""

    def __init__(self, make: Callable[[Device], T]) -> None:
        self._make = make
        self._made: dict[tuple[Device, int, Rect], T] = {}

    def of(self, view: View) -> T:
        key = view.device, view.framebuffer, view.viewport
        made = self._made.pop(key, None)
        if made is None:
            others = [old for old in self._made if old[0] is view.device][-2:]
            self._made, made = {old: self._made[old] for old in others}, self._make(view.device)
        self._made[key] = made
        return made

    def clear(self) -> None:
        self._made.clear()
