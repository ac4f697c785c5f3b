"""Where a frame is drawn, and the promise that GL state is left as it was found."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from pyglet import gl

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
REPLACE_BY_COVERAGE = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC1_ALPHA))
MULTIPLY_ADD = blend_with((gl.GL_ONE, gl.GL_SRC1_COLOR, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA))
MAX = blend_with((gl.GL_ONE, gl.GL_ONE), gl.GL_MAX)
SCREEN = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR))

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
