"""Measuring."""

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY
from itertools import pairwise
from typing import Annotated, Any
from weakref import WeakKeyDictionary

import numpy as np
from arcade.types import Point2

from .. import checks
from ..geometry.arrays import Box, enclosing
from ..render.gl.view import View
from ..render.shapes.vector_layer import Shapes, VectorLayer, chain
from ..render.sprites.sign import Sign
from ..scene.changes import Cache
from ..scene.fields import Flag, Tint, checked
from ..scene.grid import Grid, scale_and_unit

_TEXT_POINTS = 16


def _points(name: str, value: Any) -> tuple[Point2, ...]:
    if not isinstance(value, Iterable):
        raise TypeError(f"{name} must be (x, y) pairs, not {value!r}")
    return tuple(checks.point(f"each of {name}", point) for point in value)


@checked
class Ruler(VectorLayer):
    """A line through `points`, labelled with its length or with `label`. It keeps its size at any zoom.

    Args:
        grid: It measures in this grid's cells. Without one it measures straight lines.
        points: Of the world.
        per_cell: What a cell measures. None is the grid's.
        unit: The name of that measure. None is the grid's.
        map_scale: Without a grid: what a world unit measures, and the name of that.
        label: Text in place of the length.
        color: Of the line.
        dots: Whether each point is marked.
    """

    grid: Annotated[Grid | None, checks.optional(checks.instance(Grid))] = None
    points: Annotated[Any, _points] = ()
    _: KW_ONLY
    per_cell: Annotated[float | None, checks.optional(checks.positive)] = None  # None is the grid's
    unit: Annotated[str | None, checks.optional(checks.text)] = None  # likewise
    map_scale: Annotated[tuple[float, str], scale_and_unit] = (1, "")  # without a grid
    label: Annotated[str | None, checks.optional(checks.text)] = None
    color: Tint = (255, 240, 200)
    dots: Flag = True

    def __post_init__(self) -> None:
        super().__post_init__()
        # The label's size follows the zoom, so each view has its own.
        self._labels: WeakKeyDictionary[object, tuple[Sign, Cache[None]]] = WeakKeyDictionary()

    @property
    def distance(self) -> float:
        """The grid's distance times `per_cell` or, without a grid, world units times `map_scale`."""
        if not (grid := self.grid):
            return self.map_scale[0] * sum(math.dist(*leg) for leg in pairwise(self.points))
        cells = [grid.cell_at(*point) for point in self.points]
        return (self.per_cell or grid.per_cell) * grid.distance(*cells) if len(cells) > 1 else 0

    @property
    def text(self) -> str:
        """What its label says."""
        unit = (self.grid.unit if self.grid else self.map_scale[1]) if self.unit is None else self.unit
        return f"{round(self.distance, 1):g} {unit}".strip() if self.label is None else self.label

    def state(self) -> object:
        return self.version, self.grid and tuple(vars(self.grid).values())

    @property
    def is_shown(self) -> bool:
        return self.visible and len(self.points) > 1

    def _build(self, shapes: Shapes) -> None:
        dots = np.tile(np.reshape(self.points if self.dots else (), (-1, 2)), 2)
        shapes.lines(chain(self.points), self.color, points=3, cased=True)
        shapes.lines(dots[:-1], self.color, points=7)
        shapes.lines(dots[-1:], self.color, points=12, cased=True)

    def _label(self, view: View) -> Sign:
        """Its length would tell players where it goes, so they get it only if they see all its points."""
        sign, written = self._labels.setdefault(view.scratch, (Sign(), Cache()))
        is_seen = bool(self.points) and (
            not self._ground(view.players) or view.players.see(self.points).all()
        )
        if written.changed((self.state(), view.point, is_seen)):
            sign.clear()
            if is_seen and self.text:
                (x, y), size = self.points[-1], _TEXT_POINTS * view.point
                sign.text(self.text, x, y + 1.3 * size, size, self.color, outlined=True)
        return sign

    def bounding_box(self, view: View) -> Box:
        line, label = super().bounding_box(view), self._label(view).bounding_box(view)
        return enclosing([line, label or line])

    def render(self, view: View) -> None:
        super().render(view)
        self._label(view).render(view)
