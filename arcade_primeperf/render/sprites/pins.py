"""A map pin and its shadow, as glyphs."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ..gl.device import Device
from .distance import distance_field
from .glyphs import Glyph, Glyphs
from .quads import QuadBuilder

PIN_TEXELS = 64
HEAD = (0.13, 0.36)  # its height above the middle, and its radius, in a square of side 1
SHADOW_MARGIN = 12  # texels
SHADOW_SIGMA = 3.5  # texels
_FINE = 8
_OUTLINE, _AS_COVERAGE = 1.5, -1.0


def draw_pin() -> Image.Image:
    """Coverage: a round head whose tangents meet at the bottom."""
    (rise, radius), side = HEAD, PIN_TEXELS * _FINE
    start = math.acos(radius / (rise + 0.49))
    turns = [start + step / 64 * (math.tau - 2 * start) for step in range(65)]
    outline = [(0.0, -0.49), *((radius * math.sin(turn), rise - radius * math.cos(turn)) for turn in turns)]
    image = Image.new("L", (side, side))
    ImageDraw.Draw(image).polygon([((0.5 + x) * side, (0.5 - y) * side) for x, y in outline], 255)
    return image.reduce(_FINE)


def draw_shadow(blurred: bool) -> Image.Image:
    sharp = draw_pin().crop((-SHADOW_MARGIN, -SHADOW_MARGIN, *(PIN_TEXELS + SHADOW_MARGIN,) * 2))
    return sharp.filter(ImageFilter.GaussianBlur(SHADOW_SIGMA)) if blurred else sharp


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
