"""Turns a visibility fan into triangles that meet without cracks and know the shadow edges beside them."""

from functools import cache

import numpy as np

from .arrays import Array, squared_distances
from .visibility import OPEN_FAN, Fan

_NEIGHBOURS = 24  # how many wedges to each side are searched for a shadow edge


def _side(corner: Array, other: Array, step: int) -> tuple[Array, Array, Array]:
    """For one side of each wedge: the point shared with the neighbour, and the two edges that matter most.

    `corner` is each wedge's far corner on that side, and wedge `i + step` is the neighbour there.
    """
    count = len(corner)
    around = (np.arange(count)[:, None] + step * np.arange(1, min(_NEIGHBOURS, count))) % count
    beside = around[:, 0]
    reach, neighbour_reach = np.hypot(*corner.T), np.hypot(*other[beside].T)
    # Both wedges of a side must pick the same point, so a tie goes to the same one of them.
    inward = neighbour_reach < reach if step > 0 else neighbour_reach <= reach
    shared = np.where(inward[:, None], other[beside], corner)
    shadowed = neighbour_reach < reach * (1 - 1e-6)
    touching = np.hstack([other[beside], np.where(shadowed[:, None], corner, corner[beside])])

    # A thin wedge is also passed closely by edges that it does not touch. Take the closest of those
    # that reach well in from its far end.
    points = np.stack([other[around], corner[around]], axis=2).reshape(count, -1, 2)
    ray = corner / reach[:, None]
    along = points[..., 0] * ray[:, :1] + points[..., 1] * ray[:, 1:]
    aside = abs(points[..., 0] * ray[:, 1:] - points[..., 1] * ray[:, :1])
    depth = np.minimum(reach, neighbour_reach)[:, None] * (1 - 1e-6) - along
    closest = np.where((depth > 2 * aside) & (along > 0), aside, np.inf)[:, 1:].argmin(axis=1)
    rows = np.arange(count)
    return shared, touching, np.hstack([points[rows, closest], points[rows, closest + 1]])


def wedge_mesh(fan: Fan) -> Array:
    """Eight rows of four per wedge.

    They are its far edge, the points it shares with its neighbours, four edges beside it, and the two walls
    nearest to the origin.
    """
    if fan.angles is OPEN_FAN.angles and fan is not OPEN_FAN:
        scaled: Array = _open_mesh() * (fan.starts[0, 0] / OPEN_FAN.starts[0, 0])
        return scaled
    shared_start, *edges_start = _side(fan.starts, fan.ends, -1)
    shared_end, *edges_end = _side(fan.ends, fan.starts, 1)
    far = np.hstack([fan.starts, fan.ends])
    nearest = np.broadcast_to(far[squared_distances(far, 0, 0).argsort()[:2]].ravel(), (len(far), 8))
    return np.hstack([far, shared_start, shared_end, *edges_start, *edges_end, nearest]).reshape(-1, 8, 4)


@cache
def _open_mesh() -> Array:
    return wedge_mesh(OPEN_FAN)
