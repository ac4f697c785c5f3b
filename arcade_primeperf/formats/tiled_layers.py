"""A Tiled map's tree of layers as a flat list, with the cells of its tile layers unpacked."""

import binascii
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from arcade.types import Color

from ..geometry.arrays import Array
from .build import Point, clamp
from .errors import CELLS, TILES, MapError, at
from .tiled_schema import Chunk, Fields, Layer, Map, color_of

ID_BITS = (1 << 28) - 1  # of a gid; the rest are flips and turns
_WRONG_SIZE = "its data does not match its size"


class Placed(NamedTuple):
    """A layer, with what it takes from the groups that it is in."""

    layer: Layer
    properties: Fields
    offset: Point = (0, 0)
    tint: tuple[float, ...] = (255, 255, 255, 255)
    visible: bool = True
    labels: tuple[str, ...] = ()  # the classes and names of those groups, and its own
    mode: str = "normal"

    def color(self, opacity: float = 1) -> Color:
        red, green, blue, alpha = self.tint
        return Color(round(red), round(green), round(blue), round(alpha * clamp(opacity)))


def _own_offset(layer: Layer) -> Point:
    if layer.type == "imagelayer" and layer.offsetx is None and layer.offsety is None:
        return layer.x, layer.y  # before Tiled 0.15
    return layer.offsetx or 0, layer.offsety or 0


def flatten(layers: Iterable[Layer], group: Placed | None = None) -> Iterator[Placed]:
    for layer in layers:
        parent = group or Placed(layer, {})
        with at(f"layer {layer.name!r}"):
            properties, own = layer.custom(), [channel / 255 for channel in color_of(layer.tintcolor)]
        own[3] *= clamp(layer.opacity)
        tint = tuple(first * second for first, second in zip(parent.tint, own, strict=True))
        x, y = _own_offset(layer)
        placed = Placed(
            layer,
            properties,
            (parent.offset[0] + x, parent.offset[1] + y),
            tint,
            parent.visible and layer.visible and tint[3] > 0 and not properties.get("hidden"),
            (*parent.labels, layer.class_, layer.name),
            parent.mode if layer.mode == "normal" else layer.mode,
        )
        if layer.type == "group":
            yield from flatten(layer.layers, placed)
        else:
            yield placed


def read_cells(tiled: Map, layers: Iterable[Layer]) -> list[Array]:
    """For each layer, a row for each of its tiles: column, row and gid."""
    cells, area, count = [], 0, 0
    for layer in layers:
        blocks = [np.empty((0, 3), np.int64)]
        whole = Chunk(layer.width or tiled.width, layer.height or tiled.height, data=layer.data)
        with at(f"layer {layer.name!r}"):
            for chunk in (chunk for chunk in layer.chunks or [whole] if chunk.data):
                CELLS.check(area := area + chunk.width * chunk.height)
                gids = _gids(chunk, layer.compression)
                rows, columns = np.nonzero(gids & ID_BITS)
                TILES.check(count := count + len(rows))
                left, top = chunk.x + int(layer.x), chunk.y + int(layer.y)
                blocks.append(np.column_stack([columns + left, rows + top, gids[rows, columns]]))
        cells.append(np.concatenate(blocks))
    return cells


def _gids(chunk: Chunk, compression: str) -> Array:
    size = 4 * chunk.width * chunk.height
    if isinstance(chunk.data, list):
        data = np.array(chunk.data, "<u4").tobytes()
    else:
        data = binascii.a2b_base64(chunk.data)
        data = _unpacked(data, compression, size) if compression else data
    if len(data) != size:
        raise MapError(_WRONG_SIZE)
    return np.frombuffer(data, "<u4").reshape(chunk.height, chunk.width)


def _unpacked(data: bytes, compression: str, size: int) -> bytes:
    """It stops just past `size`, however much the data would give."""
    unpacker: Any = zlib.decompressobj(zlib.MAX_WBITS | 32)  # zlib's header or gzip's
    damaged: type[Exception] = zlib.error
    if compression == "zstd":
        from backports import zstd  # few maps need it

        unpacker, damaged = zstd.ZstdDecompressor(), zstd.ZstdError
    try:
        unpacked: bytes = unpacker.decompress(data, size + 1)
    except damaged as error:
        raise MapError(f"its {compression} data is damaged: {error}") from error
    if not unpacker.eof or unpacker.unused_data:
        raise MapError(_WRONG_SIZE)
    return unpacked
