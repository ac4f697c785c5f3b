"""Chooses orders, for the garrison and, on autoplay, for the heroes too."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import arcade_primeperf as pp

from ..floor_plan import CELL
from ..keep import bare_keep
from . import aiming, encounter
from .combatant import Cell, Combatant
from .fight import Fight
from .stats import Ability

_TARGETS_WEIGHED = 4
_KILL, _CONDITION, _RESCUE = 6, 3, 15  # what each is worth, in health


class _Plan(NamedTuple):
    worth: float
    ability: Ability
    target: Combatant
    cell: Cell


@cache
def _open_keep() -> pp.Tabletop:
    """The keep as one plans a way through it: a door that can be opened is no obstacle."""
    table = bare_keep()
    for wall in table.walls:
        wall.open = wall.kind == "door" and not wall.locked
    return table


@cache
def _distances_to(cell: Cell) -> pp.Reach:
    return pp.reachable(_open_keep(), cell, 60)


def vantage(fight: Fight, ability: Ability, target: Combatant, cells: Iterable[Cell]) -> Cell | None:
    """The first of these cells from which the current creature can use an ability on a target."""
    me, walls = fight.current, fight.table.walls
    if target is me:
        return me.cell
    return next((cell for cell in cells if not aiming.obstacle(walls, me, ability, target, cell)), None)


def _harm(ability: Ability, victim: Combatant) -> float:
    if ability.dice.mean >= victim.health:
        return victim.health + _KILL
    return ability.dice.mean + _CONDITION * bool(
        ability.inflicts and ability.inflicts not in victim.conditions
    )


def _worth(fight: Fight, ability: Ability, target: Combatant, cell: Cell) -> float:
    me = fight.current
    if ability.heals:
        is_needed = target.stats.health - target.health >= ability.dice.mean
        return is_needed * ability.dice.mean + _RESCUE * (not target.is_up)
    if not ability.is_area:
        return _harm(ability, target) * aiming.hit_chance(me, target)
    quarry = _quarry(fight)
    victims = fight.victims(ability, target.middle(), cell)
    return sum(_harm(ability, one) * (0.7 if one in quarry else -1) for one in victims)


def _quarry(fight: Fight) -> list[Combatant]:
    """Whom the current creature is after, nearest first. Heroes let sleepers lie while others are awake."""
    me = fight.current
    foes = fight.heroes
    if me.is_hero:
        foes = fight.threats or [fight.named[name] for name in encounter.GOALS]
    return sorted((one for one in foes if one.is_up), key=me.gap_to)


def _plans(fight: Fight, cells: list[Cell]) -> Iterator[_Plan]:
    for ability in fight.current.stats.abilities:
        if not fight.hindrance(ability):
            for target in fight.heroes if ability.heals else _quarry(fight)[:_TARGETS_WEIGHED]:
                cell = vantage(fight, ability, target, cells)
                if cell and (worth := _worth(fight, ability, target, cell)) > 0:
                    yield _Plan(worth, ability, target, cell)


def _close_in(fight: Fight, cells: list[Cell]) -> bool:
    """Walk towards the nearest quarry, or open a door on the way. Returns whether there was either to do."""
    me = fight.current
    maps = [_distances_to(one.cell) for one in _quarry(fight)[:_TARGETS_WEIGHED]]

    def distance(cell: Cell) -> float:
        return min(distances.get(cell, math.inf) for distances in maps)

    if (best := min(cells, key=distance, default=me.cell)) != me.cell and distance(best) < distance(me.cell):
        fight.walk(best)
        return True
    (x, y), here = me.middle(), distance(me.cell)
    for door in fight.doors:
        if door.kind == "door" and not (door.open or door.locked) and fight.is_at_hand(door):
            beyond = int((2 * door.center_x - x) // CELL), int((2 * door.center_y - y) // CELL)
            if distance(beyond) < here:
                fight.use_door(door)
                return True
    return False


def give_order(fight: Fight) -> None:
    """Take the current creature's next step: a walk, a door, an ability or the end of its turn."""
    if not fight.current.has_acted:
        cells = list(fight.moves())
        if plan := max(_plans(fight, cells), key=lambda plan: plan.worth, default=None):
            if plan.cell == fight.current.cell:
                fight.use(plan.ability, plan.target)
            else:
                fight.walk(plan.cell)
            return
        if _close_in(fight, cells):
            return
    fight.end_turn()
