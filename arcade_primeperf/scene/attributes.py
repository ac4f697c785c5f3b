"""How an attribute is read and written as part of an object's state, and which ones arcade's classes have."""

import copy
from collections.abc import Callable
from typing import Any

import arcade
from arcade.hitbox import RotatableHitBox
from arcade.types import Color

from .. import checks
from .._compat.sprites import custom_program, set_basic_hit_box, spatial_hash_cell_size


def _any(name: str, value: Any) -> Any:
    return value


class Attribute:
    """One part of an object's state. Its value is plain: a tuple where the object has a view or a vector.

    Args:
        check: For an attribute whose own setter has none.
        is_edit: False for what changes with time or with the mouse, which is saved but is not undone.
        is_shown: Whether `repr` has it.
        is_part: Whether even a shallow copy of the object gets a copy of it.
    """

    def __init__(
        self,
        check: checks.Check[Any] = _any,
        *,
        is_edit: bool = True,
        is_shown: bool = True,
        is_part: bool = False,
    ) -> None:
        self._check = check
        self.is_edit, self.is_shown, self.is_part = is_edit, is_shown and is_edit, is_part

    def __set_name__(self, owner: type | None, name: str) -> None:
        self._name = name

    def read(self, thing: Any) -> Any:
        return getattr(thing, self._name)

    def write(self, thing: Any, value: Any) -> None:
        if value is not getattr(thing, self._name):
            setattr(thing, self._name, self._check(self._name, value))

    def check(self, value: Any) -> Any:
        """The value as it would be set. It raises if it could not be."""
        return self._check(self._name, value)

    def duplicate(self, value: Any) -> Any:
        """Its value for a shallow copy of the object."""
        if self.is_part:
            return copy.deepcopy(value)
        return value.copy() if isinstance(value, (list, dict, set)) else value


Attributes = dict[str, Attribute]


class Derived(Attribute):
    """One that is read, or written, by a function."""

    def __init__(
        self,
        read: Callable[[Any], Any] | None = None,
        write: Callable[[Any, Any], object] | None = None,
        check: checks.Check[Any] = _any,
        **options: bool,
    ) -> None:
        super().__init__(check, **options)
        self._write = write
        if read:
            vars(self)["read"] = read  # which spares a call

    def write(self, thing: Any, value: Any) -> None:
        if self._write:
            self._write(thing, self.check(value))
        else:
            super().write(thing, value)


def named(**attributes: Attribute) -> Attributes:
    for name, attribute in attributes.items():
        attribute.__set_name__(None, name)
    return attributes


def declared(cls: type) -> Attributes:
    """The public ones in the body of a class and of its bases."""
    members = (item for kind in reversed(cls.__mro__) for item in vars(kind).items())
    return {name: value for name, value in members if isinstance(value, Attribute) and name[0] != "_"}


def without(attributes: Attributes, *names: str) -> Attributes:
    return {name: attribute for name, attribute in attributes.items() if name not in names}


def color(name: str, value: Any) -> Color:
    if type(value) is Color:
        return value
    try:
        return Color(*map(int, Color.from_iterable(value)))
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be 3 or 4 numbers from 0 to 255, not {value!r}") from None


def _pair(name: str, is_shown: bool = True) -> Attribute:
    return Derived(lambda sprite: tuple(getattr(sprite, name)), check=checks.point, is_shown=is_shown)


def _own_hit_box(sprite: arcade.Sprite) -> Any:
    """None if it is the texture's."""
    points, usual = sprite.hit_box.points, sprite.texture.hit_box_points
    return None if points is usual or points == usual else tuple(map(tuple, points))


def _set_hit_box(sprite: arcade.Sprite, points: Any) -> None:
    shape = sprite.texture.hit_box_points if points is None else points
    sprite.hit_box = RotatableHitBox(shape, position=sprite.position, angle=sprite.angle, scale=sprite.scale)
    sprite.update_spatial_hash()


def _points(name: str, value: Any) -> Any:
    return tuple(checks.point(name, point) for point in value)


def _textures(name: str, value: Any) -> list[arcade.Texture]:
    return [_texture(name, each) for each in value]


_texture, _limit = checks.instance(arcade.Texture), checks.optional(checks.finite)

SPRITE = named(
    texture=Attribute(_texture, is_shown=False),
    textures=Derived(lambda sprite: tuple(sprite.textures), check=_textures, is_shown=False),
    cur_texture_index=Attribute(checks.instance(int), is_shown=False),
    position=_pair("position"),
    depth=Attribute(checks.finite),
    angle=Attribute(checks.finite),
    scale=_pair("scale"),
    size=_pair("size", is_shown=False),  # by the scale alone, it could be off in its last digit
    color=Attribute(color),
    visible=Attribute(checks.flag),
    hit_box=Derived(_own_hit_box, _set_hit_box, checks.optional(_points), is_shown=False),
    velocity=_pair("velocity"),
    change_angle=Attribute(checks.finite),
    boundary_left=Attribute(_limit),
    boundary_right=Attribute(_limit),
    boundary_bottom=Attribute(_limit),
    boundary_top=Attribute(_limit),
    properties=Derived(arcade.Sprite.properties.fget, check=checks.instance(dict)),  # type: ignore[attr-defined]
    guid=Attribute(is_edit=False),
)


BASIC_SPRITE = {
    name: SPRITE[name] for name in ("texture", "position", "depth", "scale", "size", "color", "visible")
} | named(hit_box=Derived(_own_hit_box, set_basic_hit_box, checks.optional(_points), is_shown=False))


def _set_spatial_hash(sprites: arcade.SpriteList[Any], cell_size: Any) -> None:
    if cell_size is None:
        sprites.disable_spatial_hashing()
    else:
        sprites.enable_spatial_hashing(cell_size)


def _set_tint(sprites: arcade.SpriteList[Any], tint: Any) -> None:
    red, green, blue, alpha = (checks.finite("tint", channel) for channel in tint)
    sprites.color_normalized = red, green, blue, alpha


def _set_sprites(sprites: arcade.SpriteList[Any], members: Any) -> None:
    sprites.extend(checks.instance(arcade.BasicSprite)("each of sprites", each) for each in members)


def _set_program(sprites: arcade.SpriteList[Any], program: Any) -> None:
    if program is not custom_program(sprites):
        sprites.program = checks.optional(checks.instance(arcade.gl.Program))("program", program)  # type: ignore[type-abstract]


LIST = named(
    visible=Attribute(checks.flag),
    tint=Derived(lambda sprites: tuple(sprites.color_normalized), _set_tint),
    blend=Attribute(checks.flag),
    program=Derived(custom_program, _set_program),
    properties=Attribute(checks.optional(checks.instance(dict))),
    sprites=Derived(tuple, _set_sprites),
    spatial_hash=Derived(spatial_hash_cell_size, _set_spatial_hash, checks.optional(checks.positive)),
)
