"""The hulls of one piece of art: one for each mip level, since filtering spreads the art as it shrinks."""

from typing import NamedTuple

import numpy as np

from .arrays import Array, directions, polygon_area
from .hull import fit_hull, texel_corners

MOST_HULLS = 4
_SMALLEST_SIDE = 40  # pixels; below this the extra triangles cost more than the pixels they save
_WORTHWHILE_SHARE = 0.95
# In texels of the level: half for bilinear filtering, and the rest for multisampling, which shades a
# pixel at its centre but covers it out to its corners.
_MARGIN = 1.15
_CIRCLE = directions(np.arange(32) * (np.pi / 16)) / np.cos(np.pi / 32)


class Hulls(NamedTuple):
    """`vertices[i]` serves mip level `first_level + i`, in a square from -0.5 to 0.5 with y up."""

    first_level: int
    vertices: Array
    first_level_at_edge: int  # from this level on, the art reaches its image's edge

    @property
    def last_level(self) -> int:
        return self.first_level + len(self.vertices) - 1


def _halved(visible: Array) -> Array:
    visible = np.pad(visible, [(0, side % 2) for side in visible.shape])
    rows = visible[::2] | visible[1::2]
    halved: Array = rows[:, ::2] | rows[:, 1::2]
    return halved


def fit_hulls(visible: Array, to_texels: Array, ring: tuple[float, float] | None) -> Hulls | None:
    """None where a quad does as well.

    `to_texels` takes the square to texels from the image's centre. `ring` is a ring's radii in the square.
    """
    if not ring and (max(visible.shape) < _SMALLEST_SIDE or min(visible.shape) < 4 or not visible.any()):
        return None
    last = max(max(visible.shape) // _SMALLEST_SIDE, 1).bit_length() - 1
    first = max(last - MOST_HULLS + 1, 0)
    centre, to_square = np.array(visible.shape[::-1]) / 2, np.linalg.inv(to_texels)
    hulls, at_edge = [], []
    for level in range(last + 1):
        visible = _halved(visible) if level else visible
        if level < first:
            continue
        points = (texel_corners(visible, _MARGIN) * 2**level - centre) @ to_square.T
        if ring:
            # Here the shader cuts the art at its edge, softly, so the mesh may and must reach past it.
            margin = 1.5 * 2**level * abs(to_square).sum(axis=1)
            inside = np.clip(points, -0.5 - margin, 0.5 + margin)
            hulls.append(fit_hull(np.concatenate([inside, _CIRCLE * (ring + margin)]), np.inf))
        else:
            hulls.append(fit_hull(np.clip(points, -0.5, 0.5)))
            if abs(points).max() >= 0.5:
                at_edge.append(level)
        if polygon_area(hulls[0]) > _WORTHWHILE_SHARE * np.prod(2 * np.maximum(ring or (0, 0), 0.5)):
            return None
    return Hulls(first, np.array(hulls), min(at_edge, default=last + 1))
