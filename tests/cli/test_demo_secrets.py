"""What the demo's party does not see changes neither its blue cells nor its panels."""

import pytest

from demo_game.rules.events import Told
from demo_game.view import KeepView


@pytest.fixture
def view(window):
    view = KeepView(window, seed=0, autoplay=False)
    window.show_view(view)
    settle(view)
    yield view
    window.hide_view()


def settle(view):
    view.commander.stand_down()
    while not view.commander.is_listening:
        view.on_update(0.1)


def shown(view):
    settle(view)
    commander, rulers = view.commander, []
    for cell in sorted(commander._reach.cells):
        commander.point_at(None, view.table.grid.center(cell))
        rulers.append((commander._ruler.points, commander.caption))
    view.hud._build(view.window, None, False)
    return commander._reach.cells, rulers, list(view.hud.easel.sign._marks)


def put(view, one, cell):
    one.cell = cell
    view.stage.tokens[one].position = one.middle()


def unseen_cell(view):
    """In reach, far enough for a walk, and with the cook on it unseen."""
    cook, moves = view.fight.named["Cook"], view.fight.moves()
    home = cook.cell
    for cell in reversed(moves):
        put(view, cook, cell)
        is_hidden = not view.stage.is_seen(cook)
        put(view, cook, home)
        if is_hidden:
            return cell
    raise AssertionError("the party sees all that it can reach")


def test_an_unseen_foe_leaves_no_gap_no_portrait_and_no_line(view):
    before, cook = shown(view), view.fight.named["Cook"]
    put(view, cook, unseen_cell(view))
    cook.awake = True
    view.fight.events.append(Told("Cook wakes!", "bad", cook, "!"))
    assert shown(view) == before


def test_a_walk_stops_short_of_an_unseen_foe(view):
    hero, cell = view.fight.current, unseen_cell(view)
    put(view, view.fight.named["Cook"], cell)
    settle(view)
    path, steps = view.commander._moves[cell], hero.steps
    view.commander.click(None, view.table.grid.center(cell))
    assert (hero.cell, hero.steps) == (path[-2], steps - len(path) + 2)


def test_a_door_that_moves_unseen_is_planned_by_as_it_was(view):
    for door in list(filter(view.table.party_sees, view.fight.doors)):
        door.open = True  # onto rooms that have more
    view.fight.current.steps = 30
    settle(view)
    before = view.commander._reach.cells
    unseen = [door for door in view.fight.doors if not view.table.party_sees(door)]
    real = set(view.fight.moves())
    for door in unseen:
        door.open = True
    assert set(view.fight.moves()) > real
    settle(view)
    assert view.commander._reach.cells == before


def test_a_walk_stops_at_a_door_that_was_shut(view):
    fight, hero = view.fight, view.fight.current
    path = next(path for cell, path in fight.moves().items() if cell[1] < 3)  # out through the gate
    for door in fight.doors:
        door.open = False
    assert not fight.follow(path) and hero.cell in path[:-1] and hero.cell[1] >= 3
