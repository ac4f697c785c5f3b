"""Tokens in rings lie on whole pixels, and software GL draws them from a cache while much moves."""

import random

import arcade
import pytest
from pictures import assert_alike, assert_differs, assert_same
from props import blob, dressed_token

import arcade_primeperf as pp
from arcade_primeperf.render.sprites import token_cache

pytestmark = [
    pytest.mark.usefixtures("driver"),
    pytest.mark.parametrize("driver", ["software"], indirect=True),
]


@pytest.fixture
def canvas(canvas):
    if canvas.window.config.samples:
        pytest.skip("a multisampled window has no token cache")
    canvas.camera = arcade.Camera2D(position=(0, 0), zoom=0.37)
    return canvas


def crowd(lit=False, count=130):
    """The ground is one colour, so that resampling it hides no fault in the tokens."""
    table, dice = pp.Tabletop(), random.Random(1)
    table.tiles.append(arcade.SpriteSolidColor(64, 64, 0, 0, (150, 130, 100)))
    table.tiles[0].scale = 200
    table.tokens.extend(
        dressed_token(dice.uniform(-900, 900), dice.uniform(-700, 700), n) for n in range(count)
    )
    if lit:
        table.darkness = 0.7
        table.lights.append(pp.Light(0, 0, bright=300, dim=900, color=(255, 170, 90)))
    return table


def direct(canvas, table):
    pp.settings.retained_layers = False
    picture = canvas.shot(table)
    pp.settings.retained_layers = True
    return picture


def march(table):
    for place, token in enumerate(table.tokens):
        token.position = token.center_x + 3.3 + place % 3, token.center_y - 1.7


def test_a_ring_keeps_to_whole_pixels_and_plain_art_does_not(canvas):
    canvas.camera = arcade.Camera2D()
    tokens = pp.TokenList()
    tokens.append(token := dressed_token(200, 200))
    whole = canvas.shot(tokens)
    token.position = 200.4, 199.6
    assert_same(canvas.shot(tokens), whole, within=1)
    token.position = 200.6, 200
    assert_same(canvas.shot(tokens)[:, 1:], whole[:, :-1], within=1)
    token.ring, token.position = None, (200, 200)
    whole = canvas.shot(tokens)
    token.position = 200.4, 199.6
    assert_differs(canvas.shot(tokens), whole)


def test_a_marching_crowd_bakes_only_what_is_edited_and_then_settles(canvas):
    table, twin = crowd(), crowd()
    for _ in range(9):
        march(table), march(twin)
        canvas.shot(table)
    march(table), march(twin)
    canvas.shot(table)
    assert pp.counters.bakes <= 5  # those that come into view
    for each in (table, twin):
        march(each)
        for token in each.tokens[:20]:
            token.bars["hp"].value = 1
    picture = canvas.shot(table)
    assert 15 <= pp.counters.bakes <= 25 and pp.counters.draw_calls <= 9
    assert_same(picture, direct(canvas, twin), within=4)
    assert_same([canvas.shot(table) for _ in range(4)][-1], direct(canvas, twin), within=0)


EDITS = [
    lambda table: setattr(table.tokens[0], "name", "A much longer name than before"),
    lambda table: setattr(table.tokens[1], "angle", 40),
    lambda table: setattr(table.tokens[2], "color", (255, 80, 80, 120)),
    lambda table: setattr(table.tokens[3], "hidden", True),
    lambda table: setattr(table.tokens[4], "ring", None),
    lambda table: setattr(table.tokens[5], "ring_pulse", True),
    lambda table: setattr(table.tokens[6], "elevation", 20),
    lambda table: setattr(table.tokens[7], "scale", 1.3),
    lambda table: setattr(table.tokens[8], "texture", blob()),
    lambda table: setattr(table.tokens[9], "visible", False),
    lambda table: setattr(table.tokens[10], "depth", 5000),
    lambda table: setattr(table.tokens[11], "position", (10.5, 20.5)),
    lambda table: table.tokens[12].effects.add("stunned"),
    lambda table: (table.tokens.pop(13), table.tokens.append(dressed_token(0, 0, 77))),
    lambda table: table.tokens.reverse(),
    lambda table: setattr(table.tokens, "alpha", 150),
    lambda table: setattr(table, "darkness", 0.3),
    lambda table: setattr(table, "grid", pp.Grid(100)),
    lambda table: setattr(table, "game_master", False),
]


@pytest.mark.parametrize("lit", [False, True])
def test_every_edit_shows_at_once_under_a_following_camera(canvas, lit):
    table, twin = crowd(lit, 24), crowd(lit, 24)
    bakes = 0
    for edit in [lambda table: None] * 6 + [step for each in EDITS for step in (each, lambda table: None)]:
        canvas.camera.position += (2.3, -1.1)
        for each in (table, twin):
            edit(each)
            each.update(0.1)
        picture, bakes = canvas.shot(table), bakes + pp.counters.bakes
        if twin.darkness and lit:
            assert_alike(picture, direct(canvas, twin), 45, tile=40)
        else:
            assert_same(picture, direct(canvas, twin), within=4)
    assert bakes > 24


def test_a_full_atlas_gives_up_its_oldest_rows(canvas, monkeypatch):
    monkeypatch.setattr(token_cache, "_SIZES", [(512, 256)])
    table, twin = crowd(count=24), crowd(count=24)
    bakes = 0
    for frame in range(30):
        canvas.camera.position += (0.7, 0)
        for each in (table, twin):
            for token in each.tokens[frame % 2 : 12 : 2]:
                token.bars["hp"].value = frame % 9
        picture, bakes = canvas.shot(table), bakes + pp.counters.bakes
        assert_same(picture, direct(canvas, twin), within=4)
    assert bakes * 40 * 45 > 2 * 512 * 256


def test_tokens_that_pack_badly_are_drawn_directly(canvas, monkeypatch):
    monkeypatch.setattr(token_cache, "_SIZES", [(256, 128)])
    monkeypatch.setattr(token_cache, "_FULLEST", 3.0)
    table, twin = crowd(count=24), crowd(count=24)
    for _ in range(12):
        canvas.camera.position += (0.7, 0)
        assert_same(canvas.shot(table), direct(canvas, twin), within=4)


@pytest.mark.parametrize("place", ["hook", "marks"])
def test_a_games_own_drawing_leaves_the_tokens_cached(canvas, place):
    table, twin = crowd(True, 24), crowd(True, 24)
    own = arcade.SpriteList()
    own.append(arcade.SpriteSolidColor(700, 700, 0, 0, (255, 255, 0, 160)))
    for each in (table, twin):
        each.tokens[12].on_draw_interface = (lambda token: own.draw()) if place == "hook" else None
        each.marks += [own] * (place == "marks")
    bakes = [(canvas.shot(table), pp.counters.bakes)[1] for _ in range(9)]
    assert sum(bakes[1:]) >= 20 and bakes[-1] <= 3  # those across the light map's edge
    own[0].center_x += 200
    assert_same(canvas.shot(table), direct(canvas, twin), within=4)


@pytest.mark.parametrize("zoom", [0.8, 1, 1.37, 2])
def test_cached_text_is_exact_at_any_size(canvas, zoom):
    table, twin = crowd(), crowd()
    canvas.camera.zoom = zoom
    for each in (table, twin):
        each.marks.append(arcade.SpriteList())
    bakes = [(canvas.shot(table), pp.counters.bakes)[1] for _ in range(6)]
    assert any(bakes[1:])
    assert_same(canvas.shot(table), direct(canvas, twin))
