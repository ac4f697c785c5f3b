"""Checks that refuse a bad value at the line that sets it. Each takes the attribute's name and the value."""

import math
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import cache
from inspect import get_annotations, getattr_static
from numbers import Real
from typing import Any, TypeVar

T = TypeVar("T")
Check = Callable[[str, Any], T]
_OURS = f"{__package__}."


def _is_finite(value: Any) -> bool:
    try:
        return math.isfinite(value)
    except OverflowError:  # an integer too large for a float
        return False


def number(low: float = -math.inf, high: float = math.inf) -> Check[float]:
    limits = f" from {low:g} to {high:g}" if high < math.inf else f" of at least {low:g}"
    allowed = "a finite number" + (limits if low > -math.inf else "")

    def check(name: str, value: Any) -> float:
        if not isinstance(value, (int, float, Real)):  # the first two spare most values the slow ABC test
            raise TypeError(f"{name} must be {allowed}, not {value!r}")
        if not (_is_finite(value) and low <= float(value) <= high):
            raise ValueError(f"{name} must be {allowed}, not {value!r}")
        return value if isinstance(value, int) else float(value)

    return check


finite = number()
fraction = number(0, 1)
length = number(0)


def positive(name: str, value: Any) -> float:
    if (checked := finite(name, value)) <= 0:
        raise ValueError(f"{name} must be above 0, not {value!r}")
    return checked


def reach(name: str, value: Any) -> float:
    """A length, or infinity."""
    return math.inf if value == math.inf else length(name, value)


def flag(name: str, value: Any) -> bool:
    if getattr(value, "ndim", 0) or value not in (True, False):  # an array would compare by element
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    return value


def point(name: str, value: Any) -> tuple[float, float]:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be an (x, y) pair, not {value!r}") from None
    return finite(name, x), finite(name, y)


def side_or_size(name: str, value: Any) -> float | tuple[float, float]:
    """A square's side, or a (width, height) pair."""
    if isinstance(value, str) or not isinstance(value, Collection):
        return positive(name, value)
    if len(value) != 2:
        raise TypeError(f"{name} must be a number or a (width, height) pair, not {value!r}")
    width, height = value
    return positive(name, width), positive(name, height)


def function(name: str, value: Any) -> Any:
    if not callable(value):
        raise TypeError(f"{name} must be a function, not {value!r}")
    return value


def one_of(choices: Collection[str]) -> Check[str]:
    def check(name: str, value: Any) -> str:
        if not isinstance(value, str) or value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}; not {value!r}")
        return value

    return check


def optional(inner: Check[T]) -> Check[T | None]:
    return lambda name, value: None if value is None else inner(name, value)


def box(name: str, value: Any) -> tuple[float, float, float, float]:
    try:
        left, bottom, right, top = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (left, bottom, right, top), not {value!r}") from None
    if finite(name, right) <= finite(name, left) or finite(name, top) <= finite(name, bottom):
        raise ValueError(f"{name} must be (left, bottom, right, top) with some area, not {value!r}")
    return left, bottom, right, top


def instance(kind: type[T]) -> Check[T]:
    def check(name: str, value: Any) -> T:
        if not isinstance(value, kind):
            raise TypeError(f"{name} must be a {kind.__name__}, not {value!r}")
        return value

    return check


def layers(name: str, value: Any) -> list[Any]:
    """A list is kept as it is, so that the game can go on changing it."""
    if not isinstance(value, (list, tuple)):
        raise TypeError(f"{name} must be a list of layers, not {value!r}")
    for layer in value:
        if isinstance(layer, type) or not callable(getattr(layer, "draw", None)):
            raise TypeError(f"each of {name} must be a layer, or have a draw(); not {layer!r}")
    return value if isinstance(value, list) else list(value)


@cache
def _declared(kind: type) -> frozenset[str]:
    annotated = (name for base in kind.__mro__ for name in get_annotations(base))
    return frozenset(name for name in (*dir(kind), *annotated) if name[0] != "_")


def _hint(name: str, known: Collection[str]) -> str:
    return "".join(f"; did you mean {near!r}?" for near in get_close_matches(name, known, 1))


def _is_settable(kind: type, name: str) -> bool:
    member = getattr_static(kind, name, None)
    if isinstance(member, property):
        return member.fset is not None
    return hasattr(member, "__set__") or any(name in get_annotations(base) for base in kind.__mro__)


def set_keywords(target: object, attributes: Mapping[str, Any]) -> None:
    """Set a constructor's further keywords, each of which must be an attribute that can be set."""
    kind: type = type(target)
    for name, value in attributes.items():
        if name not in _declared(kind) or not _is_settable(kind, name):
            known = [each for each in _declared(kind) if _is_settable(kind, each)]
            raise TypeError(f"{kind.__name__} has no keyword {name!r}{_hint(name, known)}")
        setattr(target, name, value)


class Strict:
    """Refuses a public attribute that its class does not declare, so that a misspelt one cannot pass.

    A game's own subclass may set any.
    """

    def __setattr__(self, name: str, value: Any) -> None:
        kind: type = type(self)
        if name[:1] != "_" and kind.__module__.startswith(_OURS) and name not in (known := _declared(kind)):
            raise AttributeError(f"{kind.__name__} has no attribute {name!r}{_hint(name, known)}")
        object.__setattr__(self, name, value)
