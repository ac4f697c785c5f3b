"""Measuring."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from arcade.types import Point2, RGBOrA255

from .. import checks
from ..geometry.arrays import Box, enclosing
from ..render.gl.view import View
from ..render.shapes.figure import Figure, Shapes, chain
from ..render.sprites.sign import Sign
from ..scene.changes import Cache
from ..scene.fields import Field, color
from ..scene.grid import Grid

_TEXT_PIXELS = 16


def _points(name: str, value: Any) -> tuple[Point2, ...]:
    return tuple(checks.point(f"each of {name}", point) for point in value)


class Ruler(Figure):
    """A line through `points`, labelled with its length or with `label`. It keeps its size at any zoom."""

    grid = Field(checks.optional(checks.instance(Grid)))
    per_cell = Field(checks.positive)
    unit = Field(checks.text)
    label = Field(checks.optional(checks.text))
    color = Field(color)
    dots = Field(checks.flag)
    _points = Field(_points)

    def __init__(
        self,
        grid: Grid | None = None,
        points: Iterable[Point2] = (),
        *,
        per_cell: float = 1,
        unit: str = "",
        label: str | None = None,
        color: RGBOrA255 = (255, 240, 200),
        dots: bool = True,
    ) -> None:
        super().__init__()
        self.grid, self.points, self.per_cell, self.unit = grid, points, per_cell, unit
        self.label, self.color, self.dots = label, color, dots
        # The label's size follows the zoom, so each view has its own.
        self._labels: WeakKeyDictionary[object, tuple[Sign, Cache[None]]] = WeakKeyDictionary()

    @property
    def points(self) -> tuple[Point2, ...]:
        return self._points

    @points.setter
    def points(self, points: Iterable[Point2]) -> None:
        self._points = _points("points", points)

    @property
    def distance(self) -> float:
        """The grid's steps times `per_cell` or, without a grid, world units."""
        if not (grid := self.grid):
            return sum(math.dist(*leg) for leg in pairwise(self.points))
        cells = (grid.cell_at(*point) for point in self.points)
        return self.per_cell * sum(grid.distance(*leg) for leg in pairwise(cells))

    @property
    def text(self) -> str:
        return f"{round(self.distance, 1):g} {self.unit}".strip() if self.label is None else self.label

    def state(self) -> object:
        return self.version, self.grid and tuple(vars(self.grid).values())

    @property
    def is_shown(self) -> bool:
        return self.visible and len(self.points) > 1

    def _build(self, shapes: Shapes) -> None:
        dots = np.tile(np.reshape(self.points if self.dots else (), (-1, 2)), 2)
        shapes.lines(chain(self.points), self.color, pixels=3, cased=True)
        shapes.lines(dots[:-1], self.color, pixels=7)
        shapes.lines(dots[-1:], self.color, pixels=12, cased=True)

    def _label(self, view: View) -> Sign:
        sign, written = self._labels.get(view.scratch) or self._labels.setdefault(
            view.scratch, (Sign(), Cache())
        )
        if written.changed((self.state(), view.scale)):
            sign.clear()
            if self.points and self.text:
                (x, y), size = self.points[-1], _TEXT_PIXELS / view.scale
                sign.text(self.text, x, y + 1.3 * size, size, self.color, outlined=True)
        return sign

    def bounding_box(self, view: View) -> Box:
        line, label = super().bounding_box(view), self._label(view).bounding_box(view)
        return enclosing([line, label or line])

    def render(self, view: View) -> None:
        super().render(view)
        self._label(view).render(view)
