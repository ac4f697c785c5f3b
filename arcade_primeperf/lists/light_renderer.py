"""Keeps the light pass in step with a LightList, and recasts only the shadows that have changed."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ..animations import ANIMATIONS, Animation
from ..counting import counters
from ..geometry.arrays import Array, grown, squared_distances
from ..geometry.visibility import CLEAR, visible_fan
from ..geometry.wedges import wedge_mesh
from ..gpu.device import Device
from ..gpu.timers import profiler
from ..gpu.view import View
from ..objects.light import Light
from ..passes.lights import BACKGROUND, COLORATION, DARKNESS, ILLUMINATION, TIME_PERIOD, LightPass, Stroke
from ..passes.records import pack
from .walls import Blockers

if TYPE_CHECKING:
    from .lights import LightList

_STILL = Animation()
_LONGEST_EPOCH = 256.0  # seconds; a float32 clock is rebased this often, to stay smooth for ever
_GOLDEN = (math.sqrt(5) - 1) / 2


def _strokes(light: Light, animation: Animation, color: tuple[int, ...]) -> list[Stroke]:
    def stroke(layer: str, function: str) -> Stroke:
        return Stroke(layer, animation if function in animation.functions else None)

    if light.negative:
        return [stroke(DARKNESS, "gloom")]
    strokes = [stroke(ILLUMINATION, "shine")]
    if light.color_strength and (len(set(color[:3])) > 1 or "glow" in animation.functions):
        strokes.append(stroke(COLORATION, "glow"))
    if light.contrast or light.saturation or light.shadows:
        strokes.append(Stroke(BACKGROUND, None))
    return strokes


class LightRenderer:
    def __init__(self, device: Device) -> None:
        self._pass = LightPass(device)
        self._seen = 0
        self._strokes: dict[int, list[Stroke]] = {}
        self._discs: Array = np.zeros((0, 3))  # x, y and reach, which is 0 for a slot that gives no light
        self._stale: Array = np.zeros(0, bool)
        self._walls = Blockers()  # as the shadows know them
        self._walls_from: Blockers | None = None
        self._epoch = 0.0
        self._arranged: bytes | None = None

    def draw(self, view: View, lights: LightList, darkness: float) -> bool:
        with profiler.section("Shadows"):
            self._sync_lights(lights)
            self._sync_walls(Blockers() if lights.walls is None else lights.walls.blockers())
            self._prepare(self._in_view(view) if lights.is_shown else np.zeros(0, np.int64))
        return self._pass.draw(view, darkness, lights.time - self._epoch, lights.color_normalized)

    def _sync_lights(self, lights: LightList) -> None:
        ledger = lights.ledger
        if abs(lights.time - self._epoch) > _LONGEST_EPOCH:
            self._epoch, self._seen = lights.time, 0
        if ledger.revision == self._seen:
            return
        self._discs, self._stale = grown(self._discs, ledger.capacity), grown(self._stale, ledger.capacity)
        for slot in ledger.since(self._seen).touched.tolist():
            self._describe(slot, ledger.sprites.get(slot))
        self._seen = ledger.revision

    def _describe(self, slot: int, light: Light | None) -> None:
        if light is None or not (
            light.visible and light.alpha and light.reach and math.isfinite(sum(light.position))
        ):
            self._discs[slot] = 0
            self._strokes.pop(slot, None)
            return
        counters.layouts += 1
        disc = (*light.position, light.reach)
        self._stale[slot] |= disc != tuple(self._discs[slot])
        self._discs[slot] = disc

        animation = ANIMATIONS[light.animation] if light.animation else _STILL
        colorless = light.color[:3] == (255, 255, 255)
        color = (*animation.color, light.alpha) if colorless and animation.color else light.color
        strokes = _strokes(light, animation, color)
        if strokes != self._strokes.get(slot):
            self._strokes[slot], self._arranged = strokes, None

        seed = slot * _GOLDEN % 1
        rate = light.speed / 5 * (-1 if light.reverse_animation else 1)
        clock = (seed * TIME_PERIOD + rate * self._epoch) % TIME_PERIOD, rate, light.intensity / 10, seed
        look = pack(color), light.color_strength, light.softness, light.angle
        sway, adjust = (
            (animation.flicker, animation.pulse, light.level, 0),
            (light.contrast, light.saturation, light.shadows, 0),
        )
        self._pass.lights.write(
            slot, [(light.position, light.bright, light.reach, *look, *clock, sway, adjust)]
        )

    def _sync_walls(self, walls: Blockers) -> None:
        known = self._walls
        if walls.revision == known.revision and (walls is self._walls_from or not walls.revision):
            return
        if len(walls.opacity) != len(known.opacity):
            self._stale[:] = True
        else:
            changed = (walls.opacity != known.opacity) | (walls.segments != known.segments).any(axis=1)
            for state in (known, walls):
                for segment in state.segments[changed & (state.opacity != CLEAR)]:
                    x, y, reach = self._discs.T
                    self._stale |= squared_distances(segment, x, y) < reach * reach
        known.revision, known.segments, known.opacity = (
            walls.revision,
            walls.segments.copy(),
            walls.opacity.copy(),
        )
        self._walls_from = walls

    def _in_view(self, view: View) -> Array:
        left, bottom, right, top = view.world_box
        x, y, reach = self._discs.T
        across, up = abs(x - (left + right) / 2) - reach, abs(y - (bottom + top) / 2) - reach
        return np.flatnonzero((reach > 0) & (across < (right - left) / 2) & (up < (top - bottom) / 2))

    def _prepare(self, slots: Array) -> None:
        """Shadows are cast only once they can be seen."""
        for slot in slots[self._stale[slots]].tolist():
            x, y, reach = self._discs[slot].tolist()
            fan = visible_fan(x, y, reach, self._walls.segments, self._walls.opacity)
            if self._pass.set_shadow(slot, wedge_mesh(fan)):
                self._arranged = None
            self._stale[slot] = False
            counters.shadows += 1
        if self._arranged != slots.tobytes():
            strokes: dict[Stroke, list[int]] = {}
            for slot in slots.tolist():
                for stroke in self._strokes[slot]:
                    strokes.setdefault(stroke, []).append(slot)
            self._pass.arrange(strokes)
            self._arranged = slots.tobytes()
