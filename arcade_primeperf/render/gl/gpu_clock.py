"""Times nested sections on the GPU, without ever waiting for it.

macOS has no timestamps, and only one query of elapsed time can run at once. So each start or end of a section
ends one query and begins the next, and a query counts towards every section that was open while it ran.
"""

import ctypes
import sys
import time
from collections import deque
from dataclasses import dataclass

from ..._compat.contexts import switched_to
from ..._compat.opengl import before_queries, gl
from .device import Device


@dataclass(slots=True, eq=False)
class GpuTime:
    """One run of a section."""

    ms: float = 0.0
    awaited: int = 1  # its queries that have not been read, and one more until it ends
    has_gap: bool = False

    @property
    def is_known(self) -> bool:
        return not (self.awaited or self.has_gap)


def _timer_state(name: int) -> int:
    gl.glGetQueryiv(gl.GL_TIME_ELAPSED, name, value := ctypes.c_int())
    return value.value


class GpuClock:
    def __init__(self, device: Device) -> None:
        self._window = device.ctx.window
        # A software renderer reads the time when work is queued, not done, unless it is flushed.
        self._flushes = device.is_software
        # There, too, a call may wait while other threads draw, and that is the GPU's time.
        self.cpu_time = time.thread_time if self._flushes and sys.platform != "win32" else time.perf_counter
        self.available = _timer_state(gl.GL_QUERY_COUNTER_BITS) > 0
        self._open: list[GpuTime] = []
        self._is_timing = False
        self._idle: list[int] = []
        self._pending: deque[tuple[int, tuple[GpuTime, ...]]] = deque()
        before_queries(device.ctx)["clock"] = self._give_way

    def start(self) -> GpuTime:
        self._open.append(section := GpuTime())
        self._next_query()
        return section

    def stop(self, section: GpuTime) -> None:
        self._open.remove(section)
        section.awaited -= 1
        if not self._window.closed:
            with switched_to(self._window):  # a game's section may end in another window
                self._next_query()

    def _next_query(self) -> None:
        self._end_query()
        if not self._open:
            return
        if not self.available or _timer_state(gl.GL_CURRENT_QUERY):
            self._give_way()
            return
        if not self._idle:
            gl.glGenQueries(len(names := (ctypes.c_uint * 32)()), names)
            self._idle.extend(names)
        gl.glBeginQuery(gl.GL_TIME_ELAPSED, query := self._idle.pop())
        self._flush()
        self._is_timing = True
        self._pending.append((query, tuple(self._open)))
        for section in self._open:
            section.awaited += 1

    def _end_query(self) -> None:
        self._flush()
        if self._is_timing:
            self._is_timing = False
            gl.glEndQuery(gl.GL_TIME_ELAPSED)

    def _flush(self) -> None:
        if self._flushes:
            gl.glFlush()

    def _give_way(self) -> None:
        """To the game's own query. The sections that it lies within or around go without a time."""
        for section in self._open:
            section.has_gap = True
        if self._is_timing:
            self._end_query()

    def collect(self) -> None:
        """Read the queries that are ready."""
        ready, nanoseconds = ctypes.c_int(), ctypes.c_uint64()
        while len(self._pending) > self._is_timing:
            query, sections = self._pending[0]
            gl.glGetQueryObjectiv(query, gl.GL_QUERY_RESULT_AVAILABLE, ready)
            if not ready.value:
                return
            gl.glGetQueryObjectui64v(query, gl.GL_QUERY_RESULT, nanoseconds)
            for section in sections:
                section.ms += nanoseconds.value / 1e6
                section.awaited -= 1
            self._idle.append(self._pending.popleft()[0])
