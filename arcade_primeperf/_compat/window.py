"""Hooks for the moments at which a window sends no event, and mends for scaled screens."""

import math
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import arcade
import pyglet

from . import attached

Hooks = list[Callable[..., object]]
_LARGEST_SCALE = 5.001  # Windows goes up to 500%


def _before(window: arcade.Window, method: str) -> Hooks:
    """The functions to call before a method, with its arguments. One that returns True replaces the call."""

    def patch() -> Hooks:
        hooks, original = Hooks(), getattr(window, method)

        def patched(*args: Any) -> Any:
            return any(hook(*args) for hook in tuple(hooks)) or original(*args)

        setattr(window, method, patched)
        return hooks

    return attached(window, method, patch)


def before_flip(window: arcade.Window) -> Hooks:
    """For drawing over the game's frame. An `on_draw` handler of ours might run before the game's."""
    return _before(window, "flip")


def before_events(window: arcade.Window) -> Hooks:
    """For taking events from the game. A pushed handler would lie under each view that is shown later."""
    return _before(window, "dispatch_event")


def before_close(window: arcade.Window) -> Hooks:
    """No event comes when a game closes its window itself."""
    return _before(window, "close")


class Wheel:
    """Mends the place of a scroll, which pyglet gives in pixels on Windows, where all else is in points.

    That place is the mouse's last, multiplied by the screen's scale. One that is not, such as that of a
    scroll over an inactive window on macOS, is right as it is.
    """

    def __init__(self, window: arcade.Window) -> None:
        scale = getattr(window, "_mouse_scale", 1)
        self._mouse = window._mouse_x / scale, window._mouse_y / scale
        before_events(window).insert(0, self._listen)  # before any hook that may take the event

    @staticmethod
    def of(window: arcade.Window) -> "Wheel":
        return attached(window, "wheel", lambda: Wheel(window))

    def _listen(self, event: str, *args: Any) -> None:
        if event in ("on_mouse_motion", "on_mouse_drag"):
            self._mouse = args[0], args[1]

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where the mouse is, given the place that `on_mouse_scroll` was told."""
        scale = math.hypot(x, y) / (math.hypot(*self._mouse) or math.inf)
        is_scaled = 1 < scale <= _LARGEST_SCALE and math.dist((x / scale, y / scale), self._mouse) < 1e-6
        return self._mouse if is_scaled else (x, y)


def screen_size() -> tuple[float, float]:
    """In a window's units. Pyglet gives a screen's size in pixels, except on macOS."""
    screen = pyglet.display.get_display().get_default_screen()
    scale = 1 if sys.platform == "darwin" else screen.get_scale()
    return screen.width / scale, screen.height / scale


def replace_screen(ctx: arcade.ArcadeContext, framebuffer: arcade.gl.Framebuffer) -> None:
    """Whatever arcade would draw on the window, or read from it, now uses this framebuffer."""
    ctx._screen = framebuffer  # type: ignore[assignment]
    framebuffer.use()


def allow_late_imports() -> None:
    """`arcade.gui` and `arcade.future` import game controllers, which are left out when headless."""
    if arcade.headless:
        import_module("pyglet.window.xlib")
        vars(arcade).setdefault("ControllerManager", object)
