"""A map pin's outline and its shadow."""

import math

from PIL import Image, ImageDraw, ImageFilter

PIN_TEXELS = 64
HEAD = (0.13, 0.36)  # its height above the middle, and its radius, in a square of side 1
SHADOW_MARGIN = 12  # texels
SHADOW_SIGMA = 3.5  # texels
_FINE = 8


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
