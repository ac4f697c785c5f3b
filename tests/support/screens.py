"""Scaled screens: a real X server at any scale, and a headless window that reports one."""

import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

import arcade
import pytest

RATIOS = 1, 1.5, 2
ROOT = Path(__file__).parents[2]
needs_x = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


class XServer:
    """`size` is in points, and each point is `ratio` pixels."""

    def __init__(self, size, ratio):
        screen = "{}x{}x24".format(*(round(side * ratio) for side in size))
        # Without -noreset it restarts whenever its last client leaves, and forgets its scale.
        command = ["Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.display, self.ratio = ":" + self.server.stdout.readline().strip(), ratio
        self.environment = {name: value for name, value in os.environ.items() if name != "ARCADE_HEADLESS"}
        folders = os.pathsep.join([str(Path(__file__).parent), str(ROOT)])
        self.environment |= {"DISPLAY": self.display, "PYTHONPATH": folders}
        self._set_resources(f"Xft.dpi: {round(96 * ratio)}\n".encode())

    def _set_resources(self, text):
        """As xrdb does. The atoms are RESOURCE_MANAGER and STRING."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype, x11.XDefaultRootWindow.restype = ctypes.c_void_p, ctypes.c_ulong
        display = ctypes.c_void_p(x11.XOpenDisplay(self.display.encode()))
        names = map(ctypes.c_ulong, (x11.XDefaultRootWindow(display), 23, 31))
        x11.XChangeProperty(display, *names, 8, 0, text, len(text))
        x11.XCloseDisplay(display)

    def python(self, *arguments, **variables):
        """Returns what it printed."""
        command, environment = [sys.executable, *map(str, arguments)], self.environment | variables
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.server.terminate()
        self.server.communicate()


def mouse_to(window, x, y):
    """xdotool's words for a move to a place in a window at the screen's corner."""
    ratio = window.get_pixel_ratio()
    return "mousemove", round(x * ratio), round((window.height - y) * ratio)


class ScaledWindow(arcade.Window):
    """It answers as pyglet's windows do on Windows and X11, over a real framebuffer of that many pixels."""

    def __init__(self, size, ratio):
        self.ratio, self.pixels = ratio, tuple(int(side * ratio) for side in size)
        super().__init__(*self.pixels, visible=False, antialiasing=False)
        self._enable_event_queue = False  # as while the event loop runs
        self.dispatch_events()

    def get_pixel_ratio(self):
        return self.ratio

    def get_framebuffer_size(self):
        return self.pixels

    def get_size(self):
        return tuple(int(side / self.ratio) for side in self.pixels)
