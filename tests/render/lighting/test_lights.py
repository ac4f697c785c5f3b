"""Each field of a light, shadows from each kind of wall, and what they cost."""

from colorsys import rgb_to_hsv

import arcade
import numpy as np
import pytest
from pictures import assert_alike, assert_differs, assert_same

import arcade_primeperf as pp
from arcade_primeperf._compat.window import allow_late_imports
from arcade_primeperf.scene.lists import NIGHT

pytestmark = pytest.mark.portable

WHITE = (255, 255, 255, 255)
DARK = np.array(NIGHT)


def night(*things, darkness=1.0):
    table = pp.Tabletop()
    table.darkness, table.walls.visible = darkness, False
    for thing in things:
        {pp.Wall: table.walls, pp.Light: table.lights, pp.Token: table.tokens}[type(thing)].append(thing)
    return table


def lamp(x=200, y=240, **fields):
    return pp.Light(x, y, **{"bright": 400, "dim": 600, **fields})


def room(left, bottom, right, top, kind="normal"):
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    return [pp.Wall(corners[n - 1], corners[n], kind) for n in range(4)]


@pytest.fixture
def glow(canvas):
    """How far above the night each pixel of a white floor is."""
    return lambda table: (canvas.shot(table, background=WHITE) - DARK).max(axis=-1)


def test_light_is_bright_then_dim_then_gone(glow):
    row = glow(night(lamp(20, bright=200, dim=500, softness=0)))[240]
    assert row[30:210].min() > 225
    assert abs(row[230:510] - 121).max() < 6
    assert row[525:].max() <= 1


def test_the_reach_is_the_larger_radius(glow):
    assert glow(night(lamp(20, bright=300, dim=100, softness=0)))[240, 300] > 225


def test_softness_widens_the_fading(glow):
    hard, soft = (glow(night(lamp(20, bright=0, dim=400, softness=s)))[240] for s in (0, 0.8))
    assert ((hard > 10) & (hard < 110)).sum() < 8 < 150 < ((soft > 10) & (soft < 110)).sum()


@pytest.mark.parametrize(("angle", "ahead"), [(0, (0, 1)), (90, (1, 0)), (180, (0, -1)), (-90, (-1, 0))])
def test_a_cone_points_clockwise_from_up(glow, angle, ahead):
    table = night(lamp(320, 240, cone=60, angle=angle))
    picture = glow(table)
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1)):
        x, y = 320 + 120 * dx, 240 + 120 * dy
        assert picture[y, x] > 200 if (dx, dy) == ahead else picture[y, x] <= 1
        assert table.light_at((x, y)) == ((dx, dy) == ahead)


def test_colour_shows_by_its_strength_even_on_black(canvas):
    reds = [
        canvas.shot(night(lamp(color=(255, 0, 0), color_strength=strength)), background=(0, 0, 0, 255))[
            240, 200
        ]
        for strength in (0, 0.5, 1)
    ]
    assert reds[0].max() == 0 and 40 < reds[1][0] < reds[2][0] and reds[2][1] < 5


def test_luminosity_dims_and_overexposes(canvas):
    low, usual, high = (canvas.shot(night(lamp(luminosity=value)))[240, 200, 0] for value in (0, 0.5, 1))
    assert low + 30 < usual < high - 30 and abs(usual - 90) <= 1


@pytest.mark.parametrize("scale", [1.0, 0.5])
def test_adjustments_change_the_map_under_the_light_only(canvas, scale):
    pp.settings.background_scale = scale

    def under(**adjustment):
        picture = canvas.shot(
            night(lamp(dim=200, bright=0, **adjustment), darkness=0), background=(120, 40, 20)
        )
        assert picture[240, 500].tolist() == [120, 40, 20]
        return picture[240, 200]

    assert np.ptp(under(saturation=-1)) <= 1
    assert abs(under(contrast=-1) - 128).max() <= 1
    assert under(shadows=1)[0] < 40


def test_a_darkness_source_swallows_daylight_and_lamps(canvas):
    table = night(lamp(color=(255, 200, 90)), lamp(dim=150, bright=150, negative=True), darkness=0)
    picture = canvas.shot(table, background=WHITE)
    assert picture[240, 200].max() <= 3 and picture[240, 420].max() == 255
    assert (table.light_at((200, 240)), table.light_at((420, 240))) == (0, 1)


def test_a_light_is_on_only_in_its_range_of_darkness(canvas):
    table = night(lamp(darkness_range=(0.5, 0.9)))
    for table.darkness, is_on in ((0.4, False), (0.5, True), (0.9, True), (0.95, False), (0.7, True)):
        assert (canvas.shot(table, background=WHITE)[240, 200].min() > 250) == is_on


@pytest.mark.parametrize("change", [{"hidden": True}, {"visible": False}, {"alpha": 0}, {"cone": 0}])
def test_a_light_that_is_off_gives_none(glow, change):
    table = night(light := lamp())
    assert glow(table).max() > 200
    for name, value in change.items():
        setattr(light, name, value)
    assert glow(table).max() <= 1 and table.light_at((200, 240)) == 0


@pytest.mark.parametrize(
    ("fields", "passes"),
    [
        *(({"kind": kind}, False) for kind in ("normal", "ethereal", "door", "secret")),
        *(({"kind": kind}, True) for kind in ("terrain", "invisible", "window")),
        *(({"kind": kind, "open": True}, True) for kind in ("door", "secret")),
        ({"open": True}, False),
        ({"light": "pass"}, True),
        ({"sight": "pass"}, False),
        ({"kind": "window", "light": "block"}, False),
        ({"one_way": "left"}, False),
        ({"one_way": "right"}, True),
        ({"light": "pass_near", "light_threshold": 101}, True),
        ({"light": "pass_near", "light_threshold": 99}, False),
        ({"light": "pass_far", "light_threshold": 101}, False),
        ({"light": "pass_far", "light_threshold": 99}, True),
    ],
    ids=str,
)
def test_each_wall_passes_or_stops_light(glow, fields, passes):
    table = night(lamp(), pp.Wall((300, 100), (300, 400), **fields))
    assert glow(table)[240, 350] > 200 if passes else glow(table)[240, 350] <= 1
    assert table.light_at((350, 240)) == passes
    assert table.walls.blocks((200, 240), (350, 240), "light") != passes


def test_terrain_stops_light_at_the_second_wall_but_not_at_a_copy(glow):
    walls = [pp.Wall((x, y), (x, 500 - y), "terrain") for x, y in ((260, 0), (260, 500), (340, 0))]
    row = glow(night(lamp(), *walls))[240]
    assert row[300] > 200 and row[345:].max() <= 1


def test_a_light_may_ignore_walls(glow):
    assert_same(
        *(glow(night(lamp(ignore_walls=True), *walls))[..., None] for walls in ([], room(150, 150, 300, 300)))
    )


@pytest.mark.parametrize("scale", [0.1, 0.25, 0.4, 0.7, 1.0])
@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (0.92, 0), (1.085, 31), (0.31, 77), (3.4, 45)])
def test_no_light_shows_two_pixels_behind_a_wall_or_a_corner(canvas, glow, scale, zoom, angle):
    pp.settings.illumination_scale = pp.settings.coloration_scale = scale
    half = 100 / zoom
    canvas.camera = arcade.Camera2D(position=(0.3, 0.2), zoom=zoom)
    canvas.camera.angle = angle
    places = [(half + 1, 0), (half + 0.5, half + 0.5), (0, -half - 9), (-3 * half, 1.2 * half)]
    lights = [pp.Light(x, y, bright=9 * half, color=(255, 200, 40), color_strength=1) for x, y in places]
    picture = glow(night(*lights, *room(-half, -half, half, half)))
    origin, across, up = (np.array(canvas.camera.unproject(at)[:2]) for at in ((0, 0), (1, 0), (0, 1)))
    y, x = np.indices(picture.shape)[..., None] + 0.5
    inside = (half - abs(origin + x * (across - origin) + y * (up - origin)).max(axis=-1)) * zoom
    assert picture[inside >= 2].max() <= 3 and np.median(picture[inside < -60]) > 200


def test_a_shadows_edge_is_smooth(glow):
    picture = glow(night(lamp(100, 100, bright=900), pp.Wall((200, 137), (200, 400))))
    edge = [np.interp(120, picture[100:300, x][::-1].clip(0, 200), np.arange(200)) for x in range(300, 500)]
    assert abs(edge - np.polyval(np.polyfit(range(200), edge, 1), range(200))).max() < 0.4


def test_the_direction_of_a_wall_does_not_matter(glow):
    ends = [((300, 240), (400, 240)), ((400, 240), (400, 300)), ((-900, 400), (900, 420))]
    pictures = [glow(night(lamp(), *(pp.Wall(*pair[::step]) for pair in ends))) for step in (1, -1)]
    assert_same(*(picture[..., None] for picture in pictures))


def test_walls_without_lights_are_not_black(canvas):
    assert_same(canvas.shot(night(*room(50, 50, 400, 400), darkness=0)), canvas.shot(), within=0)


def test_a_door_hidden_behind_a_wall_casts_nothing_again(canvas):
    hidden = pp.Wall((180, 220), (180, 260), "door")
    table = night(lamp(100, dim=120, bright=0), hidden, pp.Wall((150, 200), (150, 280)))
    canvas.shot(table)
    hidden.open = True
    canvas.shot(table)
    assert pp.counters.shadows == 0


def test_a_shadow_is_cast_again_only_for_a_change_within_reach(canvas):
    near, far = lamp(100, dim=120, bright=0), lamp(500, dim=120, bright=0)
    table = night(near, far, door := pp.Wall((150, 200), (150, 280), "door"))

    def casts():
        canvas.shot(table)
        return pp.counters.shadows

    assert casts() == 2
    door.open = True
    assert casts() == 1
    door.hovered, near.color, near.animation, table.darkness = True, (255, 0, 0), "flame", 0.7
    table.update(0.3)
    assert casts() == 0
    table.walls.extend(pp.Wall((300, y), (310, y)) for y in range(500))
    assert casts() == 0
    far.center_x += 1
    assert casts() == 1


def test_tokens_carry_a_shared_light(glow):
    torch = pp.Light(bright=60)
    first, second = (pp.Token(None, 0.01, x, 100, light=torch) for x in (100, 400))
    table = night(first, second)
    assert glow(table)[110, [100, 400]].min() > 200
    first.center_y, second.hidden = 300, True
    assert (glow(table)[[110, 110, 310], [100, 400, 100]] > 200).tolist() == [False, False, True]
    torch.bright, torch.cone, first.facing = 300, 40, 90
    assert (glow(table)[300, [50, 230]] > 200).tolist() == [False, True]
    first.kill()
    assert glow(table).max() <= 1


def test_a_light_list_lights_an_ordinary_game(canvas):
    sprites, lights = arcade.SpriteList(), pp.LightList(darkness=1)
    sprites.extend(arcade.SpriteSolidColor(40, 40, x, 240, (200, 120, 40)) for x in (100, 500))
    lights.append(lamp(100, bright=150, dim=200))
    picture = canvas.shot(sprites, lights)
    assert abs(picture[240, 100] - (200, 120, 40)).max() <= 1 and picture[240, 500].max() < 15


def test_art_that_lights_itself_equals_a_pass_over_the_scene(canvas):
    table = night(lamp(color=(90, 60, 20), animation="fog"), *room(250, 200, 330, 260), darkness=0.8)
    table.tiles.append(arcade.SpriteSolidColor(300, 300, 250, 240, (120, 100, 50, 140)))
    table.tokens.append(
        pp.Token("assets/creatures/wolf.png", 0.5, 220, 220, ring=(0, 0, 0, 0))
    )  # a ring is unlit
    assert_same(canvas.shot(table), canvas.shot(table.tiles, table.tokens, table.lights), within=3)


def test_each_scale_looks_like_the_full_one(canvas):
    table = night(
        lamp(color=(255, 90, 0)), lamp(500, 300, dim=90, bright=0, negative=True), *room(260, 200, 320, 260)
    )
    pp.settings.light_scale = False
    full = canvas.shot(table)
    pp.settings.light_scale, pp.settings.coloration_scale, pp.settings.darkness_scale = True, 1.0, 0.5
    assert_alike(canvas.shot(table), full, tile=33)


def test_lights_have_icons_that_a_game_can_show(canvas):
    table = night(lamp(hidden=True), darkness=0)
    plain = canvas.shot(table)
    table.lights.show_icons = True
    assert_differs(canvas.shot(table), plain, pixels=200)
    table.game_master = False
    assert_same(canvas.shot(table), plain, within=0)


def test_neighbouring_torches_do_not_flicker_in_step(glow):
    table = night(*(lamp(60 + 100 * n, bright=30, dim=45, animation="torch", intensity=10) for n in range(6)))
    levels = []
    for _ in range(60):
        table.update(0.11)
        levels.append(glow(table)[240, 60::100])
    assert np.triu(np.corrcoef(np.transpose(levels)), 1).max() < 0.8


def test_ground_that_the_view_clips_is_lit_as_a_separate_pass_lights_it(canvas):
    table = night(lamp(dim=300, bright=100), darkness=0.5)
    table.tiles.append(arcade.SpriteSolidColor(440, 440, 320, 240, (200, 200, 200)))
    dice = np.random.default_rng(0)
    for x, y, angle in dice.uniform((100, 20, 0), (540, 460, 360), (150, 3)).tolist():
        canvas.camera = arcade.Camera2D(position=(x, y), zoom=2.5)
        canvas.camera.angle = angle
        assert_same(canvas.shot(table), canvas.shot(table.tiles, table.lights))


@pytest.mark.parametrize("color", [(255, 180, 90), (90, 160, 255), (120, 255, 100), (255, 60, 200)])
@pytest.mark.parametrize("grey", [60, 140, 200])
def test_light_keeps_its_hue_from_core_to_rim(canvas, color, grey):
    table = night(pp.Light(320, 240, bright=120, dim=260, color=color), darkness=0.9)
    table.lights.night_color = 20, 20, 20
    picture = canvas.shot(table, background=(grey, grey, grey, 255))
    for x in (320, 390, 470):
        assert rgb_to_hsv(*picture[240, x])[0] == pytest.approx(rgb_to_hsv(*color)[0], abs=6 / 360)


@pytest.mark.parametrize("color", [(255, 0, 0), (0, 255, 255), (255, 180, 90)])
def test_the_manuals_table_reproduces_a_light_layer(canvas, window, color):
    allow_late_imports()
    from arcade.future.light import Light, LightLayer

    ambient, ground = (10, 30, 20), arcade.SpriteList()
    ground.append(arcade.SpriteSolidColor(640, 480, 320, 240, (150, 140, 130)))
    layer = LightLayer(640, 480)
    layer.add(Light(320, 240, 200, color, "hard"))

    def stock():
        with layer:
            ground.draw()
        layer.draw(ambient_color=ambient)

    lights = pp.LightList(darkness=1, night_color=ambient)
    lights.append(pp.Light(320, 240, bright=200, color=color, color_strength=1, glow=0, softness=0))
    ours, theirs = canvas.shot(ground, lights), canvas.shot(stock)
    # Stock light adds to the ambient, where ours takes its place.
    overlap = np.multiply(ambient, color) / 255 * 150 / 255
    assert (abs(ours - theirs)[240, [200, 320]] <= overlap + 1.5).all()
    assert abs(ours - theirs)[240, [10, 100]].max() <= 1
