"""Tiled's objects as tiles, walls, lights, notes and tokens, and its tile layers as walls."""

import inspect
import math
import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import arcade

from ..geometry.arrays import Array
from ..scene.light import Light
from ..scene.note import Note
from ..scene.token import Token
from ..scene.wall import KINDS, Wall
from .animated import make_token
from .build import Build, Point, coordinate, hex_color
from .errors import LIGHTS, NOTES, TILES, TOKENS, WALLS
from .tiled_layers import Placed
from .tiled_layout import Layout, outline
from .tiled_palette import Stamp
from .tiled_schema import Fields, Object
from .tiled_templates import Item

# The first that a label has wins, so "wall lights" are lights and "secret doors" are secret.
_WORDS = ("light", "note", "token", "secret", "door", "window", "terrain", "invisible", "ethereal", "wall")
_ROLES = {word: word for word in _WORDS} | {"collision": "wall"}
_SECRET_WORDS = {"secret", "hidden", "invisible", "gm"}
_LEAVES = "door", "secret", "window"
_USUAL_REACH = 4  # cells
_NOTE_SIZE = 0.6  # cells


@lru_cache(maxsize=256)
def _words(label: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in re.findall("[a-z]+", label.lower()))


def _role_in(label: str) -> str | None:
    words = _words(label)
    return next((role for word, role in _ROLES.items() if word in words), None)


def _role_of(item: Item, placed: Placed) -> str | None:
    """By a word in the object's class, or else in its layer's class or name."""
    if item.class_ in KINDS:
        return item.class_
    roles = map(_role_in, (item.class_, placed.layer.class_, placed.layer.name))
    return next(filter(None, roles), "note" if item.shape.text else None)


def _is_called_secret(item: Item, placed: Placed) -> bool:
    """By a word in its class or in its layers' labels. A class that is a kind of wall has the last word."""
    labels = item.class_, *placed.labels
    return item.class_ not in KINDS and any(_words(label) & _SECRET_WORDS for label in labels)


@cache
def _keywords(kind: type) -> frozenset[str]:
    parameters = inspect.signature(kind).parameters.values()
    return frozenset(parameter.name for parameter in parameters if parameter.kind is parameter.KEYWORD_ONLY)


def _fields(properties: Fields, kind: type, **overrides: Any) -> Fields:
    """The custom properties that are named as the kind's keywords are, unless they were left empty."""
    fields = {key: value for key, value in properties.items() if key in _keywords(kind) and value != ""}
    for name in fields.keys() & {"color", "ring"}:
        fields[name] = hex_color(fields[name]) or fields[name]
    return fields | overrides


def _add_wall(build: Build, ends: tuple[Point, Point], kind: str, custom: Fields, kept: Fields) -> None:
    build.add_wall(*ends, kind, **_fields(custom, Wall))
    build.table.walls[-1].properties.update(kept)


def add_border(build: Build, layout: Layout, placed: Placed, cells: Array) -> None:
    """Walls round a tile layer that is named as walls. "Terrain" alone would be the ground's name."""
    for label in (placed.layer.class_, placed.layer.name):
        role = _role_in(label)
        if _words(label) & {"wall", "collision"} and role not in ("light", "note", "token"):
            usual = role if role in KINDS and role not in _LEAVES else "normal"
            kind, lines = str(placed.properties.get("kind") or usual), layout.border(cells)
            kind = "secret" if kind == "door" and not placed.visible else kind
            WALLS.check(len(build.table.walls) + len(lines))
            for start, end in lines:
                ends = layout.world(*start, placed.offset), layout.world(*end, placed.offset)
                _add_wall(build, ends, kind, placed.properties, {"layer": placed.layer.name})
            return


class Placing:
    """Puts one object on the table."""

    def __init__(self, build: Build, layout: Layout, placed: Placed, item: Item) -> None:
        self._build, self._layout, self._placed, self._item = build, layout, placed, item
        shape = self._shape = item.shape
        self._is_shown = (
            placed.visible and shape.visible and shape.opacity > 0 and not item.properties.get("hidden")
        )
        self._hidden = not self._is_shown or _is_called_secret(item, placed)
        self._kept = item.properties | {"id": shape.id, "name": shape.name, "layer": placed.layer.name}
        if item.class_:
            self._kept["class"] = item.class_
        self._size = item.stamp.box if item.stamp else (shape.width, shape.height)
        self._middle = self._size[0] / 2, self._size[1] / 2
        self._top_left = self._aligned(item.stamp) if item.stamp else (0.0, 0.0)

    def add(self) -> None:
        role, stamp = _role_of(self._item, self._placed), self._item.stamp
        if stamp and role == "token":
            self._add_token(stamp)
        elif stamp:
            # A torch's image is as secret as its light.
            self._add_tile(stamp, not self._hidden if role in ("light", "note") else self._is_shown)
        if role == "light":
            self._add_light()
        elif role == "note":
            self._add_note()
        elif role == "wall" or role in KINDS:
            self._add_walls("normal" if role == "wall" else role)
        elif role is None and self._shape.polyline:
            self._build.unused_layers[repr(self._placed.layer.name)] = None

    def _aligned(self, stamp: Stamp) -> Point:
        """The top left of a tile object's box, moved as its tileset moves the image."""
        usual = "bottom" if self._layout.is_isometric else "bottomleft"
        alignment = usual if stamp.alignment == "unspecified" else stamp.alignment
        across = ("left" in alignment) - ("right" in alignment) - 1
        down = ("top" in alignment) - ("bottom" in alignment) - 1
        return across * self._middle[0] + stamp.shift[0], down * self._middle[1] + stamp.shift[1]

    def _world(self, point: Point) -> Point:
        x, y = self._layout.place(self._shape, point[0] + self._top_left[0], point[1] + self._top_left[1])
        x, y = self._layout.world(x, y, self._placed.offset)
        return coordinate("x", x), coordinate("y", y)

    def _append(self, sprites: arcade.SpriteList[Any], sprite: arcade.Sprite) -> None:
        sprite.properties.update(self._kept)
        sprites.append(sprite)

    def _add_tile(self, stamp: Stamp, visible: bool) -> None:
        TILES.check(len(self._build.table.tiles) + 1)
        sprite = stamp.sprite(*self._world(self._middle), self._shape.rotation)
        sprite.color, sprite.visible = self._placed.color(self._shape.opacity), visible
        self._append(self._build.table.tiles, sprite)

    def _add_token(self, stamp: Stamp) -> None:
        TOKENS.check(len(self._build.table.tokens) + 1)
        fields = {"name": self._shape.name} | _fields(self._item.properties, Token, hidden=self._hidden)
        token = make_token(stamp.art, scale=stamp.scale, angle=stamp.angle + self._shape.rotation, **fields)
        token.position, token.color = self._world(self._middle), self._placed.color(self._shape.opacity)
        self._append(self._build.table.tokens, token)

    def _center(self) -> Point:
        """A polygon has no size, only points."""
        if not (points := self._shape.polygon or self._shape.polyline):
            return self._world(self._middle)
        xs, ys = [point.x for point in points], [point.y for point in points]
        return self._world(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))

    def _add_light(self) -> None:
        build, shape, center = self._build, self._shape, self._center()
        LIGHTS.check(len(build.table.lights) + 1)
        fields = _fields(self._item.properties, Light, hidden=self._hidden)
        fields["animation"] = build.animation(fields.get("animation"))
        if not fields.keys() & {"bright", "dim"}:
            rim = outline(shape) if shape.ellipse or shape.capsule else [self._middle]
            reach = round(max(math.dist(center, self._world(point)) for point in rim), 6)
            fields["dim"] = reach if len(rim) > 1 else _USUAL_REACH * build.cell
        light = Light(*center, angle=shape.rotation, **fields)
        light.bright = fields.get("bright", light.dim / 2)
        self._append(build.table.lights, light)

    def _add_note(self) -> None:
        build, shape, properties = self._build, self._shape, self._item.properties
        NOTES.check(len(build.table.notes) + 1)
        text = str(properties.get("text", "")) or (shape.text.text if shape.text else shape.name)
        fields = _fields(properties, Note, hidden=self._hidden)
        fields.setdefault("size", _NOTE_SIZE * build.cell)
        self._append(build.table.notes, Note(text, *self._center(), **fields))

    def _add_walls(self, kind: str) -> None:
        shape, properties, (width, height), (x, y) = (
            self._shape,
            self._item.properties,
            self._size,
            self._middle,
        )
        kind = str(properties.get("kind") or kind)
        kind = "secret" if self._hidden and kind == "door" else kind  # players see no other wall as it is
        points = outline(Object(width=width, height=height) if self._item.stamp else shape)
        if kind in _LEAVES and not (shape.polygon or shape.polyline or shape.ellipse or shape.point):
            # One leaf along the box: four would each have to be opened.
            points = [(0, y), (width, y)] if width >= height else [(x, 0), (x, height)]
        for ends in pairwise(map(self._world, points)):
            _add_wall(self._build, ends, kind, properties, self._kept)
