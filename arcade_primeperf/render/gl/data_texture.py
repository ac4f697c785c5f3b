"""Records in a texture, which vertex shaders fetch by number. Moving a token then rewrites one record."""

from typing import Any

import numpy as np
from arcade.gl import Texture2D

from ..._compat.opengl import gl
from ...counting import counters
from ...geometry.arrays import Array, grown
from ...geometry.shelves import round_up
from .device import Device
from .records import RECORDS_PER_ROW, Record
from .targets import bind_for_upload, copy_texture

_CHUNK = 32  # records that are uploaded together
_CHUNKS_PER_ROW = RECORDS_PER_ROW // _CHUNK
_MOST_UPLOADS = 16  # more dirty chunks than this go up as one span of rows
_SMALL_SPAN = 3  # rows; one upload of this many is faster than several chunks


class DataTexture:
    """A numpy record array and its copy on the GPU."""

    def __init__(self, device: Device, record: Record) -> None:
        self._device, self._texels = device, record.texels
        self.records: Array = np.zeros(RECORDS_PER_ROW, record.dtype)
        self._raw = self.records.view(f"V{record.dtype.itemsize}")  # numpy copies structs field by field
        self._texture: Any = None
        self._dirty: set[int] = set()  # chunks

    def reserve(self, count: int) -> None:
        if count > len(self.records):
            self.records = grown(self.records, round_up(count, RECORDS_PER_ROW))
            self._raw = self.records.view(self._raw.dtype)

    def touch(self, indices: Array) -> None:
        """Note records that were changed in place."""
        if len(indices) < 64:
            self._dirty.update([index // _CHUNK for index in indices.tolist()])
        else:
            self._dirty.update(np.bincount(indices // _CHUNK).nonzero()[0].tolist())

    def write(self, start: int, records: Any) -> None:
        if (end := start + len(records)) > start:
            self.reserve(end)
            self._raw[start:end] = np.asarray(records, self.records.dtype).view(self._raw.dtype)
            self._dirty.update(range(start // _CHUNK, (end - 1) // _CHUNK + 1))

    def upload(self) -> Texture2D:
        """Send what has changed, and return the texture."""
        if self._dirty or self._texture is None:
            if self._texture is None or self._texture.height * RECORDS_PER_ROW != len(self.records):
                self._allocate()
            bind_for_upload(self._device, self._texture)
            count, first = len(self._dirty), min(self._dirty, default=0) // _CHUNKS_PER_ROW
            height = max(self._dirty, default=0) // _CHUNKS_PER_ROW - first + 1
            if count > _MOST_UPLOADS or (count > height and height <= _SMALL_SPAN):
                self._send(first * RECORDS_PER_ROW, RECORDS_PER_ROW, height)
            else:
                for chunk in self._dirty:
                    self._send(chunk * _CHUNK, _CHUNK, 1)
            self._dirty.clear()
        texture: Texture2D = self._texture
        return texture

    def _allocate(self) -> None:
        old, height = self._texture, len(self.records) // RECORDS_PER_ROW
        self._texture = self._device.ctx.texture(
            (RECORDS_PER_ROW * self._texels, height), components=4, dtype="u4"
        )
        self._address = self.records.ctypes.data
        if old:
            copy_texture(self._device, old, self._texture)
            old.delete()

    def _send(self, start: int, width: int, height: int) -> None:
        (y, x), texels = divmod(start, RECORDS_PER_ROW), self._texels
        layout, address = (gl.GL_RGBA_INTEGER, gl.GL_UNSIGNED_INT), self._address + 16 * texels * start
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x * texels, y, width * texels, height, *layout, address)
        counters.bytes_uploaded += 16 * texels * width * height
