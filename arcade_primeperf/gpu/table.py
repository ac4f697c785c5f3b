"""Records that shaders read by number.

Vertex shaders fetch their own records, so an index buffer alone decides what is drawn and in what order:
reordering moves no record, and moving a token rewrites one record, not each of its parts.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from arcade.gl import Texture2D

from ..counting import counters
from ..geometry.arrays import Array, grown, ranges
from .device import Device
from .opengl import gl
from .targets import bind_for_upload

RECORDS_PER_LINE = 128  # as in records.glsl
_MOST_SEPARATE_UPLOADS = 8


class Table:
    """A numpy record array mirrored in a texture. Records are a whole number of 16-byte texels."""

    def __init__(self, device: Device, dtype: np.dtype[Any]) -> None:
        self._device = device
        self._texels = dtype.itemsize // 16
        self.records: Array = np.zeros(RECORDS_PER_LINE, dtype)
        self._texture: Texture2D | None = None
        self._dirty: set[int] = set()  # lines

    def reserve(self, count: int) -> None:
        if count > len(self.records):
            self.records = grown(self.records, -(-count // RECORDS_PER_LINE) * RECORDS_PER_LINE)
            self._texture = None

    def touch(self, rows: Array) -> None:
        self._dirty.update(np.flatnonzero(np.bincount(rows // RECORDS_PER_LINE)).tolist())

    def write(self, start: int, records: Any) -> None:
        end = start + len(records)
        self.reserve(end)
        self.records[start:end] = records
        self._dirty.update(range(start // RECORDS_PER_LINE, (end - 1) // RECORDS_PER_LINE + 1))

    @property
    def texture(self) -> Texture2D:
        """Up to date."""
        width, height = RECORDS_PER_LINE * self._texels, len(self.records) // RECORDS_PER_LINE
        if self._texture is None:
            self._texture = self._device.ctx.texture((width, height), components=4, dtype="u4")
            self._dirty = set(range(height))
        if self._dirty:
            spans = [(line, 1) for line in self._dirty]
            if len(spans) > _MOST_SEPARATE_UPLOADS:
                spans = [(min(self._dirty), max(self._dirty) - min(self._dirty) + 1)]
            bind_for_upload(self._device, self._texture)
            for line, lines in spans:
                data = self.records[line * RECORDS_PER_LINE :].ctypes.data
                layout = gl.GL_RGBA_INTEGER, gl.GL_UNSIGNED_INT
                gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, line, width, lines, *layout, data)
                counters.bytes_uploaded += width * lines * 16
            self._dirty.clear()
        return self._texture


class RaggedTable(Table):
    """A table in which each owner, by number, has a block of any length."""

    def __init__(self, device: Device, dtype: np.dtype[Any]) -> None:
        super().__init__(device, dtype)
        self.starts: Array = np.zeros(0, np.int64)
        self.counts: Array = np.zeros(0, np.int64)
        self._end = 0
        self._freed: defaultdict[int, list[int]] = defaultdict(list)

    def reserve_owners(self, count: int) -> None:
        self.starts, self.counts = grown(self.starts, count), grown(self.counts, count)

    @staticmethod
    def _room(count: int) -> int:
        """Few block sizes, so that freed blocks are reused."""
        return count and 1 << (count - 1).bit_length()

    def replace(self, owner: int, records: Any) -> bool:
        """Returns whether the owner's rows are no longer the same ones."""
        self.reserve_owners(owner + 1)
        start, before, count = int(self.starts[owner]), int(self.counts[owner]), len(records)
        had, needs = self._room(before), self._room(count)
        if had != needs:
            if had:
                self._freed[had].append(start)
            if self._freed[needs]:
                start = self._freed[needs].pop()
            else:
                start, self._end = self._end, self._end + needs
        self.starts[owner], self.counts[owner] = start, count
        if count:
            self.write(start, records)
        return count != before

    def rows(self, owners: Array) -> Array:
        return ranges(self.starts[owners], self.counts[owners])
