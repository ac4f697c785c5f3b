"""Arcade's physics engines take every sprite in a list of walls as solid, and offer no hook to say otherwise.

So some of their functions are wrapped. Sprites that are not an `Obstacle` behave as before, and so do
arcade's collision functions when a game calls them itself.
"""

import math
from collections.abc import Iterable
from functools import wraps
from inspect import signature
from typing import Any
from weakref import WeakKeyDictionary, WeakSet, ref

import arcade
import pymunk
from arcade import physics_engines
from arcade.types import Point2

from . import attached, detach
from .sprites import HookedSpriteList

_FEWEST_FOR_BROAD_PHASE = 200  # arcade tests up to 1,500 one by one, several times in each step
_NOTHING = pymunk.ShapeFilter(categories=0, mask=0)
# By sprite: the one-way obstacles that it is on its way through, and where it began the step in progress.
_passing: WeakKeyDictionary[arcade.BasicSprite, WeakSet["Obstacle"]] = WeakKeyDictionary()
_starts: dict[arcade.BasicSprite, Point2] = {}


class Obstacle(arcade.Sprite):
    """A sprite that engines pass through while it does not block movement."""

    @property
    def blocks_movement(self) -> bool:
        raise NotImplementedError

    @property
    def _is_one_way(self) -> bool:
        raise NotImplementedError

    def _blocks_from(self, point: Point2) -> bool:
        """Of a one-way obstacle: whether a point is on the side from which it blocks."""
        raise NotImplementedError

    def update_spatial_hash(self) -> None:
        """Arcade calls this at each change of shape or place. Pymunk would keep a static body as it was."""
        super().update_spatial_hash()
        for engine in self._pymunk_engines():
            body, shape = engine.sprites[self].body, engine.sprites[self].shape
            if body.body_type == pymunk.Body.STATIC:
                _wake_near(engine.space, shape)
                (across, up), body.position, body.angle = self.scale, tuple(self.position), -self.radians
                shape.unsafe_set_vertices([(x * across, y * up) for x, y in self.hit_box.points])
                engine.space.reindex_shapes_for_body(body)

    def register_physics_engine(self, physics_engine: Any) -> None:
        super().register_physics_engine(physics_engine)
        if isinstance(physics_engine, arcade.PymunkPhysicsEngine):
            # Arcade hands pymunk the clockwise angle as it is, which mirrors every slanted body.
            body: Any = physics_engine.get_physics_object(self).body
            body.angle = -self.radians
            physics_engine.space.reindex_shapes_for_body(body)
        self._tell_engines()

    def _pymunk_engines(self) -> list[Any]:
        engines = (each for each in self.physics_engines if isinstance(each, arcade.PymunkPhysicsEngine))
        return [engine for engine in engines if self in engine.sprites]

    def _tell_engines(self) -> None:
        for engine in self._pymunk_engines() if self.physics_engines else ():
            _set_solid(engine.space, shape := engine.sprites[self].shape, self.blocks_movement)
            if self._is_one_way:
                attached(shape, "obstacle", list[Any])[:] = [ref(self)]
                # A game's handler for a pair of types may replace either of the two, and leave the other.
                handler = engine.space.add_wildcard_collision_handler(shape.collision_type)
                handler.begin, handler.pre_solve = handler.begin or _collides, handler.pre_solve or _collides


def _collides(arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> bool:
    """A body's side of a one-way obstacle is judged once for each contact, by where it was a step before."""
    shape, other = arbiter.shapes
    obstacle = next((reference() for reference in attached(shape, "obstacle", list[Any])), None)
    if not (obstacle and obstacle._is_one_way):
        return True
    passing = attached(shape, "passing", WeakSet[pymunk.Shape])
    if arbiter.is_first_contact:
        before = other.body.position - other.body.velocity * space.current_time_step
        (passing.discard if obstacle._blocks_from(before) else passing.add)(other)
    return other not in passing


def _set_solid(space: pymunk.Space, shape: Any, is_solid: bool) -> None:
    """By its filter, since a sensor would still call the game's collision handlers."""
    if is_solid != (shape.filter == _NOTHING):
        return
    own = attached(shape, "filter", lambda: shape.filter)
    shape.filter = own if is_solid else _NOTHING
    if is_solid:
        detach(shape, "filter")
    _wake_near(space, shape)


def _wake_near(space: pymunk.Space, shape: Any) -> None:
    """What sleeps on a trapdoor must fall."""
    for near in space.bb_query(shape.bb, pymunk.ShapeFilter()):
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
    return [hit for hit in hits if not isinstance(hit, Obstacle) or _stops(hit, sprite)]


def _stops(obstacle: Obstacle, sprite: arcade.BasicSprite) -> bool:
    """One that a sprite meets from its open side stays open to it until they part."""
    if not (obstacle.blocks_movement and obstacle._is_one_way):
        return obstacle.blocks_movement
    passing = _passing.setdefault(sprite, WeakSet())
    if not obstacle._blocks_from(_starts.get(sprite, sprite.position)):
        passing.add(obstacle)
    return obstacle not in passing


_stock_move_sprite = physics_engines._move_sprite


@wraps(_stock_move_sprite)
def _move_sprite(moving_sprite: arcade.Sprite, *args: Any, **kwargs: Any) -> Any:
    if passing := _passing.get(moving_sprite):
        passing -= [each for each in passing if not arcade.check_for_collision(moving_sprite, each)]
    _starts[moving_sprite] = moving_sprite.position
    try:
        return _stock_move_sprite(moving_sprite, *args, **kwargs)
    finally:
        del _starts[moving_sprite]


def _keep_empty_walls(engine: Any) -> None:
    """Arcade drops a list that is empty, so walls that were added later would not block."""
    stock_init, stock_walls = engine.__init__, engine.walls
    place = list(signature(stock_init).parameters).index("walls") - 1

    def keep(self: Any, walls: Any) -> None:
        if isinstance(walls, HookedSpriteList) and not walls:
            self.walls.append(walls)

    @wraps(stock_init)
    def init(self: Any, *args: Any, **kwargs: Any) -> None:
        stock_init(self, *args, **kwargs)
        keep(self, args[place] if len(args) > place else kwargs.get("walls"))

    def set_walls(self: Any, walls: Any) -> None:
        stock_walls.fset(self, walls)
        keep(self, walls)

    engine.__init__, engine.walls = init, stock_walls.setter(set_walls)


_stock_update_sprite = arcade.PymunkPhysicsEngine.update_sprite


@wraps(_stock_update_sprite)
def _update_sprite(engine: arcade.PymunkPhysicsEngine, sprite: arcade.Sprite) -> None:
    _stock_update_sprite(engine, sprite)  # which makes a new shape, with no filter
    if isinstance(sprite, Obstacle):
        sprite._tell_engines()


vars(physics_engines).update(check_for_collision_with_lists=_solid_hits, _move_sprite=_move_sprite)
_keep_empty_walls(arcade.PhysicsEngineSimple)
_keep_empty_walls(arcade.PhysicsEnginePlatformer)
arcade.PymunkPhysicsEngine.update_sprite = _update_sprite  # type: ignore[method-assign,assignment]
