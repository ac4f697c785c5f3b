"""Python's values as JSON, and back. An array is a tuple; what JSON lacks is an object with one `$` key."""

import math
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from arcade.types import Color
from pyglet.math import Vec2

from ...scene.edits import lasting
from ..errors import NESTING, MapError, one_line

_AS_THEY_ARE = frozenset([type(None), bool, int, str])
_COLLECTIONS: dict[str, Any] = {"$list": list, "$set": set, "$frozenset": frozenset}
_TAGS = {kind: tag for tag, kind in _COLLECTIONS.items()}
_MAKERS: dict[str, Callable[[Any], Any]] = _COLLECTIONS | {
    "$dict": dict,
    "$float": float,
    "$bytes": lambda text: b64decode(text, validate=True),
    "$color": lambda channels: Color(*channels),
    "$vec2": lambda pair: Vec2(*pair),
    "$path": Path,
}


class UnsaveableError(Exception):
    """`place` grows as it passes out through the containers."""

    place = ""


def encode(value: Any, other: Callable[[Any], Any], depth: int = 0) -> Any:
    """`other` encodes whatever is no plain value."""
    if (kind := type(value)) in _AS_THEY_ARE:
        return value
    if kind is float:
        return value if math.isfinite(value) else {"$float": str(value)}
    if depth >= NESTING.most // 3 - 1:  # a level may take three of JSON's
        raise UnsaveableError("it holds itself, or is nested too deeply")
    if kind is tuple:
        return _items(enumerate(value), other, depth)
    if kind in _TAGS:
        return {_TAGS[kind]: _items(enumerate(lasting(value)), other, depth)}
    if kind is dict:
        items = _items(value.items(), other, depth)
        if all(type(key) is str and key[:1] != "$" for key in value):
            return dict(zip(value, items, strict=True))
        return {"$dict": list(zip(encode(tuple(value), other, depth), items, strict=True))}
    if kind is bytes:
        return {"$bytes": b64encode(value).decode()}
    if kind is Color or kind is Vec2:
        return {f"${kind.__name__.lower()}": encode(tuple(value), other, depth)}
    if isinstance(value, PurePath):
        return {"$path": value.as_posix()}
    if isinstance(value, (np.integer, np.floating, np.bool_, np.str_)):
        return encode(value.item(), other, depth + 1)
    return other(value)


def _items(items: Iterable[tuple[Any, Any]], other: Callable[[Any], Any], depth: int) -> list[Any]:
    encoded = []
    for key, item in items:
        try:
            encoded.append(encode(item, other, depth + 1))
        except UnsaveableError as error:
            error.place = f"[{key!r}]{error.place}"
            raise
    return encoded


def decode(value: Any, other: Callable[[str, Any], Any], depth: int = 0) -> Any:
    """`other` is given any further tag, and what is under it."""
    if (kind := type(value)) is not list and kind is not dict:
        return value
    NESTING.check(depth)
    if kind is list:
        return tuple([decode(item, other, depth + 1) for item in value])
    tag = next(iter(value), "")
    if tag[:1] != "$":
        return {key: decode(item, other, depth + 1) for key, item in value.items()}
    if len(value) > 1:
        raise MapError(f"{one_line(tag, 40)} must be the only key of its object")
    inner = decode(value[tag], other, depth + 1)
    return _MAKERS[tag](inner) if tag in _MAKERS else other(tag, inner)
