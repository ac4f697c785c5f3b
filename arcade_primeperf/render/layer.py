"""What a table draws besides its lists: backdrops, weather, marks and overlays."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np

from .. import checks
from ..geometry.arrays import Box
from ..scene.changes import Cache, next_version
from ..scene.fields import DefaultField, Field
from ..scene.lists import PLAYERS, TokenData
from ..scene.note import Note
from ..scene.state import Stateful
from ..scene.tracker import TrackedList, data_of, extract
from .compositor.damage import Damage
from .gl.profiler import profiler
from .gl.state import active_view, game_drawing
from .gl.view import View
from .node import Drawable, Frame, Node
from .players import Players


class Layer(Stateful, checks.Strict):
    """A drawing that says when and where it changes, so that a table redraws only there.

    A subclass draws in `render`, calls `edited` when its drawing changes, and may give a `bounding_box`.

    Args:
        visible: Whether it is drawn.
        game_master_only: Whether a table leaves it out of the players' views.
        needs_sight: Whether, in a table's `marks`, players are shown only the part that the party sees now.
    """

    row = "Layers"  # its name in the overlay
    version = 0
    _is_fixed = False  # whether what it draws in the world is known not to depend on the camera's position
    _can_use_canvas = False
    _is_cut_by_table = True  # False if it keeps to the party's sight by itself, or is not in the world
    _is_passing = False  # shown by a mouse for the length of a drag, and so neither saved nor undone
    _party: list[Any] | None = None  # if set, the only players who are shown it are those with this party
    visible = Field(checks.flag)
    game_master_only: bool = DefaultField(checks.flag, False)  # type: ignore[assignment]
    needs_sight: bool = DefaultField(checks.flag, True)  # type: ignore[assignment]

    def __init__(
        self, visible: bool = True, *, game_master_only: bool = False, needs_sight: bool = True
    ) -> None:
        self.visible = visible
        # A subclass may have defaults of its own.
        if checks.flag("game_master_only", game_master_only):
            self.game_master_only = True
        if not checks.flag("needs_sight", needs_sight):
            self.needs_sight = False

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
                draw_layers(view, [self])

    def _edited(self) -> None:
        self.edited()

    def _after_restore(self) -> None:
        self.edited()

    def _is_shown_to(self, players: Players) -> bool:
        return not self.game_master_only and (self._party is None or self._party == players.party)

    def _may_be_seen(self, players: Players, view: View) -> bool:
        """False if all that it would draw is out of their sight."""
        return True

    def _state_for(self, players: Players) -> object:
        """What its drawing takes from the players' sight. Their view draws it again when this changes."""
        return None

    def _render_row(self, view: View, layers: Sequence[Layer]) -> None:
        """Neighbours of one row, of which this is the first. A kind may share work among them."""
        for layer in layers:
            with game_drawing(view):
                layer.render(view)


def draw_layers(view: View, layers: Sequence[Drawable]) -> None:
    redrawn = profiler.redrawn  # the table's, which a list among the layers would overwrite
    for row, group in groupby(layers, lambda layer: layer.row if isinstance(layer, Layer) else None):
        neighbours = list(group)
        with profiler.section(row or "Game's layers"):
            if ours := [layer for layer in neighbours if isinstance(layer, Layer)]:
                ours[0]._render_row(view, ours)
            else:
                with game_drawing(view):
                    for layer in neighbours:
                        _draw_plain(view, layer)
    profiler.redrawn = redrawn


def _draw_plain(view: View, drawable: Drawable) -> None:
    """A game's further list of tokens or notes keeps its secrets from players, as the table's own do."""
    if not (view.players and isinstance(drawable, TrackedList)):
        drawable.draw()
        return
    data = extract(drawable)
    goes_by_sight = is_seen_whole(drawable) and getattr(drawable, "needs_sight", True)
    before, data.audience = data.audience, view.players.audience(data) if goes_by_sight else PLAYERS
    try:
        drawable.draw()
    finally:
        data.audience = before


def is_seen_whole(drawable: Drawable) -> bool:
    """Whether it is a list of things that are seen whole or not at all."""
    return isinstance(drawable, TrackedList) and (
        drawable._holds is Note or isinstance(data_of(drawable), TokenData)
    )


def _is_for(players: Players, view: View, layer: Drawable) -> bool:
    if isinstance(layer, Layer):
        return layer._is_shown_to(players) and layer._may_be_seen(players, view)
    return not getattr(layer, "game_master_only", False)


class Layers(Node):
    """One of a table's lists of layers. `name` is its attribute."""

    name: str

    def __init__(self) -> None:
        self._layers: list[Drawable] = []
        self._order: Cache[None] = Cache()
        self._boxes: dict[int, Cache[Box | None]] = {}

    def prepare(self, frame: Frame) -> bool:
        layers = getattr(frame.scene, self.name)
        self._layers = layers and [each for each in layers if not isinstance(each, Layer) or each.is_shown]
        if self._layers and not frame.scene.game_master:
            # Left out before any damage is counted, so that what they are not shown causes no redraw.
            players = frame.view.players = frame.view.players or Players(frame)
            self._layers = [each for each in self._layers if _is_for(players, frame.view, each)]
        return bool(self._layers)

    def damage(self, frame: Frame, damage: Damage) -> None:
        if self._order.changed((self._layers, frame.view.scale)):
            damage.everywhere(self.name)
            self._boxes = {}
        players = frame.view.players
        for place, layer in enumerate(self._layers):
            if not isinstance(layer, Layer):
                damage.game_drawing(f"the game's {type(layer).__name__} in {self.name}")
                continue
            state = (
                layer.state(),
                layer._is_fixed or frame.view.matrix,
                players and self._sight(layer, players),
            )
            if (cache := self._boxes.setdefault(place, Cache())).version != state:
                old = cache.peek()
                new = cache.get(state, layer.bounding_box, frame.view)
                damage.add(type(layer).__name__, np.array([old, new]) if old and new else None)

    def _sight(self, layer: Layer, players: Players) -> object:
        return layer._state_for(players)

    def draw(self, frame: Frame) -> None:
        draw_layers(frame.view, self._layers)


class Backdrops(Layers):
    name = "backdrops"

    def damage(self, frame: Frame, damage: Damage) -> None:
        """They show only in cells that tiles leave uncovered, and those are never cached."""

    def draw(self, frame: Frame) -> None:
        layers = [each for each in self._layers if not (frame.is_covered and isinstance(each, Layer))]
        draw_layers(frame.view, layers)


class Weather(Layers):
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


class Overlays(Layers):
    name, is_cached = "overlays", False
