"""The keys that `install` adds."""

import subprocess
import sys

import pytest
from arcade import key
from desk import Desk
from pictures import assert_differs, assert_same

import arcade_primeperf as pp
from arcade_primeperf.settings import SWITCHES, Settings
from arcade_primeperf.ui.keys import ACTIONS, Keys


@pytest.fixture
def desk(window):
    with Desk(window) as desk:
        yield desk


def test_every_action_has_a_key_of_its_own():
    assert len({Keys()[action] for action in ACTIONS} - {None}) == len(ACTIONS)


@pytest.mark.parametrize("name", SWITCHES)
def test_a_key_flips_its_switch_alone_and_the_game_sees_it(desk, name):
    symbol, modifiers = desk.installed.keys[name]
    desk.press(symbol, modifiers | key.MOD_NUMLOCK | key.MOD_CAPSLOCK)
    assert pp.settings == Settings(**{name: False})
    assert desk.game.events == ["key_press"]


def test_the_key_for_all_turns_them_on_unless_they_all_are(desk):
    desk.press(key.F10)
    assert not any(pp.settings.switches().values())
    pp.settings.bar_cache = True
    desk.press(key.F10)
    assert all(pp.settings.switches().values())


def test_rebinding_takes_the_key_from_its_old_action(desk):
    desk.installed.keys["overlay"] = key.F1
    desk.press(key.F1)
    assert pp.overlay.is_open
    assert pp.settings.wall_sprites
    assert desk.installed.keys["wall_sprites"] is None


@pytest.mark.parametrize(
    "options", [{"keys": {"overlai": key.A}}, {"keys": {"overlay": "A"}}, {"app": "../up"}]
)
def test_a_refused_install_leaves_the_last_one_working(desk, options):
    with pytest.raises((TypeError, ValueError), match="must be"):
        pp.install(desk.window, **options)
    desk.press(key.F1)
    assert not pp.settings.wall_sprites


def test_a_second_install_replaces_the_first(desk):
    desk.installed.panel.open()
    desk.installed = pp.install(desk.window)
    desk.press(key.F1)
    desk.click(100, 400)
    assert not pp.settings.wall_sprites
    assert "mouse_press" in desk.game.events


def test_idle_it_draws_nothing_and_the_legend_comes_and_goes(desk):
    plain = desk.frame()
    assert pp.counters.draw_calls == 0
    desk.press(key.F12, key.MOD_SHIFT)
    assert_differs(plain, desk.frame())
    desk.press(key.F12, key.MOD_SHIFT)
    assert_same(plain, desk.frame(), within=0)


def test_a_flip_is_announced(desk):
    plain = desk.frame()
    desk.press(key.F3)
    assert_differs(plain, desk.frame())


def test_the_gui_is_not_imported_until_the_panel_opens():
    program = """
import sys, arcade, arcade_primeperf as pp
installed = pp.install(arcade.Window(64, 64, visible=False))
print("arcade.gui" in sys.modules, end=" ")
installed.panel.open()
print("arcade.gui" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False True"
