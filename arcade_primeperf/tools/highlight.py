"""Tinted cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from arcade.types import RGBOrA255

from .. import checks
from ..geometry.grids import Cell
from ..render.shapes.figure import Figure, Shapes
from ..scene.fields import Field, color
from ..scene.grid import Grid


def _cells(name: str, value: Any) -> frozenset[Cell]:
    try:
        return frozenset((int(column), int(row)) for column, row in value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (column, row) pairs, not {value!r}") from None


class Highlight(Figure):
    """Cells filled with `color`, with a solid line round the whole region."""

    grid = Field(checks.instance(Grid))
    color = Field(color)
    _cells = Field(_cells)

    def __init__(self, grid: Grid, cells: Iterable[Cell] = (), color: RGBOrA255 = (90, 180, 255, 50)) -> None:
        super().__init__()
        self.grid, self.cells, self.color = grid, cells, color

    @property
    def cells(self) -> frozenset[Cell]:
        return self._cells

    @cells.setter
    def cells(self, cells: Iterable[Cell]) -> None:
        self._cells = _cells("cells", cells)

    def state(self) -> object:
        return self.version, *vars(self.grid).values()

    @property
    def is_shown(self) -> bool:
        return self.visible and bool(self.cells)

    def _build(self, shapes: Shapes) -> None:
        if not self.cells:
            return
        corners = np.array([self.grid.corners(cell) for cell in sorted(self.cells)])
        sides = np.concatenate([corners, np.roll(corners, -1, axis=1)], axis=2)
        rims = sides[:, 1:-1]
        shapes.triangles(np.repeat(corners[:, 0], rims.shape[1], axis=0), rims.reshape(-1, 4), self.color)
        sides = sides.reshape(-1, 4)
        middles = ((sides[:, :2] + sides[:, 2:]) / 2 - self.grid.origin) / self.grid.size
        keys = list(map(tuple, (middles * 64).round().tolist()))
        counts = Counter(keys)
        shapes.lines(sides[[counts[key] == 1 for key in keys]], self.color[:3], pixels=2)
