"""Taking and comparing pictures. A failed comparison leaves its evidence in picture-failures/."""

import os
import re
from pathlib import Path

import arcade
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf._compat.opengl import gl

GREY = (90, 100, 110, 255)


class Canvas:
    """Pictures are RGB integers indexed [y, x], with y up, as the world is."""

    def __init__(self, window):
        self.window = window
        self.camera = arcade.Camera2D()

    def shot(self, *drawables, background=GREY):
        """Clear, draw each (a function, or anything with `draw`), and read. `pp.counters` has its cost."""
        self.window.ctx.screen.use()
        self.window.clear(color=background, viewport=(0, 0, *self.window.get_size()))
        self.camera.use()
        pp.counters.reset()
        for drawable in drawables:
            getattr(drawable, "draw", drawable)()
        return read(self.window.ctx.screen)


def _resolved(screen):
    """From a multisampled window, Mesa reads one sample of each pixel but copies their mean."""
    texture = screen.ctx.texture(screen.size)
    with screen.activate():
        texture.use(screen.ctx.default_texture_unit)
        gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, 0, 0, *screen.size)
    return texture.read()


def read(framebuffer):
    width, height = framebuffer.size
    if framebuffer.is_default and framebuffer.ctx.window.config.samples:
        pixels = _resolved(framebuffer)
    else:
        pixels = framebuffer.read(viewport=(0, 0, width, height), components=4)
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3].astype(int)


def _decibels(squared_error):
    return 10 * np.log10(255**2 / max(squared_error, 1e-10))


def psnr(first, second):
    return _decibels(np.mean((first - second) ** 2))


def worst_tile(first, second):
    """The PSNR of the worst 16 x 16 tile. Tiles overlap by half, so that no seam halves a small fault."""
    errors = ((first - second) ** 2).mean(axis=-1)
    errors = np.pad(errors, [(0, -side % 8) for side in errors.shape])
    cells = errors.reshape(len(errors) // 8, 8, -1, 8).mean(axis=(1, 3))
    return _decibels(sliding_window_view(cells, (2, 2)).mean(axis=(2, 3)).max())


def _keep(first, second):
    folder = Path("picture-failures")
    folder.mkdir(exist_ok=True)
    name = re.sub(r"\W+", "_", os.environ.get("PYTEST_CURRENT_TEST", "picture").split("::")[-1])
    strip = np.hstack([first, second, np.minimum(abs(first - second) * 16, 255)])
    Image.fromarray(strip[::-1].astype(np.uint8)).save(folder / f"{name}.png")
    return folder / f"{name}.png"


def assert_same(first, second, within=2):
    """No channel of any pixel differs by more than `within` out of 255."""
    difference = abs(first - second).max(axis=-1)
    wrong = (difference > within).sum()
    assert not wrong, f"{wrong} pixels differ, by up to {difference.max()}: see {_keep(first, second)}"


def assert_alike(first, second, decibels=35, *, tile, where=None):
    """The PSNR of the whole is at least `decibels`, and that of its worst tile at least `tile`.

    The whole alone would pass without an icon or a word. `where` is a mask of the pixels that count.
    """
    whole = psnr(first, second) if where is None else psnr(first[where], second[where])
    if where is not None:
        second = np.where(where[..., None], second, first)
    worst = worst_tile(first, second)
    assert worst >= tile, f"{worst:.1f} dB in the worst tile: see {_keep(first, second)}"
    assert whole >= decibels, f"{whole:.1f} dB: see {_keep(first, second)}"


def assert_differs(first, second, by=20, pixels=10):
    assert (abs(first - second).max(axis=-1) >= by).sum() >= pixels, f"no change: see {_keep(first, second)}"


def assert_keeps_to_a_scissor(canvas, drawable, within=2):
    cut = arcade.Camera2D(scissor=arcade.LBWH(130, 150, 203, 140)).use
    flood = lambda: arcade.draw_lbwh_rectangle_filled(0, 0, 640, 480, arcade.color.WHITE)  # noqa: E731
    open_to_stock = canvas.shot(cut, flood, background=arcade.color.BLACK)
    whole, picture = canvas.shot(drawable), canvas.shot(cut, drawable)
    # With MSAA, llvmpipe lets half of each pixel through along two of the sides.
    assert_same(
        picture, np.select([open_to_stock == 255, open_to_stock == 0], [whole, GREY[:3]], picture), within
    )
    assert_same(canvas.shot(drawable), whole, within)


def _integers(name, count):
    values = (gl.GLint * count)()
    gl.glGetIntegerv(name, values)
    return list(values)


STATE = {
    1: """BLEND DEPTH_TEST CULL_FACE SCISSOR_TEST STENCIL_TEST BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA
    BLEND_DST_ALPHA BLEND_EQUATION_RGB BLEND_EQUATION_ALPHA DEPTH_WRITEMASK DEPTH_FUNC CURRENT_PROGRAM
    VERTEX_ARRAY_BINDING ACTIVE_TEXTURE TEXTURE_BINDING_2D DRAW_FRAMEBUFFER_BINDING
    READ_FRAMEBUFFER_BINDING""",
    4: "VIEWPORT SCISSOR_BOX COLOR_WRITEMASK",
}


def gl_state(ctx):
    state = {
        name: _integers(getattr(gl, f"GL_{name}"), n) for n, names in STATE.items() for name in names.split()
    }
    arcades = "active current_camera viewport scissor blend_func view_matrix projection_matrix"
    return state | {name: getattr(ctx, name) for name in arcades.split()}
