"""A whole table: five lists and a grid, drawn in the right order."""

from __future__ import annotations

from typing import Any

from . import checks
from .gpu.device import Renderers
from .gpu.timers import profiler
from .gpu.view import View, active_view
from .layer import Drawable, Layer, render_layers
from .lists.icons import IconList, IconRenderer
from .lists.lights import LightList
from .lists.notes import NoteList
from .lists.tiles import TileList
from .lists.tokens import TokenList
from .lists.walls import WallList
from .objects.grid import Grid
from .passes.grid import draw_grid
from .passes.painter import Style


class Tabletop:
    def __init__(self) -> None:
        self.tiles = TileList()
        self.tokens = TokenList()
        self.walls = WallList()
        self.notes = NoteList()
        self.lights = LightList(walls=self.walls)
        self.grid: Grid | None = None
        self.backdrops: list[Drawable] = []  # under the tiles
        self.weather: list[Drawable] = []  # over the tokens' art, and lit
        self.marks: list[Drawable] = []  # unlit, over the grid and under the tokens
        self.overlays: list[Drawable] = []  # unlit, over all else
        self.game_master = True
        self._renderers = Renderers()

    @property
    def darkness(self) -> float:
        """From 0, daylight, to 1, night."""
        return self.lights.darkness

    @darkness.setter
    def darkness(self, darkness: float) -> None:
        self.lights.darkness = darkness

    def update(self, delta_time: float = 1 / 60) -> None:
        """Advance lights, ring pulses and animated sprites. Nothing moves in time without this."""
        checks.finite("delta_time", delta_time)
        for sprites in (self.tiles, self.tokens, self.lights):
            sprites.advance(delta_time)
        for layer in (*self.backdrops, *self.weather, *self.marks, *self.overlays):
            if isinstance(layer, Layer):
                layer.update(delta_time)

    def draw(self) -> None:
        """Draw into the active framebuffer, under the active camera. What is already there is lit too."""
        self._share_state()
        with active_view() as view:
            if view.is_empty:
                return
            render_layers(view, self.backdrops)
            if self.tiles.is_shown:
                self.tiles.render(view, self.tiles.style())
            if self.lights.may_illuminate() or self.weather:
                self._draw_lit(view)
            else:
                self._draw_grid(view)
                if self.tokens.is_shown:
                    self.tokens.render(view, self.tokens.style())
            if self.walls.is_shown:
                self.walls.render_lines(view, self.walls.style())
            self._draw_icons(view)
            render_layers(view, self.overlays)
            for sprites in (self.tiles, self.tokens):
                sprites.render_hulls(view)

    def _share_state(self) -> None:
        """Here and not in setters, since a game may put a list of its own in place of ours."""
        self.lights.walls = self.walls
        if self.grid:
            self.tokens.cell_size = self.grid.size
        for sprites in (self.tokens, self.walls, self.notes):
            sprites.game_master = self.game_master

    def _draw_lit(self, view: View) -> None:
        tokens = self.tokens
        if tokens.is_shown:
            tokens.render_art(view)
        render_layers(view, self.weather)
        self.lights.illuminate(view, self.darkness)
        # Grid and interface are unlit, yet lie under the art above them: that art is repainted from a copy.
        covers = tokens.is_shown and (
            self._shows_grid or self.marks or tokens.renderer(view.device).has_interface
        )
        lit_scene = tokens.capture_art(view) if covers else None
        self._draw_grid(view)
        if covers:
            tokens.render_interface(view, lit_scene)

    @property
    def _shows_grid(self) -> bool:
        return self.grid is not None and self.grid.visible

    def _draw_grid(self, view: View) -> None:
        if self.grid and self._shows_grid:
            with profiler.section("Grid"):
                draw_grid(view, self.grid)
        render_layers(view, self.marks)

    def _draw_icons(self, view: View) -> None:
        lists: list[IconList[Any]] = [self.walls, self.notes, *[self.lights] * self.lights.show_icons]
        if shown := [sprites for sprites in lists if sprites.is_shown]:
            self._renderers.get(IconRenderer, view.device).draw(view, Style(), shown)
