"""Small pictures from files of any size: icons and round portraits."""

from pathlib import Path

import arcade
import numpy as np
from PIL import Image, ImageOps

from ..errors import MapError, at
from .images import DAMAGED, decode, open_image

_ROUND = 0.97  # of the square's side, which puts the picture's edge under a ring


def load_still(path: str | Path, least: int) -> Image.Image:
    """Upright, as RGBA. A JPEG is decoded only as finely as a shorter side of `least` pixels needs."""
    with arcade.resources.resolve(path).open("rb") as file, at(path):
        try:
            image = open_image(file)
            image.draft(None, (least, least))
            return decode(image).keyframes[0].texture.image
        except DAMAGED as error:
            raise MapError(error) from error


def round_crop(image: Image.Image, side: int, focus: tuple[float, float]) -> Image.Image:
    """The largest disc that fits. `focus` says where, in shares of the room that is left across and down."""
    disc = ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=focus)
    from_middle = np.arange(side) - (side - 1) / 2
    covered = np.clip(_ROUND * side / 2 + 0.5 - np.hypot(from_middle[:, None], from_middle), 0, 1)
    disc.putalpha(Image.fromarray(np.rint(covered * np.asarray(disc)[..., 3]).astype(np.uint8)))
    return disc
