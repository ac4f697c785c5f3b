"""Turns the player's mouse into orders, and shows what a click would do."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import arcade_primeperf as pp

from .floor_plan import CELL, Point
from .rules import aiming
from .rules.combatant import Cell, Combatant
from .rules.fight import Fight
from .rules.stats import Ability
from .rules.tactics import vantage
from .stage import Stage

_REACH, _GOAL = (40, 120, 255, 24), (255, 255, 255, 60)


class Intent(NamedTuple):
    """A walk and then a deed, either of which may be missing; or, with neither, why nothing can be done."""

    caption: str = ""
    stand: Cell | None = None
    deed: Callable[[], None] | None = None
    marked: tuple[Combatant, ...] = ()
    area: pp.Template | None = None


class Commander:
    def __init__(self, fight: Fight, stage: Stage) -> None:
        self.fight, self.stage, self.table = fight, stage, fight.table
        assert self.table.grid
        self._grid = self.table.grid
        self.is_listening = False
        self.chosen = 0  # of the current hero's abilities
        self.intent = Intent()
        self.has_walked = self.has_struck = False
        self._hero: Combatant | None = None
        self._moves: dict[Cell, list[Cell]] = {}
        self._ground: set[Cell] = set()
        self._pointer: tuple[Any, Point] | None = None
        self._next_deed: Callable[[], None] | None = None
        # The heroes know the plans, so they may walk where they do not see.
        self._reach, self._goal = (
            pp.Highlight(self._grid, color=_REACH, needs_sight=False),
            pp.Highlight(self._grid, color=_GOAL, needs_sight=False),
        )
        self._ruler = pp.Ruler(self._grid, per_cell=5, unit="ft", needs_sight=False)
        self.table.marks[:0] = [self._reach, self._goal]
        self.table.overlays.insert(0, self._ruler)

    @property
    def ability(self) -> Ability:
        return self.fight.current.stats.abilities[self.chosen]

    def listen(self, is_listening: bool) -> None:
        """Start or stop taking orders for the current hero."""
        if is_listening and self._next_deed:  # the walk before it has been shown
            deed, self._next_deed = self._next_deed, None
            deed()
            is_listening = False
        if is_listening != self.is_listening:
            self.is_listening = is_listening
            # A gap in the blue cells, or a detour, would give away what the party does not see.
            crowd, keep = list(filter(self.stage.is_seen, self.fight.everyone)), self.stage.known_keep()
            self._moves = self.fight.moves_among(crowd, keep) if is_listening else {}
            taken = (cell for one in crowd if one.is_up for cell in one.covers())
            # Those who stand amid the ground that it can reach would leave it full of holes.
            amid = (
                cell for cell in taken if sum(map(self._moves.__contains__, self._grid.neighbors(cell))) > 3
            )
            self._ground = {*self._moves, *(cell for cell in amid if self._is_in_plain_line(keep, cell))}
            if self._hero is not self.fight.current or self.fight.current.has_acted:
                self._hero, self.chosen = self.fight.current, 0
            self._preview()

    def stand_down(self) -> None:
        """Someone else takes over, so a deed that waits for its walk may no longer be possible."""
        self._next_deed = None
        self.listen(False)

    def _is_in_plain_line(self, keep: pp.Tabletop, cell: Cell) -> bool:
        return not pp.move_is_blocked(keep.walls, self.fight.current.middle(), self._grid.center(cell))

    def choose(self, index: int) -> None:
        if self.is_listening:
            if reason := self.fight.hindrance(self.fight.current.stats.abilities[index]):
                self.stage.say(reason, self.fight.current.middle())
            else:
                self.chosen = index
                self._preview()

    def end_turn(self) -> None:
        if self.is_listening:
            self.fight.end_turn()
            self._hero = None
            self.listen(False)

    def point_at(self, thing: Any, point: Point | None) -> None:
        self._pointer = point and (thing, point)
        self._preview()

    def click(self, thing: Any, point: Point) -> None:
        if not self.is_listening:
            return
        intent = self._intent_at(thing, point)
        if intent.stand:
            has_arrived = self.fight.follow(self._moves[intent.stand])
            self._next_deed, self.has_walked = intent.deed if has_arrived else None, True
        elif intent.deed:
            intent.deed()
        elif intent.caption:
            self.stage.say(intent.caption, point)
        self.listen(False)

    # What a click would do

    def _intent_at(self, thing: Any, point: Point) -> Intent:
        fight, ability = self.fight, self.ability
        if ability.is_area:
            return self._blast(ability, point)
        if isinstance(thing, pp.Wall):
            return self._door(thing)
        if isinstance(thing, pp.Note) and thing not in fight.found:
            near = next((cell for cell in self._moves if fight.can_read(thing, cell)), None)
            return self._going(near, "Read") if near else Intent("A clue, too far to read")
        cell, target = self._grid.cell_at(*point), self.stage.combatants.get(thing)
        is_wing = target and target.size > 1 and cell in self._moves  # one may walk under it
        if target and not is_wing and fight.can_target(ability, target):
            return self._strike(ability, target)
        if cell in self._moves:
            return self._going(cell, "")
        return Intent("Too far" if fight.current.steps and not thing else "")

    def _going(self, cell: Cell, caption: str, deed: Callable[[], None] | None = None) -> Intent:
        return Intent(caption, None if cell == self.fight.current.cell else cell, deed)

    def _door(self, door: pp.Wall) -> Intent:
        if door.locked and not door.open:
            return Intent("Locked")
        near = (cell for cell in self._moves if self.fight.is_at_hand(door, cell))
        cell = min(near, key=lambda cell: math.dist(self._grid.center(cell), door.position), default=None)
        deed = partial(self.fight.use_door, door)
        return self._going(cell, "Shut" if door.open else "Open", deed) if cell else Intent("Too far")

    def _strike(self, ability: Ability, target: Combatant) -> Intent:
        fight, me = self.fight, self.fight.current
        cell = None if fight.hindrance(ability) else vantage(fight, ability, target, self._moves)
        if not cell:
            return Intent(
                fight.hindrance(ability) or aiming.obstacle(self.table.walls, me, ability, target) or ""
            )
        odds = ability.dice if ability.heals else f"{aiming.hit_chance(me, target):.0%}"
        intent = self._going(cell, f"{ability.name} {odds}", partial(self._use, ability, target))
        return intent._replace(marked=(target,))

    def _blast(self, ability: Ability, point: Point) -> Intent:
        me = self.fight.current
        if reason := aiming.obstacle(self.table.walls, me, ability, point):
            return Intent(reason)
        victims = tuple(filter(self.stage.is_seen, self.fight.victims(ability, point)))
        friends = sum(one.is_hero for one in victims)
        caption = f"{ability.name} catches {len(victims) or 'nobody'}" + " (friends too!)" * bool(friends)
        area = aiming.area(me, ability, point)
        area.color = (*(ability.glow or (235, 240, 250)), 120)
        return Intent(caption, None, partial(self._use, ability, point), victims, area)

    def _use(self, ability: Ability, aim: Combatant | Point) -> None:
        self.has_struck = True
        self.fight.use(ability, aim)

    def _preview(self) -> None:
        before, marks = self.intent, self.table.marks
        self.intent = intent = (
            self._intent_at(*self._pointer) if self.is_listening and self._pointer else Intent()
        )
        for one in {*before.marked, *intent.marked}:
            self.stage.tokens[one].selected = one in intent.marked
        if before.area:
            marks.remove(before.area)
        if intent.area:
            marks.append(intent.area)
        can_walk = len(self._moves) > 1 and not self.ability.is_area
        self._reach.cells = self._ground if can_walk else ()
        self._goal.cells = [intent.stand] if intent.stand else ()
        self._ruler.points = (
            [self._grid.center(cell) for cell in self._moves[intent.stand]] if intent.stand else []
        )
        self._ruler.label = "" if intent.caption else None

    @property
    def caption(self) -> tuple[str, Point, bool] | None:
        """Words to show by the pointer, where, and whether a click would work."""
        intent = self.intent
        if not (self._pointer and intent.caption):
            return None
        x, y = self._pointer[1]
        return intent.caption, (x, y + 0.4 * CELL), bool(intent.deed or intent.stand)
