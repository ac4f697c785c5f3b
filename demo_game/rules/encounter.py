"""How the fight starts, and what wins it."""

from ..cast import CAST
from ..floor_plan import CELL
from .combatant import Combatant

GOALS = {"Vermithra": "Slay the dragon Vermithra", "Captain": "Defeat the Captain in the hall"}
DRAGON, DRAGON_WAKES_IN_ROUND = "Vermithra", 3
GATES = ((1550, 300), (1650, 300))  # the only doors that start open
OPENING = "The gate is down, and the dragon still sleeps."

_HEROES_AT = {"Brannoc": (15, 5), "Ysolde": (16, 4), "Tamsin": (13, 5), "Odo": (14, 4)}
_ON_WATCH = ("Guard 1", "Guard 2", "Archer 1", "Archer 2")
_WOUNDS = {
    "Brannoc": (5, ()),
    "Tamsin": (3, ()),
    "Guard 1": (4, ("poisoned",)),
    "Guard 2": (7, ("bleeding", "frightened")),
    "Archer 2": (2, ("burning",)),
    "Wolf 2": (5, ("prone",)),
    "Goblin 2": (3, ("prone", "poisoned")),
    "Guard 6": (9, ("bleeding", "blinded")),
    "Jailer": (8, ("poisoned", "prone")),
    "Prisoner": (6, ("restrained", "frightened", "bleeding")),
    "Skeleton 2": (6, ("prone",)),
    "Cultist 3": (4, ("blinded", "bleeding")),
}


def muster() -> list[Combatant]:
    """The cast, as the storming of the gate has left them."""
    everyone = []
    for creature in CAST:
        if cell := _HEROES_AT.get(creature.name):
            creature = creature._replace(x=(cell[0] + 0.5) * CELL, y=(cell[1] + 0.5) * CELL)
        one, (damage, conditions) = Combatant(creature), _WOUNDS.get(creature.name, (0, ()))
        one.awake |= one.name in _ON_WATCH
        one.health -= damage
        one.conditions = dict.fromkeys(conditions, 2)
        everyone.append(one)
    return everyone
