"""Triangulates a visibility polygon without cracks. Each wedge carries the shadow edges beside it."""

from functools import cache

import numpy as np

from .arrays import Array, squared_distances
from .visibility import UNOBSTRUCTED, VisibilityPolygon

_NEIGHBOURS = 24  # how many wedges to each side are searched for a shadow edge
_AROUND = {step: (2 * step * np.arange(1, _NEIGHBOURS)[:, None] + (0, 1)).ravel() for step in (-1, 1)}


def _side(corner: Array, other: Array, step: int) -> list[Array]:
    """For one side of each wedge: the point shared with the neighbour, and the ends of two edges beside it.

    `corner` is each wedge's far corner on that side, and wedge `i + step` is the neighbour there. Points
    are complex numbers.
    """
    count = len(corner)
    outline = np.array([other, corner]).T.ravel()
    rows = np.arange(count)
    around = 2 * rows[:, None] + _AROUND[step][: 2 * count - 2]
    points = outline.take(around, mode="wrap")
    beside = points[:, 0]
    reach, neighbour_reach = abs(corner), abs(beside)
    # Both wedges of a side must pick the same point, so a tie goes to the same one of them.
    inward = neighbour_reach < reach if step > 0 else neighbour_reach <= reach
    shadowed = neighbour_reach < reach * (1 - 1e-6)
    touching = np.where(shadowed, corner, points[:, 1])

    # A thin wedge is also passed closely by edges that it does not touch. Take the closest of those
    # that reach well in from its far end.
    turned = points[:, 1:] * (corner.conj() / reach)[:, None]
    along, aside = turned.real, abs(turned.imag)
    depth = (np.minimum(reach, neighbour_reach) * (1 - 1e-6))[:, None] - along
    closest = np.where((depth > 2 * aside) & (along > 0), aside, np.inf).argmin(axis=1)
    shared = np.where(inward, beside, corner)
    return [shared, beside, touching, points[rows, closest], points[rows, closest + 1]]


def wedge_mesh(polygon: VisibilityPolygon) -> Array:
    """Eight rows of four per wedge.

    They are its far edge, the points it shares with its neighbours, four edges beside it, and the two walls
    nearest to the origin.
    """
    if polygon.angles is UNOBSTRUCTED.angles and polygon is not UNOBSTRUCTED:
        scaled: Array = _open_mesh() * (polygon.starts[0, 0] / UNOBSTRUCTED.starts[0, 0])
        return scaled
    far = np.concatenate([polygon.starts, polygon.ends], axis=1)
    starts, ends = far.view(complex).T
    shared_start, *edges_start = _side(starts, ends, -1)
    shared_end, *edges_end = _side(ends, starts, 1)
    mesh = np.empty((len(far), 16), complex)
    mesh.T[:12] = starts, ends, shared_start, shared_end, *edges_start, *edges_end
    mesh[:, 12:] = far[squared_distances(far, 0, 0).argsort()[:2]].view(complex).ravel()
    return mesh.view(float).reshape(-1, 8, 4)


@cache
def _open_mesh() -> Array:
    return wedge_mesh(UNOBSTRUCTED)
