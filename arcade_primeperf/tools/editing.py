"""The game master's drags of lights, notes, templates and walls.

Only an outline moves until the drop, so a wall or a light that passes by shows the party nothing.
"""

import math
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import numpy as np
from arcade.types import Point2

from ..geometry.arrays import Array
from ..render.shapes.vector_layer import Shapes, VectorLayer, chain
from ..scene.fields import Tint, checked
from ..scene.light import Light
from ..scene.wall import KINDS, Wall
from ..tabletop import Tabletop
from .gestures import ACCENT, Gesture, Pointer, corners_of
from .handles import SAME_PLACE, Handle, on_grid, on_joint, shown_walls
from .templates import CircleTemplate, ConeTemplate, Template

Callback = Callable[[Any], object]
Ends = tuple[Point2, Point2]


@checked
class _Outline(VectorLayer):
    color: Tint = ACCENT
    dots: bool = False
    segments: Annotated[Any, lambda name, segments: np.ravel(segments).tolist()] = ()

    def _build(self, shapes: Shapes) -> None:
        segments = np.reshape(self.segments, (-1, 4))
        shapes.lines(segments, self.color, points=2.5, cased=True)
        if self.dots:
            shapes.lines(np.tile(segments.reshape(-1, 2), 2), self.color, points=9, cased=True)


def is_on(table: Tabletop, thing: Any) -> bool:
    """The game may take a thing off the table while the mouse holds it."""
    if isinstance(thing, Template):
        return thing in table.marks or thing in table.overlays
    return thing in table.lights or thing in table.notes or thing in table.walls


def _shifted(place: Point2, start: Point2, pointer: Pointer) -> Pointer:
    """As if the mouse had been pressed on that very place."""
    x, y = pointer.point
    return pointer._replace(point=(place[0] + x - start[0], place[1] + y - start[1]))


def _outline(thing: Any) -> Array:
    if isinstance(thing, Template):
        return chain(thing.corners, closed=True)
    (x, y), half = thing.position, abs(thing.width) / 2
    loops = [corners_of((x - half, y - half, x + half, y + half))]
    if isinstance(thing, Light):
        cone = ConeTemplate((x, y), thing.reach, thing.angle, thing.cone)
        loops.append((cone if 0 < thing.cone < 360 else CircleTemplate((x, y), thing.reach)).corners)
    return np.vstack([chain(loop, closed=True) for loop in loops])


class _Moving(Gesture):
    """A light, a note or a template."""

    preview: _Outline

    def __init__(self, table: Tabletop, thing: Any, start: Point2, on_edit: Callback) -> None:
        self._table, self._thing, self._start, self._on_edit = table, thing, start, on_edit
        self._attribute = "origin" if isinstance(thing, Template) else "position"
        self._place = getattr(thing, self._attribute)
        self.preview, self._segments = _Outline(needs_sight=False), _outline(thing) - np.tile(self._place, 2)

    def _landing(self, pointer: Pointer) -> Point2:
        return on_grid(_shifted(self._place, self._start, pointer))

    def follow(self, pointer: Pointer) -> None:
        self.preview.segments = self._segments + np.tile(self._landing(pointer), 2)

    def drop(self, pointer: Pointer) -> None:
        if is_on(self._table, self._thing) and (landing := self._landing(pointer)) != tuple(self._place):
            setattr(self._thing, self._attribute, landing)
            self._on_edit(self._thing)


class _Reshaping(Gesture):
    """Some walls. `place` is where they are held."""

    preview: _Outline

    def __init__(
        self, table: Tabletop, walls: Iterable[Wall], place: Point2, start: Point2, on_edit: Callback
    ) -> None:
        self._table, self._place, self._start, self._on_edit = table, place, start, on_edit
        self._walls = list(walls)
        self.preview = _Outline(dots=True, needs_sight=False)

    def _moved(self, ends: Ends, landing: Point2) -> Ends:
        start, end = (landing if math.dist(at, self._place) <= SAME_PLACE else at for at in ends)
        return start, end

    def _landings(self, pointer: Pointer) -> dict[Wall, Ends]:
        landing = on_joint(self._table, _shifted(self._place, self._start, pointer), self._walls)
        return {wall: self._moved(wall.ends, landing) for wall in self._walls if wall in self._table.walls}

    def follow(self, pointer: Pointer) -> None:
        self.preview.segments = list(self._landings(pointer).values())

    def drop(self, pointer: Pointer) -> None:
        moved = {wall: ends for wall, ends in self._landings(pointer).items() if ends != wall.ends}
        if any(math.dist(*ends) <= SAME_PLACE < math.dist(*wall.ends) for wall, ends in moved.items()):
            return  # a wall of no length would be lost under its neighbours' ends
        for wall, ends in moved.items():
            wall.start, wall.end = ends
        for wall in moved:
            self._on_edit(wall)


class _Shifting(_Reshaping):
    """A whole wall, which leaves those that it was joined to."""

    def _moved(self, ends: Ends, landing: Point2) -> Ends:
        dx, dy = landing[0] - self._place[0], landing[1] - self._place[1]
        start, end = (landing if at == self._place else (at[0] + dx, at[1] + dy) for at in ends)
        return start, end


def moving(
    table: Tabletop, handle: Handle, start: Point2, can_edit: Callback, on_edit: Callback
) -> Gesture | None:
    """The drag of a handle, if it may be edited. Walls that meet at a joint stay joined."""
    thing, joint = handle
    if not (is_on(table, thing) and can_edit(thing)):
        return None
    if not isinstance(thing, Wall):
        return _Moving(table, thing, start, on_edit)
    if joint is None:
        return _Shifting(table, [thing], min(thing.ends, key=lambda at: math.dist(at, start)), start, on_edit)
    nearby = shown_walls(table, joint, SAME_PLACE)
    joined = (wall for wall in nearby if any(math.dist(end, joint) <= SAME_PLACE for end in wall.ends))
    return _Reshaping(
        table, (wall for wall in joined if wall is thing or can_edit(wall)), joint, start, on_edit
    )


class Drawing(Gesture):
    """A new wall."""

    preview: _Outline

    def __init__(self, table: Tabletop, kind: str, start: Pointer, on_edit: Callback) -> None:
        self._table, self._kind, self._start, self._on_edit = table, kind, on_joint(table, start), on_edit
        self.preview = _Outline(KINDS[kind].color, dots=True, needs_sight=False)

    def follow(self, pointer: Pointer) -> None:
        self.preview.segments = self._start, on_joint(self._table, pointer)

    def drop(self, pointer: Pointer) -> None:
        if math.dist(self._start, end := on_joint(self._table, pointer)) > SAME_PLACE:
            self._table.walls.append(wall := Wall(self._start, end, self._kind))
            self._on_edit(wall)
