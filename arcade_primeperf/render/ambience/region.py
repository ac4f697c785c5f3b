"""The polygon that confines a layer, as a small texture of the distance to its edge."""

import math
from typing import Any

import numpy as np

from ... import checks
from ...counting import counters
from ...geometry.arrays import Array, Box, squared_distances
from ..gl.device import Device
from ..gl.targets import blank_texture

Point = tuple[float, float]
Polygon = tuple[Point, ...]

MOST_POINTS = 2000
_FEWEST_TEXELS, _MOST_TEXELS = 64, 512  # along the longer side
_BORDER = 2  # texels


def polygon(name: str, value: Any) -> Polygon:
    try:
        count = len(value)
    except TypeError:
        raise TypeError(f"{name} must be a sequence of (x, y) points, not {value!r}") from None
    if not 3 <= count <= MOST_POINTS:
        raise ValueError(f"{name} must have from 3 to {MOST_POINTS} points, not {count}")
    return tuple(checks.point(f"each point of {name}", point) for point in value)


def polygon_box(points: Polygon) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def signed_distances(corners: Array, columns: int, rows: int, reach: float) -> Array:
    """From each whole (x, y) to the polygon, up to `reach`, and positive inside by the even-odd rule."""
    squared = np.full((rows, columns), reach * reach, np.float32)
    crossings = np.zeros((rows, columns), bool)
    xs, ys = np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32)
    for edge in np.hstack([corners, np.roll(corners, -1, axis=0)]).astype(np.float32):
        x0, y0, x1, y1 = edge.tolist()
        across, up = (
            slice(max(math.floor(min(ends) - reach), 0), math.ceil(max(ends) + reach) + 1)
            for ends in ((x0, x1), (y0, y1))
        )
        near = squared[up, across]
        np.minimum(near, squared_distances(edge, xs[across], ys[up, None]), out=near)
        if y0 != y1:
            crossed = np.arange(math.ceil(min(y0, y1)), math.ceil(max(y0, y1)))
            crossings[crossed, np.ceil(x0 + (crossed - y0) * (x1 - x0) / (y1 - y0)).astype(int)] ^= True
    signed: Array = np.where(np.logical_xor.accumulate(crossings, axis=1), 1, -1) * np.sqrt(squared)
    return signed


class Mask:
    """A distance, unlike a coverage, keeps a hard edge crisp at any zoom."""

    def __init__(self, device: Device, points: Polygon, softness: float) -> None:
        self.softness = softness
        left, bottom, right, top = polygon_box(points)
        side = max(right - left, top - bottom)
        texel = min(max(softness / 6, side / _MOST_TEXELS), side / _FEWEST_TEXELS)
        columns, rows = (math.ceil(span / texel) + 2 * _BORDER + 1 for span in (right - left, top - bottom))
        reach = max(min(softness, side) / texel, _BORDER)
        corners = (np.array(points) - (left, bottom)) / texel + _BORDER
        distances = signed_distances(corners, columns, rows, reach)
        texels = np.rint(127.5 + distances * (127.5 / reach)).astype(np.uint8)
        texture = blank_texture(device, (columns, rows), components=1)
        texture.write(texels.tobytes())
        counters.bakes += 1
        counters.bytes_uploaded += texels.nbytes
        inset = (_BORDER + 0.5) * texel
        self.inputs = {
            "region": texture,
            "region_place": (left - inset, bottom - inset, 1 / (columns * texel), 1 / (rows * texel)),
            "region_edge": (reach * texel, softness),
        }
