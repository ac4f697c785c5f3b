"""A small vector pen that draws antialiased one-colour shapes on a 100 x 100 page, y down."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from PIL import Image, ImageDraw

_PAGE = 100
_SUPERSAMPLING = 4
_CURVE_STEPS = 36
_CIRCLE_STEPS = 72
# A turn sharper than this many radians gets a round join; a gentler one is bevelled.
_CORNER_ANGLE = 0.3

# Points are complex numbers, x + yj, so that turning is a multiplication.
_Transform = Callable[[complex], complex]


def _bezier(controls: list[complex], t: float) -> complex:
    rest = 1 - t
    if len(controls) == 3:
        start, handle, end = controls
        return rest * rest * start + 2 * rest * t * handle + t * t * end
    start, first, second, end = controls
    return rest**3 * start + 3 * rest * t * (rest * first + t * second) + t**3 * end


def _polylines(path: str) -> list[list[complex]]:
    """Flatten a path into one list of points for each M command."""
    lines: list[list[complex]] = []
    for command, arguments in re.findall(r"([A-Z])([^A-Z]*)", path):
        points = [complex(*map(float, pair.split(","))) for pair in arguments.split()]
        match command:
            case "M":
                lines.append(points)
            case "L":
                lines[-1] += points
            case "Q" | "C":
                controls = [lines[-1][-1], *points]
                lines[-1] += [_bezier(controls, (step + 1) / _CURVE_STEPS) for step in range(_CURVE_STEPS)]
            case "Z":
                lines[-1].append(lines[-1][0])
            case _:
                raise ValueError(f"unknown path command {command!r}")
    return lines


_UNIT_CIRCLE = [cmath.rect(1, math.tau * step / _CIRCLE_STEPS) for step in range(_CIRCLE_STEPS)]


def _stroke_polygons(line: list[complex], radius: float) -> Iterator[list[complex]]:
    """Cover a thick polyline with a band for each smooth run and a disc at each end and corner."""

    def cap(centre: complex) -> list[complex]:
        return [centre + radius * point for point in _UNIT_CIRCLE]

    left: list[complex] = []
    right: list[complex] = []
    last_side = 0j
    yield cap(line[0])
    for start, end in pairwise(line):
        if start == end:
            continue
        side = (end - start) / abs(end - start) * radius * 1j
        if left and abs(cmath.phase(side / last_side)) > _CORNER_ANGLE:
            yield left + right[::-1]
            yield cap(start)
            left, right = [], []
        if left:  # Mitre into the previous segment.
            mitre = (side + last_side) / 2
            left[-1], right[-1] = start + mitre, start - mitre
        else:
            left, right = [start + side], [start - side]
        left.append(end + side)
        right.append(end - side)
        last_side = side
    if left:
        yield left + right[::-1]
    yield cap(line[-1])


def _place(origin: complex, turn_and_scale: complex, point: complex) -> complex:
    return origin + turn_and_scale * point


@dataclass(frozen=True)
class Pen:
    """Draws on a shared page. `eraser`, `mirrored` and `at` give altered pens for the same page.

    Paths use SVG's absolute M, L, Q, C and Z, with points written `x,y` and one curve to a Q or C.
    """

    _canvas: ImageDraw.ImageDraw
    _transforms: tuple[_Transform, ...]  # Each shape is drawn once through each.
    _ink: int = 255

    @property
    def eraser(self) -> Pen:
        """A pen that cuts where this one inks, and the reverse."""
        return replace(self, _ink=255 - self._ink)

    @property
    def mirrored(self) -> Pen:
        """A pen that also draws each shape's reflection in the line x = 50."""
        return self._through(lambda point: point, lambda point: _PAGE - point.conjugate())

    def at(self, x: float, y: float, scale: float = 1, clockwise_degrees: float = 0) -> Pen:
        """A pen whose page is scaled and turned, with its middle (50, 50) moved to (x, y)."""
        turn_and_scale = cmath.rect(scale, math.radians(clockwise_degrees))
        origin = complex(x, y) - turn_and_scale * complex(_PAGE, _PAGE) / 2
        return self._through(partial(_place, origin, turn_and_scale))

    def fill(self, path: str, grow: float = 0) -> None:
        """Fill a path; `grow` pushes its outline out by that much, rounding the corners."""
        for line in _polylines(path):
            self._polygon(line)
        if grow:
            self.stroke(path, 2 * grow)

    def stroke(self, path: str, width: float) -> None:
        """Draw along a path, with round ends and joins."""
        for line in _polylines(path):
            for polygon in _stroke_polygons(line, width / 2):
                self._polygon(polygon)

    def disc(self, x: float, y: float, radius: float, y_radius: float | None = None) -> None:
        """Fill a circle, or an ellipse if `y_radius` is given."""
        y_radius = y_radius or radius
        self._polygon([complex(x + radius * unit.real, y + y_radius * unit.imag) for unit in _UNIT_CIRCLE])

    def _through(self, *inner: _Transform) -> Pen:
        def chain(first: _Transform, second: _Transform) -> _Transform:
            return lambda point: second(first(point))

        return replace(self, _transforms=tuple(chain(new, old) for new in inner for old in self._transforms))

    def _polygon(self, points: list[complex]) -> None:
        for transform in self._transforms:
            self._canvas.polygon([(pixel.real, pixel.imag) for pixel in map(transform, points)], self._ink)


def render(drawing: Callable[[Pen], None], size: int) -> Image.Image:
    """Run a drawing on a blank page and return its coverage as a `size` x `size` "L" image."""
    pixels = size * _SUPERSAMPLING
    page = Image.new("L", (pixels, pixels))
    drawing(Pen(ImageDraw.Draw(page), (partial(_place, 0, pixels / _PAGE),)))
    return page.reduce(_SUPERSAMPLING)
