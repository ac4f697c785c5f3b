"""What the keep shows off besides the fight: weather, map markers and a crowd."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

import arcade_primeperf as pp

from .cast import CAST
from .floor_plan import CELL, HEIGHT, WIDTH
from .keep import battered_token

_COURTYARD = [(1000, 300), (2200, 300), (2200, 1000), (1000, 1000)]
_PLACES = {
    "Courtyard": (1150, 850),
    "Great hall": (1150, 1450),
    "Kitchen": (900, 1400),
    "Barracks": (900, 760),
    "Cells": (450, 600),
    "Chapel": (2750, 950),
    "Crypt": (2350, 380),
    "Library": (2650, 1400),
}
_CROWD = 100


class Sky(NamedTuple):
    name: str
    weather: list[Any]
    backdrop: Any = None
    darkness: float = 0.8


def _skies() -> list[Sky]:
    return [
        Sky("Rain", [pp.Rain(_COURTYARD, gloom=0)]),
        Sky("Snow", [pp.Snow(_COURTYARD, density=1, size=1.8)], darkness=0.8),
        Sky("Fog", [pp.Fog()], darkness=0.6),
        Sky("Pollen", [pp.Pollen(density=0.9, size=2)], darkness=0.8),
        Sky("Clouds", [pp.Clouds()], darkness=0.1),
        Sky("WorldWeather", [pp.WorldWeather()], darkness=0.1),
        Sky("Kaleidoscope", [pp.Kaleidoscope(_COURTYARD, center=(1600, 650), opacity=0.45)], darkness=0.4),
        Sky("LightBridge", [pp.LightBridge((1030, 940), (2170, 940))], darkness=0.5),
        Sky("StarField", [], pp.StarField(), darkness=0.2),
        Sky("Clear", []),
    ]


class Showcase:
    def __init__(self, table: pp.Tabletop, seed: int) -> None:
        self._table, self._dice = table, random.Random(seed)
        self._skies, self._sky_number = _skies(), -1
        self._markers = [
            pp.Marker(number, x, y, text=name) for number, (name, (x, y)) in enumerate(_PLACES.items(), 1)
        ]
        self.crowd: list[pp.Token] = []
        self.next_sky()

    @property
    def sky(self) -> Sky:
        return self._skies[self._sky_number]

    @property
    def sky_title(self) -> str:
        return f"{self.sky.name}  ({self._sky_number + 1} of {len(self._skies)})"

    def next_sky(self) -> None:
        self._sky_number = (self._sky_number + 1) % len(self._skies)
        table, sky = self._table, self.sky
        table.weather[:], table.darkness = sky.weather, sky.darkness
        table.backdrops[:] = [sky.backdrop] if sky.backdrop else []
        table.tiles.alpha = 70 if sky.backdrop else 255  # or the map would hide it

    def reveal(self, is_revealed: bool) -> None:
        """The game master's view, or the party's. The crowd is no part of the fight, so it goes."""
        table = self._table
        table.game_master = is_revealed
        for sprite in (*self._markers, *self.crowd):
            sprite.kill()
        self.crowd.clear()
        if is_revealed:
            table.notes.extend(self._markers)

    def add_crowd(self) -> None:
        dice, kinds = self._dice, [creature for creature in CAST if creature.cells == 1]
        for _ in range(_CROWD):
            kind = dice.choice(kinds)
            x, y = dice.uniform(2.5 * CELL, WIDTH - 2.5 * CELL), dice.uniform(3.5 * CELL, HEIGHT - 2.5 * CELL)
            extra = kind._replace(name=f"{kind.art.capitalize()} {len(self.crowd) + 10}", x=x, y=y)
            self.crowd.append(battered_token(extra, dice))
        self._table.tokens.extend(self.crowd[-_CROWD:])
