"""Any camera, framebuffer, pixel ratio and sample count; and GL state is left as it was found."""

import arcade
import numpy as np
import pytest
from pictures import (
    GREY,
    assert_alike,
    assert_differs,
    assert_keeps_to_a_scissor,
    assert_same,
    gl_state,
    read,
)
from props import LIGHTINGS, RED, blob, changed, furnished_table, listed

import arcade_primeperf as pp
from arcade_primeperf._compat.opengl import gl
from arcade_primeperf.render.gl.device import integers

pytestmark = pytest.mark.portable

# In dB. The edges of letters round differently from place to place, and more so once their atlas has grown.
LETTER_NOISE = 47


@pytest.fixture(params=LIGHTINGS)
def table(request):
    table = furnished_table(request.param)
    pp.settings.light_scale = False  # its coarse pixels would not move with the world
    return table


def lists_of(table):
    return table.tiles, table.tokens, table.lights, table.walls, table.notes


@pytest.mark.parametrize("kind", [pp.TileList, pp.TokenList])
@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (2.5, 0), (1.3, 27)])
def test_a_camera_puts_art_where_stock_does(canvas, kind, zoom, angle):
    sprites = [arcade.Sprite(blob(), 1.2, 900 + 50 * n, -400 + 20 * n, 40 * n) for n in range(4)]
    canvas.camera = arcade.Camera2D(arcade.LBWH(40, 30, 500, 400), position=(950.3, -380.6), zoom=zoom)
    canvas.camera.angle = angle
    picture = canvas.shot(listed(kind, *sprites))
    assert_differs(picture, canvas.shot())
    assert_same(picture, canvas.shot(listed(arcade.SpriteList, *sprites)))


def test_panning_moves_the_whole_picture(canvas, table):
    before = canvas.shot(table)
    canvas.camera.position += (37, 22)
    assert_alike(canvas.shot(table)[:-22, :-37], before[22:, 37:], decibels=50, tile=LETTER_NOISE)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_turning_turns_the_whole_picture(canvas, table, quarters):
    table.grid = None  # its lines snap to pixels
    before = canvas.shot(table)[:, 80:560]
    canvas.camera.angle = 90 * quarters
    assert_alike(canvas.shot(table)[:, 80:560], np.rot90(before, -quarters), decibels=45, tile=LETTER_NOISE)


def test_zooming_enlarges_the_whole_picture(canvas, table):
    before = canvas.shot(table)[120:360, 160:480]
    canvas.camera.zoom = 2
    halved = canvas.shot(table).reshape(240, 2, 320, 2, 3).mean(axis=(1, 3))
    assert_alike(halved, before, decibels=30, tile=25)


def test_a_viewport_holds_the_picture(canvas, table):
    whole = canvas.shot(table)
    canvas.camera = arcade.Camera2D(arcade.LBWH(200, 100, 400, 300), position=(260, 250))
    picture = canvas.shot(table)
    assert_alike(picture[100:400, 200:600], whole[100:400, 60:460], decibels=50, tile=LETTER_NOISE)
    picture[100:400, 200:600] = GREY[:3]
    assert not changed(picture, by=1).any()


def test_a_scissor_cuts_the_picture_and_its_removal_restores_it(canvas, table):
    assert_keeps_to_a_scissor(canvas, table)


def test_two_cameras_in_one_frame(canvas, table):
    left, right = (
        arcade.Camera2D(arcade.LBWH(x, 0, 320, 480), position=(300 + x / 4, 240)) for x in (0, 320)
    )
    apart = np.hstack([canvas.shot(left.use, table)[:, :320], canvas.shot(right.use, table)[:, 320:]])
    for _ in range(3):
        assert_same(canvas.shot(left.use, table, right.use, table), apart)


@pytest.mark.parametrize(("size", "dtype"), [((640, 480), "f1"), ((333, 257), "f1"), ((900, 700), "f2")])
def test_an_offscreen_framebuffer(canvas, window, table, size, dtype):
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(size, dtype=dtype)])
    camera = arcade.Camera2D(render_target=target)

    def draw_offscreen():
        with camera.activate():
            target.clear(color=GREY)
            table.draw()

    assert not changed(canvas.shot(draw_offscreen), by=1).any()
    width, height = min(size[0], 640), min(size[1], 480)
    assert_alike(
        read(target)[:height, :width], canvas.shot(table)[:height, :width], decibels=45, tile=LETTER_NOISE
    )


@pytest.mark.parametrize("ratio", [1.25, 2])
@pytest.mark.parametrize("light_scale", [False, True])
def test_a_dense_screen_gets_every_pixel(canvas, window, monkeypatch, table, ratio, light_scale):
    pp.settings.light_scale, table.grid = light_scale, None
    canvas.camera = arcade.Camera2D(position=(250, 230), zoom=ratio)
    expected = canvas.shot(table)
    # All that a window system tells arcade of a dense screen. The framebuffer is real, and still 640 x 480.
    size = round(640 / ratio), round(480 / ratio)
    monkeypatch.setattr(window, "get_pixel_ratio", lambda: ratio)
    monkeypatch.setattr(window, "get_size", lambda: size)
    monkeypatch.setattr(window, "get_framebuffer_size", lambda: (640, 480))
    canvas.camera = arcade.Camera2D(arcade.LBWH(0, 0, *size), position=(250, 230))
    assert_same(canvas.shot(table), expected)
    assert_same(canvas.shot(table), expected)


def test_a_multisampled_window(canvas, new_canvas, table):
    expected = canvas.shot(table)
    multisampled = new_canvas(antialiasing=True, samples=4)
    if integers(gl.GL_SAMPLES) == [0]:
        pytest.skip("this driver has no multisampled windows")
    for _ in range(3):
        assert_alike(multisampled.shot(table), expected, decibels=45, tile=LETTER_NOISE)


def test_an_opaque_target_stays_opaque(canvas, window, table):
    canvas.shot(table)
    assert min(window.ctx.screen.read(components=4)[3::4]) == 255


@pytest.mark.parametrize("switches", [True, False], ids=["on", "off"])
def test_gl_state_is_left_as_found(canvas, window, switches):
    pp.settings.set_all(switches)
    ctx, table = window.ctx, furnished_table()
    usual = canvas.shot(furnished_table())
    arcade.Camera2D(arcade.LBWH(9, 7, 500, 400), scissor=arcade.LBWH(20, 30, 400, 300), zoom=1.5).use()
    listed(arcade.SpriteList, arcade.Sprite()).draw()
    with ctx.enabled_only(ctx.DEPTH_TEST, ctx.CULL_FACE):
        ctx.blend_func = ctx.ONE, ctx.DST_COLOR
        gl.glBlendEquation(gl.GL_FUNC_SUBTRACT)
        try:
            found = gl_state(ctx)
            for drawable in (table, table, *lists_of(table)):
                drawable.draw()
                assert gl_state(ctx) == found, drawable
            assert_same(canvas.shot(table), usual)
        finally:
            ctx.blend_func = ctx.BLEND_DEFAULT
            gl.glBlendEquation(gl.GL_FUNC_ADD)


def test_a_vertex_array_that_is_collected_in_the_middle_of_a_draw(canvas):
    """Pyglet leaves its text's bound, and deletes it whenever the garbage collector runs."""
    name, tokens = gl.GLuint(), furnished_table().tokens
    expected = canvas.shot(tokens)
    gl.glGenVertexArrays(1, name)
    tokens[0].on_draw_interface = lambda _: gl.glDeleteVertexArrays(1, name)
    assert_same(canvas.shot(lambda: gl.glBindVertexArray(name), tokens), expected)


def test_arcades_own_drawing_is_the_same_after_ours(canvas, window, table):
    text, sprites = (
        arcade.Text("After", 40, 40, font_size=30),
        listed(arcade.SpriteList, arcade.Sprite(blob(), 1, 300, 200)),
    )
    stock = text, sprites, lambda: arcade.draw_circle_filled(90, 200, 50, (*RED, 100))
    expected = canvas.shot(*stock)
    assert_same(canvas.shot(*stock, table, lambda: window.clear(GREY), *stock), expected, within=0)


@pytest.mark.parametrize("lit", LIGHTINGS)
def test_of_several_attachments_it_draws_on_the_first_alone(window, lit):
    def drawn(attachments):
        textures = [window.ctx.texture((640, 480)) for _ in range(attachments)]
        target, table = window.ctx.framebuffer(color_attachments=textures), furnished_table(lit)
        with arcade.Camera2D(render_target=target).activate():
            for _ in range(3):
                target.clear(color=GREY)
                table.draw()
            assert integers(gl.GL_DRAW_BUFFER1, 1) == [gl.GL_COLOR_ATTACHMENT1 * (attachments > 1)]
        return [texture.read() for texture in textures]

    (first, second), (alone,) = drawn(2), drawn(1)
    assert first == alone and second == bytes(GREY) * 640 * 480
