"""The fight: whose turn it is, and what each order does."""

from __future__ import annotations

import math
import random
from collections import deque
from collections.abc import Iterable
from itertools import pairwise, takewhile

import arcade_primeperf as pp

from ..floor_plan import CELL, Point
from . import aiming, encounter
from .combatant import Cell, Combatant
from .events import Event, Told, TurnBegan, Used, Walked
from .stats import Ability

_DODGE = 14  # halves an area's damage, and escapes its condition
_NOTICE, _SHOUT = 6, 7  # cells at which a sleeper notices a hero, and a waking friend
_ARM = 1.25 * CELL  # from a creature's middle to a door or a note
_NOTE_HEALS = 4


class Refused(Exception):
    """An order that the rules do not allow. Nothing has changed."""


class Fight:
    """Of the table it uses the grid, the walls and the notes, and it opens and shuts the doors."""

    def __init__(self, table: pp.Tabletop, seed: int) -> None:
        self.table, self._chance = table, random.Random(seed)
        self.doors = [wall for wall in table.walls if wall.is_door]
        for door in self.doors:
            door.open = door.position in encounter.GATES
        self.notes = list(table.notes)
        self.found: set[pp.Note] = set()
        self.everyone = encounter.muster()
        self.named = {one.name: one for one in self.everyone}
        self.heroes = [one for one in self.everyone if one.is_hero]
        self.events: deque[Event] = deque([Told(encounter.OPENING, "story")])
        order = sorted(self.everyone, key=lambda one: -self._d20() - one.stats.agility)
        first = next(index for index, one in enumerate(order) if one.is_hero)  # they have surprise
        self._order, self._turn, self.round = order[first:] + order[:first], 0, 1
        self._begin_turn()

    # Questions

    @property
    def current(self) -> Combatant:
        return self._order[self._turn]

    @property
    def initiative(self) -> list[Combatant]:
        """Those who will act, from the current one on."""
        order = self._order[self._turn :] + self._order[: self._turn]
        return [one for one in order if one.awake and one.is_up]

    @property
    def outcome(self) -> str | None:
        if not any(hero.is_up for hero in self.heroes):
            return "defeat"
        return None if any(self.named[name].is_up for name in encounter.GOALS) else "victory"

    @property
    def threats(self) -> list[Combatant]:
        return [one for one in self.everyone if one.awake and one.is_up and not one.is_hero]

    def has_room(self, one: Combatant, cell: Cell) -> bool:
        return _taken(self.everyone, one).isdisjoint(one.covers(cell))

    def moves(self) -> dict[Cell, list[Cell]]:
        """Where the current creature can stop, nearest first, and the way there. Friends let it pass."""
        return self.moves_among(self.everyone, self.table)

    def moves_among(self, crowd: list[Combatant], keep: pp.Tabletop) -> dict[Cell, list[Cell]]:
        """Its moves if there were only these creatures, and the walls were those of `keep`."""
        me, taken = self.current, _taken(crowd, self.current)
        reach = pp.reachable(keep, me.cell, me.steps, avoid=_barred(crowd, me), cells=me.size)
        return {cell: reach.path_to(cell) for cell in reach if taken.isdisjoint(me.covers(cell))}

    def can_target(self, ability: Ability, target: Combatant) -> bool:
        opposed = self.current.opposes(target)
        return not opposed if ability.heals else opposed and target.is_up

    def hindrance(self, ability: Ability) -> str | None:
        """Why the current creature cannot use this now, if it cannot."""
        if wait := self.current.cooldowns.get(ability):
            return f"Ready in {wait} turn{'s' * (wait > 1)}"
        return "Action spent" if self.current.has_acted else None

    def victims(self, ability: Ability, aim: Point, cell: Cell | None = None) -> list[Combatant]:
        """Of an area ability, if the current creature used it from `cell` or from where it stands."""
        me = self.current
        crowd = [
            one for one in self.everyone if one.is_up and (one.opposes(me) or not ability.spares_friends)
        ]
        if ability.shape != "circle" or cell not in (None, me.cell):
            crowd = [one for one in crowd if one is not me]
        template = aiming.area(me, ability, aim, cell)
        return aiming.caught(self.table.walls, template, ability.radius or ability.range, crowd)

    def is_at_hand(self, thing: pp.Wall | pp.Note, cell: Cell | None = None) -> bool:
        return math.dist(self.current.middle(cell), thing.position) <= _ARM

    def can_read(self, note: pp.Note, cell: Cell | None = None) -> bool:
        return self.is_at_hand(note, cell) and not self.table.walls.blocks(
            self.current.middle(cell), note.position
        )

    # Orders

    def walk(self, cell: Cell) -> None:
        me, path = self.current, self.moves().get(cell)
        if not path:
            raise Refused("Cannot get there" if me.steps else "No moves left")
        self._go(path)

    def follow(self, path: list[Cell]) -> bool:
        """Walk a path that was planned without knowing all that is on it. Returns whether it arrived."""
        me, barred = self.current, _barred(self.everyone, self.current)

        def is_open(step: tuple[Cell, Cell]) -> bool:
            is_walled = pp.move_is_blocked(self.table.walls, me.middle(step[0]), me.middle(step[1]))
            return barred.isdisjoint(me.covers(step[1])) and not is_walled

        walked = [me.cell, *(cell for _, cell in takewhile(is_open, pairwise(path[: me.steps + 1])))]
        while len(walked) > 1 and not self.has_room(me, walked[-1]):
            walked.pop()
        self._go(walked)
        if walked != path:
            self.events.append(Told(f"{me.name} finds the way blocked.", "plain", me, "Blocked"))
        return walked == path

    def _go(self, path: list[Cell]) -> None:
        me = self.current
        me.cell, me.steps = path[-1], me.steps - len(path) + 1
        self.events.append(Walked(me, path))
        self._look_around()

    def use(self, ability: Ability, aim: Combatant | Point) -> None:
        me, point = self.current, aim.middle() if isinstance(aim, Combatant) else aim
        target = aim if isinstance(aim, Combatant) and not ability.is_area else None
        if not ability.is_area and not (target and self.can_target(ability, target)):
            raise Refused("Choose a friend" if ability.heals else "Choose a foe")
        if reason := self.hindrance(ability) or aiming.obstacle(
            self.table.walls, me, ability, target or point
        ):
            raise Refused(reason)
        me.has_acted, had_threats = True, bool(self.threats)
        if ability.cooldown:
            me.cooldowns[ability] = ability.cooldown
        self.events.append(Used(me, ability, point))
        if target is None:
            self._blast(ability, point)
        elif ability.heals:
            target.conditions.clear()
            self._heal(target, ability.dice.roll(self._chance), f"{me.name} heals {target.name}")
        else:
            self._attack(ability, target)
        self._settle(had_threats)

    def use_door(self, door: pp.Wall) -> None:
        if not self.is_at_hand(door):
            raise Refused("Too far from the door")
        if door.locked and not door.open:
            raise Refused("Locked")
        door.open = not door.open
        self.events.append(
            Told(f"{self.current.name} {'opens' if door.open else 'shuts'} a door.", who=self.current)
        )
        self._look_around()

    def end_turn(self) -> None:
        while not self.outcome:
            me = self.current
            if me.awake:
                me.conditions = {name: turns - 1 for name, turns in me.conditions.items() if turns > 1}
                me.steps = me.stats.speed
            self._turn = (self._turn + 1) % len(self._order)
            if not self._turn:
                self.round += 1
                if self.round == encounter.DRAGON_WAKES_IN_ROUND:
                    self._wake(self.named[encounter.DRAGON])
            if self._begin_turn():
                return

    def place(self, one: Combatant, cell: Cell) -> None:
        """The game master's move, which costs nothing."""
        one.cell = cell
        self._look_around()

    # Consequences

    def _d20(self) -> int:
        return self._chance.randint(1, 20)

    def _begin_turn(self) -> bool:
        """Returns whether the current creature gets to act."""
        me = self.current
        if not (me.awake and me.is_up):
            return False
        self.events.append(TurnBegan(me))
        me.cooldowns = {ability: turns - 1 for ability, turns in me.cooldowns.items() if turns > 1}
        had_threats = bool(self.threats)
        for name, condition in zip(list(me.conditions), me.afflictions, strict=True):
            if condition.damage and me.is_up:
                self._hurt(me, condition.damage.roll(self._chance), f"{me.name} is {name}")
        self._settle(had_threats)
        pace = min((condition.speed for condition in me.afflictions), default=1) * (1 if self.threats else 2)
        me.steps, me.has_acted = int(me.stats.speed * pace), False
        if any(condition.loses_turn for condition in me.afflictions):
            self.events.append(Told(f"{me.name} loses the turn.", _tone(me), me, "Stunned"))
            return False
        return me.is_up

    def _attack(self, ability: Ability, target: Combatant) -> None:
        me, rolls = self.current, (self._d20(), self._d20())
        roll = {0: rolls[0], 1: max(rolls), -1: min(rolls)}[aiming.edge(me, target)]
        dice = f"({roll}+{me.stats.aim} vs {target.stats.armor})"
        if roll < aiming.least_roll(me, target):
            self.events.append(Told(f"{me.name} misses {target.name} {dice}.", "plain", target, "Miss"))
            self._wake(target)
        else:
            damage = ability.dice.roll(self._chance, 2 if roll == 20 else 1)
            self._hurt(target, damage, f"{me.name} {'crits' if roll == 20 else 'hits'} {target.name} {dice}")
            self._inflict(ability, target)

    def _blast(self, ability: Ability, aim: Point) -> None:
        damage = ability.dice.roll(self._chance)
        me = self.current
        self.events.append(Told(f"{me.name} uses {ability.name} ({ability.dice} = {damage}).", who=me))
        for one in self.victims(ability, aim):
            if one.awake and self._d20() + one.stats.agility >= _DODGE:
                self._hurt(one, damage // 2, f"{one.name} half dodges")
            else:
                self._hurt(one, damage, f"{one.name} is caught")
                self._inflict(ability, one)

    def _inflict(self, ability: Ability, target: Combatant) -> None:
        if (name := ability.inflicts) and target.is_up:
            target.conditions[name] = ability.turns
            self.events.append(Told(f"{target.name} is {name}.", _tone(target), target, name.capitalize()))

    def _hurt(self, one: Combatant, damage: int, cause: str) -> None:
        one.health = max(one.health - damage, 0)
        self.events.append(Told(f"{cause}: -{damage}", _tone(one), one, f"-{damage}"))
        if one.is_up:
            self._wake(one)
        else:
            one.conditions.clear()
            self.events.append(Told(f"{one.name} {'is down' if one.is_hero else 'falls'}!", _tone(one), one))

    def _heal(self, one: Combatant, amount: int, cause: str) -> None:
        amount = min(amount, one.stats.health - one.health)
        one.health += amount
        self.events.append(Told(f"{cause}: +{amount}", "good", one, f"+{amount}"))

    def _settle(self, had_threats: bool) -> None:
        """When the last waking foe falls, the heroes get their breath back."""
        if had_threats and not self.threats and not self.outcome:
            self.events.append(Told("All is quiet. The party rests, and moves twice as far.", "story"))
            for hero in self.heroes:
                hero.conditions.clear()
                hero.cooldowns.clear()
                if hero.health < hero.stats.health:
                    self._heal(hero, hero.stats.health // 3, f"{hero.name} rests")

    def _is_exposed(self, one: Combatant, other: Combatant, cells: int) -> bool:
        """Near, with not even a window between them."""
        walls, ends = self.table.walls, (one.middle(), other.middle())
        return one.gap_to(other) <= cells and not pp.move_is_blocked(walls, *ends) and not walls.blocks(*ends)

    def _light_sleepers(self) -> list[Combatant]:
        hostile = (one for one in self.everyone if one.side == "hostile" and one.name != encounter.DRAGON)
        return [one for one in hostile if one.is_up and not one.awake]

    def _wake(self, one: Combatant) -> None:
        if one.is_up and not one.awake:
            one.awake, one.side = True, "hostile"
            self.events.append(Told(f"{one.name} wakes!", "story" if one.size > 1 else "bad", one, "!"))
            for other in self._light_sleepers():
                if self._is_exposed(other, one, _SHOUT):
                    self._wake(other)

    def _look_around(self) -> None:
        for sleeper in self._light_sleepers():
            if any(hero.is_up and self._is_exposed(sleeper, hero, _NOTICE) for hero in self.heroes):
                self._wake(sleeper)
        if not (me := self.current).is_hero:
            return
        for door in self.doors:
            if door.kind == "secret" and self.is_at_hand(door):
                door.kind = "door"
                self.events.append(Told(f"{me.name} finds a secret door.", "story", me, "Secret door!"))
        for note in self.notes:
            if note not in self.found and self.can_read(note):
                self.found.add(note)
                self.events.append(Told(f"\u201c{note.text}\u201d", "story", me, "A clue!"))
                if me.health < me.stats.health:
                    self._heal(me, _NOTE_HEALS, f"{me.name} takes heart")


def _taken(crowd: Iterable[Combatant], but: Combatant) -> set[Cell]:
    """Where one cannot stop."""
    others = (one for one in crowd if one is not but and (one.is_up or one.is_hero))
    return {cell for one in others for cell in one.covers()}


def _barred(crowd: Iterable[Combatant], to: Combatant) -> set[Cell]:
    """Where one cannot pass."""
    return {cell for one in crowd if one.is_up and one.opposes(to) for cell in one.covers()}


def _tone(sufferer: Combatant) -> str:
    return "bad" if sufferer.is_hero else "good"
