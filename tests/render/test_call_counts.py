"""`draw_calls` is what the driver is really asked for: draws, blits, and copies from a framebuffer."""

import re
from collections import Counter

import arcade
import pytest
from pictures import gl
from props import guarded_table

import arcade_primeperf as pp

COUNTED = re.compile(r"gl(Multi)?Draw(?!Buffer)|glBlitFramebuffer|glCopyTexSubImage2D")


@pytest.fixture
def assert_counted(canvas, monkeypatch):
    """Draws a frame of a table, and holds the counter to the calls that were made."""
    calls = []

    def noting(name, function):
        return lambda *arguments: calls.append(name) or function(*arguments)

    for name in filter(COUNTED.match, dir(gl)):
        monkeypatch.setattr(gl, name, noting(name, getattr(gl, name)))

    def check(table):
        calls.clear()
        table.draw()
        assert pp.counters.draw_calls == len(calls) > 0, Counter(calls)

    return lambda table: canvas.shot(lambda: check(table))


@pytest.fixture(params=["game master", "players"])
def table(request, canvas):
    canvas.camera = arcade.Camera2D(position=(280, 240), zoom=1.2)  # the ground fills the view
    table = guarded_table()
    table.game_master = request.param == "game master"
    return table


def settle(canvas, table):
    for _ in range(3):
        canvas.shot(table)


def test_the_first_frames(table, assert_counted):
    for _ in range(3):
        assert_counted(table)


def test_an_idle_frame(canvas, table, assert_counted):
    settle(canvas, table)
    assert_counted(table)


def test_an_idle_frame_with_bare_ground(canvas, table, assert_counted):
    canvas.camera.zoom, canvas.camera.angle = 0.7, 20
    settle(canvas, table)
    assert_counted(table)


def test_partly_redrawn_frames(canvas, table, assert_counted):
    settle(canvas, table)
    table.tokens[0].bars["hp"].value = 9
    assert_counted(table)
    table.tokens[1].center_x += 9
    table.tokens[2].center_y += 9
    assert_counted(table)


def test_animated_frames(canvas, table, assert_counted):
    table.lights[0].animation, table.tokens[0].ring_pulse = "flame", True
    settle(canvas, table)
    for _ in range(3):
        table.update(0.1)
        assert_counted(table)


def test_frames_with_weather(canvas, table, assert_counted):
    table.weather += [pp.Fog(), pp.Rain()]
    settle(canvas, table)
    for _ in range(3):
        table.update(0.1)
        assert_counted(table)
