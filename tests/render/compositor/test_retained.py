"""The frame cache: what it costs, and that a game's own drawing stays right."""

import arcade
import pytest
from pictures import assert_differs, assert_same, read

import arcade_primeperf as pp
from arcade_primeperf._compat.opengl import gl
from demo_game.floor_plan import HEIGHT, WIDTH
from demo_game.keep import garrisoned_keep

pytestmark = pytest.mark.portable


@pytest.fixture(scope="module")
def keep():
    return garrisoned_keep()


@pytest.fixture
def table(keep, canvas, driver):
    canvas.camera = arcade.Camera2D(position=(WIDTH / 2, HEIGHT / 2), zoom=0.4)
    for _ in range(5):  # whatever the last test set moving comes to rest
        canvas.shot(keep)
    yield keep
    for layers in (keep.backdrops, keep.weather, keep.marks, keep.overlays):
        layers.clear()


def settled(canvas, *drawables, **keywords):
    return [canvas.shot(*drawables, **keywords) for _ in range(3)][-1]


def fresh(canvas, *drawables, **keywords):
    pp.settings.retained_layers = False
    picture = canvas.shot(*drawables, **keywords)
    pp.settings.retained_layers = True
    return picture


def test_an_idle_frame_is_one_copy(canvas, table):
    picture = settled(canvas, table)
    counters = pp.counters
    assert (counters.draw_calls, counters.bytes_uploaded, counters.layouts, counters.shadows) == (1, 0, 0, 0)
    assert_same(picture, fresh(canvas, table), within=0)


def test_a_move_shades_few_pixels(canvas, window, table):
    settled(canvas, table)
    table.tokens[0].center_x += 5
    with (query := window.ctx.query(time=False, primitives=False)):
        table.draw()
    copied = 640 * 480 * (window.config.samples > 0)
    assert 0 < query.samples_passed / max(window.config.samples, 1) - copied < 0.2 * 640 * 480


@pytest.mark.parametrize("driver", ["software"], indirect=True)
def test_a_small_image_stretched_over_the_view_is_redrawn_only_in_the_damage(canvas, window, driver):
    table = pp.Tabletop()
    table.tiles.append(arcade.SpriteSolidColor(640, 480, 320, 240, (90, 140, 60)))
    table.tiles.append(arcade.Sprite("assets/creatures/wolf.png", 0.2, 50, 50, 30))
    table.tokens.extend(pp.Token("assets/creatures/wolf.png", 0.1, *at) for at in ((40, 40), (600, 440)))
    settled(canvas, table)
    table.tokens.move(3, 0)
    with (query := window.ctx.query(time=False, primitives=False)):
        kept = canvas.shot(table)
    copied = 640 * 480 * (window.config.samples > 0)
    assert query.samples_passed / max(window.config.samples, 1) - copied < 0.1 * 640 * 480
    assert_same(kept, fresh(canvas, table))


@pytest.mark.parametrize("driver", ["gpu"], indirect=True)
def test_a_pan_over_still_light_draws_no_light(canvas, table):
    settled(canvas, table)
    calls = []
    for _ in range(10):
        canvas.camera.position += (3, 2)
        panned = canvas.shot(table)
        calls.append(pp.counters.draw_calls)
    assert calls.count(7) >= 8  # tiles, grid, walls, doors, tokens, names and notes
    assert_same(panned, fresh(canvas, table), within=0)


def test_animated_light_redraws_within_24_calls(canvas, table):
    before = settled(canvas, table)
    table.update(0.4)
    after = canvas.shot(table)
    assert pp.counters.draw_calls <= 24
    assert_differs(after, before, by=5)
    assert_same(after, fresh(canvas, table))


@pytest.mark.parametrize("place", ["before", "after", "backdrops", "weather", "marks", "overlays"])
def test_a_games_own_sprites_move_freely(canvas, table, place):
    canvas.camera.zoom = 0.15
    own = arcade.SpriteList()
    own.append(arcade.SpriteSolidColor(900, 2900, 900, 900, (255, 255, 0, 160)))
    drawn = {"before": (own, table), "after": (table, own)}.get(place) or (table,)
    if len(drawn) == 1:
        getattr(table, place).append(own)
    before = settled(canvas, *drawn)
    own[0].center_x += 700
    after = canvas.shot(*drawn)
    assert_differs(after, before)
    assert_same(after, fresh(canvas, *drawn))


def test_what_shows_through_the_map_is_never_kept(canvas, table):
    table.tiles[0].alpha = 128
    settled(canvas, table, background=(255, 0, 0, 255))
    picture = canvas.shot(table, background=(0, 0, 255, 255))
    expected = fresh(canvas, table, background=(0, 0, 255, 255))
    table.tiles[0].alpha = 255
    assert_same(picture, expected)


def test_a_tile_map_with_a_hole_is_kept_around_it(canvas, driver):
    table = pp.Tabletop()
    places = [(x, y) for x in range(16, 640, 32) for y in range(16, 480, 32)]
    table.tiles.extend(arcade.SpriteSolidColor(32, 32, x, y, (x % 251, y % 251, 0)) for x, y in places)
    settled(canvas, table)
    assert pp.counters.draw_calls == 1
    hole = table.tiles.pop(100)
    settled(canvas, table)
    assert canvas.shot(table, background=(1, 2, 3, 255))[hole.center_y, hole.center_x].tolist() == [1, 2, 3]


def test_a_minimap_and_the_main_view_are_both_kept(canvas, table):
    minimap = arcade.Camera2D(arcade.LBWH(400, 300, 160, 90), (WIDTH / 2, HEIGHT / 2), zoom=0.05)
    drawn = table, minimap.use, table
    settled(canvas, *drawn)
    assert pp.counters.draw_calls == 2
    table.tokens[-1].center_x += 90
    assert_same(canvas.shot(*drawn), fresh(canvas, *drawn))


def test_a_scissor_is_respected(canvas, table):
    settled(canvas, table)
    for scissor in (arcade.LBWH(101, 55, 300, 200), arcade.LBWH(11, 155, 500, 300), None):
        canvas.camera.scissor = scissor
        settled(canvas, table)
        table.tokens[-1].center_y += 20
        assert_same(canvas.shot(table), fresh(canvas, table))


@pytest.mark.parametrize("dtype", ["f1", "f2"])
def test_an_offscreen_picture_is_kept_whole(window, table, dtype):
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture((320, 200), dtype=dtype)])
    camera = arcade.Camera2D(position=(WIDTH / 2, HEIGHT / 2), zoom=0.3, render_target=target)
    pictures = []
    for pp.settings.retained_layers in (False, True, True, True):
        with camera.activate():
            target.clear()
            table.draw()
        pictures.append(target.read(components=4, dtype=dtype))
    assert read(target).max() > 200 and pictures[0] == pictures[-1]


def test_drawing_a_list_alone_hides_no_change_from_its_table(canvas, table):
    settled(canvas, table)
    table.lights[0].center_x += 90
    canvas.shot(table.lights, table.tokens, table.walls)
    assert_same(canvas.shot(table), fresh(canvas, table))


def test_it_is_right_with_the_scissor_test_off(canvas, table):
    def unscissored():
        gl.glDisable(gl.GL_SCISSOR_TEST)
        table.draw()
        was_left_off = not gl.glIsEnabled(gl.GL_SCISSOR_TEST)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        assert was_left_off

    settled(canvas, unscissored)
    table.lights[0].center_x -= 90
    assert_same(canvas.shot(unscissored), fresh(canvas, table))
