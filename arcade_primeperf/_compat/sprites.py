"""Arcade's sprite lists."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, TypeVar
from weakref import proxy

import arcade

S = TypeVar("S", bound=arcade.BasicSprite)


class HookedSpriteList(arcade.SpriteList[S]):
    """A SpriteList that never creates its stock GPU buffers, and reports new sprites and textures.

    With them, it would copy every texture into arcade's atlas, which we never draw from. They are still
    created for a game that asks for `data`. Moves need no hook: see `stock_arrays`.
    """

    # What arcade's `__init__` sets without declaring it.
    program: Any
    properties: dict[str, Any] | None
    sprite_list: list[S]
    sprite_slot: dict[S, int]
    spatial_hash: Any

    _proxy: Any = None  # which its sprites have in its place, while they hold it weakly

    def _be_held_weakly(self) -> None:
        """A list and its sprites refer to each other. From now on, it is freed once only they do."""
        if self._proxy is None:
            self._proxy = proxy(self)
            _swap_list(self.sprite_list, self, self._proxy)

    def _be_held_strongly(self) -> None:
        if self._proxy is not None:
            _swap_list(self.sprite_list, self._proxy, self)
            self._proxy = None

    def __del__(self) -> None:
        if self._proxy is not None:
            _swap_list(self.sprite_list, self._proxy)

    def _sprite_added(self, sprite: S) -> None:
        raise NotImplementedError

    def _sprite_retextured(self, sprite: S) -> None:
        raise NotImplementedError

    def _update_all(self, sprite: S) -> None:
        super()._update_all(sprite)
        if self._proxy is not None:
            _swap_list([sprite], self, self._proxy)
        self._sprite_added(sprite)

    def _update_texture(self, sprite: S) -> None:
        super()._update_texture(sprite)
        self._update_size(sprite)  # in a lazy list, the stock hook returns before it notes the new size
        self._sprite_retextured(sprite)

    # A list with a `__setattr__` would pay for arcade's dirty flag at every move, and ours are seldom clean.

    def _update_position(self, sprite: S) -> None:
        at, data = 4 * self.sprite_slot[sprite], self._sprite_pos_angle_data
        data[at], data[at + 1] = sprite._position[0], sprite._position[1]
        if not self._sprite_pos_angle_changed:
            self._sprite_pos_angle_changed = True

    def _update_angle(self, sprite: S) -> None:
        self._sprite_pos_angle_data[4 * self.sprite_slot[sprite] + 3] = sprite._angle
        if not self._sprite_pos_angle_changed:
            self._sprite_pos_angle_changed = True

    def pop(self, index: int = -1) -> S:
        # Arcade drops the wrong entry of its index for a negative one.
        return super().pop(range(len(self))[index] if len(self) else index)

    def shuffle(self) -> None:
        if len(self):  # arcade's raises on an empty list
            super().shuffle()


def _swap_list(sprites: Iterable[arcade.BasicSprite], old: Any, *new: Any) -> None:
    """In each one's lists. By identity, since a proxy equals its list and a dead one cannot be compared."""
    for sprite in sprites:
        lists = sprite.sprite_lists
        for index, each in enumerate(lists):
            if each is old:
                lists[index : index + 1] = new
                break


def lists_of(thing: object) -> list[Any]:
    """The lists that a sprite is in, and not their proxies, which have no hash."""
    return [each.__len__.__self__ for each in getattr(thing, "sprite_lists", ())]


def set_basic_hit_box(sprite: arcade.BasicSprite, points: Any) -> None:
    """A `BasicSprite` has no setter for it. None is its texture's."""
    shape = sprite.texture.hit_box_points if points is None else points
    sprite._hit_box = arcade.hitbox.HitBox(shape, sprite.position, sprite.scale)
    sprite.update_spatial_hash()


# What a game can set on a `Sprite` without any list hearing of it.
stored_properties = attrgetter("_properties")
silent_attributes = attrgetter(
    *("_velocity", "_hit_box", "change_angle"),
    *("boundary_left", "boundary_right", "boundary_bottom", "boundary_top"),
)


def stock_arrays(sprites: arcade.SpriteList[Any]) -> tuple[Any, ...]:
    """By slot: (x, y, depth, angle), (width, height) and RGBA, with alpha 0 for an invisible sprite."""
    return sprites._sprite_pos_angle_data, sprites._sprite_size_data, sprites._sprite_color_data


def custom_program(sprites: arcade.SpriteList[Any]) -> Any:
    """The game's own, if any. Arcade 3.3 draws with `data.program`, and earlier releases with `program`."""
    if sprites.program or not sprites._initialized:
        return sprites.program
    data: Any = sprites.data
    return None if data.program is data.ctx.sprite_list_program_cull else data.program


def spatial_hash_cell_size(sprites: arcade.SpriteList[Any]) -> int | None:
    """None for a list without a spatial hash."""
    return None if sprites.spatial_hash is None else sprites.spatial_hash.cell_size


def own_atlas(sprites: arcade.SpriteList[Any]) -> Any:
    """The atlas that the list was given, if any."""
    return sprites._atlas


def named_lists(holder: arcade.Scene | arcade.TileMap) -> dict[str, arcade.SpriteList[Any]]:
    return holder._name_mapping if isinstance(holder, arcade.Scene) else holder.sprite_lists


def change_class(sprites: Any, kind: type[HookedSpriteList[Any]]) -> None:
    """Make a stock list one of another class, with the same sprites and settings."""
    members, atlas, program = list(sprites), sprites._atlas, custom_program(sprites)
    if sprites._initialized and atlas is sprites.ctx.default_atlas:  # it was given none
        atlas = None
    kept = {name: getattr(sprites, name) for name in ("_color", "_blend", "properties", "spatial_hash")}
    for sprite in members:
        sprite._unregister_sprite_list(sprites)
    sprites.__class__ = kind
    cell_size, lazy = sprites._spatial_hash_cell_size, sprites._lazy
    sprites.__init__(False, cell_size, atlas, len(members), lazy, sprites.visible)
    sprites.extend(members)
    vars(sprites).update(kept, program=program)
