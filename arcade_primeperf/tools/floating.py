"""Numbers and words that rise from the table and fade."""

import math
from dataclasses import dataclass

import numpy as np
from arcade.types import Color, Point2, RGBOrA255

from .. import checks
from ..counting import counters
from ..geometry.arrays import Array, Box, bounding_box, padded
from ..render.gl.device import Device, PerDevice
from ..render.gl.records import pack
from ..render.gl.view import View
from ..render.layer import Layer
from ..render.sprites.batch import Batch
from ..render.sprites.quads import QuadBuilder
from ..scene import fields
from ..scene.changes import Cache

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
    """A caption is laid out once, as an instance of a batch. After that only its place and alpha change."""

    def __init__(self, device: Device) -> None:
        self.batch = Batch(device)
        self._laid_out: dict[_Caption, tuple[int, Box]] = {}
        self._free: list[int] = []
        self.members, self.boxes = Cache[None](), Cache[Array]()

    def arrange(self, captions: list[_Caption]) -> None:
        batch, known = self.batch, self._laid_out
        for gone in known.keys() - captions:
            self._free.append(known.pop(gone)[0])
            batch.set_quads(self._free[-1], [])
        batch.instances.reserve(len(captions))
        for caption in captions:
            if caption not in known:
                counters.layouts += 1
                quads = QuadBuilder(batch.device, slot := self._free.pop() if self._free else len(known))
                quads.text(caption.text, 0, 0, caption.size, pack(caption.color))
                known[caption] = slot, batch.set_quads(slot, [quads.finish()])
        self._slots = np.array([known[caption][0] for caption in captions], int)
        self._rows = np.reshape([(*one.point, one.birth, *known[one][1]) for one in captions], (-1, 7))
        self.ranges = batch.ranges(self._slots)

    def place(self, clock: float, seconds: float, size: float) -> Array:
        """Returns their bounding boxes."""
        (x, y, birth), instances = self._rows.T[:3], self.batch.instances
        age = (clock - birth) / seconds
        places = np.column_stack([x, y + _RISE * size * age.clip(0, 1)])
        instances.records["pose"][self._slots, :2] = places
        alphas = 255 * ((1 - age) / _FADE).clip(0, 1) * (age >= 0)
        instances.records["color"][self._slots] = alphas.astype(int) << 24
        instances.touch(self._slots)
        boxes: Array = self._rows[:, 3:] + np.tile(places, 2)
        return boxes


@fields.checked
class FloatingNumbers(Layer):
    """All of them are one draw call. `size` is the text's, in world units."""

    row, _is_fixed = "Table tools", True
    size: fields.Positive = 36.0
    seconds: fields.Positive = 1.4

    def __post_init__(self) -> None:
        self.visible, self.clock = True, 0.0
        self.captions: list[_Caption] = []
        self._last_births: dict[Point2, float] = {}
        self._renderers = PerDevice(_Renderer)

    def add(
        self, text: str | float, point: Point2, color: RGBOrA255 = (255, 95, 80), size: float | None = None
    ) -> None:
        """Several that start from one point take turns, so that each can be read."""
        text = text if isinstance(text, str) else f"{checks.finite('text', text):g}"
        point = checks.point("point", point)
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

    def _prepare(self, view: View) -> _Renderer:
        renderer = self._renderers.get(view.device)
        renderer.members.get(list(self.captions), renderer.arrange, self.captions)
        renderer.boxes.get(self.version, renderer.place, self.clock, self.seconds, self.size)
        return renderer

    def bounding_box(self, view: View) -> Box:
        return padded(bounding_box(self._prepare(view).boxes.value).tolist(), 1 / view.scale)

    def render(self, view: View) -> None:
        renderer = self._prepare(view)
        renderer.batch.draw_quads(view, renderer.ranges)
