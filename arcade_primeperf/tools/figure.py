"""Layers made of fills and lines, each drawn in one call and built again only when it changes."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..geometry.arrays import Array
from ..gpu.blend import OVER
from ..gpu.device import Device, Renderers
from ..gpu.indices import QUAD, Indices
from ..gpu.shader import Shader
from ..gpu.table import Table
from ..gpu.view import Box, View
from ..layer import Layer
from ..objects.grid import Grid
from ..passes.records import pack

SHAPE = np.dtype([("points", "f4", 6), ("first_color", "u4"), ("color", "u4")])
_SHADER = Path(__file__).with_name("shapes.glsl")
_TRIANGLE, _LINE = 0, 1
_CASING, _CASING_PIXELS = (12, 10, 16), 2.0


def checked_grid(name: str, value: Any) -> Grid:
    if not isinstance(value, Grid):
        raise TypeError(f"{name} must be a Grid, not {value!r}")
    return value


def faded(color: Sequence[int], share: float) -> tuple[int, ...]:
    return (*color[:3], round((*color, 255)[3] * share))


def chain(points: Any, closed: bool = False) -> Array:
    """The segments (x0, y0, x1, y1) that join points."""
    points = np.array(points, float).reshape(-1, 2)
    segments = np.hstack([points, np.roll(points, -1, axis=0)])
    return segments if closed else segments[:-1]


class Tracing:
    """Shapes in the order that they are drawn."""

    def __init__(self) -> None:
        self.records, self.kinds = [np.zeros(0, SHAPE)], [np.zeros(0, np.int64)]
        self._low, self._high = np.full(2, np.inf), np.full(2, -np.inf)
        self._pixels = 0.0

    def _add(self, kind: int, points: Array, first_color: Sequence[int], color: Sequence[int]) -> None:
        records = np.zeros(len(points), SHAPE)
        records["points"], records["first_color"], records["color"] = points, pack(first_color), pack(color)
        self.records.append(records)
        self.kinds.append(np.full(len(points), kind))

    def _include(self, points: Array, margin: float = 0.0) -> None:
        points = points.astype(float)
        self._low = np.minimum(self._low, points.min(axis=0, initial=np.inf) - margin)
        self._high = np.maximum(self._high, points.max(axis=0, initial=-np.inf) + margin)

    def fans(
        self, hubs: Any, rims: Array, color: Sequence[int], hub_color: Sequence[int] | None = None
    ) -> None:
        """A triangle from each hub to its segment."""
        points = np.hstack([np.broadcast_to(hubs, (len(rims), 2)), rims])
        self._add(_TRIANGLE, points, hub_color or color, color)
        self._include(points.reshape(-1, 2))

    def lines(
        self,
        segments: Array,
        color: Sequence[int],
        *,
        width: float = 0,
        pixels: float = 0,
        cased: bool = False,
    ) -> None:
        """Each is `width` world units plus `pixels` wide. A dark casing lets it be read on any ground."""
        if cased:
            self.lines(
                segments, (*_CASING, faded(color, 0.55)[3]), width=width, pixels=pixels + _CASING_PIXELS
            )
        self._add(_LINE, np.hstack([segments, np.tile((width, pixels), (len(segments), 1))]), color, color)
        self._include(segments.reshape(-1, 2), width / 2)
        self._pixels = max(self._pixels, pixels / 2)

    def box(self, view: View) -> Box:
        if (self._low > self._high).any():
            return 0, 0, 0, 0
        margin = (self._pixels + 1) / view.scale
        return (*(self._low - margin).tolist(), *(self._high + margin).tolist())


class _Renderer:
    def __init__(self, device: Device) -> None:
        self._table, self._indices = Table(device, SHAPE), Indices(device)
        self._held: Tracing | None = None

    def draw(self, view: View, tracing: Tracing, placement: tuple[float, ...]) -> None:
        if tracing is not self._held:
            self._held, kinds = tracing, np.concatenate(tracing.kinds)
            if len(kinds):
                self._table.write(0, np.concatenate(tracing.records))
            self._indices.fill(np.arange(len(kinds)) << 5 | kinds << 3, QUAD, 3 + 3 * kinds)
        view.device.shared(Shader, _SHADER).use(view, OVER, shapes=self._table.texture, placement=placement)
        self._indices.draw()


class Figure(Layer):
    """A subclass traces its shapes."""

    row = "Table tools"

    def __init__(self, visible: bool = True) -> None:
        super().__init__(visible)
        self._renderers = Renderers()
        self._traced: tuple[Hashable, Tracing] | None = None
        self._watched: object = None

    def watch(self, state: object) -> None:
        """Count as an edit any change in something that it is drawn from but that tells it nothing."""
        if state != self._watched:
            self._watched = state
            self.edited()

    def trace(self, tracing: Tracing) -> None:
        raise NotImplementedError

    def shape_key(self) -> Hashable:
        """It is traced again when this changes."""
        return self.revision

    def placement(self) -> tuple[float, float, float]:
        """A shift and a clockwise turn, which move the shapes without tracing them again."""
        return 0, 0, 0

    @property
    def tracing(self) -> Tracing:
        key = self.shape_key()
        if self._traced is None or self._traced[0] != key:
            tracing = Tracing()
            self.trace(tracing)
            self._traced = key, tracing
        return self._traced[1]

    def box(self, view: View) -> Box:
        return self.tracing.box(view)

    def render(self, view: View) -> None:
        x, y, degrees = self.placement()
        turn = math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
        self._renderers.get(_Renderer, view.device).draw(view, self.tracing, (x, y, *turn))
