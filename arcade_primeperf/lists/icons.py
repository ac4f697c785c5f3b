"""Control icons: a backing, a border, a glyph and a label. Those of several lists are one draw call."""

from __future__ import annotations

from typing import Any, TypeVar

import arcade
import numpy as np

from ..counting import counters
from ..geometry.arrays import NO_BOX, Array
from ..gpu.device import Device
from ..gpu.indices import QUAD, Indices
from ..gpu.timers import profiler
from ..gpu.view import View
from ..passes.painter import Painter, Style
from ..passes.sketch import Sketch
from ..settings import settings
from .base import TrackedList
from .extents import Extents, Measured
from .icon_layout import BODY, SHADOW, sketch_body, sketch_label, sketch_shadow
from .icon_layout import ControlIcon as ControlIcon
from .ledger import Changes

S = TypeVar("S", bound=arcade.BasicSprite)


class IconList(TrackedList[S]):
    """A list whose sprites may each have a control icon."""

    def control_icon(self, sprite: S) -> ControlIcon | None:
        raise NotImplementedError

    def render_icons(self, view: View, style: Style) -> None:
        self.renderers.get(IconRenderer, view.device).draw(view, style, [self])


class IconRenderer(Measured):
    """Slot s of the k-th of n lists is the painter's owner s * n + k."""

    def __init__(self, device: Device) -> None:
        super().__init__()
        self._painter = Painter(device)
        self._indices = Indices(device)
        self._lists: list[IconList[Any]] = []
        self._seen: list[tuple[int, tuple[float, ...]]] = []
        self._controls: dict[int, ControlIcon] = {}
        self._order: Array = np.zeros(0, np.int64)  # the owners that have icons
        self._item_owners: Array | None = None  # None until the indices are built
        self._sections: Array = np.zeros(0, np.int64)

    @property
    def pictures_revision(self) -> int:
        return self._painter.pictures_revision

    def sync(self, device: Device, lists: list[IconList[Any]]) -> None:
        if lists != self._lists:
            self._painter, self._controls, self.extents = Painter(device), {}, Extents(self.spill)
            self._lists, self._seen = lists, [(0, ())] * len(lists)
        touched, rearranged = [], False
        for index, sprites in enumerate(lists):
            ledger, tint = sprites.ledger, sprites.color_normalized
            if (ledger.revision, tint) != self._seen[index]:
                changes = ledger.since(self._seen[index][0] if tint == self._seen[index][1] else 0)
                self._seen[index] = ledger.revision, tint
                rearranged |= self._take(index, changes) or changes.reordered
                touched.append(changes.touched * len(lists) + index)
        if rearranged:
            owners = np.concatenate(
                [sprites.ledger.order * len(lists) + k for k, sprites in enumerate(lists)]
            )
            self._order, self._item_owners = owners[self._painter.parts.counts[owners] > 0], None
        if touched:
            self.extents.expire(np.concatenate(touched), len(self._painter.parts.counts), self._order)

    def _take(self, index: int, changes: Changes) -> bool:
        """Returns whether the indices are out of date."""
        sprites, count, painter = self._lists[index], len(self._lists), self._painter
        ledger, tint, rearranged = sprites.ledger, self._seen[index][1], False
        painter.reserve(ledger.capacity * count)
        slots, owners, records = changes.touched, changes.touched * count + index, painter.owners.records
        recolored = slots[(records["color"][owners, :3] != ledger.colors[slots, :3]).any(axis=1)]
        records["pose"][owners], records["color"][owners] = ledger.poses[slots], ledger.shown_colors(slots)
        painter.owners.touch(owners)
        for slot in {*changes.reshaped.tolist(), *recolored.tolist()}:
            owner, sketch = slot * count + index, None
            had_icon = self._controls.pop(owner, None)
            if slot in ledger.sprites and (control := sprites.control_icon(ledger.sprites[slot])):
                counters.layouts += 1
                self._controls[owner], sketch = control, Sketch(painter.device, owner)
                for sketch_piece in (sketch_shadow, sketch_body, sketch_label):
                    sketch_piece(sketch, control, tint)
            if sketch or had_icon:
                rearranged |= painter.set_parts(owner, sketch)
        return rearranged

    def measure(self, slots: Array) -> Array:
        boxes = self._painter.part_boxes(slots)
        boxes[self._painter.owners.records["color"][slots, 3] == 0] = NO_BOX
        return boxes

    def draw(self, view: View, style: Style, lists: list[IconList[Any]]) -> None:
        with profiler.section("Icons"):
            self.sync(view.device, lists)
            if not self._controls:
                return
            style, shown = (
                style._replace(tint=(1.0, 1.0, 1.0, 1.0)),
                self.chosen(view),
            )  # tints are in the parts
            if settings.icon_cache and settings.marker_cache:
                self._draw_cached(view, style, shown)
            else:
                self._draw_in_pieces(view, style, shown)

    def _arranged(self) -> Array:
        """Each item's owner. Items are the shadows, then the bodies, then the labels."""
        if self._item_owners is None:
            parts, rows = self._painter.parts, self._painter.parts.rows(self._order)
            self._sections = self._painter.sections[rows]
            sequence = self._sections.argsort(kind="stable")
            self._indices.fill(rows[sequence] << 5, QUAD)
            self._item_owners = np.repeat(self._order, parts.counts[self._order])[sequence]
            self._sections = self._sections[sequence]
        return self._item_owners

    def _draw_cached(self, view: View, style: Style, shown: Array | None) -> None:
        owners = self._arranged()
        self._painter.use(view, style, "PARTS")
        self._indices.draw(chosen=None if shown is None else shown[owners])

    def _draw_in_pieces(self, view: View, style: Style, shown: Array | None) -> None:
        """Those whose switch is off are drawn directly, in their places among the others."""
        owners = self._arranged()
        chosen = np.ones(len(owners), bool) if shown is None else shown[owners]
        markers = [owner for owner, control in self._controls.items() if control.number is not None]
        cached = np.where(np.isin(owners, markers), settings.marker_cache, settings.icon_cache)
        opens = np.diff(owners * 4 + self._sections, prepend=-1) != 0
        drawn, shader = 0, None
        for item in [*np.flatnonzero(chosen & ~cached & opens).tolist(), len(owners)]:
            if (chosen[drawn:item] & cached[drawn:item]).any():
                self._painter.use(view, style, "PARTS")
                self._indices.draw(drawn, item, chosen & cached)
                shader = None
            if (drawn := item) == len(owners):
                break
            owner, section = int(owners[item]), self._sections[item]
            control, tint = self._controls[owner], self._seen[owner % len(self._lists)][1]
            sketch = Sketch(view.device, owner)
            counters.layouts += 1
            if section == SHADOW:
                sketch_shadow(sketch, control, tint, baked=False)
                self._painter.use(view, style, "PARTS", "DIRECT", "BLUR").draw_direct(sketch.records())
                shader = None
            else:
                (sketch_body if section == BODY else sketch_label)(sketch, control, tint)
                shader = shader or self._painter.use(view, style, "PARTS", "DIRECT")
                shader.draw_direct(sketch.records())
