"""Moves that walls block."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from arcade.types import Point2
from pyglet.math import Vec2

from ..geometry.arrays import Array, Box, grown, padded
from ..geometry.contacts import ARRAYS, NUMBERS, SKIN, free_share, nearest_on
from ..geometry.sweep import SOLID
from ..scene.changes import ART, TRANSFORM, VISION, next_version
from ..scene.lists import WallData
from ..scene.token import Token
from ..scene.wall import KINDS, Wall
from .picking import footprint_radius

_FACE = 0.5  # how far in front of a wall its face is looked for
_FEW_WALLS = 8  # up to here, a loop is faster than numpy's calls
_SIDES = {None: 0, "left": 1, "right": -1}
_SINGLE_PRECISION = 1e-6  # of arcade's arrays, with room to spare
Row = tuple[complex, complex, int]  # a wall's start, the way to its end, and the side that blocks
Sees = Callable[[Array], Array]  # which of some points are seen


class Obstacles:
    """The walls that block movement. Bounding boxes follow the list; a wall is read when first near."""

    def __init__(self) -> None:
        self.version = next_version()
        # A column for each: left, bottom, and right and top negated, so that one comparison finds overlaps.
        self._limits: Array = np.zeros((4, 0))
        self._rows: dict[int, Row | None] = {}  # by slot
        self._walls: dict[int, Wall] = {}

    def update(self, walls: WallData, since: int) -> None:
        self._walls = walls.sprites
        if not len(slots := walls.changed(since, TRANSFORM, ART, VISION)):
            return
        poses, is_listed = walls.poses[slots].astype(float), np.zeros(walls.capacity, bool)
        is_listed[walls.order] = True
        with np.errstate(invalid="ignore"):  # a wall at infinity is near nothing
            middles, turns, half = poses[:, :2], np.radians(poses[:, 3]), abs(walls.sizes[slots, :1]) / 2
            reach = abs(np.column_stack([np.cos(turns), np.sin(turns)])) * half
            reach += SKIN + _SINGLE_PRECISION * (abs(middles) + half * (1 + abs(turns[:, None])))
            limits = np.hstack([middles - reach, -middles - reach])
        limits[~(is_listed[slots] & np.isfinite(limits).all(axis=1))] = math.inf
        self._limits = np.ascontiguousarray(grown(self._limits.T, walls.capacity, math.inf).T)
        self._limits[:, slots], self.version = limits.T, next_version()
        for slot in self._rows.keys() & slots.tolist():
            del self._rows[slot]

    def _blocks(self, wall: Wall) -> bool:
        return wall.blocks_movement

    def _row(self, wall: Wall) -> Row | None:
        start, end = complex(*wall.start), complex(*wall.end)
        return (start, end - start, _SIDES[wall.one_way]) if start != end and self._blocks(wall) else None

    def extremes(self) -> list[Point2]:
        """Two corners of a box around them all, or none."""
        left, bottom, right, top = self._limits.min(axis=1, initial=math.inf).tolist()
        return [(left, bottom), (-right, -top)] if left < math.inf else []

    def near(self, box: Box) -> list[Row]:
        """Those whose bounding boxes touch a box."""
        (left, bottom, right, top), rows = box, self._rows
        touches = self._limits <= np.array([[right], [top], [-left], [-bottom]])
        slots = (touches[0] & touches[1] & touches[2] & touches[3]).nonzero()[0].tolist()
        rows.update({slot: self._row(self._walls[slot]) for slot in slots if slot not in rows})
        return [row for slot in slots if (row := rows[slot])]


class ApparentObstacles(Obstacles):
    """What looks to players as if it would block: every opaque wall, and no invisible one."""

    def _blocks(self, wall: Wall) -> bool:
        if wall.is_door and wall.open:
            return False
        is_opaque = wall.sight == "block" if wall.sight else KINDS[wall.kind].opacity == SOLID
        return is_opaque or (wall.blocks_movement and wall.kind != "invisible")


class Barriers(NamedTuple):
    """The walls that a move goes by: the real ones or, for a preview, those that players can see."""

    obstacles: Obstacles
    sees: Sees | None = None
    sight_version: object = None  # changes when the answers of `sees` may

    def free_shares(self, starts: Array, moves: Array, radius: float, walls: Array) -> Array:
        """For each move of a disc and its row of `walls`, the share of it that is free: over 1 if all is.

        Points are complex numbers.
        """
        first, run, side = walls.T
        shares: Array = free_share(ARRAYS, starts, moves, radius, first, run, side.real)
        if self.sees and len(hits := (shares <= 1).nonzero()[0]):
            # A wall counts only if the place where they touch is seen, from either side.
            stops = starts[hits] + moves[hits] * shares[hits]
            touches = nearest_on(first[hits], run[hits], stops)
            outwards = (stops - touches) / abs(stops - touches)
            faces = touches[:, None] + outwards[:, None] * (SKIN + _FACE, SKIN - _FACE)
            seen = self.sees(faces.view(float).reshape(-1, 2))
            shares[hits[~(seen[::2] | seen[1::2])]] = math.inf
        return shares

    def _free_share(self, start: Point2, end: Point2, radius: float) -> float:
        (left, right), (bottom, top) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        walls = self.obstacles.near(padded((left, bottom, right, top), radius))
        here, move = complex(*start), complex(*end) - complex(*start)
        if walls and (self.sees or len(walls) > _FEW_WALLS):
            starts, moves = np.full(len(walls), here), np.full(len(walls), move)
            return float(self.free_shares(starts, moves, radius, np.array(walls)).min())
        return min((free_share(NUMBERS, here, move, radius, *wall) for wall in walls), default=math.inf)

    def blocks(self, start: Point2, end: Point2, radius: float = 0.0) -> bool:
        return self._free_share(start, end, radius) <= 1

    def stop(self, start: Point2, end: Point2, radius: float) -> Point2:
        """Where a disc gets to: `end`, or just short of the first wall in its way."""
        if (share := self._free_share(start, end, radius)) > 1:
            return end
        share = max(share - SKIN / math.dist(start, end), 0)
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def reaches_door(token: Token, door: Wall, reach: float | None, walls: Barriers) -> bool:
    """Whether a door is under `reach` from a token's edge, with no wall between. None is its own width."""
    here, start, end = Vec2(*token.position), Vec2(*door.start), Vec2(*door.end)
    run, radius = end - start, footprint_radius(token)
    along = (here - start).dot(run) / (run.length_squared() or 1)
    # Short of the ends, which a token in the next room could touch too.
    away = start + run * min(max(along, 0.1), 0.9) - here
    if away.length() - radius >= (2 * radius if reach is None else reach):
        return False
    return away.length() <= _FACE or not walls.blocks(token.position, here + away - away.normalize() * _FACE)
