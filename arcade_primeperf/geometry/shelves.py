"""Packs rectangles on shelves, and reuses the places that are given back."""

from collections import defaultdict


class Shelves:
    """Callers round their sizes to a few classes, so that a freed place soon fits another."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._top = 0
        self._shelves: defaultdict[int, list[list[int]]] = defaultdict(list)  # height: [next x, y]
        self._freed: defaultdict[tuple[int, int, int], list[tuple[int, int]]] = defaultdict(list)

    def take(self, width: int, height: int, align: int) -> tuple[int, int] | None:
        """A place whose x and y are multiples of `align`, or None if there is no room."""
        if freed := self._freed[width, height, align]:
            return freed.pop()
        for shelf in self._shelves[height]:
            x = round_up(shelf[0], align)
            if x + width <= self.width and shelf[1] % align == 0:
                shelf[0] = x + width
                return x, shelf[1]
        y = round_up(self._top, align)
        if y + height > self.height or width > self.width:
            return None
        self._shelves[height].append([width, y])
        self._top = y + height
        return 0, y

    def give_back(self, x: int, y: int, width: int, height: int, align: int) -> None:
        self._freed[width, height, align].append((x, y))


def round_up(value: int, step: int) -> int:
    return -(-value // step) * step
