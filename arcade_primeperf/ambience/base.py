"""What every kind of ambience has: a region, a clock, and a place in a stack."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from .. import checks
from ..gpu.timers import profiler
from ..gpu.view import Box, View
from ..layer import Layer
from ..objects.fields import Field
from ..settings import settings
from .particles import Particles, draw_particles
from .parts import Showing, area, overlap
from .region import Mask, Point, box_round, polygon
from .veils import Shown, Veil, draw_veils

Part = Veil | Particles
Points = Sequence[Sequence[float]]
Rgb = Sequence[int]

size_check = checks.number(0.001, 1e9)


class Common(TypedDict, total=False):
    """The keywords that every kind takes."""

    softness: float
    opacity: float
    speed: float
    visible: bool


class Ambience(Layer):
    """Its picture depends on its attributes and the view alone, never on what was drawn before."""

    row = "Ambience"
    region = Field(checks.optional(polygon))
    softness = Field(checks.length)  # how far inside the region's edge it reaches full strength
    opacity = Field(checks.fraction)
    speed = Field(checks.finite)
    time = Field(checks.finite)

    def __init__(
        self,
        region: Points | None = None,
        *,
        softness: float = 60.0,
        opacity: float = 1.0,
        speed: float = 1.0,
        visible: bool = True,
    ) -> None:
        super().__init__(visible)
        self.region, self.softness, self.opacity, self.speed = region, softness, opacity, speed
        self.time = 0.0
        self._mask: Mask | None = None
        self._boxed: tuple[Any, Box] | None = None

    def parts(self) -> Sequence[Part]:
        """What it draws now, lowest first."""
        raise NotImplementedError

    @property
    def is_shown(self) -> bool:
        return self.visible and self.opacity > 0

    def box(self, view: View) -> Box | None:
        if self.region is None:
            return None
        if self._boxed is None or self._boxed[0] is not self.region:
            self._boxed = self.region, box_round(self.region)
        return self._boxed[1]

    def update(self, delta_time: float = 1 / 60) -> None:
        self.time += checks.finite("delta_time", delta_time) * self.speed

    def render(self, view: View) -> None:
        self.render_stack(view, [self])

    def render_stack(self, view: View, stack: Sequence[Layer]) -> None:
        fast, veils = settings.fast_ambience, list[Shown]()
        for layer in stack:
            assert isinstance(layer, Ambience), "only ambience is in this row"
            if (showing := layer._showing(view)) is None:
                continue
            for part in layer.parts():
                if isinstance(part, Veil):
                    veils.append(Shown(part, showing))
                    continue
                if veils:
                    draw_veils(view, veils, fast)
                    veils = []
                with profiler.section(part.row):
                    draw_particles(view, part, showing, fast)
        if veils:
            draw_veils(view, veils, fast)

    def _showing(self, view: View) -> Showing | None:
        box = overlap(self.box(view) or view.world_box, view.world_box)
        if not area(box):
            return None
        mask = self._mask
        if self.region is None:
            mask = None
        elif not (
            mask
            and mask.device is view.device
            and mask.points is self.region
            and mask.softness == self.softness
        ):
            mask = Mask(view.device, self.region, self.softness)
        self._mask = mask
        return Showing(box, mask, self.opacity, self.time)


class Windblown(Ambience):
    """`drift` is how far the wind has carried it. Summing it lets the wind change without a jump."""

    wind = Field(checks.point)
    drift = Field(checks.point)

    def __init__(self, region: Points | None, wind: Point, **common: Unpack[Common]) -> None:
        super().__init__(region, **common)
        self.wind, self.drift = wind, (0.0, 0.0)

    def update(self, delta_time: float = 1 / 60) -> None:
        super().update(delta_time)
        step = delta_time * self.speed
        self.drift = self.drift[0] + self.wind[0] * step, self.drift[1] + self.wind[1] * step
