"""Triangulates visibility polygons without cracks. Each wedge carries the shadow edges beside it."""

from collections.abc import Sequence

import numpy as np

from .arrays import Array, ranges, squared_distances
from .loops import Loops
from .visibility import VisibilityPolygon

_NEIGHBOURS = 24  # how many wedges to each side are searched for a shadow edge
_AROUND = {step: (2 * step * np.arange(1, _NEIGHBOURS)[:, None] + (0, 1)).ravel() for step in (-1, 1)}


def _side(corner: Array, other: Array, step: int, loops: Loops) -> list[Array]:
    """For one side of each wedge: the point shared with the neighbour, and the ends of two edges beside it.

    `corner` is each wedge's far corner on that side, and wedge `i + step` is the neighbour there. Points
    are complex numbers.
    """
    rows, counts = np.arange(len(corner)), loops.counts[loops.loop]
    # Each loop's outline, with enough of it repeated at both ends that no index need wrap.
    lengths = loops.counts + 2 * _NEIGHBOURS
    repeated = ranges(-_NEIGHBOURS, lengths) % loops.counts.repeat(lengths) + loops.starts.repeat(lengths)
    outline = np.array([other, corner]).T[repeated].ravel()
    middles = 2 * (rows + _NEIGHBOURS * (2 * loops.loop + 1))
    around = _AROUND[step][: 2 * loops.counts.max() - 2]
    beside, beyond = outline[middles + around[0]], outline[middles + around[1]]
    reach, neighbour_reach = abs(corner), abs(beside)
    # Both wedges of a side must pick the same point, so a tie goes to the same one of them.
    inward = neighbour_reach < reach if step > 0 else neighbour_reach <= reach
    touching = np.where(neighbour_reach < reach * (1 - 1e-6), corner, beyond)

    # A thin wedge is also passed closely by edges that it does not touch. Take the closest of those
    # that reach well in from its far end.
    turned = outline[middles[:, None] + around[1:]] * (corner.conj() / reach)[:, None]
    along, aside = turned.real, abs(turned.imag)
    depth = (np.minimum(reach, neighbour_reach) * (1 - 1e-6))[:, None] - along
    is_other = np.arange(1, len(around)) < 2 * counts[:, None] - 2  # a small loop comes back to the wedge
    closest = np.where((depth > 2 * aside) & (along > 0) & is_other, aside, np.inf).argmin(axis=1)
    edge = outline[middles + around[closest]], outline[middles + around[closest + 1]]
    return [np.where(inward, beside, corner), beside, touching, *edge]


def wedge_meshes(polygons: Sequence[VisibilityPolygon]) -> tuple[Array, Loops]:
    """Eight rows of four for each wedge, and the polygon that it belongs to.

    They are its far edge, the points it shares with its neighbours, four edges beside it, and the two walls
    nearest to the origin.
    """
    loops = Loops(np.arange(len(polygons)).repeat([len(polygon.starts) for polygon in polygons]))
    far = np.hstack([np.concatenate([polygon[side] for polygon in polygons]) for side in (0, 1)])
    starts, ends = far.view(complex).T
    shared_start, *edges_start = _side(starts, ends, -1, loops)
    shared_end, *edges_end = _side(ends, starts, 1, loops)
    mesh = np.empty((len(far), 16), complex)
    mesh.T[:12] = starts, ends, shared_start, shared_end, *edges_start, *edges_end
    nearest = np.lexsort((squared_distances(far, 0, 0), loops.loop))[loops.starts[:, None] + (0, 1)]
    mesh[:, 12:] = far[nearest].reshape(-1, 8).view(complex)[loops.loop]
    return mesh.view(float).reshape(-1, 8, 4), loops
