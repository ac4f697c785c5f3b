"""Which roofs fade, for having a token under them."""

import numpy as np

from ..geometry.arrays import Array, overlap, rotated_boxes
from ..scene.lists import ArtData
from ..scene.roof import stays_whole
from .picking import art_covers


def roofs_over(roofs: ArtData, points: Array) -> set[int]:
    """The slots of those whose art lies over any of these points. A hole in the art covers nothing."""
    slots, found = roofs.order, set()
    boxes = rotated_boxes(roofs.poses[slots], roofs.sizes[slots])
    within = overlap(np.tile(points, 2), boxes.T[..., None])
    for place in np.flatnonzero(within.any(axis=1)).tolist():
        roof = roofs.sprites[slot := int(slots[place])]
        if stays_whole(roof):
            continue
        if any(art_covers(roof, *away) for away in (points[within[place]] - roof.position).tolist()):
            found.add(slot)
    return found
