"""Several views of one table each keep their own caches, and give them up when they go."""

import gc
from typing import NamedTuple

import arcade
import pytest
from pictures import GREY, assert_differs, assert_same, read
from props import guarded_table

import arcade_primeperf as pp

KINDS = ("texture", "framebuffer", "buffer", "program", "vertex_array", "geometry")


class View(NamedTuple):
    camera: arcade.Camera2D
    game_master: bool
    party: tuple = (0,)  # places in the table's tokens

    def draw(self, table):
        table.game_master, table.party = self.game_master, [table.tokens[n] for n in self.party]
        with self.camera.activate():
            arcade.get_window().ctx.active_framebuffer.clear(color=GREY, viewport=self.box)
            table.draw()

    def picture(self, table):
        self.draw(table)
        left, bottom, width, height = self.box
        target = self.camera.render_target or arcade.get_window().ctx.screen
        return read(target)[bottom : bottom + height, left : left + width]

    @property
    def box(self):
        return tuple(map(int, self.camera.viewport.lbwh))


def pane(n):
    """One of eight that fill the window."""
    viewport = arcade.LBWH(n % 4 * 160, n // 4 * 240, 160, 240)
    return arcade.Camera2D(viewport, position=(300 + 5 * n, 240), zoom=0.3 + 0.02 * n)


def offscreen(ctx, n):
    """All are of one size, so that only the framebuffer tells them apart."""
    target = ctx.framebuffer(color_attachments=[ctx.texture((160, 240))])
    return arcade.Camera2D(position=(300 + 5 * n, 240), zoom=0.35, render_target=target)


PARTIES = [(0,), (1,), (2,), (0, 1), (1, 2), (0, 2), (0, 1, 2), ()]
ARRANGEMENTS = {
    "eight panes": lambda ctx: [View(pane(n), n % 2 == 0) for n in range(8)],
    "a party each": lambda ctx: [View(pane(n), n in (3, 6), party) for n, party in enumerate(PARTIES)],
    "two on one viewport": lambda ctx: [View(pane(0), True), View(pane(0), False)],
    "two parties on one viewport": lambda ctx: [View(pane(0), False, (0,)), View(pane(0), False, (2,))],
    "offscreen": lambda ctx: [View(offscreen(ctx, n), n % 2 == 0) for n in range(8)],
}


@pytest.fixture(params=ARRANGEMENTS)
def views(request, window):
    return ARRANGEMENTS[request.param](window.ctx)


def draw_frames(table, views, frames=1):
    for _ in range(frames):
        for view in views:
            view.draw(table)


def made(ctx):
    return {kind: getattr(ctx.stats, kind)[0] for kind in KINDS}


def live_textures(ctx):
    for _ in range(2):
        gc.collect()
        ctx.gc()
    created, freed = ctx.stats.texture
    return created - freed


def test_an_idle_frame_builds_nothing(window, views):
    table = guarded_table()
    draw_frames(table, views, 4)
    before = made(window.ctx)
    pp.counters.reset()
    draw_frames(table, views, 2)
    spent = {name: getattr(pp.counters, name) for name in ("bytes_uploaded", "layouts", "shadows")}
    spent |= {kind: count - before[kind] for kind, count in made(window.ctx).items()}
    assert {name: count for name, count in spent.items() if count} == {}


def test_each_view_shows_what_it_would_alone(views):
    def play(table):
        table.tokens[1].center_y += 30
        table.tokens[0].bars["hp"].value = 9
        table.walls[0].open = True
        table.walls.door_icon_size = 0  # one party would remember what another has seen of the door

    table = guarded_table()
    for edit in (lambda table: None, play):
        edit(table)
        frames = [[view.picture(table) for view in views] for _ in range(3)]
        assert_differs(*frames[0][:2])
        for n, view in enumerate(views):
            edit(fresh := guarded_table())
            alone = view.picture(fresh)
            for pictures in frames:
                assert_same(pictures[n], alone)


@pytest.mark.parametrize("place", ["pane", "offscreen"])
def test_a_view_that_is_no_longer_drawn_gives_up_its_textures(window, place):
    table, staying = guarded_table(), View(pane(0), False)
    leaving = View(pane(5) if place == "pane" else offscreen(window.ctx, 5), False)
    draw_frames(table, [staying], 4)
    alone = live_textures(window.ctx)
    draw_frames(table, [staying, leaving], 4)
    assert live_textures(window.ctx) > alone
    draw_frames(table, [staying], 300)
    assert live_textures(window.ctx) <= alone


def test_a_viewport_that_keeps_changing_size_piles_up_no_textures(window):
    table, counts = guarded_table(), []
    for frame in range(120):
        camera = arcade.Camera2D(arcade.LBWH(0, 0, 100 + frame, 220 - frame), position=(320, 240), zoom=0.4)
        View(camera, False).draw(table)
        if frame % 30 == 29:
            counts.append(live_textures(window.ctx))
    assert max(counts[1:]) <= counts[0]
