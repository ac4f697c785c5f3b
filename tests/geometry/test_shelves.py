"""The atlas allocator."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from arcade_primeperf.geometry.shelves import Shelves

SIDE = 256
steps = st.tuples(st.integers(1, 150), st.integers(1, 150), st.sampled_from([1, 4, 16]), st.integers(0, 9))


@given(st.lists(steps, max_size=60))
def test_places_never_overlap_and_all_the_room_comes_back(steps):
    shelves, used, taken = Shelves(SIDE, SIDE), np.zeros((SIDE, SIDE), bool), []
    for width, height, align, to_free in steps:
        if to_free < len(taken):
            x, y, old_width, old_height = taken.pop(to_free)
            shelves.give_back(x, y, old_width)
            used[y : y + old_height, x : x + old_width] = False
        if place := shelves.take(width, height, align):
            x, y = place
            assert x % align == y % align == 0 and x + width <= SIDE and y + height <= SIDE
            assert not used[y : y + height, x : x + width].any()
            used[y : y + height, x : x + width] = True
            taken.append((x, y, width, height))
    for x, y, width, _ in taken:
        shelves.give_back(x, y, width)
    assert shelves.take(SIDE, SIDE, 16) == (0, 0)


def test_a_low_rectangle_takes_a_gap_on_a_high_shelf_when_there_is_no_other_room():
    shelves = Shelves(100, 100)
    assert [shelves.take(*size, 1) for size in ((60, 100), (40, 30), (1, 1))] == [(0, 0), (60, 0), None]
