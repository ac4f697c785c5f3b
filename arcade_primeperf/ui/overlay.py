"""The overlay: frame rate, a graph, the switches and what each layer costs."""

import math
import time
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any

import arcade

from .. import checks
from .._compat.window import before_close, before_events, before_flip
from ..render.gl.device import Device
from ..render.gl.gpu_clock import GpuClock
from ..render.gl.profiler import profiler
from ..scene.fields import Field
from ..settings import SWITCHES, settings
from .flips import FlipReport
from .keys import Keys
from .look import ACCENT, FAINT, LINE, MARGIN, OFF, ON, PADDING, SIZE, TEXT, Panes
from .report import HEADINGS, NO_TIMERS, cells, markdown_table, plain

_WIDTH, _GRAPH_HEIGHT, _BARS = 372, 44, 86
_REFRESH_SECONDS = 0.25  # figures that change faster cannot be read
_REFRESH_FRAMES, _LONGEST_WAIT = 10, 1.0  # rewriting it more often would weigh on the figures of a slow game
_ROW = 15  # the table's line height
_SIXTY_FPS = 1000 / 60


def _redrawn() -> str:
    share, reasons = profiler.redrawn
    return f"Redrew {share:.0%}: {reasons}" if reasons else f"Redrew {share:.0%}"


class Overlay(checks.Strict):
    """Closed, it neither times nor draws anything."""

    keys = Field(checks.optional(checks.instance(Keys)))  # shown beside the switches

    def __init__(self) -> None:
        self.keys = None
        self._sign, self._flips = Panes(), FlipReport()
        self._switch_rows: dict[str, arcade.Rect] = {}  # in the window's units
        self._window: arcade.Window | None = None  # it shows in one, and times them all
        self._is_pressed = False
        self._written_at, self._frames_shown = -math.inf, 0
        self._written_for: object = None

    @property
    def is_open(self) -> bool:
        """Whether it is timing and drawing."""
        return profiler.running

    def open(self) -> None:
        """Start timing, and show it over each frame of the current window."""
        if not self.is_open:
            profiler.start()
            self._written_for, self._flips, self._switch_rows = None, FlipReport(), {}
        with suppress(RuntimeError):  # no window yet; `install` attaches it
            self._window = arcade.get_window()
            self.attach(self._window)

    def close(self) -> None:
        """Hide it and stop timing."""
        profiler.running = False

    def toggle(self) -> None:
        """Open it or close it."""
        (self.close if self.is_open else self.open)()

    def attach(self, window: arcade.Window) -> None:
        self._window = self._window or window
        if self._end_frame not in before_flip(window):
            before_flip(window).append(self._end_frame)
            before_events(window).append(partial(self._takes, window))
            before_close(window).append(partial(self._leave, window))

    def _leave(self, window: arcade.Window) -> None:
        if window is self._window:
            self._window = None
            self.close()

    def _takes(self, window: arcade.Window, event: str, *args: Any) -> bool:
        """A click on a switch flips it, and neither its press nor its release reaches the game."""
        if window is not self._window:
            return False
        if event == "on_mouse_press" and args[2] == arcade.MOUSE_BUTTON_LEFT:
            rows = self._switch_rows.items() if self.is_open else ()
            name = next((name for name, rect in rows if rect.point_in_rect(args[:2])), None)
            self._is_pressed = name is not None
            if name:
                setattr(settings, name, not getattr(settings, name))
            return self._is_pressed
        if event == "on_mouse_release" and args[2] == arcade.MOUSE_BUTTON_LEFT and self._is_pressed:
            self._is_pressed = False
            return True
        return self._is_pressed and event == "on_mouse_drag"

    def section(self, name: str) -> AbstractContextManager[None]:
        """Gives what a game does in this `with` block a row of its own."""
        return profiler.section(checks.text("name", name))

    def snapshot(self) -> str:
        """The last second's table, as Markdown."""
        if not (rows := profiler.rows()):
            return "Nothing has been timed: open the overlay and draw some frames.\n"
        device, frame_ms = Device.current(), profiler.frame_ms()
        rate = f"{1000 / frame_ms:.1f} FPS, {frame_ms:.2f} ms a frame, on " if frame_ms else ""
        off = ", ".join(f"`{name}`" for name, on in settings.switches().items() if not on)
        paragraphs = [rate + plain(device.renderer), markdown_table(HEADINGS, [*cells(rows)])]
        paragraphs += f"{plain(_redrawn())}.", f"Switches off: {off or 'none'}."
        if not device.shared(GpuClock).available:
            paragraphs.append(NO_TIMERS)
        return "\n\n".join(paragraphs) + "\n"

    def _end_frame(self) -> None:
        if not self.is_open or (window := arcade.get_window()) is not self._window:
            return
        now = time.perf_counter()
        self._flips.look_for_flips(now)
        wanted = window.size, settings.switches(), bool(profiler.frames)
        self._frames_shown += 1
        wait = _REFRESH_SECONDS if self._frames_shown >= _REFRESH_FRAMES else _LONGEST_WAIT
        if wanted != self._written_for or now - self._written_at > wait:
            self._written_for, self._written_at, self._frames_shown = wanted, now, 0
            self._write(self._flips.lines(now))
        with profiler.section("Overlay"), profiler.paused():
            self._sign.draw()
        profiler.flipped()
        self._flips.end_frame()

    def _write(self, report: list[str]) -> None:
        sign, table = self._sign, [HEADINGS, *cells(profiler.rows())]
        notes = [(_redrawn(), FAINT), *((line, ON) for line in report)]
        notes += [(NO_TIMERS, OFF)] * (not Device.current().shared(GpuClock).available)
        switch_lines = (len(SWITCHES) + 1) // 2
        sign.clear()
        height = 2 * PADDING + 46 + _GRAPH_HEIGHT + (switch_lines + len(notes)) * LINE + len(table) * _ROW
        across, up = sign.fit(_WIDTH, height)
        left, top, zoom = across - MARGIN - _WIDTH, up - MARGIN, arcade.get_window().width / across
        sign.panel(left, top, _WIDTH, height)
        left, right, y = left + PADDING, left + _WIDTH - PADDING, top - PADDING - 9

        frame_ms = profiler.frame_ms()
        sign.text(f"{1000 / frame_ms:.0f} FPS" if frame_ms else "… FPS", left, y, 22, TEXT, align="left")
        sign.text(f"{frame_ms:.1f} ms a frame" if frame_ms else "", right, y, SIZE, FAINT, align="right")
        y -= 17 + _GRAPH_HEIGHT
        self._graph(left, right, y)
        y -= 16
        for index, (name, on) in enumerate(settings.switches().items()):
            column, line = divmod(index, switch_lines)
            x, at = left + column * 166, y - line * LINE
            sign.rect(x + 4, at, 8, 8, ON if on else None, radius=4, edge=ON if on else OFF, border=1.5)
            sign.text(name, x + 13, at, SIZE, TEXT if on else OFF, align="left")
            self._switch_rows[name] = arcade.LBWH(x - 4, at - LINE / 2, (162, 186)[column], LINE) * zoom
            if self.keys:
                sign.text(self.keys.label(name), x + (152, 178)[column], at, 11, FAINT, align="right")
        y -= switch_lines * LINE + 8
        for index, (name, *figures) in enumerate(table):
            color = FAINT if index == 0 else ACCENT if index == len(table) - 1 else TEXT
            sign.text(" ".join(name.split())[:24], left, y, SIZE, color, align="left")
            for figure, inset in zip(figures, (120, 52, 0), strict=True):
                sign.text(figure, right - inset, y, SIZE, color, align="right")
            y -= _ROW
        for line, (text, color) in enumerate(notes):
            sign.text(text[:52], left, y - line * LINE, SIZE, color, align="left")

    def _graph(self, left: float, right: float, bottom: float) -> None:
        lengths = [length for _, length in list(profiler.frames)[-_BARS:]]
        # The scale moves in steps, so that a switch's effect shows as a change of height.
        ceiling = _SIXTY_FPS * 2 ** max(math.ceil(math.log2(max([*lengths, 1]) / _SIXTY_FPS)), 0)
        width, middle = right - left, (left + right) / 2
        self._sign.rect(middle, bottom + _GRAPH_HEIGHT / 2, width, _GRAPH_HEIGHT, (255, 255, 255, 14))
        for age, length in enumerate(reversed(lengths)):
            height, step = max(length / ceiling * _GRAPH_HEIGHT, 1), width / _BARS
            color = ON if length < 1.1 * _SIXTY_FPS else ACCENT if length < 2.1 * _SIXTY_FPS else OFF
            self._sign.rect(right - (age + 0.5) * step, bottom + height / 2, step - 1, height, color)
        top = bottom + _GRAPH_HEIGHT
        self._sign.text(f"{ceiling:.0f} ms", left + 3, top - 8, 11, align="left", outlined=True)


overlay = Overlay()
