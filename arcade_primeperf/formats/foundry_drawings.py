"""Foundry's drawings as pictures. Each is worked out in its own pixels, which run down from its corner."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from ..geometry.arrays import Array, directions
from ..media.images import still, texture_of
from . import foundry_schema as schema
from .build import Art, Build, Point, clamp, hex_color
from .errors import Limit
from .lettering import Lettering

DRAWINGS = Limit(10_000, "drawings")
_POINTS = Limit(100_000, "points of drawings")
_CHARACTERS = Limit(100_000, "characters of drawings")
# Past these, pictures are made coarser.
_TEXELS_OF_ONE, _TEXELS_OF_ALL, _LONGEST_SIDE = 4_000_000, 48_000_000, 4096
_TEXT_SCALE, _OVERSAMPLING = 2, 2
_CURVE_STEPS, _ELLIPSE_STEPS = 10, 256
_PATTERN = 2  # a fill type
_WHITE = 255, 255, 255


class Picture(NamedTuple):
    drawing: schema.Drawing
    art: Art
    size: Point
    pivot: Point  # the point of the art that the drawing turns about, in shares from its top left


def _smoothed(points: Array, is_closed: bool, strength: float) -> Array:
    """A curve through the points, which passes each in line with its two neighbours."""
    before, after = np.roll(points, 1, axis=0), np.roll(points, -1, axis=0)
    back, ahead = (np.hypot(*(other - points).T)[:, None] for other in (before, after))
    tangents = strength * (after - before) / np.maximum(back + ahead, 1e-9)
    if not is_closed:
        tangents[[0, -1]] = 0
    controls = np.array(
        [points, points + tangents * ahead, after - np.roll(tangents, -1, axis=0) * ahead, after]
    )
    t = np.arange(_CURVE_STEPS) / _CURVE_STEPS
    weights = np.array([(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3])
    curve: Array = np.einsum("ks,kpx->psx", weights, controls).reshape(-1, 2)
    return curve if is_closed else curve[: 1 - _CURVE_STEPS]


def _path(drawing: schema.Drawing) -> Array:
    """The middle of its stroke, which lies inside a rectangle or an ellipse. A loop ends at its start."""
    shape = drawing.outline
    if shape.type in ("p", "f"):
        path = np.array(shape.points[: len(shape.points) // 2 * 2], float).reshape(-1, 2)
        is_loop = len(path) > 2 and bool((path[0] == path[-1]).all())
        path, is_closed = path[: len(path) - is_loop], is_loop or bool(drawing.fill_type)
        if drawing.bezier_factor > 0 and len(path) > 2:
            path = _smoothed(path, is_closed, min(drawing.bezier_factor, 0.5))
    else:
        middle, is_closed = np.array([shape.width, shape.height]) / 2, True
        unit = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        if shape.type in ("e", "c"):
            unit = directions(np.linspace(0, math.tau, _ELLIPSE_STEPS, endpoint=False))
        path = middle + unit * np.maximum(abs(middle) - max(drawing.stroke_width, 0) / 2, 0)
    return np.concatenate([path, path[:1]]) if is_closed else path


class _Sketch:
    """A drawing that has been measured, so that all can share out the texels before any is painted."""

    def __init__(self, drawing: schema.Drawing) -> None:
        self.drawing, self._path, shape = drawing, _path(drawing), drawing.outline
        self._middle = np.array([shape.width, shape.height]) / 2
        self._stroke = max(drawing.stroke_width, 0) * (drawing.stroke_alpha > 0 and len(self._path) > 1)
        self._is_filled = bool(drawing.fill_type and drawing.fill_alpha > 0 and len(self._path) > 2)
        self._text = None
        corners = [
            self._path + side * self._stroke / 2 for side in (-1, 1) if self._stroke or self._is_filled
        ]
        if drawing.text.strip() and drawing.font_size > 0 and drawing.text_alpha > 0:
            self._text = Lettering(drawing.text, drawing.font_size, abs(shape.width))
            corners.append(self._middle + np.outer((-0.5, 0.5), self._text.size))
        self.is_blank = not corners
        inked = np.concatenate(corners or [np.zeros((1, 2))])
        self._low, self._high = inked.min(axis=0), inked.max(axis=0)
        sides, lengths = self._high - self._low + 1, np.hypot(*np.diff(self._path, axis=0).T)
        # A line that goes over one place many times costs as much as a larger picture.
        area = max(sides.prod(), (lengths + self._stroke).sum() * self._stroke / 8)
        wanted = _TEXT_SCALE if self._text else 1
        self.scale = min(wanted, math.sqrt(_TEXELS_OF_ONE / area), _LONGEST_SIDE / sides.max())
        self.texels = area * self.scale**2

    def picture(self, build: Build, scale: float) -> Picture:
        # Clear texels all round give a turned picture smooth edges.
        first, last = np.floor(self._low * scale) - 3, np.ceil(self._high * scale) + 3
        drawing, (width, height) = self.drawing, (last - first).astype(int).tolist()
        build.spend_pixels(width * height)
        image, path = Image.new("RGBA", (width, height)), self._path * scale - first
        if self._is_filled:
            pattern = (
                build.art(drawing.texture) if drawing.fill_type == _PATTERN and drawing.texture else None
            )
            tiled = _tiled(pattern.keyframes[0].texture.image, first, last, scale) if pattern else None
            _paint(image, _mask(image.size, path), drawing.fill_color, drawing.fill_alpha, tiled)
        if self._stroke:
            is_square = drawing.outline.type in ("r", "t")
            mask = _mask(image.size, path, self._stroke * scale, is_square)
            _paint(image, mask, drawing.stroke_color, drawing.stroke_alpha)
        if self._text:
            letters = Image.new("RGBA", image.size)
            x, y = self._middle * scale - first
            self._text.draw(letters, (x, y), scale, hex_color(drawing.text_color) or _WHITE)
            _paint(image, None, None, drawing.text_alpha, letters)
        across, down = ((self._middle * scale - first) / image.size).tolist()
        return Picture(drawing, still(texture_of(image)), (width / scale, height / scale), (across, down))


def _mask(size: tuple[int, int], path: Array, stroke: float = 0, is_square: bool = False) -> Image.Image:
    """What a path encloses or, with a width, what a line along it covers."""
    mask = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
    pen, path, width = ImageDraw.Draw(mask), path * _OVERSAMPLING, max(round(stroke * _OVERSAMPLING), 1)
    # Pillow names pixels, not the lines between them, and drops fractions.
    points = np.floor(path).ravel().tolist()
    if is_square:
        low, high = np.round(path.min(axis=0) - width / 2), np.round(path.max(axis=0) + width / 2) - 1
        pen.rectangle([*low.tolist(), *np.maximum(high, low).tolist()], outline=255, width=width)
    elif stroke:
        pen.line(points, 255, width)
        for x, y in zip(points[::2], points[1::2], strict=True):
            pen.circle((x, y), (width - 1) / 2, 255)
    else:
        pen.polygon(points, 255)
    return mask.reduce(_OVERSAMPLING)


def _tiled(pattern: Image.Image, first: Array, last: Array, scale: float) -> Image.Image:
    columns, rows = (
        np.floor((np.arange(start, end) + 0.5) / scale).astype(int) % side
        for start, end, side in zip(first, last, pattern.size, strict=True)
    )
    return Image.fromarray(np.asarray(pattern)[rows[:, None], columns])


def _paint(
    image: Image.Image, mask: Image.Image | None, color: object, alpha: float, art: Image.Image | None = None
) -> None:
    """Lay on a colour, or art that it tints."""
    ink = Image.new("RGBA", image.size, (*(hex_color(color) or _WHITE), round(255 * clamp(alpha))))
    ink = ImageChops.multiply(ink, art) if art else ink
    if mask:
        ink.putalpha(ImageChops.multiply(ink.getchannel("A"), mask))
    image.alpha_composite(ink)


def pictures_of(build: Build, drawings: Sequence[schema.Drawing]) -> Iterator[Picture]:
    """Of those that show anything."""
    _POINTS.check(sum(len(drawing.outline.points) // 2 for drawing in drawings))
    _CHARACTERS.check(sum(len(drawing.text) for drawing in drawings))
    sketches = [sketch for sketch in map(_Sketch, drawings) if not sketch.is_blank]
    shrink = math.sqrt(_TEXELS_OF_ALL / max(sum(sketch.texels for sketch in sketches), _TEXELS_OF_ALL))
    return (sketch.picture(build, sketch.scale * shrink) for sketch in sketches)
