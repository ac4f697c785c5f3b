"""What a moving camera and moving light cost, and how near their frames are to the direct path's."""

import gc

import arcade
import numpy as np
import pytest
from pictures import assert_alike, assert_differs, assert_same
from props import blob, solid

import arcade_primeperf as pp
from arcade_primeperf.render.gl.targets import Target
from demo_game.floor_plan import HEIGHT, WIDTH
from demo_game.keep import garrisoned_keep

pytestmark = [pytest.mark.portable, pytest.mark.usefixtures("driver")]
in_software = pytest.mark.parametrize("driver", ["software"], indirect=True)
PIXELS = 640 * 480
MOVES = {
    "scroll": lambda camera, n: (camera.position + np.array([23 - n, 11]) / camera.zoom, camera.zoom),
    "follow": lambda camera, n: (camera.position + np.array([17.3, -9.71]), camera.zoom),
    "zoom": lambda camera, n: (camera.position + np.array([-5.0, 3.0]), camera.zoom * 1.02),
}


@pytest.fixture
def tables(canvas):
    """One to draw as usual, and a twin to draw directly, since a direct frame would empty the caches."""
    canvas.camera = arcade.Camera2D(position=(WIDTH / 2, HEIGHT / 2), zoom=0.5)
    return garrisoned_keep(), garrisoned_keep()


def direct(canvas, table):
    pp.settings.retained_layers = False
    picture = canvas.shot(table)
    pp.settings.retained_layers = True
    return picture


def move(canvas, name, frame=0):
    position, canvas.camera.zoom = MOVES[name](canvas.camera, frame)
    canvas.camera.position = tuple(position)


def shaded(canvas, table):
    """The share of the view that one frame's shaders cover."""
    if canvas.window.config.samples:
        pytest.skip("a multisampled window is filled by drawing, and has no ground cache")
    with (query := canvas.window.ctx.query(time=False, primitives=False)):
        canvas.shot(table)
    return query.samples_passed / PIXELS


@pytest.mark.parametrize("name", MOVES)
@pytest.mark.parametrize("scene", ["still", "animated", "rain", "players", "edge"])
def test_frames_in_motion_are_near_and_then_settle(canvas, tables, name, scene):
    for table in tables:
        table.weather += [pp.Rain()] * (scene == "rain")
        if scene == "players":
            table.party, table.game_master = list(table.tokens)[:3], False
    canvas.camera.position += (1100 * (scene == "edge"), 0)
    calls = []
    for frame in range(24):
        move(canvas, name, frame)
        for table in tables:
            table.tokens[frame % 5].center_x += 7
            table.update((scene in ("animated", "rain")) / 60)
        picture = canvas.shot(tables[0])
        calls.append(pp.counters.draw_calls)
        assert_alike(picture, direct(canvas, tables[1]), 30, tile=40 if name == "scroll" else 22)
    assert np.median(calls) <= 24 + ((scene, name) == ("rain", "scroll"))  # docs/performance.md has this miss
    picture = [canvas.shot(tables[0]) for _ in range(4)][-1]
    assert_same(picture, direct(canvas, tables[1]))


@pytest.mark.parametrize("weather", [[], [pp.Rain]])
def test_light_that_never_rests_is_within_4_levels_in_every_frame(canvas, tables, weather):
    before = None
    for table in tables:
        table.weather += [kind() for kind in weather]
    for _ in range(10):
        for table in tables:
            table.update(0.05)
        picture = canvas.shot(tables[0])
        assert_same(picture, direct(canvas, tables[1]), within=4)
        if before is not None:
            assert_differs(picture, before, by=5)
        before = picture


@in_software
def test_a_scroll_shades_only_what_comes_into_view(canvas, tables):
    shares = []
    for _ in range(12):
        canvas.camera.position += (10, 6)
        shares.append(shaded(canvas, tables[0]))
    assert np.median(shares) < 0.2


@in_software
def test_the_ground_is_resampled_only_while_the_camera_slides(canvas, tables):
    if canvas.window.config.samples:
        pytest.skip("a multisampled window has no ground cache")
    differences = []
    for _ in range(6):
        move(canvas, "follow")
        differences.append(abs(canvas.shot(tables[0]) - direct(canvas, tables[1])).max())
    assert differences[0] == 0 and differences[-1] > 4


@in_software
@pytest.mark.parametrize("place", ["hook", "marks"])
def test_a_games_own_drawing_leaves_the_ground_cached(canvas, tables, place):
    for table in tables:
        own = arcade.SpriteList()
        own.append(arcade.SpriteSolidColor(80, 80, WIDTH / 2, HEIGHT / 2, (255, 255, 0, 160)))
        if place == "hook":
            table.tokens[0].on_draw_interface = lambda token, own=own: own.draw()
        else:
            table.marks.append(own)
        for token in table.tokens:
            token.ring = None  # which keeps it out of the token cache
        table.tokens.cell_size, table.party, table.game_master = None, list(table.tokens)[:1], False
    assert [shaded(canvas, tables[0]) for _ in range(5)][-1] < 0.5
    assert_same(canvas.shot(tables[0]), direct(canvas, tables[1]))


@pytest.mark.parametrize("name", MOVES)
def test_an_edit_to_the_ground_shows_at_once_in_motion(canvas, tables, name):
    for table in tables:
        table.tiles.append(arcade.Sprite(blob(), 2, WIDTH / 2, HEIGHT / 2))
    for frame in range(12):
        move(canvas, name)
        for table in tables:
            table.tiles[-1].center_x += 90 * (frame > 4)
            table.tiles[0].color = (255, 255, 255) if frame < 8 else (120, 255, 120)
            table.walls[0].open, table.darkness = frame > 6, 0.8 if frame < 10 else 0.3
        assert_alike(canvas.shot(tables[0]), direct(canvas, tables[1]), 30, tile=22)


def test_pixel_art_is_never_resampled(canvas):
    table, twin = pp.Tabletop(), pp.Tabletop()
    for each in (table, twin):
        each.tiles.append(arcade.Sprite(blob(), 12, 320, 240))
        each.tiles.insert(0, arcade.Sprite(solid(), 40, 320, 240))
        each.tiles.pixelated = True
    for _ in range(6):
        move(canvas, "follow")
        assert_same(canvas.shot(table), direct(canvas, twin), within=0)


def test_a_games_sprite_stays_on_the_ground_in_motion(canvas):
    """Their centroids are compared: the tile's spot, and a stock sprite that lies just where it does."""
    table, own = pp.Tabletop(), arcade.SpriteList()
    table.tiles.append(arcade.SpriteSolidColor(3000, 3000, 320, 240, (0, 0, 0)))
    table.tiles.append(arcade.Sprite(blob(), 1, 400, 200))
    own.append(arcade.Sprite(blob(), 1, 400, 200))

    def centroid(picture):
        weights = picture.sum(axis=2)
        return np.tensordot(np.indices(weights.shape), weights) / weights.sum()

    for name in ["follow"] * 6 + ["zoom"] * 6:
        move(canvas, name)
        ours, stock = (centroid(canvas.shot(each, background=(0, 0, 0, 255))) for each in (table, own))
        assert abs(ours - stock).max() < 0.1


@in_software
def test_the_caches_keep_to_their_budget(canvas, window, tables):
    def texels():
        window.ctx.gc()
        return sum(target.size[0] * target.size[1] for target in gc.get_objects() if type(target) is Target)

    direct(canvas, tables[1])
    gc.collect()
    before = texels()
    for name in ["scroll"] * 12 + ["follow"] * 30:
        move(canvas, name)
        canvas.shot(tables[0])
    margined = (640 * 1.24 + 192) * (480 * 1.24 + 192)
    token_cache = 2 * 1024 * 512
    assert PIXELS < texels() - before < 2 * margined + 4 * PIXELS + token_cache


@pytest.mark.parametrize("translucent", ["list", "tile"])
def test_overexposed_translucent_tiles_look_the_same_in_moving_light(canvas, translucent):
    def make():
        table = pp.Tabletop()
        table.tiles.append(arcade.SpriteSolidColor(640, 480, 320, 240, (20, 20, 20)))
        table.tiles.append(arcade.SpriteSolidColor(300, 300, 320, 240))
        (table.tiles if translucent == "list" else table.tiles[1]).alpha = 128
        table.lights.append(pp.Light(320, 240, bright=300, color=(255, 90, 0), animation="torch", seed=0))
        return table

    table, twin = make(), make()
    for _ in range(8):
        table.update(), twin.update()
        assert_same(canvas.shot(table), direct(canvas, twin), within=4)


@pytest.mark.parametrize("has_map", [True, False])
@pytest.mark.parametrize("zoom", [0.5, 1, 2.5])
def test_tile_edges_on_pixel_centres_fall_the_same_way_in_the_cache(canvas, has_map, zoom):
    def make():
        table = pp.Tabletop()
        table.tiles.extend([arcade.SpriteSolidColor(2000, 2000, 320, 240, (20, 20, 20))] * has_map)
        table.tiles.extend(arcade.SpriteSolidColor(41, 142 + n, 220 + 43 * n, 240) for n in range(6))
        return table

    table, twin = make(), make()
    canvas.camera = arcade.Camera2D(position=(320, 240), zoom=zoom)
    for frame in range(8):
        canvas.camera.position += (3 / zoom, 5 / zoom)
        table.lights.darkness = twin.lights.darkness = frame / 20
        assert_same(canvas.shot(table), direct(canvas, twin), within=4)


@pytest.mark.parametrize("cause", ["pixelated", "contrast"])
def test_what_would_magnify_rounding_is_exact_in_moving_light(canvas, tables, cause):
    for table in tables:
        table.weather.append(pp.Rain())
        table.tiles.pixelated = cause == "pixelated"
        table.lights.append(pp.Light(WIDTH / 2, HEIGHT / 2, bright=400, contrast=0.6 * (cause == "contrast")))
    for _ in range(8):
        for table in tables:
            table.update(0.05)
        assert_same(canvas.shot(tables[0]), direct(canvas, tables[1]))
