"""What tokens see, what players are shown, and the fog of war."""

import io
import subprocess
import sys

import arcade
import pytest
from pictures import assert_differs, assert_same
from PIL import Image

import arcade_primeperf as pp

pytestmark = pytest.mark.portable

ART = "assets/creatures/wolf.png"


def token(x, y, **fields):
    return pp.Token(ART, 0.15, x, y, **fields)


@pytest.fixture
def table():
    """Two rooms side by side, with a door between them and the party on the left."""
    table = pp.Tabletop()
    table.tiles.append(arcade.SpriteSolidColor(640, 480, 320, 240, (220, 220, 220)))
    ends = [((320, -10), (320, 200)), ((320, 280), (320, 490))]
    table.walls.extend([pp.Wall((320, 200), (320, 280), "door"), *(pp.Wall(*pair) for pair in ends)])
    table.tokens.append(token(150, 240))
    table.party, table.game_master = [table.tokens[0]], False
    return table


def test_range_cone_and_walls_limit_sight(table):
    hero = table.tokens[0]
    assert table.sees(hero, (300, 50)) and not table.sees(hero, (400, 240))
    table.walls[0].open = True
    assert table.sees(hero, (5000, 240)) and not table.sees(hero, (400, 400))
    hero.sight_range = 200
    assert table.sees(hero, (349, 240)) and not table.sees(hero, (351, 240))
    hero.sight_cone, hero.facing = 90, 90
    assert table.sees(hero, (250, 335)) and not table.sees(hero, (250, 345))
    hero.facing, hero.angle = None, 180
    assert table.sees(hero, (150, 100)) and not table.sees(hero, (250, 240))


def test_the_dark_needs_light_or_darkvision(table):
    hero, other = table.tokens[0], token(150, 400)
    table.tokens.append(other)
    table.darkness = 1
    assert not table.sees(hero, other) and table.sees(hero, hero)
    hero.darkvision = 170
    assert table.sees(hero, other) and not table.sees(other, hero)
    other.light = pp.Light(bright=50, dim=170)
    assert table.sees(other, hero) and [table.light_at((150, y)) for y in (380, 240, 100)] == [1, 0.5, 0]
    table.lights.append(pp.Light(150, 400, dim=30, negative=True))
    assert not table.party_sees(other)


def test_a_hidden_token_is_not_seen(table):
    assert table.party_sees(token(200, 300)) and not table.party_sees(token(200, 300, hidden=True))


def test_the_rules_need_no_window():
    program = """
import arcade, arcade_primeperf as pp
table = pp.Tabletop(); table.darkness = 1; hero = pp.Token(light=pp.Light(dim=90)); table.tokens.append(hero)
table.walls.append(pp.Wall((20, -50), (20, 50)))
print(table.sees(hero, (0, 80)), table.sees(hero, (80, 0)), end=" ")
print(table.light_at((0, 80)), table.fog.image().getbbox())
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert printed.stdout == "True False 0.5 None\n"


def test_nothing_gives_away_what_is_unseen(canvas, table):
    table.lights.show_icons, table.darkness = True, 0.5
    bare = canvas.shot(table)
    assert bare[:, 345:].max() == 0 and bare[100, 100].min() > 100
    lurker = token(345, 100, name="A very long name indeed", bars={"hp": pp.Bar(1, 2)}, effects=["dead"])
    lurker.light, lurker.on_draw_interface = pp.Light(dim=200), lambda _: pytest.fail("its hook was called")
    table.tokens.extend([lurker, arcade.Sprite(ART, 0.5, 330, 400)])
    table.notes.extend([pp.Note("Gold", 500, 300, label_display="always"), pp.Marker(1, 500, 100)])
    table.walls.extend([pp.Wall((500, 0), (500, 80), "door"), pp.Wall((0, -50), (90, -50), "secret")])
    table.walls[1].kind = "secret"
    table.lights.append(pp.Light(400, 400, bright=300, color=(255, 0, 0)))
    assert_same(canvas.shot(table), bare, within=1)
    assert table.tokens.is_concealed(lurker) and not table.walls.is_concealed(table.walls[0])


def test_the_game_master_sees_all(canvas, table):
    table.tokens.append(token(500, 240, name="Lurker"))
    canvas.shot(table)
    table.game_master = True
    revealed = canvas.shot(table)
    table.party = None
    plain = canvas.shot(table)
    assert_same(revealed[:, :310], plain[:, :310], within=0)
    assert (revealed >= 0.58 * plain - 1).all() and plain[400, 500].min() == 220


def test_explored_ground_is_dimmed_and_empty(canvas, table):
    table.tokens.append(token(500, 240, name="Lurker"))
    table.walls[0].open = True
    seen = canvas.shot(table)
    table.walls[0].open = False
    remembered = canvas.shot(table)
    assert seen[240, 420].min() > 210 and 50 < remembered[240, 420].min() < 110
    assert remembered[450, 420].max() == 0
    assert (remembered[200:270, 470:530] == remembered[240, 420]).all()
    assert_differs(seen[200:270, 470:530], remembered[200:270, 470:530] * 0 + 220)


def test_only_what_is_lit_is_explored_even_off_screen(canvas, table):
    table.darkness, canvas.camera.position = 1, (9000, 9000)
    table.lights.append(pp.Light(100, 400, dim=60))
    canvas.shot(table)
    fog = table.fog.image().resize((640, 480))
    assert [fog.getpixel((100, 480 - y)) for y in (400, 100)] == [255, 0]


@pytest.mark.parametrize("zoom", [1, 8])
def test_explored_ground_stops_at_the_wall(canvas, table, zoom):
    table.bounds, table.walls.door_icon_size = (0, 0, 8000, 8000), 0
    canvas.camera = arcade.Camera2D(position=(320, 100), zoom=zoom)
    assert canvas.shot(table)[140:, 322:].max() <= 3


def test_fog_is_saved_as_an_image_and_put_back(canvas, table):
    table.walls[0].open = True
    canvas.shot(table)
    table.walls[0].open = False
    remembered, file = canvas.shot(table), io.BytesIO()
    table.fog.image().save(file, "PNG")
    table.fog.clear()
    assert canvas.shot(table)[:, 345:].max() == 0
    table.fog.restore(Image.open(file))
    assert_same(canvas.shot(table), remembered, within=0)


def test_fog_can_be_put_back_before_the_map_is_built(canvas, table):
    canvas.shot(table)
    later = pp.Tabletop()
    later.fog.restore(table.fog.image())
    later.tiles, later.party, later.game_master = table.tiles, [], False
    picture = canvas.shot(later)
    assert picture[240, 100].min() > 50 and picture[:, 325:].max() == 0


def test_a_killed_hero_sees_nothing_until_it_is_back(canvas, table):
    hero, seen = table.tokens[0], canvas.shot(table)
    hero.kill()
    assert canvas.shot(table)[:, :295].max() < 110 and not table.party_sees((100, 100))
    table.tokens.append(hero)
    assert_same(canvas.shot(table), seen)


def test_fog_stays_in_place_when_the_map_grows(canvas, table):
    table.walls[0].open = True
    canvas.shot(table)
    table.walls[0].open = False
    table.tiles.append(arcade.SpriteSolidColor(640, 480, -320, 720))
    picture = canvas.shot(table)
    assert picture[240, 500].min() > 50 and picture[450, 420].max() == 0


def test_sight_is_cast_again_only_for_a_change_in_view(canvas, table):
    table.walls.extend([pp.Wall((320, -10), (-10, 240)), pp.Wall((-10, 240), (320, 490))])
    table.walls.append(far := pp.Wall((500, 0), (500, 80), "door"))
    canvas.shot(table)
    far.open = True
    canvas.shot(table)
    assert pp.counters.shadows == 0
    table.walls[0].open = True
    canvas.shot(table)
    assert pp.counters.shadows == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [("party", 3), ("party", ["Ann"]), ("bounds", (0, 0, 0, 9)), ("tokens", []), ("grid", 100)],
)
def test_a_bad_value_is_refused_where_it_is_set(table, name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        setattr(table, name, value)
