"""Makes arcade keep track of several windows.

Pyglet switches OpenGL to the window that it draws. Arcade goes on using the window that was opened last, and
has none at all once any window has closed. With these patches, `arcade.get_window()` is the window that
OpenGL draws in, and that is the one whose event is being handled. A program with one window sees no change.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any

import arcade
import pyglet


def _is_open(window: Any) -> bool:
    """False, too, for one of arcade's that is still being made."""
    return hasattr(window, "ctx") and not window.closed


def is_current(window: Any) -> bool:
    return window.context is not None and window.context is pyglet.gl.current_context


def _current() -> Any:
    return next(filter(is_current, pyglet.app.windows), None)


def _return_to(window: Any) -> None:
    if window in pyglet.app.windows and not is_current(window):
        window.switch_to()


@contextmanager
def switched_to(window: Any) -> Iterator[None]:
    """OpenGL and arcade use this window within the block."""
    before = window if is_current(window) else _current()
    _return_to(window)
    try:
        yield
    finally:
        _return_to(before)


def _tell_arcade(window: Any) -> None:
    if _is_open(window):
        arcade.set_window(window)
        arcade.ArcadeContext.activate(window.ctx)


@cache
def follow_windows() -> None:
    """The class is patched, since a window's first event may come before we have heard of that window."""
    kind: Any = arcade.Window
    stock_switch_to, stock_dispatch_event, stock_close = kind.switch_to, kind.dispatch_event, kind.close

    @wraps(stock_switch_to)
    def switch_to(window: arcade.Window) -> None:
        stock_switch_to(window)
        _tell_arcade(window)

    @wraps(stock_dispatch_event)
    def dispatch_event(window: arcade.Window, *args: Any) -> Any:
        if not _is_open(window):
            return stock_dispatch_event(window, *args)
        with switched_to(window):
            return stock_dispatch_event(window, *args)

    @wraps(stock_close)
    def close(window: arcade.Window) -> None:
        if window.closed:  # pyglet closes it again when it is collected
            return
        before = _current()
        stock_close(window)
        pyglet.clock.unschedule(window._dispatch_frame)  # arcade would go on updating it
        for other in [*filter(_is_open, (before, *pyglet.app.windows))][:1]:
            other.switch_to()

    kind.switch_to, kind.dispatch_event, kind.close = switch_to, dispatch_event, close
    _tell_arcade(_current())
