"""Taking and comparing pictures. A failed comparison leaves its evidence in picture-failures/."""

import os
import re
from pathlib import Path

import arcade
import numpy as np
from PIL import Image

import arcade_primeperf as pp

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


def read(framebuffer):
    width, height = framebuffer.size
    pixels = framebuffer.read(viewport=(0, 0, width, height), components=4)
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3].astype(int)


def psnr(first, second):
    return 10 * np.log10(255**2 / max(np.mean((first - second) ** 2), 1e-10))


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


def assert_alike(first, second, decibels=35):
    assert psnr(first, second) >= decibels, f"{psnr(first, second):.1f} dB: see {_keep(first, second)}"


def assert_differs(first, second, by=20, pixels=10):
    assert (abs(first - second).max(axis=-1) >= by).sum() >= pixels, f"no change: see {_keep(first, second)}"
