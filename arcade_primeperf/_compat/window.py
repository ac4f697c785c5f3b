"""Hooks for the moments at which a window sends no event."""

from collections.abc import Callable
from typing import Any

import arcade

from . import attached

Hooks = list[Callable[..., object]]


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


def allow_late_imports() -> None:
    """`arcade.gui` and `arcade.future` import game controllers, which are left out when headless."""
    if arcade.headless:
        import pyglet.window.xlib  # noqa: F401

        vars(arcade).setdefault("ControllerManager", object)
