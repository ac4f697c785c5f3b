"""Mip chains for straight-alpha art."""

import math

import numpy as np
from PIL import Image, ImageFilter

from ..geometry.arrays import Array
from ..geometry.shelves import round_up

DEEPEST_LEVEL = 7


def last_level(width: int, height: int) -> int:
    """Down to 4 to 8 texels, which pads a side by a quarter at most; further where that needs no padding."""
    common = math.gcd(width, height)
    return min(max(max(width, height).bit_length() - 3, (common & -common).bit_length() - 1), DEEPEST_LEVEL)


def _bled(premultiplied: Image.Image) -> Array:
    """Straight alpha, with clear texels coloured like their neighbours, so filtering leaves no dark rim."""
    straight = premultiplied.convert("RGBA")
    alpha = straight.getchannel("A")
    nearby = premultiplied.filter(ImageFilter.BoxBlur(1)).convert("RGBA")
    nearby.paste(straight, mask=alpha.point([0] + [255] * 255))
    nearby.putalpha(alpha)
    return np.asarray(nearby)


def _padded(image: Image.Image, step: int) -> Image.Image:
    """The image with its last row and column repeated, up to a multiple of `step`."""
    width, height = image.size
    size = round_up(width, step), round_up(height, step)
    if size == image.size:
        return image
    padded = image.crop((0, 0, *size))
    for edge, rest in (
        ((width - 1, 0, width, height), (width, 0, size[0], height)),
        ((0, height - 1, size[0], height), (0, height, *size)),
    ):
        if rest[0] < rest[2] and rest[1] < rest[3]:
            strip = padded.crop(edge).resize((rest[2] - rest[0], rest[3] - rest[1]), Image.Resampling.NEAREST)
            padded.paste(strip, rest)
    return padded


def storable(image: Image.Image, largest: int) -> Image.Image:
    """RGBA, with sides from 1 to `largest`. A sprite has a size of its own, so nothing moves."""
    if 0 in image.size:
        return Image.new("RGBA", (1, 1))
    size = min(image.width, largest), min(image.height, largest)
    image = image if image.mode == "RGBA" else image.convert("RGBA")  # which would copy it
    return image if size == image.size else image.resize(size, Image.Resampling.BOX)


def is_opaque(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def mip_chain(image: Image.Image, opaque: bool, levels: int) -> list[Array]:
    """RGBA levels, each half the last. Level 0 is untouched, so that enlarged art matches stock arcade."""
    image = _padded(image, 1 << levels)
    chain = [np.asarray(image)]
    # Averaged premultiplied, so that the colour of clear texels counts for nothing. Opaque art already is.
    shared = Image.frombuffer("RGBX", image.size, chain[0], "raw", "RGBX", 0, 1)
    smaller = shared if opaque else image.convert("RGBa")
    for _ in range(levels):
        smaller = smaller.reduce(2)
        chain.append(np.asarray(smaller) if opaque else _bled(smaller))
    return chain
