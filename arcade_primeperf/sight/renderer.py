"""Gives the light map the party's eyes, and adds what they see to the explored ground."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..geometry.arrays import box_round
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
        is_new = self._surveyed_for != (explored, daylit, lights)
        if is_new or self._light_changes is None:
            self._surveyed_for, self._light_changes = (explored, daylit, lights), Changes(lights)
        moved, relit = self._moves.take(), self._light_changes.take()[: 0 if daylit else None]
        if is_new or len(moved) or len(relit):
            with profiler.section("Fog of war"):
                everywhere = np.array(_EVERYWHERE)
                if not daylit and (is_new or len(relit)):
                    explored.survey(lights, everywhere if is_new else box_round(relit))
                explored.add(
                    self._fans, daylit, everywhere if is_new else box_round(np.concatenate([moved, relit]))
                )
        return Eyes(self._fans, explored.target.texture, explored.sheet, fog.edition)
