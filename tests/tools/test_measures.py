"""Rules for diagonals, tokens of any size on the grid, and the square template."""

import heapq
import math
import random
from itertools import product

import numpy as np
import pytest
import shapely
from rooms import SQUARE, two_rooms

import arcade_primeperf as pp

RULES = True, False, "5-10-5", "euclidean"


def test_each_rule_prices_diagonals():
    def distances(rule, kind="square"):
        return [pp.Grid(50, kind, diagonals=rule).distance((0, 0), (n, -n)) for n in range(1, 5)]

    assert [distances(rule) for rule in RULES[:3]] == [[1, 2, 3, 4], [2, 4, 6, 8], [1, 3, 4, 6]]
    assert distances("euclidean") == pytest.approx([math.hypot(n, n) for n in range(1, 5)])
    assert all(distances(rule, "flat_odd") == distances(True, "flat_odd") for rule in RULES)
    with pytest.raises(ValueError, match=r"5-10-5.*'555'"):
        pp.Grid(50, diagonals="555")


def test_a_ruler_carries_its_diagonals_round_corners():
    zigzag = [(25, 25), (75, 75), (125, 25), (175, 75)]
    grid = pp.Grid(50, diagonals="5-10-5")
    assert [pp.Ruler(grid, zigzag[:n], per_cell=5).distance for n in range(5)] == [0, 0, 5, 15, 20]


@pytest.mark.parametrize("rule", RULES)
def test_ruler_paths_and_reach_agree(rule):
    table, _, _ = two_rooms()
    grid = table.grid
    grid.diagonals = rule
    reach = pp.reachable(table, (4, 2), 12)
    assert any(cost > grid.distance((4, 2), cell) for cell, cost in reach.items())  # behind the wall
    for cell, cost in reach.items():
        for path in reach.path_to(cell), pp.find_path(table, (4, 2), cell):
            assert pp.Ruler(grid, map(grid.center, path)).distance == cost
    near = {cell for cell in product(range(6), range(10)) if grid.distance((2, 2), cell) <= 4}
    assert {cell for cell in pp.reachable(table, (2, 2), 4) if cell[0] < 6} == near


def test_five_ten_five_matches_a_search_that_counts_diagonals():
    table, dice = pp.Tabletop(), random.Random(1)
    table.grid = pp.Grid(10, bounds=(0, 0, 120, 120), diagonals="5-10-5")
    free = {cell for cell in product(range(12), repeat=2) if dice.random() < 0.6} | {(5, 5)}
    queue, done, costs = [(0, False, (5, 5))], set(), {}
    while queue:
        cost, is_odd, cell = heapq.heappop(queue)
        if (cell, is_odd) not in done and cost <= 7:
            done.add((cell, is_odd))
            costs.setdefault(cell, cost)
            for other in free.intersection(table.grid.neighbors(cell)):
                slants = math.dist(cell, other) > 1
                heapq.heappush(queue, (cost + 1 + (slants and is_odd), is_odd != slants, other))
    assert dict(pp.reachable(table, (5, 5), 7, avoid=set(product(range(12), repeat=2)) - free)) == costs


def test_an_infinite_cost_bars_a_step_under_each_rule():
    table, _, _ = two_rooms()
    for table.grid.diagonals in RULES:
        assert list(pp.reachable(table, (1, 1), 3, cost=lambda *_: math.inf)) == [(1, 1)]


@pytest.mark.parametrize(("columns", "rows"), list(product((1, 2, 3, 4), repeat=2)))
@pytest.mark.parametrize("sized_by", ["art", "turned art", "footprint"])
def test_a_dropped_token_fills_whole_cells(mouse, control, columns, rows, sized_by):
    table, hero, _ = two_rooms()
    size = np.array([columns, rows]) * 50
    if sized_by == "footprint":
        hero.footprint, hero.angle = size, 90
    else:
        hero.size, hero.angle = (tuple(size), 180) if sized_by == "art" else (tuple(size[::-1]), -90)
    control(table)
    mouse.drag((125, 125), (212, 267))
    assert list((hero.position - size / 2) % 50) == [0, 0]
    assert abs(np.subtract(hero.position, (212, 267))).max() <= 25


@pytest.mark.parametrize("kind", ["pointy_odd", "flat_even"])
@pytest.mark.parametrize("cells", [(2, 1), (1, 2)])
def test_a_long_token_lies_on_two_hexagons(kind, cells):
    grid, dice = pp.Grid(100, kind), random.Random(2)
    for _ in range(40):
        place = grid.snap(dice.uniform(-500, 500), dice.uniform(-500, 500), cells)
        around = map(grid.center, [cell := grid.cell_at(*place), *grid.neighbors(cell)])
        first, second = (at for at in around if math.dist(at, place) < 50.001)
        assert np.argmax(abs(np.subtract(first, second))) == np.argmax(cells)


@pytest.mark.parametrize("bad", [(1, 2, 3), (0, 1), "2", (1, math.nan)])
def test_a_bad_size_is_refused(bad):
    with pytest.raises((TypeError, ValueError), match="cells must"):
        pp.Grid(50).snap(0, 0, bad)
    with pytest.raises((TypeError, ValueError), match="footprint must"):
        pp.Token(SQUARE, footprint=bad)


def test_a_square_template_holds_what_it_outlines():
    square = pp.SquareTemplate((100, 50), side=80, angle=30)
    outline = shapely.Polygon(square.corners)
    assert (outline.area, *outline.centroid.coords[0]) == pytest.approx((6400, 100, 50))
    points = np.random.default_rng(3).uniform((30, -20), (170, 120), (200, 2))
    assert [square.contains(at) for at in points] == list(shapely.contains_xy(outline, points))
    tokens = pp.TokenList()
    tokens.extend([pp.Token(SQUARE, 1, 135, 85), pp.Token(SQUARE, 1, 155, 50)])
    assert pp.SquareTemplate((100, 50), 80).caught(tokens) == [tokens[0]]
