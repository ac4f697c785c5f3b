"""Index buffers. An index is a code for a record and a corner, which the vertex shader decodes.

What is drawn, and in what order, is a list of ranges in one call. So culling and reordering upload nothing.
"""

import ctypes
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..._compat.opengl import gl
from ...counting import counters
from ...geometry.arrays import Array, grown
from ...geometry.blocks import Blocks
from .device import Device

RECORD_SHIFT, KIND_SHIFT = 5, 3
# An octagon's triangles. The first two make a quad of its even corners, so one pattern serves both.
OCTAGON = np.array([0, 2, 4, 0, 4, 6, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0], np.uint32)
QUAD = OCTAGON[:6]
_PAGE = 32  # slots


def index_codes(records: Array, kind: Array | int = 0) -> Array:
    """Add a corner to one of these to make an index."""
    codes: Array = records << RECORD_SHIFT | kind << KIND_SHIFT
    return codes


class Ranges(NamedTuple):
    """Ranges of an index buffer, as glMultiDrawElements takes them."""

    counts: Any
    offsets: Any

    @classmethod
    def of(cls, starts: Array, counts: Array, most: int = 0) -> "Ranges":
        """Neighbours are joined, but no more than `most` of them."""
        if len(starts) > 1:
            ends, breaks = starts + counts, np.ones(len(starts) + 1, bool)
            np.not_equal(starts[1:], ends[:-1], out=breaks[1:-1])
            if most:
                breaks[::most] = True
            starts = starts[breaks[:-1]]
            counts = ends[breaks[1:]] - starts
        return cls(
            (ctypes.c_int * len(starts)).from_buffer(counts.astype(np.int32).data),
            (ctypes.c_void_p * len(starts)).from_buffer(np.multiply(starts, 4, dtype=np.intp).data),
        )


class _IndexBuffer:
    def __init__(self, device: Device) -> None:
        self._ctx = device.ctx
        self._buffer: Any = self._ctx.buffer(reserve=4, usage="dynamic")

    def _grow(self, indices: int) -> None:
        if 4 * indices > (old := self._buffer).size:
            self._buffer = self._ctx.buffer(reserve=8 * indices, usage="dynamic")
            # Not by a copy on the GPU: Mesa's no-op driver, which times Python alone, crashes after one.
            self._write(0, np.frombuffer(old.read(), np.uint32))
            old.delete()

    def _write(self, start: int, indices: Array) -> None:
        # Not through the element target, which belongs to whichever vertex array is bound.
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self._buffer.glo)
        gl.glBufferSubData(gl.GL_COPY_WRITE_BUFFER, 4 * start, indices.nbytes, indices.ctypes.data)
        counters.bytes_uploaded += indices.nbytes

    def draw(self, ranges: Ranges, copies: int | None = None) -> None:
        """With the shader in use, in one call. With `copies`, each range is an instanced call of its own."""
        counts, offsets = ranges
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._buffer.glo)
        if copies:
            for count, offset in zip(counts, offsets, strict=True):
                gl.glDrawElementsInstanced(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset, copies)
                counters.draw_calls += 1
        elif len(counts):
            gl.glMultiDrawElements(gl.GL_TRIANGLES, counts, gl.GL_UNSIGNED_INT, offsets, len(counts))
            counters.draw_calls += 1


class PatternIndices(_IndexBuffer):
    """The same corners for every record, so that it never changes. One serves a whole window."""

    def __init__(self, device: Device, corners: tuple[int, ...] = tuple(QUAD.tolist())) -> None:
        super().__init__(device)
        self._corners, self._records = np.array(corners), 0

    def reserve(self, records: int) -> None:
        if records > self._records:
            new = np.arange(self._records, -(-records // 256) * 256)
            indices = (index_codes(new)[:, None] + self._corners).astype(np.uint32).ravel()
            self._grow((self._records + len(new)) * len(self._corners))
            self._write(self._records * len(self._corners), indices)
            self._records += len(new)

    def ranges(self, firsts: Array, counts: Array | None = None, most: int = 0) -> Ranges:
        """For runs of records, or without `counts` for single ones."""
        corners, counts = len(self._corners), np.ones_like(firsts) if counts is None else counts
        return Ranges.of(firsts * corners, counts * corners, most)


class PagedIndices(_IndexBuffer):
    """Any indices for each slot. An edit rewrites one page of slots, and a page is one range when drawn."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.starts: Array = np.zeros(0, np.intp)
        self.counts: Array = np.zeros(0, np.intp)
        self._pages = Blocks()

    def rewrite(self, slots: Array, build: Callable[[Array], tuple[Array, Array]]) -> None:
        """Rewrite whole pages. `build` takes their slots, and returns the indices and each slot's count."""
        pages = np.unique(slots // _PAGE)
        slots = (pages[:, None] * _PAGE + np.arange(_PAGE)).ravel()
        indices, counts = build(slots)
        self.starts, self.counts = grown(self.starts, slots[-1] + 1), grown(self.counts, slots[-1] + 1)
        offsets = np.concatenate([[0], counts.cumsum()])
        edges, indices = offsets[::_PAGE], indices.astype(np.uint32)
        starts = list(map(self._pages.resize, pages.tolist(), np.diff(edges).tolist()))
        self._grow(self._pages.end)
        for start, page in zip(starts, np.split(indices, edges[1:-1]), strict=True):
            self._write(start, page)
        self.starts[slots], self.counts[slots] = offsets[:-1] + np.repeat(starts - edges[:-1], _PAGE), counts

    def ranges(self, slots: Array) -> Ranges:
        return Ranges.of(self.starts[slots], self.counts[slots])
