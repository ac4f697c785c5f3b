"""A grid of squares or hexagons."""

import math
import operator
from dataclasses import KW_ONLY
from typing import Annotated

from .. import checks
from ..geometry.arrays import Box
from ..geometry.grids import LAYOUTS, Cell, Point
from .fields import Flag, Pair, Positive, Tint, checked


def _cell(value: Cell) -> Cell:
    try:
        column, row = value
        return operator.index(column), operator.index(row)
    except (TypeError, ValueError):
        raise TypeError(f"a cell must be a (column, row) pair of integers, not {value!r}") from None


@checked
class Grid(checks.Strict):
    """Cells `size` across, flat side to flat side, drawn everywhere or within `bounds`.

    A cell is (column, row), counted right and up from `origin`. A hex kind names the rows that are moved
    half a cell right (pointy tops), or the columns that are moved half a cell up (flat tops).
    """

    size: Positive
    kind: Annotated[str, checks.one_of(LAYOUTS)] = "square"
    _: KW_ONLY
    color: Tint = (0, 0, 0, 64)
    origin: Pair = (0, 0)
    bounds: Annotated[Box | None, checks.optional(checks.box)] = None
    diagonals: Flag = True
    visible: Flag = True

    def _to_world(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.size, self.origin[1] + point[1] * self.size

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell that holds a point of the world."""
        x, y = checks.finite("x", x) - self.origin[0], checks.finite("y", y) - self.origin[1]
        return LAYOUTS[self.kind].cell_at(x / self.size, y / self.size)

    def center(self, cell: Cell) -> Point:
        """In the world."""
        return self._to_world(LAYOUTS[self.kind].center(_cell(cell)))

    def corners(self, cell: Cell) -> list[Point]:
        """Anticlockwise."""
        return [self._to_world(corner) for corner in LAYOUTS[self.kind].corners(_cell(cell))]

    def snap(self, x: float, y: float, cells: float = 1) -> Point:
        """Where a token `cells` wide belongs: the nearest centre or, for an even width, corner."""
        cell = self.cell_at(x, y)
        if max(math.ceil(checks.positive("cells", cells) - 0.5), 1) % 2:
            return self.center(cell)
        return min(self.corners(cell), key=lambda corner: math.dist(corner, (x, y)))

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one step away: 6 hexagons, or 8 squares, or 4 without `diagonals`."""
        return LAYOUTS[self.kind].neighbors(_cell(cell), self.diagonals)

    def distance(self, start: Cell, end: Cell) -> int:
        """The fewest steps from one cell to another."""
        return LAYOUTS[self.kind].distance(_cell(start), _cell(end), self.diagonals)
