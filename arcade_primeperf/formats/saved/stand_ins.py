"""What takes the place of a class or a function that a file names but that the game has not registered.

Each keeps its name and its data, so that a table which is saved again has lost nothing.
"""

from enum import Enum
from functools import lru_cache
from typing import Any

from ...render.layer import Layer


def _nothing(*args: Any) -> None:
    pass


def _keep(thing: Any, data: Any) -> None:
    thing._kept_data = data


@lru_cache(maxsize=256)
def stand_in_class(name: str, base: type) -> type:
    members: dict[str, Any] = {"_stands_in_for": name, "_kept_data": None, "__module__": "unregistered"}
    members |= {"__setstate__": _keep, "__getstate__": lambda thing: thing._kept_data}
    if base is Layer:
        members["is_shown"] = False
    elif base is object:
        members["draw"] = _nothing  # it may be in a list of layers
    return type(f"Unregistered{base.__name__.title()}", (base,), members)


def stand_in_function(name: str) -> Any:
    def unregistered(*args: Any) -> None:
        pass

    vars(unregistered)["_stands_in_for"] = name
    return unregistered


@lru_cache(maxsize=256)
def stand_in_member(name: str, member: str) -> Any:
    make: Any = Enum
    kind = make("Unregistered", [member])
    kind._stands_in_for = name
    return kind[member]
