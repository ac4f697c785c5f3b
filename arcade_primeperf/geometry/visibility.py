"""What a point can see among walls, as a visibility polygon made of wedges."""

from typing import Any, NamedTuple

import numpy as np

from .arrays import Array, cross, ranges, squared_distances
from .loops import Loops
from .sweep import CLEAR, EDGE_ON, TERRAIN, sweep

_FIRST_BATCH = 96  # walls
_MOST_TO_TEST = 32  # walls; for more, casting anew is quicker
_MOST_TO_CROSS = 32  # polygons at once, which keeps the arrays in the processor's cache
_SECTORS = 512
_INSET = 1 - 1e-6


class VisibilityPolygon(NamedTuple):
    """Wedges, anticlockwise about the origin. Wedge i is the triangle origin, `starts[i]`, `ends[i]`."""

    starts: Array
    ends: Array
    angles: Array  # of the starts, rising

    def holds(self, points: Array) -> Array:
        wedge = np.searchsorted(self.angles, np.arctan2(points[:, 1], points[:, 0]), side="right") - 1
        inside: Array = cross(self.ends[wedge] - self.starts[wedge], points - self.starts[wedge]) >= 0
        return inside

    def meets(self, segments: Array) -> bool:
        """Whether any of these, from the origin, touches it. A wall that does not cannot change it."""
        if len(segments) > _MOST_TO_TEST:
            return True
        corners = np.zeros((4, len(self.starts), 1, 2))  # each wedge as a closed loop
        corners[1, :, 0], corners[2, :, 0] = self.starts, self.ends
        a, b, sides = segments[:, :2], segments[:, 2:], corners[1:] - corners[:3]
        to_a, to_b, slack = a - corners[:3], b - corners[:3], EDGE_ON * (corners**2).max()
        beyond_a_side = (np.maximum(cross(sides, to_a), cross(sides, to_b)) < -slack).any(axis=0)
        turns = cross(to_a, to_b)
        return not (beyond_a_side | (turns.min(axis=0) > slack) | (turns.max(axis=0) < -slack)).all()


def held_by(polygons: list[VisibilityPolygon], which: Array, points: Array) -> Array:
    """As `holds`, for many polygons at once. Each point is tested against the polygon that `which` names."""
    starts, ends, angles = map(np.concatenate, zip(*polygons, strict=True))
    counts = np.array([len(polygon.angles) for polygon in polygons])
    keys, firsts = angles + 8 * np.arange(len(counts)).repeat(counts), (counts.cumsum() - counts)[which]
    wedge = keys.searchsorted(np.arctan2(points[:, 1], points[:, 0]) + 8 * which, side="right") - 1
    wedge = firsts + (wedge - firsts) % counts[which]
    inside: Array = cross(ends[wedge] - starts[wedge], points - starts[wedge]) >= 0
    return inside


def _outlines(polygons: list[VisibilityPolygon]) -> tuple[Array, Loops]:
    """The edges of each, a hair inside it."""
    corners = np.hstack([np.concatenate([each[side] for each in polygons]) for side in (0, 1)]).reshape(-1, 2)
    loops = Loops(np.arange(len(polygons)).repeat([2 * len(each.angles) for each in polygons]))
    return np.hstack([corners, corners[loops.following]]) * _INSET, loops


def _straddles(lines: Array, segments: Array) -> Array:
    """Whether each segment has an end on each side of its line."""
    start, run = lines[:, :2], lines[:, 2:] - lines[:, :2]
    straddles: Array = cross(run, segments[:, :2] - start) * cross(run, segments[:, 2:] - start) < 0
    return straddles


def _cross_outline(first: VisibilityPolygon, others: list[VisibilityPolygon], offsets: Array) -> Array:
    """The indices of the others whose outlines cross the first's."""
    (own, _), (edges, loops) = _outlines([first]), _outlines(others)
    reaches = np.maximum.reduceat((edges[:, :2] ** 2).sum(axis=1), loops.starts)
    near, which = (squared_distances(own[:, None], *offsets.T) <= reaches).nonzero()
    counts, places = loops.counts[which], (own[near] - np.tile(offsets[which], 2)).T
    pairs = places.repeat(counts, axis=1).T, edges.T.take(ranges(loops.starts[which], counts), axis=1).T
    meets = _straddles(*pairs) & _straddles(*pairs[::-1])
    crossing: Array = which.repeat(counts)[meets]
    return crossing


def share_ground(first: VisibilityPolygon, others: list[VisibilityPolygon], offsets: Array) -> Array:
    """Which of the others overlap the first, with origins at `offsets`. To end on one wall is not to."""
    shares: Array = first.holds(offsets) | held_by(others, np.arange(len(others)), -offsets)
    rest = (~shares).nonzero()[0]
    for start in range(0, len(rest), _MOST_TO_CROSS):
        some = rest[start : start + _MOST_TO_CROSS]
        shares[some[_cross_outline(first, [others[index] for index in some.tolist()], offsets[some])]] = True
    return shares


def in_cone(points: Array, heading: Array | float, cone: Array | float) -> Array:
    """Of points from the cone's tip. Degrees, clockwise from up."""
    bearing = np.degrees(np.arctan2(points[..., 0], points[..., 1]))
    inside: Array = (abs((bearing - heading + 180) % 360 - 180) <= cone / 2) | ~points.any(axis=-1)
    return inside


def _sectors(x: Array, y: Array) -> Array:
    """In single precision, which is several times faster; callers allow a sector for its error."""
    turn: Array = np.arctan2(y.astype(np.float32), x.astype(np.float32))
    return (turn * np.float32(_SECTORS / (2 * np.pi)) + np.float32(_SECTORS / 2)).astype(np.intp)


def _may_show(polygon: VisibilityPolygon, segments: Array, squared: Array) -> Array:
    """Which of the segments may reach into the polygon. `squared` is their distance from its origin."""
    depths = np.maximum((polygon.starts**2).sum(axis=1), (polygon.ends**2).sum(axis=1))
    near = np.flatnonzero(squared < depths.max())
    if len(near) <= _FIRST_BATCH:
        return near
    firsts = np.floor((polygon.angles + np.pi) * (_SECTORS / (2 * np.pi))).astype(np.intp) - 1
    counts = np.diff(firsts, append=firsts[0] + _SECTORS) + 3
    deepest = np.zeros(_SECTORS)
    np.maximum.at(deepest, ranges(firsts, counts) % _SECTORS, np.repeat(depths, counts))
    x0, y0, x1, y1 = segments.take(near, axis=0).T
    start = _sectors(x0, y0)
    span = (_sectors(x1, y1) - start + _SECTORS // 2) % _SECTORS - _SECTORS // 2
    # Row k holds the deepest of 2**k sectors, so that two reads cover any span.
    widths = [np.concatenate([deepest, deepest])]
    for level in range(_SECTORS.bit_length() - 2):
        shifted = np.concatenate([widths[-1][1 << level :], np.zeros(1 << level)])
        widths.append(np.maximum(widths[-1], shifted))
    table, start, count = np.array(widths), (start + np.minimum(span, 0)) % _SECTORS, abs(span) + 1
    level = np.frexp(count)[1] - 1
    depth = np.maximum(table[level, start], table[level, start + count - (1 << level)])
    shown: Array = near[(squared[near] < depth) | (count > _SECTORS // 2 - 2)]
    return shown


def _without_doubled_terrain(sources: Array, segments: Array, opacity: Array) -> Array:
    """Terrain drawn twice is still one wall."""
    if len(terrain := (opacity == TERRAIN).nonzero()[0]) > 1:
        ends = np.sort(segments[terrain].view(complex), axis=1)
        rows = np.column_stack([ends.view(float), sources[terrain]])
        order, opacity = np.lexsort(rows.T), opacity.copy()
        opacity[terrain[order[1:][(rows[order[1:]] == rows[order[:-1]]).all(axis=1)]]] = CLEAR
    return opacity


def visibility_polygons(
    discs: Array, sources: Array, walls: Array, opacity: Array
) -> list[VisibilityPolygon]:
    """All that is seen from each disc's (x, y), out to at least its radius, relative to that point.

    `walls` holds (x0, y0, x1, y1), and `sources`, which never falls, the disc that each is tested for. Walls
    may cross, repeat or have no length. One that passes through the point is seen edge on and hides nothing.
    """
    segments = (walls - discs[sources][:, [0, 1, 0, 1]]) / discs[sources, 2:]
    squared = squared_distances(segments, 0, 0)
    near = ((squared < 1) & (opacity != CLEAR)).nonzero()[0]
    waiting = dict(enumerate(np.split(near, sources[near].searchsorted(np.arange(1, len(discs))))))
    polygons: list[Any] = [None] * len(discs)
    taken, batch = near[:0], _FIRST_BATCH
    # The nearest walls hide most of the others, which then need no sweep.
    while waiting:
        batches, active = [taken], np.array(list(waiting))
        for source, some in waiting.items():
            length = batch if len(some) > 2 * batch else len(some)
            some = some[squared[some].argpartition(batch)] if length < len(some) else some
            batches.append(some[:length])
            waiting[source] = some[length:]
        taken = np.concatenate(batches)
        ranks, chosen = active.searchsorted(sources[taken]), segments[taken]
        swept = sweep(len(active), ranks, chosen, _without_doubled_terrain(ranks, chosen, opacity[taken]))
        radii, goes_on = discs[active[swept.loops.loop], 2:], np.zeros(len(discs), bool)
        starts, ends = swept.starts * radii, swept.ends * radii
        for source, own in zip(active.tolist(), swept.loops.slices(), strict=True):
            polygons[source] = VisibilityPolygon(starts[own], ends[own], swept.angles[own])
            if len(some := waiting.pop(source)):
                unit = VisibilityPolygon(swept.starts[own], swept.ends[own], swept.angles[own])
                if len(some := some[_may_show(unit, segments.take(some, axis=0), squared[some])]):
                    waiting[source], goes_on[source] = some, True
        taken, batch = taken[swept.shown], batch + batch // 2
        taken = taken[goes_on[sources[taken]]]
    return polygons
