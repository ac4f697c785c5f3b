"""Where a frame is drawn, and the promise that GL state is left as it was found."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import arcade
import numpy as np
from pyglet import gl

from ..geometry.arrays import Array
from .device import Device, integers

Rect = tuple[int, int, int, int]
Box = tuple[float, float, float, float]  # left, bottom, right, top
Blend = tuple[int, int, int, int, int] | None  # four factors and the equation


def blend_with(factors: tuple[int, ...], equation: int = gl.GL_FUNC_ADD) -> Blend:
    """From two or four factors, as arcade takes them."""
    if len(factors) not in (2, 4):
        raise ValueError(f"a blend function has 2 or 4 factors, not {factors!r}")
    return factors[0], factors[1], factors[-2], factors[-1], equation


STOCK = blend_with((gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA))
# Stock blending makes an opaque target translucent at every soft edge, which shows in screenshots.
OVER = blend_with((gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA))
PREMULTIPLIED_OVER = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA))
REPLACE_BY_COVERAGE = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC1_ALPHA))
MULTIPLY_ADD = blend_with((gl.GL_ONE, gl.GL_SRC1_COLOR, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA))
MAX = blend_with((gl.GL_ONE, gl.GL_ONE), gl.GL_MAX)
SCREEN = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR))

_SMOOTHING = (-4, -4, 4, 4)  # pixels by which outlines and smoothing may pass a box
_FLAGS = (gl.GL_BLEND, gl.GL_DEPTH_TEST, gl.GL_CULL_FACE)
_FACTORS = (gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA)
_EQUATIONS = (gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA)
_BINDINGS = (gl.GL_CURRENT_PROGRAM, gl.GL_VERTEX_ARRAY_BINDING, gl.GL_ACTIVE_TEXTURE)


def set_blend(blend: Blend) -> None:
    if blend is None:
        gl.glDisable(gl.GL_BLEND)
    else:
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(*blend[:4])
        gl.glBlendEquation(blend[4])


class View:
    """A camera's matrix and the pixels that it fills. Passes draw through one, whatever the target."""

    def __init__(self, device: Device, matrix: tuple[float, ...], viewport: Rect) -> None:
        self.device, self.matrix, self.viewport = device, matrix, viewport
        self.size = viewport[2:]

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
        m = self.matrix
        determinant = m[0] * m[5] - m[1] * m[4]
        x, y = (m[4] * m[13] - m[5] * m[12]) / determinant, (m[1] * m[12] - m[0] * m[13]) / determinant
        half_x, half_y = (
            (abs(m[5]) + abs(m[4])) / abs(determinant),
            (abs(m[1]) + abs(m[0])) / abs(determinant),
        )
        return x - half_x, y - half_y, x + half_x, y + half_y

    def pixels_of(self, box: Box, margin: int = 0) -> Rect:
        """The pixels of the viewport that a world box touches, from the viewport's corner."""
        m, spans = self.matrix, []
        for axis, size in enumerate(self.size):
            ends = [m[axis] * x + m[4 + axis] * y + m[12 + axis] for x in box[::2] for y in box[1::2]]
            low, high = ((min(max(end, -2), 2) + 1) * size / 2 for end in (min(ends), max(ends)))
            spans.append((max(math.floor(low) - margin, 0), min(math.ceil(high) + margin, size)))
        (left, right), (bottom, top) = spans
        return left, bottom, max(right - left, 0), max(top - bottom, 0)

    @cached_property
    def _boxes_to_pixels(self) -> tuple[Array, Array]:
        m, half = np.array(self.matrix).reshape(4, 4), np.array(self.size) / 2
        rising, falling = np.maximum(m[:2, :2] * half, 0), np.minimum(m[:2, :2] * half, 0)
        linear = np.vstack([np.hstack([rising, falling]), np.hstack([falling, rising])])
        return linear, np.tile((m[3, :2] + 1) * half, 2) + _SMOOTHING

    def pixel_boxes(self, boxes: Array) -> Array:
        """Round world boxes, from the viewport's corner, with room for their smoothed edges."""
        linear, offset = self._boxes_to_pixels
        with np.errstate(invalid="ignore"):  # a sprite at infinity is nowhere
            pixels: Array = boxes @ linear + offset
        return pixels

    def touches(self, boxes: Array) -> Array:
        """Which world boxes may show."""
        left, bottom, right, top = self.pixel_boxes(boxes).T
        touching: Array = (right > 0) & (top > 0) & (left < self.size[0]) & (bottom < self.size[1])
        return touching

    @contextmanager
    def lent(self) -> Iterator[None]:
        """For a game's own drawing in the middle of ours. Arcade's shapes use whatever blend is set."""
        set_blend(OVER)
        yield
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)


@contextmanager
def active_view(depth_test: bool = False) -> Iterator[View]:
    """The active framebuffer under the active camera. With `depth_test`, the game's depth test applies."""
    device = Device.current()
    flags = [gl.glIsEnabled(flag) for flag in _FLAGS]
    factors, equations, (program, vertex_array, unit) = (
        [integers(name)[0] for name in names] for names in (_FACTORS, _EQUATIONS, _BINDINGS)
    )
    x, y, width, height = integers(gl.GL_VIEWPORT, 4)
    gl.glDisable(gl.GL_CULL_FACE)
    if not depth_test:
        gl.glDisable(gl.GL_DEPTH_TEST)
    try:
        yield View(
            device, tuple(device.ctx.projection_matrix @ device.ctx.view_matrix), (x, y, width, height)
        )
    finally:
        for flag, enabled in zip(_FLAGS, flags, strict=True):
            (gl.glEnable if enabled else gl.glDisable)(flag)
        gl.glBlendFuncSeparate(*factors)
        gl.glBlendEquationSeparate(*equations)
        # Arcade may have collected the program meanwhile; GL keeps the name only while it is in use.
        gl.glUseProgram(program if gl.glIsProgram(program) else 0)
        gl.glBindVertexArray(vertex_array)
        gl.glActiveTexture(unit)


@contextmanager
def window_view() -> Iterator[View]:
    """The whole window, in its own units. For use within `active_view`."""
    window = arcade.get_window()
    (width, height), size = window.get_size(), window.get_framebuffer_size()
    matrix = (2 / max(width, 1), 0, 0, 0, 0, 2 / max(height, 1), 0, 0, 0, 0, 0, 0, -1, -1, 0, 1)
    with drawing_into(0, size):
        yield View(Device.current(), matrix, (0, 0, size[0], size[1]))


@contextmanager
def drawing_into(framebuffer: int, size: tuple[int, int]) -> Iterator[None]:
    """Bound by raw GL: going through arcade would round the viewport on HiDPI screens."""
    drawn, read = integers(gl.GL_DRAW_FRAMEBUFFER_BINDING)[0], integers(gl.GL_READ_FRAMEBUFFER_BINDING)[0]
    viewport, scissor = integers(gl.GL_VIEWPORT, 4), integers(gl.GL_SCISSOR_BOX, 4)
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
    gl.glViewport(0, 0, *size)
    gl.glScissor(0, 0, *size)
    try:
        yield
    finally:
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, drawn)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, read)
        gl.glViewport(*viewport)
        gl.glScissor(*scissor)
