"""Times named sections of a frame on the CPU and the GPU, without ever waiting for the GPU."""

import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from ...counting import counters
from .device import Device
from .gpu_clock import GpuClock, GpuTime

WINDOW_SECONDS = 1.0
_UNTIMED = nullcontext()


@dataclass(slots=True)
class _Sample:
    frame: int
    ended: float
    cpu_ms: float
    draw_calls: int
    path: tuple[str, ...]  # the sections that it lies within, and itself
    began: float
    gpu: GpuTime


class Row(NamedTuple):
    """A section's cost per frame. `gpu_ms` is None until the GPU has answered, or if it has no timers."""

    name: str
    gpu_ms: float | None
    cpu_ms: float
    draw_calls: float
    depth: int  # how many sections it lies within


class Profiler:
    """Keeps the last second's samples while it is running, and does nothing at all otherwise."""

    def __init__(self) -> None:
        self.running = False
        self._samples: deque[_Sample] = deque()
        self._frame = 0
        self._path: tuple[str, ...] = ()
        self._flips_seen = False
        self._first_name: str | None = None
        self._frame_ended: float | None = None
        self._counted_from = 0.0
        self.redrawn = 0.0, ""  # the share of the last view that was drawn again, and why
        self.frames: deque[tuple[float, float]] = deque(maxlen=2000)  # when it ended, and its length in ms

    def start(self) -> None:
        self._samples.clear()
        self.frames.clear()
        self._first_name = None
        self.running, self._flips_seen, self._frame_ended = True, False, None

    def forget(self) -> None:
        """Start the means anew. The graph's frames stay."""
        self._samples.clear()
        self._counted_from = time.perf_counter()

    def section(self, name: str) -> AbstractContextManager[None]:
        return self._timed(name) if self.running else _UNTIMED

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        # A program that draws offscreen never flips; there, a frame ends when its first section comes again.
        if not self._flips_seen and name == self._first_name:
            self._end_frame()
        self._first_name = self._first_name or name
        clock = Device.current().shared(GpuClock)
        if not self._path:
            clock.collect()  # only its own window can read a clock, and a frame ends in just one
        gpu, calls, began = clock.start(), counters.draw_calls, time.perf_counter()
        cpu_began = clock.cpu_time()
        path = self._path = (*self._path, name)
        try:
            yield
        finally:
            self._path = path[:-1]
            ended, calls = time.perf_counter(), counters.draw_calls - calls
            cpu_ms = (clock.cpu_time() - cpu_began) * 1e3
            self._samples.append(_Sample(self._frame, ended, cpu_ms, calls, path, began, gpu))
            clock.stop(gpu)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Sections within get no rows."""
        running, self.running = self.running, False
        try:
            yield
        finally:
            self.running = running

    def flipped(self) -> None:
        self._flips_seen = True
        self._end_frame()

    def _end_frame(self) -> None:
        now = time.perf_counter()
        if self._frame_ended is not None:
            self.frames.append((now, (now - self._frame_ended) * 1e3))
        self._frame_ended = now
        Device.current().shared(GpuClock).collect()
        # Whole frames leave the window, and the newest stays however long it took.
        while self._samples and self._samples[0].ended < now - WINDOW_SECONDS:
            oldest = self._samples[0].frame
            if oldest == self._frame:
                break
            while self._samples and self._samples[0].frame == oldest:
                self._samples.popleft()
        self._frame += 1
        self._first_name = None

    def frame_ms(self) -> float | None:
        """The mean length of the last second's frames."""
        since = max(self.frames[-1][0] - WINDOW_SECONDS, self._counted_from) if self.frames else 0
        recent = [length for ended, length in self.frames if ended > since]
        return sum(recent) / len(recent) if recent else None

    def rows(self) -> list[Row]:
        """Means per frame, in the order that the sections first ran."""
        if not self._samples:
            return []
        Device.current().shared(GpuClock).collect()
        last = self._samples[-1].frame
        if self._flips_seen and last == self._frame and self._samples[0].frame < last:
            last -= 1  # the frame in progress has only some of its sections
        frames = last - self._samples[0].frame + 1
        by_name: dict[tuple[str, ...], list[_Sample]] = {}
        # The fullest frame goes first, so that a row that comes and goes keeps its place.
        sizes = Counter(sample.frame for sample in self._samples)
        for sample in sorted(self._samples, key=lambda sample: (-sizes[sample.frame], sample.began)):
            if sample.frame <= last:
                by_name.setdefault(sample.path, []).append(sample)
        rows = []
        places = {path: place for place, path in enumerate(by_name)}
        for path in sorted(by_name, key=lambda of: [places.get(of[: n + 1], 0) for n in range(len(of))]):
            samples = by_name[path]
            answered = [sample.gpu.ms for sample in samples if sample.gpu.is_known]
            gpu = sum(answered) / len(answered) * len(samples) / frames if answered else None
            cpu, calls = sum(s.cpu_ms for s in samples), sum(s.draw_calls for s in samples)
            rows.append(Row(path[-1], gpu, cpu / frames, calls / frames, len(path) - 1))
        return rows


profiler = Profiler()
