"""Roofs lie over tokens, and fade for a view that has a token under them."""

import arcade
import pytest
from pictures import assert_differs, assert_same
from props import LIGHTINGS, blob, dressed_token, solid, table_of

import arcade_primeperf as pp

pytestmark = pytest.mark.usefixtures("driver")
HOUSE = slice(145, 335), slice(305, 495)


def village(lit="day"):
    table = table_of(dressed_token(100, 240), dressed_token(400, 240, 1), lit=lit)
    table.tiles.append(arcade.Sprite(solid((150, 130, 100)), (6.4, 4.8), 320, 240))
    table.roofs.append(arcade.Sprite(solid((200, 40, 40)), 2, 400, 240))
    table.grid, table.party = pp.Grid(100), [table.tokens[0]]
    return table


@pytest.mark.parametrize("lit", LIGHTINGS)
def test_a_roof_hides_all_under_it_until_the_party_comes_in(canvas, lit):
    table = village(lit)
    outside = canvas.shot(table)
    assert (outside[HOUSE] == outside[240, 400]).all() and outside[240, 400, 0] > 3 * outside[240, 400, 1]
    table.tokens[0].center_x = 330
    inside = canvas.shot(table)
    table.roofs.visible = False
    assert_same(inside, canvas.shot(table), within=45)
    table.roofs.visible = True
    canvas.shot(table)
    table.tokens[0].center_x = 100
    assert_same(canvas.shot(table), outside)


def test_each_view_fades_its_own_roofs(canvas):
    table = village()
    inside = pp.Viewpoint(party=[table.tokens[1]])
    for _ in range(3):
        whole, faded = (
            canvas.shot(lambda: table.draw(pp.Viewpoint())),
            canvas.shot(lambda: table.draw(inside)),
        )
        assert (whole[HOUSE] == (200, 40, 40)).all()
        assert_differs(faded[HOUSE], whole[HOUSE], pixels=30_000)


def test_a_hole_in_the_art_is_not_a_roof(canvas):
    table = village()
    table.roofs[0].texture, table.tokens[0].position = blob((200, 40, 40)), (490, 150)
    assert tuple(canvas.shot(table)[240, 390]) == (200, 40, 40)


def test_without_a_party_only_shown_tokens_lift_a_roof(canvas):
    table = village()
    table.party, table.game_master = None, False
    assert tuple(canvas.shot(table)[160, 320]) != (200, 40, 40)
    table.tokens[1].hidden = True
    assert tuple(canvas.shot(table)[160, 320]) == (200, 40, 40)


def test_roofs_stay_right_in_lasting_rain(canvas):
    table, twin = village("night"), village("night")
    for frame in range(14):
        for each in (table, twin):
            each.weather[:] = each.weather or [pp.Rain()]
            each.tokens[0].center_x = 330 if 6 < frame < 11 else 100
            each.update()
        picture, pp.settings.retained_layers = canvas.shot(table), False
        assert_same(picture, canvas.shot(twin), within=4)
        pp.settings.retained_layers = True


@pytest.mark.parametrize("lit", LIGHTINGS)
def test_light_leaves_a_rings_colour_alone(canvas, lit):
    day, table = table_of(dressed_token(300, 240), lit="day"), table_of(dressed_token(300, 240), lit=lit)
    table.darkness = 0.9
    table.lights.append(pp.Light(300, 240, bright=20, dim=200, color=(0, 80, 255)))
    picture, plain = canvas.shot(table), canvas.shot(day)
    assert_same(picture[235:245, 345:349], plain[235:245, 345:349])
    assert_differs(picture[230:250, 290:310], plain[230:250, 290:310])
