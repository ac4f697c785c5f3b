"""What lies on a table, and what game rules can ask of it. None of this needs a window."""

from __future__ import annotations

from typing import Any

import arcade
import numpy as np
from arcade.types import Point2

from . import checks
from .gpu.view import Box
from .layer import Drawable, Layer
from .lists.base import TrackedList
from .lists.lights import LightList
from .lists.notes import NoteList
from .lists.tiles import TileList
from .lists.tokens import TokenList
from .lists.walls import WallList
from .objects.fields import Field
from .objects.grid import Grid
from .objects.token import Token
from .sight.fog import FogOfWar
from .sight.rules import Eye, Gazes

_DOOR_SLACK = 0.5  # a door lies on the very edge of sight
_ROOM_ROUND_WALLS = 500.0
_BOUNDS_OF_NOTHING = (-4096.0, -4096.0, 4096.0, 4096.0)


def _party(name: str, value: Any) -> Any:
    """A list or a SpriteList is kept as it is, so that the game can go on changing it."""
    if isinstance(value, Token) or not hasattr(value, "__iter__"):
        raise TypeError(f"{name} must be a list of tokens or None, not {value!r}")
    party = value if isinstance(value, (list, arcade.SpriteList)) else list(value)
    for member in party:
        checks.instance(Token)(f"each of {name}", member)
    return party


class TableState:
    tiles: Field[TileList] = Field(checks.instance(TileList))
    tokens: Field[TokenList] = Field(checks.instance(TokenList))
    walls: Field[WallList] = Field(checks.instance(WallList))
    notes: Field[NoteList] = Field(checks.instance(NoteList))
    lights: Field[LightList] = Field(checks.instance(LightList))
    grid: Field[Grid | None] = Field(checks.optional(checks.instance(Grid)))
    party: Field[list[Token] | None] = Field(checks.optional(_party))  # whose sight the players share
    bounds = Field(checks.optional(checks.box))  # of the map; None is round the tiles, or else the walls
    game_master = Field(checks.flag)

    def __init__(self) -> None:
        self.tiles, self.tokens, self.walls, self.notes = TileList(), TokenList(), WallList(), NoteList()
        self.lights = LightList(walls=self.walls, carriers=self.tokens)
        self.grid = self.party = self.bounds = None
        self.game_master = True
        self.backdrops: list[Drawable] = []  # under the tiles
        self.weather: list[Drawable] = []  # over the tokens' art, and lit
        self.marks: list[Drawable] = []  # unlit, over the grid and under the tokens
        self.overlays: list[Drawable] = []  # unlit, over all else
        self.fog = FogOfWar(self.extent)
        self.gazes = Gazes()
        self._cell_size: float | None = None
        self._concealed_for: object = None
        self._extent: tuple[object, Box] = None, _BOUNDS_OF_NOTHING

    def edited(self) -> None:
        """Nothing to tell: `settle` reads the fields afresh."""

    @property
    def darkness(self) -> float:
        """From 0, daylight, to 1, night."""
        return self.lights.darkness

    @darkness.setter
    def darkness(self, darkness: float) -> None:
        self.lights.darkness = darkness

    def update(self, delta_time: float = 1 / 60) -> None:
        """Advance lights, ring pulses, animated sprites and layers. Nothing moves in time without this."""
        checks.finite("delta_time", delta_time)
        for sprites in (self.tiles, self.tokens, self.lights):
            sprites.advance(delta_time)
        for layer in (*self.backdrops, *self.weather, *self.marks, *self.overlays):
            if isinstance(layer, Layer):
                layer.update(delta_time)

    def extent(self) -> Box:
        """`bounds` or, without them, a box round the tiles or else the walls."""
        if self.bounds:
            return self.bounds
        ledger = (self.tiles or self.walls).ledger
        # Not as they move: the fog would be resampled in every frame.
        if (wanted := (ledger, ledger.reordered)) != self._extent[0]:
            room = np.array([-1, -1, 1, 1]) * _ROOM_ROUND_WALLS
            box = self.tiles.extent() if self.tiles else self.walls.blockers().extent() + room
            left, bottom, right, top = box.tolist()
            is_usable = np.isfinite(box).all() and right > left and top > bottom
            self._extent = wanted, (left, bottom, right, top) if is_usable else _BOUNDS_OF_NOTHING
        return self._extent[1]

    def light_at(self, point: Point2) -> float:
        """1 in bright light, 0.5 in dim and 0 in a source of darkness; elsewhere, 1 less the darkness."""
        self._connect()
        return self.lights.light_at(point)

    def sees(self, token: Token, target: arcade.BasicSprite | Point2) -> bool:
        """Whether a point, or a sprite's centre, is in range, cone and line of sight, and is lit for it."""
        return self._seen([checks.instance(Token)("token", token)], target)

    def party_sees(self, target: arcade.BasicSprite | Point2) -> bool:
        """Without a party, everything is seen."""
        return self.party is None or self._seen(list(self.party), target)

    def _seen(self, tokens: list[Token], target: arcade.BasicSprite | Point2) -> bool:
        self._connect()
        slack = 0.0
        if isinstance(target, arcade.BasicSprite):
            if target in tokens or getattr(target, "hidden", False) or not target.visible:
                return target in tokens
            slack, target = _DOOR_SLACK * (target in self.walls), target.position
        point = np.array([checks.point("target", target)], float)
        return bool(self.gazes.see(tokens, point, self.walls.blockers(), self.lights, slack)[0])

    @property
    def is_players_view(self) -> bool:
        return self.party is not None and not self.game_master

    def _connect(self) -> None:
        self.lights.walls, self.lights.carriers = self.walls, self.tokens

    def settle(self) -> None:
        """Tell the lists what they share, and which of their sprites the players cannot see."""
        self._connect()
        if (size := self.grid.size if self.grid else None) or self._cell_size:
            self.tokens.cell_size = self._cell_size = size
        lists: list[TrackedList[Any]] = [self.tokens, self.walls, self.notes, self.lights]
        for sprites in lists:
            sprites.game_master = self.game_master
        if not self.is_players_view:
            self._concealed_for = None
            for sprites in lists:
                sprites.conceal(None)
        elif self._sight_state(lists) != self._concealed_for:
            self._conceal(lists[: 3 + self.lights.show_icons])
            self._concealed_for = self._sight_state(lists)

    def _sight_state(self, lists: list[TrackedList[Any]]) -> object:
        lights = self.lights
        eyes = [(token, Eye.of(token)) for token in self.party or ()]
        ledgers = [(ledger := sprites.ledger, ledger.revision) for sprites in lists]
        return eyes, ledgers, lights.sources().revision, lights.darkness, lights.is_shown, lights.show_icons

    def _conceal(self, lists: list[TrackedList[Any]]) -> None:
        party, ledgers = list(self.party or ()), [sprites.ledger for sprites in lists]
        slots = [self.walls.doors() if sprites is self.walls else sprites.ledger.order for sprites in lists]
        points = np.concatenate([ledger.poses[some, :2] for ledger, some in zip(ledgers, slots, strict=True)])
        slack = np.repeat([_DOOR_SLACK * (sprites is self.walls) for sprites in lists], list(map(len, slots)))
        seen = self.gazes.see(party, np.nan_to_num(points), self.walls.blockers(), self.lights, slack)
        for sprites, some in zip(lists, slots, strict=True):
            concealed = np.zeros(sprites.ledger.capacity, bool)
            concealed[some], seen = ~seen[: len(some)], seen[len(some) :]
            concealed[[sprites.sprite_slot[token] for token in party if token in sprites]] = False
            sprites.conceal(concealed)
