"""Moves that walls block."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from arcade.types import Point2
from pyglet.math import Vec2

from ..geometry.arrays import Array
from ..geometry.sweep import SOLID
from ..scene.changes import ART, TRANSFORM, VISION, Cache, next_version
from ..scene.lists import WallData
from ..scene.token import Token
from ..scene.wall import KINDS, Wall
from .picking import footprint_radius

if TYPE_CHECKING:
    import pymunk

_SKIN = 1e-3  # a wall's half width, so that nothing slips between two that share an end
_FACE = 0.5  # how far in front of a wall its face is looked for
Sees = Callable[[Array], Array]  # which of some points are seen


class Obstacles:
    """The walls that block movement, in a pymunk space that follows the list."""

    def __init__(self) -> None:
        import pymunk

        self.version = next_version()  # changes only when what blocks does
        self._extremes: Cache[list[Point2]] = Cache()
        self._space = pymunk.Space()
        self._everything = pymunk.ShapeFilter()
        self._shapes: dict[int, pymunk.Segment] = {}  # by slot
        self._rules: dict[pymunk.Shape, tuple[Point2, Point2, str | None]] = {}

    def update(self, walls: WallData, since: int) -> None:
        for slot in walls.changed(since, TRANSFORM, ART, VISION).tolist():
            self._follow(slot, walls.sprites.get(slot))

    def _blocks(self, wall: Wall) -> bool:
        return wall.blocks_movement

    def _follow(self, slot: int, wall: Wall | None) -> None:
        import pymunk

        blocks = wall and self._blocks(wall) and wall.start != wall.end
        rule = (*wall.ends, wall.one_way) if wall and blocks else None
        shape = self._shapes.get(slot)
        if rule == (shape and self._rules[shape]):
            return
        self.version = next_version()
        if shape:
            self._space.remove(shape)
            del self._shapes[slot], self._rules[shape]
        if rule:
            shape = pymunk.Segment(self._space.static_body, rule[0], rule[1], _SKIN)
            self._shapes[slot], self._rules[shape] = shape, rule
            self._space.add(shape)

    def extremes(self) -> list[Point2]:
        """Two corners of their bounding box, or none."""
        return self._extremes.get(self.version, self._measure)

    def _measure(self) -> list[Point2]:
        xs, ys = ([end[axis] for rule in self._rules.values() for end in rule[:2]] for axis in (0, 1))
        return [(min(xs), min(ys)), (max(xs), max(ys))] if xs else []

    def _near(self, start: Point2, end: Point2, radius: float) -> list[pymunk.Shape]:
        import pymunk

        (left, right), (bottom, top) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        box = pymunk.BB(left - radius, bottom - radius, right + radius, top + radius)
        return self._space.bb_query(box, self._everything)

    def is_clear(self, point: Point2, radius: float) -> bool:
        """True only if no wall is this near."""
        return not self._near(point, point, radius)

    def hits(self, start: Point2, end: Point2, radius: float) -> Iterator[tuple[float, pymunk.Shape]]:
        """Each wall that would stop a disc, and how much of the way the disc would get."""
        (x0, y0), (x1, y1) = start, end
        # The space's own segment query leaves the radius out of its broad phase, and so misses grazes.
        for shape in self._near(start, end, radius):
            hit = shape.segment_query((x0, y0), (x1, y1), radius)  # a miss is None from pymunk 7 on
            if hit is None or hit.shape is None:
                continue
            (ax, ay), (bx, by), one_way = self._rules[shape]
            side = (bx - ax) * (y0 - ay) - (by - ay) * (x0 - ax)
            if one_way and (side > 0) != (one_way == "left"):
                continue
            if hit.alpha == 0:  # it touches the wall already, and may leave or slide along it
                nearest = shape.point_query((x0, y0))
                approach = -nearest.gradient.dot((x1 - x0, y1 - y0))
                if nearest.distance < -_SKIN / 2 or approach <= 1e-9 * math.dist(start, end):
                    continue
            yield hit.alpha, shape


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

    def free_shares(self, start: Point2, ends: Sequence[Point2], radius: float) -> list[float]:
        """How much of the way to each end a disc gets before a wall stops it. Infinite if none does."""
        hits = [
            (way, *hit) for way, end in enumerate(ends) for hit in self.obstacles.hits(start, end, radius)
        ]
        if self.sees and hits:
            # A wall counts only if the place where they touch is seen, from either side.
            places = ((shape, Vec2(*start).lerp(Vec2(*ends[way]), share)) for way, share, shape in hits)
            touches = (shape.point_query((at.x, at.y)) for shape, at in places)
            faces = [touch.point + touch.gradient * side for touch in touches for side in (_FACE, -_FACE)]
            seen = self.sees(np.array(faces))
            hits = list(compress(hits, seen[::2] | seen[1::2]))
        shares = [math.inf] * len(ends)
        for way, share, _ in hits:
            shares[way] = min(shares[way], share)
        return shares

    def blocks(self, start: Point2, end: Point2, radius: float = 0.0) -> bool:
        return self.free_shares(start, [end], radius)[0] <= 1

    def stop(self, start: Point2, end: Point2, radius: float) -> Point2:
        """Where a disc gets to: `end`, or just short of the first wall in its way."""
        if (share := self.free_shares(start, [end], radius)[0]) > 1:
            return end
        share = max(share - _SKIN / math.dist(start, end), 0)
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
