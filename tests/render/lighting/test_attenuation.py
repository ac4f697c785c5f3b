"""Light and sight reach only part of the way past a wall that attenuates."""

import copy
import math
import random

import arcade
import numpy as np
import pytest
from pictures import assert_same

import arcade_primeperf as pp

PLAYERS = pp.Viewpoint(game_master=False)


def window(rule="pass_near", start=(200, 140), end=(200, 340), threshold=120):
    rules = {"sight": rule, "light": rule, "sight_threshold": threshold, "light_threshold": threshold}
    return pp.Wall(start, end, "window", attenuation=True, **rules)


def house(rule="pass_near", darkness=0.0):
    table = pp.Tabletop(darkness=darkness)
    table.tiles.append(arcade.SpriteSolidColor(640, 480, 320, 240, (200, 200, 200)))
    table.walls.extend([pp.Wall((200, -900), (200, 140)), window(rule), pp.Wall((200, 340), (200, 900))])
    table.walls.visible = False
    return table


def with_scout(table, x, **fields):
    table.tokens.append(pp.Token(center_x=x, center_y=240, scale=0.1, footprint=20, **fields))
    table.party = [table.tokens[-1]]
    return table


@pytest.mark.parametrize(
    ("rule", "distance", "depth"),
    [
        ("pass_near", 130, 0),
        ("pass_near", 90, 20),
        ("pass_near", 60, 60),
        ("pass_near", 30, 180),
        ("pass_far", 110, 0),
        ("pass_far", 180, 60),
    ],
)
def test_a_light_reaches_as_far_as_in_foundry(canvas, rule, distance, depth):
    table = house(rule, darkness=1)
    table.lights.append(pp.Light(200 - distance, 240, bright=900, softness=0))
    picture = canvas.shot(table)
    assert [table.light_at((200 + depth + step, 240)) for step in (-1, 1)] == [1, 0]
    assert picture[240, 200 + depth - 10].min() > 150 and picture[240, 200 + depth + 3].max() < 30
    ends = [(200 + depth + step, 240) for step in (-1, 1)]
    assert [table.walls.blocks(table.lights[0].position, end, "light") for end in ends] == [False, True]


def test_sight_ends_on_an_arc_in_rules_fog_and_pixels(canvas):
    table = with_scout(house(), 130)  # its edge is half the threshold away, so it sees 70 + 60
    picture = canvas.shot(lambda: table.draw(PLAYERS))
    for degrees in (-45, -20, 0, 30):
        for radius, is_seen in ((120, True), (135, False)):
            x, y = (
                130 + radius * math.cos(math.radians(degrees)),
                240 + radius * math.sin(math.radians(degrees)),
            )
            is_drawn = picture[round(y), round(x)].max() > 0
            assert table.party_sees((x, y)) == table.fog.is_explored((x, y)) == is_drawn == is_seen


def test_a_token_that_touches_the_window_sees_and_shines_all_the_way():
    table = with_scout(house(darkness=1), 170, light=pp.Light(bright=2000))
    assert not table.party_sees((1500, 240)) and table.light_at((1500, 240)) == 0
    table.tokens[0].footprint = 60
    assert table.party_sees((1500, 240)) and table.light_at((1500, 240)) == 1


def test_no_ray_slips_between_two_panes():
    walls = pp.WallList()
    walls.extend(window(start=(60, y), end=(60, y + 30)) for y in range(-90, 90, 30))
    assert all(walls.blocks((0, 0), (600, 10 * y)) for y in range(-60, 90, 30))


def test_polygons_and_rays_agree_with_the_formula():
    chance = random.Random(3)
    for _ in range(60):
        start, end = (np.array([chance.uniform(-150, 150) for _ in "xy"]) for _ in "ab")
        table = pp.Tabletop(darkness=1)
        table.walls.append(window(start=tuple(start), end=tuple(end), threshold=100))
        table.lights.append(pp.Light(0, 0, bright=5000))
        run = end - start
        distance = np.hypot(*(start + run * np.clip(-start @ run / (run @ run), 0, 1)))
        radius = distance + max(100 * (100 - distance) / (2 * distance), 0)
        for share in (0.01, 0.3, 0.6, 0.99):
            on_wall = start + share * run
            reach = max(radius / np.hypot(*on_wall), 1) * on_wall
            for point, is_lit in ((tuple(0.99 * reach), True), (tuple(1.01 * reach), False)):
                if np.hypot(*point) < 5000:
                    assert (
                        (table.light_at(point) == 1) == is_lit != table.walls.blocks((0, 0), point, "light")
                    )


def test_it_is_live_saved_and_undone(canvas, tmp_path):
    table = with_scout(house(), 130)
    history, before = pp.History(table), canvas.shot(lambda: table.draw(PLAYERS))
    pp.save_table(table, tmp_path / "house.table")
    for twin in (pp.load_table(tmp_path / "house.table"), copy.deepcopy(table)):
        assert_same(canvas.shot(lambda twin=twin: twin.draw(PLAYERS)), before)
    with history.step():
        table.walls[1].attenuation = False
    assert canvas.shot(lambda: table.draw(PLAYERS))[240, 600].min() > 150
    history.undo()
    assert_same(canvas.shot(lambda: table.draw(PLAYERS)), before)
