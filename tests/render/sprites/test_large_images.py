"""An image larger than the GPU's texture limit is drawn in pieces, whole and in place."""

import gc

import arcade
import numpy as np
import pytest
from pictures import assert_same
from PIL import Image
from props import BLUE, RED, listed, solid

import arcade_primeperf as pp
from arcade_primeperf.render.gl.device import Device

pytestmark = pytest.mark.portable


def tiles_of(seed, pixels, turn):
    tiles = pp.TileList()
    texture = arcade.Texture(Image.fromarray(pixels), hash=f"large {seed}", hit_box_points=((0, 0),) * 3)
    tiles.append(arcade.Sprite(turn(texture), 1, 300, 200))
    return tiles


@pytest.mark.parametrize("turn", [lambda texture: texture, arcade.Texture.rotate_90])
@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (0.27, 0), (0.7, 20), (0.05, 0), (3, 0)])
def test_pieces_draw_the_picture_of_one_texture(canvas, monkeypatch, zoom, angle, turn):
    blotches = np.random.default_rng(1).integers(0, 256, (140, 170, 3), np.uint8)
    pixels = np.asarray(Image.fromarray(blotches).resize((1700, 1400)).convert("RGBA"))
    canvas.camera = arcade.Camera2D(position=(220, 140), zoom=zoom)
    canvas.camera.angle = angle
    whole = canvas.shot(tiles_of("whole", pixels, turn))
    monkeypatch.setattr(Device.current(), "largest_texture", 1024)
    assert_same(canvas.shot(tiles_of("pieces", pixels, turn)), whole)
    assert pp.counters.draw_calls == 6


def test_an_image_past_this_drivers_own_limit_keeps_its_detail(canvas, window):
    width = window.ctx.info.MAX_TEXTURE_SIZE + 600
    pixels = np.full((64, width, 4), 255, np.uint8)
    pixels[:, width - 100, :3] = 0
    tiles = tiles_of("wide", pixels, lambda texture: texture)
    tiles[0].center_x = 400 - width / 2
    assert np.flatnonzero(canvas.shot(tiles)[200, :390, 0] < 128).tolist() == [300]


def test_repeats_of_a_large_tile_are_one_call_until_another_comes_between(canvas):
    red, blue = solid(RED, 1100), solid(BLUE, 1100)
    tiles = listed(pp.TileList, *(arcade.Sprite(red, 0.1, 100 + 60 * n, 200) for n in range(3)))
    canvas.shot(tiles)
    assert pp.counters.draw_calls == 1
    tiles[1].texture = blue
    assert canvas.shot(tiles)[200, [80, 140, 200]].tolist() == [[*RED], [*BLUE], [*RED]]
    assert pp.counters.draw_calls == 3


def test_an_atlas_reuses_its_room_and_when_full_holds_the_rest_smaller(new_canvas, monkeypatch):
    canvas, tokens = new_canvas(), pp.TokenList()
    monkeypatch.setattr(Device.current(), "largest_texture", 1024)

    def add(number, side):
        texture = arcade.Texture(Image.new("RGBA", (side, side), (number * 9, 200, 0, 255)))
        tokens.append(pp.Token(texture, 20 / side, 20 + 24 * number, 100))

    for number, side in enumerate(range(260, 512, 20)):
        add(number, side)
        canvas.shot(tokens)
        assert pp.counters.bytes_uploaded > side * side * 4  # at its full size
        tokens.clear()
        canvas.shot(tokens)
        gc.collect()
    for number in range(25):  # as many as arcade's atlas of this size holds
        add(number, 200)
    assert canvas.shot(tokens)[100, 20:620:24, 0].tolist() == [*range(0, 225, 9)]
