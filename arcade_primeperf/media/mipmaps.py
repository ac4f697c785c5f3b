"""Mip chains for straight-alpha art."""

import math

import numpy as np
from PIL import Image, ImageFilter

from ..geometry.arrays import Array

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


def _padded(pixels: Array, step: int) -> Array:
    """With the last row and column repeated, up to a multiple of `step`."""
    height, width = pixels.shape[:2]
    margins = (0, -height % step), (0, -width % step)
    if not (margins[0][1] or margins[1][1]):
        return pixels
    texels = pixels.view(np.uint32)[..., 0]  # whole texels are faster to copy than bytes
    return np.pad(texels, margins, "edge")[..., None].view(np.uint8)


def storable(image: Image.Image, largest: int) -> Image.Image:
    """RGBA, with sides from 1 to `largest`. A sprite has a size of its own, so nothing moves."""
    if 0 in image.size:
        return Image.new("RGBA", (1, 1))
    size = min(image.width, largest), min(image.height, largest)
    image = image if image.mode == "RGBA" else image.convert("RGBA")  # which would copy it
    return image if size == image.size else image.resize(size, Image.Resampling.BOX)


def is_opaque(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def mip_chain(image: Image.Image | Array, opaque: bool, levels: int) -> list[Array]:
    """RGBA levels, each half the last. Level 0 is untouched, so that enlarged art matches stock arcade."""
    chain = [_padded(np.asarray(image), 1 << levels)]
    # Averaged premultiplied, so that the colour of clear texels counts for nothing. Opaque art already is.
    mode = "RGBX" if opaque else "RGBA"
    shared = Image.frombuffer(mode, chain[0].shape[1::-1], chain[0], "raw", mode, 0, 1)
    smaller = shared if opaque else shared.convert("RGBa")
    for _ in range(levels):
        smaller = smaller.reduce(2)
        chain.append(np.asarray(smaller) if opaque else _bled(smaller))
    return chain
