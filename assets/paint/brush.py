"""A brush that lays shaded shapes on a picture, each over the last."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageColor

from .fields import Field, blur, ramp, relief, shifted
from .shapes import Shape

Texture = Callable[[Field, Field], Field]
Paint = str | Texture  # "#rrggbb", or a colour for each point

INK = "#1c1414"


def rgb(color: str) -> Field:
    return np.array(ImageColor.getrgb(color), np.float32) / 255


@dataclass(frozen=True)
class Brush:
    """Paints in its own coordinates. The light stays at the picture's top left however the brush turns."""

    pixels: Field  # premultiplied RGBA
    to_pixels: Field  # affine, 3x3
    outline: float
    dice: random.Random

    @classmethod
    def blank(cls, width: int, height: int, outline: float) -> Brush:
        return cls(np.zeros((height, width, 4), np.float32), np.eye(3), outline, random.Random(11))

    @classmethod
    def upward(cls, width: int, height: int, outline: float) -> Brush:
        """A blank picture whose origin is at the bottom left, with y up."""
        return cls.blank(width, height, outline).at(0, height, 180).mirrored()

    def at(self, x: float = 0, y: float = 0, degrees: float = 0, scale: float = 1) -> Brush:
        cosine, sine = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
        step = np.array([[cosine, -sine, x], [sine, cosine, y], [0, 0, 1]])
        return replace(self, to_pixels=self.to_pixels @ step)

    def mirrored(self) -> Brush:
        return replace(self, to_pixels=self.to_pixels @ np.diag([-1, 1, 1]))

    def both_sides(self) -> tuple[Brush, Brush]:
        return self, self.mirrored()

    def around(self, count: int) -> list[Brush]:
        return [self.at(degrees=360 * index / count) for index in range(count)]

    def scattered(self, count: int, width: float, height: float) -> Iterator[Brush]:
        """Brushes of random place, heading and size within a rectangle about the origin."""
        roll = self.dice.uniform
        for _ in range(count):
            yield self.at(roll(-0.5, 0.5) * width, roll(-0.5, 0.5) * height, roll(0, 360), roll(0.7, 1.2))

    def flat(self, shape: Shape, paint: Paint, opacity: float = 1, feather: float = 0) -> None:
        """Unshaded colour, its edge fading over ``feather`` each way."""
        if patch := self._patch(shape, feather):
            edge = feather * self._scale + 0.7
            patch.cover(patch.colors(paint), opacity * ramp(patch.distance, edge, -edge))

    def solid(self, shape: Shape, paint: Paint, bevel: float = 3, lift: float = 3, gloss: float = 0) -> None:
        """An outlined body, its edge rounded over ``bevel``, floating ``lift`` above its shadow."""
        patch = self._patch(shape, 2.5 * lift + self.outline)
        if not patch:
            return
        bevel, lift = bevel * self._scale, lift * self._scale
        coverage = ramp(patch.distance, self.outline + 0.7, self.outline - 0.7)
        if lift:
            fallen = shifted(blur(coverage, 0.6 * lift), lift)
            patch.pixels[..., :3] *= 1 - 0.5 * fallen[..., None]
        patch.cover(rgb(INK), coverage * min(1, self.outline * 0.7))
        depth = np.clip(-patch.distance / bevel, -0.3, 1)
        # The blur irons out the crease that a distance field has along a shape's middle.
        brightness, highlight = relief(blur(0.7 * bevel * depth * (2 - depth), bevel / 5), gloss)
        # Shade leans blue, as it does under an open sky.
        tone = brightness[..., None] ** np.array([1, 1.02, 0.85], np.float32)
        patch.cover(patch.colors(paint) * tone + highlight[..., None], ramp(patch.distance, 0.7, -0.7))

    def trim(self, shape: Shape) -> None:
        """Erase all that lies outside ``shape``."""
        if patch := self._patch(shape, max(self.pixels.shape)):
            patch.pixels[...] *= ramp(patch.distance, 0.7, -0.7)[..., None]

    def image(self) -> Image.Image:
        alpha = self.pixels[..., 3:]
        # Ink under the clear pixels keeps a filtered texture's edge dark.
        color = np.where(alpha > 0.002, self.pixels[..., :3] / np.maximum(alpha, 0.002), rgb(INK))
        return Image.fromarray((np.dstack([color, alpha]).clip(0, 1) * 255).round().astype(np.uint8))

    @property
    def _scale(self) -> float:
        return math.hypot(*self.to_pixels[:2, 0])

    def _patch(self, shape: Shape, margin: float) -> _Patch | None:
        corners = [(x, y, 1) for x in (shape.low[0], shape.high[0]) for y in (shape.low[1], shape.high[1])]
        placed = (np.array(corners) @ self.to_pixels.T)[:, :2]
        reach = margin * self._scale + 3
        left, top = np.maximum(placed.min(axis=0) - reach, 0).astype(int)
        right, bottom = np.minimum(placed.max(axis=0) + reach, self.pixels.shape[1::-1]).astype(int)
        if right - left < 2 or bottom - top < 2:
            return None
        rows, columns = np.mgrid[top:bottom, left:right].astype(np.float32) + 0.5
        x, y = (a * columns + b * rows + c for a, b, c in np.linalg.inv(self.to_pixels)[:2].tolist())
        return _Patch(self.pixels[top:bottom, left:right], x, y, shape.distance(x, y) * self._scale)


@dataclass
class _Patch:
    """The pixels near one shape, with their brush coordinates and their distance in pixels from its edge."""

    pixels: Field
    x: Field
    y: Field
    distance: Field

    def colors(self, paint: Paint) -> Field:
        return rgb(paint) if isinstance(paint, str) else paint(self.x, self.y)

    def cover(self, color: Field, opacity: Field) -> None:
        self.pixels *= 1 - opacity[..., None]
        self.pixels[..., :3] += np.minimum(color, 1) * opacity[..., None]
        self.pixels[..., 3] += opacity
