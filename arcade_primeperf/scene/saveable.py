"""The classes and functions of a game that a saved table may name. A file can reach no others."""

from collections.abc import Callable
from enum import Enum
from inspect import isfunction
from typing import Any, TypeVar

from .. import checks

T = TypeVar("T", bound=Callable[..., Any])
_by_name: dict[str, Any] = {}
_names: dict[Any, str] = {}


def _is_plain_class(thing: Any) -> bool:
    """Python refuses `object.__new__` for one that is built on a list, a tuple or any other type in C."""
    try:
        return issubclass(thing, Enum) or object.__new__(thing) is not None
    except TypeError:
        return False


def saveable(thing: T, name: str | None = None) -> T:
    """Let tables be saved with objects of a game's class, or with a game's function. Use it as a decorator.

    Args:
        thing: A subclass of a sprite, list, layer or table; a class of plain data; an enum; a function.
        name: What files call it, if not its own name. After a renaming, register the old name too.
    """
    if not (isfunction(thing) or _is_plain_class(thing)):
        raise TypeError(f"saveable takes a function, or a class whose state is its attributes, not {thing!r}")
    name = checks.text("name", thing.__name__ if name is None else name)
    other = _by_name.get(name, thing)
    if (other.__module__, other.__qualname__) != (thing.__module__, thing.__qualname__):
        raise ValueError(f"{name!r} is already the name of {other!r}; give this one another `name`")
    _by_name[name] = thing
    _names.setdefault(thing, name)
    return thing


def name_of(thing: Any) -> str | None:
    """A stand-in keeps the name of what it stands in for, so that the file can be saved again."""
    return _names.get(thing) or vars(thing).get("_stands_in_for")


def by_name(name: str) -> Any:
    return _by_name.get(name)
