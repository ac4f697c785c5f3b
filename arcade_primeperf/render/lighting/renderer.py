"""Keeps a light batch in step with the lights that shine."""

import math
from collections.abc import Iterable

from ...rules.lights import LightSources, Source
from ...scene.animations import ANIMATIONS, Animation
from ...scene.changes import VISION
from ...scene.light import Light
from ..gl.device import Device
from ..gl.records import pack
from .batch import BACKGROUND, COLORATION, DARKNESS, ILLUMINATION, TIME_PERIOD, Emitter, LightBatch, Material

_STILL = Animation()
_LONGEST_EPOCH = 256.0  # seconds; a float32 clock is rebased this often, to stay smooth for ever
_GOLDEN = (math.sqrt(5) - 1) / 2
_COPIED = [name for name in Emitter._fields if hasattr(Light, name)]


def _materials(light: Light, animation: Animation, color: tuple[int, ...]) -> list[Material]:
    def material(layer: str, function: str) -> Material:
        pattern = animation if function in animation.functions else None
        moves = animation.flicker or animation.pulse or (pattern and animation.moves)
        return Material(layer, pattern, bool(moves and light.speed), light.cone < 360)

    if light.negative:
        return [material(DARKNESS, "gloom")]
    materials = [material(ILLUMINATION, "shine")]
    is_colored = light.color_strength * light.glow and (
        len(set(color[:3])) > 1 or "glow" in animation.functions
    )
    if is_colored or light.luminosity > 0.5:
        materials.append(material(COLORATION, "glow"))
    if light.contrast or light.saturation or light.shadows:
        materials.append(material(BACKGROUND, ""))
    return materials


class LightRenderer:
    def __init__(self, device: Device) -> None:
        self.batch = LightBatch(device, lambda slots: self._sources.polygons(slots))
        self._epoch, self._is_on = 0.0, True

    def update(self, sources: LightSources, since: int) -> None:
        self._sources = sources
        self._describe(sources.changed(since, VISION).tolist())

    def set_clock(self) -> None:
        """Take up what applies to the whole list."""
        lights = self._sources.lights
        if lights.is_visible != self._is_on or abs(lights.time - self._epoch) > _LONGEST_EPOCH:
            self._epoch, self._is_on = lights.time, lights.is_visible
            self._describe(self._sources.shining)
        self.batch.inputs = {"elapsed": lights.time - self._epoch, "tint": lights.tint}

    def _describe(self, slots: Iterable[int]) -> None:
        for slot in slots:
            source = self._sources.shining.get(slot) if self._is_on else None
            self.batch.set(slot, *(self._emitter(slot, source) if source else (None, [])))

    def _emitter(self, slot: int, source: Source) -> tuple[Emitter, list[Material]]:
        light, x, y, heading = source
        animation = ANIMATIONS[light.animation] if light.animation else _STILL
        colorless = light.color[:3] == (255, 255, 255)
        color = (*animation.color, light.alpha) if colorless and animation.color else light.color
        seed = slot / 2 * _GOLDEN % 1 if light.seed is None else light.seed
        rate = light.speed / 5 * (-1 if light.reverse_animation else 1)
        fields = {name: getattr(light, name) for name in _COPIED}
        fields.update(x=x, y=y, heading=heading, color=pack(color), intensity=light.intensity / 10)
        fields.update(seed=seed, rate=rate, phase=(seed * TIME_PERIOD + rate * self._epoch) % TIME_PERIOD)
        fields.update(flicker=animation.flicker, pulse=animation.pulse)
        return Emitter(**fields), _materials(light, animation, color)
