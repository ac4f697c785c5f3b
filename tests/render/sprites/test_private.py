"""What the game master is shown of tokens, doors and notes, and players are not."""

import arcade
import pytest
from pictures import assert_differs, assert_same
from props import LIGHTINGS, dressed_token, listed, solid, table_of

import arcade_primeperf as pp

pytestmark = pytest.mark.usefixtures("driver")
MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)


def mark(sprite, flag):
    setattr(sprite, flag, True)
    sprite._master_marks = frozenset({flag})


EDITS = {
    "private name": lambda table: setattr(table.tokens[1], "name", "The king in disguise"),
    "private bar": lambda table: setattr(table.tokens[1].bars["hp"], "value", 10),
    "number of private bars": lambda table: table.tokens[1].bars.clear(),
    "selection": lambda table: mark(table.tokens[2], "selected"),
    "hover": lambda table: mark(table.tokens[2], "hovered"),
    "hover on a note": lambda table: mark(table.notes[0], "hovered"),
    "hover on a door": lambda table: mark(table.walls[0], "hovered"),
    "lock": lambda table: setattr(table.walls[0], "locked", True),
    "wall": lambda table: table.walls.append(pp.Wall((50, 50), (300, 60), "invisible")),
}


def make_table(lit="day"):
    private = {"private_name": True, "private_bars": True}
    tokens = dressed_token(100, 240, **private), dressed_token(250, 240, 1, **private)
    table = table_of(*tokens, dressed_token(400, 240, 2, name_display="hover"), lit=lit)
    table.tiles.append(arcade.Sprite(solid((150, 130, 100)), (6.4, 4.8), 320, 240))
    table.walls.append(pp.Wall((100, 420), (200, 420), "door"))
    table.notes.append(pp.Note("Well", 400, 400))
    return table


def shot(canvas, table, viewpoint):
    return canvas.shot(lambda: table.draw(viewpoint))


@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize("has_party", [True, False])
@pytest.mark.parametrize("edit", EDITS)
def test_only_the_game_master_sees_the_edit(canvas, edit, has_party, on):
    pp.settings.set_all(on)
    table = make_table()
    table.party = [table.tokens[0]] if has_party else None
    players, master = shot(canvas, table, PLAYERS), shot(canvas, table, MASTER)
    EDITS[edit](table)
    assert_differs(shot(canvas, table, MASTER), master)
    assert_same(shot(canvas, table, PLAYERS), players, within=0)


@pytest.mark.parametrize("lit", LIGHTINGS)
def test_a_party_is_shown_its_own_private_names_and_bars(canvas, lit):
    table, twin = make_table(lit), make_table(lit)
    for members in ([0], [1], [0, 1], [2], [0]):
        for each in (table, twin):
            each.party = [each.tokens[place] for place in members]
        for place, token in enumerate(twin.tokens[:2]):
            model = dressed_token(0, 0, place)
            token.private_name = token.private_bars = False
            token.name = model.name if place in members else ""
            token.bars = {name: pp.Bar(bar.value, 10) for name, bar in model.bars.items() if place in members}
        assert_same(shot(canvas, table, PLAYERS), shot(canvas, twin, PLAYERS), within=1)


def test_lists_drawn_alone_keep_the_same_secrets(canvas):
    def lists(token, wall):
        made = listed(pp.TokenList, token), listed(pp.WallList, wall)
        for each in made:
            each.game_master = False
        return made

    secret = dressed_token(100, 100, private_name=True, private_bars=True)
    picture = canvas.shot(*lists(secret, pp.Wall((200, 200), (400, 200), "door", locked=True)))
    plain = lists(dressed_token(100, 100, name="", bars={}), pp.Wall((290, 200), (310, 200), "door"))
    assert_same(picture, canvas.shot(*plain), within=0)
