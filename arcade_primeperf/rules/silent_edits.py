"""Finds the edits to sprites that nothing reports, such as to `properties` by any reference.

Every sprite is compared with a copy, but in C, which is some hundred times cheaper than a snapshot of it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import arcade

from .._compat.sprites import silent_attributes, stored_properties
from ..scene.fields import TableSprite

Key = tuple[arcade.Sprite, int]  # and the number of one of its containers


def _count_attributes(sprites: Iterable[Any]) -> Iterable[int]:
    return map(len, map(vars, sprites))


class SilentEdits:
    def __init__(self) -> None:
        self._containers: dict[Key, Any] = {}
        self._contents: dict[Key, Any] = {}  # in the same order
        # Each reads one value from each of some sprites, and has what it last read.
        self._watches: list[tuple[Callable[[Iterable[Any]], Iterable[Any]], dict[Any, Any]]] = [
            (lambda sprites: map(stored_properties, sprites), {}),
            (lambda sprites: map(silent_attributes, sprites), {}),
            (_count_attributes, {}),
        ]

    def note(self, sprite: arcade.Sprite, containers: Iterable[tuple[Any, Any]], is_token: bool) -> None:
        """Each container comes with a copy. Tiles and walls are many, so they get fewer checks."""
        self.forget(sprite)
        for number, (container, contents) in enumerate(containers):
            self._containers[sprite, number], self._contents[sprite, number] = container, contents
        wanted = not isinstance(sprite, TableSprite), is_token, is_token  # ours report a new `properties`
        for is_wanted, (read, values) in zip(wanted, self._watches, strict=True):
            if is_wanted:
                [values[sprite]] = read([sprite])

    def forget(self, sprite: Any) -> None:
        number = 0
        while (sprite, number) in self._containers:
            del self._containers[sprite, number], self._contents[sprite, number]
            number += 1
        for _, values in self._watches:
            values.pop(sprite, None)

    def find(self) -> list[Any]:
        found = [sprite for sprite, _ in _changed(self._containers.values(), self._contents)]
        return found + [sprite for read, values in self._watches for sprite in _changed(read(values), values)]


def _changed(now: Iterable[Any], before: dict[Any, Any]) -> list[Any]:
    """The keys whose values differ."""
    indices = list(_differing(list(now), list(before.values()), 0))
    return list(map(list(before).__getitem__, indices)) if indices else []


def _differing(first: list[Any], second: list[Any], start: int) -> Iterator[int]:
    """Their indices, by halving."""
    with suppress(Exception):  # a game's value, such as an array, may refuse to be compared
        if first == second:
            return
    if half := len(first) // 2:
        yield from _differing(first[:half], second[:half], start)
        yield from _differing(first[half:], second[half:], start + half)
    else:
        yield start
