"""How far a map reaches."""

import numpy as np

from ..geometry.arrays import NO_BOX, OUTWARD, Array, Box, bounding_box, rotated_boxes, union
from ..scene.changes import ART, ORDER, TRANSFORM, Cache
from ..scene.lists import ArtData, WallData
from .occluders import Occluders

_WALL_PADDING = 500.0


def _usable(box: Array) -> Box | None:
    left, bottom, right, top = box.tolist()
    return (left, bottom, right, top) if np.isfinite(box).all() and right > left and top > bottom else None


class _OfTiles:
    """A move or a new size can only grow it, and so costs no more than that tile."""

    def __init__(self) -> None:
        self._reached = np.array(NO_BOX)

    def update(self, tiles: ArtData, since: int) -> None:
        slots = tiles.order
        if tiles.latest[ORDER] > since:
            self._reached = np.array(NO_BOX)
        else:
            slots = tiles.changed(since, TRANSFORM, ART)
        boxes = rotated_boxes(tiles.poses[slots], tiles.sizes[slots])
        self._reached = union(self._reached, bounding_box(boxes[np.isfinite(boxes).all(axis=1)]))
        self.box = _usable(self._reached)


class _OfWalls:
    def __init__(self) -> None:
        self._box = Cache[Box | None]()

    def update(self, walls: WallData, since: int) -> None:
        occluders = walls.sync(Occluders)
        self.box = self._box.get(
            occluders.version, lambda: _usable(occluders.extent() + _WALL_PADDING * OUTWARD)
        )


def measure(tiles: ArtData, walls: WallData) -> Box | None:
    """The bounding box of the tiles or else, with a margin, of the walls. None if there are neither."""
    return tiles.sync(_OfTiles).box if tiles.sprites else walls.sync(_OfWalls).box
