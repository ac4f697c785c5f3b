"""What the players and the game master are shown of sight, remembered ground and remembered doors."""

import tracemalloc

import arcade
import numpy as np
import pytest
from pictures import assert_differs, assert_same
from props import BLUE, RED, guarded_table, solid
from rooms import MASTER, PLAYERS

import arcade_primeperf as pp

EVERYTHING = [(-9, -9), (700, -9), (700, 500), (-9, 500)]
ICON = np.s_[220:260, 300:340]


@pytest.fixture
def table():
    """Two rooms with a door between them. The hero is in the left one."""
    table = pp.Tabletop()
    table.tiles.append(arcade.Sprite(solid((200, 200, 200)), (6.4, 4.8), 320, 240))
    ends = [((320, -900), (320, 200)), ((320, 280), (320, 900))]
    table.walls.extend([pp.Wall((320, 200), (320, 280), "door"), *(pp.Wall(*pair) for pair in ends)])
    table.tokens.append(pp.Token(solid(BLUE), 0.4, 100, 240))
    table.party, table.game_master = [table.tokens[0]], False
    return table


def shot(canvas, table, viewpoint=None):
    return canvas.shot(lambda: table.draw(viewpoint))


@pytest.mark.parametrize("darkness", [0, 1])
def test_the_game_master_tells_seen_from_explored_from_unexplored(canvas, table, darkness):
    table.darkness, table.tokens[0].darkvision = darkness, 150
    table.fog.reveal([(320, 0), (640, 0), (640, 200), (320, 200)])
    seen, explored, unexplored = shot(canvas, table, MASTER)[(300, 100, 400), (100, 500, 500), 0]
    assert seen - 20 > explored > unexplored + 15 > 75


def test_the_night_is_lifted_only_where_there_is_a_game_master(canvas, table):
    table.darkness, table.game_master, party, table.party = 1, True, table.party, None
    assert shot(canvas, table)[400, 500].max() < 25 and shot(canvas, table, MASTER)[400, 500].min() > 100
    table.party = party
    assert shot(canvas, table)[400, 500].min() > 60
    assert canvas.shot(table.tiles, table.lights)[400, 500].max() < 25


def test_the_game_master_reads_the_map_in_a_source_of_darkness(canvas, table):
    table.lights.append(pp.Light(200, 100, bright=80, negative=True))
    assert 60 < shot(canvas, table, MASTER)[100, 200].min() < 150


def test_remembered_ground_is_readable_at_night(canvas, table):
    table.darkness = 1
    table.fog.reveal(EVERYTHING)
    assert shot(canvas, table)[400, 500].min() >= 55


@pytest.mark.parametrize("zoom", [0.1, 0.3, 0.7, 1, 1.5, 6])
def test_remembered_ground_does_not_pass_a_wall(canvas, table, zoom):
    table.walls.door_icon_size = 0
    table.walls.move(1.3, 0)
    table.update()
    table.party, canvas.camera = [], arcade.Camera2D(position=(321.3, 240), zoom=zoom)
    picture = shot(canvas, table)
    assert picture[:, 321:].max() <= 3 and picture[240, 305].min() > 60


def test_fog_is_drawn_wherever_the_camera_goes_and_only_changes_are_uploaded(canvas, table):
    table.tiles.append(arcade.Sprite(solid((200, 200, 200)), 900, 0, 0))
    table.party, table.walls = [], pp.WallList()
    for x in (-30_000, 320, 30_000):
        canvas.camera.position = x, 240
        assert shot(canvas, table).max() == 0
        table.fog.reveal([(x - 20, 220), (x + 20, 220), (x, 280)])
        assert shot(canvas, table)[240, 320].min() > 60 and pp.counters.bytes_uploaded < 2000
        table.fog.reveal([(x + 9000, 0), (x + 9900, 0), (x + 9000, 900)])
        shot(canvas, table)
        assert pp.counters.bytes_uploaded == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda door, walls: setattr(door, "open", not door.open),
        lambda door, walls: setattr(door, "locked", True),
        lambda door, walls: setattr(door, "kind", "secret"),
        lambda door, walls: setattr(door, "center_y", 100),
        lambda door, walls: door.kill(),
        lambda door, walls: walls.append(pp.Wall((250, 50), (300, 50), "door")),
    ],
    ids=["opened or shut", "locked", "made secret", "moved", "removed", "added"],
)
@pytest.mark.parametrize("is_open", [False, True])
def test_a_door_out_of_sight_is_shown_as_it_was_last_seen(canvas, table, change, is_open):
    hero, door = table.tokens[0], table.walls[0]
    door.open = is_open
    seen = shot(canvas, table)
    hero.sight_range = 90
    remembered = shot(canvas, table)
    assert_differs(remembered[ICON], remembered[ICON] * 0 + 72, by=100)
    assert abs(remembered[ICON].max() - seen[228:252, 308:332].max()) <= 2
    change(door, table.walls)
    shot(canvas, table, MASTER)
    assert_same(shot(canvas, table), remembered, within=0)
    table.fog.restore(table.fog.image())
    assert_same(shot(canvas, table), remembered, within=0)

    hero.sight_range = 9000
    table.fog.reveal(EVERYTHING)
    looked_again = shot(canvas, table)
    table.fog.clear()
    table.fog.reveal(EVERYTHING)
    assert_same(looked_again, shot(canvas, table), within=0)


def test_revealing_and_hiding_take_in_doors_but_no_secret_ones(canvas, table):
    table.party = []
    table.walls.append(pp.Wall((500, 0), (500, 200), "secret"))
    table.fog.reveal(EVERYTHING)
    picture = shot(canvas, table)
    assert picture[ICON].max() > 150 and picture[:, 345:].max() < 80
    table.fog.hide(EVERYTHING)
    assert shot(canvas, table).max() == 0


def test_a_token_is_seen_by_any_part_that_no_wall_cuts_off(canvas, table):
    table.walls[0].open = True
    beside_the_beam, against_the_wall = (
        pp.Token(solid(RED), 1.6, 500, 370),
        pp.Token(solid(RED), 0.8, 335, 60),
    )
    table.tokens.extend([beside_the_beam, against_the_wall])
    picture = shot(canvas, table)
    assert not table.party_sees(beside_the_beam.position) and tuple(picture[298, 560]) == RED
    assert table.party_sees(beside_the_beam) and not table.party_sees(against_the_wall)
    assert picture[60, 305].min() == 200
    beside_the_beam.footprint = 40
    assert table.tokens.is_concealed(beside_the_beam) and tuple(shot(canvas, table)[298, 560]) != RED


@pytest.mark.parametrize(
    "fields", [{"sight_range": 0}, {"sight_cone": 0}, {"sight_cone": 40}, {"hidden": True}, {}], ids=str
)
@pytest.mark.parametrize("gloom", [False, True])
def test_players_always_see_their_own_token(canvas, table, fields, gloom):
    hero, table.darkness = table.tokens[0], 1
    for name, value in fields.items():
        setattr(hero, name, value)
    table.lights.extend([pp.Light(110, 240, bright=120, negative=True)] * gloom)
    picture = shot(canvas, table)
    assert (picture[228:253:24, 88:113:24, 2] - picture[228:253:24, 88:113:24, 0]).min() > 50
    assert picture[:, 130:].max() == 0 and pp.pick(table, hero.position) is hero


@pytest.mark.parametrize("animation", [None, "roiling"])
def test_darkness_hides_what_is_in_it_and_behind_it(canvas, table, animation):
    hero, table.walls = table.tokens[0], pp.WallList()
    table.lights.append(gloom := pp.Light(300, 240, dim=80, negative=True, animation=animation))
    picture = shot(canvas, table)
    assert picture[240, 224:640, 1].max() < 30
    # A pattern's own glow falls faintly on the ground under it.
    table.tiles.extend(arcade.Sprite(solid(RED), 1, x, 240) for x in (500, 300)[: 1 if animation else 2])
    table.tokens.extend(pp.Token(solid(RED), 0.3, x, 240) for x in (300, 500))
    assert_same(shot(canvas, table), picture, within=0)
    assert not any(map(table.fog.is_explored, [(300, 240), (500, 240)])) and table.sees(hero, (500, 440))
    assert not table.sees(table.tokens[1], hero) and not table.sees(table.tokens[2], hero)
    gloom.cone, gloom.center_y = 90, 250
    assert table.sees(hero, table.tokens[2]) and not table.sees(hero, (500, 340))
    gloom.cone, table.lights.visible = 360, False
    assert tuple(shot(canvas, table)[240, 500]) == RED


def test_darkness_stops_at_a_wall_and_so_blocks_no_sight_beyond_it(table):
    table.lights.append(pp.Light(350, 240, dim=200, negative=True))
    assert table.party_sees((315, 240)) and table.party_sees(table.walls[0])


def test_a_view_leaves_nothing_behind_for_another(canvas):
    table = guarded_table()
    table.party, table.game_master = table.tokens[:2], False
    outsider = pp.Viewpoint(party=[table.tokens[2]])
    table.fog.clear()

    def answers():
        concealed = list(map(table.tokens.is_concealed, table.tokens))
        return concealed, canvas.shot(table.tokens, table.notes).tobytes(), shot(canvas, table).tobytes()

    expected = answers()
    assert expected[0] == [False, False, True, True, True]
    for viewpoint in (MASTER, outsider, pp.Viewpoint(party=[]), pp.Viewpoint(True, [table.tokens[3]])):
        shot(canvas, table, viewpoint)
        assert answers() == expected
    table.game_master = True
    shot(canvas, table, PLAYERS)
    assert not any(map(table.tokens.is_concealed, table.tokens)) and table.tokens.game_master


def test_an_empty_party_sees_nothing_and_a_viewpoints_own_explores_if_the_table_has_none(canvas, table):
    table.party = None
    shot(canvas, table, pp.Viewpoint(True, table.tokens))
    assert shot(canvas, table, pp.Viewpoint(party=[])).max() == 0
    shot(canvas, table, pp.Viewpoint(party=table.tokens))
    assert table.fog.is_explored((300, 50))


@pytest.mark.parametrize("seed", range(3))
def test_what_is_concealed_keeps_up_with_any_edit(table, seed):
    random, table.darkness = np.random.default_rng(seed), 1
    table.tokens.extend(
        pp.Token(solid(), random.uniform(0.2, 2), *random.uniform(0, 600, 2)) for _ in range(14)
    )
    table.lights.extend(pp.Light(*random.uniform(0, 600, 2), dim=130, negative=n < 1) for n in range(5))
    for _ in range(50):
        token, light = table.tokens[random.integers(15)], table.lights[random.integers(5)]
        target, name, value = [
            (token, "position", tuple(random.uniform(0, 600, 2))),
            (token, "scale", random.uniform(0.2, 2)),
            (token, "light", None if token.light else pp.Light(dim=70)),
            (light, "position", tuple(random.uniform(0, 600, 2))),
            (light, "hidden", not light.hidden),
            (table.walls[0], "open", not table.walls[0].open),
        ][random.integers(6)]
        setattr(target, name, value)
        assert all(table.tokens.is_concealed(each) != table.party_sees(each) for each in table.tokens)


def test_memory_does_not_grow_with_lights_times_tokens():
    random, table = np.random.default_rng(0), pp.Tabletop()
    table.lights.extend(pp.Light(*place, dim=200) for place in random.uniform(0, 12_000, (2000, 2)).tolist())
    table.tokens.extend(pp.Token(solid(), 0.6, *at) for at in random.uniform(0, 12_000, (4000, 2)).tolist())
    table.darkness, table.party, table.game_master = 1, [hero := table.tokens[0]], False
    table.tokens.is_concealed(hero)
    hero.center_x += 1
    tracemalloc.start()
    seen = sum(not table.tokens.is_concealed(token) for token in table.tokens[:100])
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 50 < seen < 100 and most < 16e6  # a distance for each pair would take 64 MB


@pytest.mark.parametrize("darkness", [0, 1])
def test_light_darkness_and_walls_in_a_remembered_room_change_no_pixel(canvas, table, darkness):
    random, hero, table.darkness = np.random.default_rng(darkness), table.tokens[0], darkness
    hero.light, hero.position = pp.Light(dim=400, color=(255, 200, 120)), (500, 240)
    table.update()
    hero.position = 100, 240
    table.lights.extend(pp.Light(500, 240, dim=300, color=RED, negative=n == 0) for n in range(3))
    table.walls.append(wall := pp.Wall((400, 100), (450, 150), "door"))
    expected = shot(canvas, table)
    for _ in range(12):
        light = table.lights[random.integers(3)]
        light.position, wall.position = map(tuple, random.uniform((360, 0), (640, 480), (2, 2)).tolist())
        light.hidden, wall.open = random.random(2) < 0.3
        shot(canvas, table, MASTER)
        assert_same(shot(canvas, table), expected, within=0)
