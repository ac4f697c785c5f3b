"""Grids: their cells, and their lines."""

import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pictures import assert_same

import arcade_primeperf as pp
from arcade_primeperf.geometry.grids import LAYOUTS
from arcade_primeperf.gpu.state import active_view
from arcade_primeperf.passes import grid as grid_pass

KINDS = list(LAYOUTS)
grids = st.builds(
    pp.Grid, st.floats(10, 300), st.sampled_from(KINDS), origin=st.just((13, -7)), diagonals=st.booleans()
)
cells = st.tuples(st.integers(-30, 30), st.integers(-30, 30))
places = st.floats(-3000, 3000)
BLACK = (0, 0, 0, 255)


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


def table_with(grid):
    table = pp.Tabletop()
    table.grid = grid
    return table


@pytest.mark.parametrize("angle", [0, 25])
@pytest.mark.parametrize("kind", KINDS)
def test_lines_are_the_cells_outlines_and_joints_are_no_darker(canvas, kind, angle):
    grid = pp.Grid(70, kind, color=(255, 255, 255, 128), origin=(1e5 + 13, -7))
    canvas.camera.angle, canvas.camera.zoom = angle, 1.3
    picture = canvas.shot(table_with(grid), background=BLACK)[..., 0]
    assert 120 <= picture.max() <= 129
    for y, x in np.random.default_rng(1).integers((480, 640), size=(1500, 2)):
        at = canvas.camera.unproject((x + 0.5, y + 0.5))[:2]
        gap = shapely.LinearRing(grid.corners(grid.cell_at(*at))).distance(shapely.Point(at)) * 1.3
        assert picture[y, x] == 0 if gap > 1.1 else picture[y, x] > 60 or gap > 0.4


@pytest.mark.parametrize("zoom", [0.37, 1, 2.5])
@pytest.mark.parametrize("kind", KINDS)
def test_a_quad_per_side_misses_nothing(canvas, monkeypatch, kind, zoom):
    canvas.camera.zoom, pictures = zoom, []
    for dense in (0, math.inf):
        monkeypatch.setattr(grid_pass, "_DENSE_HEXAGONS", dense)
        monkeypatch.setattr(grid_pass, "_DENSE_SQUARES", dense)
        pictures.append(canvas.shot(table_with(pp.Grid(90, kind, color=(255, 255, 255, 200)))))
    assert_same(*pictures, within=0)


def test_square_lines_are_whole_pixels_up_to_the_bounds(canvas):
    grid = pp.Grid(50, color=(255, 255, 255), bounds=(100, 100, 300, 200))
    picture = canvas.shot(table_with(grid), background=BLACK)[..., 0]
    assert set(np.unique(picture)) == {0, 255}
    assert list(np.flatnonzero(picture[120])) == [100, 150, 200, 250, 300]
    assert list(np.flatnonzero(picture[:, 120])) == [100, 150, 200]


@pytest.mark.parametrize("kind", KINDS)
def test_a_grid_is_one_call(canvas, kind):
    canvas.shot(lambda: draw_alone(pp.Grid(60, kind)))
    assert pp.counters.draw_calls == 1


def draw_alone(grid):
    with active_view() as view:
        grid_pass.draw_grid(view, grid)
