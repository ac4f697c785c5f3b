"""Tinted cells."""

from collections import Counter
from typing import Annotated, Any

import numpy as np

from .. import checks
from ..geometry.grids import Cell
from ..render.shapes.vector_layer import Shapes, VectorLayer
from ..scene.fields import Tint, checked
from ..scene.grid import Grid


def _cells(name: str, value: Any) -> frozenset[Cell]:
    try:
        return frozenset((int(column), int(row)) for column, row in value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (column, row) pairs, not {value!r}") from None


@checked
class Highlight(VectorLayer):
    """Cells filled with `color`, with a solid outline. `cells` is set from any pairs, and read as a set.

    Args:
        grid: Whose cells they are.
        cells: Each a (column, row).
        color: Of the fill.
    """

    grid: Annotated[Grid, checks.instance(Grid)]
    cells: Annotated[Any, _cells] = ()
    color: Tint = (90, 180, 255, 50)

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
        shapes.lines(sides[[counts[key] == 1 for key in keys]], self.color[:3], points=2)
