"""Tokens from photographs and paintings."""

from pathlib import Path
from typing import Any

import arcade
import numpy as np
from arcade.types import Point2, RGBOrA255

from .. import checks
from ..geometry.arrays import directions
from ..media.stills import load_still, round_crop
from ..scene.token import Token

_LEAST_PIXELS, _MOST_PIXELS = 256, 1024
# The hit box. Arcade would take longer to trace one than it takes to decode a photograph.
_OUTLINE = directions(np.radians(range(15, 360, 30)))


def portrait_token(
    path: str | Path,
    center_x: float = 0.0,
    center_y: float = 0.0,
    *,
    size: float = 100,
    ring: RGBOrA255 | None = (205, 205, 215),
    focus: Point2 = (0.5, 0.2),
    **kwargs: Any,
) -> Token:
    """A round token in a ring, cut from a picture of any shape. Other keywords are a `Token`'s.

    Args:
        path: An image file. A photograph is turned upright by its EXIF orientation.
        center_x: In the world.
        center_y: In the world.
        size: Its width in world units, such as `grid.size`.
        ring: The ring's colour.
        focus: Which part is kept: from 0, the left or top, to 1, the right or bottom. Faces are near the top.
    """
    side = min(max(round(2 * checks.positive("size", size)), _LEAST_PIXELS), _MOST_PIXELS)
    across, down = (checks.fraction("focus", share) for share in checks.point("focus", focus))
    # Hashed by its pixels, so that a crowd from one file shares its place in the atlas.
    image, outline = round_crop(load_still(path, side), side, (across, down)), _OUTLINE * side / 2
    texture = arcade.Texture(image, hit_box_points=tuple(map(tuple, outline.tolist())))
    return Token(texture, size / side, center_x, center_y, ring=ring, **kwargs)
