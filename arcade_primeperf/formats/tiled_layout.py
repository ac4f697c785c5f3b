"""Where a Tiled map's cells and shapes lie, for each of its orientations.

Tiled's pixels have y down. `Layout.world` turns them into the table's.
"""

import math
from itertools import pairwise, product
from typing import Any

import numpy as np
from arcade.math import rotate_point

from ..geometry.arrays import Array
from ..geometry.grids import LAYOUTS, STRIDE
from ..scene.grid import Grid
from .build import Point
from .errors import MapError
from .tiled_schema import Map, Object

_MOST_DRIFT = 0.15  # cells, across the whole map, between Tiled's hexagons and regular ones
_ROUND_SIDES = 24


def outline(item: Object) -> list[Point]:
    """From the object's own place, before it is projected and turned. A closed shape ends where it began."""
    width, height = item.width, item.height
    if item.polyline is not None:
        return [(point.x, point.y) for point in item.polyline]
    if item.polygon is not None:
        corners = [(point.x, point.y) for point in item.polygon]
    elif item.ellipse or item.capsule:
        # Four quarters of an ellipse, which a capsule draws apart.
        across, down = (width / 2, height / 2) if item.ellipse else (min(width, height) / 2,) * 2
        centers = (
            (width - across, height - down),
            (across, height - down),
            (across, down),
            (width - across, down),
        )
        steps, corners = _ROUND_SIDES // 4, []
        for (quarter, (x, y)), step in product(enumerate(centers), range(steps + 1)):
            turn = math.tau * (quarter * steps + step) / _ROUND_SIDES
            corners.append((round(x + across * math.cos(turn), 9), round(y + down * math.sin(turn), 9)))
        corners = list(dict.fromkeys(corners))
    else:
        corners = list(dict.fromkeys([(0, 0), (width, 0), (width, height), (0, height)]))
    return corners + corners[:1] if len(corners) > 2 else corners


class Layout:
    def __init__(self, tiled: Map, cells: Array | None = None) -> None:
        """An endless map is as large as the `cells` that have been painted on it."""
        self._tiled, self._tile = tiled, (tiled.tilewidth, tiled.tileheight)
        self.is_isometric = tiled.orientation == "isometric"
        self._is_staggered = tiled.orientation in ("staggered", "hexagonal")
        self._across = int(tiled.staggeraxis == "y")  # the axis on which staggered rows interlock
        self._skew = (tiled.skewx, tiled.skewy) if tiled.orientation == "oblique" else (0, 0)
        self._shape = self._hexagon() if self._is_staggered else self._parallelogram()

        first, last = (0, 0), (tiled.width - 1, tiled.height - 1)
        if tiled.infinite and cells is not None and len(cells):
            first, last = cells[:, :2].min(axis=0).tolist(), cells[:, :2].max(axis=0).tolist()
        elif min(last) < 0:
            raise MapError("width and height must be at least 1")
        self._anchor = first[0], last[1]  # the cell that a grid starts from
        ends = [(low, min(low + 1, high), high) for low, high in zip(first, last, strict=True)]
        corners = np.array([self.corner(*cell) for cell in product(*ends)])[:, None] + self._shape
        (self._left, top), (right, self._bottom) = (
            extreme(corners, axis=(0, 1)).tolist() for extreme in (np.min, np.max)
        )
        self.size: Point = right - self._left, self._bottom - top

    def _parallelogram(self) -> list[Point]:
        """A cell's corners, from its `corner`."""
        (width, height), (x, y) = self._tile, self._skew
        if self.is_isometric:
            return [(0, -height / 2), (width / 2, -height), (width, -height / 2), (width / 2, 0)]
        return [(0, 0), (-x, -height), (width - x, y - height), (width, y)]

    def _hexagon(self) -> list[Point]:
        """The same, for staggered cells. Tiled rounds their measures down to whole pixels."""
        depth = self._tile[self._across]
        side = min(self._tiled.hexsidelength, depth) if self._tiled.orientation == "hexagonal" else 0
        tip, half = (depth - side) // 2, self._tile[1 - self._across] // 2
        if not (half and tip + side):
            raise MapError("staggered tiles must be at least 2 pixels wide and high")
        self._stride, self._pitch, depth = tip + side, 2 * half, 2 * tip + side
        self._tile = (self._pitch, depth) if self._across else (depth, self._pitch)
        ring = (0, tip), (half, 0), (2 * half, tip), (2 * half, tip + side), (half, depth), (0, tip + side)
        corners = (point if self._across else point[::-1] for point in dict.fromkeys(ring))
        return [(x, y - self._tile[1]) for x, y in corners]

    def world(self, x: Any, y: Any, offset: Point = (0, 0)) -> tuple[Any, Any]:
        """Of numbers, or of arrays."""
        return x + offset[0] - self._left, self._bottom - y - offset[1]

    def project(self, x: Any, y: Any) -> tuple[Any, Any]:
        """An object's place, which on an isometric or oblique map is measured along the slanted axes."""
        width, height = self._tile
        if self.is_isometric:
            return ((x - y) / height + self._tiled.height) * width / 2, (x + y) / 2
        return x + y * self._skew[0] / height, y + x * self._skew[1] / width

    def place(self, item: Object, x: float, y: float) -> Point:
        """A point of an object. Shapes are slanted before they turn; images and text are not slanted."""
        origin = self.project(item.x, item.y)
        is_upright = item.gid or item.text
        x, y = (origin[0] + x, origin[1] + y) if is_upright else self.project(item.x + x, item.y + y)
        if item.rotation:
            x, y = rotate_point(x, y, *origin, -item.rotation)
        return x, y

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """Where the bottom left of a cell's image goes. Of numbers, or of arrays."""
        width, height = self._tile
        if self.is_isometric:
            return (column - row + self._tiled.height - 1) * width / 2, (column + row + 2) * height / 2
        if not self._is_staggered:
            return self.project(column * width, (row + 1) * height)
        along, index = (column, row) if self._across else (row, column)
        is_shifted = index % 2 == (self._tiled.staggerindex == "odd")
        along, across = (along + is_shifted / 2) * self._pitch, index * self._stride
        return (along, across + height) if self._across else (across, along + height)

    def in_drawing_order(self, cells: Array) -> Array:
        columns, rows, _ = cells.T
        if self.is_isometric or self._is_staggered:
            keys = self.corner(columns, rows)
        else:
            order = self._tiled.renderorder
            keys = -columns if "left" in order else columns, -rows if "up" in order else rows
        return cells[np.lexsort(keys)]

    def border(self, cells: Array) -> list[tuple[Point, Point]]:
        """The lines between these cells and all others, each as long as it runs straight."""
        xs, ys = self.corner(cells[:, 0], cells[:, 1])
        corners = list(zip(xs.tolist(), ys.tolist(), strict=True))
        starts: dict[Point, dict[Point, None]] = {}  # of every cell's sides, by their direction
        for (x0, y0), (x1, y1) in pairwise([*self._shape, self._shape[0]]):
            starts.setdefault((x1 - x0, y1 - y0), {}).update(
                dict.fromkeys((x + x0, y + y0) for x, y in corners)
            )
        lines = []
        for (across, down), points in starts.items():
            # Two neighbours run along the side that they share in opposite directions.
            back = starts[-across, -down]
            sides = {(x, y): end for x, y in points if (end := (x + across, y + down)) not in back}
            for start, end in sides.items():
                if (start[0] - across, start[1] - down) not in sides:
                    while end in sides:
                        end = sides[end]
                    lines.append((start, end))
        return lines

    def grid(self) -> Grid | None:
        """None where the cells are neither squares nor regular hexagons."""
        (width, height), bounds = self._tile, (0, 0, *self.size)
        if not (self.is_isometric or self._is_staggered or any(self._skew)):
            return Grid(width, bounds=bounds) if width == height else None
        if self._tiled.orientation != "hexagonal":
            return None
        size = self._pitch
        if abs(size * STRIDE / self._stride - 1) * self.size[self._across] > _MOST_DRIFT * size:
            return None
        kind = "pointy_odd" if self._across else "flat_odd"
        (left, bottom), center = self.corner(*self._anchor), LAYOUTS[kind].center((0, 0))
        x, y = self.world(left + width / 2, bottom - height / 2)
        return Grid(size, kind, origin=(x - center[0] * size, y - center[1] * size), bounds=bounds)
