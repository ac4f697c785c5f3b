"""`primeperf view`: a map in a window, with keys to try it, edit it and save it."""

import math
import sys
import time
from itertools import pairwise
from pathlib import Path

import arcade
from arcade import key

from ..formats.errors import MapError, one_line
from ..formats.loading import build_map
from ..formats.saved import is_saved_table
from ..scene.token import Token
from ..scene.viewpoint import Viewpoint
from ..scene.wall import KINDS
from ..tabletop import Tabletop
from ..tools.controls import Controls
from ..ui.look import ACCENT, FAINT, LINE, MARGIN, SIZE, TEXT, Panes
from .open_map import OpenMap

_LOOKING = "P players' view · S second screen · N night · T torch · W walls · G grid · F fit"
_PLAYING = "Drag tokens · click doors · Alt-drag reveals · E edit · D draw walls"
_EDITING = "Drag lights, notes and walls · Del deletes · D draw walls · E done"
_DRAWING = "Drag to draw: {} · D next kind · Del deletes · E done"
_KEEPING = "Ctrl+Z undo · Ctrl+Y redo · Ctrl+S save"
_COMMAND = key.MOD_CTRL | key.MOD_COMMAND
_CLOSING_KEYS = key.LALT, key.RALT, key.F4, key.LCOMMAND, key.RCOMMAND, key.Q
_NEXT_KIND = dict(pairwise([None, *KINDS, None]))
_PLAYERS = Viewpoint(game_master=False)
_LETTER_WIDTH = 0.5 * SIZE  # on average
_BACKGROUND = (18, 18, 22)
_NIGHT = 0.8
_PROGRESS_INTERVAL = 0.1  # seconds; each flip may wait for the display


def _fit(controls: Controls) -> None:
    controls.camera_controller.fit(controls.table.extent(), MARGIN)


class SecondScreen(arcade.Window):
    """The players' window. It has no words of ours on it, and of the keys only F."""

    def __init__(self, shown: OpenMap, size: tuple[int, int]) -> None:
        super().__init__(*size, "arcade_primeperf: players", resizable=True, antialiasing=False)
        self.controls = Controls(shown.table, arcade.Camera2D(), viewpoint=_PLAYERS, history=shown.history)
        _fit(self.controls)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F:
            _fit(self.controls)

    def on_draw(self) -> None:
        self.clear()
        with self.controls.camera.activate():
            self.controls.table.draw(_PLAYERS)


class Viewer(arcade.View):
    def __init__(
        self,
        window: arcade.Window,
        path: Path,
        data: Path | None,
        level: str | None,
        grid_size: float | None = None,
        shows_help: bool = True,
    ) -> None:
        super().__init__(window, background_color=_BACKGROUND)
        self._shows_help = shows_help
        self._path, self._data, self._grid_size = path, data, grid_size
        self._sign = Panes()
        self._progress_drawn = -math.inf
        self._floors: dict[int, OpenMap] = {}  # those that were left with edits in them
        self._load(level)
        self.camera = arcade.Camera2D()
        self.controls = Controls(self.table, self.camera, window, history=self.map.history)
        self._second: SecondScreen | None = None
        self._own_icons: bool | str = False  # the table's `show_icons`, while editing shows them
        self._s_saved = self._was_warned = False
        self._write_help()
        _fit(self.controls)

    @property
    def table(self) -> Tabletop:
        return self.map.table

    @property
    def probe(self) -> Token | None:
        return self.map.probe

    def _load(self, level: str | int | None) -> None:
        if isinstance(level, int) and level in self._floors:
            self.map, self._level = self._floors[level], level
            return
        build = build_map(self._path, self._data, level, self._draw_progress, self._grid_size)
        for warning in build.warnings():
            print(f"primeperf: {warning}", file=sys.stderr)
        self.map = OpenMap(build.table, self._path, is_saved_table(self._path))
        self._levels, self._level = build.levels, build.level

    def _draw_progress(self, done: float, step: str) -> None:
        """Nothing says beforehand how long an image will take, so those steps are always shown."""
        window, now = self.window, time.perf_counter()
        if "image" not in step and now - self._progress_drawn < _PROGRESS_INTERVAL:
            return
        self._progress_drawn = now
        if window.current_view is not self:  # or we are inside an event already
            window.dispatch_events()
        if window.closed:
            raise SystemExit
        x, y, sign = window.width / 2, window.height / 2, self._sign
        sign.clear()
        sign.fit(0, 0)
        sign.text(one_line(self._path.name, 60), x, y + 32, 20, TEXT)
        sign.rect(x, y, 360, 8, ACCENT, radius=4, filled=0.05 + 0.85 * done, back=(48, 50, 60))
        sign.text(step if done < 1 else "Drawing", x, y - 24, SIZE, FAINT)
        self.clear()
        sign.draw()
        window.flip()

    def _write_help(self, news: str = "") -> None:
        """`news` takes the place of the upper line, until the next key or click."""
        looking = _LOOKING
        if len(self._levels) > 1:
            looking += f" · PgUp, PgDn floor ({one_line(self._levels[self._level], 30)})"
        editing = _PLAYING
        if self.controls.edit:
            kind = self.controls.draw_walls
            editing = _DRAWING.format(kind) if kind else _EDITING
        lines = looking, news or f"{editing} · {_KEEPING}"
        width, height = max(map(len, lines)) * _LETTER_WIDTH + 2 * MARGIN, 2 * LINE + MARGIN
        self._sign.clear()
        self._sign.fit(width, height)
        self._sign.panel(MARGIN, MARGIN + height, width, height)
        for row, (words, color) in enumerate(zip(lines, (TEXT, ACCENT if news else TEXT), strict=True)):
            y = 1.5 * MARGIN + (row + 0.5) * LINE
            self._sign.text(words, 2 * MARGIN, y, SIZE, color, align="left", columns=1000)

    @property
    def second_screen(self) -> SecondScreen | None:
        """While it is open."""
        return None if self._second is None or self._second.closed else self._second

    def _change_level(self, step: int) -> None:
        before, was_editing = self.map, self.controls.edit
        if before.is_in_use:
            self._floors[self._level] = before
        self._load((self._level + step) % len(self._levels))
        self._set_editing(False)  # of the floor that the controls still have
        if self.probe and before.probe:
            self.probe.position = before.probe.position
        self.table.game_master, self.table.walls.visible = (
            before.table.game_master,
            before.table.walls.visible,
        )
        for controls in (self.controls, *([self.second_screen.controls] if self.second_screen else [])):
            controls.table, controls.history = self.table, self.map.history
        self._set_editing(was_editing)

    def _set_editing(self, is_on: bool, drawing: str | None = None) -> None:
        table, controls = self.controls.table, self.controls
        if is_on and not controls.edit:
            self._own_icons, table.lights.show_icons = (
                table.lights.show_icons,
                table.lights.show_icons or "game_master",
            )
            table.game_master = table.walls.visible = self.map.is_in_use = True
        elif controls.edit and not is_on:
            table.lights.show_icons = self._own_icons
        controls.edit, controls.draw_walls = is_on, drawing

    def _delete(self) -> None:
        """What is under the mouse."""
        table, thing = self.table, self.controls.hovered
        with self.map.history.step():
            for things in (table.tokens, table.walls, table.notes, table.lights, table.marks, table.overlays):
                if thing in things:
                    things.remove(thing)

    def _save(self) -> str:
        lights = self.table.lights
        shown = lights.show_icons
        lights.show_icons = self._own_icons if self.controls.edit else shown
        try:
            return f"Saved {one_line(self.map.save(), 140)}"
        except (MapError, OSError) as error:
            return f"Not saved: {one_line(error, 150)}"
        finally:
            lights.show_icons = shown

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._s_saved = bool(modifiers & _COMMAND) if symbol == key.S else self._s_saved
        self._was_warned &= symbol in _CLOSING_KEYS
        news = ""
        try:
            if modifiers & _COMMAND:
                news = self._command(symbol, modifiers)
            else:
                self._key(symbol)
        except MapError as error:  # from another floor
            news = one_line(error, 160)
        if not self._was_warned:
            self._write_help(news)

    def _command(self, symbol: int, modifiers: int) -> str:
        history = self.map.history
        if symbol == key.S:
            return self._save()
        if symbol == key.Y or (symbol == key.Z and modifiers & key.MOD_SHIFT):
            return "" if history.redo() else "Nothing to redo"
        return "Nothing to undo" if symbol == key.Z and not history.undo() else ""

    def _key(self, symbol: int) -> None:
        table = self.table
        if symbol == key.P:
            table.game_master = not table.game_master
        elif symbol == key.N:
            own = self.map.own_darkness
            table.darkness = (0 if own > 0.5 else _NIGHT) if table.darkness == own else own
        elif symbol == key.T and self.probe and self.probe.light:
            self.probe.light.hidden = not self.probe.light.hidden
        elif symbol == key.W:
            table.walls.visible = not table.walls.visible
        elif symbol == key.G and (grid := table.grid):
            # A scene whose image has a grid painted on it keeps its own clear.
            grid.visible = not (grid.visible and grid.color.a)
            grid.color = grid.color.replace(a=grid.color.a or 64)
        elif symbol == key.F:
            _fit(self.controls)
        elif symbol == key.E:
            self._set_editing(not self.controls.edit)
        elif symbol == key.D:
            self._set_editing(True, _NEXT_KIND[self.controls.draw_walls])
        elif symbol in (key.DELETE, key.BACKSPACE) and self.controls.edit and table.game_master:
            self._delete()
        elif symbol in (key.PAGEUP, key.PAGEDOWN) and len(self._levels) > 1:
            self._change_level(1 if symbol == key.PAGEUP else -1)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """A window that opened at the press would take the release, and the key would seem to stay down."""
        if symbol != key.S or self._s_saved:
            return
        if self.second_screen:
            self.second_screen.close()
        else:
            self._second = SecondScreen(self.map, self.window.size)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._was_warned = False
        self._write_help()

    def on_resize(self, width: int, height: int) -> None:
        self._write_help()

    def on_close(self) -> bool:
        """True keeps the window open."""
        if not self._was_warned and any(each.is_unsaved for each in (self.map, *self._floors.values())):
            self._was_warned, where = True, "" if self.map.is_unsaved else " on another floor"
            self._write_help(f"There are unsaved edits{where}. Ctrl+S saves; closing again discards them.")
            return True
        if self.second_screen:
            self.second_screen.close()
        return False

    def on_update(self, delta_time: float) -> None:
        self.table.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        with self.camera.activate():
            self.table.draw()
        if self._shows_help:
            self._sign.draw()
