"""The cells of each kind of grid."""

import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import arcade_primeperf as pp
from arcade_primeperf.geometry.grids import LAYOUTS

KINDS = list(LAYOUTS)
grids = st.builds(
    pp.Grid, st.floats(10, 300), st.sampled_from(KINDS), origin=st.just((13, -7)), diagonals=st.booleans()
)
cells = st.tuples(st.integers(-30, 30), st.integers(-30, 30))
places = st.floats(-3000, 3000)


@pytest.mark.parametrize(
    ("kind", "centers"),
    [
        ("square", [(50, 50), (150, 50), (50, 150)]),
        ("pointy_odd", [(50, 57.74), (150, 57.74), (100, 144.34)]),
        ("pointy_even", [(100, 57.74), (200, 57.74), (50, 144.34)]),
        ("flat_odd", [(57.74, 50), (144.34, 100), (57.74, 150)]),
        ("flat_even", [(57.74, 100), (144.34, 50), (57.74, 200)]),
    ],
)
def test_the_kind_names_what_is_shifted(kind, centers):
    found = [pp.Grid(100, kind).center(cell) for cell in ((0, 0), (1, 0), (0, 1))]
    assert np.allclose(found, centers, atol=0.01)


@given(grids, places, places)
def test_a_point_lies_in_its_cell(grid, x, y):
    cell = grid.cell_at(x, y)
    outline = shapely.Polygon(grid.corners(cell))
    assert outline.exterior.is_ccw
    assert outline.distance(shapely.Point(x, y)) < 1e-6
    assert grid.cell_at(*grid.center(cell)) == cell
    assert grid.snap(x, y) == grid.snap(x, y, 3) == grid.snap(x, y, 0.5) == grid.center(cell)


@given(grids, places, places)
def test_an_even_token_snaps_to_the_nearest_corner(grid, x, y):
    corners = [corner for cell in grid.neighbors(grid.cell_at(x, y)) for corner in grid.corners(cell)]
    nearest = min(math.dist(corner, (x, y)) for corner in corners)
    assert math.dist(grid.snap(x, y, 2), (x, y)) == pytest.approx(nearest, abs=1e-6)


@given(grids, cells, cells)
def test_distance_counts_steps_between_touching_cells(grid, start, end):
    around = grid.neighbors(start)
    assert len(set(around)) == (6 if grid.kind != "square" else 8 if grid.diagonals else 4)
    assert all(math.dist(grid.center(cell), grid.center(start)) < grid.size * 1.42 for cell in around)
    steps = 0 if start == end else 1 + min(grid.distance(cell, end) for cell in around)
    assert grid.distance(start, end) == steps


def test_bad_values_are_named():
    with pytest.raises(ValueError, match=r"pointy_odd.*'hex'"):
        pp.Grid(100, "hex")
    with pytest.raises(TypeError, match=r"column, row.*1\.5"):
        pp.Grid(100).center((1.5, 2))
    with pytest.raises(ValueError, match="x must be a finite"):
        pp.Grid(100).snap(math.nan, 0)
