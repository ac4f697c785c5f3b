"""Leaves GL state as it was found."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import arcade

from ..._compat.opengl import checked_gl, gl
from .blend import OVER, set_blend
from .device import Device, integer, integers
from .view import View

_FLAGS = gl.GL_BLEND, gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST
_FACTORS = gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA
_EQUATIONS = gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA
_BINDINGS = gl.GL_CURRENT_PROGRAM, gl.GL_VERTEX_ARRAY_BINDING, gl.GL_ACTIVE_TEXTURE
_FRAMEBUFFERS = gl.GL_DRAW_FRAMEBUFFER_BINDING, gl.GL_READ_FRAMEBUFFER_BINDING


def _outputs() -> Any:
    """The bound framebuffer's draw buffers."""
    count = integer(gl.GL_MAX_DRAW_BUFFERS)
    return (gl.GLenum * count)(*(integer(gl.GL_DRAW_BUFFER0 + index) for index in range(count)))


@contextmanager
def active_view(depth_test: bool = False) -> Iterator[View]:
    """The active framebuffer under the active camera. With `depth_test`, the game's depth test applies."""
    device = Device.current()
    flags = list(map(gl.glIsEnabled, _FLAGS))
    factors, equations = list(map(integer, _FACTORS)), list(map(integer, _EQUATIONS))
    (program, vertex_array, unit), (drawn, read) = map(integer, _BINDINGS), map(integer, _FRAMEBUFFERS)
    viewport, scissor = integers(gl.GL_VIEWPORT), integers(gl.GL_SCISSOR_BOX)

    # Arcade keeps the scissor test on, and so do we, but other libraries may have turned it off.
    x, y, width, height = scissor if flags[3] else viewport
    x, y = x - viewport[0], y - viewport[1]
    allowed = max(x, 0), max(y, 0), min(x + width, viewport[2]), min(y + height, viewport[3])
    matrix = tuple(device.ctx.projection_matrix @ device.ctx.view_matrix)
    view = View(device, matrix, tuple(viewport), drawn, allowed, integer(gl.GL_SAMPLE_BUFFERS) > 0)
    view.tests_depth = bool(flags[1] and depth_test)
    # Blits would fill every attachment, and dual-source blending allows only one.
    outputs = _outputs() if drawn and integer(gl.GL_DRAW_BUFFER1) else None
    try:
        if outputs:
            view.only_output = outputs[0]
            view.bind()
        if not flags[3]:
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glScissor(*viewport)
        if flags[2]:
            gl.glDisable(gl.GL_CULL_FACE)
        if flags[1] and not depth_test:
            gl.glDisable(gl.GL_DEPTH_TEST)
        yield view
    finally:
        for flag, enabled in zip(_FLAGS, flags, strict=True):
            (gl.glEnable if enabled else gl.glDisable)(flag)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, drawn)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, read)
        if outputs:
            gl.glDrawBuffers(len(outputs), outputs)
        gl.glViewport(*viewport)
        gl.glScissor(*scissor)
        gl.glBlendFuncSeparate(*factors)
        gl.glBlendEquationSeparate(*equations)
        # The garbage collector may have deleted either of these meanwhile.
        gl.glUseProgram(program if gl.glIsProgram(program) else 0)
        gl.glBindVertexArray(vertex_array if gl.glIsVertexArray(vertex_array) else 0)
        checked_gl.glActiveTexture(unit)


@contextmanager
def window_view(outer: View, zoom: float = 1.0) -> Iterator[View]:
    """The whole window, in its own units."""
    window = arcade.get_window()
    (width, height), size = window.get_size(), window.get_framebuffer_size()
    across, up = 2 * zoom / max(width, 1), 2 * zoom / max(height, 1)
    view = View(outer.device, (across, 0, 0, 0, 0, up, 0, 0, 0, 0, 0, 0, -1, -1, 0, 1), (0, 0, *size), 0)
    view.bind()
    view.is_multisampled = integer(gl.GL_SAMPLE_BUFFERS) > 0
    try:
        yield view
    finally:
        outer.bind()


@contextmanager
def game_drawing(view: View) -> Iterator[None]:
    """For a game's own drawing in the middle of ours. Arcade's shapes use whatever blend is set."""
    set_blend(OVER)
    yield
    ignore_depth()
    gl.glDisable(gl.GL_CULL_FACE)
    view.bind()


@contextmanager
def clip_distances() -> Iterator[None]:
    for index in range(4):
        gl.glEnable(gl.GL_CLIP_DISTANCE0 + index)
    try:
        yield
    finally:
        for index in range(4):
            gl.glDisable(gl.GL_CLIP_DISTANCE0 + index)


def ignore_depth() -> None:
    gl.glDisable(gl.GL_DEPTH_TEST)
