"""Undo and redo.

A history keeps a snapshot of each object. At both ends of a step it asks the change trackers which objects to
look at again, and a step is the differences that it finds.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import arcade

from . import checks
from .rules.fog import known_tiles
from .rules.known_tiles import KnownTiles
from .rules.snapshots import Snapshots
from .scene.edits import Edit
from .scene.state import attributes_of
from .scene.tracker import extract
from .tabletop import Tabletop

Known = dict[str, tuple[Any, ...] | None]  # by list: what players remember of it, unless that is how it is


class _Step(NamedTuple):
    edits: list[Edit]
    known_before: Known
    known_after: Known
    era: int  # a new one starts whenever a tile or a roof is edited outside steps

    def reversed(self) -> "_Step":
        edits = [edit.reversed() for edit in reversed(self.edits)]
        return _Step(edits, self.known_after, self.known_before, self.era)


class History(checks.Strict):
    """Undo and redo for a table. What changes outside any step is left as it is.

    Args:
        table: The table to follow.
        limit: How many steps are kept.
    """

    def __init__(self, table: Tabletop, limit: int = 1000) -> None:
        self._table = checks.instance(Tabletop)("table", table)
        self._done: deque[_Step] = deque(maxlen=int(checks.number(1)("limit", limit)))
        self._undone: list[_Step] = []
        self._depth = self._era = 0
        self._known: Known = {}  # as of the last look
        self._snapshots = Snapshots()
        self._fog_edits: object = None  # as of the last step, while nothing else has happened since
        self._look()

    @property
    def can_undo(self) -> bool:
        """Whether `undo` would do anything."""
        return bool(self._done) and not self._depth

    @property
    def can_redo(self) -> bool:
        """Whether `redo` would do anything."""
        return bool(self._undone) and not self._depth

    @contextmanager
    def step(self) -> Iterator[None]:
        """All that changes within it is undone together, even if an exception ends it.

        A step within a step is part of the outer one. One that changes nothing is dropped.
        """
        if not self._depth:
            self._catch_up()
        self._depth, known = self._depth + 1, self._known
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth and ((edits := self._look(in_step=True)) or known != self._known):
                self._done.append(_Step(edits, known, self._known, self._era))
                self._undone.clear()
                self._fog_edits = self._table.fog._edit_count if self._table.party is None else None

    def undo(self) -> bool:
        """Take back the last step. False if there is none, or while a step is open."""
        if not self.can_undo:
            return False
        self._catch_up()
        self._undone.append(self._done.pop())
        self._apply(self._undone[-1].reversed())
        return True

    def redo(self) -> bool:
        """Make the last undone step again. False if there is none, or while a step is open."""
        if not self.can_redo:
            return False
        self._catch_up()
        self._done.append(self._undone.pop())
        self._apply(self._done[-1])
        return True

    def _apply(self, step: _Step) -> None:
        self._fog_edits = None
        # Or else, putting back what players remembered could show a later secret, or lose a later find.
        is_unchanged = step.era == self._era and step.known_before == self._known
        for edit in step.edits:
            edit.apply()
        self._look(in_step=True)
        if is_unchanged:
            for name, known in step.known_after.items():
                if known != self._known[name]:
                    known_tiles(self._table.fog)[name] = KnownTiles(
                        extract(getattr(self._table, name)), known
                    )
            self._known = step.known_after

    def _look(self, in_step: bool = False) -> list[Edit]:
        """Exploring would wait for the next frame, by when the step that caused it is over."""
        edits = self._snapshots.look(table := self._table, table._catch_up(), in_step)
        known = {name: attributes_of(table)[f"known_{name}"].read(table) for name in ("tiles", "roofs")}
        if known != self._known:  # so that steps share one copy
            self._known = known
        return edits

    def _catch_up(self) -> None:
        """A viewpoint's own party explores only as it is drawn, so that joins the step which led to it."""
        edits, table = self._look(), self._table
        self._era += any(_is_of(edit.thing, tiles) for edit in edits for tiles in (table.tiles, table.roofs))
        if self._fog_edits == table.fog._edit_count and all(edit.thing is table.fog for edit in edits):
            last = self._done[-1]
            self._done[-1] = last._replace(edits=last.edits + edits, known_after=self._known)
        else:
            self._fog_edits = None


def _is_of(thing: object, sprites: arcade.SpriteList[Any]) -> bool:
    return thing is sprites or (isinstance(thing, arcade.BasicSprite) and thing in sprites)
