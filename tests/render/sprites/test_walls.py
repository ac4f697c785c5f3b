"""Walls as controls and as sprites. What they do to light and sight is tested with those."""

import math
from itertools import combinations

import arcade
import numpy as np
import pytest
from pictures import assert_differs, assert_same
from props import changed, extent, having, listed, solid

import arcade_primeperf as pp

pytestmark = pytest.mark.portable

HUES = {
    "normal": 55,
    "terrain": 95,
    "invisible": 180,
    "ethereal": 270,
    "window": 215,
    "door": 230,
    "secret": 285,
}


def hue(pixel):
    red, green, blue = pixel
    return math.degrees(math.atan2(math.sqrt(3) * (green - blue), 2 * red - green - blue)) % 360


@pytest.fixture
def wall():
    return pp.Wall((100, 200.5), (300, 200.5))


@pytest.fixture
def walls(wall):
    return listed(pp.WallList, wall)


def test_the_seven_kinds_have_their_usual_colors_and_rules(canvas, wall, walls):
    colors = []
    for wall.kind, expected in HUES.items():
        colors.append(canvas.shot(walls)[200, 130])
        assert hue(colors[-1]) == pytest.approx(expected, abs=12), wall.kind
        assert wall.blocks_movement == (wall.kind != "ethereal")
    assert all(abs(first - second).max() > 40 for first, second in combinations(colors, 2))


def test_a_wall_is_an_outlined_line_with_dots_that_grow_on_hover(canvas, wall, walls):
    picture = canvas.shot(walls)
    middle, start, end = (changed(picture)[:, x].sum() for x in (200, 100, 299))
    assert having(picture, wall.line_color)[:, 200].sum() == 3
    assert picture[202, 200].max() < 20
    assert start == end > 1.7 * middle
    wall.hovered = True
    assert changed(canvas.shot(walls))[:, 100].sum() > 1.5 * start
    wall.hovered, wall.thickness = False, 9
    assert having(canvas.shot(walls), wall.line_color)[:, 200].sum() == 9


def test_a_door_shows_its_state_in_its_color_and_icon(canvas, wall, walls):
    wall.kind, icons = "door", []
    for wall.open, wall.locked, expected in ((False, False, 230), (True, False, 135), (False, True, 0)):
        picture = canvas.shot(walls)
        assert hue(picture[200, 130]) == pytest.approx(expected, abs=12)
        assert wall.blocks_movement != wall.open
        icons.append(picture[186:214, 186:214].max(axis=-1) > 140)
    assert all((first != second).sum() > 40 for first, second in combinations(icons, 2))


@pytest.mark.parametrize("is_open", [False, True])
def test_players_are_shown_nothing_of_a_secret_door(canvas, wall, walls, is_open):
    wall.kind, wall.open = "secret", is_open
    assert_differs(canvas.shot(walls), canvas.shot())
    walls.game_master = False
    assert_same(canvas.shot(walls), canvas.shot(), within=0)


def test_lines_and_icons_can_each_be_left_out(canvas, wall, walls):
    wall.kind = "door"
    walls.show_lines, walls.door_icon_size = False, 50
    assert extent(changed(canvas.shot(walls))) == (175, 175, 225, 226)
    walls.door_icon_size = 0
    assert not changed(canvas.shot(walls)).any()


def test_ends_are_kept_exactly_and_follow_the_sprite(canvas):
    wall = pp.Wall((100.1, 100.7), (233.3, 190.9), "door")
    walls = listed(pp.WallList, wall)
    assert (wall.start, wall.end) == ((100.1, 100.7), (233.3, 190.9))
    for edit, ends in (
        ({"start": (100, 200), "end": (300, 200)}, ((100, 200), (300, 200))),
        ({"center_y": 250}, ((100, 250), (300, 250))),
        ({"angle": 90}, ((200, 350), (200, 150))),
        ({"width": 100}, ((200, 300), (200, 200))),
        ({"end": (400, 100)}, ((200, 300), (400, 100))),
    ):
        for name, value in edit.items():
            setattr(wall, name, value)
        assert np.allclose((wall.start, wall.end), ends)
        assert_same(canvas.shot(walls), canvas.shot(listed(pp.WallList, pp.Wall(*ends, "door"))))


def test_it_looks_the_same_from_either_end_and_is_a_dot_at_no_length(canvas, wall, walls):
    wall.end = 310, 340
    assert_same(canvas.shot(walls), canvas.shot(listed(pp.WallList, pp.Wall(wall.end, wall.start))))
    wall.end = wall.start
    assert 40 < changed(canvas.shot(walls)).sum() < 120


def test_it_stays_readable_from_far_away(canvas, walls):
    canvas.camera = arcade.Camera2D(position=(200, 200), zoom=0.05)
    assert canvas.shot(walls)[:, 320].max() > 130


@pytest.mark.parametrize(("hashed", "method"), [(True, 0), (False, 2), (False, 3)])
def test_it_collides_along_its_whole_length_and_nowhere_else(wall, hashed, method):
    walls = listed(pp.WallList, wall, use_spatial_hash=hashed)
    wall.start, wall.end = (0, 0), (2000, 1000)

    def hits(x, y):
        return arcade.check_for_collision_with_list(arcade.Sprite(solid(side=10), 1, x, y), walls, method)

    assert hits(10, 5) == hits(1990, 995) == [wall]
    assert hits(10, 995) == hits(1000, 520) == hits(200, 200) == []


def test_an_open_door_keeps_its_hit_box(wall, walls):
    wall.kind, wall.open = "door", True
    assert arcade.get_sprites_at_point((120, 200), walls) == [wall]


def test_a_ball_slides_down_a_slanted_wall_the_right_way():
    engine, ball = arcade.PymunkPhysicsEngine(gravity=(0, -900)), arcade.Sprite(solid(side=10), 1, 100, 260)
    slope = pp.Wall((0, 300), (600, 0), thickness=8)
    engine.add_sprite_list(listed(pp.WallList, slope), body_type=engine.STATIC, friction=0)
    engine.add_sprite(ball, friction=0)
    for _ in range(60):
        engine.step()
    assert ball.center_x > 200
    assert ball.center_y - (300 - ball.center_x / 2) == pytest.approx(11, abs=4)
    assert np.allclose(slope.ends, ((0, 300), (600, 0)))
