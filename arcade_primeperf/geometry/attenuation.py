"""Walls that let a ray only part of the way past them. Each becomes an arc about the source."""

import numpy as np

from .arrays import Array, cross, directions, ranges

_LONGEST_CHORD = np.radians(5)
_OVERLAP = 1e-7  # radians; no ray slips between an arc and its neighbour
_ENDLESS = 1e-6  # of a threshold; this close to its best distance, a source reaches as far as it likes


def depth_beyond(distances: Array, thresholds: Array) -> Array:
    """How far past a wall a source reaches: nothing from the threshold, and without end from 0 or twice it.

    It is Foundry's curve, so that its scenes play as they were made to.
    """
    share = abs(distances - thresholds) / np.maximum(thresholds, 1e-9)
    depths: Array = np.where(share > 1 - _ENDLESS, np.inf, thresholds * share)
    depths /= 2 * np.maximum(1 - share, _ENDLESS)
    return depths


def bulged(segments: Array, origins: Array, radii: Array) -> tuple[Array, Array]:
    """Each segment, with the part within a radius of its origin pushed out to that radius.

    Returns the index of the segment that each piece comes from, and the pieces.
    """
    starts, runs = segments[:, :2] - origins, segments[:, 2:] - segments[:, :2]
    turns, lengths = cross(starts, runs), np.hypot(*runs.T)
    kept = (np.isfinite(radii) & (abs(turns) > 1e-9 * lengths)).nonzero()[0]  # the rest hide nothing
    segments, origins, radii, starts, runs, turns, lengths = (
        each[kept] for each in (segments, origins, radii, starts, runs, turns, lengths)
    )
    foot = -(starts * runs).sum(axis=1) / lengths**2
    half = np.sqrt(np.maximum(radii**2 - (turns / lengths) ** 2, 0)) / lengths
    enters, leaves = (foot - half).clip(0, 1), (foot + half).clip(0, 1)
    first, last = starts + enters[:, None] * runs, starts + leaves[:, None] * runs

    sweeps = np.arctan2(abs(cross(first, last)), (first * last).sum(axis=1)) + 2 * _OVERLAP
    counts = np.ceil(sweeps / _LONGEST_CHORD).astype(np.int64)
    arcs, steps = np.arange(len(kept)).repeat(counts), ranges(np.zeros_like(counts), counts)
    bearings, ways = np.arctan2(first[:, 1], first[:, 0])[arcs], np.sign(turns)[arcs]
    chords = [
        origins[arcs]
        + radii[arcs, None] * directions(bearings + ways * (step * (sweeps / counts)[arcs] - _OVERLAP))
        for step in (steps, steps + 1)
    ]
    heads, tails = (enters > 0).nonzero()[0], (leaves < 1).nonzero()[0]
    pieces = [
        np.hstack(chords),
        np.hstack([segments[:, :2], first + origins])[heads],
        np.hstack([last + origins, segments[:, 2:]])[tails],
    ]
    return kept[np.concatenate([arcs, heads, tails])], np.concatenate(pieces)
