"""Attributes that check their values and tell the sprite's lists when they change."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from inspect import get_annotations, getmembers
from typing import TYPE_CHECKING, Annotated, Any, Generic, Protocol, TypeVar, dataclass_transform

import arcade
from arcade.types import Point2
from PIL import Image

from .. import checks
from .attributes import SPRITE, Attribute, Attributes
from .attributes import color as color
from .changes import DECORATION
from .icon_names import ICONS
from .icons import draw_icon
from .state import Stateful, touch
from .tracker import TrackedList, data_of

T = TypeVar("T")
Icon = str | arcade.Texture

ICON_SIZE = 40
display_mode = checks.one_of(("always", "hover", "selected", "never"))
cone = checks.number(0, 360)
_icon_name = checks.one_of(ICONS)
_SPRITE_ARGUMENTS = ("scale", "center_x", "center_y", "angle", "hit_box_algorithm")  # tile maps pass the last
_SPRITE_PROPERTIES = {name for name, value in getmembers(arcade.Sprite) if getattr(value, "fset", None)}


class Editable(Hashable, Protocol):
    def _edited(self, *categories: int) -> None: ...


class Field(Attribute, Generic[T]):
    """An attribute with a check, and the categories of change that a new value causes.

    It has no `__get__` at run time, so reading it is as fast as reading any attribute. A public one is
    copied, printed, saved and undone with its object. The `options` are an `Attribute`'s.
    """

    def __init__(self, check: checks.Check[T], *categories: int, **options: bool) -> None:
        super().__init__(check, **options)
        self._categories = categories

    def write(self, thing: Any, value: Any) -> None:
        if value is not getattr(thing, self._name):
            setattr(thing, self._name, value)

    def __set__(self, instance: Any, value: Any) -> None:
        value, values = self._check(self._name, value), instance.__dict__
        is_first = self._name not in values
        changed = not is_first and values[self._name] != value
        values[self._name] = value
        if changed and (edited := getattr(instance, "_edited", None)):
            edited(*self._categories)

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type | None = None) -> T: ...


class DefaultField(Field[T]):
    """A `Field` that has a value before any `__init__` sets one, as a game's subclass may need."""

    def __init__(self, check: checks.Check[T], default: T) -> None:
        super().__init__(check)
        self._default = default

    def __set__(self, instance: Any, value: Any) -> None:
        instance.__dict__.setdefault(self._name, self._default)
        super().__set__(instance, value)

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value: T = getattr(instance, "__dict__", {}).get(self._name, self._default)
        return value


@dataclass_transform(eq_default=False)
def checked(cls: type[T]) -> type[T]:
    """A dataclass in which each attribute that is `Annotated` with a check becomes a `Field`."""
    cls = dataclass(eq=False, repr=not issubclass(cls, Stateful))(cls)
    for name, hint in get_annotations(cls).items():
        for check in getattr(hint, "__metadata__", ()):
            setattr(cls, name, field := Field(check))
            field.__set_name__(cls, name)
    return cls


def _unknown_keyword(kind: type, name: str) -> str:
    own = [attribute for attribute, value in getmembers(kind) if isinstance(value, Field)]
    own = [attribute for attribute in own if not attribute.startswith("_")]
    known = ", ".join([*own, "and a Sprite's properties, such as alpha"])
    return f"{kind.__name__} has no keyword {name!r}; it takes {known}"


class TableSprite(Stateful, arcade.Sprite):
    """A sprite with more to it than arcade's lists know of."""

    # Which of "selected" and "hovered" are true only for a game master's mouse: see claims.py.
    _master_marks = Field[frozenset[str]](checks.instance(frozenset), DECORATION)
    _claims: dict[str, Any] | None = None
    _first_slot: int | None = None  # which sets its light's flicker apart from the others'

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A keyword may be any settable property of a Sprite. Arcade would ignore it, and a misspelt one."""
        super().__init__(*args, **{name: kwargs.pop(name) for name in _SPRITE_ARGUMENTS if name in kwargs})
        for name, value in kwargs.items():
            if name not in _SPRITE_PROPERTIES:
                raise TypeError(_unknown_keyword(type(self), name))
            setattr(self, name, value)

    @classmethod
    def _describe(cls) -> Attributes:
        return super()._describe() | SPRITE

    @property
    def properties(self) -> dict[str, Any]:
        """A game's data, which is copied, saved and undone with the sprite."""
        touch(self)
        return super().properties

    @properties.setter
    def properties(self, value: dict[str, Any]) -> None:
        touch(self)
        arcade.Sprite.properties.fset(self, value)  # type: ignore[attr-defined]

    def register_sprite_list(self, new_list: Any) -> None:
        super().register_sprite_list(new_list)
        if self._first_slot is None and isinstance(new_list, TrackedList):
            self._first_slot = new_list.sprite_slot.get(self, len(new_list) - 1)

    def _edited(self, *categories: int) -> None:
        if not categories:
            touch(self)
        for sprites in self.sprite_lists:
            if isinstance(sprites, TrackedList):
                data_of(sprites).report(self, categories)


def first_slot(sprite: arcade.BasicSprite, slot: int) -> int:
    """The slot that a sprite was first given, or else its present one."""
    first: int | None = getattr(sprite, "_first_slot", None)
    return slot if first is None else first


Flag = Annotated[bool, checks.flag]
Text = Annotated[str, checks.text]
Finite = Annotated[float, checks.finite]
Fraction = Annotated[float, checks.fraction]
Length = Annotated[float, checks.length]
Positive = Annotated[float, checks.positive]
Pair = Annotated[Point2, checks.point]
Tint = Annotated[Any, color]  # set from three or four numbers, and read as a Color


def icon(name: str, value: Any) -> Icon:
    return value if isinstance(value, arcade.Texture) else _icon_name(name, value)


def is_shown(mode: str, hovered: bool, selected: bool = False) -> bool:
    return mode == "always" or (mode == "hover" and hovered) or (mode == "selected" and selected)


@cache
def _stand_in(name: str) -> arcade.Texture:
    image = Image.new("RGBA", (ICON_SIZE, ICON_SIZE), (20, 20, 26, 255))
    image.paste((255, 255, 255, 255), (4, 4), draw_icon(name, ICON_SIZE - 8))
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def icon_texture(shown: Icon) -> arcade.Texture:
    """What a control icon looks like in a stock list. It also gives the sprite its size and hit box."""
    return _stand_in(shown if isinstance(shown, str) and not ICONS[shown] else "note")
