"""Times contestants against each other, frame by frame."""

import gc
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

import arcade
import numpy as np
from pyglet.graphics import vertexdomain

from ..._compat.opengl import checked_gl, gl
from .motions import Motion, Step
from .scenes import BACKGROUND

WARM_UP = 2
BURST = 5
# The thread's own time leaves out its waits for the renderer. Windows counts that in steps of 16 ms.
_cpu_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


class Timing(NamedTuple):
    """Milliseconds. `cpu` is the median of Python's time up to the finish."""

    median: float
    p99: float
    cpu: float
    calls: int
    slowest: float


class Contestant:
    def __init__(self, motion: Motion) -> None:
        self.motion, self.scene, self.window = motion, motion.scene, arcade.get_window()
        self.camera = arcade.Camera2D()
        self.played = 0
        self.aim(motion.step(0))

    def aim(self, step: Step) -> None:
        self.camera.position, self.camera.zoom = step.position, step.zoom

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wraps each burst of its frames."""
        yield

    def apply(self, step: Step) -> None:
        """Move the tokens, change the bars and update."""

    def draw(self) -> None:
        raise NotImplementedError

    def frame(self, step: Step) -> None:
        if self.motion.moves_camera:
            self.aim(step)
        self.apply(step)
        self.window.clear(color=BACKGROUND)
        self.camera.use()
        self.draw()

    def play(self) -> tuple[float, float]:
        """Time the next frame."""
        step = self.motion.step(self.played)
        self.played += 1
        return timed(lambda: self.frame(step), self.window.ctx.finish)

    def count_calls(self) -> int:
        """In a frame of its own, since counting takes time."""
        starts = "glDrawArrays", "glDrawElements", "glMultiDraw", "glBlitFramebuffer", "glCopyTexSubImage"
        homes = gl, checked_gl, vertexdomain  # pyglet's text has the functions under names of its own
        functions = [(home, name) for home in homes for name in vars(home) if name.startswith(starts)]
        return count_calls(functions, self.play)


def timed(frame: Callable[[], object], finish: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds: in all, and Python's before the finish."""
    start, cpu_start = time.perf_counter(), _cpu_clock()
    frame()
    cpu = _cpu_clock() - cpu_start
    finish()
    return (time.perf_counter() - start) * 1e3, cpu * 1e3


def count_calls(functions: list[tuple[Any, str]], frame: Callable[[], object]) -> int:
    """How often the frame calls these functions, each given by its module or object and its name."""
    with ExitStack() as stack:
        spies = [stack.enter_context(patch.object(*each, wraps=getattr(*each))) for each in functions]
        frame()
    return sum(spy.call_count for spy in spies)


def collect_garbage() -> None:
    gc.collect()
    arcade.get_window().ctx.gc()


def measure(title: str, contestants: Mapping[str, Contestant], frames: int) -> dict[str, Timing]:
    """Bursts take turns, so that a slow spell of the machine falls on everyone."""
    print(title, end=" ", file=sys.stderr, flush=True)
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in contestants}
    calls = {}
    for name, contestant in contestants.items():
        with contestant.turn():
            for _ in range(WARM_UP):
                contestant.play()
            calls[name] = contestant.count_calls()
    collect_garbage()
    gc.freeze()  # or each would pay for collections that walk the others' objects
    try:
        for done in range(0, frames, BURST):
            for name, contestant in contestants.items():
                with contestant.turn():
                    if len(contestants) > 1:
                        contestant.play()  # untimed: it takes back the caches and the shared targets
                    times[name] += [contestant.play() for _ in range(min(BURST, frames - done))]
            arcade.get_window().ctx.gc()
            print(".", end="", file=sys.stderr, flush=True)
    finally:
        gc.unfreeze()
        print(file=sys.stderr)
    results = {}
    for name, pairs in times.items():
        whole, cpu = np.transpose(pairs)
        median, p99 = np.percentile(whole, (50, 99)).tolist()
        results[name] = Timing(median, p99, float(np.median(cpu)), calls[name], float(whole.max()))
    return results


def gpu_megabytes() -> float:
    """All live textures, with their mipmaps, and all live buffers."""
    collect_garbage()
    total, width = 0.0, gl.GLint()
    for thing in gc.get_objects():
        if issubclass(type(thing), arcade.gl.Buffer):
            total += thing.size
        elif issubclass(type(thing), arcade.gl.Texture2D) and thing.glo.value:
            thing.use(thing.ctx.default_texture_unit)
            gl.glGetTexLevelParameteriv(gl.GL_TEXTURE_2D, 1, gl.GL_TEXTURE_WIDTH, width)
            texels = thing.width * thing.height * (4 / 3 if width.value else 1)
            total += texels * thing.components * thing.component_size
    return total / 1e6
