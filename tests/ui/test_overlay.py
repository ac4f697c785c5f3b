"""The overlay and its table."""

import re
import time

import pytest
from desk import Desk
from pictures import assert_differs, assert_same
from props import changed, extent

import arcade_primeperf as pp
from arcade_primeperf.render.gl.profiler import Row, profiler
from arcade_primeperf.ui.report import cells, plain


@pytest.fixture
def desk(window):
    with Desk(window) as desk:
        yield desk


def test_it_shows_at_the_right_while_open(desk):
    bare = desk.frame()
    pp.overlay.open()
    shown = desk.frame()
    assert_differs(bare, shown)
    assert_same(bare[:, :240], shown[:, :240], within=0)
    pp.overlay.close()
    assert_same(bare, desk.frame(), within=0)
    assert pp.counters.draw_calls == 0


def test_it_shrinks_to_fit_a_short_window(desk, monkeypatch):
    bare = desk.frame()
    monkeypatch.setattr(profiler, "rows", lambda: [Row(f"Layer {n}", 1, 1, 1, 0) for n in range(40)])
    pp.overlay.open()
    left, bottom, right, top = extent(changed(desk.frame(), bare))
    assert left > 400 and right < 640 and 0 < bottom < 10 and 470 < top < 480


def test_a_switch_shows_in_the_next_frame(desk):
    pp.overlay.open()
    desk.frame()
    pp.settings.bar_cache = False
    switches = desk.frame()[260:385, 260:]
    assert (switches[..., 0] - switches[..., 1] > 90).sum() > 50  # its name, in red


def test_the_snapshot_has_each_row_and_the_switches_that_are_off(desk):
    snow = pp.Snow()

    def game():
        with pp.overlay.section("Minimap"):
            snow.draw()

    pp.settings.bar_cache = False
    pp.overlay.open()
    for _ in range(3):
        desk.frame(game)
    lines = pp.overlay.snapshot().splitlines()
    (minimap,) = (line for line in lines if "Minimap" in line)
    assert minimap.split("|")[-2].strip() == "1"
    assert any("· · Snow" in line for line in lines)
    assert "Switches off: `bar_cache`." in lines


@pytest.mark.parametrize(
    "text",
    [
        "llvmpipe (LLVM 15.0.6, 256 bits)",
        "AMD Radeon RX 6800 (radeonsi, navi21, LLVM 17.0.6, DRM 3.57, 6.8.0-31-generic)",
        "NVIDIA GeForce RTX 3060/PCIe/SSE2",
        "Redrew 100%: on_draw_interface, the game's SpriteList in marks",
        "Step 1: go!",
    ],
)
def test_ordinary_words_need_no_backslashes(text):
    assert plain(text) == text


def test_a_name_is_neither_markup_nor_a_terminal_code():
    name = "![a](http://b) <i> *c* _d_ __e__ `f` a|b &lt; @g :h: www.i \\\x1b\n~j~"
    escaped = r"!\[a\](http\://b) \<i\> \*c\* \_d\_ \_\_e\_\_ \`f\` a\|b \&lt; \@g \:h: www\.i \\ \~j\~"
    assert plain(name) == escaped


def test_closed_it_times_nothing(desk):
    pp.overlay.open()
    pp.overlay.close()
    desk.frame(pp.Snow())
    assert profiler.rows() == []
    assert "Nothing has been timed" in pp.overlay.snapshot()


def test_an_inner_section_is_not_counted_twice():
    rows = [Row("Ambience", 3, 2, 4, 0), Row("Fog", 1, 1, 1, 1), Row("Tiles", 1, 0.5, 1, 0)]
    assert cells(rows)[-1] == ("Total", "4.00", "2.50", "5")


def test_a_click_on_a_switch_flips_it_and_does_not_reach_the_game(desk):
    pp.overlay.open()
    desk.frame()
    for name in ("wall_sprites", "retained_layers"):
        desk.click(*map(round, pp.overlay._switch_rows[name].center))
        assert getattr(pp.settings, name) is False
    assert sum(pp.settings.switches().values()) == 11 and desk.game.events == []
    place = tuple(map(round, pp.overlay._switch_rows["bar_cache"].center))
    pp.overlay.close()
    desk.click(*place)
    assert pp.settings.bar_cache and desk.game.events == ["mouse_press", "mouse_release"]


def test_after_a_flip_it_says_what_that_did_for_a_few_seconds(desk, monkeypatch):
    monkeypatch.setattr("arcade_primeperf.ui.overlay._REFRESH_SECONDS", 0)
    walls = pp.WallList()
    walls.extend(pp.Wall((10 * n, 10), (10 * n, 90)) for n in range(40))
    pp.overlay.open()
    for frame in range(12):
        pp.settings.wall_sprites = frame < 5
        desk.frame(walls)
    title, figures = pp.overlay._flips.lines(time.perf_counter())
    before, after = map(int, re.fullmatch(r"CPU [\d.]+ → [\d.]+ ms, calls (\d+) → (\d+)", figures).groups())
    assert title.startswith("wall_sprites off: ") and after - before == pytest.approx(39, abs=1)
    assert pp.overlay._flips.lines(time.perf_counter() + 10) == []
