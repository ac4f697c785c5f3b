"""Plain sprites look as they do in a stock list, within 2/255, and better when they are shrunk."""

import arcade
import numpy as np
import pytest
from pictures import assert_differs, assert_same
from PIL import Image
from props import BLUE, GREEN, RED, blob, having, listed, solid, texture

import arcade_primeperf as pp

pytestmark = pytest.mark.portable


@pytest.fixture(params=[pp.TileList, pp.TokenList], ids=lambda kind: kind.__name__)
def kind(request):
    return request.param


def assert_as_stock(canvas, ours, **keywords):
    stock = listed(arcade.SpriteList, *ours)
    stock.color_normalized, stock.blend = ours.color_normalized, ours.blend
    picture = canvas.shot(lambda: ours.draw(**keywords))
    assert_differs(picture, canvas.shot())
    assert_same(picture, canvas.shot(lambda: stock.draw(**keywords)))


def test_a_table_draws_pixel_art_as_stock_does(canvas):
    table = pp.Tabletop()
    table.tiles.append(arcade.Sprite(blob(size=(8, 8)), 20, 200, 200))
    smooth, table.tiles.pixelated = canvas.shot(table), True
    assert_differs(canvas.shot(table), smooth)
    stock = listed(arcade.SpriteList, *table.tiles)
    assert_same(canvas.shot(table), canvas.shot(lambda: stock.draw(pixelated=True)))


def test_opaque_art_blends_again_as_soon_as_it_is_not(canvas, kind):
    under, over = (arcade.Sprite(solid(color), 1, 200 + 40 * n, 200) for n, color in enumerate((RED, BLUE)))
    ours = listed(kind, under, over)
    for target, name, value in (
        (over, "visible", False),
        (over, "visible", True),
        (over, "alpha", 128),
        (over, "alpha", 255),
        (ours, "alpha", 128),
        (ours, "alpha", 255),
        (over, "texture", solid((*BLUE, 128))),
    ):
        canvas.shot(ours)
        setattr(target, name, value)
        assert_as_stock(canvas, ours)


def row(textures, scale=1.25, angle=0):
    return [
        arcade.Sprite(art, scale, 90 + 70 * n, 150 + 170 * (n % 2), angle) for n, art in enumerate(textures)
    ]


@pytest.mark.parametrize("angle", [0, 90, 33])
@pytest.mark.parametrize("scale", [1, 2.37, (-1.5, 1.1), (1, -1)], ids=str)
def test_flipped_turned_and_scaled(canvas, kind, scale, angle):
    art = blob(size=(96, 70))
    turns = "flip_left_right flip_top_bottom rotate_90 rotate_180 rotate_270 transpose transverse".split()  # noqa: SIM905
    textures = [art, *(getattr(art, turn)() for turn in turns)]
    assert_as_stock(canvas, listed(kind, *row(textures, scale, angle)))


def test_tinted_and_translucent(canvas, kind):
    sprites = listed(kind, *row([blob(), solid(), blob(), solid((200, 100, 50, 90))], 2))
    sprites[0].color, sprites[1].alpha, sprites[2].color = (255, 120, 40), 100, (10, 200, 255, 170)
    assert_as_stock(canvas, sprites)
    sprites.color = (200, 255, 120, 180)
    assert_as_stock(canvas, sprites)
    sprites.blend = False
    assert_as_stock(canvas, sprites)


@pytest.mark.parametrize(
    "keywords",
    [
        {"pixelated": True},
        {"pixelated": False},
        {"filter": arcade.gl.NEAREST},
        {"filter": (arcade.gl.LINEAR, arcade.gl.NEAREST)},
        {"blend_function": (arcade.gl.ONE, arcade.gl.ONE)},
        {"blend_function": (arcade.gl.DST_COLOR, arcade.gl.ZERO, arcade.gl.ONE, arcade.gl.ONE)},
    ],
    ids=str,
)
def test_the_keywords_of_draw(canvas, kind, keywords):
    noise = np.random.default_rng(0).integers(0, 256, (16, 16, 4))
    assert_as_stock(canvas, listed(kind, *row([texture(noise), blob()], 4)), **keywords)


def test_every_class_of_sprite(canvas, kind):
    sprites = listed(
        kind,
        arcade.BasicSprite(blob(), 1.5, 100, 100),
        arcade.SpriteSolidColor(120, 40, 300, 100, RED),
        arcade.SpriteCircle(40, GREEN, center_x=200, center_y=300),
        arcade.SpriteCircle(60, BLUE, soft=True, center_x=400, center_y=300),
        arcade.Sprite(center_x=520, center_y=120),
        arcade.Sprite(":resources:images/items/coinGold.png", 1, 540, 380),
        arcade.Sprite(solid(side=1), 30, 60, 400),
    )
    assert_as_stock(canvas, sprites)


def test_a_map_too_large_for_the_atlas_keeps_its_place_in_the_order(canvas):
    wide = texture(np.dstack([*np.mgrid[:300, :1100] % 256, np.full((300, 1100, 2), 255)]))
    under, over = row([blob(), blob()], 3)
    assert_as_stock(canvas, listed(pp.TileList, under, arcade.Sprite(wide, 1, 320, 330), over))


def test_depth(canvas, window, kind):
    sprites = listed(kind, arcade.Sprite(solid(RED), 1, 200, 200), arcade.Sprite(solid(BLUE), 1, 240, 200))
    sprites[0].depth = 10
    with window.ctx.enabled(window.ctx.DEPTH_TEST):
        assert_as_stock(canvas, sprites)
        assert having(canvas.shot(sprites), RED)[200, 220]


def test_each_frame_of_an_animation(canvas, kind):
    frames = [arcade.TextureKeyframe(art, 100) for art in (blob(), solid(RED, 60), blob(size=(50, 120)))]
    sprites = listed(kind, arcade.TextureAnimationSprite(200, 200, 2, arcade.TextureAnimation(frames)))
    for _ in range(4):
        assert_as_stock(canvas, sprites)
        sprites.update_animation(0.101)
    assert sprites[0].texture is frames[1].texture


def test_pixels_rewritten_in_arcades_atlas(canvas, window, kind):
    art = arcade.Texture(blob().image.copy(), hash=f"video in a {kind.__name__}")
    sprites = listed(kind, *row([art, art.flip_left_right()], 2))
    canvas.shot(sprites)
    art.image.paste((*GREEN, 255), (0, 0, 96, 20))  # outside the hull that it had
    window.ctx.default_atlas.update_texture_image(art)
    assert having(canvas.shot(sprites), GREEN).sum() > 10000
    assert_as_stock(canvas, sprites)


def test_a_minimap_rendered_into_arcades_atlas(canvas, window, kind):
    art = arcade.Texture.create_empty(f"minimap in a {kind.__name__}", (80, 60))
    sprites = listed(kind, *row([art], 1))
    for color in (RED, BLUE):
        with sprites.atlas.render_into(art) as framebuffer:
            framebuffer.clear(color=(0, 0, 0, 0))
            arcade.draw_circle_filled(25, 35, 20, color)
        assert having(canvas.shot(sprites), color).sum() > 1000
        assert_as_stock(canvas, sprites)


def test_what_is_rendered_into_arcades_atlas_is_not_read_back(canvas, kind):
    art = arcade.Texture.create_empty(f"render target in a {kind.__name__}", (80, 60))
    sprites = listed(kind, *row([art], 0.3))
    for color in (RED, BLUE, GREEN):
        with sprites.atlas.render_into(art) as framebuffer:
            framebuffer.clear(color=color)
        assert having(canvas.shot(sprites), color).sum() > 300
    assert pp.counters.bytes_uploaded < art.width * art.height * 4 and pp.counters.bakes == 0


def test_a_text_sprite(new_canvas, kind):
    canvas = new_canvas()  # both atlases are then empty, since a place in one decides how texels are rounded
    sprite = arcade.create_text_sprite(f"In a {kind.__name__}", font_size=30)
    sprite.position = 300, 200
    assert_as_stock(canvas, listed(kind, sprite))


def test_art_survives_the_growth_of_the_atlas(canvas, kind):
    sprites = listed(kind, *row([blob()]))
    before = canvas.shot(sprites)
    large = [arcade.Texture(Image.new("RGBA", (700, 700), (n, 9, 9, 255))) for n in range(4)]
    canvas.shot(listed(kind, *row(large)))
    assert_same(canvas.shot(sprites), before, within=0)


@pytest.mark.parametrize("zoom", [0.11, 0.23, 0.4])
def test_shrunken_art_does_not_shimmer(canvas, kind, zoom):
    noise = np.random.default_rng(0).integers(0, 2, (512, 512, 1)) * 255
    sprite = arcade.Sprite(texture(np.dstack([noise] * 3 + [noise * 0 + 255])), zoom, 100, 100)

    def flicker(sprites):
        frames = []
        for step in range(4):
            sprite.center_x = 100 + step * 0.1
            frames.append(canvas.shot(sprites)[80:120, 80:120])
        assert abs(np.mean(frames) - 127.5) < 6
        return abs(np.diff(frames, axis=0)).mean()

    assert flicker(listed(kind, sprite)) < flicker(listed(arcade.SpriteList, sprite)) / 3


def test_shrunken_art_has_no_dark_rim(canvas, kind):
    pixels = np.zeros((256, 256, 4))
    pixels[37:201, 45:219] = 255  # the clear texels are black
    picture = canvas.shot(listed(kind, arcade.Sprite(texture(pixels), 0.13, 100, 100)), background=(255,) * 4)
    assert picture.min() >= 253
