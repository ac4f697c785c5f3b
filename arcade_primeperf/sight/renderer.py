"""Gives the light map the party's eyes, and adds what they see to the explored ground."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..geometry.arrays import NO_BOX, box_round, overlap
from ..geometry.blockers import Blockers
from ..geometry.visibility import Fan
from ..gpu.device import Device
from ..gpu.timers import profiler
from ..objects.token import Token
from ..passes.light_map import ENOUGH_TO_SEE, Changes, Eyes
from ..passes.lights import SIGHT, Fans, Stroke
from ..passes.sketch import WHITE
from .fog import FogOfWar
from .rules import Eye, Gazes

_EVERYWHERE = (-np.inf, -np.inf, np.inf, np.inf)


class SightRenderer:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._eyes: dict[int, tuple[Eye, Fan]] = {}
        eyes = self._eyes
        self._fans = Fans(device, lambda number: eyes[number][1])
        self._moves = Changes(self._fans)
        self._light_changes: Changes | None = None
        self._surveyed_for: tuple[Any, ...] = ()

    def sync(self, party: Sequence[Token], gazes: Gazes, walls: Blockers) -> None:
        for number in range(max(len(party), len(self._fans.boxes))):
            eye, before = Eye.of(party[number]) if number < len(party) else None, self._eyes.get(number)
            if eye is None:
                if self._eyes.pop(number, None):
                    self._fans.describe(number, None, [])
                continue
            fan = gazes.fan(party[number], eye, walls)
            if before is None or eye != before[0] or fan is not before[1]:
                self._eyes[number] = eye, fan
                record = (
                    eye[:2],
                    eye.darkvision,
                    eye.reach,
                    WHITE,
                    0,
                    0,
                    eye.heading,
                    *[0] * 7,
                    eye.cone,
                    *[0] * 4,
                )
                self._fans.describe(number, record, [Stroke(SIGHT, cone=eye.cone < 360)])
        self._fans.cast(_EVERYWHERE)

    def eyes(self, fog: FogOfWar, lights: Fans, darkness: float) -> Eyes:
        explored, daylit = fog.explored(self._device), 1 - darkness >= ENOUGH_TO_SEE
        if self._light_changes is None or self._light_changes.fans is not lights:
            self._light_changes = Changes(lights)
        changed = [self._moves.take(), self._light_changes.take()][: 1 if daylit else 2]
        is_new, self._surveyed_for = self._surveyed_for != (explored, daylit), (explored, daylit)
        if is_new or any(map(len, changed)):
            with profiler.section("Fog of war"):
                in_view, boxes = box_round(self._fans.boxes), np.concatenate(changed)
                box = in_view if is_new else box_round(boxes[overlap(boxes, in_view)])
                if tuple(box) != NO_BOX:
                    explored.add(
                        self._fans,
                        lights,
                        daylit,
                        np.clip(box, np.tile(in_view[:2], 2), np.tile(in_view[2:], 2)),
                    )
        return Eyes(self._fans, explored.target.texture, explored.sheet, fog.edition)
