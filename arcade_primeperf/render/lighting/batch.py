"""Draws lights, and the party's eyes, as visibility polygons into one layer of the light map."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from ...geometry.arrays import NO_BOX, NO_BOXES, OUTWARD, Array, Box, grown, overlap, padded, segment_boxes
from ...geometry.blocks import Blocks
from ...geometry.visibility import VisibilityPolygon
from ...geometry.wedges import wedge_meshes
from ...scene.animations import Animation
from ...scene.changes import Cache, next_version
from ...settings import settings
from ..compositor.culling import Bounds
from ..gl.blend import MAX, SCREEN, Blend
from ..gl.data_texture import DataTexture
from ..gl.device import Device
from ..gl.indices import PatternIndices, Ranges
from ..gl.records import WHITE, PackedColor, Record
from ..gl.shader import Shader, ShaderFile
from ..gl.view import View

BACKGROUND, ILLUMINATION, COLORATION = "background", "illumination", "coloration"
DARKNESS, SIGHT = "darkness", "sight"
TIME_PERIOD = 1024.0  # seconds, after which every animation repeats
_WEDGE_TRIANGLES = 0, 1, 4, 1, 2, 3, 1, 3, 4
_HASH_FACTORS = np.arange(3, 19, 2, dtype=np.uint64) ** 7
_COARSE_RAMP = 0.7  # pixels; a layer that stops this short of walls smears far enough to need COARSE


class Emitter(NamedTuple):
    """A light or an eye, as lights.glsl reads it. A field with a `Light` attribute's name copies it."""

    x: float
    y: float
    bright: float
    reach: float
    color: PackedColor = WHITE
    color_strength: float = 0.0
    softness: float = 0.0
    heading: float = 0.0
    phase: float = 0.0
    rate: float = 0.0
    intensity: float = 0.0
    seed: float = 0.0
    flicker: float = 0.0
    pulse: float = 0.0
    level: float = 0.0
    cone: float = 360.0
    contrast: float = 0.0
    saturation: float = 0.0
    shadows: float = 0.0
    luminosity: float = 0.0
    glow: float = 0.0


_EMITTER, _WEDGE = Record.of(Emitter), Record("Wedge", [("edges", "f4", (8, 4)), ("emitter", "u4")])
_SHADER = ShaderFile(__file__, "lights", _EMITTER, _WEDGE, TIME_PERIOD=TIME_PERIOD)


class Material(NamedTuple):
    """How a light is drawn in one layer. The lights of one material are one call."""

    layer: str
    pattern: Animation | None = None
    moves: bool = False
    cone: bool = False


Calls = list[tuple[Shader, Blend, Ranges]]


class LightBatch:
    """Lights by slot. A polygon is asked for only when it is about to be drawn."""

    def __init__(self, device: Device, polygons_of: Callable[[list[int]], list[VisibilityPolygon]]) -> None:
        self._device, self._polygons_of = device, polygons_of
        self._emitters, self._wedges = DataTexture(device, _EMITTER), DataTexture(device, _WEDGE)
        self._blocks, self._indices = Blocks(), device.shared(PatternIndices, _WEDGE_TRIANGLES)
        self._polygons: dict[int, tuple[VisibilityPolygon, Array]] = {}  # and its bounding box
        self._materials: dict[int, list[Material]] = {}
        self._members: Cache[dict[Material, Array]] = Cache()
        self._uncast: Array = np.zeros(0, bool)
        self._cast: Cache[None] = Cache()
        self.bounds = Bounds()  # of each light's reach or, once it is cast, of its polygon
        self.still_bounds = Bounds()  # the same, but only of lights with a material that is not animated
        self.materials_version = self.version = next_version()  # the second changes with any edit or cast
        self.inputs: dict[str, Any] = {"elapsed": 0.0, "tint": (1.0, 1.0, 1.0, 1.0)}

    def set(self, slot: int, emitter: Emitter | None, materials: list[Material]) -> None:
        self.bounds.reserve(slot + 1)
        self._uncast, self.version = grown(self._uncast, self.bounds.capacity), next_version()
        self._uncast[slot] = emitter is not None
        box = padded((emitter.x, emitter.y) * 2, emitter.reach) if emitter else NO_BOX
        self.bounds.set(slot, box)
        self.still_bounds.reserve(slot + 1)
        self.still_bounds.set(slot, NO_BOX if all(material.moves for material in materials) else box)
        if materials != self._materials.get(slot, []):
            self._materials[slot], self.materials_version = materials, self.version
        if emitter is None:
            self._polygons.pop(slot, None)
            self._blocks.resize(slot, 0)
        else:
            self._emitters.write(slot, [emitter])

    def members(self) -> dict[Material, Array]:
        """The slots of each material. Blending rounds, so the order depends on nothing but the materials."""
        return self._members.get(self.materials_version, self._group)

    def _group(self) -> dict[Material, Array]:
        members: dict[Material, list[int]] = {}
        for slot, materials in sorted(self._materials.items()):
            for material in materials:
                members.setdefault(material, []).append(slot)
        order = sorted(members, key=lambda it: (it.moves, it.cone, it.pattern.glsl if it.pattern else ""))
        return {material: np.array(members[material]) for material in order}

    def materials(self, layer: str) -> list[Material]:
        return [material for material in self.members() if material.layer == layer]

    def boxes(self, materials: Iterable[Material]) -> Array:
        slots = [self.members()[material] for material in materials]
        return self.bounds.boxes[np.unique(np.concatenate(slots))] if slots else NO_BOXES

    def cast(self, box: Box) -> None:
        """Cast the shadows of the lights that reach into a box."""
        self._cast.get((self.bounds.version, box), self._cast_within, box)

    def _cast_within(self, box: Box) -> None:
        slots = self._uncast.nonzero()[0]
        if not (len(slots) and len(slots := slots[overlap(self.bounds.boxes[slots], box)])):
            return
        cast = zip(slots.tolist(), self._polygons_of(slots.tolist()), strict=True)
        if new := {slot: each for slot, each in cast if each is not self._polygons.get(slot, (None,))[0]}:
            self._mesh(new)
        emitters, boxes = (
            self._emitters.records[slots],
            np.array([self._polygons[n][1] for n in slots.tolist()]),
        )
        reach, x, y = emitters["reach"][:, None], emitters["x"], emitters["y"]
        self.bounds.boxes[slots] = boxes.clip(-reach, reach) + np.array([x, y, x, y]).T
        still = slots[self.still_bounds.boxes[slots, 0] < np.inf]
        self.still_bounds.boxes[still] = self.bounds.boxes[still]
        self._uncast[slots], self.version = False, next_version()

    def _mesh(self, polygons: dict[int, VisibilityPolygon]) -> None:
        edges, loops = wedge_meshes(list(polygons.values()))
        wedges = np.zeros(len(edges), _WEDGE.dtype)
        wedges["edges"], wedges["emitter"] = edges, np.array(list(polygons))[loops.loop]
        sides = segment_boxes(edges[:, 0]) * OUTWARD
        boxes = np.maximum.reduceat(sides, loops.starts).clip(0) * OUTWARD
        for (slot, polygon), box, own in zip(polygons.items(), boxes, loops.slices(), strict=True):
            self._polygons[slot] = polygon, box
            self._wedges.write(self._blocks.resize(slot, own.stop - own.start), wedges[own])
        self._indices.reserve(self._blocks.end)

    def plan(
        self, materials: Iterable[Material], box: Box, edge_ramp: tuple[float, float], *defines: str
    ) -> Calls:
        """The calls for the cast lights that reach into a box. `defines` replace the materials' shading."""
        wanted, calls = overlap(self.bounds.boxes, box) > self._uncast, []
        for material in materials:
            slots = self.members()[material]
            if not len(slots := slots[wanted[slots]]):
                continue
            variant = defines or (material.layer.upper(),)
            variant += ("CONE",) * material.cone + ("COARSE",) * (edge_ramp[0] > _COARSE_RAMP)
            if pattern := "" if defines or not material.pattern else material.pattern.glsl:
                variant += ("PATTERN", "BAKED_NOISE") if settings.noise_texture else ("PATTERN",)
            if material.layer == COLORATION:
                # Screening rounds, so the order must come from the lights and not from their slots.
                words = self._emitters.records.view(np.uint32).reshape(-1, 4 * _EMITTER.texels)
                slots = slots[(words[slots, : len(_HASH_FACTORS)] @ _HASH_FACTORS).argsort()]
            ranges = self._indices.ranges(self._blocks.starts[slots], self._blocks.counts[slots])
            shader = self._device.shared(Shader, _SHADER, variant, pattern)
            calls.append((shader, SCREEN if material.layer == COLORATION else MAX, ranges))
        return calls

    def draw(self, view: View, calls: Calls, **inputs: Any) -> None:
        inputs.update(self.inputs, emitter_data=self._emitters.upload(), wedge_data=self._wedges.upload())
        for shader, blend, ranges in calls:
            shader.use(view, blend, inputs)
            self._indices.draw(ranges)
