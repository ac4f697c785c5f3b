"""Tokens on adjacent cells hide nothing of one another that matters."""

import numpy as np
import pytest
from pictures import assert_differs, assert_same
from props import LIGHTINGS, changed, dressed_token, extent, having, listed, table_of

import arcade_primeperf as pp

NAMES = ["Grum", "Goblin Archer 12", "Vermithra the Red", "Sir Aldric of the Vale", "Wolf", "Maximiliana"]


@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize("lit", LIGHTINGS)
@pytest.mark.parametrize("step", [1, -1])
def test_every_name_in_a_crowd_can_be_read(canvas, lit, step, on):
    pp.settings.set_all(on)
    tokens = [
        dressed_token(200 + 100 * (n % 3), 300 - 100 * (n // 3), n, name=it) for n, it in enumerate(NAMES)
    ]
    crowd = canvas.shot(table_of(*tokens[::step], lit=lit))
    for token in tokens:
        letters = having(canvas.shot(table_of(token, lit=lit)), (255, 255, 255))
        letters[round(token.center_y) - 50 :] = False
        left, _, right, _ = extent(letters)
        assert token.center_x - 50 <= left and right <= token.center_x + 50
        assert letters.sum() > 20 and having(crowd, (255, 255, 255), 24)[letters].all()


@pytest.mark.parametrize("lit", LIGHTINGS)
def test_a_token_covers_a_door(canvas, lit):
    table = table_of(token := dressed_token(300, 240), lit=lit)
    alone = canvas.shot(table)
    table.walls.append(pp.Wall((300, 100), (300, 380), "door"))
    picture = canvas.shot(table)
    assert_differs(picture, alone)
    assert_same(picture[210:270, 275:325], alone[210:270, 275:325])
    assert pp.pick(table, (300, 240)) is token


@pytest.mark.parametrize("part", ["name", "bar"])
def test_offsets_move_names_and_bars(canvas, part):
    token = pp.Token(center_x=300, center_y=200, footprint=100, name="Grum" * (part == "name"))
    token.bars, token.size = {"hp": pp.Bar(3, 10)} if part == "bar" else {}, (0, 0)
    tokens = listed(pp.TokenList, token)
    before = extent(changed(canvas.shot(tokens)))
    setattr(token, f"{part}_offset", (15, 130))
    assert np.subtract(extent(changed(canvas.shot(tokens))), before).tolist() == [15, 130] * 2
