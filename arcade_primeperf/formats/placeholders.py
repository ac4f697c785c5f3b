"""Neutral stand-ins for art that is missing."""

from functools import cache

import arcade
from PIL import Image, ImageDraw

from ..media.images import still, texture_of

GROUND = (98, 97, 96)
_TOKEN_SIZE, _OVERSAMPLING = 128, 4


@cache
def plain() -> arcade.TextureAnimation:
    """White, to be tinted."""
    return still(texture_of(Image.new("RGBA", (4, 4), "white")))


@cache
def tile() -> arcade.TextureAnimation:
    """Faint, since it may lie over a map that did load."""
    image = Image.new("RGBA", (128, 128), (200, 200, 200, 40))
    ImageDraw.Draw(image).rectangle((0, 0, 127, 127), outline=(200, 200, 200, 110))
    return still(texture_of(image))


@cache
def token() -> arcade.TextureAnimation:
    """Head and shoulders on a disc."""
    size = _TOKEN_SIZE * _OVERSAMPLING
    image, disc = Image.new("RGB", (size, size), (62, 66, 76)), Image.new("L", (size, size))
    for box in ((0.34, 0.2, 0.66, 0.54), (0.18, 0.58, 0.82, 1.2)):
        ImageDraw.Draw(image).ellipse([edge * size for edge in box], (176, 180, 190))
    rim = [edge * size for edge in (0.03, 0.03, 0.97, 0.97)]
    ImageDraw.Draw(image).ellipse(rim, outline=(36, 38, 46), width=size // 28)
    ImageDraw.Draw(disc).ellipse(rim, 255)
    image.putalpha(disc)
    return still(texture_of(image.reduce(_OVERSAMPLING)))
