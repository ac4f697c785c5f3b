"""What a mouse may do at a table, by whose it is."""

import math
from typing import Any, NamedTuple

from ..render.layer import Layer
from ..rules.movement import Barriers, reaches_door
from ..scene.token import Token
from ..scene.viewpoint import Viewpoint
from ..scene.wall import Wall
from ..tabletop import Tabletop, looking
from .moves import barriers
from .picking import is_shown


class Role(NamedTuple):
    """It goes by the table as it is at each question."""

    table: Tabletop
    viewpoint: Viewpoint | None

    @property
    def game_master(self) -> bool:
        return looking(self.table, self.viewpoint)[0]

    @property
    def party(self) -> list[Token] | None:
        """The only tokens that it may act with. None is any."""
        game_master, party = looking(self.table, self.viewpoint)
        return None if game_master else party

    def is_shown(self, thing: Any) -> bool:
        if isinstance(thing, Layer):  # a template, which only the game master can take hold of
            return self.game_master and thing.is_shown
        return is_shown(self.table, self.viewpoint, thing)

    def may_move(self, token: Token) -> bool:
        is_own = (party := self.party) is None or token in party
        return is_own and token in self.table.tokens and self.is_shown(token)

    def walls(self, block: bool | None, as_seen: bool = False) -> Barriers | None:
        """Those that stop its drags. With a `block` of None, they stop only players."""
        if block is False or (block is None and self.game_master):
            return None
        return barriers(self.table, (self.viewpoint or Viewpoint(self.game_master)) if as_seen else None)

    def reaches(self, door: Wall, reach: float | None) -> bool:
        """A `reach` of None is one cell."""
        if (party := self.party) is None or reach == math.inf:
            return True
        grid, walls = self.table.grid, barriers(self.table)
        reach = grid.size if grid and reach is None else reach
        return any(reaches_door(token, door, reach, walls) for token in party)
