"""Tiled's objects as walls, lights, notes and tokens."""

import inspect
import math
import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import Any

import arcade
import pytiled_parser
from arcade.math import rotate_point
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from ..scene.light import Light
from ..scene.note import Note
from ..scene.token import Token
from ..scene.wall import KINDS, Wall
from .animated import make_token
from .build import Art, Build, Point, hex_color
from .errors import LIGHTS, NOTES, TOKENS

# The first that a label has wins, so "wall lights" are lights and "secret doors" are secret.
_WORDS = ("light", "note", "token", "secret", "door", "window", "terrain", "invisible", "ethereal", "wall")
_ROLES = {word: word for word in _WORDS} | {"collision": "wall"}
_SECRET_WORDS = {"secret", "hidden", "invisible", "gm"}
_ELLIPSE_SIDES = 24
_USUAL_REACH = 4  # cells
_NOTE_SIZE = 0.6  # cells


def _words(label: object) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", str(label).lower())}


def role_of(item: TiledObject, layer: pytiled_parser.Layer) -> str | None:
    """By a word in the object's class, or else in its layer's class or name."""
    if item.class_ in KINDS:
        return item.class_
    for label in (item.class_, layer.class_, layer.name):
        words = _words(label)
        if role := next((role for word, role in _ROLES.items() if word in words), None):
            return role
    return "note" if isinstance(item, tiled_object.Text) else None


def is_called_secret(item: TiledObject, labels: Iterable[object]) -> bool:
    """By a word in its class or in its layers' labels. A class that is a kind of wall has the last word."""
    return item.class_ not in KINDS and any(_words(label) & _SECRET_WORDS for label in (item.class_, *labels))


@cache
def _keywords(kind: type) -> frozenset[str]:
    parameters = inspect.signature(kind).parameters.values()
    return frozenset(parameter.name for parameter in parameters if parameter.kind is parameter.KEYWORD_ONLY)


def _fields(item: TiledObject, kind: type, **overrides: Any) -> dict[str, Any]:
    """The custom properties that are named as the kind's keywords are."""
    fields: dict[str, Any] = {key: value for key, value in item.properties.items() if key in _keywords(kind)}
    for name in fields.keys() & {"color", "ring"}:
        fields[name] = hex_color(fields[name]) or fields[name]
    return fields | overrides


def _outline(item: TiledObject) -> list[Point]:
    """From the object's own place, before it is turned. A closed shape ends where it began."""
    width, height = item.size
    if isinstance(item, tiled_object.Polyline):
        return list(item.points)
    if isinstance(item, tiled_object.Polygon):
        corners: list[Point] = list(item.points)
    elif isinstance(item, tiled_object.Ellipse):
        angles = [math.tau * side / _ELLIPSE_SIDES for side in range(_ELLIPSE_SIDES)]
        corners = [((1 + math.cos(turn)) * width / 2, (1 + math.sin(turn)) * height / 2) for turn in angles]
    else:
        corners = list(dict.fromkeys([(0, 0), (width, 0), (width, height), (0, height)]))
    return corners + corners[:1] if len(corners) > 2 else corners


def add_object(
    build: Build, item: TiledObject, role: str | None, world: Callable[[float, float], Point], hidden: bool
) -> None:
    def place(point: Point) -> Point:
        x, y = rotate_point(*point, 0, 0, -item.rotation)
        return world(item.coordinates[0] + x, item.coordinates[1] + y)

    table, (width, height) = build.table, item.size
    middle = width / 2, height / 2
    if role == "light":
        LIGHTS.check(len(table.lights) + 1)
        fields = _fields(item, Light, hidden=hidden)
        fields["animation"] = build.animation(fields.get("animation"))
        if not fields.keys() & {"bright", "dim"}:
            is_round = isinstance(item, tiled_object.Ellipse) and width
            fields["dim"] = max(middle) if is_round else _USUAL_REACH * build.cell
        light = Light(*place(middle), angle=item.rotation, **fields)
        light.bright = fields.get("bright", light.dim / 2)
        table.lights.append(light)
    elif role == "note":
        NOTES.check(len(table.notes) + 1)
        text = item.properties.get("text", getattr(item, "text", item.name))
        fields = {"size": _NOTE_SIZE * build.cell} | _fields(item, Note, hidden=hidden)
        table.notes.append(Note(str(text), *place(middle), **fields))
    elif role == "wall" or role in KINDS:
        kind = str(item.properties.get("kind", "normal" if role == "wall" else role))
        kind = "secret" if hidden and kind == "door" else kind  # players see no other wall as it is
        outline = _outline(item)
        if kind in ("door", "secret", "window") and isinstance(item, tiled_object.Rectangle):
            # One leaf along the box: four would each have to be opened.
            lying = width >= height
            outline = [(0, middle[1]), (width, middle[1])] if lying else [(middle[0], 0), (middle[0], height)]
        for start, end in pairwise(map(place, outline)):
            build.add_wall(start, end, kind, **_fields(item, Wall))


def add_token(build: Build, item: TiledObject, art: Art, image: arcade.Sprite, hidden: bool) -> None:
    TOKENS.check(len(build.table.tokens) + 1)
    private = {name: image.properties.get(name, False) for name in ("private_name", "private_bars")}
    fields = {"name": item.name} | private | _fields(item, Token, hidden=hidden)
    token = make_token(art, scale=image.scale, angle=image.angle, **fields)
    token.position, token.color = image.position, image.color
    token.properties.update(image.properties)
    build.table.tokens.append(token)
