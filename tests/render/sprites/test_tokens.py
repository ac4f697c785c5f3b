"""Each thing that a token shows, where people from other tabletops expect it."""

import copy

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
)

import arcade_primeperf as pp

pytestmark = pytest.mark.portable

ART = (120, 60, 160)
CONDITIONS = """blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed
petrified poisoned prone restrained stunned unconscious dead burning bleeding"""


@pytest.fixture
def token():
    """It covers 150 to 250 both ways."""
    return pp.Token(solid(ART), 1, 200, 200)


@pytest.fixture
def tokens(token):
    return listed(pp.TokenList, token)


@pytest.fixture
def interface(canvas, tokens):
    """A function that gives the pixels that differ from the bare token's."""
    bare = canvas.shot(tokens)
    return lambda: changed(canvas.shot(tokens), bare, by=20)


def assert_near(box, expected, by=1):
    assert np.abs(np.subtract(box, expected)).max() <= by, box


def test_a_bare_token_is_a_sprite(canvas, token, tokens):
    assert_same(canvas.shot(tokens), canvas.shot(listed(arcade.SpriteList, token)))


def test_ring_and_background(canvas):
    token = pp.Token(solid(ART, 30), 1, 200, 200, ring=RED, ring_background=BLUE, footprint=100)
    picture = canvas.shot(listed(pp.TokenList, token))
    assert_near(extent(changed(picture)), (150, 150, 250, 250))
    assert changed(picture).sum() == pytest.approx(np.pi * 50**2, rel=0.03)
    assert (
        having(picture, ART)[200, 200] and having(picture, BLUE)[200, 230] and having(picture, RED)[200, 247]
    )


def test_a_ring_lies_over_art_that_fits_it_and_under_art_that_reaches_out(canvas, token, tokens):
    token.ring = RED
    assert having(canvas.shot(tokens), RED)[200, 247]
    token.footprint, token.scale = 100, 1.5
    assert having(canvas.shot(tokens), ART)[200, 247]


def test_a_ring_pulses_only_when_asked_and_updated(canvas, token, tokens):
    token.ring = RED
    still = canvas.shot(tokens)
    tokens.update(0.8)
    assert_same(canvas.shot(tokens), still, within=0)
    token.ring_pulse = True
    bright = canvas.shot(tokens)
    assert_differs(bright, still)
    assert_same(canvas.shot(tokens), bright, within=0)
    tokens.update(0.8)
    assert_same(canvas.shot(tokens), still)


def test_bars_span_the_token_first_at_the_bottom_and_second_at_the_top(canvas, token, tokens, interface):
    token.bars["hp"] = pp.Bar(1, 1, RED)
    assert_near(extent(interface()), (150, 150, 250, 159))
    token.bars.update(mana=pp.Bar(1, 1, BLUE), luck=pp.Bar(1, 1, GREEN))
    picture = canvas.shot(tokens)
    assert (
        having(picture, RED)[154, 200]
        and having(picture, BLUE)[245, 200]
        and having(picture, GREEN)[163, 200]
    )
    del token.bars["hp"]
    assert having(canvas.shot(tokens), BLUE)[154, 200]


def test_any_number_of_bars_stays_inside(canvas, token, tokens, interface):
    token.bars = {str(n): pp.Bar(1, 1, (255, 12 * n, 0)) for n in range(20)}
    assert_near(extent(interface()), (150, 150, 250, 250))
    picture = canvas.shot(tokens)
    assert all(having(picture, bar.color, within=3).sum() > 80 for bar in token.bars.values())


@pytest.mark.parametrize("value", [0, 3, 7.5, 15])
def test_a_bar_is_filled_by_its_value(canvas, token, tokens, value):
    token.bars["hp"] = pp.Bar(1, 1, GREEN)
    canvas.shot(tokens)
    token.bars["hp"].maximum, token.bars["hp"].value = 15, value
    assert having(canvas.shot(tokens), GREEN)[154].sum() == pytest.approx(98 * value / 15, abs=1.5)


def test_health_runs_from_green_to_red(canvas, token, tokens):
    token.bars["hp"] = pp.Bar(10, 10)
    red, green, _ = canvas.shot(tokens)[154, 156]
    assert green > 3 * red
    token.bars["hp"].value -= 9
    red, green, _ = canvas.shot(tokens)[154, 156]
    assert red > 2 * green


def test_a_shared_bar_shows_on_each_token_and_a_copy_on_none(canvas):
    bar = pp.Bar(10, 10, GREEN)
    swarm = listed(pp.TokenList, *(pp.Token(solid(ART), 1, x, 200, bars={"hp": bar}) for x in (200, 400)))
    full = canvas.shot(swarm)
    copy.deepcopy(bar).value = 0
    assert_same(canvas.shot(swarm), full, within=0)
    bar.value = 0
    assert not having(canvas.shot(swarm), GREEN).any()


def test_effects_are_a_fifth_of_a_cell_from_the_top_left_down_and_then_across(token, tokens, interface):
    for count, box in ((1, (150, 230, 170, 250)), (5, (150, 150, 170, 250)), (6, (150, 150, 190, 250))):
        token.effects = CONDITIONS.split()[:count]
        assert_near(extent(interface()), box)
    token.effects, tokens.cell_size = ["prone"], 50
    assert_near(extent(interface()), (150, 240, 160, 250))


def test_each_condition_has_its_own_icon(canvas, token, tokens):
    seen = []
    for name in CONDITIONS.split():
        token.effects = [name]
        seen.append(canvas.shot(tokens)[230:250, 150:170])
        assert all(changed(seen[-1], other, by=40).sum() > 40 for other in seen[:-1]), name


def test_effects_are_an_ordered_set(token):
    token.effects.add("prone")
    token.effects.update(["dead", "prone", blob()])
    token.effects |= {"burning"}
    token.effects -= {"dead"}
    assert list(token.effects) == ["prone", blob(), "burning"]
    assert token.effects & {"prone", "stunned"} == {"prone"}
    with pytest.raises(KeyError):
        token.effects.remove("dead")


def test_a_texture_as_an_effect_and_as_the_overlay(canvas, token, tokens):
    token.effects, token.overlay = [solid(GREEN)], solid(BLUE)
    picture = canvas.shot(tokens)
    assert_near(extent(having(picture, GREEN)), (152, 232, 168, 248))
    assert_near(extent(having(picture, BLUE)), (170, 170, 230, 230))


def test_the_overlay_icon_covers_three_fifths(token, interface):
    token.overlay = "dead"
    left, bottom, right, top = extent(interface())
    assert max(right - left, top - bottom) == pytest.approx(60, abs=4)
    assert_near(((left + right) / 2, (bottom + top) / 2), (200, 200), by=2)


def test_the_name_is_below_and_the_elevation_above(token, interface):
    token.name = "Orc"
    left, bottom, right, top = extent(interface())
    assert 120 < bottom < top <= 150 and abs(left + right - 400) <= 3
    token.name, token.elevation = "", 15
    left, bottom, right, top = extent(interface())
    assert 250 <= bottom < top < 280 and abs(left + right - 400) <= 3


def test_the_interface_stays_upright_on_turned_and_mirrored_art(canvas):
    token = dressed_token(200, 200)
    token.texture, token.size = solid((0, 0, 0, 0)), (100, 100)
    upright = canvas.shot(tokens := listed(pp.TokenList, token))
    token.angle, token.scale_x = 70, -1
    assert_same(canvas.shot(tokens), upright)


@pytest.mark.parametrize("mode", ["always", "hover", "selected", "never"])
def test_display_modes(token, interface, mode):
    token.name, token.bars, token.name_display, token.bar_display = "Orc", {"hp": pp.Bar(1, 1)}, mode, mode
    for token.hovered, token.selected in ((False, False), (True, False), (False, True), (False, False)):
        expected = {"always": True, "hover": token.hovered, "selected": token.selected, "never": False}[mode]
        shown = interface()
        assert (shown[:144].any(), shown[154, 200]) == (expected, expected)


def test_borders_show_disposition_hover_and_selection(canvas, token, tokens):
    colors = [canvas.shot(tokens)[200, 250]]
    for change in (
        {"hovered": True},
        *({"disposition": side} for side in ("friendly", "neutral", "hostile")),
    ):
        setattr(token, *change.popitem())
        colors.append(canvas.shot(tokens)[200, 250])
    token.selected = True
    colors.append(canvas.shot(tokens)[200, 250])
    assert len({tuple(color) for color in colors}) == 6
    token.selected = token.hovered = False
    assert changed(canvas.shot(tokens))[200, 250:].sum() == 2


def test_hidden_is_half_transparent_for_the_game_master_and_absent_for_players(canvas, token, tokens):
    token.hidden, token.name = True, "Assassin"
    assert having(canvas.shot(tokens), np.add(ART, GREY[:3]) / 2, within=2)[200, 200]
    tokens.game_master = False
    assert not changed(canvas.shot(tokens), by=1).any()
    token.hidden = False
    assert having(canvas.shot(tokens), ART)[200, 200]


def test_higher_tokens_are_drawn_later_and_the_list_keeps_its_order(canvas, token, tokens):
    tokens.append(plain := arcade.Sprite(solid(BLUE), 1, 220, 200))
    for token.elevation, color in ((0, BLUE), (5, ART), (-5, BLUE)):
        assert having(canvas.shot(tokens), color)[200, 210]
    assert list(tokens) == [token, plain]


@pytest.mark.parametrize("lit", LIGHTINGS)
@pytest.mark.parametrize("alpha", [255, 128])
def test_art_covers_the_interface_under_it_by_its_alpha(canvas, token, lit, alpha):
    table = table_of(token, pp.Token(solid((*BLUE, alpha)), 1, 250, 150), lit=lit)
    without = canvas.shot(table)
    token.bars["hp"] = pp.Bar(1, 1, WHITE)
    picture = canvas.shot(table)
    assert having(picture, WHITE, within=1)[154, 170]  # unlit
    # An eraser repaints the lit scene, which holds the art and what lies under it. Other art shows itself.
    over = without[154, 230] if lit == "weather" else np.array(BLUE) * without[200, 200] / ART
    assert having(picture, over * alpha / 255 + 255 - alpha, within=3)[154, 230]


@pytest.mark.parametrize("lit", LIGHTINGS)
def test_art_covers_the_grid(canvas, token, lit):
    table = table_of(token, lit=lit)
    without = canvas.shot(table)
    table.grid = pp.Grid(100, color=WHITE)
    lines = changed(canvas.shot(table), without)
    assert lines[120, 198:202].any() and not lines[152:248, 152:248].any()


@pytest.mark.parametrize("lit", LIGHTINGS)
@pytest.mark.parametrize("batching", [True, False])
def test_a_games_own_interface_is_unlit_and_covered_like_ours(canvas, token, lit, batching):
    pp.settings.ui_batching = batching
    table, color = table_of(token, pp.Token(solid(BLUE), 1, 270, 200), lit=lit), [GREEN]
    token.on_draw_interface = lambda it: arcade.draw_lbwh_rectangle_filled(
        it.center_x, it.center_y, 40, 10, color[0]
    )
    for color[0] in (GREEN, GREEN, RED):
        assert extent(having(canvas.shot(table), color[0])) == (200, 200, 220, 210)
    token.visible = False
    assert not having(canvas.shot(table), RED).any()


def test_a_hook_that_raises_leaves_the_next_frame_whole(canvas, token):
    table = table_of(token, dressed_token(250, 200), lit="weather")
    expected = canvas.shot(table)
    token.on_draw_interface = lambda _: 1 / 0
    with pytest.raises(ZeroDivisionError):
        canvas.shot(table)
    token.on_draw_interface = None
    assert_same(canvas.shot(table), expected)


def test_a_tile_map_can_make_tokens():
    level = arcade.load_tilemap(
        ":resources:tiled_maps/test_map_1.json",
        layer_options={"Platforms": {"custom_class": pp.Token}},
        lazy=True,
    )
    assert {type(sprite) for sprite in level.sprite_lists["Platforms"]} == {pp.Token}
