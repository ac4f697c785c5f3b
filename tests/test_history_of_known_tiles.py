"""What players remember of tiles is undone with the step in which they saw it, and gives nothing away."""

import arcade
from pictures import assert_differs, assert_same
from props import RED, solid
from rooms import PLAYERS, two_rooms

import arcade_primeperf as pp

HERE, THERE = (125, 125), (560, 60)


def visited():
    table, hero, _ = two_rooms()
    table.tiles.append(rug := arcade.Sprite(solid(RED), 0.6, 400, 220))
    for hero.position in (THERE, HERE):
        table.update()
    return table, hero, rug, pp.History(table)


def test_a_visit_that_is_undone_is_forgotten(canvas):
    table, hero, rug, history = visited()
    rug.position = 500, 300
    before = canvas.shot(lambda: table.draw(PLAYERS))
    with history.step():
        for hero.position in (THERE, HERE):
            table.update()
    after = canvas.shot(lambda: table.draw(PLAYERS))
    assert_differs(after, before)
    for go, wanted in ((history.undo, before), (history.redo, after)):
        assert go()
        assert_same(canvas.shot(lambda: table.draw(PLAYERS)), wanted)


def test_undo_does_not_show_a_secret_edit_that_was_made_outside_steps(canvas):
    table, _, rug, history = visited()
    before = canvas.shot(lambda: table.draw(PLAYERS))
    with history.step():
        rug.position = 500, 300
    rug.angle = 30
    assert history.undo()
    assert_same(canvas.shot(lambda: table.draw(PLAYERS)), before)
