"""The fog of war as a Pillow image.

The pixels are a picture of it over the map. A text chunk of the PNG holds that picture's place and the exact
state, since no picture of a workable size is fine enough for every map.
"""

import math
import zlib
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from .. import checks
from ..geometry.arrays import Array, Box, intersection
from .explored import (
    BLANK,
    CHUNK,
    SEEN,
    SIDE,
    TEXEL,
    UNIFORM,
    Doors,
    Explored,
    Key,
    pack,
    shrunk,
    texels_of,
    unpack,
)

LARGEST_SIDE = 2**18  # world units, of what is revealed or restored at once
LONGEST_PICTURE = 1024  # pixels
_KEYWORD = "arcade_primeperf fog"
_FARTHEST_KEY = 2**23
_Chunks = tuple[tuple[bytes, tuple[Key, ...]], ...]  # each deflated, with its keys
_Doors = tuple[tuple[float, float, bool], ...]


@dataclass
class Record:
    version: Literal[1]
    box: tuple[float, float, float, float]  # that the picture covers
    checksum: int  # of the picture, which tells whether a game has painted on it
    chunks: _Chunks
    doors: _Doors


class FogImage(Image.Image):
    """Pillow reads a PNG's text into `info`, but does not write it from there."""

    def save(self, fp: Any, format: str | None = None, **params: Any) -> None:
        text = PngInfo()
        text.chunks += getattr(params.get("pnginfo"), "chunks", [])
        text.add_text(_KEYWORD, self.info[_KEYWORD])
        super().save(fp, format, **params | {"pnginfo": text})


def check_size(name: str, box: Box) -> None:
    if max(box[2] - box[0], box[3] - box[1]) > LARGEST_SIDE:
        raise ValueError(f"{name} may span at most {LARGEST_SIDE:,} units each way, not {box}")


def _pixels(box: Box, size: tuple[int, ...], keys: Array) -> Array:
    """Where chunks begin in a picture over a box, with rows upwards."""
    pixels: Array = (keys * SIDE - box[:2]) * size / np.subtract(box[2:], box[:2])
    return pixels


def picture_of(explored: Explored, box: Box) -> Image.Image:
    width, height = box[2] - box[0], box[3] - box[1]
    pixel = max(width, height) / LONGEST_PICTURE
    size = max(round(width / pixel), 1), max(round(height / pixel), 1)
    level = int(math.log2(min(max(pixel / TEXEL / 2, 1), CHUNK)))
    # For each column and each row of pixels: its chunk, and its texel in that.
    (across, columns), (up, rows) = (
        np.divmod((low + (np.arange(count) + 0.5) * span / count) // (TEXEL * 2**level), CHUNK >> level)
        for low, span, count in zip(box[:2], (width, height), size, strict=True)
    )
    pixels = np.zeros(size[::-1], np.uint8)
    for (x, y), chunk in explored.chunks.items():
        wide, high = slice(*across.searchsorted((x, x + 1))), slice(*up.searchsorted((y, y + 1)))
        pixels[high, wide] = shrunk(chunk, level)[rows[high].astype(int)][:, columns[wide].astype(int)]
    return Image.fromarray(pixels[::-1])


def deflated(chunks: dict[Key, bytes]) -> _Chunks:
    places: dict[bytes, list[Key]] = {}
    for key, chunk in sorted(chunks.items()):
        places.setdefault(chunk, []).append(key)
    return tuple((zlib.compress(chunk), tuple(keys)) for chunk, keys in places.items())


def inflated(stored: Any) -> dict[Key, bytes]:
    import msgspec  # late, here and below, since it is slow to load

    chunks = {}
    try:
        for data, keys in msgspec.convert(stored, _Chunks):
            if any(abs(index) > _FARTHEST_KEY for key in keys for index in key):
                raise ValueError("a chunk lies too far from the origin")
            chunk = pack(unpack(zlib.decompressobj().decompress(data, 2 * CHUNK * CHUNK)))
            chunks.update(dict.fromkeys(keys if chunk != BLANK else (), chunk))
    except (msgspec.DecodeError, zlib.error) as error:
        raise ValueError(error) from None
    return chunks


def listed(doors: Doors) -> _Doors:
    return tuple((*middle, is_open) for middle, is_open in sorted(doors.items()))


def with_record(picture: Image.Image, box: Box, explored: Explored) -> Image.Image:
    import msgspec

    chunks, doors = deflated(explored.chunks), listed(explored.doors)
    record = Record(1, checks.box("box", map(float, box)), zlib.crc32(picture.tobytes()), chunks, doors)
    image = FogImage()
    image.__setstate__(picture.__getstate__())
    image.info = {_KEYWORD: msgspec.json.encode(record).decode()}
    return image


def read_record(picture: Image.Image) -> tuple[Box | None, dict[Key, bytes] | None, Doors]:
    """Where a picture belongs, if it says; its chunks, unless it has been edited; and the known doors."""
    if _KEYWORD not in picture.info:
        return None, None, {}
    import msgspec

    try:
        record = msgspec.json.decode(picture.info[_KEYWORD], type=Record)
        checks.box("its place", record.box)
        chunks = inflated(record.chunks)
    except (ValueError, msgspec.DecodeError) as error:
        raise ValueError(
            f"this image's record of the fog is damaged, or from a later release: {error}"
        ) from None
    is_intact = record.checksum == zlib.crc32(picture.tobytes())
    return record.box, chunks if is_intact else None, {(x, y): is_open for x, y, is_open in record.doors}


def stretched(picture: Image.Image, box: Box) -> dict[Key, bytes]:
    """The chunks of a picture that is laid over a box."""
    check_size("a fog image", box)
    upwards, rect, chunks = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM), texels_of(box), {}
    values = np.asarray(upwards)
    across, up = (range(rect[axis] // CHUNK, -(-rect[axis + 2] // CHUNK)) for axis in (0, 1))
    for key in product(across, up):
        x0, y0, x1, y1 = _pixels(box, picture.size, np.add(key, [[0], [1]])).ravel().tolist()
        near = values[max(int(y0 - 1), 0) : int(y1 + 2), max(int(x0 - 1), 0) : int(x1 + 2)]
        x, y = key[0] * CHUNK, key[1] * CHUNK
        if not near.any():
            continue
        if near.min() == SEEN and intersection(rect, own := (x, y, x + CHUNK, y + CHUNK)) == own:
            chunks[key] = UNIFORM[SEEN]
            continue
        part = upwards.transform(
            (CHUNK, CHUNK), Image.Transform.EXTENT, (x0, y0, x1, y1), Image.Resampling.BILINEAR
        )
        if (chunk := pack(np.asarray(part))) != BLANK:
            chunks[key] = chunk
    return chunks
