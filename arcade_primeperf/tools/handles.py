"""What the game master can take hold of to edit, and where it snaps."""

import math
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from arcade.types import Point2

from ..geometry.arrays import squared_distances
from ..geometry.grids import side_middles
from ..rules.picking import near
from ..scene.tracker import extract
from ..scene.wall import Wall
from ..tabletop import Tabletop
from .gestures import Pointer
from .templates import Template

SAME_PLACE = 1e-3  # ends that are this near are one joint


class Handle(NamedTuple):
    thing: Any
    joint: Point2 | None = None  # if the thing is a wall that is held by this end


def shown_walls(table: Tabletop, point: Point2, slack: float) -> list[Wall]:
    """Those whose lines are drawn and may come this near, topmost first."""
    data = extract(table.walls)
    nearby = near(data, point[0], point[1], slack) if data.is_shown and data.show_lines else []
    return [wall for wall in nearby if wall.visible and wall.alpha > 0]


def _nearest_end(walls: list[Wall], pointer: Pointer) -> Handle | None:
    ends = [(math.dist(end, pointer.point), Handle(wall, end)) for wall in walls for end in wall.ends]
    away, handle = min(ends, key=lambda end: end[0], default=(math.inf, None))
    return handle if away <= pointer.slack else None


def _nearest_line(walls: list[Wall], pointer: Pointer) -> Wall | None:
    if not walls:
        return None
    lines, (x, y) = np.reshape([wall.ends for wall in walls], (-1, 4)), np.reshape(pointer.point, (2, 1, 1))
    away = np.sqrt(squared_distances(lines, x, y)).ravel()
    wall = walls[away.argmin()]
    return wall if away.min() <= max(pointer.slack, wall.thickness / 2) else None


def _template(table: Tabletop, point: Point2) -> Template | None:
    templates = (each for each in reversed([*table.marks, *table.overlays]) if isinstance(each, Template))
    return next((each for each in templates if each.is_shown and each.contains(point)), None)


def handle_at(table: Tabletop, pointer: Pointer, picked: Any) -> Handle:
    """`picked` is the icon or token there, if any. It gives way only to a wall's end that is nearer."""
    point, walls = pointer.point, shown_walls(table, pointer.point, pointer.slack)
    end = _nearest_end(walls, pointer)
    if end and end.joint and not (picked and math.dist(picked.position, point) < math.dist(end.joint, point)):
        return end
    return Handle(picked or _nearest_line(walls, pointer) or _template(table, point))


def on_grid(pointer: Pointer) -> Point2:
    """The nearest centre, corner or middle of a side. Shift frees it."""
    grid, point = pointer.grid, pointer.point
    if not grid or pointer.shift:
        return point
    corners = grid.corners(cell := grid.cell_at(*point))
    return min([grid.center(cell), *corners, *side_middles(corners)], key=lambda at: math.dist(at, point))


def on_joint(table: Tabletop, pointer: Pointer, moving: Collection[Wall] = ()) -> Point2:
    """Another wall's end comes before the grid, since light would leak through the smallest gap."""

    def joint(at: Point2, slack: float) -> Point2 | None:
        walls = [wall for wall in shown_walls(table, at, slack) if wall not in moving]
        end = _nearest_end(walls, pointer._replace(point=at, slack=slack))
        return end.joint if end else None

    # A hexagon's corner differs in its last digits by the cell that it is worked out from.
    return joint(pointer.point, pointer.slack) or joint(place := on_grid(pointer), SAME_PLACE) or place
