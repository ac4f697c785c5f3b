"""pygame-light2d, on the lighting alone.

Its frames are played in a second process, while this one waits. In one process, SDL and pyglet take each
other's OpenGL context away.
"""

import atexit
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context
from typing import Any

import arcade

from ...settings import settings
from . import look
from .motions import Motion, Step
from .scenes import BACKGROUND
from .timing import Contestant, count_calls, timed

Lamp = tuple[tuple[float, float], float, look.Color]  # place and radius in pixels, and colour


def is_installed() -> bool:
    return bool(find_spec("pygame_light2d") and find_spec("pygame"))


class Light2D(Contestant):
    """Without shadows: its shader holds 256 hulls, which is fewer than the keep has walls."""

    def __init__(self, motion: Motion) -> None:
        super().__init__(motion)
        self._process = ProcessPoolExecutor(1, get_context("spawn"))  # it ends when it is collected

    def _lamps(self, step: Step) -> list[Lamp]:
        """It has no camera."""
        (width, height), (x, y), zoom = self.motion.screen, step.position, step.zoom
        return [
            ((width / 2 + (plan.x - x) * zoom, height / 2 - (plan.y - y) * zoom), plan.dim * zoom, plan.color)
            for plan in self.scene.lights
        ]

    def _ask(self, job: Any) -> Any:
        self.played += 1
        stage = self.motion.screen, settings.illumination_scale, look.ambient(self.scene), arcade.headless
        lamps = self._lamps(self.motion.step(self.played - 1))
        return self._process.submit(_work, job, stage, lamps, look.light_power(self.scene)).result()

    def play(self) -> tuple[float, float]:
        whole, cpu = self._ask(_time)
        return whole, cpu

    def count_calls(self) -> int:
        return int(self._ask(_count))

    def pixels(self) -> bytes:
        """The next frame, as RGB rows from the bottom."""
        return bytes(self._ask(_read))


@cache
def _engine(screen: tuple[int, int], scale: float, ambient: look.Color, headless: bool) -> Any:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # it would land in the report
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    if headless:
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    import_module("pygame").init()
    light_map = tuple(max(round(side * scale), 1) for side in screen)
    engine = import_module("pygame_light2d").LightingEngine(screen, screen, light_map)
    engine.shadow_blur_radius = 0
    engine.set_ambient(*ambient, 255)
    engine.clear(*BACKGROUND)
    atexit.register(_engine.cache_clear)  # its destructor fails once Python is shutting down
    return engine


def _work(job: Any, stage: tuple[Any, ...], lamps: list[Lamp], power: float) -> Any:
    engine = _engine(*stage)
    engine.lights.clear()
    for position, radius, color in lamps:
        light = import_module("pygame_light2d").PointLight(position, power, radius)
        light.set_color(*color, 255)
        light.cast_shadows = False
        engine.lights.append(light)
    return job(engine)


def _time(engine: Any) -> tuple[float, float]:
    return timed(engine.render, engine.ctx.finish)  # `render` clears the screen first


def _count(engine: Any) -> int:
    return count_calls([(engine.graphics, "render")], lambda: _time(engine))


def _read(engine: Any) -> Any:
    engine.render()
    return engine.ctx.screen.read()
