"""Weather and backdrops: the fast way against the direct one, and what every kind promises."""

import math

import arcade
import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures import GREY, assert_alike, assert_differs, assert_keeps_to_a_scissor, assert_same, psnr

import arcade_primeperf as pp
from arcade_primeperf.cli.bench.ambience import scenes
from arcade_primeperf.render.ambience.placement import LOOP_SECONDS
from arcade_primeperf.render.ambience.region import MOST_POINTS, signed_distances
from arcade_primeperf.render.gl.profiler import profiler
from arcade_primeperf.render.gl.state import active_view
from arcade_primeperf.scene.fields import Field


def bridge(**options):
    return pp.LightBridge((-150, 60), (600, 400), 220, **options)


KINDS = [
    pp.Rain,
    pp.Snow,
    pp.Pollen,
    pp.Fog,
    pp.Clouds,
    pp.WorldWeather,
    pp.StarField,
    pp.Kaleidoscope,
    bridge,
]
every_kind = pytest.mark.parametrize("kind", KINDS)
NOTCHED = [(40, 40), (600, 60), (590, 440), (400, 440), (330, 200), (220, 440), (60, 420)]
DAY = 24 * 3600
# The worst tile in dB: of the fast way against the direct one, and of a picture against itself panned.
WORST_TILES = {
    pp.Rain: (44, 54),
    pp.Snow: (58, 60),
    pp.Pollen: (49, 60),
    pp.Fog: (42, 44),
    pp.Clouds: (34, 39),
    pp.WorldWeather: (33, 39),
    pp.StarField: (36, 49),
    pp.Kaleidoscope: (29, 60),
    bridge: (27, 26),
}


def made(kind, seconds=31.3, **options):
    if kind in (pp.Clouds, pp.WorldWeather):
        options.setdefault("cover", 0.75)  # so that no view is of clear sky
    layer = kind(**options)
    layer.update(seconds)
    return layer


def off_and_on(canvas, *drawables):
    pp.settings.fast_ambience = False
    direct = canvas.shot(*drawables)
    pp.settings.fast_ambience = True
    return direct, canvas.shot(*drawables)


def table_with(*layers):
    table = pp.Tabletop()
    table.weather.extend(layers)
    return table


def touched(picture):
    return (picture != GREY[:3]).any(axis=-1)


@every_kind
@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (0.37, 25), (3, 200), (0.04, 0)])
def test_fast_looks_like_direct(canvas, kind, zoom, angle):
    canvas.camera.position, canvas.camera.zoom, canvas.camera.angle = (450, 330), zoom, angle
    direct, fast = off_and_on(canvas, made(kind))
    assert_differs(direct, canvas.shot())
    assert_alike(direct, fast, tile=WORST_TILES[kind][0])


@pytest.mark.parametrize("zoom", [1, 0.2])
@pytest.mark.parametrize("kind", [pp.Snow, pp.Pollen, lambda: pp.Rain(gloom=0)])
def test_every_particle_is_the_same_both_ways(canvas, kind, zoom):
    """Particles cover so little that a mean over the picture would pass without them."""
    canvas.camera.zoom, canvas.camera.angle = zoom, 30
    assert_same(*off_and_on(canvas, made(kind)), within=4)


@every_kind
def test_it_is_anchored_to_the_world(canvas, kind):
    """The pan crosses the origin, where the shaders' coordinates wrap."""
    layer = made(kind, 0.0)
    canvas.camera.position = (-60, -60)
    before = canvas.shot(layer)
    canvas.camera.position = (60, 60)
    after = canvas.shot(layer)
    assert_differs(before, after)
    assert_alike(before[120:, 120:], after[:-120, :-120], 45, tile=WORST_TILES[kind][1])
    canvas.camera.angle = 180
    assert_alike(canvas.shot(layer)[::-1, ::-1], after, 45, tile=56)


@every_kind
@pytest.mark.parametrize("softness", [0, 60])
def test_it_stays_in_a_concave_region(canvas, kind, softness):
    direct, fast = off_and_on(canvas, made(kind, region=NOTCHED, softness=softness))
    assert_alike(direct, fast, tile=WORST_TILES[kind][0])
    ys, xs = np.mgrid[:480, :640] + 0.5
    outside = ~shapely.contains_xy(shapely.Polygon(NOTCHED).buffer(1), xs, ys)
    deep = shapely.contains_xy(shapely.Polygon(NOTCHED).buffer(-softness - 4), xs, ys)
    assert not touched(direct)[outside].any()
    assert not touched(fast)[outside].any()
    assert_alike(fast, canvas.shot(made(kind)), 40, tile=47, where=deep)


@pytest.mark.parametrize(
    "layer", [pp.LightBridge((90, 400), (500, 120), 70), pp.Snow(NOTCHED), pp.Fog(NOTCHED)]
)
def test_its_box_holds_all_that_it_draws(canvas, layer):
    ys, xs = np.nonzero(touched(canvas.shot(layer)))
    with active_view() as view:
        left, bottom, right, top = layer.bounding_box(view)
    slack = np.array([xs.min() + 1 - left, ys.min() + 1 - bottom, right - xs.max(), top - ys.max()])
    assert ((slack >= 0) & (slack < 50)).all()


@every_kind
@pytest.mark.parametrize("start", [DAY, 30 * DAY, LOOP_SECONDS - 0.001])
def test_it_moves_as_smoothly_after_a_long_run(canvas, kind, start):
    def change_in_a_moment(seconds):
        layer = made(kind, seconds)
        before = canvas.shot(layer)
        layer.update(0.002)
        return psnr(before, canvas.shot(layer))

    assert 38 < change_in_a_moment(start) < 110  # neither a jump nor a standstill


@every_kind
def test_it_moves_only_when_updated(canvas, kind):
    layer = made(kind)
    first, version = canvas.shot(layer), layer.version
    layer.update(0)
    layer.speed = 0
    version += 1
    layer.update(5)
    assert layer.version == version
    assert_same(first, canvas.shot(layer), within=0)
    assert pp.counters.bytes_uploaded == pp.counters.bakes == 0
    layer.speed = 1
    layer.update(2)
    assert layer.version > version + 1
    assert_differs(first, canvas.shot(layer))


OTHER_VALUES = {
    "color": (255, 0, 0),
    "colors": ((255, 0, 0), (0, 255, 0), (0, 0, 255)),
    "region": NOTCHED,
    "visible": False,
    "slant": -30,
    "width": 90,
    "storms": 0,
    **dict.fromkeys(("start", "end", "center", "drift"), (130, 170)),
}


@every_kind
def test_each_parameter_shows_and_marks_it_edited(canvas, kind):
    canvas.camera.zoom = 0.5
    first, sample = canvas.shot(made(kind)), made(kind)
    names = [name for name in vars(sample) if isinstance(getattr(type(sample), name, None), Field)]
    for name in set(names) - {"speed", "wind", "softness", "game_master_only"}:
        layer = made(kind)
        version = layer.version
        setattr(layer, name, OTHER_VALUES.get(name, 0.1))
        assert layer.version > version, name
        assert abs(canvas.shot(layer) - first).max() > 8, name


def test_a_change_of_wind_does_not_move_the_clouds_at_once(canvas):
    clouds = made(pp.Clouds, 500)
    before = canvas.shot(clouds)
    clouds.wind = (-80, 0)
    assert_same(before, canvas.shot(clouds), within=0)
    x, y = clouds.drift
    clouds.update(0.5)
    assert clouds.drift == (x - 40, y)


def test_smooth_neighbours_share_one_composite(canvas):
    layers = [made(pp.Fog), made(pp.Clouds), made(pp.WorldWeather)]
    canvas.shot(*layers)
    canvas.shot(*layers)
    assert pp.counters.draw_calls == 6
    together = canvas.shot(table_with(*layers))
    assert pp.counters.draw_calls == 4
    assert_alike(together, canvas.shot(*layers), 42, tile=38)


def test_a_stack_keeps_its_order(canvas):
    hole = [(200, 150), (450, 150), (450, 350), (200, 350)]
    layers = [made(pp.Snow), made(pp.Fog), made(pp.StarField, region=hole, softness=0), made(pp.Clouds)]
    direct, fast = off_and_on(canvas, table_with(*layers))
    assert_alike(direct, fast, tile=35)
    assert_same(fast, canvas.shot(*layers), within=0)


@every_kind
def test_it_keeps_to_a_scissor(canvas, kind):
    assert_keeps_to_a_scissor(canvas, made(kind), within=1)


def test_what_cannot_be_seen_costs_nothing(canvas):
    far = [(5000, 0), (6000, 0), (6000, 900)]
    unseen = pp.Rain(far), pp.LightBridge((0, 900), (500, 900)), pp.Fog(density=0), pp.Snow(opacity=0)
    assert not touched(canvas.shot(*unseen, pp.Fog([(9, 9)] * 3))).any()
    assert pp.counters.draw_calls == pp.counters.bakes == 0


def test_a_region_is_copied_and_baked_once(canvas):
    corners = [list(corner) for corner in NOTCHED]
    snow = pp.Snow(corners)
    first = canvas.shot(snow)
    corners[0][0] = 300
    assert_same(first, canvas.shot(snow), within=0)
    assert pp.counters.bakes == 0
    snow.region = np.array(corners)
    assert_differs(first, canvas.shot(snow))
    assert pp.counters.bakes == 1


def test_each_kind_has_its_row(canvas):
    profiler.start()
    try:
        canvas.shot(table_with(*scenes()["stack"]()))
        names = {row.name for row in profiler.rows()}
    finally:
        profiler.running = False
    assert {"Ambience", "Fog", "Clouds", "World weather", "Rain", "Pollen"} <= names


def test_a_bridge_of_no_length_is_drawn(canvas):
    assert_differs(canvas.shot(pp.LightBridge((300, 200), (300, 200))), canvas.shot())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pp.Rain(density=2), "density must be .* from 0 to 1, not 2"),
        (lambda: pp.Fog(size=0), "size must be"),
        (lambda: pp.Snow(wind=3), "wind must be an .x, y. pair"),
        (lambda: pp.Clouds(region=[(0, 0), (1, 1)]), "region must have from 3"),
        (lambda: pp.Clouds(region=[(0, 0)] * (MOST_POINTS + 1)), f"to {MOST_POINTS} points"),
        (lambda: pp.Clouds(region=7), "region must be a sequence"),
        (lambda: pp.Pollen(region=[(0, 0), (1, 1), (2, math.nan)]), "each point of region"),
        (lambda: pp.StarField(colors=[arcade.color.RED]), "colors must be three colours"),
        (lambda: pp.Kaleidoscope(colors=(1, 2, 3)), "each of colors"),
        (lambda: pp.LightBridge(width=-1), "width must be"),
        (lambda: pp.Fog().update(math.inf), "delta_time must be"),
        (lambda: pp.Fog(densty=1), "densty"),
    ],
)
def test_a_bad_value_is_refused_by_name(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(4, 70), st.integers(4, 50)), min_size=3, max_size=7, unique=True))
def test_region_distances_match_shapely(halves):
    corners = np.array(halves) / 2
    shape = shapely.Polygon(corners)
    ys, xs = np.mgrid[:28, :38]
    found = signed_distances(corners, 38, 28, 5.0)
    expected = np.minimum(shapely.distance(shape.exterior, shapely.points(xs, ys)), 5)
    assert abs(found) == pytest.approx(expected, abs=1e-3)
    if shape.is_valid:
        assert ((found > 0) == shapely.contains_xy(shape, xs, ys))[expected > 1e-3].all()
