"""Drivers that cannot run our shaders, and what GLSL leaves to each driver."""

import re
from pathlib import Path

import arcade
import pyglet
import pytest
from props import blob, furnished_table

import arcade_primeperf as pp
from arcade_primeperf.cli.main import main

SHADERS = sorted(Path(pp.__file__).parent.rglob("*.glsl"))


@pytest.fixture(params=[("opengles", (3, 1), "OpenGL ES 3.1"), ("opengl", (3, 2), "OpenGL 3.2")])
def refusal(request, new_canvas):
    """Opens a window that reports such a driver, and gives the sentence that it should get."""
    ctx = new_canvas().window.ctx
    ctx.gl_api, ctx._gl_version, name = request.param
    return f"arcade_primeperf needs desktop OpenGL 3.3 or later, and this window has {name}."


def test_each_way_in_gives_one_sentence(refusal):
    table = furnished_table()
    for way_in in (
        *(each.draw for each in (table, table.tiles, table.tokens, table.walls, table.lights, pp.Rain())),
        lambda: table.tiles.preload_textures([blob()]),
        lambda: pp.draw_panel(arcade.LBWH(0, 0, 9, 9)),
        pp.install,
    ):
        with pytest.raises(RuntimeError) as caught:
            way_in()
        assert str(caught.value) == refusal


@pytest.mark.parametrize("command", [["demo"], ["view", "any.png"], ["bench"]])
def test_each_command_gives_that_sentence(refusal, command, monkeypatch, capsys):
    monkeypatch.setattr(arcade, "Window", lambda *_, **__: arcade.get_window())
    monkeypatch.setattr(pyglet.options, "dpi_scaling", "stretch")  # so that it is put back
    assert main([*command, "--headless"]) == 1
    assert capsys.readouterr().err == f"primeperf: {refusal}\n"


def calls(function, following):
    pattern = re.compile(rf"\b{function}\({following}")
    return [(path.name, found) for path in SHADERS for found in pattern.findall(path.read_text("utf-8"))]


def test_no_power_has_a_base_that_may_be_negative():
    assert calls("pow", r"(?!saturate\(|abs\(|length\().*") == []


def test_no_smoothstep_runs_backwards():
    edges = calls("smoothstep", r"(-?[\d.]+), (-?[\d.]+),")
    assert len(edges) > 30
    assert [(name, low, high) for name, (low, high) in edges if float(low) >= float(high)] == []
