"""What a table draws besides its lists: backdrops, weather, marks and overlays."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from .. import checks
from ..geometry.arrays import Box
from ..scene.changes import Cache, next_version
from ..scene.fields import Field
from .compositor.damage import Damage
from .gl.profiler import profiler
from .gl.state import active_view, game_drawing
from .gl.view import View
from .node import OVER_LIGHT, Drawable, Frame, Node


class Layer:
    """A drawing that says when and where it changes, so that a table redraws only there.

    A subclass draws in `render`, calls `edited` when its drawing changes, and may give a `bounding_box`.

    Args:
        visible: Whether it is drawn.
    """

    row = "Layers"  # its name in the overlay
    version = 0
    _is_fixed = False  # whether what it draws in the world is known not to depend on the camera's position
    _can_use_canvas = False
    visible = Field(checks.flag)

    def __init__(self, visible: bool = True) -> None:
        self.visible = visible

    def render(self, view: View) -> None:
        """Draw, in world units. A table calls this only in frames that need some of its pixels again."""
        raise NotImplementedError(f"{type(self).__name__} must define render(view)")

    def bounding_box(self, view: View) -> Box | None:
        """The left, bottom, right and top of all that it draws, in world units. None is everywhere."""
        return None

    def edited(self) -> None:
        """Have it drawn again."""
        self.version = next_version()

    def state(self) -> object:
        """It is drawn again when this changes. Extend it with whatever cannot call `edited`."""
        return self.version

    @property
    def is_shown(self) -> bool:
        """Whether it has anything to draw."""
        return self.visible

    def update(self, delta_time: float = 1 / 60) -> None:
        """Advance it in time. `Tabletop.update` calls this."""

    def draw(self) -> None:
        """Draw it without a table, into the active framebuffer and under the active camera."""
        with active_view() as view:
            if self.is_shown and not view.is_empty:
                _draw_layers(view, [self])

    def _edited(self) -> None:
        self.edited()

    def _render_row(self, view: View, layers: Sequence[Layer]) -> None:
        """Neighbours of one row, of which this is the first. A kind may share work among them."""
        for layer in layers:
            with game_drawing(view):
                layer.render(view)


def _draw_layers(view: View, layers: Sequence[Drawable]) -> None:
    for row, group in groupby(layers, lambda layer: layer.row if isinstance(layer, Layer) else None):
        neighbours = list(group)
        with profiler.section(row or "Game's layers"):
            if ours := [layer for layer in neighbours if isinstance(layer, Layer)]:
                ours[0]._render_row(view, ours)
            else:
                with game_drawing(view):
                    for layer in neighbours:
                        layer.draw()


class _Layers(Node):
    """One of a table's lists of layers. `name` is its attribute."""

    name: str

    def __init__(self) -> None:
        self._layers: list[Drawable] = []
        self._order: Cache[None] = Cache()
        self._boxes: dict[int, Cache[Box | None]] = {}

    def prepare(self, frame: Frame) -> bool:
        layers = getattr(frame.scene, self.name)
        self._layers = layers and [each for each in layers if not isinstance(each, Layer) or each.is_shown]
        return bool(self._layers)

    def damage(self, frame: Frame, damage: Damage) -> None:
        if self._order.changed((self._layers, frame.view.scale)):
            damage.everywhere(self.name)
            self._boxes = {}
        for place, layer in enumerate(self._layers):
            if not isinstance(layer, Layer):
                damage.game_drawing(f"the game's {type(layer).__name__} in {self.name}")
                continue
            state = layer.state(), layer._is_fixed or frame.view.matrix
            if (cache := self._boxes.setdefault(place, Cache())).version != state:
                old = cache.peek()
                new = cache.get(state, layer.bounding_box, frame.view)
                damage.add(type(layer).__name__, np.array([old, new]) if old and new else None)

    def draw(self, frame: Frame) -> None:
        _draw_layers(frame.view, self._layers)


class Backdrops(_Layers):
    name = "backdrops"

    def damage(self, frame: Frame, damage: Damage) -> None:
        """They show only in cells that tiles leave uncovered, and those are never cached."""

    def draw(self, frame: Frame) -> None:
        is_hidden = frame.covered and frame.covered.share == 1
        layers = [each for each in self._layers if not (is_hidden and isinstance(each, Layer))]
        _draw_layers(frame.view, layers)


class Weather(_Layers):
    name = "weather"

    def __init__(self) -> None:
        super().__init__()
        self._states: Cache[None] = Cache()

    def prepare(self, frame: Frame) -> bool:
        if not super().prepare(frame):
            return False
        frame.is_deferred = True
        states = [each.state() for each in self._layers if isinstance(each, Layer)]
        frame.is_animated |= self._states.changed(states)
        self.can_use_canvas = all(isinstance(each, Layer) and each._can_use_canvas for each in self._layers)
        return True


class Marks(_Layers):
    name, plane = "marks", OVER_LIGHT

    def prepare(self, frame: Frame) -> bool:
        is_active = super().prepare(frame)
        frame.fits_planes &= all(isinstance(each, Layer) and each._is_fixed for each in self._layers)
        return is_active


class Overlays(_Layers):
    name, is_cached = "overlays", False
