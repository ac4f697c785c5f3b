"""Layers, picking and paths tell players nothing that they cannot see."""

import random

import arcade
import pytest
from mice import RIGHT
from pictures import assert_differs, assert_same
from rooms import MASTER, PLAYERS, SQUARE, two_rooms

import arcade_primeperf as pp


def numbers(point, **options):
    floating = pp.FloatingNumbers(**options)
    floating.add(-12, point)
    return floating


def sign(x, y):
    made = pp.Sign()
    made.rect(x, y, 40, 40, (255, 0, 255))
    return made


def sprites(x, y):
    made = arcade.SpriteList()
    made.append(arcade.SpriteSolidColor(40, 40, x, y, (255, 0, 255)))
    return made


class Disc(pp.Layer):
    def __init__(self, x, y):  # many a subclass never calls its base's
        self.place = x, y

    def render(self, view):
        arcade.draw_circle_filled(*self.place, 30, (255, 0, 255))


MARKS = {
    "circle": lambda x, y: pp.CircleTemplate((x, y), 70),
    "cone": lambda x, y: pp.ConeTemplate((x, y), 90),
    "line": lambda x, y: pp.LineTemplate((x, y), 90, width=40),
    "highlight": lambda x, y: pp.Highlight(pp.Grid(50), [(x // 50, y // 50)]),
    "ruler": lambda x, y: pp.Ruler(None, [(x, y), (x + 40, y + 40)]),
    "marker": lambda x, y: pp.TurnMarker(pp.Token(SQUARE, 1, x, y)),
    "numbers": lambda x, y: numbers((x, y)),
}
OTHERS = {"sign": sign, "sprites": sprites, "own": Disc, "rain": lambda x, y: pp.Rain(density=1)}


def shots(canvas, table):
    """The game master's and the players', each drawn after the other."""
    return [canvas.shot(lambda: table.draw(view)) for view in (PLAYERS, MASTER, PLAYERS)][1:]  # noqa: B023


@pytest.mark.parametrize("place", ["marks", "overlays"])
@pytest.mark.parametrize("name", MARKS)
def test_marks_show_only_on_ground_that_is_seen_now(canvas, name, place):
    table, hero, _ = two_rooms()
    hero.center_x = 400  # so that the far room is remembered
    shots(canvas, table)
    hero.center_x = 125
    master, players = shots(canvas, table)
    getattr(table, place).append(mark := MARKS[name](475, 225))
    new_master, new_players = shots(canvas, table)
    assert_differs(master, new_master)
    assert_same(players, new_players, within=0)
    mark.needs_sight = False
    assert_differs(players, shots(canvas, table)[1])
    getattr(table, place)[:] = [MARKS[name](125, 225)]
    assert_differs(players, shots(canvas, table)[1])


@pytest.mark.parametrize("weather", [False, True])
def test_a_template_is_cut_to_sight_and_light_as_they_change(canvas, driver, weather):
    table, hero, _ = two_rooms()
    table.lights.append(light := pp.Light(225, 225, bright=150, ignore_walls=True))
    table.weather += [pp.Rain()] * weather
    table.marks.append(blast := pp.CircleTemplate((300, 200), 280, color=(255, 0, 255, 255)))

    def covers(*points):
        for _ in range(5):
            table.update(1 / 60)
            picture = canvas.shot(lambda: table.draw(PLAYERS))
        return [picture[y, x, 0] > picture[y, x, 1] + 50 for x, y in points]

    spots = (225, 225), (40, 200), (330, 225)
    assert covers(*spots) == [True, True, False]
    table.darkness = 1
    assert covers(*spots) == [True, False, False]
    light.center_x = 150
    assert covers(*spots) == [True, True, False]
    table.lights.append(gloom := pp.Light(40, 200, bright=50, negative=True))
    assert covers(*spots) == [True, False, False]
    gloom.kill()
    light.center_x, hero.center_x = 225, 400
    assert covers(*spots) == [False, False, True]
    blast.game_master_only = True
    assert covers(*spots) == [False] * 3


@pytest.mark.parametrize("place", ["weather", "marks", "overlays"])
@pytest.mark.parametrize("name", [*MARKS, *OTHERS])
def test_any_layer_can_be_for_the_game_master_only(canvas, name, place):
    table, *_ = two_rooms()
    master, players = shots(canvas, table)
    getattr(table, place).append(layer := (MARKS | OTHERS)[name](125, 225))
    layer.game_master_only = True
    new_master, new_players = shots(canvas, table)
    assert_differs(master, new_master)
    assert_same(players, new_players, within=0)
    layer.game_master_only = False
    assert_differs(players, shots(canvas, table)[1])


def test_a_layer_for_the_game_master_costs_the_players_view_no_redraw(canvas):
    table, *_ = two_rooms()
    shots(canvas, table), shots(canvas, table)
    idle = pp.counters.draw_calls
    table.marks.append(blast := pp.CircleTemplate((125, 225), 70, game_master_only=True))
    for blast.radius in (80, 90):
        canvas.shot(lambda: table.draw(PLAYERS))
        assert pp.counters.draw_calls == idle
        canvas.shot(lambda: table.draw(MASTER))


@pytest.mark.parametrize("has_party", [True, False])
@pytest.mark.parametrize("mark", [pp.TurnMarker, numbers, lambda token: numbers(token.position)])
def test_marks_do_not_give_away_a_hidden_token_on_open_ground(canvas, mark, has_party):
    table, hero, orc = two_rooms()
    orc.position, orc.hidden, table.party = (125, 225), True, [hero] if has_party else None
    master, players = shots(canvas, table)
    table.overlays.append(mark(orc))
    new_master, new_players = shots(canvas, table)
    assert_differs(master, new_master)
    assert_same(players, new_players, within=0)
    orc.center_x = 200
    assert_same(players, shots(canvas, table)[1], within=0)
    orc.kill()
    assert_same(players, shots(canvas, table)[1], within=0)


def test_players_get_only_the_numbers_that_they_see(canvas):
    table, hero, orc = two_rooms()
    table.overlays.append(floating := numbers(hero))
    players = shots(canvas, table)[1]
    floating.add("Stunned", orc)
    assert_same(players, shots(canvas, table)[1], within=0)


def test_a_further_list_in_a_layer_keeps_its_hidden_tokens_from_players(canvas):
    table, *_ = two_rooms()
    master, players = shots(canvas, table)
    table.overlays.append(flying := pp.TokenList())
    flying.append(pp.Token(SQUARE, 1, 125, 225, hidden=True))
    new_master, new_players = shots(canvas, table)
    assert_differs(master, new_master)
    assert_same(players, new_players, within=0)


def test_picking_goes_by_the_viewpoint_and_not_by_the_last_frame(canvas):
    table, hero, orc = two_rooms()
    scout, box = pp.Viewpoint(party=[orc]), (0, 0, 600, 400)
    for table.game_master, last in ((True, PLAYERS), (False, MASTER)):
        canvas.shot(lambda: table.draw(last))  # noqa: B023
        for where in (table, table.tokens):
            answers = [pp.pick_box(where, box, view) for view in (MASTER, PLAYERS, scout, None)]
            assert answers == [[hero, orc], [hero], [orc], [hero, orc][: 1 + table.game_master]]
            assert pp.pick(where, orc.position, viewpoint=PLAYERS) is None
            assert pp.pick_all(where, orc.position, viewpoint=scout) == [orc]


def test_a_list_on_no_table_is_picked_by_role_alone():
    tokens = pp.TokenList()
    tokens.append(spy := pp.Token(SQUARE, hidden=True))
    assert [pp.pick(tokens, (0, 0), view) for view in (None, MASTER, PLAYERS)] == [spy, spy, None]
    with pytest.raises(ValueError, match="needs a table"):
        pp.pick(tokens, (0, 0), pp.Viewpoint(party=[spy]))
    with pytest.raises(TypeError, match="viewpoint must be a Viewpoint"):
        pp.pick(tokens, (0, 0), False)


def test_a_players_path_keeps_to_what_they_see():
    table, *_ = two_rooms()
    table.walls.append(pp.Wall((50, 200), (200, 200), "window"))
    assert pp.find_path(table, (2, 2), (9, 2), viewpoint=PLAYERS) is None
    assert pp.find_path(table, (2, 2), (9, 2), viewpoint=MASTER) == pp.find_path(table, (2, 2), (9, 2))
    around = pp.find_path(table, (2, 2), (2, 5))
    assert len(around) > 4 and pp.find_path(table, (2, 2), (2, 5), viewpoint=PLAYERS) == around
    reach = pp.reachable(table, (2, 2), 20)
    seen = {cell for cell in reach if table.party_sees(table.grid.center(cell))}
    assert set(pp.reachable(table, (2, 2), 20, viewpoint=PLAYERS)) == seen < set(reach)
    table.darkness = 1
    assert set(pp.reachable(table, (2, 2), 20, viewpoint=PLAYERS)) == {(2, 2)}
    table.lights.append(pp.Light(175, 125, bright=20))
    assert set(pp.reachable(table, (2, 2), 20, viewpoint=PLAYERS)) == {(2, 2), (3, 2)}


@pytest.mark.parametrize("seed", range(4))
def test_no_answer_for_players_depends_on_what_they_cannot_see(mouse, control, seed):
    chance, (table, hero, orc) = random.Random(seed), two_rooms()
    table.walls.extend([door := pp.Wall((50, 250), (100, 250), "door"), plain := pp.Wall((0, 50), (200, 50))])
    table.tokens.append(spy := pp.Token(SQUARE, hidden=True))
    table.notes.append(note := pp.Note("trap", hidden=True))
    controls = control(table, viewpoint=PLAYERS)

    def anywhere():
        return chance.uniform(0, 640), chance.uniform(0, 480)

    def unseen():
        return chance.uniform(305, 640), chance.uniform(0, 370)

    points, route = [(75, 250), (100, 50), *(anywhere() for _ in range(20))], [anywhere() for _ in range(6)]

    def answers():
        found = [pp.pick_box(table, (0, 0, 640, 480), PLAYERS)]
        for point in (*points, orc.position, spy.position, note.position):
            mouse.send("on_mouse_motion", *point, 0, 0)
            found += [set(pp.pick_all(table, point, PLAYERS)), {controls.hovered} - {None}]
        assert set().union(*found[-6:]) <= {hero, door}
        mouse.drag((125, 125), *route, release=False)
        ghost = table.overlays[0].ghosts[hero].position
        mouse.click(0, 0, RIGHT)
        reach = pp.reachable(table, (2, 2), 7, viewpoint=PLAYERS)
        return found[:-6], ghost, dict(reach), pp.find_path(table, (2, 2), (6, 9), viewpoint=PLAYERS)

    expected = answers()
    for _ in range(5):
        orc.position, spy.position, note.position = (475, chance.uniform(0, 300)), anywhere(), anywhere()
        door.locked, plain.kind = chance.random() < 0.5, chance.choice(["normal", "secret", "ethereal"])
        table.walls.append(pp.Wall(unseen(), unseen(), chance.choice(["normal", "door", "window"])))
        table.walls.append(pp.Wall(anywhere(), anywhere(), "invisible"))
        assert answers() == expected


@pytest.mark.usefixtures("driver")
@pytest.mark.parametrize("name", ["sign", "sprites", "own"])
def test_a_games_own_marks_are_cut_to_the_partys_sight(canvas, name):
    table, hero, _ = two_rooms()
    for hero.position in ((560, 60), (125, 125)):
        table.update()
    bare = shots(canvas, table)
    table.marks.append(mark := OTHERS[name](300, 225))
    master, players = shots(canvas, table)
    assert_differs(master[:, 304:], bare[0][:, 304:])
    assert_same(players[:, 302:], bare[1][:, 302:], within=0)
    assert tuple(players[225, 290]) == (255, 0, 255)
    hero.position = 560, 60
    players = shots(canvas, table)[1]
    assert tuple(players[225, 310]) == (255, 0, 255) != tuple(players[225, 290])
    mark.needs_sight = False
    assert tuple(shots(canvas, table)[1][225, 290]) == (255, 0, 255)


def test_a_sign_on_the_screen_is_not_cut(canvas):
    table, _, _ = two_rooms()
    table.marks.append(pp.Sign(screen=True))
    table.marks[0].rect(475, 225, 40, 40, (255, 0, 255))
    assert tuple(shots(canvas, table)[1][225, 475]) == (255, 0, 255)


@pytest.mark.parametrize("place", ["marks", "overlays"])
@pytest.mark.parametrize("kind", [pp.TokenList, pp.NoteList])
def test_a_further_list_goes_by_sight(canvas, kind, place):
    table, hero, _ = two_rooms()
    bare, things = shots(canvas, table), kind()
    things.append(pp.Note("Well", 475, 225) if kind is pp.NoteList else pp.Token(SQUARE, 1, 475, 225))
    getattr(table, place).append(things)
    master, players = shots(canvas, table)
    assert_differs(master, bare[0])
    assert_same(players, bare[1], within=0)
    hero.position = 560, 60
    seen, things.visible = shots(canvas, table)[1], False
    assert_differs(seen, shots(canvas, table)[1])


def test_an_empty_list_in_the_marks_changes_nothing(canvas):
    table, _, _ = two_rooms()
    bare = shots(canvas, table)[1]
    table.marks.append(arcade.SpriteList())
    assert_same(shots(canvas, table)[1], bare, within=0)
