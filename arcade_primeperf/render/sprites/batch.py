"""A batch: instances and their quads in data textures, and the shader that draws both."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from arcade.gl import NEAREST

from ...geometry.arrays import NO_BOX, Array, Box, enclosing
from ...geometry.blocks import Blocks
from ...geometry.hull import HULL_VERTICES
from ...geometry.meshes import MOST_HULLS
from ...scene.lists import ListData
from ..gl.atlas import SMOOTH, Atlas
from ..gl.blend import OVER, Blend
from ..gl.data_texture import DataTexture
from ..gl.device import Device
from ..gl.indices import PatternIndices, Ranges
from ..gl.records import COLOR, Record
from ..gl.shader import Shader, ShaderFile
from ..gl.view import View
from ..node import Scene
from .distance import SPREAD
from .glyphs import Glyphs
from .pins import SHADOW_SIGMA
from .quads import QUAD_RECORD, Layout
from .regions import REGION, Regions

INSTANCE = Record(
    "Instance",
    [
        ("pose", "f4", 4),  # x, y, depth and angle
        *[("size", "f4", 2), ("color", COLOR), ("region", "u4")],
        *[("ring_radius", "f4"), ("ring", COLOR), ("ring_background", COLOR), ("ring_flags", "u4")],
    ],
)
CLIP = Record("Clip", [("rect", "f4", 4)])  # in pixels
# A token's pixels from its ring's corner, and where the token cache has that corner.
CELL = Record("Cell", [("rect", "f4", 4), ("anchor", "f4", 2)])
RING_OVER_ART, RING_PULSES = 1, 2
INTERFACE_QUAD, ART_AS_QUAD, ART_AS_HULL = range(3)  # the kinds of index
_SHADER = ShaderFile(
    *(__file__, "batch", INSTANCE, QUAD_RECORD, REGION, CLIP, CELL),
    RING_OVER_ART=RING_OVER_ART,
    RING_PULSES=RING_PULSES,
    INTERFACE_QUAD=INTERFACE_QUAD,
    ART_AS_HULL=ART_AS_HULL,
    MOST_HULLS=MOST_HULLS,
    HULL_VERTICES=HULL_VERTICES,
    SPREAD=float(SPREAD),
    SHADOW_SIGMA=SHADOW_SIGMA,
)


def lattice(view: View) -> tuple[float, ...]:
    """A view's pixels, as snap.glsl takes them."""
    if not (view.is_flat and view.is_upright):
        return 0.0, 0.0, 0.0, 0.0
    matrix, across, up = view.matrix, view.size[0] / 2, view.size[1] / 2
    return matrix[0] * across, matrix[5] * up, (matrix[12] + 1) * across % 1, (matrix[13] + 1) * up % 1


class Style(NamedTuple):
    """How a whole list is drawn."""

    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    blend: Blend = OVER
    filters: tuple[int, int] = SMOOTH

    @classmethod
    def of(cls, data: ListData[Any], scene: Scene) -> Style:
        chosen = scene.filter or (NEAREST if data.pixelated else data.filter)
        filters = (chosen, chosen) if isinstance(chosen, int) else (chosen[0], chosen[1])
        return cls(data.tint, scene.blend if data.blend else None, filters if NEAREST in filters else SMOOTH)


class Batch:
    """An instance has a place, and perhaps art in a ring. Quads lie in blocks, each under a small key."""

    def __init__(self, device: Device, instances: DataTexture | None = None) -> None:
        self.device = device
        self.instances, self._quads = (
            instances or DataTexture(device, INSTANCE),
            DataTexture(device, QUAD_RECORD),
        )
        self.blocks, self.has_rings = Blocks(), False
        self.layouts: dict[int, Sequence[Layout]] = {}  # by key
        self._textured: set[int] = set()

    def set_quads(self, key: int, layouts: Sequence[Layout]) -> Box:
        """Replace a block. Returns its bounding box, from its instance's centre."""
        quads = np.frombuffer(b"".join([layout.data for layout in layouts]), QUAD_RECORD.dtype)
        self._quads.write(self.blocks.resize(key, len(quads)), quads)
        is_textured = any(layout.has_textures for layout in layouts)
        (self._textured.add if is_textured else self._textured.discard)(key)
        if not len(quads):
            self.layouts.pop(key, None)
            return NO_BOX
        self.layouts[key] = layouts
        return enclosing([layout.box for layout in layouts])

    def use(
        self, view: View, style: Style, defines: tuple[str, ...], atlas: Atlas | None = None, **inputs: Any
    ) -> Shader:
        """Upload what has changed, and bind a variant of batch.glsl."""
        if "QUADS" in defines:
            glyphs = self.device.shared(Glyphs).atlas
            inputs.update(quad_data=self._quads.upload(), glyph_atlas=glyphs.texture)
            defines += ("TEXTURED_QUADS",) * bool(self._textured)
        if "ART" in defines or self._textured:
            regions = self.device.shared(Regions)
            inputs.update(region_data=regions.data.upload(), smoothing=float(style.filters is SMOOTH))
            inputs["art_atlas"] = (atlas or regions.atlas).filtered(style.filters)
            defines += ("PIXELATED",) * (style.filters == (NEAREST, NEAREST))
        if self.has_rings:
            inputs["lattice"], defines = lattice(view), (*defines, "SNAPPED")
        inputs.update(instance_data=self.instances.upload(), tint=style.tint)
        return self.device.shared(Shader, _SHADER, defines).use(view, style.blend, inputs)

    def ranges(self, keys: Array) -> Ranges:
        """For `draw_quads`."""
        indices, keys = self.device.shared(PatternIndices), keys[self.blocks.counts[keys] > 0]
        indices.reserve(self.blocks.end)
        return indices.ranges(self.blocks.starts[keys], self.blocks.counts[keys])

    def draw_quads(
        self, view: View, ranges: Ranges, style: Style | None = None, *variant: str, **inputs: Any
    ) -> None:
        """Blocks alone, without their instances' art."""
        if len(ranges.counts):
            self.use(view, style or Style(), ("QUADS", *variant), **inputs)
            self.device.shared(PatternIndices).draw(ranges)
