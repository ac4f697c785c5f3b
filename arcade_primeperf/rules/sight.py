"""Who sees what."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import arcade
import numpy as np

from ..geometry.arrays import Array, grown
from ..geometry.visibility import VisibilityPolygon, in_cone
from ..scene.changes import VISION, Cache
from ..scene.lists import Audience, ListData, WallData
from ..scene.token import Token
from ..scene.wall import Wall
from .lights import ENOUGH_TO_SEE, LightSources
from .occluders import SIGHT, Occluders

FARTHEST = 65536.0  # world units; what an unlimited range comes to
DOOR_SLACK = 0.5  # a door lies on the very edge of sight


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


class Sight:
    """Sight among one set of walls. A token's polygon is kept until it moves or a wall in view changes."""

    def __init__(self, walls: Occluders) -> None:
        self.walls = walls
        self._polygons: WeakKeyDictionary[Token, Cache[VisibilityPolygon]] = WeakKeyDictionary()

    def polygon(self, token: Token, eye: Eye) -> VisibilityPolygon:
        cache = self._polygons.get(token) or self._polygons.setdefault(token, Cache())
        return cache.get((eye[:3], self.walls.version), self._cast, eye, cache.peek(), cache.version)

    def _cast(self, eye: Eye, old: VisibilityPolygon | None, old_version: Any) -> VisibilityPolygon:
        if old and old_version[0] == eye[:3]:
            changed = self.walls.changed_segments(old_version[1], SIGHT)
            if changed is not None and not old.meets(changed - eye[:2] * 2):
                return old
        return self.walls.polygons(np.array([eye[:3]], float), SIGHT)[0]

    def sees(
        self, tokens: Sequence[Token], points: Array, lights: LightSources, slack: Array | float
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
                some = some[self.polygon(token, eye).holds(away[some])]
                in_sight[some], seen_at[some] = True, away[some] + eye[:2]
                in_darkvision[some] |= distances[some] <= eye.darkvision
        if len(some := np.flatnonzero(in_sight)):
            levels = lights.levels(seen_at[some])
            lit = np.maximum(levels, 1 - lights.lights.darkness) >= ENOUGH_TO_SEE
            in_sight[some] = (levels >= 0) & (lit | in_darkvision[some])
        return in_sight

    def audiences(self, party: Sequence[Token], lists: Sequence[Any], lights: LightSources) -> list[Audience]:
        """The players, for each list. Of walls, only the doors can be out of sight."""
        are_walls = [isinstance(data, WallData) for data in lists]
        slots = [self.walls.is_door.nonzero()[0] if isinstance(d, WallData) else d.order for d in lists]
        points = np.concatenate([data.poses[some, :2] for data, some in zip(lists, slots, strict=True)])
        slack = DOOR_SLACK * np.repeat(are_walls, list(map(len, slots)))
        seen, audiences = self.sees(party, np.nan_to_num(points), lights, slack), []
        for data, some in zip(lists, slots, strict=True):
            unseen = np.zeros(data.capacity, bool)
            unseen[some], seen = ~seen[: len(some)], seen[len(some) :]
            unseen[[data.slots[token] for token in party if token in data.slots]] = False
            audiences.append(Audience(False, unseen))
        return audiences


def is_secret(sprite: arcade.BasicSprite | None) -> bool:
    """Whether it is kept from the players, wherever they stand."""
    return sprite.kind == "secret" if isinstance(sprite, Wall) else bool(getattr(sprite, "hidden", False))


def is_concealed(sprite: arcade.BasicSprite, slot: int, audience: Audience) -> bool:
    unseen = audience.unseen is not None and slot < len(audience.unseen) and audience.unseen[slot]
    return not audience.game_master and bool(unseen or is_secret(sprite))


class _Secrets:
    def __init__(self) -> None:
        self.mask: Array = np.zeros(0, bool)

    def update(self, data: ListData[Any], since: int) -> None:
        self.mask, slots = grown(self.mask, data.capacity), data.changed(since, VISION)
        self.mask[slots] = [is_secret(data.sprites.get(slot)) for slot in slots.tolist()]


def concealed(data: ListData[Any], audience: Audience) -> Array:
    """By slot, the sprites that an audience is not shown."""
    mask = np.zeros(data.capacity, bool)
    if not audience.game_master:
        mask |= data.sync(_Secrets).mask[: data.capacity]
        if audience.unseen is not None:
            mask[: len(audience.unseen)] |= audience.unseen
    return mask
