"""Allocates runs of a long array."""

from collections import defaultdict

import numpy as np

from .arrays import Array, grown


class Blocks:
    """Each key, a small integer, has one block. Capacities are powers of two, so freed blocks fit others."""

    def __init__(self) -> None:
        self.starts: Array = np.zeros(0, np.intp)
        self.counts: Array = np.zeros(0, np.intp)
        self.end = 0
        self._blocks: dict[int, tuple[int, int]] = {}  # start and capacity
        self._freed: defaultdict[int, list[int]] = defaultdict(list)

    def reserve(self, keys: int) -> None:
        self.starts, self.counts = grown(self.starts, keys), grown(self.counts, keys)

    def resize(self, key: int, count: int) -> int:
        """Returns where the block now starts. Its contents are not kept."""
        self.reserve(key + 1)
        (start, had), needs = self._blocks.get(key, (0, 0)), count and 1 << (count - 1).bit_length()
        if had != needs:
            if had:
                self._freed[had].append(start)
            if self._freed[needs]:
                start = self._freed[needs].pop()
            else:
                start, self.end = self.end, self.end + needs
            self._blocks[key], self.starts[key] = (start, needs), start
        self.counts[key] = count
        return start
