"""What every kind of ambience has: a region, a clock, and a place in a stack."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict, Unpack

from ... import checks
from ...geometry.arrays import Box, intersection
from ...scene.changes import Cache
from ...scene.fields import Field
from ...settings import settings
from ..gl.device import PerDevice
from ..gl.profiler import profiler
from ..gl.view import View
from ..layer import Layer
from .particles import Particles, draw_particles
from .parts import Showing, area
from .region import Mask, Point, polygon, polygon_box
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
        self._masks, self._box = PerDevice(lambda device: Cache[Mask]()), Cache[Box]()

    def parts(self) -> Sequence[Part]:
        """What it draws now, lowest first."""
        raise NotImplementedError

    @property
    def is_shown(self) -> bool:
        return self.visible and self.opacity > 0

    def bounding_box(self, view: View) -> Box | None:
        return self._box.get(self.region, polygon_box, self.region) if self.region else None

    def update(self, delta_time: float = 1 / 60) -> None:
        self.time += checks.finite("delta_time", delta_time) * self.speed

    def render(self, view: View) -> None:
        self._render_row(view, [self])

    def _render_row(self, view: View, layers: Sequence[Layer]) -> None:
        fast, veils = settings.fast_ambience, list[Shown]()
        for layer in layers:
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
        box = intersection(self.bounding_box(view) or view.world_box, view.world_box)
        if not area(box):
            return None
        shape = self.region, self.softness
        mask = self._masks.get(view.device).get(shape, Mask, view.device, *shape) if self.region else None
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
