"""What the rules report, in order, for a view to show."""

from typing import NamedTuple

from ..floor_plan import Point
from .combatant import Cell, Combatant
from .stats import Ability


class TurnBegan(NamedTuple):
    who: Combatant


class Walked(NamedTuple):
    who: Combatant
    path: list[Cell]


class Used(NamedTuple):
    who: Combatant
    ability: Ability
    aim: Point


class Told(NamedTuple):
    """A line of the log, and a word or a number to show over `who`. Both need `who` to be seen."""

    line: str
    tone: str = "plain"  # or "good" or "bad" for the heroes, or "story"
    who: Combatant | None = None
    caption: str = ""


Event = TurnBegan | Walked | Used | Told
