"""The demo as a player meets it."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from pictures import assert_differs, read
from screens import RATIOS, XServer, needs_x

import arcade_primeperf as pp
from demo_game.view import KeepView


@pytest.fixture
def view(window):
    view = KeepView(window, seed=0, autoplay=False)
    window.show_view(view)
    yield view
    window.hide_view()


@needs_x
@pytest.mark.parametrize("ratio", RATIOS)
def test_a_whole_game_with_a_real_mouse_and_keyboard(ratio):
    with XServer((800, 450), ratio) as server:
        assert "played to" in server.python(
            Path(__file__).parents[1] / "support" / "played_demo.py", 800, 450
        )


def test_while_the_player_thinks_nothing_is_built_again(view):
    for _ in range(4):
        pp.counters.reset()
        view.on_update(1 / 60)
        view.hud.draw()
    assert (pp.counters.draw_calls, pp.counters.bytes_uploaded) == (1, 0)


def test_each_sky_shows(window, view):
    pictures = []
    while not pictures or view.showcase.sky.name != "Rain":
        view.on_draw()
        pictures.append(read(window.ctx.screen))
        view.showcase.next_sky()
    for picture in pictures[:-1]:
        assert_differs(picture, pictures[-1], pixels=200)


@pytest.mark.parametrize("extra", [[], ["--game-master"]])
def test_the_command_plays_headless_and_reports(tmp_path, extra):
    picture = tmp_path / "demo.png"
    options = ["--headless", "--size", "480x270", "--frames", "4", "--screenshot", picture, *extra]
    ran = subprocess.run(
        [sys.executable, "-m", "arcade_primeperf", "demo", *options], capture_output=True, text=True
    )
    assert "| Token interface" in ran.stdout, ran.stderr
    assert ("| Walls" in ran.stdout) == bool(extra)
    assert picture.stat().st_size > 50_000


def test_no_run_of_clicks_and_keys_breaks_it(window, view):
    dice, struck = random.Random(0), set()
    for _ in range(1500):
        view = window.current_view
        x, y = dice.uniform(0, window.width), dice.uniform(0, window.height)
        if dice.random() < 0.5:
            x, y = view.camera.project(dice.choice(view.fight.initiative or view.fight.heroes).middle())
        button, reach = dice.choice([1, 1, 1, 4]), dice.choice([0, 0, 0, 30])
        view.controls.on_mouse_motion(x, y, 0, 0)
        view.controls.on_mouse_press(x, y, button, 0)
        view.controls.on_mouse_drag(x + reach, y, reach, 0, button, 0)
        view.controls.on_mouse_release(x + reach, y, button, 0)
        view.on_key_press(ord(dice.choices("123 gar.", [9, 9, 9, 5, 1, 0.5, 0.1, 40])[0]), 0)
        for _ in range(dice.randint(0, 5)):
            view.on_update(0.1)
        struck.add(view.commander.has_struck)
    assert struck == {False, True}
