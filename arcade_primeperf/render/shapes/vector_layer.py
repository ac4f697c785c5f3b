"""Layers made of fills and lines, each drawn in one call and built again only when it changes."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Any

import numpy as np

from ...geometry.arrays import Array, Box
from ...scene.changes import Cache
from ...scene.fields import Flag, checked
from ..gl.blend import OVER
from ..gl.data_texture import DataTexture
from ..gl.device import Device, PerDevice
from ..gl.indices import PatternIndices, Ranges
from ..gl.records import COLOR, Record, pack
from ..gl.shader import ShaderFile
from ..gl.view import View
from ..layer import Layer
from ..lighting.seen import SeenGround
from ..players import Players

# `third` is a triangle's last corner, or a line's width in world units and in points.
_SHAPE = Record(
    "Shape",
    [("ends", "f4", 4), ("third", "f4", 2), ("first_color", COLOR), ("color", COLOR), ("is_line", "u4")],
)
_SHADER = ShaderFile(__file__, "shapes", _SHAPE)
_CASING, _CASING_POINTS = (12, 10, 16), 2.0


def faded(color: Sequence[int], share: float) -> tuple[int, ...]:
    return (*color[:3], round((*color, 255)[3] * share))


def chain(points: Any, closed: bool = False) -> Array:
    """The segments (x0, y0, x1, y1) that join points."""
    points = np.array(points, float).reshape(-1, 2)
    segments = np.hstack([points, np.roll(points, -1, axis=0)])
    return segments if closed else segments[:-1]


class Shapes:
    """Shapes in the order that they are drawn."""

    def __init__(self) -> None:
        self.records: list[Array] = []
        self._low, self._high = np.full(2, np.inf), np.full(2, -np.inf)
        self._reach = 0.0  # points by which a line may pass those

    def _add(self, is_line: bool, points: Array, first_color: Sequence[int], color: Sequence[int]) -> None:
        records = np.zeros(len(points), _SHAPE.dtype)
        records["ends"], records["third"], records["is_line"] = points[:, :4], points[:, 4:], is_line
        records["first_color"], records["color"] = pack(first_color), pack(color)
        self.records.append(records)

    def _include(self, points: Array, padding: float = 0.0) -> None:
        points = points.astype(float)
        self._low = np.minimum(self._low, points.min(axis=0, initial=np.inf) - padding)
        self._high = np.maximum(self._high, points.max(axis=0, initial=-np.inf) + padding)

    def triangles(
        self, hubs: Any, rims: Array, color: Sequence[int], hub_color: Sequence[int] | None = None
    ) -> None:
        """A triangle from each hub to its segment."""
        points = np.hstack([np.broadcast_to(hubs, (len(rims), 2)), rims])
        self._add(False, points, hub_color or color, color)
        self._include(points.reshape(-1, 2))

    def lines(
        self, segments: Array, color: Sequence[int], width: float = 0, points: float = 0, cased: bool = False
    ) -> None:
        """Each is `width` world units plus `points` wide. A dark casing lets it be read on any ground."""
        if cased:
            casing = *_CASING, faded(color, 0.55)[3]
            self.lines(segments, casing, width=width, points=points + _CASING_POINTS)
        self._add(True, np.hstack([segments, np.tile((width, points), (len(segments), 1))]), color, color)
        self._include(segments.reshape(-1, 2), width / 2)
        self._reach = max(self._reach, points / 2)

    def bounding_box(self, view: View) -> Box:
        if (self._low > self._high).any():
            return 0, 0, 0, 0
        padding = (self._reach + 1) * view.point
        return (*(self._low - padding).tolist(), *(self._high + padding).tolist())


class _Renderer:
    def __init__(self, device: Device) -> None:
        self._data, self._indices = DataTexture(device, _SHAPE), device.shared(PatternIndices)
        self._ranges: Cache[Ranges] = Cache()

    def _upload(self, shapes: Shapes) -> Ranges:
        end = 0
        for records in shapes.records:
            self._data.write(end, records)
            end += len(records)
        self._indices.reserve(end)
        return self._indices.ranges(np.arange(end))

    def draw(
        self, view: View, shapes: Shapes, placement: tuple[float, ...], ground: SeenGround | None
    ) -> None:
        ranges = self._ranges.get(shapes, self._upload, shapes)
        defines, inputs = (ground.defines, ground.inputs) if ground else ((), {})
        _SHADER.use(view, OVER, defines, shape_data=self._data.upload(), placement=placement, **inputs)
        self._indices.draw(ranges)


@checked
class VectorLayer(Layer):
    """The base of dataclasses that build their shapes in `_build`."""

    row, _is_fixed, _is_cut_by_table = "Table tools", True, False
    _: KW_ONLY
    visible: Flag = True
    game_master_only: Flag = False
    needs_sight: Flag = True  # whether players are shown only what lies on ground that they see now

    def __post_init__(self) -> None:
        self._renderers, self._built = PerDevice(_Renderer), Cache[Shapes]()

    def _build(self, shapes: Shapes) -> None:
        raise NotImplementedError

    def _shape_state(self) -> object:
        """The shapes are built again when this changes."""
        return self.state()

    def _placement(self) -> tuple[float, float, float]:
        """A shift and a clockwise turn, which move the shapes without building them again."""
        return 0, 0, 0

    def _ground(self, players: Players | None) -> SeenGround | None:
        """What it is cut to, if anything."""
        return players.ground if players and self.needs_sight else None

    def _may_be_seen(self, players: Players, view: View) -> bool:
        return self._ground(players) is None or players.may_see(self.bounding_box(view))

    def _state_for(self, players: Players) -> object:
        return (ground := self._ground(players)) and ground.version

    def _shapes(self) -> Shapes:
        def build() -> Shapes:
            self._build(shapes := Shapes())
            return shapes

        return self._built.get(self._shape_state(), build)

    def bounding_box(self, view: View) -> Box:
        return self._shapes().bounding_box(view)

    def render(self, view: View) -> None:
        x, y, degrees = self._placement()
        turn = math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
        self._renderers.get(view.device).draw(view, self._shapes(), (x, y, *turn), self._ground(view.players))
