"""Hulls against an oracle that shares no code and no method with them: shapely, and a plain descent."""

import arcade
import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures import assert_same
from PIL import Image, ImageDraw
from props import blob, listed, texture

import arcade_primeperf as pp
from arcade_primeperf.geometry.hull import fit_hull, texel_corners
from arcade_primeperf.geometry.meshes import fit_hulls
from arcade_primeperf.render.gl.device import Device
from arcade_primeperf.render.sprites.tiles import TileRenderer
from arcade_primeperf.scene.tracker import extract
from demo_game.keep import art

SQUARE = shapely.box(-0.5, -0.5, 0.5, 0.5)


def drawn(shape, *points, size=(128, 128), **options):
    image = Image.new("1", size)
    getattr(ImageDraw.Draw(image), shape)(points, fill=1, **options)
    return np.asarray(image)


SHAPES = {
    "disc": lambda: drawn("ellipse", 8, 8, 119, 119),
    "disc to the edges": lambda: drawn("ellipse", 0, 0, 127, 127),
    "sword": lambda: drawn("line", 6, 10, 120, 112, width=5),
    "triangle": lambda: drawn("polygon", 10, 20, 118, 40, 50, 115),
    "corner": lambda: drawn("ellipse", -90, -70, 90, 70),
    "wide": lambda: drawn("ellipse", 20, 3, 290, 38, size=(300, 44)),
    "two specks": lambda: drawn("point", 9, 100, 111, 30),
    **{
        name: lambda name=name: np.asarray(art(name).image)[..., 3] > 0
        for name in ("dragon", "wolf", "archer")
    },
}


def outline(visible):
    """Round every visible texel, in the square."""
    padded = np.pad(visible, 1)
    y, x = np.nonzero(visible & ~(padded[1:-1, :-2] & padded[1:-1, 2:]))  # those within a row add nothing
    corners = np.concatenate([np.column_stack([x + dx, y + dy]) for dx in (0, 1) for dy in (0, 1)])
    return shapely.multipoints(corners / visible.shape[::-1] - 0.5).convex_hull


def least_octagon_area(shape):
    """Many random octagons of tangents at once, each improved by nudging its edges' directions."""
    points, dice = np.array(shape.exterior.coords), np.random.default_rng(0)

    def areas(angles):
        angles = np.sort(angles % (2 * np.pi), axis=1)
        turn = np.diff(angles, append=angles[:, :1] + 2 * np.pi)
        cos, sin = np.cos(angles), np.sin(angles)
        reach = (cos[..., None] * points[:, 0] + sin[..., None] * points[:, 1]).max(axis=2)
        along = (np.roll(reach, -1, 1) - reach * np.cos(turn)) / np.maximum(np.sin(turn), 1e-9)
        x, y = reach * cos - along * sin, reach * sin + along * cos
        area = (x * np.roll(y, -1, 1) - y * np.roll(x, -1, 1)).sum(axis=1) / 2
        fits = (np.maximum(abs(x), abs(y)).max(axis=1) <= 0.5 + 1e-9) & (turn.max(axis=1) < 3.14)
        return np.where(fits & (turn.min(axis=1) > 1e-6), area, np.inf)

    angles = np.hstack([np.tile(np.arange(4) * np.pi / 2, (48, 1)), dice.uniform(0, 2 * np.pi, (48, 4))])
    best = areas(angles)
    for spread in np.tile(np.geomspace(3, 0.003, 100), 6):
        tried = angles + dice.normal(0, spread, angles.shape) * (dice.random(angles.shape) < 0.2)
        better = (area := areas(tried)) < best
        angles[better], best[better] = tried[better], area[better]
    return best.min()


def assert_least_hull(visible):
    vertices, shape = fit_hull(texel_corners(visible) / visible.shape[::-1] - 0.5), outline(visible)
    hull = shapely.Polygon(vertices)
    assert len(vertices) == 8
    assert hull.area == pytest.approx(hull.convex_hull.area)
    assert hull.convex_hull.buffer(1e-6).covers(shape)
    assert SQUARE.covers(hull)
    assert hull.area <= 1.03 * least_octagon_area(shape)


def test_the_oracle_finds_the_known_answer_for_a_circle():
    circle = shapely.Point(0, 0).buffer(0.4, quad_segs=32)
    assert least_octagon_area(circle) == pytest.approx(8 * 0.4**2 * np.tan(np.pi / 8), rel=0.003)


@pytest.mark.parametrize("name", SHAPES)
def test_a_hull_is_within_3_percent_of_the_least_and_cuts_nothing(name):
    assert_least_hull(SHAPES[name]())


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 95), st.integers(0, 63)), min_size=1, max_size=30))
def test_so_is_the_hull_of_scattered_texels(texels):
    assert_least_hull(drawn("point", *texels, size=(96, 64)))


@pytest.mark.parametrize("name", SHAPES)
def test_with_its_margin_each_level_holds_the_art_and_stays_in_the_image(name):
    visible = SHAPES[name]()
    for vertices in fit_hulls(visible, np.diag(visible.shape[::-1]), None).vertices:
        assert SQUARE.covers(shapely.Polygon(vertices))
        assert shapely.Polygon(vertices).buffer(1e-6).covers(outline(visible))


@pytest.mark.portable
@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("ring", [None, (255, 0, 0)], ids=["bare", "ringed"])
def test_on_screen_a_hull_cuts_nothing_at_any_size(canvas, name, ring):
    shape = texture(SHAPES[name]()[..., None] * np.array([255, 255, 255, 255]))
    sizes = (9, 23, 41, 57, 80, 131, 190, 260)
    tokens = listed(pp.TokenList)
    for n, size in enumerate(sizes * 2):
        place = 70.3 + 68 * (n % 8), 130.6 + 230 * (n // 8)
        tokens.append(pp.Token(shape.flip_left_right(), size / shape.width, *place, 37 * (n // 8), ring=ring))
    fitted = canvas.shot(tokens)
    pp.settings.hull_meshes = False
    assert_same(fitted, canvas.shot(tokens))


def test_animated_and_video_textures_keep_their_quad(canvas, window):
    frames = arcade.TextureAnimation(
        [arcade.TextureKeyframe(blob()), arcade.TextureKeyframe(blob((1, 2, 3)))]
    )
    video = arcade.Texture(blob().image.copy(), hash="a video with a clear border")
    sprites = arcade.Sprite(blob()), arcade.TextureAnimationSprite(animation=frames), arcade.Sprite(video)
    tiles = listed(pp.TileList, *sprites)
    canvas.shot(tiles)
    window.ctx.default_atlas.update_texture_image(video)
    canvas.shot(tiles)
    pictures = Device.current().sync(extract(tiles), TileRenderer).regions
    assert [pictures[tiles.sprite_slot[sprite]].hulls is not None for sprite in sprites] == [
        True,
        False,
        False,
    ]
