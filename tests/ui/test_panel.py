"""The settings panel, and the backdrop that all panels share."""

import json

import arcade
import numpy as np
import pytest
from desk import Desk, place_of
from pictures import GREY, assert_differs, assert_same
from screens import RATIOS, XServer, needs_x

import arcade_primeperf as pp
from arcade_primeperf.settings import SCALES, SWITCHES, Settings

OUTSIDE = 620, 20
CLEAR = (0, 0, 0, 0)


@pytest.fixture
def desk(window):
    """The window is smaller than the panel, so these also test it shrunk."""
    with Desk(window) as desk:
        desk.press(*desk.installed.keys["panel"])
        desk.game.events.clear()
        yield desk


def at(desk, name, across=0.5):
    return place_of(desk.installed.panel, name, across)


def stripes():
    for x in range(0, 640, 16):
        arcade.draw_rect_filled(arcade.LBWH(x, 0, 8, 480), arcade.color.WHITE)


def test_it_fits_the_window(desk):
    rect = desk.installed.panel.rect
    assert 0 < rect.left < rect.right < 640
    assert 0 < rect.bottom < rect.top < 480


def test_a_click_flips_its_switch_alone(desk):
    for name in SWITCHES:
        desk.click(*at(desk, name))
        assert pp.settings == Settings(**{name: False})
        desk.click(*at(desk, name, 0.05))
    assert pp.settings == Settings()
    assert desk.game.events == []


def test_it_shows_a_change_however_that_was_made(desk):
    before = desk.frame()
    desk.click(*at(desk, "bar_cache"))
    clicked = desk.frame()
    assert_differs(before, clicked)
    desk.press(*desk.installed.keys["bar_cache"])
    assert_same(before, desk.frame())
    pp.settings.bar_cache = False
    assert_same(clicked, desk.frame())
    desk.installed.keys["bar_cache"] = arcade.key.B
    assert_differs(clicked, desk.frame())


@pytest.mark.parametrize("name", SCALES)
def test_a_slider_sets_its_scale_within_its_range(desk, name):
    desk.click(*at(desk, name))
    assert pp.settings == Settings(**{name: 0.55})
    desk.drag(at(desk, name), (0, 0))
    assert getattr(pp.settings, name) == 0.1
    desk.drag(at(desk, name), OUTSIDE)
    assert getattr(pp.settings, name) == 1
    assert desk.game.events == []


def test_a_slider_follows_code_and_leaves_its_value_alone(desk):
    desk.click(*at(desk, "darkness_scale"))
    before = desk.frame()
    pp.settings.darkness_scale = 0.333
    assert_differs(before, desk.frame())
    desk.send("on_mouse_motion", *at(desk, "darkness_scale"), 0, 0)
    assert pp.settings.darkness_scale == 0.333
    desk.drag(at(desk, "darkness_scale"), at(desk, "darkness_scale"))
    assert pp.settings.darkness_scale == 0.55


def test_its_buttons(desk):
    pp.settings.background_scale = pp.settings.darkness_scale = 0.2
    desk.click(*at(desk, "All off"))
    desk.click(*at(desk, "Reset"))
    assert pp.settings == Settings(**dict.fromkeys(SWITCHES, False))
    desk.click(*at(desk, "All on"))
    assert pp.settings == Settings()
    desk.click(*at(desk, "Close"))
    assert desk.game.events == []
    assert (desk.frame() == GREY[:3]).all()
    desk.click(*at(desk, "bar_cache"))
    assert desk.game.events == ["mouse_press", "mouse_release"]
    assert pp.settings.bar_cache


def test_the_game_gets_only_what_began_outside(desk):
    blank = 100, desk.installed.panel.rect.top - 10
    desk.click(*blank)
    desk.send("on_mouse_press", *at(desk, "bar_cache"), arcade.MOUSE_BUTTON_RIGHT, 0)
    desk.send("on_mouse_release", *OUTSIDE, arcade.MOUSE_BUTTON_RIGHT, 0)
    desk.send("on_mouse_scroll", *blank, 0, 1)
    desk.drag(at(desk, "bar_cache"), OUTSIDE)
    assert desk.game.events == []
    desk.drag(OUTSIDE, at(desk, "bar_cache"))
    assert desk.game.events == ["mouse_press", "mouse_drag", "mouse_release"]
    assert pp.settings == Settings()


def test_a_still_panel_is_not_painted_again(desk):
    for _ in range(3):
        desk.frame()
    assert pp.counters.bakes == 0
    assert pp.counters.draw_calls == 2


def test_it_ignores_the_games_camera(desk):
    desk.frame()  # from its second frame on, a sign is drawn from a copy
    plain = desk.frame()
    assert_same(plain, desk.frame(arcade.Camera2D(position=(900, 40), zoom=3).use))


def test_our_panels_blur_when_flat_panels_is_off(desk):
    def ripple():
        return np.ptp(desk.frame(stripes)[462, 60:400], axis=0).max()

    flat = ripple()
    pp.settings.flat_panels = False
    assert ripple() <= 2 < flat


def test_a_flat_panel_is_a_tint_with_round_corners(canvas):
    picture = canvas.shot(lambda: pp.draw_panel(arcade.LBWH(100, 100, 200, 100), (255, 0, 0, 128), radius=30))
    assert pp.counters.draw_calls == 1
    assert_same(picture[104:196, 130:270], np.array([173, 50, 55]), within=1)
    assert (picture[103, 103] == GREY[:3]).all()
    picture[100:200, 100:300] = GREY[:3]
    assert (picture == GREY[:3]).all()


@pytest.mark.parametrize("rect", [arcade.LBWH(100, 100, 200, 100), arcade.LBWH(90, 60, 900, 900)])
def test_a_blurred_panel_averages_what_is_behind_it_and_nothing_else(canvas, rect):
    pp.settings.flat_panels = False
    canvas.shot(lambda: pp.draw_panel(arcade.LBWH(0, 0, 640, 480)), background=arcade.color.RED)
    behind = canvas.shot(stripes)
    picture = canvas.shot(stripes, lambda: pp.draw_panel(rect, CLEAR, radius=0))
    inside = slice(rect.bottom, rect.top), slice(rect.left, min(rect.right, 600))
    assert_same(picture[inside], behind.mean(axis=(0, 1)), within=3)
    assert_same(picture[: rect.bottom], behind[: rect.bottom], within=0)


def test_a_panel_is_in_the_cameras_units(canvas):
    pp.settings.flat_panels = False
    expected = canvas.shot(lambda: pp.draw_panel(arcade.LBWH(320, 240, 200, 100), radius=20))
    canvas.camera.position, canvas.camera.zoom = (1000, 0), 2
    assert_same(expected, canvas.shot(lambda: pp.draw_panel(arcade.LBWH(1000, 0, 100, 50), radius=10)))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (((0, 0, 9, 9),), "rect must be an arcade.Rect"),
        ((arcade.LBWH(0, 0, -9, 9),), "width"),
        ((arcade.LBWH(0, 0, 9, 9), "red"), "color"),
        ((arcade.LBWH(0, 0, 9, 9), None, -1), "radius"),
    ],
)
def test_draw_panel_refuses_a_bad_value(args, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pp.draw_panel(*args)


PLAYER = """
import subprocess, time
import arcade, arcade_primeperf as pp
from desk import Game, place_of
from screens import mouse_to

window = arcade.Window(1280, 720)
window.set_location(0, 0)
panel, game = pp.install(window, app="game").panel, Game()
window.show_view(game)

def do(*actions, until):
    subprocess.run(["xdotool", *map(str, actions)], check=True)
    deadline = time.monotonic() + 20
    while not until():
        assert time.monotonic() < deadline, actions
        window.dispatch_events()
        window.clear()
        window.flip()

def to(x, y):
    return mouse_to(window, x, y)

do(*to(900, 300), "key", "shift+F11", until=lambda: panel.is_open)
assert panel.rect.size == panel._form.root.size, "it should fit without shrinking"
do(*to(*place_of(panel, "hull_meshes")), "click", 1, until=lambda: not pp.settings.hull_meshes)
do("key", "shift+F3", until=lambda: not pp.settings.flat_panels)
slide = *to(*place_of(panel, "darkness_scale")), "mousedown", 1, *to(900, 300), "mouseup", 1
do(*slide, until=lambda: pp.settings.darkness_scale == 1)
do(*to(*place_of(panel, "Close")), "click", 1, until=lambda: not panel.is_open)
assert not {"mouse_press", "mouse_drag", "mouse_release"} & set(game.events), game.events
do("click", 1, until=lambda: "mouse_release" in game.events)
pp.settings.bar_cache = False  # after the last frame
"""


@needs_x
@pytest.mark.parametrize("ratio", RATIOS)
def test_real_clicks_and_keys_are_obeyed_and_saved(tmp_path, ratio):
    with XServer((1280, 720), ratio) as server:
        server.python("-c", PLAYER, XDG_CONFIG_HOME=str(tmp_path))
    saved = json.loads((tmp_path / "game" / "primeperf.json").read_text())["settings"]
    assert saved == {"bar_cache": False, "darkness_scale": 1, "flat_panels": False, "hull_meshes": False}
