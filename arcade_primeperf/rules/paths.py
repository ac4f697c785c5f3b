"""Paths and reachable cells, on any grid, around the walls that block movement."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping

import numpy as np

from ..geometry.arrays import Box
from ..geometry.grids import LAYOUTS, Cell
from .steps import Creature

MOST_CELLS = 100_000
_PLAYERS_DETOUR = 32  # cells
_FLOOD_PERIOD = 4  # cells searched from the start, for each that is flooded from the goal
_EVERYWHERE = -math.inf, -math.inf, math.inf, math.inf
Cost = Callable[[Cell, Cell], float]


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


def _search_area(creature: Creature, cells: Collection[Cell]) -> Box:
    """In cells: these and the walls, with room to walk around. No shortest path needs to leave it.

    Players get a fixed room instead, since unseen walls must not decide whether they find a path.
    """
    grid, barriers = creature.grid, creature.barriers
    corners = [] if barriers.sees else [grid.cell_at(*point) for point in barriers.obstacles.extremes()]
    points, room = (
        np.array([*cells, *corners], float),
        _PLAYERS_DETOUR if barriers.sees else 2 * creature.length + 2,
    )
    return (*(points.min(axis=0) - room).tolist(), *(points.max(axis=0) + room).tolist())


def _is_cut_off(
    creature: Creature, goal: Cell, barred: set[Cell], reached: Collection[Cell]
) -> Iterator[bool]:
    """Floods back from the goal, a cell for each answer, so that a shut room costs only its own size."""
    flooded, queue = {goal}, deque([goal])
    while queue:
        if (cell := queue.popleft()) in reached:
            return
        for other in creature.entering(cell):
            if other not in flooded and (other not in barred or other in reached):
                flooded.add(other)
                queue.append(other)
        yield False
    yield True


def search(
    creature: Creature, start: Cell, most: float, barred: set[Cell], cost: Cost | None, goal: Cell | None
) -> Reach:
    """A* if there is a goal. Among paths of one cost the shortest on the ground wins, so none zigzags."""
    grid, costs, came_from = creature.grid, dict[Cell, float](), dict[Cell, Cell | None]()
    layout, diagonals = LAYOUTS[grid.kind], grid.diagonals
    distance, rounded, by_length = layout.distance, layout.rounded, diagonals and "euclidean"
    is_cost_length = grid.kind != "square" or diagonals == by_length
    has_area = goal and not grid.bounds
    left, bottom, right, top = (
        _search_area(creature, [start, goal, *barred]) if goal and has_area else _EVERYWHERE
    )
    best = {start: (0.0, 0.0)}
    cut_off = _is_cut_off(creature, goal, barred, best) if goal else iter(())
    queue: list[tuple[float, float, float, Cell, Cell | None]] = [(0, 0, 0, start, None)]
    while queue and goal not in costs:
        _, _, _, cell, before = heapq.heappop(queue)
        if cell in costs:
            continue
        if len(costs) >= MOST_CELLS:
            raise ValueError(f"this search covers over {MOST_CELLS:,} cells; set grid.bounds or go less far")
        spent, walked = best[cell]
        costs[cell], came_from[cell] = rounded(spent, diagonals), before
        if not len(costs) % _FLOOD_PERIOD and next(cut_off, False):
            break
        for other, step, length in creature.leaving(cell):
            if (
                other in costs
                or other in barred
                or not (left <= other[0] <= right and bottom <= other[1] <= top)
            ):
                continue
            price = cost(cell, other) if cost else 1
            if not price >= 1:
                raise ValueError(f"a step must cost at least 1, not {price!r}")
            total = spent + price * step, walked + length
            if total < best.get(other, (math.inf, 0)) and rounded(total[0], diagonals) <= most:
                best[other], ahead, way, crow = total, 0.0, 0.0, 0.0
                if goal:
                    # Both are exact on open ground, and of equal paths the one nearest the goal goes on.
                    ahead, crow = distance(other, goal, diagonals), math.dist(other, goal)
                    way = ahead if is_cost_length else distance(other, goal, by_length)
                heapq.heappush(queue, (total[0] + ahead, total[1] + way, crow, other, cell))
    return Reach(costs, came_from)
