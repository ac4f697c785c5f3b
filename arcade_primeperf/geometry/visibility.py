"""What a point can see among walls, as a visibility polygon made of wedges."""

from typing import NamedTuple

import numpy as np

from .arrays import Array, cross, directions, ranges, squared_distances

# How much of a ray a wall takes; the ray ends once it has lost SOLID.
CLEAR, TERRAIN, SOLID = 0, 1, 2

_RIM_SIDES = 10
_rim = directions(0.1 + np.arange(_RIM_SIDES) * (2 * np.pi / _RIM_SIDES)) / np.cos(np.pi / _RIM_SIDES)
_RIM = np.hstack([_rim, np.roll(_rim, -1, axis=0)])
_RIM_OPACITY = np.full(_RIM_SIDES, SOLID)
_FIRST_BATCH = 96  # walls
_MOST_TO_TEST = 32  # walls; for more, casting anew is quicker
_SECTORS = 512
_EDGE_ON = 1e-9  # radii from the origin
_NARROWEST = 1e-9  # radians; a gap this thin is rounding, not a slit


class VisibilityPolygon(NamedTuple):
    """Wedges, anticlockwise about the origin. Wedge i is the triangle origin, `starts[i]`, `ends[i]`."""

    starts: Array
    ends: Array
    angles: Array  # of the starts, rising

    def scaled(self, by: float) -> "VisibilityPolygon":
        return VisibilityPolygon(self.starts * by, self.ends * by, self.angles)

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
        to_a, to_b, slack = a - corners[:3], b - corners[:3], _EDGE_ON * (corners**2).max()
        beyond_a_side = (np.maximum(cross(sides, to_a), cross(sides, to_b)) < -slack).any(axis=0)
        turns = cross(to_a, to_b)
        return not (beyond_a_side | (turns.min(axis=0) > slack) | (turns.max(axis=0) < -slack)).all()

    def box(self, radius: float) -> Array:
        """Its bounding box, clipped to `radius`."""
        corners = np.concatenate([self.starts, self.ends, [[0, 0]]])
        return np.concatenate([corners.min(axis=0), corners.max(axis=0)]).clip(-radius, radius)


def in_cone(points: Array, heading: Array | float, cone: Array | float) -> Array:
    """Of points from the cone's tip. Degrees, clockwise from up."""
    bearing = np.degrees(np.arctan2(points[..., 0], points[..., 1]))
    inside: Array = (abs((bearing - heading + 180) % 360 - 180) <= cone / 2) | ~points.any(axis=-1)
    return inside


def _blockers(
    events: Array, first: Array, last: Array, lines: Array, opacity: Array
) -> tuple[Array, Array, Array]:
    """The wall that ends the rays between each event and the next, and angles at which others cross it.

    Also which walls are not wholly hidden.
    """
    count = len(events)
    begin = np.searchsorted(events, first - _NARROWEST) % count
    spans = (np.searchsorted(events, last - _NARROWEST) - begin) % count
    wall = np.repeat(np.arange(len(lines)), spans)
    gap = ranges(begin, spans) % count

    rays = directions(np.concatenate([events, events[:1]]))
    x, y = lines.T.repeat(spans, axis=1)
    across, up = rays.T.copy()
    near_first, near_last = x * across[gap] + y * up[gap], x * across[1:][gap] + y * up[1:][gap]
    order = (gap + 1 / (1 + abs(near_first + near_last))).argsort()  # by gap, then by distance
    lost = np.concatenate([[0], opacity[wall[order]].cumsum()])
    lost_before = lost[np.searchsorted(gap[order], np.arange(count))]
    stop = order[np.searchsorted(lost, lost_before + SOLID) - 1]

    rival = stop[gap]
    lead_first, lead_last = near_first - near_first[rival], near_last - near_last[rival]
    crosses = (lead_first * lead_last < 0) & (np.minimum(abs(lead_first), abs(lead_last)) > 1e-9)
    at = gap[crosses]
    crossing = rays[at] * abs(lead_last[crosses, None]) + rays[at + 1] * abs(lead_first[crosses, None])
    unsettled, shows = np.zeros(count, bool), np.zeros(len(lines), bool)
    unsettled[at] = True
    shows[wall[(np.maximum(lead_first, lead_last) > -1e-9) | unsettled[gap]]] = True
    return wall[stop], np.arctan2(crossing[:, 1], crossing[:, 0]), shows


def _distinct(angles: Array) -> Array:
    angles = np.sort(angles)
    distinct: Array = angles[np.concatenate([angles[1:], angles[:1] + 2 * np.pi]) - angles > _NARROWEST]
    return distinct


def _sweep(segments: Array, opacity: Array) -> tuple[VisibilityPolygon, Array]:
    """An angular sweep about the origin, out to radius 1. Also returns which segments are not hidden."""
    segments = np.concatenate([segments, _RIM])
    opacity = np.concatenate([opacity, _RIM_OPACITY])
    a, b = segments[:, :2], segments[:, 2:]
    turn = cross(a, b)
    kept = np.flatnonzero(abs(turn) > _EDGE_ON * np.hypot(*(b - a).T))
    a, b, turn, opacity = a[kept], b[kept], turn[kept], opacity[kept]

    angle_a, angle_b = np.arctan2(a[:, 1], a[:, 0]), np.arctan2(b[:, 1], b[:, 0])
    first, last = np.where(turn > 0, angle_a, angle_b), np.where(turn > 0, angle_b, angle_a)
    lines = (b - a)[:, ::-1] * (1, -1) / turn[:, None]  # dot(line, ray) is 1 / distance along the ray

    events = _distinct(np.concatenate([first, last]))
    while True:
        blocker, crossings, shows = _blockers(events, first, last, lines, opacity)
        refined = _distinct(np.concatenate([events, crossings])) if len(crossings) else events
        if len(refined) <= len(events):
            break
        events = refined
        kept, first, last, lines, opacity = (each[shows] for each in (kept, first, last, lines, opacity))

    changes = blocker != np.concatenate([blocker[-1:], blocker[:-1]])
    line, angles = lines[blocker[changes]], events[changes]
    start_rays = directions(angles)
    end_rays = np.concatenate([start_rays[1:], start_rays[:1]])
    starts, ends = (rays / (line * rays).sum(axis=1)[:, None] for rays in (start_rays, end_rays))
    return VisibilityPolygon(starts, ends, angles), kept[shows & (kept < len(segments) - _RIM_SIDES)]


UNOBSTRUCTED, _ = _sweep(_RIM[:0], _RIM_OPACITY[:0])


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


def _without_doubled_terrain(segments: Array, opacity: Array) -> Array:
    """Terrain drawn twice is still one wall."""
    terrain = np.flatnonzero(opacity == TERRAIN)
    if len(terrain) > 1:
        ends = np.sort(np.ascontiguousarray(segments[terrain]).view(complex), axis=1)
        order = np.lexsort(ends.T)
        opacity = opacity.copy()
        opacity[terrain[order[1:][(ends[order[1:]] == ends[order[:-1]]).all(axis=1)]]] = CLEAR
    return opacity


def visibility_polygon(x: float, y: float, radius: float, walls: Array, opacity: Array) -> VisibilityPolygon:
    """All that is seen from (x, y), out to at least `radius`, relative to that point.

    `walls` holds (x0, y0, x1, y1). They may cross, repeat or have no length. One that passes through the
    point itself is seen edge on and hides nothing.
    """
    squared = squared_distances(walls, x, y) / (radius * radius)
    waiting = np.flatnonzero((squared < 1) & (opacity != CLEAR))
    if not len(waiting):
        return UNOBSTRUCTED.scaled(radius)
    taken, batch = waiting[:0], _FIRST_BATCH
    # The nearest walls hide most of the others, which then need no sweep.
    while True:
        if len(waiting) > 2 * batch:
            waiting = waiting[squared[waiting].argpartition(batch)]
        else:
            batch = len(waiting)
        taken, waiting = np.concatenate([taken, waiting[:batch]]), waiting[batch:]
        segments = (walls[taken] - (x, y, x, y)) / radius
        polygon, shown = _sweep(segments, _without_doubled_terrain(segments, opacity[taken]))
        taken, batch = taken[shown], batch + batch // 2
        if len(waiting):
            others = walls.take(waiting, axis=0) - (x, y, x, y)
            waiting = waiting[_may_show(polygon, others, squared[waiting])]
        if not len(waiting):
            return polygon.scaled(radius)
