"""Where a Tiled map's cells lie, for each of its orientations."""

from collections.abc import Iterable

import pytiled_parser

from ..geometry.grids import LAYOUTS, STRIDE
from ..scene.grid import Grid
from .build import Point
from .errors import MapError

_ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")
_MOST_DRIFT = 0.15  # cells, across the whole map, between Tiled's hexagons and regular ones


class Layout:
    def __init__(self, tiled: pytiled_parser.TiledMap, cells: Iterable[tuple[int, int]]) -> None:
        if tiled.orientation not in _ORIENTATIONS:
            raise MapError(
                f"orientation must be one of {', '.join(_ORIENTATIONS)}; not {tiled.orientation!r}"
            )
        if min(*tiled.tile_size, *tiled.map_size) < 1:
            raise MapError("width, height, tilewidth and tileheight must be at least 1")
        self._tiled, self._tile = tiled, tiled.tile_size
        self.is_isometric = tiled.orientation == "isometric"
        self._is_staggered = tiled.orientation in ("staggered", "hexagonal")
        self._across = int(tiled.stagger_axis != "x")  # the axis on which staggered rows interlock
        side = (tiled.hex_side_length or 0) if tiled.orientation == "hexagonal" else 0
        self._stride = (self._tile[self._across] + side) / 2

        # An endless map is as large as what has been painted on it.
        painted: list[Point] = list(cells) if tiled.infinite else []
        last = tiled.map_size[0] - 1, tiled.map_size[1] - 1
        columns, rows = zip(*(painted or [(0, 0), last]), strict=True)
        ends = [(min(axis), min(min(axis) + 1, max(axis)), max(axis)) for axis in (columns, rows)]
        xs, ys = zip(*(self.corner(column, row) for column in ends[0] for row in ends[1]), strict=True)
        self._left, self._bottom = min(xs), max(ys)
        self.size: Point = max(xs) + self._tile[0] - min(xs), max(ys) - min(ys) + self._tile[1]

    def world(self, x: float, y: float) -> Point:
        return x - self._left, self._bottom - y

    def project(self, x: float, y: float) -> Point:
        """An object's place, which on an isometric map is measured along the slanted axes."""
        if not self.is_isometric:
            return x, y
        width, height = self._tile
        return ((x - y) / height + self._tiled.map_size[1]) * width / 2, (x + y) / 2

    def corner(self, column: float, row: float) -> Point:
        """The bottom left of the bounding box of a cell."""
        width, height = self._tile
        if self.is_isometric:
            x, y = self.project(column * height, row * height)
            return x - width / 2, y + height
        place = [column * width, row * height]
        if self._is_staggered:
            index, along = (column, row)[self._across], 1 - self._across
            place[self._across] = index * self._stride
            place[along] += self._tile[along] / 2 * (index % 2 == (self._tiled.stagger_index != "even"))
        return place[0], place[1] + height

    def drawing_order(self, cell: tuple[int, int, int]) -> Point:
        if self._tiled.orientation != "orthogonal":
            return self.corner(*cell[:2])[::-1]
        order = self._tiled.render_order or ""
        return -cell[1] if "up" in order else cell[1], -cell[0] if "left" in order else cell[0]

    def grid(self) -> Grid | None:
        """None where the cells are neither squares nor regular hexagons."""
        (width, height), bounds = self._tile, (0, 0, *self.size)
        if self._tiled.orientation == "orthogonal":
            return Grid(width, bounds=bounds) if width == height else None
        size = self._tile[1 - self._across]
        drift = abs(size * STRIDE / self._stride - 1) * self.size[self._across]
        if self._tiled.orientation != "hexagonal" or drift > _MOST_DRIFT * size:
            return None
        kind = "pointy_odd" if self._across else "flat_odd"
        (left, bottom), center = self.corner(0, self._tiled.map_size[1] - 1), LAYOUTS[kind].center((0, 0))
        x, y = self.world(left + width / 2, bottom - height / 2)
        return Grid(size, kind, origin=(x - center[0] * size, y - center[1] * size), bounds=bounds)
