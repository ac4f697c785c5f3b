"""The angular sweep that finds visibility polygons.

It runs for many sources at once, since numpy's calls cost more than one source's arithmetic. Each source lies
at the origin of its own segments, with a radius of 1.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Array, cross, directions, ranges
from .loops import Loops

# How much of a ray a wall takes; the ray ends once it has lost SOLID.
CLEAR, TERRAIN, SOLID = 0, 1, 2
EDGE_ON = 1e-9  # radii from the origin

_RIM_SIDES = 10
_rim = directions(0.1 + np.arange(_RIM_SIDES) * (2 * np.pi / _RIM_SIDES)) / np.cos(np.pi / _RIM_SIDES)
_RIM = np.hstack([_rim, np.roll(_rim, -1, axis=0)])
_NARROWEST = 1e-9  # radians; a gap this thin is rounding, not a slit
_KEY_STRIDE = 8  # a sort key is an angle plus this times its source, which keeps sources apart


class Swept(NamedTuple):
    """The wedges of all the sources, and the indices of the segments that are not hidden."""

    starts: Array
    ends: Array
    angles: Array
    loops: Loops
    shown: Array


class _Events:
    """The angles at which the nearest wall may change, in order for each source."""

    def __init__(self, angles: Array, sources: Array) -> None:
        keys = angles + _KEY_STRIDE * sources
        order = keys.argsort()
        angles, loops = angles[order], Loops(sources[order])
        gaps = angles[loops.following] - angles
        gaps[loops.ends - 1] += 2 * np.pi
        is_distinct = gaps > _NARROWEST
        self.angles, self.keys = angles[is_distinct], keys[order][is_distinct]
        self.loops, self.rays = Loops(loops.loop[is_distinct]), directions(self.angles)


def _nearest(events: _Events, walls: list[Array]) -> tuple[Array, Array, Array, Array]:
    """The wall that ends the rays between each event and the next.

    Also the angles at which other walls cross it, their sources, and which walls are not wholly hidden.
    """
    (sources, first, last, lines, opacity), loops, count = walls, events.loops, len(events.keys)
    begin, end = (
        events.keys.searchsorted(each + (_KEY_STRIDE * sources - _NARROWEST)) for each in (first, last)
    )
    spans = (end - begin) % loops.counts[sources]
    wall, gap = np.arange(len(lines)).repeat(spans), ranges(begin, spans)
    gap -= (gap >= loops.ends[sources].repeat(spans)) * loops.counts[sources].repeat(spans)

    (x, y), (across, up), later = lines.T.repeat(spans, axis=1), events.rays.T.copy(), loops.following[gap]
    near_first, near_last = x * across[gap] + y * up[gap], x * across[later] + y * up[later]
    order = (gap + 1 / (1 + abs(near_first + near_last))).argsort()  # by gap, then by distance
    lost = np.concatenate([[0], opacity[wall[order]].cumsum()])
    in_gap = np.bincount(gap, minlength=count)
    stop = order[lost.searchsorted(lost[in_gap.cumsum() - in_gap] + SOLID) - 1]

    rival = stop[gap]
    lead_first, lead_last = near_first - near_first[rival], near_last - near_last[rival]
    some = (lead_first * lead_last < 0).nonzero()[0]
    some = some[np.minimum(abs(lead_first[some]), abs(lead_last[some])) > 1e-9]
    at, rays = gap[some], events.rays
    crossing = rays[at] * abs(lead_last[some, None]) + rays[later[some]] * abs(lead_first[some, None])
    unsettled, shows = np.zeros(count, bool), np.zeros(len(lines), bool)
    unsettled[at] = True
    shows[wall[(np.maximum(lead_first, lead_last) > -1e-9) | unsettled[gap]]] = True
    return wall[stop], np.arctan2(crossing[:, 1], crossing[:, 0]), loops.loop[at], shows


def sweep(count: int, sources: Array, segments: Array, opacity: Array) -> Swept:
    """`sources` says which of `count` sources each segment belongs to."""
    given = len(segments)
    sources = np.concatenate([sources, np.arange(count).repeat(_RIM_SIDES)])
    segments = np.concatenate([segments, *[_RIM] * count])
    opacity = np.concatenate([opacity, np.full(count * _RIM_SIDES, SOLID)])
    a, b = segments[:, :2], segments[:, 2:]
    turn = cross(a, b)
    kept = (abs(turn) > EDGE_ON * np.hypot(*(b - a).T)).nonzero()[0]
    a, b, turn, sources = a[kept], b[kept], turn[kept], sources[kept]

    angle_a, angle_b = np.arctan2(a[:, 1], a[:, 0]), np.arctan2(b[:, 1], b[:, 0])
    first, last = np.where(turn > 0, angle_a, angle_b), np.where(turn > 0, angle_b, angle_a)
    lines = (b - a)[:, ::-1] * (1, -1) / turn[:, None]  # dot(line, ray) is 1 / distance along the ray
    walls = [sources, first, last, lines, opacity[kept]]

    events = _Events(np.concatenate([first, last]), np.concatenate([sources, sources]))
    while True:
        nearest, angles, sources, shows = _nearest(events, walls)
        if not len(angles):
            break
        refined = _Events(
            np.concatenate([events.angles, angles]), np.concatenate([events.loops.loop, sources])
        )
        if len(refined.keys) <= len(events.keys):
            break
        events, kept, walls = refined, kept[shows], [each[shows] for each in walls]

    # Walls in line share a wedge, so the result does not depend on which of two equal walls was the nearer.
    line, changes, later = walls[3][nearest], np.zeros(len(nearest), bool), events.loops.following
    changes[later] = abs(line[later] - line).sum(axis=1) > _NARROWEST * abs(line).sum(axis=1)
    line, rays, loops = line[changes], events.rays[changes], Loops(events.loops.loop[changes])
    starts, ends = (each / (line * each).sum(axis=1)[:, None] for each in (rays, rays[loops.following]))
    return Swept(starts, ends, events.angles[changes], loops, kept[shows & (kept < given)])
