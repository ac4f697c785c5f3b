"""Animated moves."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise

import arcade
from arcade.types import Point2

from .. import checks
from ..render.layer import Layer
from ..scene.fields import Field


class _Move:
    def __init__(self, points: list[Point2], speed: float, on_arrival: Callable[[], object] | None) -> None:
        self.points, self.on_arrival = points, on_arrival
        self._marks = [0.0, *accumulate(math.dist(*leg) for leg in pairwise(points))]
        self.seconds = self.seconds_left = self._marks[-1] / speed

    @property
    def position(self) -> Point2:
        if self.seconds_left <= 0:
            return self.points[-1]
        share = 1 - self.seconds_left / self.seconds
        along = self._marks[-1] * (share + share * share * (3 - 2 * share)) / 2  # gently eased
        leg = bisect_right(self._marks, along) - 1
        if leg == len(self.points) - 1:
            return self.points[-1]
        (x0, y0), (x1, y1) = self.points[leg : leg + 2]
        part = (along - self._marks[leg]) / (self._marks[leg + 1] - self._marks[leg])
        return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part


class Mover(Layer):
    """Slides sprites along paths. It draws nothing; in `table.overlays`, `table.update` advances it.

    Args:
        speed: World units a second.
    """

    speed = Field(checks.positive)

    def __init__(self, speed: float = 600.0) -> None:
        super().__init__(visible=False)
        self.speed = speed
        self._moves: dict[arcade.BasicSprite, deque[_Move]] = {}

    def move(
        self,
        sprite: arcade.BasicSprite,
        points: Iterable[Point2],
        *,
        speed: float | None = None,
        on_arrival: Callable[[], object] | None = None,
    ) -> None:
        """Go through these points, in world units a second, once its earlier moves are over."""
        start = self._moves[sprite][-1].points[-1] if sprite in self._moves else sprite.position
        move = _Move(
            [start, *(checks.point("a point of the path", point) for point in points)],
            checks.positive("speed", self.speed if speed is None else speed),
            checks.optional(checks.function)("on_arrival", on_arrival),
        )
        self._moves.setdefault(sprite, deque()).append(move)

    def is_moving(self, sprite: arcade.BasicSprite | None = None) -> bool:
        """Whether this sprite is or, without one, whether any is."""
        return bool(self._moves) if sprite is None else sprite in self._moves

    def stop(self, sprite: arcade.BasicSprite) -> None:
        """Leave it where it is. It does not arrive."""
        self._moves.pop(sprite, None)

    def finish(self) -> None:
        """Jump to the end of every move."""
        self.update(math.inf)

    def update(self, delta_time: float = 1 / 60) -> None:
        arrived = []
        for sprite, moves in list(self._moves.items()):
            spare = delta_time
            while moves and spare >= moves[0].seconds_left:
                arrived.append(moves.popleft())
                spare -= arrived[-1].seconds_left
            if moves:
                moves[0].seconds_left -= spare
                sprite.position = moves[0].position
            else:
                sprite.position = arrived[-1].points[-1]
                del self._moves[sprite]
        for move in arrived:  # last, since they may start or stop moves
            if move.on_arrival:
                move.on_arrival()
