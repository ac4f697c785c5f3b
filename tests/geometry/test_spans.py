"""Runs of texels against plain masks and shapely, and the search for points in discs against all pairs."""

import numpy as np
import pytest
import shapely

from arcade_primeperf.geometry.neighbours import points_in_discs
from arcade_primeperf.geometry.spans import disc_spans, joined, polygon_spans

WITHIN = (-30, -20, 25, 35)
CENTRES = np.indices((100, 100)).reshape(2, -1).T - 49.5
IS_WITHIN = ((WITHIN[:2] < CENTRES) & (WITHIN[2:] > CENTRES)).all(axis=1)


def random_shape(random):
    if random.random() < 0.3:
        x, y, radius = *random.uniform(-30, 30, 2), random.uniform(0, 30)
        return disc_spans(x, y, radius, WITHIN), IS_WITHIN & (np.hypot(*(CENTRES - (x, y)).T) < radius)
    angles = (np.arange(9) + random.random(9)) * 2 * np.pi / 9
    corners = np.column_stack([np.cos(angles), np.sin(angles)]) * random.uniform(2, 60, (9, 1))
    corners += random.uniform(-20, 20, 2)
    return polygon_spans(corners, WITHIN), IS_WITHIN & shapely.contains_xy(shapely.Polygon(corners), CENTRES)


@pytest.mark.parametrize("seed", range(20))
def test_spans_hold_the_texels_that_masks_do(seed):
    random = np.random.default_rng(seed)
    (a, in_a), (b, in_b), (c, in_c) = (random_shape(random) for _ in range(3))
    results = [(a, in_a), (a & b, in_a & in_b), (a - b, in_a & ~in_b), (a - a, in_a & ~in_a)]
    for spans, mask in [*results, (joined([a - b, b, c]), in_a | in_b | in_c)]:
        assert np.array_equal(spans.holds(CENTRES), mask)
        assert (spans.ends - spans.starts).sum() == mask.sum() and bool(spans) == mask.any()


@pytest.mark.parametrize(("count", "height"), [(5, 1000), (900, 1000), (900, 0)])
def test_points_are_found_in_discs_of_any_size(count, height):
    random = np.random.default_rng(count)
    points = random.random((count, 2)) * (1000, height)
    discs = np.column_stack([random.uniform(-200, 1200, (800, 2)), 4000 ** random.random(800)])
    inside = np.hypot(*(points - discs[:, None, :2]).transpose(2, 0, 1)) < discs[:, 2:]
    found = np.concatenate([which * count + some for which, some in points_in_discs(points, discs)])
    assert np.array_equal(np.sort(found), np.flatnonzero(inside))
