"""Undo and redo."""

import gc
import random
import weakref
from contextlib import ExitStack
from dataclasses import dataclass

import arcade
import pytest
from maps import save_animation
from pictures import assert_same
from random_edits import PLAYERS, edit_at_random, pictures, played_table
from rooms import SQUARE, two_rooms

import arcade_primeperf as pp
from arcade_primeperf.rules import snapshots

FAR_ROOM = [(400, 50), (600, 50), (600, 300), (400, 300)]


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_undone_give_each_earlier_picture_and_redone_each_later_one(canvas, seed):
    table, chance = played_table(), random.Random(seed)
    history, seen = pp.History(table), [pictures(canvas, table)]
    for _ in range(8):
        with history.step():
            table.darkness = chance.uniform(0.5, 1)  # so that no step is empty
            for _ in range(chance.randrange(1, 14)):
                edit_at_random(table, chance)
                if chance.random() < 0.1:
                    pictures(canvas, table)
        seen.append(pictures(canvas, table))
    for go, expected in ((history.undo, seen[-2::-1]), (history.redo, seen[1:])):
        for wanted in expected:
            assert go()
            for picture, same in zip(pictures(canvas, table), wanted, strict=True):
                assert_same(picture, same)
        assert not go()


def test_steps_nest_span_calls_and_are_dropped_when_empty():
    table, hero, orc = two_rooms()
    history, held = pp.History(table), ExitStack()
    held.enter_context(history.step())
    orc.name = "Orc"
    with history.step():
        orc.center_x = 500
    assert not history.undo()
    held.close()
    with history.step():
        orc.name = "For a moment"
        orc.name = "Orc"
        hero.selected = orc.hovered = True
    assert history.undo()
    assert (orc.name, orc.center_x, hero.selected) == ("", 475, True)
    assert (history.can_undo, history.can_redo) == (False, True)


def test_time_that_passes_is_no_edit(tmp_path):
    table = played_table()
    imp = save_animation(tmp_path / "imp.gif")
    table.tokens.extend([pp.AnimatedToken(imp), pp.Token(imp)])
    table.tiles.append(pp.AnimatedTile(imp))
    table.overlays.append(numbers := pp.FloatingNumbers())
    history = pp.History(table)
    with history.step():
        numbers.add(3, (0, 0))
        table.update(0.15)
    assert not history.can_undo


def test_a_new_step_ends_redo_and_the_limit_drops_the_oldest():
    table, _, orc = two_rooms()
    history = pp.History(table, limit=2)
    for name in "abc":
        with history.step():
            orc.name = name
    while history.undo():
        pass
    assert orc.name == "a"
    with history.step():
        orc.name = "d"
    assert not history.redo()


def test_a_step_that_raises_can_be_undone():
    table, _, orc = two_rooms()
    history = pp.History(table)
    with pytest.raises(TypeError), history.step():
        orc.kill()
        orc.name = 3
    assert history.undo() and orc in table.tokens


def test_what_changes_outside_steps_is_left_alone():
    table, hero, orc = two_rooms()
    history = pp.History(table)
    with history.step():
        orc.center_x = 500
        table.marks.append(pp.CircleTemplate((0, 0), 10))
        table.fog.reveal([(400, 50), (450, 50), (450, 100), (400, 100)])
    orc.name = "Orc"
    table.marks.append(later := pp.CircleTemplate((0, 0), 20))
    table.tokens.append(third := pp.Token(SQUARE))
    table.fog.reveal([(460, 50), (500, 50), (500, 100), (460, 100)])
    history.undo()
    assert (orc.center_x, orc.name, table.marks, list(table.tokens)) == (
        475,
        "Orc",
        [later],
        [hero, orc, third],
    )
    assert [table.fog.is_explored((x, 75)) for x in (425, 480)] == [False, True]


@pytest.mark.parametrize("party_is_the_tables", [True, False])
def test_what_a_move_explored_is_forgotten_with_it(canvas, party_is_the_tables):
    table, hero, _ = two_rooms()
    table.party = [hero] if party_is_the_tables else None
    players = PLAYERS if party_is_the_tables else pp.Viewpoint(party=[hero])
    history = pp.History(table)
    before = canvas.shot(lambda: table.draw(players))
    with history.step():
        hero.position = 500, 200
    after = canvas.shot(lambda: table.draw(players))
    assert table.fog.is_explored((550, 60))
    history.undo()
    assert_same(canvas.shot(lambda: table.draw(players)), before)
    assert not table.fog.is_explored((550, 60))
    history.redo()
    assert_same(canvas.shot(lambda: table.draw(players)), after)


def test_a_games_own_data_is_undone_in_place():
    class Hero(pp.Token):
        def __init__(self):
            super().__init__(SQUARE)
            self.gold, self.pack = 3, ["rope"]

    table, _, orc = two_rooms()
    table.tokens.append(hero := Hero())
    orc.properties["loot"] = {"gems": 1}
    history, pack = pp.History(table), hero.pack
    edits = [
        lambda: setattr(hero, "gold", 9),
        lambda: setattr(hero, "curse", True),
        lambda: pack.append("key"),
        lambda: orc.properties["loot"].update(gems=2, keys=1),
    ]
    for edit in edits:
        with history.step():
            edit()
    assert all(history.undo() for _ in edits)
    assert (hero.gold, hero.pack, hasattr(hero, "curse")) == (3, ["rope"], False)
    assert hero.pack is pack and orc.properties == {"loot": {"gems": 1}}


def test_a_layer_that_is_a_dataclass_is_undone():
    @dataclass
    class Hud(pp.Layer):
        score: int = 0

    table = pp.Tabletop()
    table.overlays.append(hud := Hud())
    history = pp.History(table)
    with history.step():
        hud.score = 5
        table.overlays.clear()
    assert history.undo() and table.overlays[0] is hud and hud.score == 0


def test_ground_explored_outside_steps_stays_explored():
    table, hero, orc = two_rooms()
    history = pp.History(table)
    with history.step():
        orc.name = "Orc"
    for hero.position in ((500, 200), hero.position):  # noqa: B020
        table.update()
    assert history.undo() and table.fog.is_explored((550, 60))


def test_an_object_that_was_edited_off_the_table_comes_back_as_it_left():
    table, _, orc = two_rooms()
    history = pp.History(table)
    with history.step():
        orc.name = "Dying"
        orc.kill()
    with history.step():
        orc.position = 0, 0
        table.tokens.insert(0, orc)
    assert history.undo() and history.undo()
    assert (orc.position, orc.name, table.tokens.index(orc)) == ((475, 125), "", 1)


def test_a_cleared_or_replaced_list_returns():
    table, hero, orc = two_rooms()
    history, walls = pp.History(table), table.walls
    with history.step():
        table.tokens.clear()
        table.walls = pp.WallList()
    history.undo()
    assert list(table.tokens) == [hero, orc] and table.walls is walls
    assert not table.sees(hero, orc)


@pytest.mark.parametrize("edit", [lambda orc: setattr(orc, "center_x", 3), arcade.Sprite.kill])
def test_a_step_reads_as_many_objects_on_a_large_table_as_on_a_small_one(monkeypatch, edit):
    def reads(crowd):
        table, _, orc = two_rooms()
        table.tokens.extend(pp.Token(SQUARE, 1, 400, n, bars={"hp": pp.Bar(1, 2)}) for n in range(crowd))
        table.walls.extend(pp.Wall((900, n), (950, n)) for n in range(crowd))
        for token in table.tokens:
            token.properties["level"] = 1
        history, read, contents_of = pp.History(table), [], snapshots.contents_of
        with monkeypatch.context() as patch:
            patch.setattr(snapshots, "contents_of", lambda thing: read.append(thing) or contents_of(thing))
            with history.step():
                edit(orc)
            assert history.undo() and history.redo()
        return len(read)

    assert reads(500) == reads(2)


def test_a_history_keeps_alive_only_what_it_could_bring_back():
    table, _, _ = two_rooms()
    history = pp.History(table)
    table.tokens.append(bullet := pp.Token(SQUARE))
    with history.step():
        pass
    bullet.kill()
    gone, bullet = weakref.ref(bullet), None
    with history.step():
        pass
    gc.collect()
    assert gone() is None
