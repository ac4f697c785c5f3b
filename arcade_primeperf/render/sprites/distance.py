"""Signed distance fields: one small texture that is crisp at every zoom and gives outlines for free."""

import numpy as np
from PIL import Image

from ...geometry.arrays import Array

SPREAD = 8  # texels from the edge to the field's 0 and 255; also the padding on each side


def _distance_to(coverage: Array, reach: int) -> Array:
    """Distance to where `coverage` passes a half, up to `reach`. Coverage places the edge within a texel."""
    squared = np.where(coverage > 0, np.maximum(0.5 - coverage, 0) ** 2, np.float32(reach * reach))
    # The padding keeps a row's end from reaching ink on the next, so both axes can be flat slices.
    flat = squared.ravel()
    for stride in (squared.shape[1], 1):
        source = flat.copy()
        for step in range(1, reach):
            moved, shift = source + np.float32(step * step), step * stride
            np.minimum(flat[shift:], moved[:-shift], out=flat[shift:])
            np.minimum(flat[:-shift], moved[shift:], out=flat[:-shift])
    return np.sqrt(flat).reshape(squared.shape)


def distance_field(mask: Image.Image) -> Array:
    """The field of an antialiased mask, padded by SPREAD: 127.5 on the edge, rising inwards."""
    padded = mask.crop((-SPREAD, -SPREAD, mask.width + SPREAD, mask.height + SPREAD))
    coverage = np.asarray(padded, np.float32) / 255
    signed = _distance_to(1 - coverage, SPREAD) - _distance_to(coverage, SPREAD)
    field: Array = np.rint(127.5 + signed * (127.5 / SPREAD)).astype(np.uint8)
    return field
