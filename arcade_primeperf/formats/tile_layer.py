"""Tiles among a table's layers, such as a map's labels."""

from dataclasses import KW_ONLY, field
from typing import Annotated

from .. import checks
from ..lists import TileList
from ..render.gl.view import View
from ..render.layer import Layer
from ..scene.fields import Flag, checked
from ..scene.tracker import data_of, extract


@checked
class TileLayer(Layer):
    """A `TileList` as a layer. A table redraws it only when its `tiles` change, unlike a bare list.

    Args:
        tiles: What it draws.
    """

    row, _is_fixed = "Tile layers", True
    tiles: Annotated[TileList, checks.instance(TileList)] = field(default_factory=TileList)
    _: KW_ONLY
    visible: Flag = True
    game_master_only: Flag = False
    needs_sight: Flag = True

    @property
    def is_shown(self) -> bool:
        return self.visible and bool(self.tiles)

    def state(self) -> object:
        data = extract(self.tiles)
        return self.version, data.version, data.tint, data.is_visible

    def update(self, delta_time: float = 1 / 60) -> None:
        data_of(self.tiles).animate(self.tiles, delta_time)

    def render(self, view: View) -> None:
        self.tiles.draw()
