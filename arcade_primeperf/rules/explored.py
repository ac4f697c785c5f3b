"""The state of the fog of war: explored ground as sparse chunks of texels, and the doors that are known."""

import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

import numpy as np
from PIL import Image

from ..geometry.arrays import NO_BOX, Array, Box, enclosing, ranges
from ..geometry.spans import FARTHEST, Spans
from ..geometry.texel_grid import Rect
from ..scene.changes import next_version

TEXEL = 2.0  # world units
CHUNK = 256  # texels on each side
SIDE = CHUNK * TEXEL  # of a chunk, in the world
SEEN = 255  # a texel's value; only a restored image has any between this and 0
_BITS, _GREYS = b"\0", b"\1"  # a chunk's first byte
UNIFORM = {value: _BITS + bytes([value]) * (CHUNK * CHUNK // 8) for value in (0, SEEN)}
BLANK = UNIFORM[0]
_MOST_PIECES = 200_000  # of runs, cut at the chunks' borders, that are held at once

Key = tuple[int, int]  # a chunk's column and row
Doors = dict[tuple[float, float], bool]  # by a door's middle: whether it was open


def pack(texels: Array) -> bytes:
    """A bit for each texel, which is quick. Only a chunk with greys is deflated."""
    if (texels + np.uint8(1)).max() > 1:
        return _GREYS + zlib.compress(texels.tobytes(), 1)
    chunk = _BITS + np.packbits(texels).tobytes()
    return next((uniform for uniform in UNIFORM.values() if uniform == chunk), chunk)  # which all share


@lru_cache(maxsize=64)
def unpack(chunk: bytes) -> Array:
    """Its texels, with rows upwards. They are shared, so they must not be edited."""
    if chunk.startswith(_BITS):
        texels = np.unpackbits(np.frombuffer(chunk, np.uint8, offset=1)) * np.uint8(SEEN)
    else:
        texels = np.frombuffer(zlib.decompressobj().decompress(chunk[1:], CHUNK * CHUNK + 1), np.uint8)
    return texels.reshape(CHUNK, CHUNK)


def box_of(key: Key) -> Box:
    x, y = key
    return x * SIDE, y * SIDE, (x + 1) * SIDE, (y + 1) * SIDE


def texels_of(box: Box | Array) -> Rect:
    """Those whose centres lie in a box of the world."""
    left, bottom, right, top = np.ceil(np.clip(np.divide(box, TEXEL) - 0.5, -FARTHEST, FARTHEST)).tolist()
    return int(left), int(bottom), int(right), int(top)


class Explored:
    """Chunks and `doors` are replaced and never edited, so a shallow copy keeps an earlier state."""

    def __init__(self) -> None:
        self.chunks: dict[Key, bytes] = {}  # none is blank
        self.doors: Doors = {}
        self.version = self.forgotten = next_version()  # the second is when ground may last have been lost
        self._stamps: dict[Key, int] = {}  # the oldest first

    def put(self, key: Key, chunk: bytes) -> None:
        if chunk != self.chunks.get(key, BLANK):
            self._stamps.pop(key, None)
            self._stamps[key] = self.version = next_version()
            self.chunks[key] = chunk
            if chunk == BLANK:
                del self.chunks[key]

    def replace(self, chunks: dict[Key, bytes], doors: Doors) -> None:
        for key in self.chunks.keys() | chunks.keys():
            self.put(key, chunks.get(key, BLANK))
        self.doors, self.forgotten = doors, next_version()

    def changed(self, since: int) -> Iterator[Key]:
        return takewhile(lambda key: self._stamps[key] > since, reversed(self._stamps))

    def extent(self) -> Box:
        """Of its chunks."""
        return enclosing([NO_BOX, *map(box_of, self.chunks)])

    def holds(self, x: float, y: float) -> bool:
        (across, column), (up, row) = divmod(int(x // TEXEL), CHUNK), divmod(int(y // TEXEL), CHUNK)
        return bool(unpack(self.chunks.get((across, up), BLANK))[row, column] > SEEN // 2)

    def paint(self, spans: Spans, value: int) -> None:
        """Set some texels to 0 or to SEEN."""
        if value != SEEN:
            self.forgotten = next_version()
        if spans:
            self._paint(*spans.runs(), value)

    def _paint(self, rows: Array, lefts: Array, rights: Array, value: int) -> None:
        firsts, bands = lefts // CHUNK, rows // CHUNK
        counts = (rights - 1) // CHUNK - firsts + 1
        if counts.sum() > _MOST_PIECES and bands[0] < bands[-1]:
            middle = bands.searchsorted((bands[0] + bands[-1]) // 2, "right")
            for half in (slice(middle), slice(middle, None)):
                self._paint(rows[half], lefts[half], rights[half], value)
            return
        runs, across = np.arange(len(rows)).repeat(counts), ranges(firsts, counts)
        order = across.argsort(kind="stable")  # rows rise already, so each chunk's pieces come together
        runs, across = runs[order], across[order]
        up, origins = bands[runs], across * CHUNK
        starts = np.maximum(lefts[runs] - origins, 0)
        lengths = np.minimum(rights[runs] - origins, CHUNK) - starts
        starts += (rows[runs] - up * CHUNK) * CHUNK
        heads = np.concatenate([[True], (across[1:] != across[:-1]) | (up[1:] != up[:-1])]).nonzero()[0]
        keys, areas = (
            zip(across[heads].tolist(), up[heads].tolist(), strict=True),
            np.add.reduceat(lengths, heads),
        )
        for key, area, head, end in zip(keys, areas.tolist(), heads, [*heads[1:], None], strict=True):
            if area == CHUNK * CHUNK:
                self.put(key, UNIFORM[value])
            elif (chunk := self.chunks.get(key, BLANK)) != UNIFORM[value]:
                texels, places = unpack(chunk).ravel(), ranges(starts[head:end], lengths[head:end])
                if (texels[places] != value).any():
                    texels = texels.copy()
                    texels[places] = value
                    self.put(key, pack(texels))


def _reduced(chunk: bytes, level: int) -> Array:
    return np.asarray(Image.fromarray(unpack(chunk)).reduce(2**level))


_large, _small = lru_cache(maxsize=256)(_reduced), lru_cache(maxsize=4096)(_reduced)


def shrunk(chunk: bytes, level: int) -> Array:
    """Its texels, with each side halved `level` times."""
    return (_large if level < 3 else _small)(chunk, level) if level else unpack(chunk)
