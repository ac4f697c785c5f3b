"""One description of each object's attributes, from which it is copied, printed, saved and undone.

A class is described by its public `Field`s and by whatever its `_describe` adds. An object is rebuilt as a
blank one, with its attributes then set through their checks. What a game has added to it is its *own data*.
"""

import copy
import dataclasses
import operator
import reprlib
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple, Self
from weakref import WeakValueDictionary

import arcade
from arcade.types import Color

from .attributes import BASIC_SPRITE, LIST, SPRITE, Attributes, declared

State = dict[str, Any]
# What copies share, since it is large and is replaced rather than edited.
SHARED: tuple[type, ...] = arcade.Texture, arcade.TextureAnimation, arcade.gl.Program
_OURS = __name__.partition(".")[0] + "."
_STOCK = {arcade.Sprite: SPRITE, arcade.BasicSprite: BASIC_SPRITE, arcade.SpriteList: LIST}
ATOMS = frozenset([type(None), bool, int, float, str, bytes, Color, arcade.Texture])
_FOLLOW_THE_ART = (
    "texture",
    "textures",
    "scale",
    "size",
    "hit_box",
)  # which setting other attributes may change
_ABSENT = object()
_SET_LATER: dict[type, list[str]] = {arcade.SpriteList: ["ctx"]}  # once there is a window


class Stateful:
    """Gives a class `copy`, `deepcopy`, `pickle` and `repr` by its description."""

    __slots__ = ()
    _blank_arguments: tuple[Any, ...] = ()
    _always_shown: tuple[str, ...] = ()  # by `repr`, which otherwise has only what differs from a blank one

    @classmethod
    def _describe(cls) -> Attributes:
        """In the order in which they are set. The names are those in saved tables, so they must stay."""
        return declared(cls)

    @classmethod
    def _make_blank(cls, new: Any) -> None:
        """Initialise an object of this class, or of a game's subclass, without the game's `__init__`."""
        if not dataclasses.is_dataclass(cls):
            cls.__init__(new, *cls._blank_arguments)
            return
        for field in dataclasses.fields(cls):
            if field.default is not dataclasses.MISSING:
                setattr(new, field.name, field.default)
        if hasattr(cls, "__post_init__"):
            cls.__post_init__(new)

    def _after_restore(self) -> None:
        """Called once some attributes, or its own data, have been put back."""

    def __getstate__(self) -> State:
        """A game's own attributes. A subclass may leave out those that its `__setstate__` makes again."""
        return own_attributes(self)

    def __setstate__(self, state: State) -> None:
        set_own_attributes(self, state)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return _reduced(self)

    def __copy__(self) -> Self:
        return _copied(self, None)  # type: ignore[no-any-return]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return _copied(self, memo)  # type: ignore[no-any-return]

    @reprlib.recursive_repr()
    def __repr__(self) -> str:
        usual, state = kind_of(type(self)).blank_state, state_of(self)
        shown = (name for name in state if name in self._always_shown or state[name] != usual.get(name))
        described = attributes_of(self)
        parts = (f"{name}={_brief(state[name])}" for name in shown if described[name].is_shown)
        return f"{type(self).__name__}({', '.join(parts)})"


def _brief(value: Any) -> str:
    if isinstance(value, arcade.SpriteList):
        return f"<{type(value).__name__} of {len(value)}>"
    return (
        f"<{len(value)} items>"
        if isinstance(value, (tuple, list, frozenset)) and len(value) > 8
        else repr(value)
    )


class Kind(NamedTuple):
    """What is known of a class."""

    base: type  # the nearest of ours or of arcade's three; `object` for a game's plain data
    attributes: Attributes
    blank_state: State
    reserved: frozenset[str]  # names that are the base's, and so are not a game's own
    slots: tuple[str, ...]  # the game's
    defaults: State  # what a blank sprite has and keeps, and so need not be given


def _base_of(cls: type) -> type:
    ours = (kind for kind in cls.__mro__ if issubclass(kind, Stateful) and kind.__module__.startswith(_OURS))
    return next(ours, None) or next((stock for stock in _STOCK if issubclass(cls, stock)), object)


def _examine(cls: type) -> Kind:
    if (base := _base_of(cls)) is not cls:
        added = (kind for kind in cls.__mro__ if kind not in base.__mro__)
        slots = (name for kind in added for name, value in vars(kind).items() if _is_slot(value))
        return kind_of(base)._replace(slots=tuple(slots))
    if cls is object:
        return Kind(object, {}, {}, frozenset(), (), {})
    attributes, new = cls._describe() if issubclass(cls, Stateful) else _STOCK[cls], _blank(cls, cls)
    private = (name for name in dir(cls) if name[0] == "_" or name == "version")
    reserved = frozenset([*getattr(new, "__dict__", ()), *attributes, *private, *_SET_LATER.get(cls, ())])
    state = _read(new, attributes)
    kept = state.keys() - _FOLLOW_THE_ART if isinstance(new, arcade.BasicSprite) else ()
    return Kind(
        cls, attributes, state, reserved, (), {name: state[name] for name in kept if is_constant(state[name])}
    )


kind_of: Callable[[type], Kind] = cache(_examine)


def _is_slot(member: object) -> bool:
    return type(member).__name__ == "member_descriptor"


def is_constant(value: object) -> bool:
    """Whether it is of plain values or textures alone, in which nothing can be edited."""
    return type(value) in ATOMS or (type(value) is tuple and all(map(is_constant, value)))


def is_described(value: object) -> bool:
    return isinstance(value, (Stateful, *_STOCK))


def attributes_of(thing: object) -> Attributes:
    return kind_of(type(thing)).attributes


def blank(cls: type) -> Any:
    """A working object with default attributes. None of a game's constructors is run."""
    return _blank(cls, kind_of(cls).base)


def _blank(cls: type, base: Any) -> Any:
    new: Any = object.__new__(cls)
    if issubclass(base, Stateful):
        base._make_blank(new)
    elif base is arcade.BasicSprite:
        base.__init__(new, arcade.get_default_texture())
    elif base is not object:
        base.__init__(new, **{"lazy": True} if base is arcade.SpriteList else {})
    return new


def _read(thing: object, attributes: Attributes) -> State:
    state = {name: attribute.read(thing) for name, attribute in attributes.items()}
    # A `Field` that was never set reads as itself.
    return {name: value for name, value in state.items() if value is not attributes[name]}


def state_of(thing: object) -> State:
    """Its described attributes."""
    return _read(thing, attributes_of(thing))


def own_attributes(thing: object) -> State:
    kind = kind_of(type(thing))
    values = getattr(thing, "__dict__", {})
    if not (kind.slots or values.keys() - kind.reserved):
        return {}
    own = {name: value for name, value in values.items() if name not in kind.reserved}
    return own | {name: getattr(thing, name) for name in kind.slots if hasattr(thing, name)}


def set_own_attributes(thing: object, own: State) -> None:
    kind = kind_of(type(thing))
    for name, value in own.items():
        if name in kind.reserved and name not in kind.attributes:
            raise ValueError(f"{name!r} is {kind.base.__name__}'s own name")
        if name in kind.slots or name in kind.attributes:  # a later release may have taken the name up
            object.__setattr__(thing, name, value)
        else:
            vars(thing)[name] = value


def own_data(thing: Any) -> Any:
    """What a game has added to an object, or what the game's `__getstate__` makes of that."""
    cls: Any = type(thing)
    has_hook = cls.__getstate__ is not object.__getstate__
    return thing.__getstate__() if has_hook else own_attributes(thing)


def restore(thing: Any, state: State, own: Any = None) -> None:
    """Set some of an object's attributes, and its own data unless that is None."""
    if own is not None:
        getattr(type(thing), "__setstate__", set_own_attributes)(thing, own)
    for name, attribute in attributes_of(thing).items():
        if name in state:
            attribute.write(thing, state[name])
    if isinstance(thing, Stateful):
        thing._after_restore()


def fill(new: Any, state: State, own: Any) -> None:
    """As `restore`, for a blank object, most of whose attributes are right already."""
    if not hasattr(new, "__setstate__") or type(new).__setstate__ is Stateful.__setstate__:
        usual = kind_of(type(new)).defaults.get
        state = {
            name: value
            for name, value in state.items()
            if type(value) is not type(default := usual(name, _ABSENT)) or value != default
        }
    restore(new, state, own)


# Copies


def _copied(thing: Any, memo: dict[int, Any] | None) -> Any:
    """Without a memo, the copy shares other objects with the original, but none of its own parts."""
    new, state, own = blank(type(thing)), state_of(thing), own_data(thing)
    state.pop("guid", None)
    if memo is None:
        described = attributes_of(thing)
        state = {name: described[name].duplicate(value) for name, value in state.items()}
    else:
        memo[id(thing)] = new
        parts = {name: value for name, value in state.items() if not is_constant(value)}
        _copy_what_arcade_will_not([*parts.values(), own], memo, set())
        state |= {name: copy.deepcopy(value, memo) for name, value in parts.items()}
        own = copy.deepcopy(own, memo)
    fill(new, state, own)
    return new


def _copy_what_arcade_will_not(values: Iterable[Any], memo: dict[int, Any], seen: set[int]) -> None:
    for value in values:
        if id(value) in memo or id(value) in seen:
            continue
        if isinstance(value, SHARED):
            memo[id(value)] = value
        elif isinstance(value, (list, tuple, set, frozenset, dict)):
            seen.add(id(value))
            _copy_what_arcade_will_not(value.values() if isinstance(value, dict) else value, memo, seen)
        elif is_described(value) and not isinstance(value, Stateful):
            _copied(value, memo)


class _Pickled:
    """Stands for a stock sprite or list. As it is, that would take its other lists and GPU buffers along."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return _reduced(self.thing)


# By id. A pickler keeps each alive until it ends, so what it meets twice is still one object afterwards.
_stand_ins: WeakValueDictionary[int, _Pickled] = WeakValueDictionary()


def _picklable(value: Any, within: tuple[int, ...] = ()) -> Any:
    """With a stand-in for each of arcade's objects. Containers that have none stay the same objects."""
    if (kind := type(value)) in ATOMS or id(value) in within:
        return value
    if kind in (dict, list, tuple, set, frozenset):
        old = list(value.values() if kind is dict else value)
        new = [each if type(each) in ATOMS else _picklable(each, (*within, id(value))) for each in old]
        if all(map(operator.is_, old, new)):
            return value
        return dict(zip(value, new, strict=True)) if kind is dict else kind(new)
    if isinstance(value, Stateful) or not is_described(value):
        return value
    return _stand_ins.setdefault(id(value), _Pickled(value))


def _reduced(thing: Any) -> tuple[Any, ...]:
    return blank, (type(thing),), _picklable((state_of(thing), own_data(thing))), None, None, _unpickled


def _unpickled(thing: Any, pickled: tuple[State, Any]) -> None:
    fill(thing, *pickled)


# Edits that no list reports

watchers: list[Callable[[Any], object]] = []


def touch(thing: object) -> None:
    """Tell each history that an object may be about to change."""
    for watcher in watchers:
        watcher(thing)
