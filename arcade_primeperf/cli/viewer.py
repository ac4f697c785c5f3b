"""`primeperf view`: a map in a window, with a probe token to try its lights and walls."""

import math
import sys
import time
from pathlib import Path

import arcade
from arcade import key

from ..formats import placeholders
from ..formats.errors import MapError, one_line
from ..formats.loading import build_map
from ..scene.light import Light
from ..scene.token import Token
from ..scene.viewpoint import Viewpoint
from ..tabletop import Tabletop
from ..tools.controls import Controls
from ..ui.look import ACCENT, FAINT, MARGIN, SIZE, TEXT, Panes

_HELP = (
    "Drag the probe · click doors · P players' view · S second screen · "
    "N night · T torch · W walls · G grid · F fit"
)
_PLAYERS = Viewpoint(game_master=False)
_HELP_HEIGHT = 28
_LETTER_WIDTH = 0.45 * SIZE  # on average
_BACKGROUND = (18, 18, 22)
_NIGHT = 0.8
_PROGRESS_INTERVAL = 0.1  # seconds; each flip may wait for the display


def _probe(table: Tabletop) -> Token:
    """In the middle of the map, or in a free cell next to that."""
    left, bottom, right, top = table.bounds or (0, 0, 0, 0)
    cell, place = table.tokens.cell_size or 100, ((left + right) / 2, (bottom + top) / 2)
    if grid := table.grid:
        middle, taken = grid.cell_at(*place), {grid.cell_at(*token.position) for token in table.tokens}
        place = grid.center(next((at for at in (middle, *grid.neighbors(middle)) if at not in taken), middle))
    art = placeholders.token().keyframes[0].texture
    torch = Light(bright=4 * cell, dim=8 * cell, color=ACCENT, color_strength=0.3, animation="torch")
    return Token(art, cell / art.width, *place, name="Probe", ring=ACCENT, light=torch, darkvision=2 * cell)


def _fit(controls: Controls) -> None:
    controls.camera_controller.fit(controls.table.extent(), MARGIN)


class SecondScreen(arcade.Window):
    """The players' window. It has no words of ours on it, and of the keys only F."""

    def __init__(self, table: Tabletop, size: tuple[int, int]) -> None:
        super().__init__(*size, "arcade_primeperf: players", resizable=True, antialiasing=False)
        self.controls = Controls(table, arcade.Camera2D(), viewpoint=_PLAYERS)
        _fit(self.controls)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F:
            _fit(self.controls)

    def on_draw(self) -> None:
        self.clear()
        with self.controls.camera.activate():
            self.controls.table.draw(_PLAYERS)


class Viewer(arcade.View):
    def __init__(self, window: arcade.Window, path: Path, data: Path | None, level: str | None) -> None:
        super().__init__(window, background_color=_BACKGROUND)
        self._path, self._data = path, data
        self._sign = Panes()
        self._progress_drawn = -math.inf
        self._load(level)
        self.camera = arcade.Camera2D()
        self.controls = Controls(self.table, self.camera, window)
        self._second: SecondScreen | None = None
        _fit(self.controls)

    def _load(self, level: str | int | None) -> None:
        build = build_map(self._path, self._data, level, self._draw_progress)
        for warning in build.warnings():
            print(f"primeperf: {warning}", file=sys.stderr)
        self.table, self.probe = build.table, _probe(build.table)
        self.table.tokens.append(self.probe)
        self.table.party = [self.probe]
        self._levels, self._level = build.levels, build.level
        self._own_darkness = self.table.darkness
        self._write_help()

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

    def _write_help(self, problem: str = "") -> None:
        words = _HELP
        if len(self._levels) > 1:
            words += f" · PgUp, PgDn floor ({one_line(self._levels[self._level], 30)})"
        words = problem or words
        self._sign.clear()
        self._sign.fit(width := len(words) * _LETTER_WIDTH + 2 * MARGIN, _HELP_HEIGHT)
        self._sign.panel(MARGIN, MARGIN + _HELP_HEIGHT, width, _HELP_HEIGHT)
        self._sign.text(words, 2 * MARGIN, MARGIN + _HELP_HEIGHT / 2, SIZE, TEXT, align="left", columns=1000)

    @property
    def second_screen(self) -> SecondScreen | None:
        """While it is open."""
        return None if self._second is None or self._second.closed else self._second

    def _change_level(self, step: int) -> None:
        before, place = self.table, self.probe.position
        try:
            self._load((self._level + step) % len(self._levels))
        except MapError as error:
            self._write_help(one_line(error, 160))
            return
        self.controls.table, self.probe.position = self.table, place
        self.table.game_master, self.table.walls.visible = before.game_master, before.walls.visible
        if self.second_screen:
            self.second_screen.controls.table = self.table

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        table = self.table
        if symbol == key.P:
            table.game_master = not table.game_master
        elif symbol == key.N:
            other = 0 if self._own_darkness > 0.5 else _NIGHT
            table.darkness = other if table.darkness == self._own_darkness else self._own_darkness
        elif symbol == key.T and self.probe.light:
            self.probe.light.hidden = not self.probe.light.hidden
        elif symbol == key.W:
            table.walls.visible = not table.walls.visible
        elif symbol == key.G and (grid := table.grid):
            # A scene whose image has a grid painted on it keeps its own clear.
            grid.visible = not (grid.visible and grid.color.a)
            grid.color = grid.color.replace(a=grid.color.a or 64)
        elif symbol == key.F:
            _fit(self.controls)
        elif symbol in (key.PAGEUP, key.PAGEDOWN) and len(self._levels) > 1:
            self._change_level(1 if symbol == key.PAGEUP else -1)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """A window that opened at the press would take the release, and the key would seem to stay down."""
        if symbol == key.S and self.second_screen:
            self.second_screen.close()
        elif symbol == key.S:
            self._second = SecondScreen(self.table, self.window.size)

    def on_resize(self, width: int, height: int) -> None:
        self._write_help()

    def on_close(self) -> None:
        if self.second_screen:
            self.second_screen.close()

    def on_update(self, delta_time: float) -> None:
        self.table.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        with self.camera.activate():
            self.table.draw()
        self._sign.draw()
