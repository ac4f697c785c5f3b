"""When the window, the framebuffer or the viewport changes size, the next frame is right."""

import arcade
import pytest
from pictures import GREY, assert_same, read
from props import guarded_table
from screens import RATIOS, XServer, needs_x

SIZES = [(300, 200), (620, 460), (170, 330), (300, 200)]

GAME = """
import subprocess, sys, time
import arcade, arcade_primeperf as pp
from pictures import GREY, assert_same, read
from props import guarded_table

pp.settings.retained_layers = sys.argv[1] == "True"
window = arcade.Window(400, 300, "Resized", resizable=True, antialiasing=False)
window.set_location(0, 0)

def frame(table, look=True):
    window.switch_to()
    window.dispatch_events()
    window.clear(color=GREY)
    with arcade.Camera2D(arcade.LBWH(0, 0, *window.size), position=(280, 240), zoom=2).activate():
        table.draw()
    picture = read(window.ctx.screen) if look else None
    window.flip()
    return picture

def on_resize(width, height):
    # A slow handler lets the window's expose event arrive before the first frame at the new size.
    window.get_location()
    time.sleep(0.05)

window.push_handlers(on_resize)
table = guarded_table()
for size in ((900, 700), (330, 250), (700, 280)):
    for _ in range(4):
        frame(table, look=False)
    arcade.get_pixel(1, 1)  # the driver then holds on to a buffer of the old size
    pixels = (str(round(side * window.get_pixel_ratio())) for side in size)
    subprocess.run(["xdotool", "search", "--name", "Resized", "windowsize", *pixels], check=True)
    deadline = time.monotonic() + 20
    while window.size != size:
        assert time.monotonic() < deadline, "the window kept its size"
        frame(table, look=False)
    pictures = [frame(table) for _ in range(3)]
    expected = frame(guarded_table())
    for picture in pictures:
        assert_same(picture, expected)
print("resized")
"""


@needs_x
@pytest.mark.parametrize(("retained", "ratio"), [(False, 1), *((True, ratio) for ratio in RATIOS)])
def test_a_window_that_is_enlarged_and_shrunk(retained, ratio):
    with XServer((1024, 768), ratio) as server:
        assert "resized" in server.python("-c", GAME, retained)


@pytest.mark.parametrize("viewport", [None, arcade.LBWH(0, 0, 300, 200)], ids=["whole", "fixed"])
def test_a_framebuffer_that_is_replaced_by_one_of_another_size(window, viewport):
    def shot(table):
        with camera.activate():
            target.clear(color=GREY)
            table.draw()
        return read(target)

    table = guarded_table()
    for size in SIZES:
        target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)])
        camera = arcade.Camera2D(viewport, position=(280, 240), zoom=1.2, render_target=target)
        pictures = [shot(table) for _ in range(3)]
        expected = shot(guarded_table())
        for picture in pictures:
            assert_same(picture, expected)
        target.delete()  # so that the driver may give the next one the same name


def test_a_viewport_that_changes(canvas):
    table = guarded_table()
    for n, size in enumerate(SIZES):
        canvas.camera = arcade.Camera2D(arcade.LBWH(n % 2 * 13, n % 2 * 7, *size), (280, 240), zoom=1.2)
        pictures = [canvas.shot(table) for _ in range(3)]
        expected = canvas.shot(guarded_table())
        for picture in pictures:
            assert_same(picture, expected)
