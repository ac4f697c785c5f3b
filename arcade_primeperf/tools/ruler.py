"""Measuring."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from arcade.types import Point2, RGBOrA255

from .. import checks
from ..gpu.view import Box, View
from ..objects.fields import Field, color
from ..objects.grid import Grid
from ..sign import Sign
from .figure import Figure, Tracing, chain, checked_grid

_TEXT_PIXELS = 16


def _points(name: str, value: Any) -> tuple[Point2, ...]:
    return tuple(checks.point(f"each of {name}", point) for point in value)


class Ruler(Figure):
    """A line through `points`, labelled with its length or with `label`. It keeps its size at any zoom."""

    grid = Field(checks.optional(checked_grid))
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
        self._sign, self._signed = Sign(), (-1, 0.0)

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

    @property
    def is_shown(self) -> bool:
        self.watch(self.grid and (self.grid.size, self.grid.kind, self.grid.origin, self.grid.diagonals))
        return self.visible and len(self.points) > 1

    def trace(self, tracing: Tracing) -> None:
        dots = np.tile(np.reshape(self.points if self.dots else (), (-1, 2)), 2)
        tracing.lines(chain(self.points), self.color, pixels=3, cased=True)
        tracing.lines(dots[:-1], self.color, pixels=7)
        tracing.lines(dots[-1:], self.color, pixels=12, cased=True)

    def _sign_for(self, view: View) -> Sign:
        if self._signed != (self.revision, view.scale):
            self._signed, size = (self.revision, view.scale), _TEXT_PIXELS / view.scale
            self._sign.clear()
            if self.points and self.text:
                self._sign.text(
                    self.text,
                    self.points[-1][0],
                    self.points[-1][1] + 1.3 * size,
                    size,
                    self.color,
                    outlined=True,
                )
        return self._sign

    def box(self, view: View) -> Box:
        line, sign = super().box(view), self._sign_for(view)
        if not (sign.is_shown and (label := sign.box(view))):
            return line
        return min(line[0], label[0]), min(line[1], label[1]), max(line[2], label[2]), max(line[3], label[3])

    def render(self, view: View) -> None:
        super().render(view)
        if self._sign_for(view).is_shown:
            self._sign.render(view)
