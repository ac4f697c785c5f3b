"""Keeps the light pass in step with a LightList's sources."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ..animations import ANIMATIONS, Animation
from ..counting import counters
from ..gpu.device import Device
from ..gpu.view import PerView, View
from ..objects.light import Light
from ..passes.light_map import Eyes, LightMap, ambient
from ..passes.lighting import Lighting
from ..passes.lights import BACKGROUND, COLORATION, DARKNESS, ILLUMINATION, TIME_PERIOD, Fans, Stroke
from ..passes.records import pack
from .sources import Source, Sources

if TYPE_CHECKING:
    from .lights import LightList

_STILL = Animation()
_LONGEST_EPOCH = 256.0  # seconds; a float32 clock is rebased this often, to stay smooth for ever
_GOLDEN = (math.sqrt(5) - 1) / 2


def _strokes(light: Light, animation: Animation, color: tuple[int, ...]) -> list[Stroke]:
    def stroke(layer: str, function: str) -> Stroke:
        pattern = animation if function in animation.functions else None
        moves = animation.flicker or animation.pulse or (pattern and animation.moves)
        return Stroke(layer, pattern, bool(moves and light.speed), light.cone < 360)

    if light.negative:
        return [stroke(DARKNESS, "gloom")]
    strokes = [stroke(ILLUMINATION, "shine")]
    is_colored = light.color_strength and (len(set(color[:3])) > 1 or "glow" in animation.functions)
    if is_colored or light.luminosity > 0.5:
        strokes.append(stroke(COLORATION, "glow"))
    if light.contrast or light.saturation or light.shadows:
        strokes.append(stroke(BACKGROUND, ""))
    return strokes


class LightRenderer:
    def __init__(self, device: Device) -> None:
        self._sources = Sources()  # until the first `sync`
        self.fans = Fans(device, self._sources.fan)
        self._device = device
        self._seen: tuple[int, bool] = (0, True)
        self._epoch = 0.0

    def sync(self, lights: LightList, sources: Sources) -> None:
        (seen, was_shown), shown = self._seen, lights.is_shown
        if sources is not self._sources:
            self._sources, self.fans = sources, Fans(self._device, sources.fan)
        if shown != was_shown or abs(lights.time - self._epoch) > _LONGEST_EPOCH:
            self._epoch, seen = lights.time, 0
        if sources.revision != seen:
            for number in np.flatnonzero(sources.stamps > seen).tolist():
                self._describe(number, sources.shining.get(number) if shown else None)
        self._seen = sources.revision, shown
        self.fans.inputs = {"elapsed": lights.time - self._epoch, "tint": lights.color_normalized}

    def _describe(self, number: int, source: Source | None) -> None:
        if source is None:
            self.fans.describe(number, None, [])
            return
        counters.layouts += 1
        light, x, y, heading = source
        animation = ANIMATIONS[light.animation] if light.animation else _STILL
        colorless = light.color[:3] == (255, 255, 255)
        color = (*animation.color, light.alpha) if colorless and animation.color else light.color
        seed = number / 2 * _GOLDEN % 1 if light.seed is None else light.seed
        rate = light.speed / 5 * (-1 if light.reverse_animation else 1)
        record = (
            *((x, y), light.bright, light.reach),
            *(pack(color), light.color_strength, light.softness, heading),
            *((seed * TIME_PERIOD + rate * self._epoch) % TIME_PERIOD, rate, light.intensity / 10, seed),
            *(animation.flicker, animation.pulse, light.level, light.cone),
            *(light.contrast, light.saturation, light.shadows, light.luminosity),
        )
        self.fans.describe(number, record, _strokes(light, animation, color))

    def lighting(
        self, view: View, darkness: float, eyes: Eyes | None, maps: PerView[LightMap]
    ) -> Lighting | None:
        """None where light would change nothing. Each caller has its own `maps`, to miss no damage."""
        layers = {stroke.layer for stroke in self.fans.members}
        adjusters = self.fans if BACKGROUND in layers else None
        if eyes or layers & {COLORATION, DARKNESS} or (darkness and ILLUMINATION in layers):
            light_map = maps.of(view)
            light_map.refresh(view, self.fans, eyes, darkness)
            return Lighting("LIT 1", light_map.inputs(view), light_map.damage, adjusters)
        maps.clear()
        flat = Lighting("LIT 0", {"ambient": ambient(darkness)}, np.zeros((0, 4)), adjusters)
        return flat if darkness or adjusters else None
