"""What one party sees of each list. An edit costs the sprites that it moves, or whose light it changes."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np

from ..geometry.arrays import NO_BOX, OUTWARD, Array, Box, bounding_box, grown, overlap, padded
from ..geometry.spans import Spans
from ..scene.changes import ART, TRANSFORM, VISION, Cache
from ..scene.lists import Audience, ListData, TokenData, WallData
from ..scene.token import Token
from .explored import TEXEL, Explored
from .exploring import Explorer, seen_ground
from .lights import LightSources
from .occluders import Occluders
from .sight import DOOR_SLACK, Sight, footprint_of

_MOST_LIGHTS = 8  # past so many changes, their one bounding box is used
_MARGIN = 4096.0  # world units round a map, within which sight of a tile is tested exactly
_MOST_PARTIES = 16
_NEVER: tuple[object, int, int] = None, 0, 0
_NOWHERE = 1e30, 1e30, 0, 0


class _Footprints:
    def __init__(self) -> None:
        self.sizes: Array = np.zeros((0, 2))

    def update(self, tokens: TokenData, since: int) -> None:
        self.sizes = grown(self.sizes, tokens.capacity)
        for slot in tokens.changed(since, ART).tolist():
            self.sizes[slot] = footprint_of(tokens.sprites[slot]) if slot in tokens.sprites else 0


class _Watch:
    """One list, as a party last saw it."""

    def __init__(self) -> None:
        self.audience, self.version = Audience(False, np.zeros(0, bool)), _NEVER
        self.places: Array = np.zeros((0, 4))  # x, y, and a footprint's width and height
        self._light_boxes: Array = np.zeros((0, 4))

    def stale(self, data: ListData[Any], lights: LightSources, setting: object) -> Array:
        """The slots that must be looked at again. Of walls, only the doors can be out of sight."""
        (old_setting, since, lights_since), self.version = self.version, _NEVER  # until they have been
        places = self.places = grown(self.places, data.capacity)
        stale = np.full(len(places), setting != old_setting)
        if len(slots := data.changed(since, TRANSFORM, ART, VISION)):
            now = np.zeros((len(slots), 4))
            now[:, :2] = data.poses[slots, :2]
            if isinstance(data, TokenData):
                now[:, 2:] = data.sync(_Footprints).sizes[slots]
            now[~np.isfinite(now).all(axis=1)] = _NOWHERE
            stale[slots[(places[slots] != now).any(axis=1)]] = stale[data.changed(since, VISION)] = True
            places[slots] = now
        if len(changed := lights.changed(lights_since, VISION)):
            self._light_boxes = grown(self._light_boxes, lights.capacity, NO_BOX)
            boxes = np.concatenate([self._light_boxes[changed], lights.boxes(changed)])
            self._light_boxes[changed] = boxes[len(changed) :]
            if setting == old_setting and not lights.is_daylit:
                half = places[:, 2:] / 2 + DOOR_SLACK
                own = np.hstack([places[:, :2] - half, places[:, :2] + half])
                for box in boxes if len(changed) <= _MOST_LIGHTS else [bounding_box(boxes)]:
                    stale |= overlap(own, box)
        watched = data.sync(Occluders).is_door.nonzero()[0] if isinstance(data, WallData) else data.order
        found: Array = watched[stale[watched]]
        return found

    def take(self, data: ListData[Any], slots: Array, seen: Array, own: tuple[int, ...]) -> None:
        """The audience stays the same object while it is the same, since much is cached by it."""
        old: Any = self.audience.unseen
        unseen = np.zeros(data.capacity, bool)
        unseen[: len(old)] = old
        unseen[slots] = ~seen
        if isinstance(data, WallData):
            unseen &= data.sync(Occluders).is_door[: data.capacity]
        if own != self.audience.own or not np.array_equal(unseen, old):
            self.audience = Audience(False, unseen, own)


class Lookout:
    """One party's. `look` comes first in each frame."""

    def __init__(self, sight: Sight) -> None:
        self._sight, self._explorer, self._inputs = sight, Explorer(), Cache[None]()
        self._ground = Cache[Spans]()
        self._watches: WeakKeyDictionary[ListData[Any], _Watch] = WeakKeyDictionary()

    def look(self, members: Sequence[Token], tokens: TokenData) -> None:
        lights = self._sight.lights
        setting = lights.walls.version, lights.is_daylit, lights.lights.is_visible
        self._inputs.get((tokens.version, lights.version, setting), self._look, members, tokens, setting)

    def _look(self, members: Sequence[Token], tokens: TokenData, setting: object) -> None:
        self.looks, self._own = self._sight.looks(members), tuple(tokens.slots[member] for member in members)
        self._setting = self.looks, self._own, setting

    def explore(self, explored: Explored, bounds: Box) -> None:
        self._explorer.explore(explored, self.looks, self._sight.lights, bounds)

    @property
    def version(self) -> object:
        """Changes when what it sees may have."""
        return self._setting, self._sight.lights.version

    def sees(self, points: Array) -> Array:
        return self._sight.sees(self.looks, points)

    def sees_part_of(self, boxes: Array, bounds: Box) -> Array:
        """Of which boxes it sees any part. For one far beyond `bounds`, to be near its sight is enough."""
        seen, near = np.zeros(len(boxes), bool), np.zeros(len(boxes), bool)
        for look in self.looks:
            near |= overlap(boxes, padded(look.box, look.eye.body))
            seen |= overlap(boxes, look.eye[:2] * 2)
        beyond = ((boxes - bounds) * OUTWARD).max(axis=1)
        seen |= near & (beyond > _MARGIN)
        if len(rest := (near & ~seen).nonzero()[0]):
            # The map's own bounds where they will do, since exploring has the lights' ground for those.
            box = padded(bounds, _MARGIN) if beyond[rest].max() > TEXEL else bounds
            ground = self._ground.get((self.version, box), seen_ground, self.looks, self._sight.lights, box)
            seen[rest] = ground.touch(boxes[rest] / TEXEL)
        return seen

    def audiences(self, lists: Sequence[ListData[Any]]) -> list[Audience]:
        """The party's players, for each list."""
        watches, setting, lights = [], self._setting, self._sight.lights.version
        behind = {}
        for data in lists:
            watches.append(watch := self._watches.get(data) or self._watches.setdefault(data, _Watch()))
            if watch.version != (setting, data.version, lights):
                behind[data] = watch
        if behind:
            self._look_again(behind)
        return [watch.audience for watch in watches]

    def _look_again(self, watches: dict[ListData[Any], _Watch]) -> None:
        """The lists are tested together, since numpy's calls cost more than their arithmetic."""
        sight = self._sight
        stale = {data: watch.stale(data, sight.lights, self._setting) for data, watch in watches.items()}
        places = np.concatenate([watches[data].places[slots] for data, slots in stale.items()])
        counts = list(map(len, stale.values()))
        slack = DOOR_SLACK * np.repeat([isinstance(data, WallData) for data in stale], counts)
        seen = sight.sees_footprints(self.looks, places, slack)
        by_list = np.split(seen, np.cumsum(counts[:-1], dtype=int))
        for (data, slots), some in zip(stale.items(), by_list, strict=True):
            watches[data].take(data, slots, some, self._own if isinstance(data, TokenData) else ())
            watches[data].version = self._setting, data.version, sight.lights.version


class Lookouts:
    """One for each of the parties that have looked at a table lately."""

    def __init__(self, lights: LightSources) -> None:
        self.sight = Sight(lights.walls, lights)
        self._by_party: dict[tuple[object, ...], Lookout] = {}  # the least recently used first

    def of(self, members: Sequence[Token], tokens: TokenData) -> Lookout:
        key = tuple(map(ref, members))  # so that a killed token is not kept alive
        lookout = self._by_party.pop(key) if key in self._by_party else Lookout(self.sight)
        self._by_party[key] = lookout
        if len(self._by_party) > _MOST_PARTIES:
            del self._by_party[next(iter(self._by_party))]
        lookout.look(members, tokens)
        return lookout
