"""Packs rectangles on shelves. Freed places merge with their neighbours, so they can serve any size."""

from bisect import bisect_left
from collections import defaultdict

_ENDLESS = 1 << 30


def round_up(value: int, step: int) -> int:
    return -(-value // step) * step


class _Gaps:
    """The free intervals of an endless line, in order."""

    def __init__(self) -> None:
        self._gaps = [(0, _ENDLESS)]

    @property
    def is_unused(self) -> bool:
        return self._gaps[0] == (0, _ENDLESS)

    def take(self, length: int, align: int, limit: int) -> int | None:
        for index, (start, end) in enumerate(self._gaps):
            if (at := round_up(start, align)) + length <= min(end, limit):
                self._gaps[index : index + 1] = [
                    (a, b) for a, b in ((start, at), (at + length, end)) if a < b
                ]
                return at
        return None

    def give_back(self, start: int, length: int) -> None:
        gaps, end = self._gaps, start + length
        first = last = bisect_left(gaps, (start,))
        if first and gaps[first - 1][1] == start:
            first -= 1
            start = gaps[first][0]
        if gaps[last][0] == end:
            end = gaps[last][1]
            last += 1
        gaps[first:last] = [(start, end)]


class Shelves:
    """A shelf is as high as its first rectangle. `width` and `height` may be raised at any time."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows = _Gaps()
        self._shelves: defaultdict[int, dict[int, _Gaps]] = defaultdict(dict)  # by height, then by y
        self._heights: dict[int, int] = {}  # by y
        self._freed: list[tuple[int, int, int]] = []

    def take(self, width: int, height: int, align: int) -> tuple[int, int] | None:
        """A place whose x and y are multiples of `align`, or None if there is no room."""
        while self._freed:
            self._free(*self._freed.pop())
        if width > self.width:
            return None
        if place := self._take_on(height, width, align):
            return place
        if (y := self._rows.take(height, align, self.height)) is not None:
            self._shelves[height][y], self._heights[y] = _Gaps(), height
            return self._take_on(height, width, align)
        higher = sorted(other for other in self._shelves if other > height)
        return next(filter(None, (self._take_on(other, width, align) for other in higher)), None)

    def _take_on(self, height: int, width: int, align: int) -> tuple[int, int] | None:
        for y, gaps in reversed(self._shelves[height].items()):  # the newest is the likeliest to have room
            if y % align == 0 and (x := gaps.take(width, align, self.width)) is not None:
                return x, y
        return None

    def give_back(self, x: int, y: int, width: int) -> None:
        """Deferred to the next `take`, since the garbage collector may call it in the middle of one."""
        self._freed.append((x, y, width))

    def _free(self, x: int, y: int, width: int) -> None:
        shelves = self._shelves[self._heights[y]]
        shelves[y].give_back(x, width)
        if shelves[y].is_unused:
            del shelves[y]
            self._rows.give_back(y, self._heights.pop(y))
