"""pygame-light2d, on the lighting alone. It has a window and an OpenGL context of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import arcade

from ..settings import settings
from . import look
from .motions import Step
from .scenes import BACKGROUND
from .timing import Contestant


def is_installed() -> bool:
    return bool(find_spec("pygame_light2d") and find_spec("pygame"))


class Light2D(Contestant):
    """Without shadows: its shader holds 256 hulls, which is fewer than the keep has walls."""

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Pygame cannot return to a context that it has left, so each burst has a new engine."""
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # it would land in the report
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        if arcade.headless:
            os.environ["SDL_VIDEODRIVER"] = "offscreen"
        pygame = import_module("pygame")
        pygame.init()
        try:
            self._build(import_module("pygame_light2d"))
            yield
        finally:
            pygame.quit()
            self.window.switch_to()

    def _build(self, light2d: Any) -> None:
        screen = self.motion.screen
        light_map = tuple(max(round(side * settings.illumination_scale), 1) for side in screen)
        self.engine = light2d.LightingEngine(screen, screen, light_map)
        self.engine.shadow_blur_radius = 0
        self.engine.set_ambient(*look.ambient(self.scene), 255)
        for plan in self.scene.lights:
            light = light2d.PointLight((0, 0), power=self.scene.darkness)
            light.set_color(*plan.color, 255)
            light.cast_shadows = False
            self.engine.lights.append(light)
        self._place(self.motion.step(0))
        self.engine.clear(*BACKGROUND)

    def _place(self, step: Step) -> None:
        """It has no camera."""
        (width, height), (x, y), zoom = self.motion.screen, step.position, step.zoom
        for light, plan in zip(self.engine.lights, self.scene.lights, strict=True):
            light.position = width / 2 + (plan.x - x) * zoom, height / 2 - (plan.y - y) * zoom
            light.radius = plan.dim * zoom

    def frame(self, step: Step) -> None:
        if self.motion.moves_camera:
            self._place(step)
        self.engine.render()  # which clears the screen first

    def finish(self) -> None:
        self.engine.ctx.finish()

    def draw_functions(self) -> list[tuple[Any, str]]:
        return [(self.engine.graphics, "render")]
