"""The map and what lies on it."""

import arcade

from ..gpu.timers import profiler
from ..gpu.view import View
from ..passes.painter import Style
from .art import ArtList


class TileList(ArtList[arcade.BasicSprite]):
    """Plain sprites, drawn as stock arcade draws them but with mipmaps and fitted meshes."""

    is_tile = True

    def render(self, view: View, style: Style) -> None:
        with profiler.section("Tiles"):
            self.renderer(view.device).draw_art(view, style)
