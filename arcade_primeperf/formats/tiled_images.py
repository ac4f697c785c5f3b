"""The images of a Tiled map: made transparent, cut and repeated, each once."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import arcade
import numpy as np
from arcade.types import Color
from PIL import Image

from ..media.images import cropped, texture_of
from ..media.origins import Crop
from .build import Art, Build, Point
from .errors import TILES
from .tiled_schema import color_of

_SMALLEST_REPEAT = 256  # pixels; a smaller pattern is first repeated in an image, which saves sprites


def size_of(art: Art) -> tuple[int, int]:
    return art.keyframes[0].texture.size


def _keyed(clear: Color, texture: arcade.Texture) -> arcade.Texture:
    pixels = np.array(texture.image)
    pixels[(pixels[..., :3] == clear[:3]).all(axis=-1)] = 0
    return texture_of(Image.fromarray(pixels))


def _repeated(counts: list[int], texture: arcade.Texture) -> arcade.Texture:
    columns, rows = counts
    return texture_of(Image.fromarray(np.tile(np.asarray(texture.image), (rows, columns, 1))))


def _spans(start: float, side: int, length: float | None) -> list[tuple[float, int, int]]:
    """On one axis: where each copy starts, and the pixels of it that lie between 0 and `length`."""
    if length is None:
        return [(start, 0, side)]
    start = -(-start % side)
    starts = (start + index * side for index in range(math.ceil((length - start) / side)))
    return [(at, max(math.floor(-at), 0), min(math.ceil(length - at), side)) for at in starts]


class Images:
    def __init__(self, build: Build) -> None:
        self._build = build
        self._loaded: dict[tuple[str, Path], Art | None] = {}
        self._made: dict[tuple[Art, object], Art] = {}

    def load(self, name: str, base: Path, transparent: str) -> Art | None:
        if (name, base) not in self._loaded:
            self._loaded[name, base] = self._build.art(name, base=base)
        art = self._loaded[name, base]
        if art is None or not transparent:
            return art
        return self._redrawn(art, transparent, size_of(art), partial(_keyed, color_of(transparent)))

    def cut(self, art: Art, box: Crop) -> Art:
        if box == (0, 0, *size_of(art)):
            return art
        return self._redrawn(art, box, (box[2] - box[0], box[3] - box[1]), partial(cropped, box=box))

    def copies(
        self, art: Art, start: Point, width: float | None, height: float | None
    ) -> Iterator[tuple[Art, Point]]:
        """Pieces that repeat an image from 0 to `width` and `height`, where given, with their centres."""
        size, lengths = size_of(art), (width, height)
        counts = [
            1 if length is None else math.ceil(min(_SMALLEST_REPEAT, length) / side)
            for side, length in zip(size, lengths, strict=True)
        ]
        if counts != [1, 1]:
            size = size[0] * counts[0], size[1] * counts[1]
            art = self._redrawn(art, size, size, partial(_repeated, counts))
        columns, rows = map(_spans, start, size, lengths)
        TILES.check(len(self._build.table.tiles) + len(columns) * len(rows))
        for (y, top, bottom), (x, left, right) in product(rows, columns):
            yield self.cut(art, (left, top, right, bottom)), (x + (left + right) / 2, y + (top + bottom) / 2)

    def _redrawn(
        self, art: Art, key: object, size: tuple[int, int], change: Callable[[arcade.Texture], arcade.Texture]
    ) -> Art:
        if (art, key) not in self._made:
            self._build.spend_pixels(size[0] * size[1] * len(art))
            frames = [arcade.TextureKeyframe(change(each.texture), each.duration) for each in art.keyframes]
            self._made[art, key] = Art(frames)
        return self._made[art, key]
