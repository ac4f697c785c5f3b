"""Each of the core's switches, on against off: the same picture, for less work."""

import random

import arcade
import pytest
from pictures import assert_alike, assert_differs, assert_same
from props import LIGHTINGS, blob, changed, dressed_token, extent, furnished_table, listed, table_of

import arcade_primeperf as pp

pytestmark = pytest.mark.portable

BATCHING = ("wall_sprites", "icon_cache", "bar_cache", "effect_cache", "name_cache", "ui_batching")
SWITCHES = (*BATCHING, "hull_meshes", "noise_texture", "light_scale")
# These draw the same thing both ways, but for rounding: the most by which a channel may differ.
LEVELS = {
    **dict.fromkeys(("wall_sprites", "icon_cache", "ui_batching"), 0),
    **dict.fromkeys(("bar_cache", "effect_cache", "name_cache", "hull_meshes"), 1),
}
WORST_TILES = {"noise_texture": 45, "light_scale": 31}  # these approximate: in dB
CAMERAS = [(1, 0), (0.37, 0), (2.6, 31)]


@pytest.fixture(autouse=True)
def every_frame_redrawn():
    pp.settings.retained_layers = False


def on_and_off(canvas, scene, switch):
    on = canvas.shot(scene)
    setattr(pp.settings, switch, False)
    off = canvas.shot(scene)
    setattr(pp.settings, switch, True)
    assert_same(canvas.shot(scene), on, within=0)
    return on, off


def assert_agree(on, off, switch):
    if switch in LEVELS:
        assert_same(on, off, within=LEVELS[switch])
    else:
        left, bottom, right, top = extent(changed(on, on[0, 0]))  # empty ground would flatter the figure
        assert_alike(on[bottom:top, left:right], off[bottom:top, left:right], 35, tile=WORST_TILES[switch])


@pytest.mark.parametrize("switch", SWITCHES)
@pytest.mark.parametrize(("zoom", "angle"), CAMERAS)
@pytest.mark.parametrize("lit", ["night", "weather"])
def test_on_against_off(canvas, switch, zoom, angle, lit):
    canvas.camera.zoom, canvas.camera.angle = zoom, angle
    table = furnished_table(lit)
    table.update(1.7)
    on, off = on_and_off(canvas, table, switch)
    if (switch, angle, lit) == ("hull_meshes", 31, "weather"):
        # Under bright light with weather, three blends can round a pixel further.
        assert_same(on, off, within=3)
        assert changed(on, off, by=3).sum() <= 3
    else:
        assert_agree(on, off, switch)


MISTAKES = {
    "a missing effect": lambda token: token.effects.discard("prone"),
    "a wrong name": lambda token: setattr(token, "name", "Goblin 8"),
    "a halved bar": lambda token: setattr(token.bars["hp"], "value", token.bars["hp"].value / 2),
}


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize(("zoom", "angle"), CAMERAS)
def test_each_comparison_catches_a_small_mistake(canvas, monkeypatch, tmp_path, mistake, zoom, angle):
    table = furnished_table()
    token = table.tokens[3]
    canvas.camera.position, canvas.camera.zoom, canvas.camera.angle = token.position, zoom, angle
    right = canvas.shot(table)
    MISTAKES[mistake](token)
    wrong = canvas.shot(table)
    monkeypatch.chdir(tmp_path)  # for the evidence of these failures
    # From afar, one digit of a name changes less than coarse light does.
    too_coarse = {"light_scale"} if (mistake, zoom) == ("a wrong name", 0.37) else set()
    for switch in set(SWITCHES) - too_coarse:
        with pytest.raises(AssertionError, match=r"pixels differ|worst tile"):
            assert_agree(right, wrong, switch)


@pytest.mark.parametrize("lit", LIGHTINGS)
@pytest.mark.parametrize("uncached", [(), ("bar_cache",), ("effect_cache", "name_cache")], ids=str)
def test_batching_keeps_the_order_of_a_soft_edged_crowd(canvas, lit, uncached):
    dice = random.Random(2)
    crowd = [dressed_token(dice.uniform(60, 580), dice.uniform(60, 420), n) for n in range(60)]
    for token in crowd[::2]:
        token.texture, token.scale, token.ring, token.angle = blob(), 1.3, None, dice.uniform(0, 360)
    for token in crowd[::7]:
        token.alpha, token.selected, token.elevation = 150, True, dice.randint(0, 3)
    crowd[20].on_draw_interface = lambda it: arcade.draw_circle_outline(*it.position, 90, (0, 255, 0), 5)
    table = table_of(*crowd, lit=lit)
    cached = canvas.shot(table)
    for switch in uncached:
        setattr(pp.settings, switch, False)
    on, off = on_and_off(canvas, table, "ui_batching")
    assert_same(on, off, within=0)
    assert_same(on, cached)


def test_all_on_against_all_off(canvas):
    table = furnished_table()
    on = canvas.shot(table)
    pp.settings.set_all(False)
    assert not any(pp.settings.switches().values())
    assert_alike(on, canvas.shot(table), tile=32)


@pytest.mark.parametrize("switch", BATCHING)
def test_switching_on_saves_calls_and_adds_no_work(canvas, switch):
    table, costs = furnished_table(), []
    for state in (False, True):
        setattr(pp.settings, switch, state)
        canvas.shot(table)
        canvas.shot(table)
        costs.append(
            (pp.counters.draw_calls, pp.counters.bytes_uploaded, pp.counters.layouts, pp.counters.bakes)
        )
    off, on = costs
    assert on[0] < off[0]
    assert all(cost <= before for cost, before in zip(on, off, strict=True))


def test_hulls_shade_fewer_pixels(canvas, window):
    # Erasers discard nothing, so all that their meshes cover is counted.
    table = table_of(*(pp.Token(blob(), 2, 120 * n, 200, name="A") for n in (1, 2, 3)), lit="weather")
    shaded = []
    for pp.settings.hull_meshes in (False, True):
        with (query := window.ctx.query(time=False, primitives=False)):
            canvas.shot(table)
        shaded.append(query.samples_passed)
    assert shaded[0] - shaded[1] > 0.35 * 3 * 192**2


def test_the_hull_view_outlines_the_quad(canvas):
    tokens = listed(pp.TokenList, pp.Token(blob(), 2, 200, 200))
    plain = canvas.shot(tokens)
    pp.settings.show_hulls = True
    outlined = canvas.shot(tokens)
    assert_differs(outlined[110:290, 102:106], plain[110:290, 102:106], pixels=170)
    assert_differs(outlined[110:290, 110:290], plain[110:290, 110:290], pixels=300)
