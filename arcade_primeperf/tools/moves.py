"""The public questions about moves and paths."""

import math
from collections import defaultdict
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from arcade.types import Point2

from .. import checks
from ..geometry.grids import Cell
from ..lists import WallList
from ..rules.movement import ApparentObstacles, Barriers, Obstacles
from ..rules.paths import Cost, Reach, search
from ..rules.steps import Creature, Steps
from ..scene.changes import Cache
from ..scene.grid import Grid
from ..scene.tracker import extract
from ..scene.viewpoint import Viewpoint
from ..tabletop import Tabletop, looking, lookout_of

_kept_steps: WeakKeyDictionary[Tabletop, defaultdict[object, Cache[Steps]]] = WeakKeyDictionary()


def _real(walls: WallList) -> Barriers:
    return Barriers(extract(checks.instance(WallList)("walls", walls)).sync(Obstacles))


def _move(start: Point2, end: Point2, radius: float) -> tuple[Point2, Point2, float]:
    return checks.point("start", start), checks.point("end", end), checks.length("radius", radius)


def move_is_blocked(walls: WallList, start: Point2, end: Point2, radius: float = 0.0) -> bool:
    """Whether a wall stops a disc that goes straight from `start` to `end`.

    Args:
        walls: Those whose `blocks_movement` is true are in the way.
        start: A point of the world.
        end: Another.
        radius: Of the disc.
    """
    return _real(walls).blocks(*_move(start, end, radius))


def move_until_blocked(walls: WallList, start: Point2, end: Point2, radius: float = 0.0) -> Point2:
    """Where a disc gets to: `end`, or just short of the first wall. See `move_is_blocked`."""
    return _real(walls).stop(*_move(start, end, radius))


def barriers(table: Tabletop, viewpoint: Viewpoint | None = None) -> Barriers:
    """The real ones, unless the viewpoint is for players. Theirs hold only until the table changes."""
    game_master, party = looking(table, viewpoint)
    if viewpoint is None or game_master:
        return _real(table.walls)
    apparent = extract(table.walls).sync(ApparentObstacles)
    if party is None:
        return Barriers(apparent)
    lookout = lookout_of(table, party)
    return Barriers(apparent, lookout.sees, lookout.version)


def _creature(table: Tabletop, cells: int | tuple[int, int], viewpoint: Viewpoint | None) -> Creature:
    if not (grid := table.grid):
        raise ValueError("paths need cells, and table.grid is None")
    sides = cells if isinstance(cells, (tuple, list)) else (cells, cells)
    if len(sides) != 2 or not all(isinstance(side, int) and side >= 1 for side in sides):
        raise ValueError(
            f"cells must be a whole number of at least 1, or a (width, height) of those, not {cells!r}"
        )
    walls, side = barriers(table, viewpoint), min(sides)
    kept = _kept_steps.setdefault(table, defaultdict(Cache))[side, type(walls.obstacles)]
    steps = kept.get((walls, walls.obstacles.version, grid, *vars(grid).values()), Steps, grid, walls, side)
    return Creature(steps, *sides)


def _checked(grid: Grid, cell: Cell) -> Cell:
    return grid.cell_at(*grid.center(cell))


def reachable(
    table: Tabletop,
    start: Cell,
    steps: float,
    *,
    avoid: Iterable[Cell] = (),
    cells: int | tuple[int, int] = 1,
    cost: Cost | None = None,
    viewpoint: Viewpoint | None = None,
) -> Reach:
    """Where a creature can get in so many steps.

    Args:
        table: It must have a grid.
        start: A (column, row). On squares, a large creature's cell is its bottom left one.
        steps: The most that a way may cost.
        avoid: Cells that it may not enter.
        cells: The creature's side, or its (width, height).
        cost: Called with a cell and the next one, it prices that step from 1 to infinity.
        viewpoint: With the players', the answer is a preview that keeps to what they see now.
    """
    creature, most = _creature(table, cells, viewpoint), checks.length("steps", steps)
    return search(creature, _checked(creature.grid, start), most, creature.barred(avoid), cost, None)


def find_path(
    table: Tabletop,
    start: Cell,
    goal: Cell,
    *,
    avoid: Iterable[Cell] = (),
    cells: int | tuple[int, int] = 1,
    cost: Cost | None = None,
    viewpoint: Viewpoint | None = None,
) -> list[Cell] | None:
    """The cheapest path from `start` to `goal`, as cells with both its ends, or None.

    The other arguments are those of `reachable`.
    """
    creature = _creature(table, cells, viewpoint)
    start, goal, barred = (
        _checked(creature.grid, start),
        _checked(creature.grid, goal),
        creature.barred(avoid),
    )
    if goal != start and goal in barred:
        return None
    reach = search(creature, start, math.inf, barred, cost, goal)
    return reach.path_to(goal) if goal in reach else None
