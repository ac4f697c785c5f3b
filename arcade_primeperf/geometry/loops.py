"""Several closed loops, stored end to end in one array, so that numpy can work on all of them at once."""

import numpy as np

from .arrays import Array


class Loops:
    """`loop` is each element's loop. It never falls, and no loop is empty."""

    def __init__(self, loop: Array) -> None:
        self.loop, self.counts = loop, np.bincount(loop)
        self.ends = self.counts.cumsum()
        self.starts = self.ends - self.counts
        self.following = np.arange(1, len(loop) + 1)  # each element's next, which wraps around
        self.following[self.ends - 1] = self.starts

    def slices(self) -> list[slice]:
        return list(map(slice, self.starts.tolist(), self.ends.tolist()))
