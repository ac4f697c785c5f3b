"""Drags of the mouse. Each only shows what it would do, and changes the table at the drop."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from arcade.types import Point2

from ..geometry.arrays import Box
from ..render.layer import Layer
from ..render.shapes.vector_layer import Shapes, VectorLayer, chain, faded
from ..scene.fields import Tint, checked
from ..scene.grid import Grid
from .ruler import Ruler

ACCENT = 255, 160, 40


class Pointer(NamedTuple):
    """The mouse, at one event."""

    point: Point2  # in the world
    shift: bool
    grid: Grid | None  # to snap to
    slack: float  # how far it may miss a line or a point by, in world units


class Gesture:
    """`preview` is in the table's overlays while the drag lasts."""

    preview: Layer

    def follow(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def drop(self, pointer: Pointer) -> None:
        """A drag that is called off never gets here."""


def corners_of(box: Box) -> list[Point2]:
    x0, y0, x1, y1 = box
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


@checked
class _Box(VectorLayer):
    color: Tint
    corners: Annotated[Any, lambda name, corners: corners] = ()

    def _build(self, shapes: Shapes) -> None:
        sides = chain(self.corners, closed=True)
        shapes.triangles(self.corners[0], sides[1:3], faded(self.color, 0.14))
        shapes.lines(sides, self.color, points=1.5, cased=True)


class Boxing(Gesture):
    """`use` gets the box, and whether Shift is held at the drop."""

    preview: _Box

    def __init__(self, start: Point2, color: Tint, use: Callable[[Box, bool], None]) -> None:
        self.preview, self._start, self._use = _Box(color, needs_sight=False), start, use

    def _box(self, pointer: Pointer) -> Box:
        return self._start[0], self._start[1], pointer.point[0], pointer.point[1]

    def follow(self, pointer: Pointer) -> None:
        self.preview.corners = corners_of(self._box(pointer))

    def drop(self, pointer: Pointer) -> None:
        self._use(self._box(pointer), pointer.shift)


class Measuring(Gesture):
    preview: Ruler

    def __init__(self, start: Point2, ruler: Ruler, grid: Grid | None) -> None:
        self.preview, self._start, ruler.grid = ruler, start, grid

    def follow(self, pointer: Pointer) -> None:
        ends, grid = (self._start, pointer.point), pointer.grid
        self.preview.points = [grid.snap(*end) for end in ends] if grid else ends
