"""What changes in each frame, as seeded plain data. It is worked out before the clock starts."""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

from .scenes import FULL_BAR, Scene

Point = tuple[float, float]
_PAN_FRAMES = 60  # for one circuit
_ZOOMS = {"pan": 1.5, "zoom": 4.0}  # at the closest, against the still camera's


class Step(NamedTuple):
    number: int
    position: Point  # the camera's
    zoom: float
    moves: list[tuple[int, Point]]  # by the token's place in the scene
    wounds: list[tuple[int, int]]  # its new health


@dataclass(frozen=True)
class Motion:
    """Named idle, combat, pan (combat under a moving camera) or zoom (the camera alone, further in)."""

    name: str
    scene: Scene
    screen: tuple[int, int]

    @property
    def moves_camera(self) -> bool:
        return self.name in _ZOOMS

    @property
    def least_zoom(self) -> float:
        """Any less, and the ground would not fill the screen."""
        return max(self.screen[0] / self.scene.bounds.width, self.screen[1] / self.scene.bounds.height)

    @property
    def most_zoom(self) -> float:
        return self.least_zoom * _ZOOMS.get(self.name, 1)

    def step(self, number: int) -> Step:
        tokens = self.scene.tokens if self.name in ("combat", "pan") else ()
        dice, stride = random.Random(number), 0.3 * self.scene.cell
        moves = []
        for index in sorted(dice.sample(range(len(tokens)), round(len(tokens) * self.scene.moving))):
            token, turn = tokens[index], index + number / 10
            moves.append((index, (token.x + stride * math.cos(turn), token.y + stride * math.sin(turn))))
        wounds = []
        if tokens:
            visit, index = divmod(number, len(tokens))
            wounds.append((index, 1 + (tokens[index].health + visit) % FULL_BAR))
        return Step(number, *self._camera(number), moves, wounds)

    def _camera(self, number: int) -> tuple[Point, float]:
        bounds, turn = self.scene.bounds, math.tau * number / _PAN_FRAMES
        if not self.moves_camera:
            return (bounds.x, bounds.y), self.least_zoom
        zoom = self.least_zoom + (self.most_zoom - self.least_zoom) * (0.5 - 0.5 * math.cos(turn))
        spare_x, spare_y = bounds.width - self.screen[0] / zoom, bounds.height - self.screen[1] / zoom
        return (bounds.x + spare_x / 2 * math.sin(turn), bounds.y + spare_y / 2 * math.cos(turn)), zoom
