"""A whole table, drawn in the right order."""

from __future__ import annotations

from typing import Any

from .geometry.arrays import Array
from .geometry.cells import Patches
from .gpu.device import Renderers
from .gpu.state import active_view
from .gpu.timers import profiler
from .gpu.view import PerView, View
from .layer import Layer, render_layers, shown
from .lists.icons import IconList, IconRenderer
from .passes.grid import draw_grid
from .passes.light_map import LightMap
from .passes.lighting import Lighting
from .passes.painter import Style
from .retained.damage import Damage
from .retained.kept import KeptFrame
from .settings import settings
from .sight.renderer import SightRenderer
from .table_state import TableState


class Tabletop(TableState):
    """Five lists, a grid and any layers."""

    def __init__(self) -> None:
        super().__init__()
        self._renderers = Renderers()
        self._kept, self._light_maps = PerView(KeptFrame), PerView(LightMap)

    def draw(self) -> None:
        """Draw into the active framebuffer, under the active camera. What is already there is lit too."""
        with active_view() as view:
            if view.is_empty:
                return
            view.device.start_rendering()
            with profiler.section("Changes"):
                self.settle()
                covered = self.tiles.covered_cells(view)
            lighting = self._lighting(view)
            if settings.retained_layers and self._can_keep(view, lighting):
                kept = self._kept.of(view)
                self._survey(view, kept.damage, lighting)
                kept.draw(view, covered, lambda: self._paint(view, covered, lighting))
            else:
                self._kept.clear()
                self._paint(view, covered, lighting)
            render_layers(view, self.overlays)
            for sprites in (self.tiles, self.tokens):
                sprites.render_hulls(view)

    def _paint(self, view: View, covered: Array, lighting: Lighting | None) -> None:
        bare = Patches(~covered, view.size)
        render_layers(view, [layer for layer in self.backdrops if bare.share or not isinstance(layer, Layer)])
        tokens = self.tokens
        if shown(self.weather) or (lighting and lighting.adjusters):
            # These come between the tokens' art and their interface, so the art must then erase.
            self._paint_tiles(view, None)
            if tokens.is_shown:
                tokens.render_art(view)
            render_layers(view, self.weather)
            if lighting:
                lighting.apply(view, view.boxes)
            lit_scene = tokens.capture_art(view) if tokens.is_shown else None
            self._paint_marks(view)
            if lit_scene:
                tokens.render_interface(view, lit_scene)
        else:
            if lighting and bare.share:
                lighting.apply(view, bare.boxes)
            self._paint_tiles(view, lighting)
            self._paint_marks(view)
            if tokens.is_shown:
                tokens.render(view, tokens.style()._replace(lighting=lighting))
        if self._shows_wall_lines:
            self.walls.render_lines(view, self.walls.style())
        if lists := self._icon_lists():
            self._renderers.get(IconRenderer, view.device).draw(view, Style(), lists)

    def _paint_tiles(self, view: View, lighting: Lighting | None) -> None:
        if self.tiles.is_shown:
            self.tiles.render(view, self.tiles.style()._replace(lighting=lighting))
            view.device.start_rendering()

    def _paint_marks(self, view: View) -> None:
        if self.grid and self.grid.visible:
            with profiler.section("Grid"):
                draw_grid(view, self.grid)
        render_layers(view, self.marks)

    @property
    def _shows_wall_lines(self) -> bool:
        return self.walls.is_shown and self.walls.show_lines and not self.is_players_view

    def _icon_lists(self) -> list[IconList[Any]]:
        lists: list[IconList[Any]] = [self.walls, self.notes, *[self.lights] * self.lights.show_icons]
        return [sprites for sprites in lists if sprites.is_shown]

    def _lighting(self, view: View) -> Lighting | None:
        lights, eyes = self.lights.renderer(view.device), None
        if self.party is not None:
            sight = self._renderers.get(SightRenderer, view.device)
            with profiler.section("Shadows"):
                sight.sync(list(self.party), self.gazes, self.walls.blockers())
            eyes = sight.eyes(self.fog, lights.fans, self.darkness)
        return lights.lighting(view, self.darkness, eyes if self.is_players_view else None, self._light_maps)

    def _can_keep(self, view: View, lighting: Lighting | None) -> bool:
        """Not where a game draws in the midst of the picture, since it may draw anything anywhere."""
        if self.tokens.is_shown and self.tokens.renderer(view.device).hooked:
            return False
        if lighting and lighting.adjusters and settings.light_scale and settings.background_scale < 1:
            return False  # a coarse background reads pixels from outside the damage
        return all(isinstance(layer, Layer) for layer in (*self.weather, *self.marks))

    def _survey(self, view: View, damage: Damage, lighting: Lighting | None) -> None:
        device, layers = view.device, [shown(self.weather), shown(self.marks)]
        grid = self.grid and dict(vars(self.grid))
        damage.watch("table", (settings.values(), grid, layers, self.darkness, lighting and lighting.feature))
        if lighting:
            damage.add(lighting.damage)
        if lighting and (fans := lighting.adjusters):
            damage.watch("adjusters", fans.state(), fans.adjusted_boxes)
        for name, sprites in (("tiles", self.tiles), ("tokens", self.tokens)):
            if sprites.is_shown:
                renderer, style = sprites.renderer(device), sprites.style()
                damage.watch((name, "style"), (style._replace(pulse=0), renderer.painter.pictures_revision))
                damage.watch(
                    (name, "pulse"),
                    renderer.pulsing and (style.pulse, renderer.extents.revision),
                    renderer.pulsing_boxes,
                )
                damage.follow(name, renderer)
        if self._shows_wall_lines:
            damage.watch("wall style", self.walls.style())
            damage.follow("walls", self.walls.renderer(device))
        if lists := self._icon_lists():
            icons = self._renderers.get(IconRenderer, device)
            icons.sync(device, lists)
            damage.watch("icon art", icons.pictures_revision)
            damage.follow("icons", icons)
        for layer in (*layers[0], *layers[1]):
            assert isinstance(layer, Layer)
            damage.watch(layer, layer.revision, lambda: layer.box(view))  # noqa: B023 - called at once
