"""The promise that GL state is left as it was found."""

from collections.abc import Iterator
from contextlib import contextmanager

import arcade

from .device import Device, integers
from .opengl import gl
from .view import View

_FLAGS = (gl.GL_BLEND, gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST)
_FACTORS = (gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA)
_EQUATIONS = (gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA)
_BINDINGS = (gl.GL_CURRENT_PROGRAM, gl.GL_VERTEX_ARRAY_BINDING, gl.GL_ACTIVE_TEXTURE)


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
    # Arcade keeps the scissor test on, and so do we, but other libraries may have turned it off.
    idle_scissor = None if flags[-1] else integers(gl.GL_SCISSOR_BOX, 4)
    if idle_scissor:
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(x, y, width, height)
    if not depth_test:
        gl.glDisable(gl.GL_DEPTH_TEST)
    try:
        yield View(
            device, tuple(device.ctx.projection_matrix @ device.ctx.view_matrix), (x, y, width, height)
        )
    finally:
        for flag, enabled in zip(_FLAGS, flags, strict=True):
            (gl.glEnable if enabled else gl.glDisable)(flag)
        if idle_scissor:
            gl.glScissor(*idle_scissor)
        gl.glBlendFuncSeparate(*factors)
        gl.glBlendEquationSeparate(*equations)
        # The garbage collector may have deleted either of these meanwhile.
        gl.glUseProgram(program if gl.glIsProgram(program) else 0)
        gl.glBindVertexArray(vertex_array if gl.glIsVertexArray(vertex_array) else 0)
        gl.glActiveTexture(unit)


@contextmanager
def window_view(zoom: float = 1.0) -> Iterator[View]:
    """The whole window, in its own units. For use within `active_view`."""
    window = arcade.get_window()
    (width, height), size = window.get_size(), window.get_framebuffer_size()
    across, up = 2 * zoom / max(width, 1), 2 * zoom / max(height, 1)
    matrix = (across, 0, 0, 0, 0, up, 0, 0, 0, 0, 0, 0, -1, -1, 0, 1)
    with drawing_into(0, size):
        yield View(Device.current(), matrix, (0, 0, size[0], size[1]))


@contextmanager
def framebuffer_kept() -> Iterator[None]:
    """For binding by raw GL. Going through arcade would round the viewport on HiDPI screens."""
    drawn, read = integers(gl.GL_DRAW_FRAMEBUFFER_BINDING)[0], integers(gl.GL_READ_FRAMEBUFFER_BINDING)[0]
    viewport, scissor = integers(gl.GL_VIEWPORT, 4), integers(gl.GL_SCISSOR_BOX, 4)
    try:
        yield
    finally:
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, drawn)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, read)
        gl.glViewport(*viewport)
        gl.glScissor(*scissor)


@contextmanager
def drawing_into(framebuffer: int, size: tuple[int, int]) -> Iterator[None]:
    with framebuffer_kept():
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
        gl.glViewport(0, 0, *size)
        gl.glScissor(0, 0, *size)
        yield
