"""Shapes as signed distances (negative inside), which give antialiasing, outlines and bevels alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .fields import Field, noise


@dataclass(frozen=True)
class Shape:
    distance: Callable[[Field, Field], Field]
    low: tuple[float, float]
    high: tuple[float, float]

    def __or__(self, other: Shape) -> Shape:
        return Shape(
            lambda x, y: np.minimum(self.distance(x, y), other.distance(x, y)),
            (min(self.low[0], other.low[0]), min(self.low[1], other.low[1])),
            (max(self.high[0], other.high[0]), max(self.high[1], other.high[1])),
        )

    def __and__(self, other: Shape) -> Shape:
        return self._altered(lambda x, y: np.maximum(self.distance(x, y), other.distance(x, y)))

    def __sub__(self, other: Shape) -> Shape:
        return self._altered(lambda x, y: np.maximum(self.distance(x, y), -other.distance(x, y)))

    def grown(self, amount: float) -> Shape:
        return self._altered(lambda x, y: self.distance(x, y) - amount, amount)

    def rim(self, width: float) -> Shape:
        return self._altered(lambda x, y: np.abs(self.distance(x, y)) - width / 2, width / 2)

    def ragged(self, amount: float, size: float) -> Shape:
        return self._altered(lambda x, y: self.distance(x, y) + amount * noise(x, y, size, 2), 1.4 * amount)

    def _altered(self, distance: Callable[[Field, Field], Field], margin: float = 0) -> Shape:
        (left, bottom), (right, top) = self.low, self.high
        return Shape(distance, (left - margin, bottom - margin), (right + margin, top + margin))


def oval(centre_x: float, centre_y: float, half_width: float, half_height: float) -> Shape:
    def distance(x: Field, y: Field) -> Field:
        across, up = (x - centre_x) / half_width + 1e-6, (y - centre_y) / half_height
        reach = np.hypot(across, up)
        estimate: Field = reach * (reach - 1) / np.hypot(across / half_width, up / half_height)
        return estimate

    return Shape(
        distance,
        (centre_x - half_width, centre_y - half_height),
        (centre_x + half_width, centre_y + half_height),
    )


def disc(x: float, y: float, radius: float) -> Shape:
    return oval(x, y, radius, radius)


def box(centre_x: float, centre_y: float, width: float, height: float, rounding: float = 0) -> Shape:
    half_width, half_height = width / 2 - rounding, height / 2 - rounding

    def distance(x: Field, y: Field) -> Field:
        across, up = np.abs(x - centre_x) - half_width, np.abs(y - centre_y) - half_height
        outside: Field = np.hypot(np.maximum(across, 0), np.maximum(up, 0))
        inside: Field = np.minimum(np.maximum(across, up), 0)
        return outside + inside

    low, high = (
        (centre_x - half_width, centre_y - half_height),
        (centre_x + half_width, centre_y + half_height),
    )
    return Shape(distance, low, high).grown(rounding)


def span(left: float, bottom: float, right: float, top: float) -> Shape:
    return box((left + right) / 2, (bottom + top) / 2, right - left, top - bottom)


# A path is SVG-like text, "x,y x,y ...". It curves through its points, except at those marked with "!".
Path = str | Sequence[tuple[float, float]]


def _trace(path: Path, closed: bool) -> list[tuple[float, float]]:
    if not isinstance(path, str):
        return [*path, path[0]] if closed else list(path)
    words = path.split()
    knots = np.array([[float(number) for number in word.rstrip("!").split(",")] for word in words])
    padded = np.pad(knots, ((1, 1), (0, 0)), mode="wrap" if closed else "edge")
    tangents = (padded[2:] - padded[:-2]) / 2 * np.array([[not word.endswith("!")] for word in words])
    t = np.linspace(0, 1, 7)[1:, None]
    points = [knots[0]]
    for here in range(len(knots) - (not closed)):
        there = (here + 1) % len(knots)
        eased = knots[here] + (knots[there] - knots[here]) * t * t * (3 - 2 * t)
        points += list(eased + t * (1 - t) * (tangents[here] * (1 - t) - tangents[there] * t))
    return [(float(x), float(y)) for x, y in points]


def _along(points: list[tuple[float, float]], radii: list[float], filled: bool) -> Shape:
    def distance(x: Field, y: Field) -> Field:
        nearest = np.full_like(x, np.inf)
        inside = np.zeros(x.shape, bool)
        for ((x0, y0), (x1, y1)), (radius0, radius1) in zip(pairwise(points), pairwise(radii), strict=True):
            run, rise, across, up = x1 - x0, y1 - y0, x - x0, y - y0
            share = np.clip((across * run + up * rise) / (run * run + rise * rise + 1e-9), 0, 1)
            gap = np.sqrt((across - run * share) ** 2 + (up - rise * share) ** 2)
            nearest = np.minimum(nearest, gap - radius0 - (radius1 - radius0) * share)
            if filled and rise:
                inside ^= ((y0 > y) != (y1 > y)) & (across < run * up / rise)
        return np.where(inside, -nearest, nearest)

    xs, ys = zip(*points, strict=True)
    margin = max(radii)
    return Shape(distance, (min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin))


def blob(path: Path) -> Shape:
    points = _trace(path, closed=True)
    return _along(points, [0] * len(points), filled=True)


def symmetric(right_half: str) -> Shape:
    """A blob mirrored about x = 0, from a path that starts and ends on that axis."""
    left_half = ["-" + word for word in reversed(right_half.split()[1:-1])]
    return blob(" ".join([right_half, *left_half]))


def stroke(path: Path, *widths: float) -> Shape:
    """A line whose width passes evenly through ``widths``."""
    points = _trace(path, closed=False)
    spread = np.interp(np.linspace(0, 1, len(points)), np.linspace(0, 1, len(widths)), widths)
    return _along(points, (spread / 2).tolist(), filled=False)
