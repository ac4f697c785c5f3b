"""Paths: what they cost to find, that they go by the same walls as moves, and long creatures."""

import random
from itertools import product

import pytest

import arcade_primeperf as pp

KINDS = ["square", "pointy_odd", "pointy_even", "flat_odd", "flat_even"]


def table_with(*walls, kind="square", **options):
    table = pp.Tabletop(grid=pp.Grid(100, kind, **options))
    table.walls.extend(walls)
    return table


def room(x, y, half):
    corners = [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
    return [pp.Wall(corners[index - 1], corner) for index, corner in enumerate(corners)]


def steps_priced(table, start, goal):
    steps = []
    return pp.find_path(table, start, goal, cost=lambda *step: steps.append(step) or 1), len(steps)


@pytest.mark.parametrize(
    ("kind", "diagonals"),
    [*product(KINDS[1::2], [True]), *product(["square"], [True, False, "5-10-5", "euclidean"])],
)
def test_a_search_of_open_ground_costs_the_length_of_its_path(kind, diagonals):
    table = table_with(kind=kind, diagonals=diagonals)
    for goal in ((900, 370), (-411, 640), (3, -500)):
        path, priced = steps_priced(table, (0, 0), goal)
        assert table.grid.distance(*path) == table.grid.distance((0, 0), goal)
        assert priced <= 8 * len(path)


@pytest.mark.parametrize("kind", KINDS[:2])
def test_a_shut_room_costs_its_own_size_from_either_side(kind):
    table = table_with(*room(5000, 5000, 260), kind=kind, bounds=(0, 0, 90_000, 90_000))
    for ends in ((1, 1), table.grid.cell_at(5000, 5000)), (table.grid.cell_at(5000, 5000), (1, 1)):
        path, priced = steps_priced(table, *ends)
        assert path is None and priced < 2000


@pytest.mark.parametrize(("kind", "cells"), list(product(KINDS, [1, 2, 3])))
def test_a_step_is_allowed_just_where_a_move_is(kind, cells):
    dice, table = random.Random(cells), table_with(kind=kind, origin=(13, -40))
    for _ in range(60):
        x, y = dice.uniform(-900, 900), dice.uniform(-900, 900)
        end = x + dice.uniform(-250, 250), y + dice.uniform(-250, 250)
        table.walls.append(pp.Wall((x, y), end, one_way=dice.choice([None, None, "left", "right"])))
    grid, shift = table.grid, (cells - 1) * 50 * (kind == "square")

    def middle(cell):
        return [at + shift for at in grid.center(cell)]

    for cell in product(range(-5, 5), repeat=2):
        around = grid.neighbors(cell)
        free = {
            other
            for other in around
            if not pp.move_is_blocked(table.walls, middle(cell), middle(other), (cells - 1) * 45)
        }
        assert set(pp.reachable(table, cell, 1, cells=cells)) == {cell, *free}


def test_a_path_is_found_through_a_one_way_wall_only_with_it():
    table = table_with(*room(550, 550, 150))
    for wall in table.walls:
        wall.one_way = "left"  # the inside
    assert pp.find_path(table, (-30, 0), (5, 5)) and pp.find_path(table, (5, 5), (-30, 0)) is None


@pytest.mark.parametrize("diagonals", [True, False])
@pytest.mark.parametrize("is_upright", [False, True])
def test_a_long_creature_fits_a_gap_only_lengthways(is_upright, diagonals):
    def turned(pair):
        return pair[::-1] if is_upright else pair

    def crosses(cells, gap):
        walls = (
            pp.Wall(turned((500, 0)), turned((500, 400))),
            pp.Wall(turned((500, 400 + gap)), turned((500, 1000))),
        )
        table = table_with(*walls, bounds=(0, 0, 1000, 1000), diagonals=diagonals)
        return bool(pp.find_path(table, turned((0, 0)), turned((7, 0)), cells=turned(cells)))

    assert crosses((2, 1), 100) and crosses((3, 1), 100) and crosses((1, 2), 200) and crosses((3, 2), 200)
    assert not (crosses((1, 2), 100) or crosses((1, 3), 200) or crosses((2, 3), 200))


@pytest.mark.parametrize("wall", [((100, 90), (100, 110)), ((100, 120), (100, 900))], ids=["pillar", "wall"])
def test_nothing_passes_between_the_halves_of_a_long_creature(wall):
    table = table_with(pp.Wall(*wall), bounds=(0, 0, 200, 900))
    assert set(pp.reachable(table, (0, 0), 9, cells=(2, 1))) == {(0, 0)}


@pytest.mark.parametrize(("kind", "cells"), list(product(KINDS, [(2, 1), (1, 2)])))
def test_a_long_creature_keeps_both_its_cells_off_what_it_avoids(kind, cells):
    table = table_with(kind=kind)
    free, kept = (set(pp.reachable(table, (0, 0), 9, cells=cells, avoid=avoid)) for avoid in ([], [(4, 4)]))
    [other] = {cell for cell in free - kept if table.grid.distance(cell, (4, 4)) == 1}
    assert (4, 4) not in kept
    away = [abs(a - b) for a, b in zip(table.grid.center(other), table.grid.center((4, 4)), strict=True)]
    assert (away[0] > away[1]) == (cells == (2, 1))


@pytest.mark.parametrize("cells", [0, 1.5, (2,), (2, 0), (1, 2, 3), "2"])
def test_a_bad_size_is_refused(cells):
    with pytest.raises(ValueError, match="cells must be"):
        pp.reachable(table_with(), (0, 0), 1, cells=cells)
