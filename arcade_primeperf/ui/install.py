"""The one line that gives a game the keys, the panels and saved settings."""

from __future__ import annotations

import atexit
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

import arcade

from .. import checks
from .._compat import attached
from .._compat.window import before_close, before_flip
from ..render.gl.device import check_driver
from ..render.gl.profiler import profiler
from ..scene.fields import Field
from ..settings import SWITCHES, settings
from .keys import ACTIONS, Binding, Keys
from .look import ACCENT, FAINT, LINE, MARGIN, OFF, ON, PADDING, SIZE, TEXT, Panes
from .overlay import overlay
from .panel import Panel

if TYPE_CHECKING:
    from .saved import SavedSettings

_TOAST_SECONDS = 1.6


class Installed(checks.Strict):
    """What `install` returns.

    Attributes:
        keys: `keys[action] = key` rebinds.
        panel: The settings `Panel`.
        saved: With an `app`, its `path` is the file of saved settings.
        shows_legend: Whether the keys are listed on the screen.
    """

    window: arcade.Window
    keys = Field(checks.instance(Keys))
    panel = Field(checks.instance(Panel))
    saved: SavedSettings | None
    shows_legend = Field(checks.flag)

    def __init__(self, window: arcade.Window, keys: Keys, saved: SavedSettings | None) -> None:
        self.window, self.keys, self.saved = window, keys, saved
        self.panel = Panel(window, keys)
        self.shows_legend = False
        self._sign = Panes()
        self._toast: tuple[str, bool] | None = None
        self._toast_ends = 0.0
        self._written_for: object = None
        window.push_handlers(on_key_press=self._on_key_press)
        overlay.attach(window)
        before_flip(window).append(self._end_frame)
        before_close(window).append(self.remove)
        overlay.keys = keys
        if saved:
            saved.load()
            atexit.register(saved.save)

    def remove(self) -> None:
        """Take the keys and the panels off the window, and stop saving."""
        if self._end_frame in before_flip(self.window):
            self.window.remove_handler("on_key_press", self._on_key_press)
            before_flip(self.window).remove(self._end_frame)
            before_close(self.window).remove(self.remove)
            if overlay.keys is self.keys:
                overlay.keys = None
            self.panel.close()
            if self.saved:
                self.saved.save()
                atexit.unregister(self.saved.save)

    def _on_key_press(self, symbol: int, modifiers: int) -> None:
        """It returns nothing, so the game sees every key too."""
        action = self.keys.action(symbol, modifiers)
        if action in SWITCHES:
            setattr(settings, action, not getattr(settings, action))
            self._announce(action, getattr(settings, action))
        elif action == "all":
            on = not all(settings.switches().values())
            settings.set_all(on)
            self._announce("all switches", on)
        elif action == "hull_view":
            settings.show_hulls = not settings.show_hulls
        elif action == "panel":
            self.panel.toggle()
        elif action == "overlay":
            overlay.keys = self.keys
            overlay.toggle()
        elif action == "legend":
            self.shows_legend = not self.shows_legend

    def _announce(self, name: str, on: bool) -> None:
        self._toast, self._toast_ends = (name, on), time.perf_counter() + _TOAST_SECONDS

    def _end_frame(self) -> None:
        if self.saved:
            self.saved.save_soon()
        if self.panel.is_open:  # it shows all that the notices would, and in their place
            self.panel.draw()
        else:
            self._draw_notices()

    def _draw_notices(self) -> None:
        if self._toast and time.perf_counter() > self._toast_ends:
            self._toast = None
        if not (self._toast or self.shows_legend):
            return
        legend = [(self.keys.label(action), action) for action in ACTIONS] if self.shows_legend else []
        wanted = self._toast, legend, self.window.size
        if wanted != self._written_for:
            self._written_for = wanted
            self._sign.clear()
            self._write_legend(legend)
            if self._toast:
                self._write_toast(*self._toast)
        with profiler.paused():
            self._sign.draw()

    def _write_toast(self, name: str, on: bool) -> None:
        x, top = self.window.width / 2, self.window.height - 6 * MARGIN
        self._sign.panel(x - 120, top, 240, 38)
        self._sign.text(f"{name} {'on' if on else 'off'}", x, top - 19, 17, ON if on else OFF)

    def _write_legend(self, legend: list[tuple[str, str]]) -> None:
        if not legend:
            return
        left, top = MARGIN, self.window.height - MARGIN
        self._sign.panel(left, top, 500, 2 * PADDING + len(legend) * LINE)
        for line, (label, action) in enumerate(legend):
            y = top - PADDING - (line + 0.5) * LINE
            for text, x, color in ((label, 0, ACCENT), (action, 84, TEXT), (ACTIONS[action], 196, FAINT)):
                self._sign.text(text, left + PADDING + x, y, SIZE, color, align="left")


def install(
    window: arcade.Window | None = None, *, keys: Mapping[str, Binding] | None = None, app: str | None = None
) -> Installed:
    """Add the keys, the settings panel and the overlay to a window. A second call replaces the first.

    Args:
        window: The default is the current one.
        keys: By action: a key, a (key, modifiers) pair, or None to unbind it.
        app: The game's name. With it, settings are loaded from and saved in a folder of that name.
    """
    window = window or arcade.get_window()
    check_driver(window.ctx)
    bindings, saved = Keys(keys), None
    if app is not None:
        from .saved import SavedSettings  # msgspec is imported only by games that save

        saved = SavedSettings(app)
    current = attached(window, "installed", list[Installed])
    while current:
        current.pop().remove()
    current.append(Installed(window, bindings, saved))
    return current[0]
