"""What changes in each frame, as seeded plain data. It is worked out before the clock starts."""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

from .scenes import FULL_BAR, Scene

Point = tuple[float, float]
_PAN_FRAMES = 60  # for one circuit
_SPEEDS = 5, 40  # pixels a frame, at the slowest and the fastest
_ZOOMS = {"scroll": 1.5, "follow": 1.5, "pan": 1.5, "zoom": 4.0}  # at the closest, against the still camera's


class Step(NamedTuple):
    number: int
    position: Point  # the camera's
    zoom: float
    moves: list[tuple[int, Point]]  # by the token's place in the scene
    wounds: list[tuple[int, int]]  # its new health


@dataclass(frozen=True)
class Motion:
    """Idle; combat; scroll, follow or pan (combat under a moving camera); or zoom (the camera alone)."""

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
        tokens = self.scene.tokens if self.name not in ("idle", "zoom") else ()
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
        if self.name in ("scroll", "follow"):
            return self._travel(number), self.most_zoom
        zoom = self.least_zoom + (self.most_zoom - self.least_zoom) * (0.5 - 0.5 * math.cos(turn))
        spare_x, spare_y = bounds.width - self.screen[0] / zoom, bounds.height - self.screen[1] / zoom
        return (bounds.x + spare_x / 2 * math.sin(turn), bounds.y + spare_y / 2 * math.cos(turn)), zoom

    def _travel(self, number: int) -> Point:
        """Back and forth along both axes, between the ground's edges, at a speed that rises and falls."""
        (slowest, fastest), rate, bounds = _SPEEDS, math.tau / _PAN_FRAMES, self.scene.bounds
        distance = (fastest + slowest) / 2 * number - (fastest - slowest) / 2 * math.sin(rate * number) / rate
        place = []
        for centre, side, pixels, share in zip(
            bounds.center, bounds.size, self.screen, (0.9, 0.436), strict=True
        ):
            room = math.floor(side * self.most_zoom - pixels - 2)
            offset = abs((distance * share + room / 2) % (2 * room) - room) - room // 2
            place.append(centre + (round(offset) if self.name == "scroll" else offset) / self.most_zoom)
        return place[0], place[1]
