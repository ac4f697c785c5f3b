"""Rows of rectangles."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from arcade_primeperf.geometry.rows import Rows


@given(
    st.lists(st.lists(st.tuples(st.integers(1, 50), st.integers(1, 30)), min_size=1, max_size=8), max_size=20)
)
def test_rows_never_overlap_what_they_have_not_given_up(batches):
    rows, used = Rows(100, 250), np.zeros((250, 100), bool)
    for sizes in batches:
        corners, strips = rows.take(np.array(sizes))
        for bottom, top in strips:
            used[bottom:top] = False
        for (x, y), (width, height) in zip(corners, sizes, strict=True):
            place = used[y : y + height, x : x + width]
            assert place.shape == (height, width) and not place.any()
            place[:] = True
