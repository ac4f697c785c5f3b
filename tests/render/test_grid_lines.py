"""The lines of each kind of grid."""

import math

import numpy as np
import pytest
import shapely
from pictures import assert_same

import arcade_primeperf as pp
from arcade_primeperf.geometry.grids import LAYOUTS
from arcade_primeperf.render.gl.state import active_view
from arcade_primeperf.render.shapes import grid as grid_pass

KINDS = list(LAYOUTS)
BLACK = (0, 0, 0, 255)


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
