"""The lights that shine now, with their shadows. It needs no window, so game rules can ask it too."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..counting import counters
from ..geometry.arrays import Array, box_round, grown, overlap, squared_distances
from ..geometry.blockers import LIGHT, Blockers
from ..geometry.visibility import Fan, in_cone
from ..objects.light import Light
from ..objects.token import Token
from .base import TrackedList
from .ledger import Ledger

if TYPE_CHECKING:
    from .lights import LightList

_NO_WALLS = Blockers()
_DISC_TO_BOX = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [-1, -1, 1, 1]], float)
_MOST_TESTS = 2_000_000  # of a wall against a light; past this, casting all anew is quicker


class Source(NamedTuple):
    light: Light
    x: float
    y: float
    heading: float


class Sources:
    """A list's light has the number 2 * slot, and a token's the number 2 * slot + 1."""

    def __init__(self) -> None:
        self.revision = 0
        self.shining: dict[int, Source] = {}
        self.stamps: Array = np.zeros(0, np.int64)
        self._discs: Array = np.zeros((0, 4))  # x, y, reach, and 1 if walls stop it
        self._fans: dict[int, Fan] = {}
        self._inputs: tuple[Any, ...] = ()
        self._seen = [0, 0, 0]  # of the lights, the tokens and the carried lights
        self._walls, self._walls_seen = _NO_WALLS, 0
        self._darkness = 0.0
        self._ranged: dict[int, Source] = {}  # those that depend on the darkness
        self._carriers: dict[int, Token] = {}
        self._carried: TrackedList[Light] = TrackedList(lazy=True)  # only to hear of their changes

    def sync(self, lights: LightList, darkness: float) -> None:
        tokens = None if lights.carriers is None else lights.carriers.ledger
        if self._inputs != (tokens,):
            for slot in self._carriers:
                self._set(2 * slot + 1, None)
            self._inputs, self._seen[1], self._carriers = (tokens,), 0, {}
        if darkness != self._darkness:
            self._darkness = darkness
            for number, source in list(self._ranged.items()):
                if self._shines(source) != (number in self.shining):
                    self._set(number, source)
        if (ledger := lights.ledger).revision != self._seen[0]:
            for slot in ledger.since(self._seen[0]).touched.tolist():
                light = ledger.sprites.get(slot)
                self._set(2 * slot, Source(light, *light.position, light.angle) if light else None)
            self._seen[0] = ledger.revision
        if tokens is not None:
            self._sync_carried(tokens)
        self._sync_walls(_NO_WALLS if lights.walls is None else lights.walls.blockers())

    def _sync_carried(self, tokens: Ledger[Any]) -> None:
        slots: set[int] = set()
        if tokens.revision != self._seen[1]:
            changes, self._seen[1] = tokens.since(self._seen[1]), tokens.revision
            for slot in changes.edited.tolist():
                token = tokens.sprites.get(slot)
                if isinstance(token, Token) and token.light:
                    self._carriers[slot] = token
                elif self._carriers.pop(slot, None):
                    self._set(2 * slot + 1, None)
            if self._carriers:
                slots = self._carriers.keys() & changes.touched.tolist()
            if len(changes.edited):
                carried = {token.light for token in self._carriers.values() if token.light}
                for light in carried.symmetric_difference(self._carried):
                    (self._carried.append if light in carried else self._carried.remove)(light)
        if self._carriers and (ledger := self._carried.ledger).revision != self._seen[2]:
            edited = {ledger.sprites.get(slot) for slot in ledger.since(self._seen[2]).touched.tolist()}
            slots |= {slot for slot, token in self._carriers.items() if token.light in edited}
            self._seen[2] = ledger.revision
        for slot in slots:
            token = self._carriers[slot]
            torch = token.light if token.visible and not token.hidden else None
            source = Source(torch, *token.position, token.heading + torch.angle) if torch else None
            self._set(2 * slot + 1, source)

    def _shines(self, source: Source) -> bool:
        light, (least, most) = source.light, source.light.darkness_range
        is_on = light.visible and light.alpha and light.reach and light.cone and not light.hidden
        return bool(is_on and least <= self._darkness <= most and math.isfinite(sum(source[1:])))

    def _set(self, number: int, source: Source | None) -> None:
        self.stamps, self._discs = grown(self.stamps, number + 1), grown(self._discs, number + 1)
        self.revision += 1
        self.stamps[number] = self.revision
        self._ranged.pop(number, None)
        self.shining.pop(number, None)
        disc = [0.0] * 4
        if source and source.light.darkness_range != (0, 1):
            self._ranged[number] = source
        if source and self._shines(source):
            self.shining[number] = source
            disc = [source.x, source.y, source.light.reach, not source.light.ignore_walls]
        if disc != self._discs[number].tolist():
            self._discs[number] = disc
            self._fans.pop(number, None)

    def _sync_walls(self, walls: Blockers) -> None:
        if (walls, walls.revision) == (self._walls, self._walls_seen):
            return
        changed = walls.changed_since(self._walls_seen, LIGHT) if walls is self._walls else None
        self._walls, self._walls_seen = walls, walls.revision
        numbers = np.array(list(self._fans), np.int64)
        numbers = numbers[self._discs[numbers, 3] > 0]
        if changed is not None and len(changed) * len(numbers) < _MOST_TESTS:
            x, y, reach, _ = self._discs[numbers].T
            reached = squared_distances(changed[:, None], x, y) < reach * reach
            met = [
                index
                for index in np.flatnonzero(reached.any(axis=0)).tolist()
                if self._fans[numbers[index]].meets(changed[reached[:, index]] - (x[index], y[index]) * 2)
            ]
            numbers = numbers[met]
        if len(numbers):
            self.revision += 1
            self.stamps[numbers] = self.revision
            for number in numbers.tolist():
                del self._fans[number]

    def fan(self, number: int) -> Fan:
        if number not in self._fans:
            x, y, reach, is_stopped = self._discs[number].tolist()
            self._fans[number] = (self._walls if is_stopped else _NO_WALLS).fan(x, y, reach, LIGHT)
            counters.shadows += 1
        return self._fans[number]

    def levels(self, points: Array) -> Array:
        """By the rules: 1 in bright light, 0.5 in dim, 0 in none and -1 in a source of darkness."""
        levels, dark = np.zeros(len(points)), np.zeros(len(points), bool)
        numbers = np.flatnonzero(overlap(self._discs[:, :3] @ _DISC_TO_BOX, box_round(np.tile(points, 2))))
        x, y, reach, _ = self._discs[numbers].T
        squared = (points[:, 0] - x[:, None]) ** 2 + (points[:, 1] - y[:, None]) ** 2
        reached = squared < (reach * reach)[:, None]
        for row in np.flatnonzero(reached.any(axis=1)).tolist():
            number, some = int(numbers[row]), np.flatnonzero(reached[row])
            light, *place, heading = self.shining[number]
            away = points[some] - place
            inside = self.fan(number).holds(away)
            some = some[inside & in_cone(away, heading, light.cone) if light.cone < 360 else inside]
            if light.negative:
                dark[some] = True
            else:
                levels[some] = np.maximum(
                    levels[some], np.where(squared[row, some] < light.bright**2, 1, 0.5)
                )
        levels[dark] = -1
        return levels
