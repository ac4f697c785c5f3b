"""What every kind of ambience has: a region, a clock, and a place in a stack."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated, Any

from ... import checks
from ...geometry.arrays import Box, area, intersection
from ...scene.changes import Cache
from ...scene.fields import Field, Finite, Flag, Fraction, Length, Pair, checked
from ...settings import settings
from ..gl.device import PerDevice
from ..gl.profiler import profiler
from ..gl.view import View
from ..layer import Layer
from .particles import Particles, draw_particles
from .placement import Placement
from .procedural import Procedural, ProceduralDraw, draw_procedurals
from .region import Mask, polygon, polygon_box

Pass = Procedural | Particles
Outline = Annotated[Any, checks.optional(polygon)]  # (x, y) points, or None for everywhere
Size = Annotated[float, checks.number(0.001, 1e9)]


@checked
class Ambience(Layer):
    """What it draws depends on its attributes and the view alone, never on earlier frames.

    Args:
        region: A polygon of 3 to 2,000 points that it fills. None is everywhere.
        softness: How far inside the region's edge it reaches full strength.
        opacity: From 0 to 1.
        speed: 0 pauses it, and a negative speed runs it backwards.
    """

    row, _can_use_canvas = "Ambience", True
    time = Field(checks.finite, is_edit=False)
    region: Outline = None
    _: KW_ONLY
    softness: Length = 60.0
    opacity: Fraction = 1.0
    speed: Finite = 1.0
    visible: Flag = True
    game_master_only: Flag = False

    def __post_init__(self) -> None:
        self.time = 0.0
        self._masks, self._box = PerDevice(lambda device: Cache[Mask]()), Cache[Box]()

    def _passes(self) -> Sequence[Pass]:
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

    def _render_row(self, view: View, layers: Sequence[Any]) -> None:
        fast, waiting = settings.fast_ambience, list[ProceduralDraw]()
        for layer in layers:
            placement = layer._placement(view)
            for each in layer._passes() if placement else ():
                if isinstance(each, Procedural):
                    waiting.append(ProceduralDraw(each, placement))
                    continue
                draw_procedurals(view, waiting, fast)
                waiting = []
                with profiler.section(each.row):
                    draw_particles(view, each, placement, fast)
        draw_procedurals(view, waiting, fast)

    def _placement(self, view: View) -> Placement | None:
        box = intersection(self.bounding_box(view) or view.world_box, view.world_box)
        if not area(box):
            return None
        shape = self.region, self.softness
        mask = self._masks.get(view.device).get(shape, Mask, view.device, *shape) if self.region else None
        return Placement(box, mask, self.opacity, self.time)


@checked
class Windblown(Ambience):
    """`drift` is how far the wind has carried it. Summing it lets the wind change without a jump.

    Args:
        wind: World units a second.
        size: Scales its features. 1 suits a grid of about 100 units.
    """

    drift = Field(checks.point, is_edit=False)
    _: KW_ONLY
    wind: Pair
    size: Size = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.drift = 0.0, 0.0

    def update(self, delta_time: float = 1 / 60) -> None:
        super().update(delta_time)
        step = delta_time * self.speed
        self.drift = self.drift[0] + self.wind[0] * step, self.drift[1] + self.wind[1] * step
