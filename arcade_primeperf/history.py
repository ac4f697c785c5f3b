"""Undo and redo.

A history keeps a snapshot of each object. At both ends of a step it asks the change trackers which objects to
look at again, and a step is the differences that it finds.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from . import checks
from .rules.snapshots import Snapshots
from .scene.edits import Edit
from .tabletop import Tabletop


class History(checks.Strict):
    """Undo and redo for a table. What changes outside any step is left as it is.

    Args:
        table: The table to follow.
        limit: How many steps are kept.
    """

    def __init__(self, table: Tabletop, limit: int = 1000) -> None:
        self._table = checks.instance(Tabletop)("table", table)
        self._done: deque[list[Edit]] = deque(maxlen=int(checks.number(1)("limit", limit)))
        self._undone: list[list[Edit]] = []
        self._depth = 0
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
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth and (edits := self._look(in_step=True)):
                self._done.append(edits)
                self._undone.clear()
                self._fog_edits = self._table.fog._edit_count if self._table.party is None else None

    def undo(self) -> bool:
        """Take back the last step. False if there is none, or while a step is open."""
        if not self.can_undo:
            return False
        self._catch_up()
        self._undone.append(self._done.pop())
        self._apply([edit.reversed() for edit in reversed(self._undone[-1])])
        return True

    def redo(self) -> bool:
        """Make the last undone step again. False if there is none, or while a step is open."""
        if not self.can_redo:
            return False
        self._catch_up()
        self._done.append(self._undone.pop())
        self._apply(self._done[-1])
        return True

    def _apply(self, edits: list[Edit]) -> None:
        self._fog_edits = None
        for edit in edits:
            edit.apply()
        self._look(in_step=True)

    def _look(self, in_step: bool = False) -> list[Edit]:
        """Exploring would wait for the next frame, by when the step that caused it is over."""
        return self._snapshots.look(self._table, self._table._catch_up(), in_step)

    def _catch_up(self) -> None:
        """A viewpoint's own party explores only as it is drawn, so that joins the step which led to it."""
        edits, fog = self._look(), self._table.fog
        if self._fog_edits == fog._edit_count and all(edit.thing is fog for edit in edits):
            self._done[-1] += edits
        else:
            self._fog_edits = None
