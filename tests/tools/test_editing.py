"""The game master drags lights, notes, templates and walls, and draws walls."""

import arcade
import pytest
from mice import LEFT, RIGHT
from pictures import assert_differs, assert_same
from rooms import MASTER, PLAYERS, two_rooms

import arcade_primeperf as pp

SHIFT, ALT = arcade.key.MOD_SHIFT, arcade.key.MOD_ALT
# Where each is taken hold of.
GRIPS = {
    "light": (405, 405),
    "note": (505, 305),
    "template": (115, 315),
    "end": (302, 377),
    "line": (302, 300),
}


@pytest.fixture
def table():
    table, _, _ = two_rooms()
    table.walls[0].start = 300, 50
    table.walls.append(pp.Wall((300, 375), (200, 375)))
    table.lights.append(pp.Light(400, 400, dim=150))
    table.lights.show_icons, table.darkness = True, 0.6
    table.notes.append(pp.Note("Trap", 500, 300))
    table.marks.append(pp.SquareTemplate((100, 300), 100))
    return table


def places(table):
    return {
        "light": table.lights[0].position,
        "note": table.notes[0].position,
        "template": table.marks[0].origin,
        "walls": [wall.ends for wall in table.walls],
    }


def pull(mouse, grip, dx=48, dy=-27, **options):
    x, y = GRIPS[grip]
    mouse.drag((x, y), (x + dx / 2, y), (x + dx, y + dy), **options)


@pytest.mark.parametrize("grip", ["light", "note", "template"])
@pytest.mark.parametrize(("modifiers", "moved"), [(0, (50, -25)), (SHIFT, (48, -27))])
def test_a_thing_lands_on_half_cells_unless_shift_is_held(mouse, control, table, grip, modifiers, moved):
    edited, before = [], places(table)
    controls = control(table, edit=True, on_edit=edited.append)
    mouse.send("on_mouse_motion", *GRIPS[grip], 0, 0)
    assert (hovered := controls.hovered) is not None
    pull(mouse, grip, modifiers=modifiers)
    after = places(table)
    assert after.pop(grip) == pytest.approx([a + b for a, b in zip(before.pop(grip), moved, strict=True)])
    assert (after, edited, table.overlays) == (before, [hovered], [])


def test_walls_that_meet_stay_joined(mouse, control, table):
    edited = []
    control(table, edit=True, on_edit=edited.append)
    pull(mouse, "end")
    assert places(table)["walls"] == [((300, 50), (350, 350)), ((350, 350), (200, 375))]
    assert set(edited) == set(table.walls)


def test_a_wall_held_by_its_line_moves_alone(mouse, control, table):
    control(table, edit=True)
    pull(mouse, "line")
    assert places(table)["walls"] == [((350, 25), (350, 350)), ((300, 375), (200, 375))]


def test_an_end_closes_on_another_that_is_off_the_grid(mouse, control, table):
    table.walls.append(pp.Wall((361.3, 333.7), (361.3, 100)))
    control(table, edit=True)
    pull(mouse, "end", 57, -37)
    assert table.walls[0].end == table.walls[1].start == (361.3, 333.7)


def test_a_wall_cannot_be_folded_to_nothing(mouse, control, table):
    before = places(table)
    control(table, edit=True)
    pull(mouse, "end", -100, 0)
    assert places(table) == before


@pytest.mark.parametrize("kind", ["square", "pointy_odd"])
def test_drawn_walls_close_a_room(mouse, control, table, kind):
    table.grid.kind, drawn = kind, []
    control(table, draw_walls="secret", on_edit=drawn.append)
    for start, end in ((404, 47), (597, 52)), ((603, 46), (503, 203)), ((498, 199), (398, 53)):
        mouse.drag(start, end)
    mouse.drag((47, 447), (53, 452))  # both ends snap to one point
    assert drawn == list(table.walls)[2:]
    assert [(wall.kind, wall.end) for wall in drawn] == [("secret", drawn[n].start) for n in (1, 2, 0)]
    assert table.walls.blocks((500, 100), (500, 300))


def test_only_a_door_opens_at_a_click_and_not_by_its_end(mouse, control, table):
    table.walls[1].kind = "door"
    control(table, edit=True)
    for point in (300, 300), (200, 375), (250, 375):
        assert not any(wall.open for wall in table.walls)
        mouse.click(*point)
    assert table.walls[1].open


def test_a_token_is_dragged_off_a_template_and_a_wall(mouse, control, table):
    hero, before = table.tokens[0], places(table)
    control(table, edit=True)
    for hero.position in (100, 300), (300, 200), (303, 378):
        mouse.drag(hero.position, (75, 75))
        assert (hero.position, places(table)) == ((75, 75), before)


@pytest.mark.parametrize("grip", GRIPS)
@pytest.mark.parametrize("why", ["default", "players", "refused", "not drawn", "called off"])
def test_nothing_is_edited(mouse, control, table, grip, why):
    before = places(table)
    options = {
        "default": {},
        "players": {"edit": True, "draw_walls": "normal", "viewpoint": PLAYERS},
        "refused": {"edit": True, "can_edit": lambda thing: False},
    }
    control(table, **options.get(why, {"edit": True}))
    if why == "not drawn":
        table.lights.show_icons = table.walls.show_lines = table.notes.visible = table.marks[0].visible = (
            False
        )
    pull(mouse, grip, release=False)
    if why == "called off":
        mouse.click(0, 0, RIGHT)
    mouse.send("on_mouse_release", 450, 250, LEFT, 0)
    assert (places(table), table.overlays) == (before, [])


@pytest.mark.parametrize("grip", GRIPS)
def test_what_the_game_removes_during_a_drag_is_let_go(canvas, mouse, control, table, grip):
    edited = []
    control(table, edit=True, on_edit=edited.append)
    pull(mouse, grip, release=False)
    for things in table.lights, table.notes, table.marks, table.walls:
        things.clear()
    mouse.send("on_mouse_drag", 450, 250, 1, 1, LEFT, 0)
    canvas.shot(table)
    mouse.send("on_mouse_release", 450, 250, LEFT, 0)
    assert edited == []


@pytest.mark.parametrize("grip", [*GRIPS, "drawing"])
def test_only_the_game_master_sees_a_drag_before_its_drop(canvas, mouse, control, table, grip):
    def shots():
        return [canvas.shot(lambda who=who: table.draw(who)) for who in (MASTER, PLAYERS)]

    control(table, edit=True, draw_walls="normal" if grip == "drawing" else None, viewpoint=MASTER)
    master, players = shots()
    grip = grip.replace("drawing", "note")
    mouse.send("on_mouse_motion", *GRIPS[grip], 0, 0)
    pull(mouse, grip, -150, -100, release=False)
    assert_differs(shots()[0], master)
    assert_same(shots()[1], players)


def test_icons_for_the_game_master_alone_are_neither_shown_to_players_nor_picked(canvas, table):
    table.lights[0].position = 200, 200
    found = []
    for table.lights.show_icons in False, "game_master", True:
        shots = [canvas.shot(lambda who=who: table.draw(who)) for who in (MASTER, PLAYERS)]
        found.append((*shots, [pp.pick(table, (200, 200), who) for who in (MASTER, PLAYERS)]))
    never, private, always = found
    assert_same(private[0], always[0])
    assert_same(private[1], never[1])
    assert_differs(private[1], always[1])
    assert private[2] == [table.lights[0], None]


def test_each_gesture_is_one_step(canvas, mouse, control, table):
    def state():
        return places(table), [canvas.shot(lambda who=who: table.draw(who)) for who in (MASTER, PLAYERS)]

    def wound(token, start):
        token.name += "!"

    table.walls.append(pp.Wall((50, 200), (100, 200), "door"))
    history = pp.History(table)
    controls = control(table, edit=True, history=history, on_move=wound)
    controls.selected = table.tokens
    gestures = [
        lambda: mouse.drag((350, 20), (600, 200), modifiers=ALT),
        lambda: mouse.drag((400, 50), (500, 300), modifiers=ALT | SHIFT),
        lambda: mouse.drag((125, 125), (150, 100), (175, 75)),
        lambda: mouse.click(75, 200),
        *(lambda grip=grip: pull(mouse, grip) for grip in ("light", "note", "template", "end")),
        lambda: (setattr(controls, "draw_walls", "window"), mouse.drag((50, 450), (200, 450))),
    ]
    states = [state()]
    for gesture in gestures:
        gesture()
        states.append(state())
    for go, expected in (history.undo, states[-2::-1]), (history.redo, states[1:]):
        for placed, pictures in expected:
            assert go()
            now, shots = state()
            assert now == placed
            for shot, picture in zip(shots, pictures, strict=True):
                assert_same(shot, picture)
        assert not go()


def test_looking_around_is_no_step(mouse, control, table):
    control(table, edit=True, history=(history := pp.History(table)))
    mouse.click(125, 125)
    mouse.drag((20, 20), (200, 200))
    mouse.drag((20, 20), (200, 200), modifiers=arcade.key.MOD_CTRL)
    mouse.drag((125, 125), (135, 135))  # back onto its cell
    pull(mouse, "note", release=False)
    mouse.click(0, 0, RIGHT)
    assert not history.can_undo


@pytest.mark.parametrize("grip", ["note", "end", "line"])
def test_an_undo_during_a_drag_is_not_taken_back_by_the_drop(mouse, control, table, grip):
    before, history = places(table), pp.History(table)
    with history.step():
        table.walls[0].start, table.notes[0].text = (300, 100), "Changed"
    control(table, edit=True, history=history)
    pull(mouse, grip, release=False)
    history.undo()
    mouse.send("on_mouse_release", *GRIPS[grip], LEFT, 0)
    assert places(table) == before
    pull(mouse, "end", release=False)
    history.redo()
    mouse.send("on_mouse_release", 352, 352, LEFT, 0)
    assert table.walls[0].ends == ((300, 100), (350, 350))
