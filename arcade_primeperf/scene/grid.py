"""A grid of squares or hexagons."""

import math
import operator
from dataclasses import KW_ONLY
from itertools import pairwise
from typing import Annotated, Any

from .. import checks
from ..geometry.arrays import Box
from ..geometry.grids import DIAGONAL_COSTS, LAYOUTS, Cell, Diagonals, Point
from .fields import Flag, Pair, Positive, Text, Tint, checked
from .state import Stateful


def _cell(value: Cell) -> Cell:
    try:
        column, row = value
        return operator.index(column), operator.index(row)
    except (TypeError, ValueError):
        raise TypeError(f"a cell must be a (column, row) pair of integers, not {value!r}") from None


def _diagonals(name: str, value: Any) -> Diagonals:
    if not isinstance(value, str):
        return checks.flag(name, value)
    if value not in DIAGONAL_COSTS:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, DIAGONAL_COSTS))}; not {value!r}")
    return value


def scale_and_unit(name: str, value: Any) -> tuple[float, str]:
    """What one world unit measures where there is no grid: so many of a named unit."""
    if not (isinstance(value, (tuple, list)) and len(value) == 2):
        raise TypeError(f"{name} must be a number and its unit, such as (0.05, 'ft'), not {value!r}")
    return checks.positive(name, value[0]), checks.text(name, value[1])


@checked
class Grid(Stateful, checks.Strict):
    """Cells `size` across, flat side to flat side, drawn everywhere or within `bounds`.

    A cell is (column, row), counted right and up from `origin`. A hex kind names the rows that are moved
    half a cell right (pointy tops), or the columns that are moved half a cell up (flat tops). A ruler counts
    each cell as `per_cell` of `unit`, such as 5 "ft".

    Args:
        size: A cell's width.
        kind: "square", "pointy_odd", "pointy_even", "flat_odd" or "flat_even".
        color: Of its lines.
        origin: Where column 0 and row 0 start.
        bounds: Left, bottom, right and top. Paths stay within them too.
        diagonals: What a step to a corner costs on squares: True for 1, False, "5-10-5" or "euclidean".
        visible: Whether its lines are drawn.
        per_cell: What a cell measures.
        unit: The name of that measure.
    """

    size: Positive
    kind: Annotated[str, checks.one_of(LAYOUTS)] = "square"
    _: KW_ONLY
    color: Tint = (0, 0, 0, 64)
    origin: Pair = (0, 0)
    bounds: Annotated[Box | None, checks.optional(checks.box)] = None
    diagonals: Annotated[Diagonals, _diagonals] = True
    visible: Flag = True
    per_cell: Positive = 1
    unit: Text = ""

    def _to_world(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.size, self.origin[1] + point[1] * self.size

    def _to_cells(self, x: float, y: float) -> Point:
        x, y = checks.finite("x", x) - self.origin[0], checks.finite("y", y) - self.origin[1]
        return x / self.size, y / self.size

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell that holds a point of the world."""
        return LAYOUTS[self.kind].cell_at(*self._to_cells(x, y))

    def center(self, cell: Cell) -> Point:
        """In the world."""
        return self._to_world(LAYOUTS[self.kind].center(_cell(cell)))

    def corners(self, cell: Cell) -> list[Point]:
        """Anticlockwise."""
        return [self._to_world(corner) for corner in LAYOUTS[self.kind].corners(_cell(cell))]

    def snap(self, x: float, y: float, cells: float | Point = 1) -> Point:
        """The nearest place at which a token fills whole cells. `cells` is its side, or (width, height)."""
        sides = checks.side_or_size("cells", cells)
        counts = (
            max(math.ceil(side - 0.5), 1) for side in (sides if isinstance(sides, tuple) else [sides] * 2)
        )
        return self._to_world(LAYOUTS[self.kind].snap(*self._to_cells(x, y), *counts))

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one step away: 6 hexagons, or 8 squares, or 4 without `diagonals`."""
        return LAYOUTS[self.kind].neighbors(_cell(cell), self.diagonals)

    def distance(self, start: Cell, end: Cell, *further: Cell) -> float:
        """The cost in cells from one cell to another, and on through any further ones, by `diagonals`."""
        layout, legs = LAYOUTS[self.kind], pairwise(map(_cell, (start, end, *further)))
        return layout.rounded(sum(layout.distance(*leg, self.diagonals) for leg in legs), self.diagonals)
