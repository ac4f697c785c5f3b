"""Leaves GL state as it was found."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import arcade

from ..._compat.opengl import checked_gl, gl
from .blend import OVER, forget_blend, set_blend
from .device import Device, integer
from .view import View

_FLAGS = gl.GL_BLEND, gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST
# Blend factors and equations, bindings, whether it is multisampled, and then two rectangles.
_SAVED = """BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB
BLEND_EQUATION_ALPHA CURRENT_PROGRAM VERTEX_ARRAY_BINDING ACTIVE_TEXTURE DRAW_FRAMEBUFFER_BINDING
READ_FRAMEBUFFER_BINDING SAMPLE_BUFFERS VIEWPORT SCISSOR_BOX"""
_FOUND = (ctypes.c_int * 20)()
_QUERIES = [
    (getattr(gl, f"GL_{name}"), ctypes.pointer(ctypes.c_int.from_buffer(_FOUND, 4 * at)))
    for name, at in zip(_SAVED.split(), (*range(13), 16), strict=True)
]


def _outputs() -> Any:
    """The bound framebuffer's draw buffers."""
    count = integer(gl.GL_MAX_DRAW_BUFFERS)
    return (gl.GLenum * count)(*(integer(gl.GL_DRAW_BUFFER0 + index) for index in range(count)))


def _pixel_ratio(device: Device, framebuffer: int, size: list[int]) -> float:
    """A game's framebuffer of the window's size is taken to be on its way to the window."""
    window = device.ctx.window
    ratio: float = window.get_pixel_ratio()
    return ratio if ratio == 1 or not framebuffer or (*size,) == window.get_framebuffer_size() else 1.0


@contextmanager
def active_view(depth_test: bool = False) -> Iterator[View]:
    """The active framebuffer under the active camera. With `depth_test`, the game's depth test applies."""
    device = Device.current()
    flags = list(map(gl.glIsEnabled, _FLAGS))
    for name, place in _QUERIES:
        gl.glGetIntegerv(name, place)
    found = _FOUND[:]
    factors, equations, (program, vertex_array, unit, drawn, read, samples) = (
        found[:4],
        found[4:6],
        found[6:12],
    )
    viewport, scissor = found[12:16], found[16:]

    # Arcade keeps the scissor test on, and so do we, but other libraries may have turned it off.
    x, y, width, height = scissor if flags[3] else viewport
    x, y = x - viewport[0], y - viewport[1]
    allowed = max(x, 0), max(y, 0), min(x + width, viewport[2]), min(y + height, viewport[3])
    matrix = tuple(device.ctx.projection_matrix @ device.ctx.view_matrix)
    ratio = _pixel_ratio(device, drawn, viewport[2:])
    view = View(device, matrix, tuple(viewport), drawn, allowed, samples > 0, ratio)
    view.tests_depth = bool(flags[1] and depth_test)
    # Blits would fill every attachment, and dual-source blending allows only one.
    outputs = _outputs() if drawn and integer(gl.GL_DRAW_BUFFER1) else None
    try:
        forget_blend()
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
        forget_blend()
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
    matrix, device = (across, 0, 0, 0, 0, up, 0, 0, 0, 0, 0, 0, -1, -1, 0, 1), outer.device
    view = View(
        device, matrix, (0, 0, *size), device.window_framebuffer, pixel_ratio=window.get_pixel_ratio()
    )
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
    forget_blend()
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
