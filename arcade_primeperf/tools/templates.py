"""Areas of effect."""

import math
from dataclasses import KW_ONLY
from itertools import compress
from typing import Annotated, Any

import numpy as np
from arcade.types import Point2

from .. import checks
from ..geometry.arrays import Array, directions, squared_distances
from ..lists import TableList, WallList
from ..render.shapes.vector_layer import Shapes, VectorLayer, chain, faded
from ..rules.picking import footprint_radius, near
from ..scene.fields import Field, Finite, Flag, Length, Pair, Tint, checked, cone
from ..scene.tracker import extract

_DEGREES_PER_SIDE = 4
_ROUNDING = 1e-9


@checked
class Template(VectorLayer):
    """An area that starts at `origin` and points at `angle`, clockwise from up.

    Args:
        origin: A point of the world.
        color: Of its fill.
        outline: Whether it has one.
    """

    angle = Field(checks.finite)
    origin: Pair
    _: KW_ONLY
    color: Tint = (255, 130, 50, 110)
    outline: Flag = True

    def _outline(self) -> Array:
        """Its corners as (ahead, to the right) of the origin."""
        raise NotImplementedError

    def _holds(self, ahead: Array, aside: Array) -> Any:
        raise NotImplementedError

    def _axes(self) -> Array:
        sin, cos = math.sin(math.radians(self.angle)), math.cos(math.radians(self.angle))
        return np.array([[sin, cos], [cos, -sin]])

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Its outline as a polygon."""
        return [(x, y) for x, y in (self._outline() @ self._axes() + self.origin).tolist()]

    def _sides(self) -> Array:
        return chain(self.corners, closed=True)

    def aim_at(self, point: Point2) -> None:
        """Turn it towards a point."""
        x, y = checks.point("point", point)
        self.angle = math.degrees(math.atan2(x - self.origin[0], y - self.origin[1]))

    def contains(self, point: Point2) -> bool:
        """Whether a point is in it, or on its outline."""
        return bool(self._contains(np.array([checks.point("point", point)]))[0])

    def _contains(self, points: Array) -> Any:
        return self._holds(*self._axes() @ (points - self.origin).T)

    def caught(
        self, tokens: TableList[Any], walls: WallList | None = None, *, body: float = 0.5
    ) -> list[Any]:
        """The tokens that it touches, hidden ones too, nearest first. With `walls`, only those in plain line.

        A token counts as a disc of `body` times its footprint: 0 is its centre alone, and 1 any part of it.
        """
        body = checks.fraction("body", body)
        data = extract(checks.instance(TableList)("tokens", tokens))
        nearby = near(data, *self.origin, float(np.hypot(*self._outline().T).max()))
        discs = np.reshape([(*token.position, body * footprint_radius(token)) for token in nearby], (-1, 3))
        to_edge = squared_distances(self._sides(), discs[:, :1], discs[:, 1:2]).min(axis=1)
        touched = compress(nearby, self._contains(discs[:, :2]) | (to_edge < discs[:, 2] ** 2))
        exposed = (each for each in touched if walls is None or not walls.blocks(self.origin, each.position))
        return sorted(exposed, key=lambda token: math.dist(token.position, self.origin))

    def _build(self, shapes: Shapes) -> None:
        sides = self._sides()
        shapes.triangles(self.origin, sides, self.color, hub_color=faded(self.color, 0.3))
        if self.outline:
            shapes.lines(sides, self.color[:3], points=2.5, cased=True)


def _arc(radius: float, spread: float) -> Array:
    degrees = np.linspace(-0.5, 0.5, int(spread / _DEGREES_PER_SIDE) + 2) * spread
    return directions(np.radians(degrees)) * radius


@checked
class CircleTemplate(Template):
    """A disc, centred on `origin`.

    Args:
        radius: In world units.
        angle: Degrees, clockwise from up.
    """

    radius: Length
    angle: Finite = 0

    def _outline(self) -> Array:
        return _arc(self.radius, 360)[:-1]

    def _holds(self, ahead: Array, aside: Array) -> Any:
        return np.hypot(ahead, aside) <= self.radius + _ROUNDING


@checked
class SquareTemplate(Template):
    """A square, centred on `origin`.

    Args:
        side: In world units.
        angle: Degrees, clockwise from up.
    """

    side: Length
    angle: Finite = 0

    def _outline(self) -> Array:
        corners: Array = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]) * self.side
        return corners

    def _holds(self, ahead: Array, aside: Array) -> Any:
        return np.maximum(abs(ahead), abs(aside)) <= self.side / 2 + _ROUNDING


@checked
class ConeTemplate(Template):
    """A sector with its tip at `origin`.

    Args:
        length: In world units.
        angle: Degrees, clockwise from up.
        spread: Its whole width, in degrees.
    """

    length: Length
    angle: Finite = 0
    spread: Annotated[float, cone] = 60

    def _outline(self) -> Array:
        return np.vstack([(0, 0), _arc(self.length, self.spread)])

    def _holds(self, ahead: Array, aside: Array) -> Any:
        off_axis = abs(np.degrees(np.arctan2(aside, ahead + 0.0)))  # adding 0 clears a negative zero
        return (np.hypot(ahead, aside) <= self.length + _ROUNDING) & (off_axis <= self.spread / 2 + _ROUNDING)


@checked
class LineTemplate(Template):
    """A rectangle with the middle of one end at `origin`.

    Args:
        length: In world units.
        angle: Degrees, clockwise from up.
        width: In world units.
    """

    length: Length
    angle: Finite = 0
    width: Length = 100

    def _outline(self) -> Array:
        corners: Array = np.array([(0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5)]) * (self.length, self.width)
        return corners

    def _holds(self, ahead: Array, aside: Array) -> Any:
        half = self.length / 2
        return np.maximum(abs(ahead - half) - half, abs(aside) - self.width / 2) <= _ROUNDING
