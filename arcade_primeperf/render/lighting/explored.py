"""The explored ground in and round one view, as a texture about as fine as its light map."""

import math
from itertools import product
from typing import Any

import numpy as np

from ...counting import counters
from ...geometry.arrays import NO_BOX, NO_BOXES, Array, Box, contains, intersection, padded
from ...geometry.texel_grid import Rect, TexelGrid
from ...rules.explored import BLANK, CHUNK, SIDE, TEXEL, Explored, Key, box_of, shrunk
from ...scene.changes import Cache
from ..gl.device import Device
from ..gl.targets import blank_texture

_MOST_TEXELS = 4096  # on each side


def _eroded(texels: Array, by: int) -> Array:
    """Each becomes the least within `by` of it. The result lacks a border of that width."""
    for _ in range(2 * by):
        texels = np.minimum(texels[1:], texels[:-1])
        texels = np.minimum(texels[:, 1:], texels[:, :-1])
    return texels


class ExploredTexture:
    """The ground is drawn in from its edges, so that filtering cannot smear it through a wall."""

    texture: Any

    def __init__(self, device: Device) -> None:
        self._device, self.grid = device, TexelGrid(NO_BOX, (0, 0))
        self._setup: object = None
        self._version, self._inputs = 0, Cache[None]()

    def update(self, explored: Explored, extent: Box, smear: float) -> Array:
        """Cover an extent, for a light map whose texels are `smear` wide. Returns the boxes that changed."""
        if not self._inputs.changed((explored.version, extent, smear)):
            return NO_BOXES
        level = int(math.log2(min(max(smear / TEXEL, 1), CHUNK)))
        texel, since, self._version = TEXEL * 2**level, self._version, explored.version
        setup = explored, level, min(max(math.ceil(smear / texel - 0.3), 1), 2)
        middle = (extent[0] + extent[2]) / 2, (extent[1] + extent[3]) / 2
        needed = intersection(
            padded(extent, 16 * texel), padded(middle * 2, texel * (_MOST_TEXELS / 2 - CHUNK))
        )
        changed = [] if since == explored.version or setup != self._setup else list(explored.changed(since))
        if setup != self._setup or not contains(self.grid.box, needed):
            self._setup, (_, self._level, self._erosion) = setup, setup
            self._place(explored, needed, texel)
            return np.reshape(list(map(box_of, changed)), (-1, 4))
        rects = list(filter(None, [self._paste(key, explored.chunks.get(key, BLANK)) for key in changed]))
        for rect in rects:
            self._upload(rect)
        return np.array(list(map(self.grid.world_box, rects))) if rects else NO_BOXES

    def _place(self, explored: Explored, box: Box, texel: float) -> None:
        across, up = self._keys = [range(int(box[n] // SIDE), int(box[n + 2] // SIDE) + 1) for n in (0, 1)]
        side, border, old_size = CHUNK >> self._level, 2 * self._erosion, self.grid.size
        size = len(across) * side, len(up) * side
        self.grid = TexelGrid.at((across[0] * SIDE, up[0] * SIDE), texel, size)
        self._bordered = np.zeros((size[1] + border, size[0] + border), np.uint8)
        if size != old_size:
            if old_size != (0, 0):
                self.texture.delete()
            self.texture = blank_texture(self._device, size, components=1)
        chunks = explored.chunks
        for key in chunks if len(chunks) < len(across) * len(up) else chunks.keys() & product(across, up):
            if (texels := self._texels(key)) is not None:
                texels[:] = shrunk(chunks[key], self._level)
        self._upload((0, 0, *size))

    def _corner(self, key: Key) -> tuple[int, int]:
        side, (across, up) = CHUNK >> self._level, self._keys
        return (key[0] - across[0]) * side, (key[1] - up[0]) * side

    def _texels(self, key: Key) -> Array | None:
        """A chunk's part of the copy that is not eroded, if it has one."""
        (x, y), side, border = self._corner(key), CHUNK >> self._level, self._erosion
        is_inside = key[0] in self._keys[0] and key[1] in self._keys[1]
        return self._bordered[y + border :, x + border :][:side, :side] if is_inside else None

    def _paste(self, key: Key, chunk: bytes) -> Rect | None:
        """Returns the texels that it may change."""
        if (texels := self._texels(key)) is None:
            return None
        differs = texels != (new := shrunk(chunk, self._level))
        columns, rows = (differs.any(axis=axis).nonzero()[0].tolist() for axis in (0, 1))
        if not rows:
            return None
        texels[:], (x, y) = new, self._corner(key)
        rect = x + columns[0], y + rows[0], x + columns[-1] + 1, y + rows[-1] + 1
        return intersection(padded(rect, self._erosion), (0, 0, *self.grid.size))

    def _upload(self, rect: Rect) -> None:
        (left, bottom, right, top), border = rect, 2 * self._erosion
        texels = _eroded(self._bordered[bottom : top + border, left : right + border], self._erosion)
        self.texture.write(texels.tobytes(), viewport=(left, bottom, right - left, top - bottom))
        counters.bytes_uploaded += texels.nbytes
