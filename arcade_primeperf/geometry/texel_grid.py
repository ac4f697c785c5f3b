"""The place of a texture in the world."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from .arrays import NO_BOX, Array, Box, area, bounds_near, contains, enclosing, intersection, padded
from .shelves import round_up

Rect = tuple[int, int, int, int]  # left, bottom, right and top, in pixels or texels
_SIZE_STEP = 16  # so that panning does not change the size


def remainder(outer: Any, inner: Any) -> list[Any]:
    """What is left of a rectangle around one inside it, as at most four strips."""
    if not area(inner):
        return [outer]
    (left, bottom, right, top), (x0, y0, x1, y1) = outer, inner
    strips = (left, bottom, right, y0), (left, y1, right, top), (left, y0, x0, y1), (x1, y0, right, y1)
    return list(filter(area, strips))


class TexelGrid(NamedTuple):
    box: Box
    size: tuple[int, int]

    @classmethod
    def over(cls, box: Box, texel: float, largest: int) -> TexelGrid:
        """Aligned to the world's origin, so that it does not shimmer in a pan, and padded for filtering."""
        left, bottom, right, top = box
        while max(right - left, top - bottom) / texel > largest - 2 * _SIZE_STEP:
            texel *= 2
        x, y = math.floor(left / texel) - 2, math.floor(bottom / texel) - 2
        width = round_up(math.ceil((right - left) / texel) + 5, _SIZE_STEP)
        height = round_up(math.ceil((top - bottom) / texel) + 5, _SIZE_STEP)
        return cls.at((x * texel, y * texel), texel, (width, height))

    @classmethod
    def at(cls, corner: tuple[float, float], texel: float, size: tuple[int, int]) -> TexelGrid:
        return cls((*corner, corner[0] + size[0] * texel, corner[1] + size[1] * texel), size)

    @property
    def texel(self) -> float:
        """A texel's width in world units."""
        return (self.box[2] - self.box[0]) / self.size[0]

    def matrix(self) -> tuple[float, ...]:
        """From the world to the texture's clip space."""
        left, bottom, right, top = self.box
        across, up = 2 / (right - left), 2 / (top - bottom)
        return across, 0, 0, 0, 0, up, 0, 0, 0, 0, 0, 0, -1 - left * across, -1 - bottom * up, 0, 1

    def texels(self, box: Box, padding: float = 0.0) -> Rect | None:
        """Those that a box touches, if any."""
        (left, bottom, right, top), (width, height) = self
        across, up = width / (right - left), height / (top - bottom)
        x0, x1 = max((box[0] - padding - left) * across, 0), min((box[2] + padding - left) * across, width)
        y0, y1 = max((box[1] - padding - bottom) * up, 0), min((box[3] + padding - bottom) * up, height)
        return (int(x0), int(y0), math.ceil(x1), math.ceil(y1)) if x0 < x1 and y0 < y1 else None

    def world_box(self, rect: Rect) -> Box:
        (left, bottom, _, _), texel = self.box, self.texel
        return (
            left + rect[0] * texel,
            bottom + rect[1] * texel,
            left + rect[2] * texel,
            bottom + rect[3] * texel,
        )

    def transform_from(self, other: TexelGrid) -> tuple[float, float, float, float]:
        """The offset and scale that take the other's texture coordinates to this one's."""
        (left, bottom, right, top), (x0, y0, x1, y1) = self.box, other.box
        width, height = right - left, top - bottom
        return (x0 - left) / width, (y0 - bottom) / height, (x1 - x0) / width, (y1 - y0) / height


class ValidArea:
    """The box within which a texture that lies over the world is up to date."""

    def __init__(self) -> None:
        self.box: Box = NO_BOX

    def limit_to(self, box: Box) -> None:
        self.box = intersection(self.box, box)

    def renew(self, edits: list[Array], padding: float, needed: Box, most: Box) -> Box | None:
        """The box to redraw, if any, so that at least what is `needed` is right after some edits.

        It grows to `most` at once, so that it need not grow often. But edits may come in every frame, so it
        shrinks to what is needed when one reaches beyond that.
        """
        if contains(self.box, needed) and not any(map(len, edits)):
            return None
        near = padded(self.box, padding)
        boxes = [NO_BOX, *(bounds_near(some, near) for some in edits if len(some))]
        edited = intersection(padded(enclosing(boxes), padding), self.box)
        wanted = self.box if contains(self.box, needed) else most
        if area(edited) and not contains(needed, edited):
            wanted = needed
        stale = [*remainder(wanted, intersection(self.box, wanted)), intersection(edited, wanted)]
        self.box, stale = wanted, list(filter(area, stale))
        return enclosing(stale) if stale else None
