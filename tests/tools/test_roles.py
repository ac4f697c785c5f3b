"""Controls follow the role, leave one another alone, and only preview a drag."""

import math

import arcade
import pytest
from mice import LEFT, RIGHT, Mouse
from pictures import assert_differs, assert_same
from rooms import MASTER, PLAYERS, SQUARE, two_rooms

import arcade_primeperf as pp

SHIFT, CTRL, ALT = arcade.key.MOD_SHIFT, arcade.key.MOD_CTRL, arcade.key.MOD_ALT
ROUND_THE_CORNER = (125, 125), (125, 425), (475, 425), (475, 325)


@pytest.fixture
def two_mice(new_canvas, window):
    """Makes controls for two viewpoints, each in the window of its camera."""
    made = []

    def make(table, *viewpoints):
        cameras = arcade.Camera2D(window=window), new_canvas().camera
        made.extend(pp.Controls(table, c, viewpoint=v) for c, v in zip(cameras, viewpoints, strict=True))
        return [(controls, Mouse(controls.window)) for controls in made]

    yield make
    for controls in made:
        controls.remove()


@pytest.mark.parametrize("by_viewpoint", [True, False])
@pytest.mark.parametrize(("game_master", "x"), [(True, 425), (False, 275)])
def test_walls_stop_only_players(mouse, control, by_viewpoint, game_master, x):
    table, hero, _ = two_rooms()
    table.game_master = game_master != by_viewpoint
    control(table, viewpoint=pp.Viewpoint(game_master) if by_viewpoint else None)
    mouse.drag((125, 125), (425, 125))
    assert hero.position == (x, 125)


def test_players_drag_only_their_own_tokens(mouse, control):
    table, hero, orc = two_rooms()
    orc.position = 225, 125
    controls = control(table, viewpoint=PLAYERS)
    mouse.drag((225, 125), (225, 225))
    controls.selected = [hero, orc]
    mouse.drag((125, 125), (125, 225))
    assert (hero.position, orc.position) == ((125, 225), (225, 125))
    controls.viewpoint = pp.Viewpoint(party=[orc])
    mouse.drag((125, 225), (125, 325))
    mouse.drag((225, 125), (225, 75))
    assert (hero.position, orc.position) == ((125, 225), (225, 75))


def test_players_use_only_doors_within_reach(mouse, control):
    table, hero, _ = two_rooms()
    table.walls.append(door := pp.Wall((200, 200), (200, 250), "door"))
    controls = control(table, viewpoint=PLAYERS)

    def opens_from(x, y):
        hero.position, door.open = (x, y), False
        mouse.click(200, 225)
        return door.open

    assert opens_from(175, 225) and opens_from(175, 175)
    assert not opens_from(75, 225)
    table.walls.append(pp.Wall((100, 200), (200, 200), "window"))
    assert not opens_from(175, 175)
    mouse.click(200, 225, RIGHT)
    assert not door.locked
    controls.door_reach = math.inf
    assert opens_from(75, 225)


@pytest.mark.parametrize("viewpoint", [MASTER, PLAYERS])
def test_a_refused_drag_shows_and_explores_nothing(canvas, mouse, control, viewpoint):
    table, hero, orc = two_rooms()
    table.darkness, hero.light = 1, pp.Light(bright=400)
    control(table, viewpoint=viewpoint, select=False, can_move=lambda token, point: False)
    before, fog = canvas.shot(lambda: table.draw(PLAYERS)), table.fog.image().tobytes()
    mouse.drag(*ROUND_THE_CORNER, release=False)
    assert hero.position == (125, 125) and not table.party_sees(orc)
    assert canvas.shot(lambda: table.draw(MASTER))[325, 475, 2] > 150
    during = canvas.shot(lambda: table.draw(PLAYERS))
    if not viewpoint.game_master:
        assert during[325, 475, 2] > 150
        during[300:350, 450:500] = before[300:350, 450:500]
    assert_same(before, during, within=0)
    mouse.send("on_mouse_release", 475, 325, LEFT, 0)
    assert_same(before, canvas.shot(lambda: table.draw(PLAYERS)), within=0)
    assert table.fog.image().tobytes() == fog


@pytest.mark.parametrize(
    "wall",
    [pp.Wall((400, 380), (550, 380)), pp.Wall((50, 300), (200, 300), "invisible")],
    ids=["far", "clear"],
)
def test_a_wall_that_players_cannot_see_stops_the_token_but_not_its_preview(mouse, control, wall):
    table, hero, _ = two_rooms()
    table.walls.append(wall)
    control(table, viewpoint=PLAYERS)
    mouse.drag(*ROUND_THE_CORNER, release=False)
    assert table.overlays[0].ghosts[hero].position == (475, 325)
    mouse.send("on_mouse_release", 475, 325, LEFT, 0)
    assert hero.position != (475, 325) and hero.position != (125, 125)


def test_a_wall_that_players_see_stops_the_preview(mouse, control):
    table, hero, _ = two_rooms()
    control(table, viewpoint=PLAYERS)
    mouse.drag((125, 125), (425, 125), release=False)
    assert table.overlays[0].ghosts[hero].center_x == pytest.approx(292, abs=0.1)


@pytest.mark.parametrize(
    ("start", "keys"), [((50, 50), 0), ((50, 50), CTRL), ((50, 50), ALT), ((125, 125), 0)]
)
def test_a_drag_is_shown_only_to_its_own_side(canvas, mouse, control, start, keys):
    table, _, orc = two_rooms()
    controls = control(table, viewpoint=MASTER, can_select=lambda token: True)
    controls.select = start != (125, 125)
    views = MASTER, PLAYERS, pp.Viewpoint(party=[orc])

    def shots():
        return [canvas.shot(lambda: table.draw(view)) for view in views]  # noqa: B023

    before = [shots() for _ in range(2)][-1]
    for controls.viewpoint, shown_to in ((MASTER, views[:1]), (PLAYERS, views[:2])):
        mouse.drag(start, (250, 440), (400, 440), modifiers=keys, release=False)
        for view, old, new in zip(views, before, shots(), strict=True):
            assert_differs(old, new) if view in shown_to else assert_same(old, new, within=0)


def test_a_drag_ends_when_the_role_changes(mouse, control):
    table, _, orc = two_rooms()
    control(table)
    mouse.drag((475, 125), (125, 225), release=False)
    table.game_master = False
    mouse.send("on_mouse_release", 125, 225, LEFT, 0)
    assert orc.position == (475, 125) and not table.overlays


def test_two_mice_keep_their_own_selection_and_hover(two_mice):
    table, hero, orc = two_rooms()
    (master, his), (players, theirs) = two_mice(table, MASTER, PLAYERS)
    assert master.window is not players.window
    his.drag((20, 20), (600, 200))
    assert hero._master_marks == orc._master_marks == {"selected"} and players.selected == []
    theirs.click(125, 125)
    assert hero._master_marks == set() and players.selected == [hero]
    theirs.click(50, 300)
    assert hero._master_marks == {"selected"} and master.selected == [hero, orc]
    theirs.click(125, 125)
    his.click(50, 300)
    assert (master.selected, players.selected, hero.selected, orc.selected) == ([], [hero], True, False)

    for mouse in (theirs, his):
        mouse.send("on_mouse_motion", 125, 125, 0, 0)
    assert hero.hovered and not hero._master_marks
    theirs.send("on_mouse_leave", 0, 0)
    assert hero.hovered and hero._master_marks == {"hovered"}
    his.send("on_mouse_motion", 475, 125, 0, 0)
    assert not hero.hovered and (master.hovered, players.hovered) == (orc, None)


def test_two_mice_drag_at_once(two_mice):
    table, hero, orc = two_rooms()
    (_, his), (_, theirs) = two_mice(table, MASTER, PLAYERS)
    theirs.drag((125, 125), (125, 225), release=False)
    his.drag((475, 125), (475, 225))
    theirs.send("on_mouse_release", 125, 225, LEFT, 0)
    assert (hero.position, orc.position, table.overlays) == ((125, 225), (475, 225), [])


def test_a_closed_window_leaves_nothing_on_the_table(window):
    table, hero, _ = two_rooms()
    other = arcade.Window(640, 480, visible=False, antialiasing=False)
    controls, mouse = pp.Controls(table, arcade.Camera2D(), viewpoint=PLAYERS), Mouse(other)
    mouse.send("on_mouse_motion", 125, 125, 0, 0)
    mouse.drag((125, 125), (125, 225), release=False)
    other.close()
    assert not (table.overlays or hero.hovered)
    controls.remove()


def test_what_the_game_selects_is_public_and_a_selection_outlives_its_controls(mouse, control):
    table, hero, orc = two_rooms()
    first = control(table)
    first.selected = [hero, orc]
    hero.selected = True
    assert (hero._master_marks, orc._master_marks) == (set(), {"selected"})
    first.remove()
    assert control(table, viewpoint=PLAYERS).selected == [hero]
    assert control(table).selected == [hero, orc]
    orc.selected = False
    assert not orc._master_marks


def test_players_lose_track_of_a_token_that_leaves_their_sight(mouse, control):
    table, _, orc = two_rooms()
    table.tokens.append(spy := pp.Token(SQUARE, 1, 75, 75, hidden=True, selected=True))
    orc.position = 225, 125
    controls = control(table, viewpoint=PLAYERS)
    mouse.send("on_mouse_motion", 225, 125, 0, 0)
    mouse.click(225, 125)
    assert (controls.hovered, controls.selected) == (orc, [orc])
    orc.position = 475, 125
    assert (controls.hovered, controls.selected) == (None, [])
    mouse.click(25, 25)
    assert (orc.selected, spy.selected) == (False, True)


@pytest.mark.parametrize("viewpoint", [MASTER, PLAYERS])
def test_only_the_game_master_reveals_and_hides_fog(mouse, control, viewpoint):
    table, *_ = two_rooms()
    control(table, viewpoint=viewpoint)
    mouse.drag((400, 50), (600, 250), modifiers=ALT)
    mouse.drag((600, 250), (500, 50), modifiers=ALT | SHIFT)
    mouse.drag((400, 20), (600, 20), modifiers=ALT)  # a box without area
    explored = [table.fog.is_explored(point) for point in ((450, 100), (550, 100), (450, 20))]
    assert explored == [viewpoint.game_master, False, False] and not table.overlays
