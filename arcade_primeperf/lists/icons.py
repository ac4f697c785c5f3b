"""Control icons: a backing, a border, a glyph and a label. Those of several lists are one draw call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import arcade
import numpy as np

from ..counting import counters
from ..gpu.device import Device
from ..gpu.indices import QUAD, Indices
from ..gpu.timers import profiler
from ..gpu.view import View
from ..objects.fields import Icon
from ..passes.painter import Painter, Style
from ..passes.records import pack
from ..passes.sketch import Sketch
from ..settings import settings
from .base import TrackedList

S = TypeVar("S", bound=arcade.BasicSprite)

_BACKING, _BORDER = (20, 20, 26, 215), (225, 225, 235, 130)
_HOVER_BACKING, _HOVER_BORDER = (62, 48, 26, 240), (255, 160, 40, 255)
_BODY, _LABEL = 0, 1


class ControlIcon(NamedTuple):
    icon: Icon
    size: float
    ink: Sequence[int]
    hovered: bool
    label: str = ""
    opacity: float = 1.0


class IconList(TrackedList[S]):
    """A list whose sprites may each have a control icon."""

    def control_icon(self, sprite: S) -> ControlIcon | None:
        raise NotImplementedError

    def render_icons(self, view: View, style: Style) -> None:
        self.renderers.get(IconRenderer, view.device).draw(view, style, [self])


def _sketch_body(sketch: Sketch, control: ControlIcon, tint: tuple[float, ...]) -> None:
    def tinted(color: Sequence[int], alpha: int) -> int:
        channels = (*color[:3], alpha * control.opacity)
        return pack(
            [min(max(round(channel * by), 0), 255) for channel, by in zip(channels, tint, strict=True)]
        )

    back, edge = (_HOVER_BACKING, _HOVER_BORDER) if control.hovered else (_BACKING, _BORDER)
    size = control.size
    sketch.section = _BODY
    sketch.box(
        *(0, 0, size, size),
        radius=0.22 * size,
        fill=tinted(back, back[3]),
        edge=tinted(edge, edge[3]),
        border=size * (0.075 if control.hovered else 0.04),
        icon=control.icon,
        icon_size=0.66 * size,
        ink=tinted(control.ink, 255),
    )


def _sketch_label(sketch: Sketch, control: ControlIcon, tint: tuple[float, ...]) -> None:
    if control.label:
        size, sketch.section = 0.48 * control.size, _LABEL
        ink = pack([min(max(round(255 * by), 0), 255) for by in tint])
        sketch.text(control.label, 0, -(control.size / 2 + 0.75 * size), size, ink, most_lines=16)


class IconRenderer:
    """Slot s of the k-th of n lists is the painter's owner s * n + k."""

    def __init__(self, device: Device) -> None:
        self._painter = Painter(device)
        self._indices = Indices(device)
        self._arranged = False
        self._lists: list[IconList[Any]] = []
        self._seen: list[tuple[int, tuple[float, ...]]] = []
        self._controls: dict[int, ControlIcon] = {}

    def draw(self, view: View, style: Style, lists: list[IconList[Any]]) -> None:
        if lists != self._lists:
            self._painter, self._controls = Painter(view.device), {}
            self._lists, self._seen, self._arranged = lists, [(0, ())] * len(lists), False
        with profiler.section("Icons"):
            for index in range(len(lists)):
                self._sync(index)
            if self._controls:
                style = style._replace(tint=(1.0, 1.0, 1.0, 1.0))  # each list's own is in its parts
                (self._draw_cached if settings.icon_cache else self._draw_directly)(view, style)

    def _sync(self, index: int) -> None:
        sprites, count, painter = self._lists[index], len(self._lists), self._painter
        ledger, tint = sprites.ledger, sprites.color_normalized
        seen, seen_tint = self._seen[index]
        if (ledger.revision, tint) == (seen, seen_tint):
            return
        changes = ledger.since(seen if tint == seen_tint else 0)
        painter.reserve(ledger.capacity * count)
        slots, owners = changes.touched, changes.touched * count + index
        recolored = slots[(painter.owners.records["color"][owners] != ledger.colors[slots]).any(axis=1)]
        painter.owners.records["pose"][owners] = ledger.poses[slots]
        painter.owners.records["color"][owners] = ledger.colors[slots]
        painter.owners.touch(owners)
        for slot in np.union1d(changes.reshaped, recolored).tolist():
            owner, sketch = slot * count + index, None
            self._controls.pop(owner, None)
            if slot in ledger.sprites and (control := sprites.control_icon(ledger.sprites[slot])):
                counters.layouts += 1
                self._controls[owner], sketch = control, Sketch(painter.device, owner)
                _sketch_body(sketch, control, tint)
                _sketch_label(sketch, control, tint)
            self._arranged &= not painter.set_parts(owner, sketch)
        self._arranged &= not changes.reordered
        self._seen[index] = ledger.revision, tint

    def _owners(self) -> np.ndarray:
        count = len(self._lists)
        owners = np.concatenate([sprites.ledger.order * count + k for k, sprites in enumerate(self._lists)])
        with_icons: np.ndarray = owners[self._painter.parts.counts[owners] > 0]
        return with_icons

    def _draw_cached(self, view: View, style: Style) -> None:
        if not self._arranged:
            rows = self._painter.parts.rows(self._owners())
            self._indices.fill(rows[self._painter.sections[rows].argsort(kind="stable")] << 5, QUAD)
            self._arranged = True
        self._painter.use(view, style, "PARTS")
        self._indices.draw()

    def _draw_directly(self, view: View, style: Style) -> None:
        owners = self._owners().tolist()
        shader = self._painter.use(view, style, "PARTS", "DIRECT")
        counters.layouts += len(owners)
        for sketch_piece in (_sketch_body, _sketch_label):
            for owner in owners:
                sketch = Sketch(view.device, owner)
                sketch_piece(sketch, self._controls[owner], self._seen[owner % len(self._lists)][1])
                if sketch.parts:
                    shader.draw_direct(sketch.records())
