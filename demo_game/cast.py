"""Who stands where in the demo's keep. Later entries are drawn over earlier ones."""

from typing import NamedTuple


class Creature(NamedTuple):
    name: str
    art: str  # the stem of a file in assets/creatures
    x: float
    y: float
    side: str  # "friendly", "neutral" or "hostile"
    cells: int = 1


CAST = [
    # Courtyard
    Creature("Brannoc", "fighter", 1550, 575, "friendly"),
    Creature("Ysolde", "wizard", 1650, 450, "friendly"),
    Creature("Tamsin", "ranger", 1450, 650, "friendly"),
    Creature("Odo", "cleric", 1550, 150, "friendly"),
    Creature("Guard 1", "guard", 1950, 650, "hostile"),
    Creature("Guard 2", "guard", 1850, 575, "hostile"),
    Creature("Archer 1", "archer", 1550, 850, "hostile"),
    Creature("Archer 2", "archer", 1250, 850, "hostile"),
    Creature("Wolf 1", "wolf", 2050, 850, "neutral"),
    Creature("Wolf 2", "wolf", 2115, 885, "neutral"),
    # Great hall
    Creature("Captain", "captain", 1950, 1350, "hostile"),
    Creature("Guard 3", "guard", 1450, 1350, "hostile"),
    Creature("Guard 4", "guard", 1650, 1350, "hostile"),
    Creature("Archer 3", "archer", 1300, 1300, "hostile"),
    # Kitchen and pantry
    Creature("Cook", "ogre", 650, 1450, "neutral"),
    Creature("Goblin 1", "goblin", 850, 1250, "hostile"),
    Creature("Goblin 2", "goblin", 915, 1290, "hostile"),
    Creature("Goblin 3", "goblin", 350, 1250, "hostile"),
    # Barracks
    Creature("Guard 5", "guard", 500, 900, "hostile"),
    Creature("Guard 6", "guard", 700, 850, "hostile"),
    Creature("Archer 4", "archer", 650, 1050, "hostile"),
    # Cells
    Creature("Jailer", "ogre", 850, 650, "hostile"),
    Creature("Prisoner", "goblin", 650, 450, "neutral"),
    # Crypt
    Creature("Skeleton 1", "skeleton", 2450, 520, "hostile"),
    Creature("Skeleton 2", "skeleton", 2750, 500, "hostile"),
    Creature("Skeleton 3", "skeleton", 2820, 535, "hostile"),
    # Chapel and library
    Creature("Cultist 1", "cultist", 2950, 850, "hostile"),
    Creature("Cultist 2", "cultist", 2650, 850, "hostile"),
    Creature("Cultist 3", "cultist", 2350, 850, "hostile"),
    Creature("Cultist 4", "cultist", 2850, 1350, "hostile"),
    # Last, so that its wings spread over its neighbours.
    Creature("Vermithra", "dragon", 1700, 700, "hostile", cells=2),
]
