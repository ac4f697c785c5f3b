"""The settings panel: where it is in the window, which events are its own, and when it is repainted."""

from __future__ import annotations

import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

import arcade

from .._compat.window import Wheel, before_events
from ..render.gl.profiler import profiler
from ..settings import SWITCHES, settings
from .keys import Keys
from .look import MARGIN, Panes

if TYPE_CHECKING:
    from .widgets import Form

_MOUSE_EVENTS = {f"on_mouse_{name}" for name in ("motion", "press", "drag", "release", "scroll")}
_SMALLEST_SCALE = 0.2


class Panel:
    """The settings panel. Closed, it neither listens nor draws."""

    def __init__(self, window: arcade.Window, keys: Keys) -> None:
        self._window, self._keys, self._wheel = window, keys, Wheel.of(window)
        self._is_open = False
        self._held = 0  # the mouse buttons that went down on it
        self._panes = Panes()
        self._painted_for: object = None

    @property
    def is_open(self) -> bool:
        """Whether it is shown."""
        return self._is_open

    def open(self) -> None:
        """Show it."""
        if not self._is_open:
            self._is_open, self._held = True, 0
            for control in self._form.controls:
                control.hovered = control.pressed = False
            before_events(self._window).append(self._takes)

    def close(self) -> None:
        """Hide it."""
        if self._is_open:
            self._is_open = False
            before_events(self._window).remove(self._takes)

    def toggle(self) -> None:
        """Open or close it."""
        (self.close if self._is_open else self.open)()

    @cached_property
    def _form(self) -> Form:
        from .widgets import Form  # arcade.gui is slow to import

        return Form(self._window, self._keys, self.close)

    @property
    def rect(self) -> arcade.Rect:
        """In the window's top left corner, and shrunk if the window is too small for it."""
        root, (width, height) = self._form.root, self._window.size
        room = min((width - 2 * MARGIN) / root.width, (height - 2 * MARGIN) / root.height)
        wide, high = root.size * min(max(room, _SMALLEST_SCALE), 1)
        return arcade.LBWH(MARGIN, height - MARGIN - high, wide, high)

    def _takes(self, event: str, *args: Any) -> bool:
        """A drag belongs to whoever had its press, wherever it goes, so that neither side is left holding."""
        if event not in _MOUSE_EVENTS:
            return False
        (x, y, *rest), rect = args, self.rect
        if event == "on_mouse_scroll":
            x, y = self._wheel.place(x, y)
        is_ours = rect.point_in_rect((x, y))
        if event == "on_mouse_press":
            self._held = self._held | rest[0] if is_ours else self._held & ~rest[0]
        elif event == "on_mouse_drag":
            is_ours = bool(self._held & rest[2])
        elif event == "on_mouse_release":
            is_ours = bool(self._held & rest[0])
            self._held &= ~rest[0]
        if is_ours or event == "on_mouse_motion":
            scale = rect.width / self._form.root.width
            getattr(self._form, event)((x - rect.left) / scale, (y - rect.bottom) / scale, *rest)
        return is_ours

    def draw(self) -> None:
        form, rect = self._form, self.rect
        pointed = [(control.hovered, control.pressed) for control in form.controls]
        wanted = rect, pointed, copy.copy(settings), [self._keys[name] for name in SWITCHES]
        if wanted != self._painted_for:
            self._painted_for = wanted
            self._panes.clear()
            self._panes.panel(rect.left, rect.top, rect.width, rect.height)
            form.paint(self._panes, rect)
        with profiler.section("Settings panel"), profiler.paused():
            self._panes.draw()
