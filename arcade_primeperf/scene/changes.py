"""Change tracking: how an edit comes to cost only what it changes.

Each attribute belongs to a category, and each object has a slot, its number in its list. A `ChangeLog` stamps
a slot with a new version, in the categories that an edit touched.

Whatever is derived from something else is held by a `Cache`, which remembers the version that it was made
from. It is either rebuilt whole when that differs, or caught up on the slots that were stamped since. A cache
notes the new version only once its work has succeeded, so after an exception the work is done again.
"""

from collections.abc import Callable
from itertools import count
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from ..geometry.arrays import Array, grown

TRANSFORM = 0  # position, depth and angle
COLOR = 1  # tint and opacity
ART = 2  # texture, size and ring
DECORATION = 3  # bars, effects, names, borders and icons
VISION = 4  # what it does to light and sight, and who may see it
ORDER = 5  # its place in the drawing order
ALL = TRANSFORM, COLOR, ART, DECORATION, VISION, ORDER

NO_SLOTS: Array = np.zeros(0, np.intp)
_UNSET = object()
# One sequence for all, so that a version also tells apart two sources.
next_version = count(1).__next__

T = TypeVar("T")


class Cache(Generic[T]):
    """A value, and the version that it was made from. Any value that compares equal can be a version."""

    __slots__ = ("value", "version")
    value: T

    def __init__(self) -> None:
        self.version: Any = _UNSET

    def get(self, version: object, build: Callable[..., T], *args: Any) -> T:
        """The value, from `build(*args)` if the version is new."""
        if version != self.version:
            self.version = _UNSET
            self.value, self.version = build(*args), version
        return self.value

    def peek(self) -> T | None:
        """The value as it stands, if there is one."""
        return None if self.version is _UNSET else self.value

    def changed(self, version: object) -> bool:
        """Take up a version, and tell whether it is new."""
        is_new, self.version = version != self.version, version
        return bool(is_new)

    def catch_up(self, log: "ChangeLog", update: Callable[..., object], *args: Any) -> None:
        """If the log has changed, call `update(log, since, *args)`. `since` is 0 the first time."""
        if (version := log.version) != self.version:
            update(log, 0 if self.version is _UNSET else self.version, *args)
            self.version = version


class Follower(Protocol):
    """Something derived from one log, slot by slot."""

    def update(self, log: Any, since: int) -> None:
        """Take in the slots that changed. It may be given the same ones twice."""


F = TypeVar("F", bound=Follower)


class ChangeLog:
    """When each slot last changed, in each category."""

    def __init__(self) -> None:
        self.version, self.capacity = next_version(), 0
        self.latest = [0] * len(ALL)  # by category: the version of its last change
        self._stamps: list[Array] = [np.zeros(0, np.int64) for _ in ALL]
        self._followers: dict[tuple[Any, ...], tuple[Any, Cache[None]]] = {}

    def reserve(self, capacity: int) -> None:
        if capacity > self.capacity:
            self._stamps = [grown(stamps, capacity) for stamps in self._stamps]
            self.capacity = len(self._stamps[0])

    def mark(self, slots: Any, *categories: int) -> None:
        self.version = version = next_version()
        for category in categories:
            self._stamps[category][slots] = self.latest[category] = version

    def changed(self, since: int, *categories: int) -> Array:
        """The slots that changed in any of these categories after a version, in rising order."""
        found = None
        for category in categories:
            if self.latest[category] > since:
                newer = self._stamps[category] > since
                found = newer if found is None else found | newer
        return NO_SLOTS if found is None else found.nonzero()[0]

    def sync(self, kind: Callable[..., F], *args: Any) -> F:
        """Catch up this log's one `kind(*args)`, which is made at the first call, and return it."""
        if (entry := self._followers.get(key := (kind, *args))) is None:
            entry = self._followers[key] = kind(*args), Cache()
        follower: F = entry[0]
        entry[1].catch_up(self, follower.update)
        return follower

    def drop_followers(self, argument: object = None) -> None:
        """Those that were made with this argument, or else all."""
        kept = (key for key in self._followers if argument is not None and argument not in key)
        self._followers = {key: self._followers[key] for key in kept}
