"""Each program in examples/ runs, and draws what it says."""

import runpy
import sys
from pathlib import Path

import arcade
import numpy as np
import pytest
from pictures import assert_alike, assert_differs, read

import arcade_primeperf.api  # noqa: F401  (while arcade.Window is still a class)

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def run(window, monkeypatch):
    """Runs one in the tests' window. Returns its picture before and after the mouse moves and scrolls."""

    def run(name, *arguments):
        pictures = []

        def frames():
            for x, y in ((20, 20), (300, 200)):
                window.dispatch_event("on_mouse_motion", x, y, 0, 0)
                window.dispatch_event("on_mouse_scroll", x, y, 0, 1)
                window.dispatch_events()
                window.current_view.on_update(1 / 60)
                window.current_view.on_draw()
                pictures.append(read(window.ctx.screen))
            window.hide_view()

        monkeypatch.setattr(arcade, "Window", lambda *args, **kwargs: window)
        monkeypatch.setattr(arcade, "run", frames)
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return pictures

    return run


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.py")))
def test_it_draws_a_scene_that_answers_the_mouse(run, name):
    before, after = run(name)
    assert len(np.unique(after.reshape(-1, 3), axis=0)) > 500
    assert_differs(before, after, pixels=100)


def test_the_swap_keeps_the_picture(run):
    assert_alike(run("swap.py", "--before")[1], run("swap.py")[1], tile=28)
