"""Who sees what."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import arcade
import numpy as np

from ..geometry.arrays import NO_BOXES, Array, Box, area, enclosing, grown, intersection, overlap, padded
from ..geometry.visibility import VisibilityPolygon, held_by, in_cone
from ..scene.changes import NO_SLOTS, VISION, Cache
from ..scene.lists import Audience, ListData
from ..scene.token import Token
from ..scene.wall import Wall
from .darkness import Shade, Shades
from .lights import LightSources, margin_of
from .occluders import SIGHT, Occluders

FARTHEST = 65536.0  # world units; what an unlimited range comes to
DOOR_SLACK = 0.5  # a door lies on the very edge of sight
# The middles of a footprint's sixteen parts, in its width and height.
_PARTS = (np.indices((4, 4)).reshape(2, -1).T - 1.5) / 4
_MOST_PAIRS = 50_000  # of an eye and a point, at once
_MOST_RAYS = 256  # that are tested against every wall at once


class Eye(NamedTuple):
    x: float
    y: float
    reach: float
    heading: float
    cone: float  # 0 if it is blind
    darkvision: float
    body: float  # the radius within which its player is shown it, whatever it sees
    margin: float  # from its centre to its edge

    @classmethod
    def of(cls, token: Token) -> Eye | None:
        """None for a token that is nowhere. One that is not blind can at least make out its own square."""
        reach, cone, margin = min(token.sight_range, FARTHEST), token.sight_cone, margin_of(token)
        heading, body = token.heading if cone < 360 else 0, max(1.2 * margin, 1.0)
        darkvision = max(min(token.darkvision, FARTHEST), body)
        eye = cls(token.center_x, token.center_y, reach, heading, cone, darkvision, body, margin)
        if token.is_removed or not math.isfinite(sum(eye)):
            return None
        return eye if reach and cone else eye.blinded()

    def blinded(self) -> Eye:
        return self._replace(reach=0.0, heading=0.0, cone=0.0, darkvision=0.0)

    @property
    def disc(self) -> tuple[float, float, float]:
        return self.x, self.y, max(self.reach, self.body)


@dataclass(frozen=True, eq=False)
class Look:
    """What lies open to an eye. It is the same object for as long as that is the same."""

    eye: Eye
    polygon: VisibilityPolygon
    box: Box  # of the polygon, in the world
    shades: frozenset[Shade]  # those that touch the box


def _touching(shades: Iterable[Shade], box: Box) -> frozenset[Shade]:
    return frozenset(shade for shade in shades if area(intersection(shade.box, box)))


def _is_same(first: VisibilityPolygon, second: VisibilityPolygon) -> bool:
    return len(first.angles) == len(second.angles) and abs(np.subtract(first[:2], second[:2])).max() < 1e-6


class Sight:
    """Sight among one set of walls and lights. A token's look is kept until something in view changes."""

    def __init__(self, walls: Occluders, lights: LightSources) -> None:
        self.walls, self.lights = walls, lights
        self._looks: WeakKeyDictionary[Token, Cache[Look]] = WeakKeyDictionary()

    def looks(self, tokens: Sequence[Token]) -> list[Look]:
        shades = self.lights.sync(Shades) if self.lights.lights.is_visible else _NO_SHADES
        looks = []
        for token in tokens:
            if eye := Eye.of(token):
                cache = self._looks.get(token) or self._looks.setdefault(token, Cache())
                version = eye, self.walls.version, shades.version
                looks.append(cache.get(version, self._look, eye, shades, cache.peek(), cache.version))
        return looks

    def _look(self, eye: Eye, shades: Shades, old: Look | None, old_version: Any) -> Look:
        if (
            shades.by_slot
            and self.lights.levels(np.array([eye[:2]], float), np.array(list(shades.by_slot)))[0] < 0
        ):
            eye = eye.blinded()
        x, y, radius = eye.disc
        reach = padded((x, y, x, y), radius)
        near = _touching(shades.by_slot.values() if eye.cone else (), reach)
        if old is None or (old.eye.disc, old.eye.margin) != (eye.disc, eye.margin):
            polygon = self._cast(eye, near)
        elif not self._is_disturbed(old, old_version[1], near):
            polygon = old.polygon
        elif _is_same(polygon := self._cast(eye, near), old.polygon):
            polygon = old.polygon  # so that a change out of sight redraws nothing
        corners = np.concatenate([polygon.starts, polygon.ends]) + eye[:2]
        box = intersection((*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()), reach)
        near = _touching(near, box)
        is_same = old and old.polygon is polygon and (old.eye, old.shades) == (eye, near)
        return old if old and is_same else Look(eye, polygon, box, near)

    def _is_disturbed(self, look: Look, since: int, shades: frozenset[Shade]) -> bool:
        if _touching(shades, look.box) != look.shades:
            return True
        changed = self.walls.changed_segments(since, SIGHT)
        return changed is None or look.polygon.meets(changed - look.eye[:2] * 2)

    def _cast(self, eye: Eye, shades: frozenset[Shade]) -> VisibilityPolygon:
        exits = [shade.exits(eye.x, eye.y) for shade in sorted(shades, key=lambda shade: shade.box)]
        return self.walls.polygon(eye.disc, eye.margin, SIGHT, np.concatenate([NO_BOXES, *exits]))

    def sees(self, looks: Sequence[Look], points: Array, slack: Array | float = 0.0) -> Array:
        """Which points any of the looks takes in. A point is first moved `slack` towards the eye."""
        seen, slacks = np.zeros(len(points), bool), np.zeros(len(points)) + slack
        if looks := [look for look in looks if look.eye.cone]:
            step = _MOST_PAIRS // len(looks) + 1
            for some in (slice(first, first + step) for first in range(0, len(points), step)):
                seen[some][self._seen(looks, points[some], slacks[some])] = True
        return seen

    def _seen(self, looks: list[Look], points: Array, slacks: Array) -> Array:
        """Their indices. All eyes are tested at once, since numpy's calls cost more than their arithmetic."""
        rows = np.array([(*look.eye, *padded(look.box, 2 * DOOR_SLACK)) for look in looks], float)
        (x, y), (left, bottom, right, top) = points.T, rows.T[-4:, :, None]
        which, some = ((x >= left) & (x <= right) & (y >= bottom) & (y <= top)).nonzero()
        if not len(some):
            return NO_SLOTS
        reach, heading, cone, darkvision = rows.T[2:6, which]
        distances = np.hypot(*(away := points[some] - (eyes := rows[which, :2])).T)
        away *= np.maximum(1 - slacks[some] / np.maximum(distances, 1e-9), 0)[:, None]
        inside = (distances <= reach) & held_by([look.polygon for look in looks], which, away)
        if any(look.eye.cone < 360 for look in looks):
            inside &= in_cone(away, heading, cone)
        needs_no_light = (distances <= darkvision) | self.lights.is_daylit
        unsure = inside if any(look.shades for look in looks) else inside & ~needs_no_light
        if unsure.any():
            among = np.array(list(self.lights.sync(Shades).by_slot), int) if self.lights.is_daylit else None
            levels = self.lights.levels((eyes + away)[unsure], among)
            inside[unsure.nonzero()[0]] = (levels > 0) | ((levels == 0) & needs_no_light[unsure])
        found: Array = some[inside]
        return found

    def sees_footprints(self, looks: Sequence[Look], places: Array, slack: Array | float = 0.0) -> Array:
        """Which (x, y, width, height) show their centre, or a part that no wall cuts off from it."""
        if not len(places):
            return np.zeros(0, bool)
        centres, sizes = places[:, :2], places[:, 2:]
        seen = self.sees(looks, centres, slack)
        if not (looks and len(rest := (~seen & (sizes[:, 0] > 0)).nonzero()[0])):
            return seen
        boxes = np.hstack([centres[rest] - sizes[rest] / 2, centres[rest] + sizes[rest] / 2])
        if len(rest := rest[overlap(boxes, enclosing(look.box for look in looks))]):
            parts = (centres[rest, None] + sizes[rest, None] * _PARTS).reshape(-1, 2)
            shown = self.sees(looks, parts).nonzero()[0]
            for first in range(0, len(shown), _MOST_RAYS):
                owners = rest[(some := shown[first : first + _MOST_RAYS]) // len(_PARTS)]
                seen[owners[~self.walls.stopped(np.hstack([parts[some], centres[owners]]), SIGHT)]] = True
        return seen


_NO_SHADES = Shades()


def footprint_of(sprite: arcade.BasicSprite) -> tuple[float, float]:
    return sprite.footprint_size if isinstance(sprite, Token) else (abs(sprite.width), abs(sprite.height))


def is_secret(sprite: arcade.BasicSprite | None) -> bool:
    """Whether it is kept from the players, wherever they stand."""
    return sprite.kind == "secret" if isinstance(sprite, Wall) else bool(getattr(sprite, "hidden", False))


def is_concealed(sprite: arcade.BasicSprite, slot: int, audience: Audience) -> bool:
    unseen = audience.unseen is not None and slot < len(audience.unseen) and audience.unseen[slot]
    return not audience.game_master and slot not in audience.own and bool(unseen or is_secret(sprite))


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
        mask[list(audience.own)] = False
    return mask
