"""A creature's state in the fight."""

from __future__ import annotations

from ..cast import Creature
from ..floor_plan import CELL, Point
from .stats import CONDITIONS, STATS, Ability, Condition

Cell = tuple[int, int]


class Combatant:
    def __init__(self, creature: Creature) -> None:
        self.creature, self.name, self.side = creature, creature.name, creature.side
        self.stats, self.size = STATS[creature.art], creature.cells
        self.is_hero = self.awake = self.side == "friendly"
        self.cell = self.cell_for((creature.x, creature.y))  # its bottom left one
        self.health, self.steps, self.has_acted = self.stats.health, self.stats.speed, False
        self.conditions: dict[str, int] = {}  # turns left
        self.cooldowns: dict[Ability, int] = {}

    @property
    def is_up(self) -> bool:
        return self.health > 0

    @property
    def afflictions(self) -> list[Condition]:
        return [CONDITIONS[name] for name in self.conditions]

    def cell_for(self, point: Point) -> Cell:
        """The cell that puts its middle nearest to a point."""
        x, y = (int(value / CELL - (self.size - 1) / 2) for value in point)
        return x, y

    def middle(self, cell: Cell | None = None) -> Point:
        column, row = cell or self.cell
        return (column + self.size / 2) * CELL, (row + self.size / 2) * CELL

    def covers(self, cell: Cell | None = None) -> list[Cell]:
        column, row = cell or self.cell
        return [(column + dx, row + dy) for dx in range(self.size) for dy in range(self.size)]

    def gap_to(self, other: Combatant, cell: Cell | None = None) -> int:
        """Steps between their nearest cells: 1 is adjacent."""
        pairs = zip(cell or self.cell, other.cell, strict=True)
        return max(max(mine - theirs - other.size, theirs - mine - self.size) + 1 for mine, theirs in pairs)

    def opposes(self, other: Combatant) -> bool:
        return self.is_hero != other.is_hero
