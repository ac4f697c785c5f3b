"""What a point can see among walls, as a fan of wedges."""

from typing import NamedTuple

import numpy as np

from .arrays import Array, cross, directions, ranges, squared_distances

# How much of a ray a wall takes; the ray ends once it has lost SOLID.
CLEAR, TERRAIN, SOLID = 0, 1, 2

_RIM_SIDES = 16
_rim = directions(0.1 + np.arange(_RIM_SIDES) * (2 * np.pi / _RIM_SIDES)) / np.cos(np.pi / _RIM_SIDES)
_RIM = np.hstack([_rim, np.roll(_rim, -1, axis=0)])
_NARROWEST = 1e-9  # radians; a gap this thin is rounding, not a slit


class Fan(NamedTuple):
    """Wedges, anticlockwise round the origin. Wedge i is the triangle origin, `starts[i]`, `ends[i]`."""

    starts: Array
    ends: Array


def _blockers(events: Array, first: Array, last: Array, lines: Array, opacity: Array) -> tuple[Array, Array]:
    """The wall that ends the rays between each event and the next, and angles at which others cross it."""
    count = len(events)
    begin = np.searchsorted(events, first - _NARROWEST) % count
    spans = (np.searchsorted(events, last - _NARROWEST) - begin) % count
    wall = np.repeat(np.arange(len(lines)), spans)
    gap = ranges(begin, spans) % count

    rays = directions(np.concatenate([events, events[:1]]))
    x, y = lines[wall].T
    near_first = x * rays[gap, 0] + y * rays[gap, 1]
    near_last = x * rays[gap + 1, 0] + y * rays[gap + 1, 1]
    order = np.lexsort((-(near_first + near_last), gap))
    lost = np.concatenate([[0], opacity[wall[order]].cumsum()])
    lost_before = lost[np.searchsorted(gap[order], np.arange(count))]
    stop = order[np.searchsorted(lost, lost_before + SOLID) - 1]

    rival = stop[gap]
    lead_first, lead_last = near_first - near_first[rival], near_last - near_last[rival]
    crosses = (lead_first * lead_last < 0) & (np.minimum(abs(lead_first), abs(lead_last)) > 1e-9)
    at = gap[crosses]
    crossing = rays[at] * abs(lead_last[crosses, None]) + rays[at + 1] * abs(lead_first[crosses, None])
    return wall[stop], np.arctan2(crossing[:, 1], crossing[:, 0])


def _distinct(angles: Array) -> Array:
    angles = np.sort(angles)
    distinct: Array = angles[np.concatenate([angles[1:], angles[:1] + 2 * np.pi]) - angles > _NARROWEST]
    return distinct


def visible_fan(x: float, y: float, radius: float, walls: Array, opacity: Array) -> Fan:
    """All that is seen from (x, y), out to at least `radius`, relative to that point.

    `walls` holds (x0, y0, x1, y1). They may cross, repeat or have no length. One that passes through the
    point itself is seen edge on and hides nothing.
    """
    near = (squared_distances(walls, x, y) < radius * radius) & (opacity != CLEAR)
    segments = np.concatenate([(walls[near] - (x, y, x, y)) / radius, _RIM])
    opacity = np.concatenate([opacity[near], np.full(_RIM_SIDES, SOLID)])
    a, b = segments[:, :2], segments[:, 2:]
    turn = cross(a, b)
    faces = abs(turn) > 1e-7 * np.hypot(*(b - a).T)
    a, b, turn, opacity = a[faces], b[faces], turn[faces], opacity[faces]

    angle_a, angle_b = np.arctan2(a[:, 1], a[:, 0]), np.arctan2(b[:, 1], b[:, 0])
    first, last = np.where(turn > 0, angle_a, angle_b), np.where(turn > 0, angle_b, angle_a)
    lines = (b - a)[:, ::-1] * (1, -1) / turn[:, None]  # dot(line, ray) is 1 / distance along the ray

    events = _distinct(np.concatenate([first, last]))
    while True:
        blocker, crossings = _blockers(events, first, last, lines, opacity)
        refined = _distinct(np.concatenate([events, crossings])) if len(crossings) else events
        if len(refined) <= len(events):
            break
        events = refined

    changes = blocker != np.concatenate([blocker[-1:], blocker[:-1]])
    line, start_rays = lines[blocker[changes]], directions(events[changes])
    end_rays = np.concatenate([start_rays[1:], start_rays[:1]])
    starts, ends = (rays * (radius / (line * rays).sum(axis=1))[:, None] for rays in (start_rays, end_rays))
    return Fan(starts, ends)
