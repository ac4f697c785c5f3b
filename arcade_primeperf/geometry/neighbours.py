"""Finds the points that lie in discs, at a cost that follows what is near and not points times discs."""

from collections.abc import Iterator

import numpy as np

from .arrays import Array, ranges

_FEW = 20_000  # pairs; testing them all is quicker than sorting
_MOST_AT_ONCE = 200_000  # pairs
_MOST_STRIPS = 256


def _candidates(points: Array, discs: Array) -> Iterator[tuple[Array, Array]]:
    """The points are sorted along level strips, so that a disc's are one run in each strip that it meets."""
    (x, y, radius), (left, bottom), (width, height) = discs.T, points.min(axis=0), np.ptp(points, axis=0)
    strip, stride = max(float(np.median(radius)), height / _MOST_STRIPS), width + 2
    keys = (points[:, 1] - bottom) // strip * stride + (points[:, 0] - left)
    order = keys.argsort()
    lowest, highest = ((np.array([y - radius, y + radius]) - bottom).clip(0, height) // strip).astype(int)
    owners = np.arange(len(discs)).repeat(highest - lowest + 1)
    sides = (np.array([x - radius, x + radius]) - left).clip(-0.5, width + 0.5)[:, owners]
    firsts, ends = keys[order].searchsorted(sides + ranges(lowest, highest - lowest + 1) * stride)
    counts = ends - firsts
    cuts = np.diff(counts.cumsum() // _MOST_AT_ONCE).nonzero()[0] + 1
    for some in np.split(np.arange(len(counts)), cuts):
        yield owners[some].repeat(counts[some]), order[ranges(firsts[some], counts[some])]


def points_in_discs(points: Array, discs: Array) -> Iterator[tuple[Array, Array]]:
    """Batches of pairs: the index of a disc (x, y, radius), and that of a point within it."""
    if len(points) * len(discs) <= _FEW:
        x, y, radius = discs.T[..., None]
        which, some = ((points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2 < radius * radius).nonzero()
        if len(which):
            yield which, some
        return
    for which, some in _candidates(points, discs):
        inside = ((points[some] - discs[which, :2]) ** 2).sum(axis=1) < discs[which, 2] ** 2
        if inside.any():
            yield which[inside], some[inside]
