"""The cells of square and hexagonal grids, for cells one unit across with the grid's origin at (0, 0)."""

import math
from dataclasses import dataclass
from itertools import pairwise

Cell = tuple[int, int]  # column, row
Point = tuple[float, float]

STRIDE = math.sqrt(3) / 2  # between rows of pointy hexagons
RADIUS = 1 / math.sqrt(3)  # from a hexagon's centre to a corner

# What a diagonal step costs, by the grid's rule. The root is cut short, so that its sums are exact.
Diagonals = bool | str
DIAGONAL_COSTS: dict[Diagonals, float] = {
    True: 1,
    False: 2,
    "5-10-5": 1.5,
    "euclidean": math.isqrt(2 << 72) / (1 << 36),
}

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_AXIAL_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def side_middles(corners: list[Point]) -> list[Point]:
    return [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]])]


@dataclass(frozen=True)
class Squares:
    def cell_at(self, x: float, y: float) -> Cell:
        return math.floor(x), math.floor(y)

    def center(self, cell: Cell) -> Point:
        return cell[0] + 0.5, cell[1] + 0.5

    def corners(self, cell: Cell) -> list[Point]:
        x, y = cell
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def snap(self, x: float, y: float, columns: int, rows: int) -> Point:
        """The nearest middle of a block of cells."""
        return math.floor(x + (1 - columns) / 2) + columns / 2, math.floor(y + (1 - rows) / 2) + rows / 2

    def neighbors(self, cell: Cell, diagonals: Diagonals) -> list[Cell]:
        return [(cell[0] + x, cell[1] + y) for x, y in (_AROUND if diagonals else _SIDES)]

    def distance(self, start: Cell, end: Cell, diagonals: Diagonals) -> float:
        """Before rounding."""
        columns, rows = abs(end[0] - start[0]), abs(end[1] - start[1])
        return abs(columns - rows) + min(columns, rows) * DIAGONAL_COSTS[diagonals]

    def rounded(self, distance: float, diagonals: Diagonals) -> float:
        """Dropping the half from a whole way's cost makes its diagonals cost 1, 2, 1, 2."""
        return math.floor(distance) if diagonals == "5-10-5" and distance < math.inf else distance


@dataclass(frozen=True)
class Hexagons:
    """Worked out for pointy tops, in axial coordinates. Flat tops are the same with the axes swapped."""

    flat: bool
    shifted: int  # 1 if the odd rows are moved half a cell along, 0 if the even ones are

    def _swap(self, first: float, second: float) -> Point:
        return (second, first) if self.flat else (first, second)

    def _axial(self, cell: Cell) -> Cell:
        along, row = cell[::-1] if self.flat else cell
        return along - (row + 1 - self.shifted) // 2, row

    def _offset(self, slant: int, row: int) -> Cell:
        along = slant + (row + 1 - self.shifted) // 2
        return (row, along) if self.flat else (along, row)

    def cell_at(self, x: float, y: float) -> Cell:
        along, across = self._swap(x, y)
        below = math.floor((across - RADIUS) / STRIDE)
        cells = [
            self._offset(math.floor(along - (row + 1 - self.shifted) / 2), row) for row in (below, below + 1)
        ]
        return min(cells, key=lambda cell: math.dist(self.center(cell), (x, y)))

    def center(self, cell: Cell) -> Point:
        slant, row = self._axial(cell)
        return self._swap(slant + (row + 2 - self.shifted) / 2, row * STRIDE + RADIUS)

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.center(cell)
        angles = (math.radians(60 * corner + (0 if self.flat else 30)) for corner in range(6))
        return [(x + RADIUS * math.cos(angle), y + RADIUS * math.sin(angle)) for angle in angles]

    def snap(self, x: float, y: float, columns: int, rows: int) -> Point:
        """The nearest middle of a block of cells: a centre, a corner, or the middle of a side."""
        cell, (along, across) = self.cell_at(x, y), self._swap(columns, rows)
        middles = side_middles(self.corners(cell))
        in_row = [middles[side] for side in ((1, 4) if self.flat else (2, 5))]
        if across % 2:
            places = [self.center(cell)] if along % 2 else in_row
        else:
            places = [at for at in middles if at not in in_row] if along == 1 else self.corners(cell)
        return min(places, key=lambda at: math.dist(at, (x, y)))

    def neighbors(self, cell: Cell, diagonals: Diagonals) -> list[Cell]:
        slant, row = self._axial(cell)
        return [self._offset(slant + x, row + y) for x, y in _AXIAL_STEPS]

    def distance(self, start: Cell, end: Cell, diagonals: Diagonals) -> float:
        slants, rows = (b - a for a, b in zip(self._axial(start), self._axial(end), strict=True))
        return max(abs(slants), abs(rows), abs(slants + rows))

    def rounded(self, distance: float, diagonals: Diagonals) -> float:
        return distance


LAYOUTS: dict[str, Squares | Hexagons] = {
    "square": Squares(),
    "pointy_odd": Hexagons(flat=False, shifted=1),
    "pointy_even": Hexagons(flat=False, shifted=0),
    "flat_odd": Hexagons(flat=True, shifted=1),
    "flat_even": Hexagons(flat=True, shifted=0),
}
