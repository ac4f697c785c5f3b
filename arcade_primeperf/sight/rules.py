"""Who sees what. It needs no window."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..counting import counters
from ..geometry.arrays import Array
from ..geometry.blockers import SIGHT, Blockers
from ..geometry.visibility import Fan, in_cone
from ..lists.lights import LightList
from ..objects.token import Token
from ..passes.light_map import ENOUGH_TO_SEE

FARTHEST = 65536.0  # world units; what an unlimited range comes to


class Eye(NamedTuple):
    x: float
    y: float
    reach: float
    heading: float
    cone: float
    darkvision: float

    @classmethod
    def of(cls, token: Token) -> Eye | None:
        """None for a token that sees nothing. Any other can at least make out its own square."""
        reach, cone = min(token.sight_range, FARTHEST), token.sight_cone
        felt = max(token.darkvision, 0.6 * min(token.footprint_size))
        eye = cls(token.center_x, token.center_y, reach, token.heading if cone < 360 else 0, cone, felt)
        return eye if reach and cone and math.isfinite(sum(eye)) and not token.is_removed else None


class _Cast(NamedTuple):
    origin: tuple[float, ...]
    walls: Blockers
    revision: int
    fan: Fan


class Gazes:
    """Each token's fan, kept until it moves or a wall in its view changes."""

    def __init__(self) -> None:
        self._casts: WeakKeyDictionary[Token, _Cast] = WeakKeyDictionary()

    def fan(self, token: Token, eye: Eye, walls: Blockers) -> Fan:
        cast = self._casts.get(token)
        if cast and (cast.origin, cast.walls) == (eye[:3], walls) and _still_holds(cast, eye):
            fan = cast.fan
        else:
            fan = walls.fan(*eye[:3], SIGHT)
            counters.shadows += 1
        self._casts[token] = _Cast(eye[:3], walls, walls.revision, fan)
        return fan

    def see(
        self,
        tokens: Sequence[Token],
        points: Array,
        walls: Blockers,
        lights: LightList,
        slack: Array | float = 0.0,
    ) -> Array:
        """Which points any of the tokens sees. A point is first moved `slack` towards the token."""
        in_sight, in_darkvision = np.zeros(len(points), bool), np.zeros(len(points), bool)
        seen_at = points.astype(float)
        for token in tokens:
            if (eye := Eye.of(token)) is None:
                continue
            away = points - np.array(eye[:2])
            distances = np.hypot(*away.T)
            away *= np.maximum(1 - slack / np.maximum(distances, 1e-9), 0)[:, None]
            some = np.flatnonzero(distances <= eye.reach)
            if eye.cone < 360:
                some = some[in_cone(away[some], eye.heading, eye.cone)]
            if len(some):
                some = some[self.fan(token, eye, walls).holds(away[some])]
                in_sight[some], seen_at[some] = True, away[some] + eye[:2]
                in_darkvision[some] |= distances[some] <= eye.darkvision
        if len(some := np.flatnonzero(in_sight)):
            levels = lights.levels(seen_at[some])
            lit = np.maximum(levels, 1 - lights.darkness) >= ENOUGH_TO_SEE
            in_sight[some] = (levels >= 0) & (lit | in_darkvision[some])
        return in_sight


def _still_holds(cast: _Cast, eye: Eye) -> bool:
    if cast.revision == cast.walls.revision:
        return True
    changed = cast.walls.changed_since(cast.revision, SIGHT)
    return changed is not None and not cast.fan.meets(changed - eye[:2] * 2)
