"""On a scaled screen everything is as large as on a plain one, and the mouse finds it."""

import json

import arcade
import numpy as np
import pytest
from desk import Desk, place_of
from mice import Mouse
from pictures import Canvas, assert_same
from PIL import Image
from props import changed, extent, guarded_table, solid
from screens import RATIOS, ScaledWindow, XServer, needs_x

import arcade_primeperf as pp
from arcade_primeperf.render.gl.device import Device
from arcade_primeperf.render.gl.profiler import profiler
from arcade_primeperf.render.gl.state import active_view

BLACK = 0, 0, 0, 255


@pytest.fixture(scope="module")
def windows(shared_window):
    opened = {ratio: ScaledWindow((400, 300), ratio) for ratio in RATIOS}
    yield opened
    for window in opened.values():
        window.close()
    shared_window.switch_to()


@pytest.fixture(params=RATIOS)
def scaled(request, windows):
    (window := windows[request.param]).switch_to()
    window.default_camera.use()
    yield window
    assert window.ctx.error is None


def table_with(**parts):
    table = pp.Tabletop()
    for name, part in parts.items():
        if name == "grid":
            table.grid = part
        else:
            getattr(table, name).append(part)
    return table


def hulls():
    pp.settings.show_hulls = True
    return table_with(tokens=pp.Token(solid((0, 0, 0)), 8, 200, 150))


def sign():
    (sign := pp.Sign(screen=True)).text("Round 3", 200, 150, 20)
    return sign


DRAWINGS = {
    "ruler": lambda: pp.Ruler(None, [(-800, 150), (1200, 150)], label=""),
    "label": lambda: pp.Ruler(None, [(200, 150), (200, 150)], label="30 ft", dots=False),
    "highlight": lambda: pp.Highlight(pp.Grid(900), [(0, 0)], (255, 255, 255, 0)),
    "template": lambda: pp.LineTemplate((-800, 150), 2000, width=1, angle=90),
    "grid": lambda: table_with(grid=pp.Grid(200, color=(255, 255, 255, 255))),
    "fading hexagons": lambda: table_with(grid=pp.Grid(80, "pointy_odd", color=(255, 255, 255, 255))),
    "wall": lambda: table_with(walls=pp.Wall((-800, 100), (1200, 400))),
    "hulls": hulls,
    "sign": sign,
    "stars": pp.StarField,
    "snow": pp.Snow,
}


def picture(window, drawing):
    """Zoomed far out, and with one value for each point."""
    window.switch_to()
    canvas = Canvas(window)
    canvas.camera = arcade.Camera2D(arcade.LBWH(0, 0, *window.size), zoom=0.1)
    grey = canvas.shot(drawing, background=BLACK).mean(axis=-1).astype(np.float32)
    return np.asarray(Image.fromarray(grey).resize(window.size, Image.Resampling.BOX))


@pytest.mark.parametrize("name", DRAWINGS)
@pytest.mark.parametrize("ratio", RATIOS[1:])
def test_a_drawing_keeps_its_size(windows, ratio, name):
    drawing = DRAWINGS[name]()
    plain, dense = (picture(windows[each], drawing) for each in (1, ratio))
    crisp_lines = round(ratio) / ratio if name == "grid" else 1  # are whole pixels wide
    assert dense.sum() == pytest.approx(plain.sum() * crisp_lines, rel=0.15)
    assert np.corrcoef(plain.ravel(), dense.ravel())[0, 1] > 0.6


def test_a_framebuffer_of_the_windows_size_has_its_ratio(scaled):
    for size, expected in ((scaled.pixels, scaled.ratio), ((128, 128), 1)):
        target = scaled.ctx.framebuffer(color_attachments=[scaled.ctx.texture(size)])
        with target.activate(), active_view() as view:
            assert view.pixel_ratio == expected


def test_wider_lines_leave_nothing_behind(scaled):
    def make():
        table = guarded_table()
        table.game_master = True
        table.marks += [pp.Ruler(None, [(0, 0), (900, 0)]), pp.TurnMarker(table.tokens[0])]
        return table

    def edit(table, step):
        table.walls[0].hovered, table.walls[0].position = True, (900 + 37 * step, 900 + 41 * step)
        table.marks[0].points = (-900, 53 * step), (-300 - 47 * step, -600)

    canvas, table = Canvas(scaled), make()
    canvas.camera = arcade.Camera2D(arcade.LBWH(0, 0, *scaled.size), zoom=0.1)
    for step in range(8):
        edit(table, step)
        shown = canvas.shot(table)
    edit(fresh := make(), step)
    assert_same(shown, canvas.shot(fresh))


def test_a_window_that_moves_to_another_screen_is_drawn_anew(windows, monkeypatch):
    (window := windows[2]).switch_to()
    canvas, table = Canvas(window), DRAWINGS["wall"]()
    for ratio in 2, 1:
        monkeypatch.setattr(window, "ratio", ratio)
        canvas.camera = arcade.Camera2D(arcade.LBWH(0, 0, *window.size), (200, 150), zoom=0.2 / ratio)
        pictures = [canvas.shot(table) for _ in range(2)]
    assert_same(pictures[0], canvas.shot(DRAWINGS["wall"]()))


@pytest.mark.parametrize("size", [(400, 300), (333, 271)])
def test_a_pan_scrolls_the_cached_frame(scaled, size, monkeypatch):
    monkeypatch.setattr(Device.current(), "is_software", True)
    canvas, table = Canvas(scaled), guarded_table()
    canvas.camera = arcade.Camera2D(arcade.LBWH(0, 0, *size))
    controller = pp.CameraController(canvas.camera)
    for _ in range(6):
        controller.pan(7.3, -3.1)
        canvas.shot(table)
    controller.remove()
    assert "scrolling" in profiler.redrawn[1]
    with active_view() as view:
        assert view.has_square_pixels


def wheel_on_windows(window, x, y):
    window.dispatch_event("on_mouse_motion", x, y, 0, 0)
    window.dispatch_event("on_mouse_scroll", x * window.ratio, y * window.ratio, 0, 1)


def wheel_elsewhere(window, x, y):
    window.dispatch_event("on_mouse_motion", 17, 190, 0, 0)  # an inactive window hears no more of the mouse
    window.dispatch_event("on_mouse_scroll", x, y, 0, 1)


@pytest.mark.parametrize("wheel", [wheel_on_windows, wheel_elsewhere])
def test_the_wheel_zooms_to_the_cursor_but_not_through_the_panel(scaled, wheel):
    controller = pp.CameraController(camera := arcade.Camera2D())
    with Desk(scaled) as desk:
        desk.installed.panel.open()
        for place in (390, 290), (350, 20), (280, 280), (20, 20):
            zoom, under = camera.zoom, controller.to_world(*place)
            wheel(scaled, *place)
            assert (camera.zoom == zoom) == desk.installed.panel.rect.point_in_rect(place) == (place[0] < 300)
            assert controller.to_world(*place) == pytest.approx(under)
    controller.remove()


def test_the_wheel_is_right_before_the_mouse_has_moved(window):
    late = ScaledWindow((400, 300), 1.5)
    late._mouse_x, late._mouse_y, late._mouse_scale = 570, 420, 1.5  # as pyglet has them on Windows
    controller = pp.CameraController(camera := arcade.Camera2D())
    late.dispatch_event("on_mouse_scroll", 570, 420, 0, 1)
    assert camera.zoom > 1 and controller.to_world(380, 280) == pytest.approx((380, 280))
    late.close()


def test_the_mouse_has_the_same_slack(scaled):
    table, mouse = table_with(walls=(wall := pp.Wall((100, 100), (300, 100)))), Mouse(scaled)
    clicks, hovered = [], []
    controls = pp.Controls(table, arcade.Camera2D(), edit=True, on_click=lambda *_: clicks.append(step))
    for step in 4, 7, 9:
        mouse.send("on_mouse_motion", 200, 100 + step, 0, 0)
        hovered.append(controls.hovered)
        mouse.drag((200, 250), (200 + step, 250))
    controls.remove()
    assert (clicks, hovered) == ([4], [wall, wall, None])


def test_the_panel_and_the_overlay_are_drawn_where_they_are_clicked(scaled):
    with Desk(scaled) as desk:
        bare, panel = desk.frame(), desk.installed.panel
        panel.open()
        drawn = np.array(extent(changed(desk.frame(), bare))) / scaled.ratio
        assert drawn == pytest.approx(np.array(panel.rect.lrbt)[[0, 2, 1, 3]], abs=1.5)
        desk.click(*place_of(panel, "bar_cache"))
        panel.close()
        pp.overlay.open()
        shown = desk.frame()
        row = pp.overlay._switch_rows["bar_cache"]
        left, right, bottom, top = (round(edge * scaled.ratio) for edge in row.lrbt)
        name = shown[bottom:top, left:right]
        assert (name[..., 0] - name[..., 1] > 60).sum() > 20  # in red, being off
        desk.click(*row.center)
        assert pp.settings.bar_cache


COMMAND = """
import json, sys
from arcade_primeperf.cli.main import _open_window

window = _open_window("", json.loads(sys.argv[1]), False, visible=sys.argv[2] == "shown")
import arcade
from arcade_primeperf.render.gl.state import active_view

window.dispatch_events()
window.clear(color=(10, 200, 30))
arcade.Camera2D().use()
with active_view() as view:
    print(json.dumps([window.size, view.size, view.framebuffer, arcade.get_pixel(5, 5)]))
"""


@needs_x
@pytest.mark.parametrize("ratio", RATIOS)
def test_the_commands_window_fits_the_screen_and_a_hidden_one_is_not_drawn_on(ratio):
    with XServer((800, 600), ratio) as server:
        shown = json.loads(server.python("-c", COMMAND, "null", "shown"))
        points, pixels, framebuffer, color = json.loads(server.python("-c", COMMAND, [1000, 700], "hidden"))
    assert shown[:3] == [[760, 540], [760 * ratio, 540 * ratio], 0]
    assert points == pixels == [1000, 700] and framebuffer and color == [10, 200, 30]
