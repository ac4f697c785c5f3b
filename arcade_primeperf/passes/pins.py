"""Map pins as parts."""

from __future__ import annotations

import numpy as np

from ..bake.distance import distance_field
from ..bake.pin import PIN_TEXELS, draw_pin, draw_shadow
from ..gpu.device import Device
from .glyphs import Glyph, Glyphs
from .sketch import Sketch

_OUTLINE, _AS_COVERAGE = 1.5, -1.0


class Pins:
    def __init__(self, device: Device) -> None:
        atlas = device.shared(Glyphs).atlas
        self._pin = Glyph(atlas, distance_field(draw_pin()))
        self._shadows = [Glyph(atlas, np.asarray(draw_shadow(blurred))) for blurred in (False, True)]

    @staticmethod
    def of(sketch: Sketch) -> Pins:
        return sketch.device.shared(Pins)

    def pin(self, sketch: Sketch, size: float, ink: int) -> None:
        sketch.glyph(self._pin, 0, 0, size / PIN_TEXELS, ink, _OUTLINE, blank=5)

    def shadow(self, sketch: Sketch, x: float, y: float, size: float, ink: int, baked: bool) -> None:
        """One that is not baked is sharp, to be drawn with the painter's BLUR."""
        sketch.glyph(self._shadows[baked], x, y, size / PIN_TEXELS, ink, _AS_COVERAGE, blank=1)
