"""A target that lies on the world, on a lattice that does not move with the camera.

So its pixels stay valid as the camera pans, and a coarse one does not shimmer.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..geometry.shelves import round_up
from ..gpu.device import Device
from ..gpu.view import Box, View

Texels = tuple[int, int, int, int]  # left, bottom, right, top
_SIZE_STEP = 16  # so that panning does not change the size


class Sheet(NamedTuple):
    box: Box
    size: tuple[int, int]

    @classmethod
    def over(cls, box: Box, texel: float, largest: int) -> Sheet:
        """With two texels to spare all round, for filtering."""
        while max(box[2] - box[0], box[3] - box[1]) / texel > largest - 2 * _SIZE_STEP:
            texel *= 2
        x, y = (math.floor(box[axis] / texel) - 2 for axis in (0, 1))
        width, height = (
            round_up(math.ceil((box[axis + 2] - box[axis]) / texel) + 5, _SIZE_STEP) for axis in (0, 1)
        )
        return cls((x * texel, y * texel, (x + width) * texel, (y + height) * texel), (width, height))

    @property
    def span(self) -> tuple[float, float]:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]

    @property
    def texel(self) -> float:
        return self.span[0] / self.size[0]

    def view(self, device: Device) -> View:
        (left, bottom, _, _), (width, height) = self.box, self.span
        x, y = -1 - 2 * left / width, -1 - 2 * bottom / height
        return View(
            device, (2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, 0, 0, x, y, 0, 1), (0, 0, *self.size)
        )

    def texels(self, box: Sequence[float], margin: float = 0.0) -> Texels | None:
        """Those that a box touches, if any."""
        ends = []
        for axis in (0, 1):
            size, start, span = self.size[axis], self.box[axis], self.span[axis]
            low, high = (
                (edge - start) / span * size for edge in (box[axis] - margin, box[axis + 2] + margin)
            )
            if not (low < high and low < size and high > 0):
                return None
            ends.append((math.floor(max(low, 0)), math.ceil(min(high, size))))
        return ends[0][0], ends[1][0], ends[0][1], ends[1][1]

    def seen_from(self, other: Sheet) -> tuple[float, ...]:
        """The offset and scale that take the other's texture coordinates to this one's."""
        offsets = [(other.box[axis] - self.box[axis]) / self.span[axis] for axis in (0, 1)]
        return *offsets, other.span[0] / self.span[0], other.span[1] / self.span[1]
