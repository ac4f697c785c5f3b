"""Walls in arcade's physics engines."""

import arcade
import pymunk
import pytest

import arcade_primeperf as pp
from arcade_primeperf.scene.wall import KINDS

STATIC = arcade.PymunkPhysicsEngine.STATIC


def walls_with(wall, others=0, **options):
    walls = pp.WallList(**options)
    walls.extend([*(pp.Wall((x, 900), (x, 950)) for x in range(others)), wall])
    return walls


def walker(kind, walls):
    """A function that walks a sprite from x = 50 towards 150, and tells whether it got past 100."""
    sprite = arcade.SpriteSolidColor(20, 20)
    if kind == "pymunk":
        engine = arcade.PymunkPhysicsEngine()
        engine.add_sprite_list(walls, body_type=STATIC)
        engine.add_sprite(sprite, moment_of_inertia=engine.MOMENT_INF)
    elif kind == "simple":
        engine = arcade.PhysicsEngineSimple(sprite, walls)
    else:
        engine = arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=0)

    def passes():
        sprite.position, sprite.change_x = (50, 100), 4
        if kind == "pymunk":
            engine.set_position(sprite, sprite.position)
            engine.set_velocity(sprite, (240, 0))
        for _ in range(25):
            engine.step() if kind == "pymunk" else engine.update()
        return sprite.center_x > 100

    return passes


@pytest.fixture(params=["simple", "platformer", "pymunk"])
def engine(request):
    return request.param


@pytest.mark.parametrize("options", [{}, {"use_spatial_hash": True}, {"others": 300}])
@pytest.mark.parametrize("is_open", [False, True])
def test_an_engine_follows_a_door_and_a_walls_rules(engine, options, is_open):
    door = pp.Wall((95, -200), (105, 400), "door", open=is_open)
    passes = walker(engine, walls_with(door, **options))
    for _ in range(3):
        assert passes() == door.open
        door.open = not door.open
    door.open = False
    for door.kind in KINDS:
        assert passes() == (door.kind == "ethereal")
    for door.kind, door.movement in (("normal", "pass"), ("ethereal", "block")):
        assert passes() == (door.movement == "pass")


def test_an_open_door_can_still_be_clicked_and_touched():
    walls = walls_with(door := pp.Wall((100, 0), (100, 200), "door", open=True))
    sprite = arcade.SpriteSolidColor(20, 20, 100, 100)
    assert arcade.PhysicsEngineSimple(sprite, walls).update() == []
    assert arcade.get_sprites_at_point((100, 50), walls) == [door]
    assert arcade.check_for_collision_with_lists(sprite, [walls]) == [door]
    door.open = False
    arcade.PhysicsEngineSimple(sprite, walls).update()
    assert not sprite.collides_with_sprite(door)


def test_an_open_trapdoor_is_no_ground_and_other_sprites_still_are():
    walls = walls_with(trap := pp.Wall((0, 100), (200, 100), "door"))
    (floor := arcade.SpriteList()).append(arcade.SpriteSolidColor(200, 20, 100, -10))
    sprite = arcade.SpriteSolidColor(20, 20, 100, 113)
    engine = arcade.PhysicsEnginePlatformer(sprite, walls=[walls, floor])
    assert engine.can_jump()
    trap.open = True
    assert not engine.can_jump()
    for _ in range(60):
        engine.update()
    assert sprite.bottom == pytest.approx(0, abs=0.5) and engine.can_jump()


def test_pymunk_wakes_what_sleeps_on_a_trapdoor_and_calls_no_handler_for_an_open_one():
    engine, hits = arcade.PymunkPhysicsEngine(gravity=(0, -900)), []
    engine.space.sleep_time_threshold = 0.1
    engine.add_sprite(trap := pp.Wall((0, 100), (200, 100), "door"), body_type=STATIC, collision_type="wall")
    engine.add_sprite(crate := arcade.SpriteSolidColor(20, 20, 100, 112), collision_type="crate")
    for _ in range(60):
        engine.step()
    assert engine.get_physics_object(crate).body.is_sleeping
    trap.open = True
    engine.add_collision_handler("crate", "wall", post_handler=lambda *details: hits.append(details))
    for _ in range(30):
        engine.step()
    assert crate.top < 50 and not hits


def test_pymunk_keeps_a_games_filter_and_a_door_that_is_updated_or_removed():
    engine, own = arcade.PymunkPhysicsEngine(), pymunk.ShapeFilter(group=3)
    engine.add_sprite(door := pp.Wall((100, 0), (100, 200), "door"), body_type=STATIC)
    engine.get_physics_object(door).shape.filter = own
    door.open, door.locked, door.open = True, True, False
    assert engine.get_physics_object(door).shape.filter == own
    door.open = True
    engine.update_sprite(door)
    assert not engine.space.point_query((100, 50), 1, pymunk.ShapeFilter())
    door.open = False
    assert engine.space.point_query((100, 50), 1, pymunk.ShapeFilter())
    engine.remove_sprite(door)
    door.open = True


def test_a_step_tests_only_the_walls_nearby(monkeypatch):
    walls, tested = walls_with(wall := pp.Wall((100, 0), (100, 200)), 300), set()
    monkeypatch.setattr(arcade.sprite_list.collision, "_check_for_collision", lambda _, two: tested.add(two))
    arcade.PhysicsEngineSimple(arcade.SpriteSolidColor(20, 20, 80, 100), walls).update()
    assert tested == {wall}
