"""`primeperf view`."""

import subprocess
import sys

import arcade
import numpy as np
import pytest
from arcade import key
from maps import RED, places, scene, uvtt, write
from pictures import read
from PIL import Image
from rooms import two_rooms

import arcade_primeperf as pp
from arcade_primeperf._compat.window import before_flip
from arcade_primeperf.cli.viewer import Viewer

DOOR_AND_WALLS = uvtt(
    line_of_sight=[places((1, -1), (1, 1)), places((1, 2), (1, 4))],
    portals=[{"bounds": places((1, 1), (1, 2))}],
)


@pytest.fixture
def view(window, tmp_path):
    opened = []

    def open_map(document):
        opened.append(Viewer(window, write(tmp_path / "map.json", document), None, None))
        return opened[0]

    yield open_map
    opened[0].controls.remove()


def pixel(viewer, x, y):
    viewer.on_draw()
    column, row = viewer.camera.project((x, y))
    return read(viewer.window.ctx.screen)[int(row), int(column)]


def drag(viewer, start, end):
    (x0, y0), (x1, y1), left = (
        viewer.camera.project(start),
        viewer.camera.project(end),
        arcade.MOUSE_BUTTON_LEFT,
    )
    viewer.controls.on_mouse_press(x0, y0, left, 0)
    viewer.controls.on_mouse_drag(x1, y1, x1 - x0, y1 - y0, left, 0)
    viewer.controls.on_mouse_release(x1, y1, left, 0)


def test_the_map_is_fitted_and_the_probe_and_doors_work(view):
    viewer = view(DOOR_AND_WALLS)
    assert tuple(viewer.camera.project((200, 150))) == pytest.approx((320, 240))
    assert viewer.camera.project((200, 300)).y == pytest.approx(468)
    drag(viewer, viewer.probe.position, (340, 240))
    drag(viewer, (100, 150), (100, 150))
    assert (viewer.probe.position, viewer.table.walls[2].open) == ((350, 250), True)


def test_night_and_the_torch(view):
    viewer = view(uvtt())
    viewer.on_key_press(key.T, 0)
    day = pixel(viewer, 30, 270)
    viewer.on_key_press(key.N, 0)
    assert tuple(day) == RED and 80 < pixel(viewer, 30, 270)[0] < 150  # lifted for the game master
    viewer.on_key_press(key.T, 0)
    assert pixel(viewer, 30, 270)[0] > 180


def test_players_see_through_a_door_once_it_is_open(view):
    viewer = view(DOOR_AND_WALLS)
    viewer.probe.position = 150, 150  # within reach of the door
    viewer.on_key_press(key.P, 0)
    hidden = pixel(viewer, 30, 170)
    drag(viewer, (90, 150), (90, 150))  # the probe covers the other half of its icon
    assert (hidden[0] < 30, pixel(viewer, 30, 170)[0] > 200) == (True, True)


def test_floors_keep_the_probe_and_the_view(view):
    levels = [{"_id": name, "name": name} for name in "ab"]
    viewer = view(scene(levels=levels, initialLevel="b", walls=[{"c": [0, 0, 9, 9], "levels": ["a"]}]))
    viewer.probe.position = 50, 50
    viewer.on_key_press(key.P, 0)
    viewer.on_key_release(key.S, 0)
    second = viewer.second_screen
    viewer.window.switch_to()
    viewer.on_key_press(key.PAGEDOWN, 0)
    table = viewer.controls.table
    viewer.on_close()
    assert (second.controls.table, second.closed) == (table, True)
    assert (len(table.walls), table.game_master, table.tokens[0].position) == (1, False, (50, 50))


def test_progress_shows_before_the_image_is_decoded(view, window):
    frames = []
    before_flip(window).append(lambda: frames.append(read(window.ctx.screen)))
    try:
        view(uvtt())
    finally:
        before_flip(window).pop()
    bars = [int((frame[240, :, 0] > 200).sum()) for frame in frames]
    assert 0 < bars[0] < bars[1] < 360


def command(*arguments):
    line = [sys.executable, "-m", "arcade_primeperf", "view", "--headless", "--size", "1000x400", *arguments]
    return subprocess.run(line, capture_output=True, text=True, check=False)


def test_the_command_gives_a_plain_picture_its_grid(tmp_path):
    Image.new("RGB", (1000, 400), "white").save(path := tmp_path / "a.png")
    for name, options in (("bare.png", ()), ("ruled.png", ("--grid-size", "50"))):
        done = command(path, *options, "--frames", "1", "--screenshot", tmp_path / name)
        assert (done.returncode, done.stderr) == (0, "")
    bare, ruled = (
        np.asarray(Image.open(tmp_path / name))[100, 150:350, 0] for name in ("bare.png", "ruled.png")
    )
    lines = [(np.diff(row.astype(int)) < -20).sum() for row in (bare, ruled)]
    assert lines[0] == 0 and lines[1] >= 4


def test_the_command_saves_a_picture(tmp_path):
    done = command(write(tmp_path / "a.uvtt", uvtt()), "--frames", "1", "--screenshot", tmp_path / "a.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert np.argmax(Image.open(tmp_path / "a.png").getpixel((300, 60))) == 0


def test_the_overlay_is_printed_plainly_and_is_not_in_the_picture(tmp_path):
    Image.new("RGB", (1000, 400), "white").save(path := tmp_path / "a.png")
    done = command(path, "--frames", "4", "--screenshot", tmp_path / "shot.png")
    assert "| Total" in done.stdout and "\\" not in done.stdout
    assert np.asarray(Image.open(tmp_path / "shot.png"))[20:320, 700:950].min() > 150
    assert np.asarray(Image.open(tmp_path / "shot.png"))[300:380, 40:400].min() > 150  # nor the list of keys


def test_the_command_opens_a_saved_table(tmp_path):
    table, _, _ = two_rooms()
    table.overlays.append(pp.Mover())
    pp.save_table(table, tmp_path / "a.table")
    done = command(tmp_path / "a.table", "--frames", "1", "--screenshot", tmp_path / "a.png")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_command_refuses_a_bad_map_in_one_line(tmp_path):
    done = command(write(tmp_path / "a.uvtt", '{"resolution": {'), "--screenshot", tmp_path / "a.png")
    assert done.returncode == 1
    assert done.stderr.startswith(
        f"primeperf: {tmp_path / 'a.uvtt'}: line 1, column 17: the file is cut short"
    )
    assert done.stderr.count("\n") == 1


def point_at(viewer, point):
    viewer.controls.on_mouse_motion(*viewer.camera.project(point), 0, 0)


def press(viewer, *symbols, modifiers=0):
    for symbol in symbols:
        viewer.on_key_press(symbol, modifiers)
        viewer.on_key_release(symbol, 0)


def walls(table):
    return [(wall.kind, *wall.ends) for wall in table.walls]


def test_edits_are_undone_and_redone(view):
    viewer = view(DOOR_AND_WALLS)
    states = [walls(viewer.table)]
    point_at(viewer, (100, 150))
    press(viewer, key.DELETE, key.E)  # nothing is deleted outside editing
    drag(viewer, (100, 100), (148, 97))
    states.append(walls(viewer.table))
    press(viewer, key.D, key.D)
    drag(viewer, (250, 50), (350, 50))
    states.append(walls(viewer.table))
    point_at(viewer, (100, 260))
    press(viewer, key.DELETE)
    states.append(walls(viewer.table))
    assert [len(state) for state in states] == [3, 3, 4, 3]
    assert states[1][2] == ("door", (100, 200), (150, 100))
    assert states[2][3] == ("terrain", (250, 50), (350, 50))
    for symbol, shift, state in (
        *((key.Z, 0, n) for n in (2, 1, 0, 0)),
        (key.Y, 0, 1),
        (key.Z, key.MOD_SHIFT, 2),
    ):
        press(viewer, symbol, modifiers=key.MOD_CTRL | shift)
        assert walls(viewer.table) == states[state]


def test_a_save_overwrites_neither_the_map_nor_an_earlier_save(view, tmp_path):
    viewer = view(DOOR_AND_WALLS)
    write(tmp_path / "map.table", "last week")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    press(viewer, key.D)
    for y in 50, 250:
        drag(viewer, (250, y), (350, y))
        press(viewer, key.S, modifiers=key.MOD_CTRL)
    assert {path: path.read_bytes() for path in before} == before
    assert {*tmp_path.iterdir()} - {*before} == {tmp_path / "map-2.table"}
    saved = pp.load_table(tmp_path / "map-2.table")
    assert (walls(saved), saved.lights.show_icons, viewer.second_screen) == (walls(viewer.table), False, None)


def test_a_saved_table_keeps_its_party_and_is_saved_in_place(window, tmp_path):
    table, _, _ = two_rooms()
    pp.save_table(table, path := tmp_path / "night.table")
    viewer = Viewer(window, path, None, None)
    drag(viewer, (125, 125), (225, 225))
    press(viewer, key.T)
    press(viewer, key.S, modifiers=key.MOD_CTRL)
    viewer.controls.remove()
    saved = pp.load_table(path)
    assert (list(tmp_path.iterdir()), len(saved.tokens)) == ([path], 2)
    assert [token.position for token in saved.party] == [(225, 225)]


def test_closing_asks_once_about_unsaved_edits(view):
    viewer = view(DOOR_AND_WALLS)
    drag(viewer, viewer.probe.position, (340, 240))
    assert not viewer.on_close()  # it has only been looked at
    press(viewer, key.D)
    drag(viewer, (250, 50), (350, 50))
    assert (viewer.on_close(), viewer.on_close()) == (True, False)
    viewer.probe.properties["cannot be saved"] = print
    press(viewer, key.S, modifiers=key.MOD_CTRL)
    assert viewer.on_close()
    viewer.probe.properties.clear()
    press(viewer, key.S, modifiers=key.MOD_CTRL)
    assert not viewer.on_close()


def test_a_floor_keeps_its_edits_and_its_history(view):
    viewer = view(scene(levels=[{"_id": name, "name": name} for name in "ab"], initialLevel="b"))
    press(viewer, key.D)
    drag(viewer, (100, 100), (200, 100))
    press(viewer, key.PAGEUP)
    assert (len(viewer.table.walls), viewer.on_close()) == (0, True)
    press(viewer, key.PAGEDOWN, key.E)
    assert (len(viewer.table.walls), viewer.table.lights.show_icons) == (1, False)
    press(viewer, key.Z, modifiers=key.MOD_CTRL)
    assert len(viewer.table.walls) == 0
