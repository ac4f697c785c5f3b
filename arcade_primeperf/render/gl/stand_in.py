"""A framebuffer in place of a hidden window's, whose pixels a driver is free to discard undrawn."""

from typing import Any

from ..._compat.opengl import gl
from ..._compat.window import replace_screen
from .device import Device
from .targets import blank_texture

_FRAMEBUFFER_FLIP_Y_MESA = 0x8BBB


def draw_offscreen() -> None:
    """From now on, all that is drawn on the current window goes to a framebuffer of a window's format."""
    device = Device.current()
    size = device.ctx.screen.size
    color, depth = blank_texture(device, size, bgra=True), device.ctx.depth_texture(size)
    framebuffer: Any = device.ctx.framebuffer(color_attachments=[color], depth_attachment=depth)
    device.window_framebuffer = framebuffer.glo.value
    replace_screen(device.ctx, framebuffer)
    # Mesa stores a window top row first, and in software that decides which blits are plain copies.
    if "GL_MESA_framebuffer_flip_y" in device.ctx.extensions:
        gl.glFramebufferParameteri(gl.GL_FRAMEBUFFER, _FRAMEBUFFER_FLIP_Y_MESA, 1)
