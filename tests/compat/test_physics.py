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


@pytest.mark.parametrize("options", [{}, {"others": 300}])
def test_a_one_way_wall_stops_a_sprite_as_it_stops_a_move(engine, options):
    wall = pp.Wall((95, -200), (105, 400), one_way="right")
    passes = walker(engine, walls := walls_with(wall, **options))
    for wall.one_way in ("right", "left", None, "right", "left"):
        assert passes() == (wall.one_way == "right") != pp.move_is_blocked(walls, (50, 100), (150, 100))


@pytest.mark.parametrize("kind", ["platformer", "pymunk", "pymunk with a handler"])
def test_a_sprite_jumps_up_through_a_one_way_wall_and_stands_on_it(kind):
    walls = walls_with(pp.Wall((0, 100), (200, 100), one_way="left"))
    sprite = arcade.SpriteSolidColor(20, 20, 100, 60)
    if kind == "platformer":
        step = arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=0.5).update
        sprite.change_y = 10
    else:
        space = arcade.PymunkPhysicsEngine(gravity=(0, -1800))
        space.add_sprite_list(walls, body_type=STATIC, collision_type="wall")
        space.add_sprite(sprite, collision_type="hero")
        if "handler" in kind:
            space.add_collision_handler("hero", "wall", begin_handler=lambda *_: True)
        space.set_velocity(sprite, (0, 600))
        step = space.step
    for _ in range(150):
        step()
    assert sprite.bottom == pytest.approx(101.5, abs=1)


def test_an_engine_follows_a_wall_that_is_moved(engine):
    passes = walker(engine, walls_with(wall := pp.Wall((100, 300), (100, 400))))
    assert passes()
    for name, value, is_clear in [
        ("start", (100, 0), False),
        ("center_y", 900, True),
        ("position", (100, 200), False),
        ("angle", 0, True),
    ]:
        setattr(wall, name, value)
        assert passes() == is_clear


@pytest.mark.parametrize("kind", ["simple", "platformer"])
def test_walls_block_that_are_added_to_a_list_that_was_empty(kind):
    passes = walker(kind, walls := pp.WallList())
    assert passes()
    walls.append(pp.Wall((100, 0), (100, 200)))
    assert not passes()
    engine = arcade.PhysicsEngineSimple(arcade.Sprite())
    engine.walls = empty = pp.WallList()
    assert engine.walls == [empty]
