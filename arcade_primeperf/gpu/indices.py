"""Index buffers. An index is not a place in a vertex buffer but a code that the vertex shader decodes."""

import ctypes

import numpy as np
from arcade.gl import Buffer

from ..counting import counters
from ..geometry.arrays import Array, ranges
from .device import Device
from .opengl import gl

# Corners of an octagon. The first six make a quad of its even corners, so one pattern serves both.
OCTAGON = np.array([0, 2, 4, 0, 4, 6, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0], np.uint32)
QUAD = OCTAGON[:6]
_INTEGERS, _ADDRESSES = ctypes.POINTER(ctypes.c_int), ctypes.POINTER(ctypes.c_void_p)


class Indices:
    """A run of items, each a few triangles, of which any stretch can be drawn in one call."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._buffer: Buffer = device.ctx.buffer(reserve=4, usage="dynamic")
        self._offsets: Array = np.zeros(1, np.int64)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def fill(self, codes: Array, pattern: Array, lengths: Array | None = None) -> None:
        """Item i is `codes[i]` plus each corner of `pattern`, or of its first `lengths[i]`."""
        codes = codes.astype(np.uint32)
        if lengths is None:
            indices = (codes[:, None] + pattern).ravel()
            self._offsets = np.arange(len(codes) + 1) * len(pattern)
        else:
            indices = np.repeat(codes, lengths) + pattern[ranges(0, lengths)]
            self._offsets = np.concatenate([[0], lengths.cumsum()])
        # Not the element target, which belongs to whichever vertex array is bound.
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self._buffer.glo)  # type: ignore[attr-defined]
        gl.glBufferData(gl.GL_COPY_WRITE_BUFFER, indices.nbytes, indices.ctypes.data, gl.GL_DYNAMIC_DRAW)
        counters.bytes_uploaded += indices.nbytes

    def draw(
        self, first: int = 0, end: int | None = None, chosen: Array | None = None, copies: int = 1
    ) -> None:
        """Draw items `first` up to `end` with the shader in use, or those of them that `chosen` marks."""
        end = len(self) if end is None else end
        if chosen is not None:
            marks = np.zeros(end - first + 2, bool)
            marks[1:-1] = chosen[first:end]
            edges = np.flatnonzero(marks[1:] != marks[:-1]) + first
            self.draw_runs(edges[::2], edges[1::2])
            return
        start, stop = int(self._offsets[first]), int(self._offsets[end])
        if stop > start:
            self._bind()
            offset = ctypes.c_void_p(4 * start)
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, stop - start, gl.GL_UNSIGNED_INT, offset, copies)

    def draw_runs(self, firsts: Array, ends: Array) -> None:
        """Several stretches in one call. Leaving things out this way uploads nothing."""
        if len(firsts):
            starts = self._offsets[firsts]
            counts, offsets = (self._offsets[ends] - starts).astype(np.int32), (4 * starts).astype(np.intp)
            self._bind()
            pointers = (
                counts.ctypes.data_as(_INTEGERS),
                gl.GL_UNSIGNED_INT,
                offsets.ctypes.data_as(_ADDRESSES),
            )
            gl.glMultiDrawElements(gl.GL_TRIANGLES, *pointers, len(firsts))

    def _bind(self) -> None:
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._buffer.glo)  # type: ignore[attr-defined]
        counters.draw_calls += 1
