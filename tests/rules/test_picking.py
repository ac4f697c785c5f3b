"""Picking goes by what is drawn, and by what the viewer may see."""

import arcade
import numpy as np
import pytest
from PIL import Image

import arcade_primeperf as pp

SQUARE = arcade.Texture(Image.new("RGBA", (40, 40), "red"))


def table_of(*places):
    table = pp.Tabletop()
    table.grid = pp.Grid(50)
    table.tokens.extend(pp.Token(SQUARE, 1, x, y) for x, y in places)
    return table


@pytest.mark.parametrize("turn", ["rotate_90", "flip_left_right", "transpose", "rotate_180"])
@pytest.mark.parametrize(("angle", "scale"), [(0, (3, 3)), (37, (4, -2))])
def test_picking_finds_what_is_drawn(canvas, turn, angle, scale):
    image = Image.new("RGBA", (60, 40))
    image.paste("white", (4, 4, 50, 14))
    image.paste("white", (4, 4, 16, 36))
    tokens = pp.TokenList()
    tokens.append(pp.Token(getattr(arcade.Texture(image), turn)(), scale, 320, 240, angle))
    drawn = canvas.shot(tokens, background=(0, 0, 0, 255))[..., 0] > 127
    checked = set()
    for y in range(100, 380, 7):
        for x in range(180, 460, 7):
            if len(np.unique(drawn[y - 4 : y + 5, x - 4 : x + 5])) == 1:
                assert (pp.pick(tokens, (x + 0.5, y + 0.5)) is not None) == drawn[y, x]
                checked.add(drawn[y, x])
    assert checked == {True, False}


def test_picking_follows_order_elevation_moves_and_removal():
    table = table_of((100, 100), (110, 100), (120, 100))
    low, middle, high = table.tokens
    assert pp.pick_all(table, (110, 100)) == [high, middle, low]
    table.tokens.reverse()
    middle.elevation = 5
    assert pp.pick_all(table, (110, 100)) == [middle, low, high]
    middle.center_x, low.scale = 400, 0.1
    assert pp.pick(table, (110, 100)) is high
    high.kill()
    assert pp.pick(table, (110, 100)) is None
    middle.ring, middle.footprint = (0, 0, 255), 200
    assert pp.pick(table, (490, 100)) is middle


def test_players_cannot_pick_what_is_hidden_from_them():
    table = table_of((100, 100))
    table.tokens[0].hidden = True
    table.notes.append(pp.Note("trap", 100, 100, hidden=True))
    table.walls.extend([pp.Wall((95, 100), (105, 100), "secret"), pp.Wall((100, 0), (100, 200))])
    assert pp.pick_all(table, (100, 115)) == [table.notes[0], table.tokens[0], table.walls[0]]
    table.game_master = False
    assert pp.pick_all(table, (100, 115)) == []
    assert pp.pick_box(table.tokens, (0, 0, 200, 200)) == []


def test_players_cannot_pick_what_the_party_does_not_see():
    table = table_of((100, 100), (300, 100))
    table.walls.append(pp.Wall((200, -500), (200, 700), "door"))
    table.notes.append(pp.Note("loot", 300, 200))
    table.party, table.game_master = [table.tokens[0]], False
    spots = (100, 100), (200, 100), (300, 100), (300, 200)
    assert [pp.pick(table, spot) for spot in spots] == [table.tokens[0], table.walls[0], None, None]
    table.walls[0].open = True
    assert [pp.pick(table, spot) for spot in spots[2:]] == [table.tokens[1], table.notes[0]]
