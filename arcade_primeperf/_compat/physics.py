"""Arcade's physics engines take every sprite in a list of walls as solid, and offer no hook to say otherwise.

So two of their functions are wrapped. Sprites that are not an `Obstacle` behave as before, and so do arcade's
collision functions when a game calls them itself.
"""

import math
from collections.abc import Iterable
from functools import wraps
from typing import Any

import arcade
import pymunk
from arcade import physics_engines

from . import attached, detach
from .sprites import HookedSpriteList

_FEWEST_FOR_BROAD_PHASE = 200  # arcade tests up to 1,500 one by one, several times in each step
_NOTHING = pymunk.ShapeFilter(categories=0, mask=0)


class Obstacle(arcade.Sprite):
    """A sprite that engines pass through while it does not block movement."""

    @property
    def blocks_movement(self) -> bool:
        raise NotImplementedError

    def register_physics_engine(self, physics_engine: Any) -> None:
        super().register_physics_engine(physics_engine)
        if isinstance(physics_engine, arcade.PymunkPhysicsEngine):
            # Arcade hands pymunk the clockwise angle as it is, which mirrors every slanted body.
            body: Any = physics_engine.get_physics_object(self).body
            body.angle = -self.radians
            physics_engine.space.reindex_shapes_for_body(body)
        self._tell_engines()

    def _tell_engines(self) -> None:
        for engine in self.physics_engines:
            if isinstance(engine, arcade.PymunkPhysicsEngine) and self in engine.sprites:
                _set_solid(engine.space, engine.sprites[self].shape, self.blocks_movement)


def _set_solid(space: pymunk.Space, shape: Any, is_solid: bool) -> None:
    """By its filter, since a sensor would still call the game's collision handlers."""
    if is_solid != (shape.filter == _NOTHING):
        return
    own = attached(shape, "filter", lambda: shape.filter)
    shape.filter = own if is_solid else _NOTHING
    if is_solid:
        detach(shape, "filter")
    for near in space.bb_query(shape.bb, pymunk.ShapeFilter()):  # what sleeps on a trapdoor must fall
        if near.body.body_type == pymunk.Body.DYNAMIC:
            near.body.activate()


def _solid_hits(sprite: arcade.BasicSprite, sprite_lists: Iterable[Any]) -> list[arcade.BasicSprite]:
    hits: list[arcade.BasicSprite] = []
    for sprites in sprite_lists:
        is_long = isinstance(sprites, HookedSpriteList) and len(sprites) >= _FEWEST_FOR_BROAD_PHASE
        if is_long and sprites.spatial_hash is None and isinstance(sprites[0], Obstacle):
            corners = sprite.hit_box.get_adjusted_points()
            reach = max((math.dist(corner, sprite.position) for corner in corners), default=0)
            near = sprites.get_nearby_sprites_gpu(sprite.position, (2 * reach, 0))
            hits += [each for each in near if each is not sprite and arcade.check_for_collision(sprite, each)]
        else:
            hits += arcade.check_for_collision_with_list(sprite, sprites)
    return [hit for hit in hits if not isinstance(hit, Obstacle) or hit.blocks_movement]


_stock_update_sprite = arcade.PymunkPhysicsEngine.update_sprite


@wraps(_stock_update_sprite)
def _update_sprite(engine: arcade.PymunkPhysicsEngine, sprite: arcade.Sprite) -> None:
    _stock_update_sprite(engine, sprite)  # which makes a new shape, with no filter
    if isinstance(sprite, Obstacle):
        sprite._tell_engines()


vars(physics_engines)["check_for_collision_with_lists"] = _solid_hits
arcade.PymunkPhysicsEngine.update_sprite = _update_sprite  # type: ignore[method-assign,assignment]
