"""What each kind of creature can do. Distances are in cells."""

import random
from typing import NamedTuple


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0

    def roll(self, chance: random.Random, times: int = 1) -> int:
        return sum(chance.randint(1, self.sides) for _ in range(self.number * times)) + self.bonus

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.bonus

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"+{self.bonus}" if self.bonus else "")


class Condition(NamedTuple):
    summary: str
    damage: Dice | None = None  # at the start of each turn
    hampers: bool = False  # its attacks take the worse of two rolls
    exposes: bool = False  # attacks on it take the better of two
    speed: float = 1.0
    loses_turn: bool = False


CONDITIONS = {
    "burning": Condition("takes 1d6 a turn", damage=Dice(1, 6)),
    "bleeding": Condition("takes 1d4 a turn", damage=Dice(1, 4)),
    "poisoned": Condition("takes 1d4 a turn, aims badly", damage=Dice(1, 4), hampers=True),
    "frightened": Condition("aims badly", hampers=True),
    "blinded": Condition("aims badly, easy to hit", hampers=True, exposes=True),
    "restrained": Condition("cannot move, easy to hit", exposes=True, speed=0),
    "prone": Condition("half speed, easy to hit", exposes=True, speed=0.5),
    "stunned": Condition("loses a turn, easy to hit", exposes=True, loses_turn=True),
}


class Ability(NamedTuple):
    name: str
    dice: Dice
    range: int = 1
    shape: str = "target"  # or an area: "circle" at the aim; "burst", "cone" or "line" from the user
    radius: float = 0  # of a circle
    inflicts: str | None = None
    turns: int = 2  # that the condition lasts
    cooldown: int = 0  # it can be used once in so many turns
    heals: bool = False
    spares_friends: bool = False
    glow: tuple[int, int, int] | None = None  # of a spell

    @property
    def is_area(self) -> bool:
        return self.shape != "target"


class Stats(NamedTuple):
    health: int
    armor: int
    aim: int  # added to attack rolls
    agility: int  # added to initiative and to dodging areas
    speed: int
    abilities: tuple[Ability, ...]


_FIRE, _STORM, _HOLY, _LIFE = (255, 130, 40), (130, 200, 255), (255, 235, 150), (110, 240, 140)
_VENOM, _GLOOM = (150, 235, 70), (200, 110, 255)

_ABILITIES = {
    "fighter": (
        Ability("Longsword", Dice(2, 6, 5)),
        Ability("Shield bash", Dice(1, 6, 4), inflicts="stunned", turns=1, cooldown=4),
        Ability(
            "Whirlwind", Dice(3, 6, 3), shape="burst", inflicts="bleeding", cooldown=3, spares_friends=True
        ),
    ),
    "wizard": (
        Ability("Fire bolt", Dice(1, 10, 3), 8, inflicts="burning", glow=_FIRE),
        Ability("Fireball", Dice(5, 6), 8, "circle", 1.6, cooldown=4, glow=_FIRE),
        Ability("Lightning", Dice(4, 6), 8, "line", cooldown=3, glow=_STORM),
    ),
    "ranger": (
        Ability("Longbow", Dice(1, 10, 5), 10),
        Ability("Venom arrow", Dice(1, 10, 3), 10, inflicts="poisoned", turns=3, cooldown=3, glow=_VENOM),
        Ability("Snare", Dice(1, 6, 3), 8, inflicts="restrained", cooldown=3),
    ),
    "cleric": (
        Ability("Mace", Dice(1, 8, 5)),
        Ability("Heal", Dice(2, 8, 6), 6, cooldown=2, heals=True, glow=_LIFE),
        Ability(
            "Radiance", Dice(3, 6), 4, "cone", inflicts="blinded", cooldown=4, spares_friends=True, glow=_HOLY
        ),
    ),
    "guard": (Ability("Spear", Dice(1, 8, 3)),),
    "archer": (Ability("Shortbow", Dice(1, 6, 3), 8),),
    "wolf": (Ability("Bite", Dice(2, 4, 1), inflicts="prone"),),
    "goblin": (Ability("Rusty knife", Dice(1, 4, 2), inflicts="poisoned"),),
    "ogre": (Ability("Club", Dice(2, 8, 3), inflicts="prone"),),
    "skeleton": (Ability("Notched sword", Dice(1, 6, 2), inflicts="bleeding"),),
    "cultist": (Ability("Hex", Dice(1, 8, 1), 6, inflicts="frightened", glow=_GLOOM),),
    "captain": (
        Ability("Greatsword", Dice(3, 8, 4), inflicts="bleeding"),
        Ability("Sweep", Dice(3, 6, 2), shape="burst", inflicts="prone", cooldown=3, spares_friends=True),
    ),
    "dragon": (
        Ability("Jaws", Dice(3, 8, 5)),
        Ability("Fire breath", Dice(5, 6), 5, "cone", inflicts="burning", cooldown=4, glow=_FIRE),
    ),
}
_NUMBERS = {  # health, armor, aim, agility, speed
    "fighter": (46, 17, 7, 1, 5),
    "wizard": (28, 13, 7, 2, 5),
    "ranger": (34, 15, 8, 4, 6),
    "cleric": (38, 16, 6, 0, 5),
    "guard": (26, 14, 5, 0, 5),
    "archer": (19, 12, 5, 2, 5),
    "wolf": (14, 12, 4, 2, 7),
    "goblin": (8, 12, 4, 2, 6),
    "ogre": (36, 11, 5, -1, 4),
    "skeleton": (12, 13, 4, 1, 5),
    "cultist": (12, 11, 4, 1, 5),
    "captain": (95, 16, 8, 2, 5),
    "dragon": (165, 15, 8, 1, 5),
}
STATS = {art: Stats(*numbers, _ABILITIES[art]) for art, numbers in _NUMBERS.items()}
