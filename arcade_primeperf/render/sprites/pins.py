"""Map pins as quads."""

import numpy as np

from ..gl.device import Device
from .distance import distance_field
from .glyphs import Glyph, Glyphs
from .pin import PIN_TEXELS, draw_pin, draw_shadow
from .quads import QuadBuilder

_OUTLINE, _AS_COVERAGE = 1.5, -1.0


class Pins:
    def __init__(self, device: Device) -> None:
        atlas = device.shared(Glyphs).atlas
        self._pin = Glyph(atlas, distance_field(draw_pin()))
        self._shadows = [Glyph(atlas, np.asarray(draw_shadow(blurred))) for blurred in (False, True)]

    def pin(self, quads: QuadBuilder, size: float, ink: int) -> None:
        quads.glyph(self._pin, 0, 0, size / PIN_TEXELS, ink, _OUTLINE, blank=5)

    def shadow(self, quads: QuadBuilder, x: float, y: float, size: float, ink: int, baked: bool) -> None:
        """One that is not baked is sharp, to be drawn with the BLUR variant of batch.glsl."""
        quads.glyph(self._shadows[baked], x, y, size / PIN_TEXELS, ink, _AS_COVERAGE, blank=1)
