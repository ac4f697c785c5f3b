"""What the last flip of a switch did to a frame's cost."""

import math
from typing import NamedTuple

from ..render.gl.profiler import profiler
from ..settings import settings

_SECONDS_SHOWN = 6.0
_FRAMES_SKIPPED = 3  # after a flip; they compile shaders and fill caches


class _Cost(NamedTuple):
    frame_ms: float
    cpu_ms: float
    calls: float


def _measure() -> _Cost | None:
    rows, frame_ms = [row for row in profiler.rows() if not row.depth], profiler.frame_ms()
    cpu, calls = sum(row.cpu_ms for row in rows), sum(row.draw_calls for row in rows)
    return _Cost(frame_ms, cpu, calls) if frame_ms and rows else None


class FlipReport:
    def __init__(self) -> None:
        self._switches, self._title, self._ends = settings.switches(), "", -math.inf
        self._frames_to_skip = 0
        self._before = self._latest = _measure()

    def look_for_flips(self, now: float) -> None:
        switches = settings.switches()
        if flipped := [name for name, on in switches.items() if on != self._switches[name]]:
            name = flipped[0] if len(flipped) == 1 else f"{len(flipped)} switches"
            self._title = f"{name} {'on' if switches[flipped[0]] else 'off'}"
            self._switches, self._ends, self._frames_to_skip = switches, now + _SECONDS_SHOWN, _FRAMES_SKIPPED
            self._before, self._latest = self._latest or self._before, None

    def end_frame(self) -> None:
        if self._frames_to_skip:
            self._frames_to_skip -= 1
            profiler.forget()

    def lines(self, now: float) -> list[str]:
        """Nothing, unless a switch was flipped a moment ago."""
        before, after = self._before, None if self._frames_to_skip else _measure()
        self._latest = after
        if now > self._ends or not (before and after):
            return []
        return [
            f"{self._title}: {before.frame_ms:.1f} → {after.frame_ms:.1f} ms a frame",
            f"CPU {before.cpu_ms:.1f} → {after.cpu_ms:.1f} ms, calls {before.calls:.0f} → {after.calls:.0f}",
        ]
