"""The steps that walls allow a creature from each cell of a grid."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ..geometry.arrays import Array, padded
from ..geometry.contacts import SKIN, nearest_on
from ..geometry.grids import LAYOUTS, Cell, Diagonals
from ..scene.grid import Grid
from .movement import Barriers

_SQUEEZE = 0.9  # a large creature just fits a gap of its own width
_BLOCK = 16  # cells a side; even, so that every block of hexagons is laid out alike
_MOST_BLOCKS = 4096
_WALLS_AT_ONCE = 512  # which bounds the memory that a block takes
_ROUNDING = 1e-6  # world units


class _Lattice(NamedTuple):
    """A block of cells one unit across, in a rim of one more cell. Directions are in order around a cell."""

    offsets: list[list[Cell]]  # by `_parity` and direction
    centers: Array  # complex
    inner: Array  # the index in `centers` of each cell within the rim
    neighbors: Array  # the same for the cells around each of those, by direction
    stride: tuple[float, float]  # from one block to the next


def _parity(column: int, row: int) -> int:
    return 2 * (column & 1) + (row & 1)


@cache
def _lattice(kind: str) -> _Lattice:
    layout, rimmed, within = LAYOUTS[kind], range(-1, _BLOCK + 1), range(_BLOCK)
    cells = list(product(rimmed, rimmed))
    index, inner = {cell: at for at, cell in enumerate(cells)}, list(product(within, within))
    (x0, y0), (x1, y1) = layout.center((0, 0)), layout.center((_BLOCK, _BLOCK))
    return _Lattice(
        [
            [(x - column, y - row) for x, y in layout.neighbors((column, row), True)]
            for column, row in product((0, 1), repeat=2)
        ],
        np.array([complex(*layout.center(cell)) for cell in cells]),
        np.array([index[cell] for cell in inner]),
        np.array([[index[other] for other in layout.neighbors(cell, True)] for cell in inner]),
        (x1 - x0, y1 - y0),
    )


@cache
def _choices(kind: str, diagonals: Diagonals, parity: int, ways: int) -> list[tuple[int, int, float, float]]:
    """For each direction in `ways` that the grid's rule allows: the offset, its cost, and its length."""
    layout, here = LAYOUTS[kind], divmod(parity, 2)
    ends = [end for way, end in enumerate(layout.neighbors(here, True)) if ways >> way & 1]
    return [
        (
            end[0] - here[0],
            end[1] - here[1],
            layout.distance(here, end, diagonals),
            layout.distance(here, end, "euclidean"),
        )
        for end in ends
        if end in layout.neighbors(here, diagonals)
    ]


class Steps:
    """For a round creature. They are found a block of cells at a time, and kept until the barriers change.

    Where the barriers are those that players see, a step must also end on ground that they see.
    """

    def __init__(self, grid: Grid, barriers: Barriers, cells: int) -> None:
        self.grid, self.barriers, self._lattice = grid, barriers, _lattice(grid.kind)
        self.span = cells if grid.kind == "square" else 1  # on hexagons, it is centred on its cell
        self._radius = (cells - 1) / 2 * grid.size * _SQUEEZE
        self._blocks: dict[Cell, bytes] = {}

    def ways(self, cell: Cell) -> int:
        """A bit for each direction in which it can leave a cell."""
        column, row = cell
        if (block := self._blocks.get(key := (column // _BLOCK, row // _BLOCK))) is None:
            if len(self._blocks) >= _MOST_BLOCKS:
                self._blocks.clear()
            block = self._blocks[key] = self._block(*key)
        return block[column % _BLOCK * _BLOCK + row % _BLOCK]

    def _block(self, across: int, up: int) -> bytes:
        grid, lattice, barriers, radius = self.grid, self._lattice, self.barriers, self._radius
        shift = complex(across * lattice.stride[0], up * lattice.stride[1]) + (self.span - 1) / 2 * (1 + 1j)
        middles = complex(*grid.origin) + (lattice.centers + shift) * grid.size
        x, y, has_room = middles.real, middles.imag, np.ones(len(middles), bool)
        if grid.bounds:
            left, bottom, right, top = padded(grid.bounds, _ROUNDING - radius)
            has_room = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
        if barriers.sees:
            has_room &= barriers.sees(np.column_stack([x, y]))
        is_free = has_room[lattice.neighbors]
        walls = barriers.obstacles.near(padded((x.min(), y.min(), x.max(), y.max()), radius))
        for first in range(0, len(walls), _WALLS_AT_ONCE):
            self._bar(is_free, middles, np.array(walls[first : first + _WALLS_AT_ONCE]))
        return np.packbits(is_free, axis=1, bitorder="little").tobytes()

    def _bar(self, is_free: Array, middles: Array, walls: Array) -> None:
        """Clear `is_free`, by cell and direction, for each step that one of some walls stops."""
        starts, reach = middles[self._lattice.inner], 1.5 * self.grid.size + self._radius + SKIN
        is_near: Array = np.any(is_free, axis=1)[:, None]
        both = walls[:, :2].cumsum(axis=1)
        for place, ends in ((starts.real, both.real), (starts.imag, both.imag)):
            is_near = (
                is_near
                & (place[:, None] >= ends.min(axis=1) - reach)
                & (place[:, None] <= ends.max(axis=1) + reach)
            )
        cells, which = is_near.nonzero()
        away = nearest_on(walls[which, 0], walls[which, 1], starts[cells]) - starts[cells]
        moves = middles[self._lattice.neighbors[cells]] - starts[cells, None]
        # A step is stopped only if it goes far enough straight towards the wall's nearest point.
        gaps = abs(away)[:, None]
        goes_far = (moves * away.conjugate()[:, None]).real >= gaps * (gaps - self._radius - 2 * SKIN)
        pairs, ways = (goes_far & is_free[cells]).nonzero()
        cells = cells[pairs]
        stops = (
            self.barriers.free_shares(starts[cells], moves[pairs, ways], self._radius, walls[which[pairs]])
            <= 1
        )
        is_free[cells[stops], ways[stops]] = False


class Creature:
    """One of any width and height. A long one is a row of round ones, which step together."""

    def __init__(self, steps: Steps, width: int, height: int) -> None:
        self.grid, self.barriers, self.length = steps.grid, steps.barriers, max(width, height)
        self._steps, self._parts, self._known = steps, abs(width - height) + 1, dict[Cell, int]()
        self._rule, self._offsets = (self.grid.kind, self.grid.diagonals), _lattice(self.grid.kind).offsets
        self._directions = len(self._offsets[0])
        right, up = {"square": (0, 2), "pointy": (0, 1), "flat": (1, 0)}[self.grid.kind.partition("_")[0]]
        self._along = right if width > height else up
        self._ways = steps.ways if width == height else None

    def _next(self, cell: Cell, way: int) -> Cell:
        x, y = self._offsets[_parity(*cell)][way]
        return cell[0] + x, cell[1] + y

    def _opposite(self, way: int) -> int:
        return (way + self._directions // 2) % self._directions

    def _row(self, cell: Cell, way: int) -> list[Cell]:
        cells = [cell]
        for _ in range(self._parts - 1):
            cells.append(self._next(cells[-1], way))
        return cells

    def barred(self, avoid: Iterable[Cell]) -> set[Cell]:
        """Where it would cover one of these cells."""
        span = range(self._steps.span)
        cells = {(column - dx, row - dy) for column, row in avoid for dx in span for dy in span}
        return {each for cell in cells for each in self._row(cell, self._opposite(self._along))}

    def leaving(self, cell: Cell) -> list[tuple[Cell, float, float]]:
        """Each step's cell, its cost by the grid's rule, and its length in cells."""
        (column, row), ways = cell, (self._ways or self._ways_together)(cell)
        choices = _choices(*self._rule, _parity(column, row), ways)
        return [((column + x, row + y), cost, length) for x, y, cost, length in choices]

    def entering(self, cell: Cell) -> list[Cell]:
        """The cells from which a step leads to this one."""
        ways_from, is_straight = (
            self._ways or self._ways_together,
            self._directions == 8 and not self._rule[1],
        )
        others = ((self._next(cell, way), way) for way in range(0, self._directions, 2 if is_straight else 1))
        return [other for other, way in others if ways_from(other) >> self._opposite(way) & 1]

    def _ways_together(self, cell: Cell) -> int:
        if cell not in self._known:
            each = list(map(self._steps.ways, self._row(cell, self._along)))
            free = (way for way in range(self._directions) if all(ways >> way & 1 for ways in each))
            self._known[cell] = sum(1 << way for way in free if self._stays_whole(cell, each, way))
        return self._known[cell]

    def _stays_whole(self, cell: Cell, ways_of_parts: list[int], way: int) -> bool:
        """Whether no wall comes between its parts on a step. It may lie across a one-way wall."""
        along, back = self._along, self._opposite(self._along)
        ends = list(map(self._steps.ways, self._row(self._next(cell, way), along)))
        if not all(first >> along & 1 or second >> back & 1 for first, second in pairwise(ends)):
            return False
        if self._directions == 8 and (way - along) % 4 == 2:
            # Sideways, a pillar could pass between two parts, so each must be free to cross over.
            turn = 1 if (way - along) % 8 == 2 else -1
            forwards, backwards = (way - turn) % 8, (way + turn) % 8
            return all(a >> forwards & 1 and b >> backwards & 1 for a, b in pairwise(ways_of_parts))
        return True
