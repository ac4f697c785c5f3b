"""The cells of square and hexagonal grids, for cells one unit across with the grid's origin at (0, 0)."""

import math
from dataclasses import dataclass

Cell = tuple[int, int]  # column, row
Point = tuple[float, float]

STRIDE = math.sqrt(3) / 2  # between rows of pointy hexagons
RADIUS = 1 / math.sqrt(3)  # from a hexagon's centre to a corner

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_AXIAL_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


@dataclass(frozen=True)
class Squares:
    def cell_at(self, x: float, y: float) -> Cell:
        return math.floor(x), math.floor(y)

    def center(self, cell: Cell) -> Point:
        return cell[0] + 0.5, cell[1] + 0.5

    def corners(self, cell: Cell) -> list[Point]:
        x, y = cell
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def neighbors(self, cell: Cell, diagonals: bool) -> list[Cell]:
        return [(cell[0] + x, cell[1] + y) for x, y in (_AROUND if diagonals else _SIDES)]

    def distance(self, start: Cell, end: Cell, diagonals: bool) -> int:
        columns, rows = abs(end[0] - start[0]), abs(end[1] - start[1])
        return max(columns, rows) if diagonals else columns + rows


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

    def neighbors(self, cell: Cell, diagonals: bool) -> list[Cell]:
        slant, row = self._axial(cell)
        return [self._offset(slant + x, row + y) for x, y in _AXIAL_STEPS]

    def distance(self, start: Cell, end: Cell, diagonals: bool) -> int:
        slants, rows = (b - a for a, b in zip(self._axial(start), self._axial(end), strict=True))
        return max(abs(slants), abs(rows), abs(slants + rows))


LAYOUTS: dict[str, Squares | Hexagons] = {
    "square": Squares(),
    "pointy_odd": Hexagons(flat=False, shifted=1),
    "pointy_even": Hexagons(flat=False, shifted=0),
    "flat_odd": Hexagons(flat=True, shifted=1),
    "flat_even": Hexagons(flat=True, shifted=0),
}
