"""Paths and reachable cells, on any grid, around the walls that block movement."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import product

import numpy as np

from ..geometry.arrays import Box
from ..geometry.grids import LAYOUTS, Cell, Point
from ..scene.grid import Grid
from .movement import Barriers

MOST_CELLS = 100_000
_SQUEEZE = 0.9  # a large creature just fits a gap of its own width
_PLAYERS_DETOUR = 32  # cells
_BLOCK = 12  # cells a side
Cost = Callable[[Cell, Cell], float]


class Steps:
    """The steps that walls allow from each cell, found as they are needed and kept until the barriers change.

    Where the barriers are those that players see, a step must also end on ground that they see.
    """

    def __init__(self, grid: Grid, barriers: Barriers, cells: int) -> None:
        self.grid, self._barriers = grid, barriers
        self._obstacles, self._sees = barriers.obstacles, barriers.sees
        layout = LAYOUTS[grid.kind]
        self.distance = partial(layout.distance, diagonals=grid.diagonals)
        self.rounded = partial(layout.rounded, diagonals=grid.diagonals)
        self._span = cells if grid.kind == "square" else 1
        self._radius = (cells - 1) / 2 * grid.size * _SQUEEZE
        self._known: dict[Cell, list[tuple[Cell, float, float]]] = {}
        self._seen: dict[Cell, bool] = {}

    def middle(self, cell: Cell) -> Point:
        (x, y), shift = self.grid.center(cell), (self._span - 1) / 2 * self.grid.size
        return x + shift, y + shift

    def barred(self, avoid: Iterable[Cell]) -> set[Cell]:
        """Where the creature would cover one of these cells."""
        span = range(self._span)
        return {(column - dx, row - dy) for column, row in avoid for dx in span for dy in span}

    def is_seen(self, cell: Cell) -> bool:
        """Cells are tested a block at a time, since each call of numpy costs more than its arithmetic."""
        if self._sees and cell not in self._seen:
            columns, rows = (range(at - at % _BLOCK, at - at % _BLOCK + _BLOCK) for at in cell)
            block = list(product(columns, rows))
            self._seen.update(zip(block, self._sees(np.array(list(map(self.middle, block)))), strict=True))
        return not self._sees or self._seen[cell]

    def leaving(self, cell: Cell) -> list[tuple[Cell, float, float]]:
        """Each step's cell, its cost by the grid's rule, and its length on the ground."""
        if cell not in self._known:
            if len(self._known) > MOST_CELLS:
                self._known, self._seen = {}, {}
            start, bounds, radius = self.middle(cell), self.grid.bounds, self._radius
            ends = {other: self.middle(other) for other in self.grid.neighbors(cell)}
            steps = [
                (other, end)
                for other, end in ends.items()
                if (bounds is None or _is_inside(end, bounds, radius)) and self.is_seen(other)
            ]
            if not self._obstacles.is_clear(start, 1.5 * self.grid.size + radius):
                shares = self._barriers.free_shares(start, [end for _, end in steps], radius)
                steps = [step for step, share in zip(steps, shares, strict=True) if share > 1]
            self._known[cell] = [
                (other, self.distance(cell, other), math.dist(start, end)) for other, end in steps
            ]
        return self._known[cell]

    def search_area(self, cells: Iterable[Cell]) -> Box:
        """These cells and the walls, with room to walk around. No shortest path needs to leave it.

        Players get a fixed room instead, since unseen walls must not decide whether they find a path.
        """
        points = np.array([*map(self.middle, cells), *(() if self._sees else self._obstacles.extremes())])
        room = (_PLAYERS_DETOUR if self._sees else 2) * self.grid.size + 2 * self._radius
        return (*(points.min(axis=0) - room).tolist(), *(points.max(axis=0) + room).tolist())


def _is_inside(point: Point, box: Box, margin: float = 0.0) -> bool:
    return box[0] + margin <= point[0] <= box[2] - margin and box[1] + margin <= point[1] <= box[3] - margin


class Reach(Mapping[Cell, float]):
    """Each cell that can be reached, cheapest first, and what it costs to get there."""

    __slots__ = ("_before", "_costs")

    def __init__(self, costs: dict[Cell, float], before: dict[Cell, Cell | None]) -> None:
        self._costs, self._before = costs, before

    def path_to(self, cell: Cell) -> list[Cell]:
        """From the start to this cell, both included."""
        path = [cell]
        while before := self._before[path[-1]]:
            path.append(before)
        return path[::-1]

    def __getitem__(self, cell: Cell) -> float:
        return self._costs[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._costs)

    def __len__(self) -> int:
        return len(self._costs)


def search(
    steps: Steps, start: Cell, most: float, barred: set[Cell], cost: Cost | None, goal: Cell | None
) -> Reach:
    """A* if there is a goal. Among paths of one cost the shortest on the ground wins, so none zigzags."""
    grid, costs, came_from = steps.grid, dict[Cell, float](), dict[Cell, Cell | None]()
    box = steps.search_area([start, goal, *barred]) if goal and not grid.bounds else None
    best = {start: (0.0, 0.0)}
    queue: list[tuple[float, float, Cell, Cell | None]] = [(0, 0, start, None)]
    while queue and goal not in costs:
        *_, cell, before = heapq.heappop(queue)
        if cell in costs:
            continue
        if len(costs) >= MOST_CELLS:
            raise ValueError(f"this search covers over {MOST_CELLS:,} cells; set grid.bounds or go less far")
        spent, walked = best[cell]
        costs[cell], came_from[cell] = steps.rounded(spent), before
        for other, step, length in steps.leaving(cell):
            if other in costs or other in barred or (box and not _is_inside(steps.middle(other), box)):
                continue
            price = cost(cell, other) if cost else 1
            if not price >= 1:
                raise ValueError(f"a step must cost at least 1, not {price!r}")
            total = spent + price * step, round(walked + length, 6)
            if total < best.get(other, (math.inf, 0)) and steps.rounded(total[0]) <= most:
                best[other] = total
                ahead = steps.distance(other, goal) if goal else 0
                crow = math.dist(steps.middle(other), steps.middle(goal)) if goal else 0
                heapq.heappush(queue, (total[0] + ahead, total[1] + crow, other, cell))
    return Reach(costs, came_from)
