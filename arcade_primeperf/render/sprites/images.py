"""An image's pixels on the GPU, with mipmaps."""

from collections.abc import Hashable, Iterator
from itertools import product
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import PIL.Image
from arcade.texture import ImageData

from ..._compat.textures import AtlasWatch
from ...counting import counters
from ...geometry.arrays import intersection, padded
from ...geometry.shelves import round_up
from ...media.mipmaps import is_opaque, last_level, mip_chain, storable
from ...media.video import VideoFrame
from ..gl.atlas import Allocation, Atlas
from ..gl.device import Device

_BAND_ROWS = 256  # a map goes up in bands, since whole copies of it are slow to allocate
_SMALLEST = 8  # texels; the least to which a full atlas shrinks an image


class Piece(NamedTuple):
    """Boxes are in the image's texels. It holds more than it shows, for filtering to read."""

    atlas: Atlas
    place: Allocation
    held: tuple[int, int, int, int]
    shown: tuple[int, int, int, int]


Spares = list[list[Piece]]


def _piece(atlas: Atlas, width: int, height: int, level: int) -> Piece:
    step, whole = 1 << level, (0, 0, width, height)
    return Piece(atlas, atlas.reserve(round_up(width, step), round_up(height, step), step), whole, whole)


def _pieces(device: Device, width: int, height: int, level: int) -> Iterator[Piece]:
    """Textures of its own: one, or several if it is larger than the GPU allows."""
    apron, largest = 1 << level, device.largest_texture
    stride = largest if max(width, height) <= largest else largest - 2 * apron
    for x, y in product(range(0, width, stride), range(0, height, stride)):
        held = intersection(padded((x, y, x + stride, y + stride), apron), (0, 0, width, height))
        size = round_up(held[2] - held[0], apron), round_up(held[3] - held[1], apron)
        atlas = Atlas(device, size, 4, level)
        yield Piece(atlas, atlas.reserve(*size, apron), held, (x, y, x + stride, y + stride))


class Image:
    """Shared by every texture that flips or turns it. Without an `atlas`, it has textures of its own."""

    def __init__(self, device: Device, data: ImageData, watch: AtlasWatch, atlas: Atlas | None) -> None:
        self.watch, self.version = watch, watch.rewrites.get(data, 0)
        self._largest = device.largest_texture // 2 if atlas else max(data.size)  # leaves room for others
        pixels = storable(watch.pixels(data), self._largest)
        while True:
            try:
                self.pieces = self._reserve(device, atlas, *pixels.size)
                break
            except MemoryError:  # mipmaps need padding, so a full atlas must hold the rest smaller
                if (largest := max(pixels.size) // 2) < _SMALLEST:
                    raise
                self._largest, pixels = largest, storable(pixels, largest)
        self.size = pixels.size
        self._fill(data, pixels)
        self.regions: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self.latest: tuple[object, ...] = ()

    @property
    def is_lasting(self) -> bool:
        """Whether its pixels stay long enough to repay a hull."""
        return not self.version

    def _reserve(self, device: Device, atlas: Atlas | None, width: int, height: int) -> list[Piece]:
        level = last_level(width, height)
        return [_piece(atlas, width, height, level)] if atlas else [*_pieces(device, width, height, level)]

    def _fill(self, data: ImageData, pixels: PIL.Image.Image) -> None:
        self.opaque = is_opaque(pixels)
        self._upload(pixels, self.opaque)
        self._visible = None if self.opaque else np.packbits(np.asarray(pixels.getchannel("A")))

    def _upload(self, pixels: PIL.Image.Image, opaque: bool) -> None:
        counters.bakes += 1
        self.last_level = last_level(*self.size)
        for atlas, place, (left, top, right, bottom), _ in self.pieces:
            rows = _BAND_ROWS if opaque else bottom - top  # clear texels take colour from their neighbours
            for y in range(top, bottom, rows):
                band = pixels.crop((left, y, right, min(y + rows, bottom)))
                atlas.write(place, mip_chain(band, opaque, self.last_level), y - top)

    def rewrite(self, data: ImageData) -> None:
        """Take up pixels that the game has changed."""
        self.version, self.opaque = self.watch.rewrites[data], False
        if (source := self.watch.rendered(data)) and data.size == self.size:
            # It stays on the GPU and so, as in a stock list, has no mipmaps.
            self.pieces[0].atlas.copy_in(self.pieces[0].place, *source, self.size)
            self.last_level = 0
            return
        pixels = storable(self.watch.pixels(data), self._largest)
        self._upload(pixels, is_opaque(pixels))

    def visible(self) -> np.ndarray:
        width, height = self.size
        if self._visible is None:
            return np.ones((height, width), bool)
        return np.unpackbits(self._visible, count=width * height).reshape(height, width).view(bool)


class VideoImage(Image):
    """One frame. Textures of its own pass to a later frame, so that playing allocates none."""

    def __init__(
        self, device: Device, data: VideoFrame, watch: AtlasWatch, atlas: Atlas | None, spares: Spares
    ) -> None:
        self._spares, self._passes_on = spares, False
        super().__init__(device, data, watch, atlas)
        self._passes_on = atlas is None

    def __del__(self) -> None:
        if self._passes_on:
            self._spares.append(self.pieces)

    @property
    def is_lasting(self) -> bool:
        return False

    def _reserve(self, device: Device, atlas: Atlas | None, width: int, height: int) -> list[Piece]:
        if atlas is None and self._spares:
            return self._spares.pop()
        return super()._reserve(device, atlas, width, height)

    def _fill(self, data: Any, pixels: PIL.Image.Image) -> None:
        if pixels is not data.image or len(self.pieces) > 1:  # shrunk or split, so its own levels do not fit
            return super()._fill(data, pixels)
        counters.bakes += 1
        self.opaque, self.last_level = data.is_opaque, len(data.levels) - 1
        self.pieces[0].atlas.write(self.pieces[0].place, data.levels)
