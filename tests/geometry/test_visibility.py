"""Visibility against an independent construction: shapely's shadows, and its ray crossings."""

import numpy as np
import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st

import arcade_primeperf as pp
from arcade_primeperf.geometry.sweep import SOLID, TERRAIN
from arcade_primeperf.geometry.visibility import share_ground, visibility_polygons
from arcade_primeperf.geometry.wedges import wedge_meshes

RADIUS = 9.0
# Whole numbers in a small range make collinear ends, duplicates, crossings and walls of no length common.
whole = st.integers(-6, 6)
segments = st.lists(st.tuples(whole, whole, whole, whole), max_size=14)


def cast(discs, walls, opacity):
    sources = np.arange(len(discs)).repeat(len(walls))
    walls, opacity = np.reshape(walls, (-1, 4)).astype(float), np.array(opacity, int)
    return visibility_polygons(
        np.array(discs, float), sources, np.tile(walls, (len(discs), 1)), np.tile(opacity, len(discs))
    )


def seen_polygon(x, y, radius, walls, opacity):
    (polygon,) = cast([(x, y, radius)], walls, opacity)
    wedges = shapely.polygons(
        np.stack([0 * polygon.starts, polygon.starts, polygon.ends], axis=1) + np.array([x, y])
    )
    return shapely.union_all(wedges, grid_size=1e-9), polygon


def shadow(x, y, wall):
    ends = np.reshape(wall, (2, 2)) - np.array([x, y], float)
    if abs(ends[0, 0] * ends[1, 1] - ends[0, 1] * ends[1, 0]) < 1e-9:
        return shapely.Polygon()  # seen edge on
    rays = ends / np.hypot(*ends.T)[:, None]
    middle = rays.sum(axis=0) / np.hypot(*rays.sum(axis=0))
    return shapely.Polygon(
        np.array([*ends, *(1e4 * ray for ray in (rays[1], middle, rays[0]))]) + np.array([x, y])
    )


@settings(max_examples=300)
@given(walls=segments, x=whole, y=whole, nudge=st.sampled_from([0, 0.5, 0.123]))
@example(walls=[(-3, 0, 3, 0), (-3, 2, 3, 2)], x=0, y=0, nudge=0)  # exactly on a wall
@example(walls=[(1, 0, 2, 0), (2, 0, 2, 2), (4, 0, 4, -2)], x=0, y=0, nudge=0)  # ends in line
@example(walls=[(1, -2, 4, 2), (4, -2, 1, 2), (4, -2, 1, 2), (2, 2, 2, 2)], x=0, y=0, nudge=0)
def test_the_polygon_is_the_disc_less_every_shadow(walls, x, y, nudge):
    x += nudge
    disc = shapely.Point(x, y).buffer(RADIUS)
    expected = disc.difference(shapely.union_all([shadow(x, y, wall) for wall in walls], grid_size=1e-9))
    seen, _ = seen_polygon(x, y, RADIUS, walls, [SOLID] * len(walls))
    assert seen.intersection(disc).symmetric_difference(expected).area < 1e-5


def stopped(start, end, walls, opacity):
    ray = shapely.LineString([start, end])
    crossed = ray.intersects(shapely.linestrings(np.reshape(walls, (-1, 2, 2))))
    return opacity[crossed].sum() >= SOLID


@pytest.mark.parametrize(
    ("seed", "count", "longest"), [(0, 40, 300), (1, 400, 150), (2, 3000, 40), (3, 900, 25)]
)
def test_many_walls_and_terrain_agree_with_rays(seed, count, longest):
    dice = np.random.default_rng(seed)
    starts = dice.uniform(-1000, 1000, (count, 2))
    walls = np.hstack([starts, starts + dice.uniform(-longest, longest, (count, 2))])
    opacity = dice.choice([TERRAIN, SOLID], count)
    _, polygon = seen_polygon(3, 4, 1500, walls, opacity)
    points = dice.uniform(-1, 1, (400, 2)) * dice.uniform(0, 1000, (400, 1))
    expected = [not stopped((3, 4), point, walls, opacity) for point in points]
    assert 20 < sum(expected) < 380
    assert polygon.holds(points - (3, 4)).tolist() == expected


@settings(max_examples=150)
@given(walls=segments, kinds=st.lists(st.sampled_from(["normal", "terrain"]), min_size=14, max_size=14))
def test_a_line_of_sight_agrees_with_what_a_token_sees(walls, kinds):
    table, token = pp.Tabletop(), pp.Token(center_x=0.137, center_y=0.291)
    # Terrain that overlaps along a line is one wall to a ray but two to a polygon, unless it is a copy.
    lines = [shapely.LineString(np.reshape(wall, (2, 2))) for wall in walls]
    for wall, line, kind in zip(walls, lines, kinds, strict=False):
        overlaps = any(line.intersection(other).length and not line.equals(other) for other in lines)
        table.walls.append(pp.Wall(wall[:2], wall[2:], "normal" if overlaps else kind))
    for point in np.random.default_rng(0).uniform(-7, 7, (12, 2)).tolist():
        assert table.sees(token, point) != table.walls.blocks(token.position, point)


@settings(max_examples=300)
@given(walls=segments, extra=st.tuples(whole, whole, whole, whole), nudge=st.sampled_from([0, 0.123]))
def test_a_polygon_meets_the_walls_that_touch_it_and_no_others(walls, extra, nudge):
    seen, polygon = seen_polygon(nudge, 0, RADIUS, walls, [SOLID] * len(walls))
    meets = polygon.meets(np.array([extra]) - (nudge, 0, nudge, 0))
    gap = seen.distance(shapely.MultiPoint(np.reshape(extra, (2, 2))).convex_hull)
    if extra[:2] != extra[2:]:  # a wall of no length blocks nothing
        assert meets == (gap < 1e-7)


@pytest.mark.parametrize("count", [0, 12, 900])
def test_sources_that_are_cast_together_get_what_each_gets_alone(count):
    dice = np.random.default_rng(count)
    starts = dice.integers(-60, 60, (count, 2))
    walls, opacity = (
        np.hstack([starts, starts + dice.integers(-5, 6, (count, 2))]),
        dice.integers(0, 3, count),
    )
    discs = np.column_stack([dice.uniform(-50, 50, (9, 2)), dice.choice([4, 30, 200], 9)])
    together = cast(discs, walls, opacity)
    meshes, loops = wedge_meshes(together)
    for disc, polygon, own in zip(discs, together, loops.slices(), strict=True):
        alone = cast([disc], walls, opacity)
        np.testing.assert_allclose(polygon.starts, alone[0].starts, atol=1e-7)
        np.testing.assert_allclose(meshes[own], wedge_meshes([polygon])[0], atol=1e-7)


def test_polygons_share_ground_when_their_areas_overlap():
    dice, answers = np.random.default_rng(0), set()
    for count in [1, 2, 5] * 20 + [90]:
        walls = dice.integers(0, 40, (14, 4)) * 10.0
        discs = np.c_[dice.uniform(0, 400, (count + 1, 2)), [300] + [150] * count]
        polygons = cast(discs, walls, [SOLID] * len(walls))
        first, *others = (
            shapely.Polygon(np.stack(polygon[:2], axis=1).reshape(-1, 2) + disc[:2]).buffer(-1e-3)
            for polygon, disc in zip(polygons, discs, strict=True)
        )
        shares = share_ground(polygons[0], polygons[1:], discs[1:, :2] - discs[0, :2]).tolist()
        assert shares == first.intersects(others).tolist()
        answers.update(shares)
    assert answers == {False, True}
