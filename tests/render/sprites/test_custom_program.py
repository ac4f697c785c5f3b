"""A list with a shader program of the game's own draws its art with it."""

import gc

import arcade
import pytest
from pictures import assert_differs, assert_same
from props import blob, dressed_token, listed, solid, table_of

import arcade_primeperf as pp

GREEN = (0, 255, 0)


@pytest.fixture
def program(window):
    shaders = {
        f"{stage}_shader": window.ctx.shader_inc(
            arcade.resources.resolve(f":system:shaders/sprites/{name}").read_text()
        )
        for stage, name in (
            ("vertex", "sprite_list_geometry_vs.glsl"),
            ("geometry", "sprite_list_geometry_cull_geo.glsl"),
        )
    }
    fragment = """#version 330
    uniform sampler2D sprite_texture; uniform vec4 spritelist_color;
    in vec2 gs_uv; in vec4 gs_color; out vec4 color;
    void main() { color = vec4(0, 1, 0, texture(sprite_texture, gs_uv).a) * gs_color * spritelist_color; }"""
    made = window.ctx.program(**shaders, fragment_shader=fragment)
    made["sprite_texture"], made["uv_texture"] = 0, 1
    return made


@pytest.mark.parametrize("kind", [pp.TileList, pp.TokenList])
@pytest.mark.parametrize("where", ["program", "data"])
def test_it_draws_as_a_stock_list_with_that_program(canvas, program, kind, where):
    sprites = [arcade.Sprite(blob(), 1.5, 200 + 70 * n, 240, 20 * n) for n in range(3)]
    ours, stock = listed(kind, *sprites), listed(arcade.SpriteList, *sprites)
    plain = canvas.shot(ours)
    stock.data.program = program
    (ours if where == "program" else ours.data).program = program
    assert_differs(canvas.shot(ours), plain)
    sprites[0].center_y += 50
    sprites[1].remove_from_sprite_lists()
    assert_same(canvas.shot(ours), canvas.shot(stock), within=0)


def test_a_table_lights_it_and_keeps_its_secrets(canvas, program):
    table = table_of(dressed_token(150, 240), dressed_token(450, 240, hidden=True), lit="day")
    table.tiles.append(arcade.Sprite(solid((150, 130, 100)), (6.4, 4.8), 320, 240))
    table.game_master = False
    plain = canvas.shot(table)
    table.tokens.program = program
    picture = [canvas.shot(table) for _ in range(5)][-1]
    assert tuple(picture[240, 150]) == GREEN
    assert_same(picture[:, 300:], plain[:, 300:])
    assert_same(picture[:188], plain[:188])  # the name
    table.tokens.program, table.tiles.program, table.darkness = None, program, 0.5
    red, green, _ = canvas.shot(table)[50, 50]
    assert red == 0 and 120 < green < 145
    table.tiles.program, table.darkness = None, 0
    assert_same(canvas.shot(table), plain)
    gc.collect()
    assert table.tiles[0].sprite_lists == [table.tiles]
