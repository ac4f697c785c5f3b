"""Faults that users of other tabletops have reported.

Those of light and of map files are tested with those. So are blocky icons (test_text.py), display scaling
(test_targets.py) and a switch that costs more than it saves (test_switches.py).
"""

import arcade
import numpy as np
import pytest
from pictures import GREY, assert_differs, assert_same
from props import (
    BLUE,
    GREEN,
    LIGHTINGS,
    RED,
    WHITE,
    blob,
    changed,
    dressed_token,
    extent,
    having,
    listed,
    solid,
    table_of,
    texture,
)

import arcade_primeperf as pp
from arcade_primeperf.render.gl.device import Device

pytestmark = [pytest.mark.portable, pytest.mark.parametrize("lit", LIGHTINGS)]

REMOVALS = {
    "discard": lambda token: token.effects.discard("prone"),
    "remove": lambda token: token.effects.remove("prone"),
    "pop": lambda token: token.effects.pop(),
    "clear": lambda token: token.effects.clear(),
    "subtract": lambda token: token.effects.__isub__({"prone"}),
    "intersect": lambda token: token.effects.__iand__({"dead"}),
    "toggle": lambda token: token.effects.__ixor__({"prone"}),
    "assign": lambda token: setattr(token, "effects", []),
}


def settled(canvas, table):
    """Drawn often enough for every cache to fill."""
    return [canvas.shot(table) for _ in range(3)][-1]


@pytest.mark.parametrize("route", REMOVALS)
def test_an_effect_removed_by_any_route_is_gone(canvas, lit, route):
    table = table_of(dressed_token(200, 200, effects=["prone"]), lit=lit)
    before = settled(canvas, table)
    REMOVALS[route](table.tokens[0])
    assert_same(
        after := canvas.shot(table), canvas.shot(table_of(dressed_token(200, 200, effects=[]), lit=lit))
    )
    assert_differs(before, after)


def test_a_hover_only_bar_shows_a_change_made_while_it_was_hidden(canvas, lit):
    token = dressed_token(200, 200, bars={"hp": pp.Bar(10, 10, GREEN)}, bar_display="hover", hovered=True)
    table = table_of(token, lit=lit)
    settled(canvas, table)
    token.hovered = False
    settled(canvas, table)
    token.bars["hp"].value = 5
    settled(canvas, table)
    token.hovered = True
    assert having(canvas.shot(table), GREEN)[154].sum() == pytest.approx(49, abs=1)


@pytest.mark.parametrize("scale", [0.09, 0.3, 1, 3.7])
def test_art_that_touches_its_edge_takes_nothing_from_its_neighbours_in_the_atlas(canvas, lit, scale):
    y, x = np.mgrid[:100, :100]
    wedge = texture(np.dstack([np.full((100, 100, 3), 255), (x + y < 130) * 255]))
    table = table_of(lit=lit)
    table.tokens.preload_textures([solid((1, 0, 0)), wedge, solid((2, 0, 0))])
    blank = canvas.shot(table, background=(*WHITE, 255))
    table.tokens.extend(pp.Token(wedge, scale, 200.3 + 200 * n, 240.4, 25 * n) for n in (0, 1))
    assert_same(canvas.shot(table, background=(*WHITE, 255)), blank)


@pytest.mark.parametrize(
    "edit", [{"scale": 2.5}, {"scale": 0.4}, {"width": 300}, {"footprint": 260}], ids=str
)
def test_a_rescaled_ringed_token_has_no_stale_hull(canvas, lit, edit):
    token = pp.Token(blob(), 1, 300, 240, ring=RED, footprint=110, name="Orc")
    table = table_of(token, lit=lit)
    settled(canvas, table)
    setattr(token, *next(iter(edit.items())))
    fitted = canvas.shot(table)
    pp.settings.set_all(False)
    assert_same(fitted, canvas.shot(table))


@pytest.mark.parametrize("how", ["kill", "invisible", "hidden", "drag"])
def test_a_token_that_goes_takes_its_interface_and_leaves_the_rest(canvas, lit, how):
    table = table_of(*(dressed_token(150 + 70 * n, 200, n) for n in range(3)), lit=lit)
    table.game_master, token = False, table.tokens[1]
    settled(canvas, table)
    if how == "kill":
        token.kill()
    token.visible, token.hidden = how != "invisible", how == "hidden"
    for token.center_y in (220, 300, 420, 900) if how == "drag" else ():
        canvas.shot(table)
    rest = table_of(*(dressed_token(150 + 70 * n, 200, n) for n in (0, 2)), lit=lit)
    assert_same(canvas.shot(table), canvas.shot(rest))


def test_deleting_the_last_token_leaves_the_map(canvas, lit):
    table = table_of(lit=lit)
    table.tiles.append(arcade.Sprite(blob(), 3, 200, 200))
    bare = canvas.shot(table)
    table.tokens.append(dressed_token(200, 200))
    settled(canvas, table)
    table.tokens.pop()
    assert_same(canvas.shot(table), bare)


def test_translucent_art_is_blended_once(canvas, lit):
    mixed = tuple(round((art * 100 + ground * 155) / 255) for art, ground in zip(WHITE, GREY, strict=False))
    ghost, opaque = (pp.Token(solid(color), 1, 200, 200, name="Ghost") for color in ((*WHITE, 100), mixed))
    assert_same(canvas.shot(table_of(ghost, lit=lit)), canvas.shot(table_of(opaque, lit=lit)))


@pytest.mark.parametrize("layer", ["tiles", "tokens"])
def test_an_image_over_the_gpus_limit_keeps_its_size_and_place(new_canvas, lit, layer):
    canvas = new_canvas()  # the shared window's atlas would stay this wide
    width = Device.current().largest_texture + 1000
    pixels = np.full((40, width, 4), (*BLUE, 255), np.uint8)
    pixels[:, -300:-200] = (*RED, 255)
    table = table_of(lit=lit)
    blank = canvas.shot(table)
    getattr(table, layer).append(arcade.Sprite(texture(pixels), 1, 600 - width / 2, 200))
    picture = canvas.shot(table)
    assert extent(changed(picture, blank)) == (0, 180, 600, 220)
    assert np.allclose(extent(picture[..., 0] > picture[..., 2]), (300, 180, 400, 220), atol=2)


def test_walls_without_lights_leave_the_map_in_sight(canvas, lit):
    table = table_of(lit=lit)
    table.walls.extend(listed(pp.WallList, pp.Wall((0, 100), (640, 100)), pp.Wall((300, 0), (300, 480))))
    table.walls.visible = False
    assert_same(canvas.shot(table), canvas.shot(table_of(lit=lit)))
    assert canvas.shot(table).min() > 30
