"""The camera and the standard mouse handling."""

import gc

import arcade
import numpy as np
import pytest
from mice import LEFT, RIGHT
from PIL import Image

import arcade_primeperf as pp

SQUARE = arcade.Texture(Image.new("RGBA", (40, 40), "red"))


def table_of(*places):
    table = pp.Tabletop()
    table.grid = pp.Grid(50)
    table.tokens.extend(pp.Token(SQUARE, 1, x, y) for x, y in places)
    return table


@pytest.mark.parametrize("angle", [0, 30])
def test_camera_zooms_to_the_cursor_pans_and_fits(window, mouse, angle):
    camera = arcade.Camera2D()
    camera.angle = angle
    controller = pp.CameraController(camera)
    held = controller.to_world(100, 400)
    mouse.send("on_mouse_scroll", 100, 400, 0, 3)
    assert camera.zoom > 1.4
    mouse.drag((100, 400), (300, 250), button=RIGHT)
    assert controller.to_world(300, 250) == pytest.approx(held)

    controller.fit((-1000, 0, 3000, 1000), margin=10)
    for width, height in ((640, 480), (300, 900)):
        controller.on_resize(width, height)
        corners = np.array([camera.project((x, y)) for x in (-1000, 3000) for y in (0, 1000)])
        assert (corners.min(axis=0)[0], corners.max(axis=0)[0]) == pytest.approx((10, width - 10))
        assert corners.mean(axis=0)[1] == pytest.approx(height / 2)

    controller.glide_to((5000, 5000))
    for _ in range(120):
        controller.update()
    controller.remove()
    mouse.drag((100, 400), (300, 250), button=RIGHT)
    assert tuple(camera.project((5000, 5000))) == pytest.approx(tuple(camera.viewport.center), abs=0.5)


def test_one_line_is_enough(window, mouse):
    table = table_of((75, 75))
    pp.Controls(table, arcade.Camera2D())
    gc.collect()
    mouse.send("on_mouse_motion", 75, 75, 0, 0)
    window.pop_handlers()
    window.pop_handlers()
    assert table.tokens[0].hovered


def test_click_and_box_selection(mouse, control):
    table, heard = table_of((75, 75), (175, 75), (275, 75)), []
    first, second, third = table.tokens
    controls = control(table, on_select=heard.append, can_select=lambda token: token is not third)
    mouse.click(75, 75)
    mouse.click(175, 75, modifiers=arcade.key.MOD_SHIFT)
    mouse.click(75, 75, modifiers=arcade.key.MOD_SHIFT)
    mouse.click(275, 75)
    mouse.drag((400, 200), (10, 10))
    assert heard == [[first], [first, second], [second], [], [first, second]]
    assert not table.overlays
    controls.remove()
    mouse.click(400, 400)
    assert controls.selected == [first, second]


def test_drag_snaps_the_whole_selection_unless_vetoed(mouse, control):
    table, moves = table_of((75, 75), (175, 75)), []
    controls = control(table, on_move=lambda token, start: moves.append((start, token.position)))
    controls.selected = table.tokens
    controls.can_move = lambda token, point: point[0] < 300
    mouse.drag((80, 70), (240, 180))
    assert moves == [((75, 75), (225, 175))]
    assert table.tokens[1].position == (175, 75)
    mouse.drag((225, 175), (100, 400), release=False)
    assert table.overlays[0].ghosts[table.tokens[0]].position == (100, 400)
    mouse.click(100, 400, RIGHT)
    assert not table.overlays
    assert table.tokens[0].position == (225, 175)


def test_walls_stop_a_drag_and_doors_open_by_click(mouse, control):
    table = table_of((75, 75))
    token, door = table.tokens[0], pp.Wall((200, 0), (200, 300), "door", locked=True)
    table.walls.append(door)
    controls = control(table, walls_block=True)
    mouse.drag((75, 75), (325, 75))
    assert token.position == (175, 75)
    mouse.drag((175, 75), (175, 375), (275, 375), (275, 75))
    assert token.position == (275, 75)
    mouse.click(200, 150)
    assert not door.open
    mouse.click(200, 150, RIGHT)
    controls.on_click = lambda thing, point, button: True
    mouse.click(200, 150)
    assert not door.open
    controls.on_click = lambda thing, point, button: False
    mouse.click(200, 150)
    mouse.drag((275, 75), (75, 75))
    assert token.position == (75, 75)


def test_a_drag_with_ctrl_measures(mouse, control):
    table = table_of((75, 75))
    controls = control(table)
    mouse.drag((75, 75), (230, 120), modifiers=arcade.key.MOD_CTRL, release=False)
    assert (table.overlays, controls.ruler.text) == ([controls.ruler], "3")
    mouse.send("on_mouse_release", 230, 120, LEFT, 0)
    assert (table.overlays, table.tokens[0].position) == ([], (75, 75))


def test_bad_options_are_refused(control):
    with pytest.raises(TypeError, match="can_move must be a function"):
        control(table_of(), can_move=True)
    with pytest.raises(TypeError, match="snap must be True or False"):
        control(table_of()).snap = "yes"


def test_a_token_killed_in_a_drag_is_let_go(mouse, control):
    table, moves = table_of((125, 125)), []
    token = table.tokens[0]
    control(table, on_move=lambda *move: moves.append(move))
    mouse.drag((125, 125), (175, 125), release=False)
    token.kill()
    mouse.send("on_mouse_drag", 275, 125, 100, 0, LEFT, 0)
    mouse.send("on_mouse_release", 275, 125, LEFT, 0)
    assert token.center_x == 125 and not moves


def test_a_camera_catches_up_with_a_resize_between_controllers(mouse):
    camera = arcade.Camera2D()
    controller = pp.CameraController(camera)
    controller.on_resize(500, 300)  # the size that the window had when the view was hidden
    controller.remove()
    pp.CameraController(camera).remove()
    assert camera.viewport.size == mouse.window.size


@pytest.mark.parametrize("angle", [0, 30])
def test_the_camera_moves_by_whole_pixels_and_loses_no_fractions(window, angle):
    camera = arcade.Camera2D(zoom=0.37)
    camera.angle = angle
    controller, places = pp.CameraController(camera), []
    controller.remove()
    for _ in range(41):
        places.append(camera.project((0, 0)))
        controller.pan(0.3, -1.45)
    assert tuple(places[-1] - places[0]) == pytest.approx((12, -58))
    controller.glide_to((1234.5, -777.7))
    for _ in range(1500):
        controller.update(1 / 1000)
        places.append(camera.project((0, 0)))
    steps = np.diff(places, axis=0)
    assert abs(steps - steps.round()).max() < 1e-6
    assert tuple(camera.project((1234.5, -777.7))) == pytest.approx((320, 240), abs=0.5)
