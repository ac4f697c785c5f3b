"""The lights that shine now, listed or carried, and the ground that each one reaches."""

import math
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..geometry.arrays import NO_BOX, Array, grown, squared_distances
from ..geometry.neighbours import points_in_discs
from ..geometry.visibility import VisibilityPolygon, held_by, in_cone
from ..scene.changes import ART, COLOR, TRANSFORM, VISION, Cache, ChangeLog
from ..scene.fields import first_slot
from ..scene.light import Light
from ..scene.lists import LightData, TokenData
from ..scene.token import Token
from ..scene.tracker import ChangeTracker, TrackedList, extract
from .occluders import LIGHT, Occluders

NO_WALLS = Occluders()
_DISC_TO_BOX = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [-1, -1, 1, 1]], float)
_MOST_TESTS = 2_000_000  # of a wall against a light; past this, casting all anew is quicker


class Source(NamedTuple):
    light: Light
    x: float
    y: float
    heading: float


def margin_of(token: Token) -> float:
    """From its centre to its nearest edge."""
    return min(token.footprint_size) / 2


class LightSources(ChangeLog):
    """A listed light has the slot 2 * its own, and a carried one 2 * its token's + 1.

    The log has VISION where a light or its shadow changed.
    """

    def __init__(self, lights: LightData, tokens: TokenData | None) -> None:
        super().__init__()
        self.lights, self._tokens = lights, tokens
        self.shining: dict[int, Source] = {}
        self._discs: Array = np.zeros((0, 5))  # x, y, reach, its carrier's margin, and 1 if walls stop it
        self._polygons: dict[int, VisibilityPolygon] = {}
        self.walls, self._darkness = NO_WALLS, 0.0
        self._ranged: dict[int, Source] = {}  # those that depend on the darkness
        self._carriers: dict[int, Token] = {}
        self._carried: TrackedList[Light] = TrackedList(ChangeTracker())  # to hear of their edits
        self._carried._be_held_weakly()
        self._from_lights, self._from_tokens = Cache[None](), Cache[None]()
        self._from_carried, self._from_walls = Cache[None](), Cache[None]()

    def catch_up(self, walls: Occluders) -> None:
        """Take in what has been extracted from the lists."""
        if self.lights.darkness != self._darkness:
            self._darkness = self.lights.darkness
            for slot, source in list(self._ranged.items()):
                if self._shines(source) != (slot in self.shining):
                    self._set(slot, source)
        self._from_lights.catch_up(self.lights, self._take_lights)
        if self._tokens is not None:
            self._from_tokens.catch_up(self._tokens, self._take_tokens)
        if self._carriers:
            self._from_carried.catch_up(extract(self._carried), self._take_carried)
        self._from_walls.catch_up(walls, self._take_walls)

    def number(self, slot: int) -> float:
        """It sets a light's flicker. Unlike its slot, it outlasts an undo and a save."""
        owner = self._carriers[slot // 2] if slot % 2 else self.shining[slot].light
        return first_slot(owner, slot // 2) + slot % 2 / 2

    def _take_lights(self, lights: LightData, since: int) -> None:
        for slot in lights.changed(since, TRANSFORM, COLOR, VISION).tolist():
            light = lights.sprites.get(slot)
            self._set(2 * slot, Source(light, *light.position, light.angle) if light else None)

    def _take_tokens(self, tokens: TokenData, since: int) -> None:
        if tokens.latest[VISION] > since:
            for slot in tokens.changed(since, VISION).tolist():
                if isinstance(token := tokens.sprites.get(slot), Token) and token.light:
                    self._carriers[slot] = token
                elif self._carriers.pop(slot, None):
                    self._set(2 * slot + 1, None)
            carried = {token.light for token in self._carriers.values() if token.light}
            for light in carried.symmetric_difference(self._carried):
                (self._carried.append if light in carried else self._carried.remove)(light)
        if self._carriers:
            for slot in self._carriers.keys() & tokens.changed(since, TRANSFORM, COLOR, VISION).tolist():
                self._carry(slot)
        if self._carriers and tokens.latest[ART] > since:
            for slot in self._carriers.keys() & tokens.changed(since, ART).tolist():
                *_, reach, margin, _ = self._discs[2 * slot + 1]
                if reach and margin != margin_of(self._carriers[slot]):
                    self._carry(slot)

    def _take_carried(self, carried: ChangeTracker[Light], since: int) -> None:
        edited = set(map(carried.sprites.get, carried.changed(since, TRANSFORM, COLOR, VISION).tolist()))
        for slot, token in self._carriers.items():
            if token.light in edited:
                self._carry(slot)

    def _carry(self, slot: int) -> None:
        token = self._carriers[slot]
        torch = token.light if token.visible and not token.hidden else None
        source = Source(torch, *token.position, token.heading + torch.angle) if torch else None
        self._set(2 * slot + 1, source)

    def _shines(self, source: Source) -> bool:
        light, (least, most) = source.light, source.light.darkness_range
        is_on = light.visible and light.alpha and light.reach and light.cone and not light.hidden
        return bool(is_on and least <= self._darkness <= most and math.isfinite(sum(source[1:])))

    def _set(self, slot: int, source: Source | None) -> None:
        self.reserve(slot + 1)
        self._discs = grown(self._discs, self.capacity)
        self.mark(slot, VISION)
        self._ranged.pop(slot, None)
        self.shining.pop(slot, None)
        disc = [0.0] * 5
        if source and source.light.darkness_range != (0, 1):
            self._ranged[slot] = source
        if source and self._shines(source):
            self.shining[slot] = source
            margin = margin_of(self._carriers[slot // 2]) if slot % 2 else 0.0
            disc = [source.x, source.y, source.light.reach, margin, not source.light.ignore_walls]
        if disc != self._discs[slot].tolist():
            self._discs[slot] = disc
            self._polygons.pop(slot, None)

    def _take_walls(self, walls: Occluders, since: int) -> None:
        """Drop the polygons that a changed wall touches."""
        changed = walls.changed_segments(since, LIGHT) if walls is self.walls else None
        self.walls, slots = walls, np.array(list(self._polygons), np.int64)
        slots = slots[self._discs[slots, 4] > 0]
        if changed is not None and len(changed) * len(slots) < _MOST_TESTS:
            x, y, reach = self._discs[slots, :3].T
            reached = squared_distances(changed[:, None], x, y) < reach * reach
            met = [
                index
                for index in np.flatnonzero(reached.any(axis=0)).tolist()
                if self._polygons[slots[index]].meets(changed[reached[:, index]] - (x[index], y[index]) * 2)
            ]
            slots = slots[met]
        if len(slots):
            self.mark(slots, VISION)
            for slot in slots.tolist():
                del self._polygons[slot]

    def polygons(self, slots: list[int]) -> list[VisibilityPolygon]:
        """Each is cast when first asked for."""
        if missing := [slot for slot in slots if slot not in self._polygons]:
            discs = self._discs[missing]
            for walls, some in ((self.walls, discs[:, 4] > 0), (NO_WALLS, discs[:, 4] == 0)):
                self._polygons.update(
                    zip(compress(missing, some), walls.polygons(discs[some, :4], LIGHT), strict=True)
                )
        return [self._polygons[slot] for slot in slots]

    def light_at(self, point: tuple[float, float]) -> float:
        level = float(self.levels(np.array([point], float))[0])
        return 0.0 if level < 0 else max(level, 1 - self.lights.darkness)

    def boxes(self, slots: Array | slice = slice(None)) -> Array:
        """Of each light's reach. NO_BOX for one that does not shine."""
        discs = self._discs[slots]
        return np.where(discs[:, 2:3] > 0, discs[:, :3] @ _DISC_TO_BOX, NO_BOX)

    @property
    def is_daylit(self) -> bool:
        return self.lights.is_daylit

    def levels(self, points: Array, among: Array | None = None) -> Array:
        """By the rules: 1 in bright light, 0.5 in dim, 0 in none and -1 in a source of darkness.

        `among` holds the slots to take into account, if not all.
        """
        levels, dark = np.zeros(len(points)), np.zeros(len(points), bool)
        if not self.lights.is_visible:
            return levels
        slots = self._discs[:, 2].nonzero()[0] if among is None else among
        for discs, some in points_in_discs(points, self._discs[slots, :3]):
            used, which = np.unique(slots[discs], return_inverse=True)
            sources = map(self.shining.__getitem__, used.tolist())
            rows = [(x, y, heading, it.cone, it.bright, it.negative) for it, x, y, heading in sources]
            x, y, heading, cone, bright, negative = np.array(rows).T[:, which]
            away = points[some] - np.column_stack([x, y])
            inside = held_by(self.polygons(used.tolist()), which, away)
            if (cone < 360).any():
                inside &= in_cone(away, heading, cone)
            dark[some[inside & (negative > 0)]] = True
            np.maximum.at(
                levels, some, inside * np.where((away * away).sum(axis=1) < bright * bright, 1, 0.5)
            )
        levels[dark] = -1
        return levels
