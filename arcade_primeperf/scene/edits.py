"""The difference between two states of one object or container, which can be made again or taken back."""

from bisect import bisect_left
from typing import Any, NamedTuple, Protocol

import arcade

from .playing import Playing
from .state import is_described, kind_of, own_attributes, restore, set_own_attributes

_ABSENT = object()
# What an animation sets, frame by frame.
_FRAME = "texture", "size", "hit_box", "cur_texture_index"
Placed = list[tuple[int, Any]]  # members, each with its index


class Edit(Protocol):
    @property
    def thing(self) -> Any: ...

    def apply(self) -> None: ...

    def reversed(self) -> "Edit": ...


def lasting(members: Any) -> list[Any]:
    """A list's members, less the layers that a mouse shows for the length of a drag."""
    return [each for each in members if getattr(each, "_is_passing", False) is not True]


def is_object(value: Any) -> bool:
    """Whether it is followed by its identity. A game's layer that is a dataclass may have no hash."""
    return is_described(value) and type(value).__hash__ is not None


def contents_of(thing: Any) -> Any:
    """What an edit can change of it, without going into the objects and containers that it holds."""
    if isinstance(thing, (dict, set)):
        return thing.copy()
    if isinstance(thing, list):
        return lasting(thing)
    described = kind_of(type(thing)).attributes.items()
    values = {name: each.read(thing) for name, each in described if each.is_edit and name != "sprites"}
    if isinstance(thing, arcade.Sprite) and _is_animated(thing):
        values = {name: value for name, value in values.items() if name not in _FRAME}
    return values | own_attributes(thing)


def _is_animated(sprite: arcade.Sprite) -> bool:
    """A token that plays its file tells its frames from other textures by itself."""
    return type(sprite).update_animation not in (
        arcade.BasicSprite.update_animation,
        Playing.update_animation,
    )


def _same(old: Any, new: Any) -> bool:
    """Containers are the same only if they are one, since what they hold is followed apart."""
    if old is new:
        return True
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    return isinstance(old, (int, float, str, bytes, frozenset)) and (old == new) is True


def difference(thing: Any, old: Any, new: Any) -> Edit | None:
    """`old` and `new` are from `contents_of`."""
    if isinstance(old, dict):
        keys = [key for key in old | new if not _same(old.get(key, _ABSENT), new.get(key, _ABSENT))]
        before, after = ({key: side.get(key, _ABSENT) for key in keys} for side in (old, new))
        return Assignment(thing, before, after) if keys else None
    if old == new if isinstance(old, set) else _same(tuple(old), tuple(new)):
        return None
    if isinstance(old, list) and all(len(set(filter(is_object, side))) == len(side) for side in (old, new)):
        return Splice.between(thing, old, new)
    return Refill(thing, old, new)


class Assignment(NamedTuple):
    """Of some attributes of an object, or some keys of a dict."""

    thing: Any
    before: dict[Any, Any]
    after: dict[Any, Any]

    def reversed(self) -> "Assignment":
        return Assignment(self.thing, self.after, self.before)

    def apply(self) -> None:
        thing, described = self.thing, kind_of(type(self.thing)).attributes
        present = {key: value for key, value in self.after.items() if value is not _ABSENT}
        for key in self.after.keys() - present.keys():
            if isinstance(thing, dict):
                thing.pop(key, None)
            elif key in own_attributes(thing):
                object.__delattr__(thing, key)
        if isinstance(thing, dict):
            thing.update(present)
        else:
            set_own_attributes(thing, {key: present[key] for key in present if key not in described})
            restore(thing, present)


class Refill(NamedTuple):
    """Of a set, or of a list of values."""

    thing: Any
    before: Any
    after: Any

    def reversed(self) -> "Refill":
        return Refill(self.thing, self.after, self.before)

    def apply(self) -> None:
        self.thing.clear()
        (self.thing.update if isinstance(self.thing, set) else self.thing.extend)(self.after)


class Splice(NamedTuple):
    """Of a list of objects. It leaves alone those that have come or gone since."""

    thing: Any
    removed: Placed
    added: Placed
    old_order: list[Any]  # of those that stayed, where that changed
    new_order: list[Any]

    @classmethod
    def between(cls, thing: Any, old: list[Any], new: list[Any]) -> "Splice":
        start = _shared_start(old, new)
        end = _shared_start(old[start:][::-1], new[start:][::-1])
        old, new = old[start : len(old) - end], new[start : len(new) - end]
        stayed = set(old).intersection(new)
        removed, added = ([p for p in enumerate(side, start) if p[1] not in stayed] for side in (old, new))
        old, new = ([each for each in side if each in stayed] for side in (old, new))
        return cls(thing, removed, added, *((old, new) if old != new else ([], [])))

    def reversed(self) -> "Splice":
        return Splice(self.thing, self.added, self.removed, self.new_order, self.old_order)

    def apply(self) -> None:
        members = self.thing
        for _, each in self.removed:
            if each in members:
                members.remove(each)
        if moved := [each for each in self.new_order if each in members]:
            is_moved = set(moved)
            ranks = {each: index for index, each in enumerate(members)}
            ranks.update(zip(moved, [ranks[each] for each in members if each in is_moved], strict=True))
            members.sort(key=ranks.__getitem__)
        for index, each in self.added:
            if each not in members:
                # Arcade's `insert` searches the whole list.
                members.append(each) if index >= len(members) else members.insert(index, each)


def _shared_start(first: list[Any], second: list[Any]) -> int:
    """How many members they begin with in common. Slices are compared in C, where a loop would not be."""
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])
