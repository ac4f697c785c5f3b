"""One table in several windows, driven as pyglet drives them: nothing here calls `arcade.set_window`."""

import dataclasses
import gc
from collections import Counter
from itertools import permutations

import arcade
import pyglet
import pytest
from pictures import GREY, assert_differs, assert_same, read
from PIL import Image
from props import BLUE, GREEN, RED, guarded_table

import arcade_primeperf as pp
from arcade_primeperf._compat.opengl import gl
from arcade_primeperf._compat.window import before_flip
from arcade_primeperf.render.gl.device import Device
from arcade_primeperf.render.gl.gpu_clock import GpuClock
from arcade_primeperf.render.gl.profiler import profiler

MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)


class Screen(arcade.Window):
    def __init__(self, table, viewpoint, size=(320, 240)):
        super().__init__(*size, visible=False, antialiasing=False)
        self._enable_event_queue = False  # as while the event loop runs
        self.table, self.viewpoint = table, viewpoint
        self.camera = arcade.Camera2D(position=(320, 240), zoom=size[0] / 640)

    def on_draw(self):
        self.clear(color=GREY)
        self.camera.use()
        self.table.draw(self.viewpoint)

    def frame(self):
        """What it shows at the flip. `pp.counters` has the cost."""
        pictures = []
        before_flip(self).append(lambda: pictures.append(read(self.ctx.screen)))
        pp.counters.reset()
        self.draw(0)
        before_flip(self).pop()
        assert self.ctx.error is None
        return pictures[0]


@pytest.fixture
def screen(window):
    opened = []

    def open_screen(*arguments):
        opened.append(Screen(*arguments))
        return opened[-1]

    yield open_screen
    for each in opened:
        each.close()
    window.switch_to()


class Square(pp.Layer):
    def render(self, view):
        arcade.draw_lbwh_rectangle_filled(20, 20, 60, 60, RED)


def marked_table():
    table = guarded_table()
    table.overlays.append(Square())  # arcade's own drawing must find the window too
    return table


def play(table, turn):
    table.tokens[1].center_y = 330 + 10 * turn
    table.tokens[0].bars["hp"].value = turn
    table.walls[0].open = turn % 2 == 1


def test_windows_open_and_close_in_any_order(screen):
    looks = [(MASTER, (320, 240)), (PLAYERS, (400, 300)), (PLAYERS, (320, 240))]
    expected = {}
    for n, look in enumerate(looks):
        alone = screen(None, *look)
        for turn in range(3):
            alone.table = marked_table()
            play(alone.table, turn)
            expected[n, turn] = alone.frame()
        alone.close()
    assert_differs(expected[0, 0], expected[2, 0])

    table = marked_table()
    for order in list(permutations(range(3)))[::2]:
        screens = {n: screen(table, *look) for n, look in enumerate(looks)}
        for turn, closing in enumerate(order):
            play(table, turn)
            for n, each in screens.items():
                assert_same(each.frame(), expected[n, turn])
            screens.pop(closing).close()


def test_two_windows_cost_no_more_than_each_alone(screen, driver):
    def costs(*viewpoints):
        table = guarded_table()
        screens, spent = [screen(table, viewpoint) for viewpoint in viewpoints], []
        for each in screens:
            each.switch_to()
            Device.current().is_software = driver == "software"
        for frame in range(12):
            if frame in (6, 7, 8):
                play(table, frame)
            for each in screens:
                each.camera.position += (3 * (frame > 9), 0)
            frames = [(each.frame(), dataclasses.asdict(pp.counters))[1] for each in screens]
            spent.append(sum(map(Counter, frames), Counter()))
        return spent

    both = costs(MASTER, PLAYERS)
    for together, first, second in zip(both, costs(MASTER), costs(PLAYERS), strict=True):
        assert together <= first + second
    assert set(both[5]) == {"draw_calls"}


def test_each_event_finds_its_own_window(screen):
    first, second, found = screen(None, None), screen(None, None), []
    first.push_handlers(on_key_press=lambda *_: found.append((arcade.get_window(), arcade.Camera2D().width)))
    first.dispatch_event("on_key_press", 0, 0)
    assert (found, arcade.get_window()) == ([(first, 320)], second)


def test_a_window_may_open_and_close_another_while_it_draws(screen):
    first = screen(guarded_table(), PLAYERS)
    expected, others = first.frame(), []
    first.push_handlers(on_refresh=lambda _: others.append(screen(first.table, MASTER)))
    assert_same(first.frame(), expected)
    first.pop_handlers()
    others[0].frame()
    first.push_handlers(on_draw=lambda: others[0].close())
    assert_same(first.frame(), expected)


def test_a_closed_window_is_left_alone(window, screen):
    closing, updates = Screen(guarded_table(), MASTER), []
    closing.push_handlers(on_update=updates.append)
    closing.frame()
    closing.close()
    assert closing._dispatch_frame not in [
        item.func for item in pyglet.clock.get_default()._schedule_interval_items
    ]
    del closing
    gc.collect()
    assert not arcade.get_window().closed


def test_a_closed_window_leaves_no_textures_in_the_others(screen):
    def textures():
        staying.switch_to()
        return sum(map(gl.glIsTexture, range(first, first + 20_000)))

    staying = screen(guarded_table(), MASTER)
    staying.frame()
    mark = staying.ctx.texture((1, 1))  # Mesa counts names upwards, so earlier tests may have used many
    first = mark.glo.value
    before = textures()
    leaving = screen(staying.table, PLAYERS)
    leaving.frame()
    assert textures() > before + 10
    leaving.close()
    assert textures() <= before


@pytest.mark.parametrize("own_atlas", [False, True])
def test_pixels_that_a_game_rewrites_show_in_every_window(screen, own_atlas):
    def colors():
        return {tuple(each.frame()[120, 160]) for each in screens}

    table, art = pp.Tabletop(), arcade.Texture(Image.new("RGBA", (8, 8), RED), hash=f"video {own_atlas}")
    screens = [screen(table, MASTER)]
    table.tiles = pp.TileList(atlas=arcade.DefaultTextureAtlas((64, 64)) if own_atlas else None)
    atlas = table.tiles.atlas
    table.tiles.append(arcade.Sprite(art, 20, 320, 240))
    screens.append(screen(table, PLAYERS))
    assert colors() == {RED}
    art.image.paste((*GREEN, 255), (0, 0, 8, 8))
    atlas.update_texture_image(art)
    assert colors() == {GREEN}
    with atlas.render_into(art):
        arcade.draw_lbwh_rectangle_filled(0, 0, 8, 8, BLUE)
    assert colors() == {BLUE}
    screens.pop(0).close()
    screens.append(screen(table, PLAYERS))
    assert colors() == {BLUE}


def test_the_overlay_shows_in_one_window_and_times_both(screen):
    table = guarded_table()
    master, players = screens = screen(table, MASTER, (640, 480)), screen(table, PLAYERS, (640, 480))
    plain = [each.frame() for each in screens]
    for each in screens:
        pp.install(each)
    master.dispatch_event("on_key_press", arcade.key.F12, 0)
    for _ in range(4):
        pictures = [each.frame() for each in screens]
    assert_differs(pictures[0], plain[0])
    assert_same(pictures[1], plain[1])
    assert len(profiler.frames) == 3
    players.switch_to()
    assert len(Device.current().shared(GpuClock)._pending) < 20
    players.dispatch_event("on_mouse_press", *pp.overlay._switch_rows["retained_layers"].center, 1, 0)
    assert pp.settings.retained_layers

    master.close()
    assert not pp.overlay.is_open
    players.dispatch_event("on_key_press", arcade.key.F12, 0)
    assert_differs(players.frame(), plain[1])
