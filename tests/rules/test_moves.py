"""Walls that block moves, paths, and animated moves."""

import math
import random
from collections import deque
from itertools import pairwise

import arcade
import pytest
from shapely import LineString, MultiLineString

import arcade_primeperf as pp


def walled(*walls, grid=None):
    table = pp.Tabletop()
    table.grid = grid or pp.Grid(100)
    table.walls.extend(walls)
    return table


def random_walls(dice, count):
    starts = [(dice.uniform(0, 800), dice.uniform(0, 800)) for _ in range(count)]
    return [pp.Wall((x, y), (x + dice.uniform(-300, 300), y + dice.uniform(-300, 300))) for x, y in starts]


@pytest.mark.parametrize("radius", [0, 30])
def test_blocking_agrees_with_shapely(radius):
    dice = random.Random(1)
    walls = walled(*random_walls(dice, 8)).walls
    lines, answers = MultiLineString([wall.ends for wall in walls]), set()
    for start, end in (wall.ends for wall in random_walls(dice, 300)):
        if LineString([start, start]).centroid.distance(lines) > radius + 1:
            blocked = pp.move_is_blocked(walls, start, end, radius)
            assert blocked == (LineString([start, end]).distance(lines) <= radius)
            stop = pp.move_until_blocked(walls, start, end, radius)
            assert LineString([start, stop]).distance(lines) > radius
            assert not pp.move_is_blocked(walls, stop, start, radius)
            assert pp.move_is_blocked(walls, stop, end, radius) == blocked
            answers.add(blocked)
    assert answers == {True, False}


def test_blocking_follows_each_change_to_a_wall():
    wall = pp.Wall((0, -50), (0, 50), "door")
    walls = walled(wall).walls

    def blocked():
        return pp.move_is_blocked(walls, (-20, 0), (20, 0)), pp.move_is_blocked(walls, (20, 0), (-20, 0))

    assert blocked() == (True, True)
    for name, value, expected in [
        ("one_way", "left", (True, False)),  # looking north, west is on the left
        ("one_way", "right", (False, True)),
        ("open", True, (False, False)),
        ("kind", "window", (False, True)),
        ("center_x", 100, (False, False)),
        ("center_x", 0, (False, True)),
    ]:
        setattr(wall, name, value)
        assert blocked() == expected
    wall.kill()
    assert blocked() == (False, False)


@pytest.mark.parametrize("kind", ["square", "pointy_odd", "flat_even"])
def test_paths_are_as_short_as_a_plain_search_finds(kind):
    grid = pp.Grid(70, kind, bounds=(0, 0, 800, 800))
    table = walled(*random_walls(random.Random(2), 14), grid=grid)
    lines = MultiLineString([wall.ends for wall in table.walls])

    def is_free(cell, other):
        inside = all(0 <= value <= 800 for value in grid.center(other))
        return (
            inside and other != (2, 2) and not lines.intersects(LineString(map(grid.center, (cell, other))))
        )

    steps, queue = {(1, 1): 0}, deque([(1, 1)])
    while queue:
        cell = queue.popleft()
        for other in grid.neighbors(cell):
            if other not in steps and is_free(cell, other):
                steps[other] = steps[cell] + 1
                queue.append(other)
    assert any(count > grid.distance((1, 1), cell) for cell, count in steps.items())
    assert pp.reachable(table, (1, 1), 6, avoid=[(2, 2)]) == {c: n for c, n in steps.items() if n <= 6}
    for goal, count in steps.items():
        path = pp.find_path(table, (1, 1), goal, avoid=[(2, 2)])
        assert len(path) == count + 1
        assert all(is_free(*step) for step in pairwise(path))


def test_paths_go_through_open_doors_only_and_never_cut_corners():
    corners = [(0, 0), (0, 300), (300, 300), (300, 0), (200, 0)]
    door = pp.Wall((100, 0), (200, 0), "door")
    table = walled(door, pp.Wall((0, 0), (100, 0)), *(pp.Wall(*side) for side in pairwise(corners)))
    assert pp.find_path(table, (0, -1), (0, 0)) is None  # and it ends, on a grid without bounds
    door.open = True
    assert pp.find_path(table, (0, -1), (0, 0)) == [(0, -1), (1, -1), (1, 0), (0, 0)]
    assert pp.find_path(table, (0, -3), (0, 1), cells=2) is None
    table.walls[1].kill()
    assert pp.find_path(table, (0, -3), (0, 1), cells=2) == [(0, row) for row in range(-3, 2)]
    assert pp.find_path(table, (0, -3), (0, 1), cells=2, avoid=[(1, 0)]) is None


def test_costs_steer_a_path_and_open_ground_gives_a_straight_one():
    table = walled()
    assert pp.find_path(table, (0, 0), (5, 0)) == [(column, 0) for column in range(6)]
    reach = pp.reachable(table, (0, 0), 3, cost=lambda cell, other: 3 if other == (1, 0) else 1)
    assert (reach[1, 0], reach[2, 0]) == (3, 2)
    assert (1, 0) not in reach.path_to((2, 0))
    with pytest.raises(ValueError, match="at least 1"):
        pp.reachable(table, (0, 0), 3, cost=lambda cell, other: 0)


def test_a_mover_follows_its_path_and_queues_moves():
    table, sprite, arrivals = pp.Tabletop(), arcade.Sprite(), []
    mover = pp.Mover(speed=100)
    table.overlays.append(mover)
    mover.move(sprite, [(100, 0), (100, 0), (100, 100)], on_arrival=lambda: arrivals.append(1))
    mover.move(sprite, [(0, 100)], speed=50, on_arrival=lambda: arrivals.append(2))
    table.update(1)
    assert math.dist(sprite.position, (100, 0)) < 1e-6
    table.update(2)
    assert (sprite.position, arrivals) == ((50, 100), [1])
    mover.finish()
    assert (sprite.position, arrivals, mover.is_moving()) == ((0, 100), [1, 2], False)
