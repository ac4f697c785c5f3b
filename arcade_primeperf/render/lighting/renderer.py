"""Keeps a light batch in step with the lights that shine."""

import math
from collections.abc import Iterable
from weakref import proxy

import numpy as np

from ...geometry.arrays import NO_BOX, Array, bounding_box, grown, intersection, overlap, padded
from ...geometry.spans import Spans
from ...geometry.visibility import share_ground
from ...rules.explored import texels_of
from ...rules.exploring import ground_under, open_to
from ...rules.lights import LightSources, Source
from ...rules.sight import Look
from ...scene.animations import ANIMATIONS, Animation
from ...scene.changes import VISION, Cache
from ...scene.light import Light
from ..gl.device import Device
from ..gl.records import pack
from .batch import BACKGROUND, COLORATION, DARKNESS, ILLUMINATION, TIME_PERIOD, Emitter, LightBatch, Material

_STILL = Animation()
_LONGEST_EPOCH = 256.0  # seconds; a float32 clock is rebased this often, to stay smooth for ever
_HAIR = 1e-3  # world units
_TALLEST_TESTED = 16384.0  # world units; a taller light has too many rows of texels to test
_GOLDEN = (math.sqrt(5) - 1) / 2
_COPIED = [name for name in Emitter._fields if hasattr(Light, name)]


def _adjusts(light: Light) -> bool:
    return bool(light.contrast or light.saturation or light.shadows)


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
    if _adjusts(light):
        materials.append(material(BACKGROUND, ""))
    return materials


class LightRenderer:
    def __init__(self, device: Device) -> None:
        weak = proxy(self)  # here and for the sources, since a cycle would delay freeing its textures
        self.batch = LightBatch(device, lambda slots: weak._sources.polygons(slots))
        self._epoch, self._is_on = 0.0, True
        self._described: set[int] = set()

    def update(self, sources: LightSources, since: int) -> None:
        self._sources: LightSources = proxy(sources)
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
            if self._is_on and (source := self._source(slot)):
                self._described.add(slot)
                self.batch.set(slot, *self._emitter(slot, source))
            elif slot in self._described:
                self._described.remove(slot)
                self.batch.set(slot, None, [])

    def _source(self, slot: int) -> Source | None:
        return self._sources.shining.get(slot)

    def _emitter(self, slot: int, source: Source) -> tuple[Emitter, list[Material]]:
        light, x, y, heading = source
        animation = ANIMATIONS[light.animation] if light.animation else _STILL
        colorless = light.color[:3] == (255, 255, 255)
        color = (*animation.color, light.alpha) if colorless and animation.color else light.color
        seed = self._sources.number(slot) * _GOLDEN % 1 if light.seed is None else light.seed
        rate = light.speed / 5 * (-1 if light.reverse_animation else 1)
        fields = {name: getattr(light, name) for name in _COPIED}
        fields.update(x=x, y=y, heading=heading, color=pack(color), intensity=light.intensity / 10)
        fields.update(seed=seed, rate=rate, phase=(seed * TIME_PERIOD + rate * self._epoch) % TIME_PERIOD)
        fields.update(flicker=animation.flicker, pulse=animation.pulse)
        return Emitter(**fields), _materials(light, animation, color)


class PartyLightRenderer(LightRenderer):
    """One party's. It leaves out the lights that fall wholly outside their lines of sight.

    Those would cost a redraw for nothing, and would decide how the rest of the picture is drawn and rounded.
    """

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._boxes: Array = np.zeros((0, 4))  # of each light's reach or, once it has been near, its polygon
        self._is_cast: Array = np.zeros(0, bool)
        self._is_near: Array = np.zeros(0, bool)
        self._verdicts: dict[int, dict[Look, bool]] = {}  # by slot: whether each look takes in its light
        self._grounds: dict[int, Spans] = {}  # by slot: the texels that its light reaches
        self._is_software = device.is_software
        self._chosen, self._since = Cache[None](), 0

    def sync(self, sources: LightSources, looks: list[Look]) -> None:
        self._chosen.get((sources.version, looks), self._choose, sources, looks)

    def _choose(self, sources: LightSources, looks: list[Look]) -> None:
        changed, self._sources, self._since = sources.changed(self._since, VISION), sources, sources.version
        boxes = self._boxes = grown(self._boxes, sources.capacity, NO_BOX)
        is_cast, was_near = (grown(mask, len(boxes)) for mask in (self._is_cast, self._is_near))
        boxes[changed], is_cast[changed] = sources.boxes(changed), False
        is_near = _touch(boxes, looks)
        if slots := (is_near > is_cast).nonzero()[0].tolist():
            for slot, polygon in zip(slots, sources.polygons(slots), strict=True):
                corners = np.concatenate([polygon.starts, polygon.ends]) + sources.shining[slot][1:3]
                boxes[slot] = intersection(boxes[slot], (*corners.min(axis=0), *corners.max(axis=0)))
            is_cast[slots], is_near[slots] = True, _touch(boxes[slots], looks)
        for slot in changed.tolist():
            self._verdicts.pop(slot, None)
            self._grounds.pop(slot, None)
        near = is_near.nonzero()[0].tolist()
        is_near[near] = self._are_in_sight(near, looks)
        self._is_cast, self._is_near, stale = is_cast, is_near, is_near != was_near
        stale[changed] = True
        self._describe(stale.nonzero()[0].tolist())

    def _are_in_sight(self, slots: list[int], looks: list[Look]) -> list[bool]:
        """The exact test, which is made again only for an eye or a light that has changed."""
        old, sources = self._verdicts, self._sources
        known = self._verdicts = {
            slot: {look: old[slot][look] for look in looks if look in old.get(slot, ())} for slot in slots
        }
        for look in looks:
            if unsure := [slot for slot, said in known.items() if not (look in said or any(said.values()))]:
                away = np.subtract([sources.shining[slot][1:3] for slot in unsure], look.eye[:2], dtype=float)
                shares = share_ground(look.polygon, sources.polygons(unsure), away)
                seen = self._within_cones(np.array(unsure)[shares].tolist(), look)
                for slot in unsure:
                    known[slot][look] = slot in seen
        return [any(said.values()) for said in known.values()]

    def _within_cones(self, slots: list[int], look: Look) -> set[int]:
        """Of lights that no wall keeps from a look, those that no cone or range does either."""
        sources, tested = self._sources, [slot for slot in slots if self._is_worth_testing(slot, look)]
        if not tested:
            return set(slots)
        missing = [slot for slot in tested if slot not in self._grounds]
        for slot, polygon in zip(missing, sources.polygons(missing), strict=True):
            self._grounds[slot] = ground_under(sources.shining[slot], polygon, texels_of(self._boxes[slot]))
        in_view = open_to(look, texels_of(bounding_box(self._boxes[tested])))
        return set(slots) - {slot for slot in tested if not in_view & self._grounds[slot]}

    def _is_worth_testing(self, slot: int, look: Look) -> bool:
        """On a GPU, the only unseen lights that change how a frame is drawn are those that adjust the map."""
        (light, *place, _), (_, bottom, _, top) = self._sources.shining[slot], self._boxes[slot]
        is_plainly_seen = light.negative or tuple(place) == look.eye[:2]
        return (
            (self._is_software or _adjusts(light)) and not is_plainly_seen and top - bottom < _TALLEST_TESTED
        )

    def _source(self, slot: int) -> Source | None:
        return super()._source(slot) if self._is_near[slot] else None


def _touch(boxes: Array, looks: list[Look]) -> Array:
    """Light and sight that end on the two sides of one wall do not."""
    found = np.zeros(len(boxes), bool)
    for look in looks:
        found |= overlap(boxes, padded(look.box, -_HAIR))
    return found
