"""Numbers and words that rise from the table and fade."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from arcade.types import Color, Point2, RGBOrA255

from .. import checks
from ..counting import counters
from ..geometry.arrays import Array
from ..gpu.device import Device, Renderers
from ..gpu.indices import QUAD, Indices
from ..gpu.view import Box, View
from ..layer import Layer
from ..objects import fields
from ..passes.painter import Painter, Style
from ..passes.records import pack
from ..passes.sketch import Sketch

_RISE = 3.6  # times the layer's size
_FADE = 0.35  # the share of its life in which it fades
_TURN = 0.3  # the share of its life for which it keeps its place to itself


@dataclass(eq=False)
class _Caption:
    text: str
    point: Point2
    color: Color
    size: float
    birth: float


class _Renderer:
    """A caption is laid out once, as an owner of the painter. After that only its place and alpha change."""

    def __init__(self, device: Device) -> None:
        self.painter, self.indices = Painter(device), Indices(device)
        self.owners: Array = np.zeros(0, np.int64)
        self._slots: dict[_Caption, int] = {}
        self._free: list[int] = []
        self._starts: Array = np.zeros((0, 3))
        self._seen = -1

    def _arrange(self, captions: list[_Caption]) -> None:
        painter, slots = self.painter, self._slots
        for gone in slots.keys() - captions:
            self._free.append(slots.pop(gone))
            painter.set_parts(self._free[-1], None)
        painter.reserve(len(captions))
        for caption in captions:
            if caption not in slots:
                counters.layouts += 1
                slots[caption] = self._free.pop() if self._free else len(slots)
                sketch = Sketch(painter.device, slots[caption])
                sketch.text(caption.text, 0, 0, caption.size, pack(caption.color))
                painter.set_parts(slots[caption], sketch)
        self.owners = np.array([slots[caption] for caption in captions], np.int64)
        self._starts = np.reshape([(*one.point, one.birth) for one in captions], (-1, 3))
        self.indices.fill(painter.parts.rows(self.owners) << 5, QUAD)

    def sync(self, numbers: FloatingNumbers) -> None:
        if numbers.revision == self._seen:
            return
        self._seen = numbers.revision
        if self._slots.keys() != set(numbers.captions):
            self._arrange(numbers.captions)
        x, y, birth = self._starts.T
        age = (numbers.clock - birth) / numbers.seconds
        records = self.painter.owners.records
        records["pose"][self.owners, 0] = x
        records["pose"][self.owners, 1] = y + _RISE * numbers.size * age.clip(0, 1)
        records["color"][self.owners, 3] = 255 * ((1 - age) / _FADE).clip(0, 1) * (age >= 0)
        self.painter.owners.touch(self.owners)


class FloatingNumbers(Layer):
    """All of them are one draw call. `size` is the text's, in world units."""

    row = "Table tools"
    size = fields.Field(checks.positive)
    seconds = fields.Field(checks.positive)

    def __init__(self, size: float = 36.0, seconds: float = 1.4) -> None:
        super().__init__()
        self.size, self.seconds = size, seconds
        self.clock = 0.0
        self.captions: list[_Caption] = []
        self._last_births: dict[Point2, float] = {}
        self._renderers = Renderers()

    def add(
        self, text: str | float, point: Point2, color: RGBOrA255 = (255, 95, 80), size: float | None = None
    ) -> None:
        """Several that start from one point take turns, so that each can be read."""
        text, point = (
            text if isinstance(text, str) else f"{checks.finite('text', text):g}",
            checks.point("point", point),
        )
        size = checks.positive("size", self.size if size is None else size)
        birth = max(self.clock, self._last_births.get(point, -math.inf) + _TURN * self.seconds)
        self.captions.append(_Caption(text, point, fields.color("color", color), size, birth))
        self._last_births[point] = birth
        self.edited()

    def __len__(self) -> int:
        return len(self.captions)

    @property
    def is_shown(self) -> bool:
        return self.visible and bool(self.captions)

    def update(self, delta_time: float = 1 / 60) -> None:
        if self.captions and delta_time:
            self.clock += delta_time
            oldest = self.clock - self.seconds
            self.captions = [caption for caption in self.captions if caption.birth > oldest]
            self._last_births = {caption.point: caption.birth for caption in self.captions}
            self.edited()

    def _renderer(self, view: View) -> _Renderer:
        renderer = self._renderers.get(_Renderer, view.device)
        renderer.sync(self)
        return renderer

    def box(self, view: View) -> Box:
        renderer = self._renderer(view)
        if not renderer.painter.has_parts:
            return 0, 0, 0, 0
        boxes, pixel = renderer.painter.part_boxes(renderer.owners), 1 / view.scale
        return (*(boxes[:, :2].min(axis=0) - pixel).tolist(), *(boxes[:, 2:].max(axis=0) + pixel).tolist())

    def render(self, view: View) -> None:
        renderer = self._renderer(view)
        renderer.painter.use(view, Style(), "PARTS")
        renderer.indices.draw()
