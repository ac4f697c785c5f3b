"""Numbers and words that rise from the table and fade."""

import math
from dataclasses import KW_ONLY, dataclass
from weakref import WeakKeyDictionary

import arcade
import numpy as np
from arcade.types import Color, Point2, RGBOrA255

from .. import checks
from ..counting import counters
from ..geometry.arrays import Array, Box, bounding_box, padded
from ..render.gl.device import Device, PerDevice
from ..render.gl.records import pack
from ..render.gl.view import View
from ..render.layer import Layer
from ..render.players import Players
from ..render.sprites.batch import Batch
from ..render.sprites.quads import QuadBuilder
from ..scene import fields
from ..scene.attributes import Attributes, without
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
    is_about: list[arcade.BasicSprite] | None  # None until a players' view has looked at its point

    def is_shown_to(self, players: Players, is_point_seen: bool) -> bool:
        """A number on open ground would give away the hidden token that it is about."""
        if self.is_about is None:
            self.is_about = players.tokens_at(self.point)
        shown = list(filter(players.are_shown, self.is_about))
        if is_point_seen:
            return bool(shown) or not self.is_about
        return any(tuple(token.position) == self.point for token in shown)  # a large one, seen in part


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
        self.slots = np.array([known[caption][0] for caption in captions], int)
        self._rows = np.reshape([(*one.point, one.birth, *known[one][1]) for one in captions], (-1, 7))
        self.ranges = batch.ranges(self.slots)

    def place(self, clock: float, seconds: float, size: float) -> Array:
        """Returns their bounding boxes."""
        (x, y, birth), instances = self._rows.T[:3], self.batch.instances
        age = (clock - birth) / seconds
        places = np.column_stack([x, y + _RISE * size * age.clip(0, 1)])
        instances.records["pose"][self.slots, :2] = places
        alphas = 255 * ((1 - age) / _FADE).clip(0, 1) * (age >= 0)
        instances.records["color"][self.slots] = alphas.astype(int) << 24
        instances.touch(self.slots)
        boxes: Array = self._rows[:, 3:] + np.tile(places, 2)
        return boxes


@fields.checked
class FloatingNumbers(Layer):
    """Numbers or words that rise and fade. All of them are one draw call.

    Args:
        size: Of the text, in world units.
        seconds: How long each lasts.
    """

    row, _is_fixed, _is_cut_by_table = "Table tools", True, False
    clock = fields.Field(checks.finite, is_edit=False)
    captions = fields.Field[list[_Caption]](checks.instance(list))
    size: fields.Positive = 36.0
    seconds: fields.Positive = 1.4
    _: KW_ONLY
    visible: fields.Flag = True
    game_master_only: fields.Flag = False
    needs_sight: fields.Flag = True

    def __post_init__(self) -> None:
        self.clock = 0.0
        self.captions = []
        self._last_births: dict[Point2, float] = {}
        self._seen: WeakKeyDictionary[Players, list[bool]] = WeakKeyDictionary()
        self._renderers = PerDevice(_Renderer)

    @classmethod
    def _describe(cls) -> Attributes:
        return without(super()._describe(), "captions")  # they are gone in a moment

    def add(
        self,
        text: str | float,
        point: Point2 | arcade.BasicSprite,
        color: RGBOrA255 = (255, 95, 80),
        size: float | None = None,
    ) -> None:
        """Several that start from one point take turns, so that each can be read.

        Given a token, or a token's exact position, it is kept from players who are not shown that token.
        """
        text = text if isinstance(text, str) else f"{checks.finite('text', text):g}"
        is_about = [point] if isinstance(point, arcade.BasicSprite) else None
        point = checks.point("point", is_about[0].position if is_about else point)
        size = checks.positive("size", self.size if size is None else size)
        birth = max(self.clock, self._last_births.get(point, -math.inf) + _TURN * self.seconds)
        self.captions.append(_Caption(text, point, fields.color("color", color), size, birth, is_about))
        self._last_births[point] = birth
        self.edited()

    def __len__(self) -> int:
        return len(self.captions)

    @property
    def is_shown(self) -> bool:
        return self.visible and bool(self.captions)

    def update(self, delta_time: float = 1 / 60) -> None:
        self.clock += delta_time  # always, or unseen captions would change how the others' ages are rounded
        if self.captions and delta_time:
            oldest = self.clock - self.seconds
            self.captions = [caption for caption in self.captions if caption.birth > oldest]
            self._last_births = {caption.point: caption.birth for caption in self.captions}
            self.edited()

    def _state_for(self, players: Players | None) -> list[bool] | None:
        """Which captions they are shown. None is all."""
        if not (players and self.needs_sight):
            return None
        if players not in self._seen:
            seen = zip(self.captions, players.see([each.point for each in self.captions]), strict=True)
            self._seen[players] = [caption.is_shown_to(players, is_seen) for caption, is_seen in seen]
        return self._seen[players]

    def _is_shown_to(self, players: Players) -> bool:
        return super()._is_shown_to(players) and any(self._state_for(players) or [True])

    def _prepare(self, view: View) -> _Renderer:
        renderer = self._renderers.get(view.device)
        renderer.members.get(list(self.captions), renderer.arrange, self.captions)
        renderer.boxes.get(self.version, renderer.place, self.clock, self.seconds, self.size)
        return renderer

    def bounding_box(self, view: View) -> Box:
        boxes, shown = self._prepare(view).boxes.value, self._state_for(view.players)
        return padded(bounding_box(boxes[shown] if shown else boxes).tolist(), 1 / view.scale)

    def render(self, view: View) -> None:
        renderer, shown = self._prepare(view), self._state_for(view.players)
        renderer.batch.draw_quads(
            view, renderer.batch.ranges(renderer.slots[shown]) if shown else renderer.ranges
        )
