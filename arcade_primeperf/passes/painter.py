"""Draws a list's art and interface parts, from tables that change only where the list does."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from arcade.gl import NEAREST

from ..geometry.arrays import NO_BOX, Array, grown
from ..gpu.atlas import SMOOTH, Atlas
from ..gpu.blend import OVER, REPLACE_BY_COVERAGE, Blend
from ..gpu.device import Device
from ..gpu.indices import OCTAGON, QUAD
from ..gpu.shader import Shader
from ..gpu.snapshot import Snapshot
from ..gpu.table import RaggedTable, Table
from ..gpu.view import View
from .glyphs import Glyphs
from .lighting import Lighting
from .pictures import Pictures
from .records import SHADERS
from .sketch import PART, Sketch

OWNER = np.dtype(
    [
        ("pose", "f4", 4),  # x, y, depth, angle
        *[("size", "f4", 2), ("color", "u1", 4), ("picture", "u4")],
        *[("ring_radius", "f4"), ("ring", "u4"), ("ring_background", "u4"), ("ring_flags", "u4")],
    ]
)
_SOURCE = SHADERS / "painter.glsl"
RING_OVER_ART, RING_PULSES = 1, 2
_ART_AS_QUAD, _ART_AS_HULL = 1 << 3, 2 << 3


class Style(NamedTuple):
    """How a whole list is drawn."""

    tint: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    blend: Blend = OVER
    filters: tuple[int, int] = SMOOTH
    pulse: float = 0.0
    lighting: Lighting | None = None

    @property
    def is_smooth(self) -> bool:
        return NEAREST not in self.filters


def art_items(owners: Array, as_hull: Array) -> tuple[Array, Array]:
    """Codes and lengths for `Indices.fill`."""
    return owners << 5 | np.where(as_hull, _ART_AS_HULL, _ART_AS_QUAD), np.where(
        as_hull, len(OCTAGON), len(QUAD)
    )


def part_items(rows: Array) -> tuple[Array, Array]:
    return rows << 5, np.full(len(rows), len(QUAD))


class Painter:
    """Each owner has a place, perhaps art in a ring, and any number of parts."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.owners = Table(device, OWNER)
        self.parts = RaggedTable(device, PART)
        self.sections: Array = np.zeros(0, np.int64)  # by part
        self._local_boxes: Array = np.zeros((0, 4), np.float32)  # round each owner's parts, from its centre
        self._unmeasured: set[int] = set()
        self._held: dict[int, list[object]] = {}
        self._owner_sections: dict[int, list[int]] = {}
        self._with_icon_art: set[int] = set()

    def reserve(self, owners: int) -> None:
        self.owners.reserve(owners)
        self.parts.reserve_owners(owners)
        if (known := len(self._local_boxes)) < owners:
            self._local_boxes = grown(self._local_boxes, owners)
            self._local_boxes[known:] = NO_BOX

    @property
    def has_parts(self) -> bool:
        return bool(self._held)

    @property
    def pictures_revision(self) -> int:
        """Rises when a game rewrites the pixels of a texture."""
        pictures = self.device.shared(Pictures)
        pictures.refresh()
        return pictures.revision

    def set_parts(self, owner: int, sketch: Sketch | None) -> bool:
        """Returns whether indices that were built from the old parts are out of date."""
        self._unmeasured.add(owner)
        if sketch is None or not sketch.parts:
            self._with_icon_art.discard(owner)
            self._owner_sections.pop(owner, None)
            return self._held.pop(owner, None) is not None and self.parts.replace(owner, ())
        self._held[owner] = sketch.held
        (self._with_icon_art.add if sketch.has_pictures else self._with_icon_art.discard)(owner)
        self.parts.replace(owner, sketch.parts)
        if self._owner_sections.get(owner) == sketch.sections:
            return False
        self._owner_sections[owner] = sketch.sections
        start = self.parts.starts[owner]
        self.sections = grown(self.sections, len(self.parts.records))
        self.sections[start : start + len(sketch.parts)] = sketch.sections
        return True

    def part_boxes(self, owners: Array) -> Array:
        """Round each owner's parts: left, bottom, right, top. Without parts, the box is inside out."""
        if self._unmeasured:
            some = np.array(list(self._unmeasured))
            counts = self.parts.counts[some]
            parts = self.parts.records[self.parts.rows(some)].view("f4").reshape(-1, PART.itemsize // 4)
            firsts, boxes = (counts.cumsum() - counts)[counts > 0], self._local_boxes
            boxes[some] = NO_BOX
            boxes[some[counts > 0], :2] = np.minimum.reduceat(parts[:, :2] - parts[:, 2:4], firsts)
            boxes[some[counts > 0], 2:] = np.maximum.reduceat(parts[:, :2] + parts[:, 2:4], firsts)
            self._unmeasured.clear()
        centres = self.owners.records["pose"][owners, :2]
        with np.errstate(invalid="ignore"):  # a sprite at infinity has no box
            placed: Array = self._local_boxes[owners] + np.concatenate([centres, centres], axis=1)
        return placed

    def use(
        self,
        view: View,
        style: Style,
        *features: str,
        atlas: Atlas | None = None,
        lit_scene: Snapshot | None = None,
        **inputs: Any,
    ) -> Shader:
        """Bind the variant with these features of painter.glsl. With `lit_scene`, art erases."""
        inputs["owners"] = self.owners.texture
        if "PARTS" in features:
            inputs.update(parts=self.parts.texture, glyph_atlas=self.device.shared(Glyphs).atlas.texture)
            features += ("ICON_ART",) * bool(self._with_icon_art)
        if "ART" in features or "ICON_ART" in features:
            pictures = self.device.shared(Pictures)
            pictures.refresh()
            inputs.update(
                pictures=pictures.table.texture, art_atlas=(atlas or pictures.atlas).filtered(style.filters)
            )
        blend = style.blend
        if lit_scene is not None and "ART" in features:
            features, blend = (*features, "ERASE"), REPLACE_BY_COVERAGE
            inputs.update(lit_scene=lit_scene.texture, scene_rows=lit_scene.rows)
        elif style.lighting and "ART" in features:
            features += (style.lighting.feature,)
            inputs.update(style.lighting.inputs)
        shader = self.device.shared(Shader, _SOURCE, features)
        shader.use(
            view, blend, tint=style.tint, smoothing=float(style.is_smooth), pulse=style.pulse, **inputs
        )
        return shader
