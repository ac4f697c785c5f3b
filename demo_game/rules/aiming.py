"""What an ability can reach, and how likely it is to land."""

import math

import arcade_primeperf as pp

from ..floor_plan import CELL, Point
from .combatant import Cell, Combatant
from .stats import Ability


def area(user: Combatant, ability: Ability, aim: Point, cell: Cell | None = None) -> pp.Template:
    """Of an area ability, used from `cell` or from where the user stands."""
    origin, reach = user.middle(cell), (ability.range + user.size / 2) * CELL
    if ability.shape == "circle":
        return pp.CircleTemplate(aim, ability.radius * CELL)
    if ability.shape == "burst":
        return pp.CircleTemplate(origin, reach)
    template = (pp.ConeTemplate if ability.shape == "cone" else pp.LineTemplate)(origin, reach)
    template.aim_at(aim)
    return template


def obstacle(
    walls: pp.WallList, user: Combatant, ability: Ability, aim: Combatant | Point, cell: Cell | None = None
) -> str | None:
    """Why it cannot be aimed there, if it cannot."""
    start = user.middle(cell)
    if isinstance(aim, Combatant):
        gap, end = user.gap_to(aim, cell), aim.middle()
    elif ability.shape == "circle":
        gap, end = round(max(abs(aim[0] - start[0]), abs(aim[1] - start[1])) / CELL), aim
    else:
        return None
    if gap > ability.range:
        return "Out of range"
    if ability.range == 1:
        return "A wall is in the way" if pp.move_is_blocked(walls, start, end) else None
    return "No line of sight" if walls.blocks(start, end) else None


def caught(
    walls: pp.WallList, template: pp.Template, reach: float, crowd: list[Combatant]
) -> list[Combatant]:
    """Those who have the middle of a cell in the area, with no wall between it and the area's origin."""

    def is_hit(cell: Cell) -> bool:
        point = (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL
        is_near = math.dist(point, template.origin) <= (reach + 1) * CELL
        return is_near and template.contains(point) and not walls.blocks(template.origin, point)

    return [one for one in crowd if any(map(is_hit, one.covers()))]


def edge(user: Combatant, target: Combatant) -> int:
    """1 to take the better of two rolls, -1 to take the worse, or 0."""
    exposed = not target.awake or any(condition.exposes for condition in target.afflictions)
    return exposed - any(condition.hampers for condition in user.afflictions)


def least_roll(user: Combatant, target: Combatant) -> int:
    """That hits, on a d20. A 1 always misses and a 20 always hits."""
    return min(max(target.stats.armor - user.stats.aim, 2), 20)


def hit_chance(user: Combatant, target: Combatant) -> float:
    once = (21 - least_roll(user, target)) / 20
    return {0: once, 1: 1 - (1 - once) ** 2, -1: once**2}[edge(user, target)]
