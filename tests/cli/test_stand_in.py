"""What stands in for a hidden window takes the paths that a window does, and holds the same picture."""

import arcade
import numpy as np
import pytest
from pictures import assert_same

from arcade_primeperf._compat.opengl import gl
from arcade_primeperf.cli.bench import scenes
from arcade_primeperf.cli.bench.motions import Motion
from arcade_primeperf.cli.bench.ours import Ours
from arcade_primeperf.cli.bench.tuned import Tuned
from arcade_primeperf.render.gl.device import integer
from arcade_primeperf.render.gl.stand_in import draw_offscreen


def play(kind, motion):
    contestant = kind(Motion(motion, scenes.load("keep", "still"), (640, 480)))
    with contestant.turn():
        calls = [contestant.count_calls() for _ in range(5)]
    return calls, np.asarray(arcade.get_image(components=3)).astype(int)


@pytest.mark.parametrize(("kind", "motion"), [(Ours, "pan"), (Tuned, "idle")])
def test_a_contestant_draws_the_same(new_canvas, kind, motion):
    new_canvas()
    calls, picture = play(kind, motion)
    new_canvas()
    draw_offscreen()
    offscreen_calls, offscreen = play(kind, motion)
    assert integer(gl.GL_DRAW_FRAMEBUFFER_BINDING) and offscreen_calls == calls
    assert_same(offscreen, picture)
