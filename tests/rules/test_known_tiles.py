"""Remembered ground shows its tiles as they were last seen."""

import copy
import pickle
from random import Random

import arcade
import numpy as np
import pytest
from pictures import assert_differs, assert_same
from props import BLUE, GREEN, RED, blob, solid
from rooms import MASTER, PLAYERS, two_rooms

import arcade_primeperf as pp
from arcade_primeperf.geometry.spans import polygon_spans

HERE, THERE = (125, 125), (560, 60)
FAR_ROOM = [(300, 0), (650, 0), (650, 370), (300, 370)]


def visited(name="tiles"):
    """The party has been in the far room, which has a rug and a hidden pit, and has come back."""
    table, hero, _ = two_rooms()
    table.tiles[0] = arcade.Sprite(solid((90, 140, 60)), (6.5, 5), 325, 250)
    rug, pit = arcade.Sprite(solid(RED), 0.6, 400, 220), arcade.Sprite(solid(BLUE), 0.4, 430, 240)
    pit.visible = False
    getattr(table, name).extend([rug, pit])
    for hero.position in (THERE, HERE):
        table.update()
    return table, hero, rug, pit


def shot(canvas, table, viewpoint=PLAYERS):
    return canvas.shot(lambda: table.draw(viewpoint))


def afresh(table):
    """With the same fog, and every tile known as it is now."""
    fresh = copy.deepcopy(table)
    fresh.fog.restore(table.fog.image())
    return fresh


EDITS = {
    "show": lambda sprites, rug, pit: setattr(pit, "visible", True),
    "move": lambda sprites, rug, pit: setattr(rug, "position", (500, 300)),
    "turn": lambda sprites, rug, pit: setattr(rug, "angle", 30),
    "tint": lambda sprites, rug, pit: setattr(rug, "color", (90, 90, 90)),
    "retexture": lambda sprites, rug, pit: setattr(rug, "texture", blob(GREEN)),
    "kill": lambda sprites, rug, pit: (rug.kill(), pit.kill()),
    "add": lambda sprites, rug, pit: sprites.append(arcade.Sprite(solid(BLUE), 0.5, 560, 300)),
}


@pytest.mark.parametrize("name", ["tiles", "roofs"])
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_out_of_sight_shows_once_the_party_returns(canvas, name, edit):
    table, hero, rug, pit = visited(name)
    before, masters = shot(canvas, table), shot(canvas, table, MASTER)
    EDITS[edit](getattr(table, name), rug, pit)
    assert_same(shot(canvas, table), before, within=0)
    assert pp.counters.bytes_uploaded == 0
    assert_differs(shot(canvas, table, MASTER), masters)
    for hero.position in (THERE, HERE):
        table.update()
    assert_differs(after := shot(canvas, table), before)
    assert_same(after, shot(canvas, afresh(table)))


def test_a_tile_that_moves_into_view_is_still_remembered_where_it_was(canvas):
    table, _, rug, _ = visited()
    before, rug.position = shot(canvas, table), (200, 220)
    after = shot(canvas, table)
    assert_same(after[:, 300:], before[:, 300:], within=0)
    assert tuple(after[225, 210]) == RED


def test_a_stand_in_stays_over_a_new_background(canvas):
    table, _, rug, _ = visited()
    before = shot(canvas, table)
    rug.kill()
    table.update()
    table.tiles.pop(0)
    table.tiles.insert(0, arcade.Sprite(solid((90, 140, 60)), (6.5, 5), 325, 250))
    assert_same(shot(canvas, table), before)


def test_a_tile_at_the_maps_edge_is_remembered_while_it_is_out_of_the_list(canvas):
    table, hero, _ = two_rooms()
    table.walls[0].end = 300, 5000
    table.tiles[0] = arcade.Sprite(solid(GREEN), (3, 5), 150, 250)
    table.tiles.append(edge := arcade.Sprite(solid(RED), (3, 5), 450, 250))
    for hero.position in (THERE, HERE):
        before = shot(canvas, table)
    edge.kill()
    assert_same(shot(canvas, table), before)
    table.tiles.append(edge)
    assert_same(shot(canvas, table), before)


def test_in_the_dark_a_line_of_sight_is_not_enough(canvas):
    table, hero, _, pit = visited()
    table.darkness, hero.position = 1, THERE
    before, pit.visible = shot(canvas, table), True
    assert_same(shot(canvas, table), before, within=0)
    table.lights.append(pp.Light(*pit.position, bright=80))
    assert shot(canvas, table)[240, 430, 2] > 200


@pytest.mark.parametrize("how", ["reveal", "restore", "clear"])
def test_the_game_master_can_bring_it_up_to_date(canvas, how):
    table, _, _, pit = visited()
    pit.visible = True
    table.update()
    if how == "clear":
        table.fog.clear()
    table.fog.restore(table.fog.image()) if how == "restore" else table.fog.reveal(FAR_ROOM)
    red, _, blue = shot(canvas, table)[240, 430]
    assert blue > red + 40


def test_a_map_that_comes_after_its_fog_is_known(canvas):
    table, *_ = visited()
    table.bounds = table.extent()
    late = afresh(table)
    tiles = list(late.tiles)
    late.tiles = pp.TileList()
    late.update()
    late.tiles.extend(tiles)
    assert_same(shot(canvas, late), shot(canvas, table))


def saved(table, folder):
    pp.save_table(table, folder / "night.table")
    return pp.load_table(folder / "night.table")


@pytest.mark.parametrize("name", ["tiles", "roofs"])
@pytest.mark.parametrize("how", ["save", "deepcopy", "pickle"])
def test_what_is_remembered_is_saved_and_copied(canvas, tmp_path, name, how):
    table, _, rug, pit = visited(name)
    before = shot(canvas, table)
    pit.visible, rug.texture = True, blob(GREEN)
    twin = saved(table, tmp_path) if how == "save" else copy.deepcopy(table)
    twin = pickle.loads(pickle.dumps(table)) if how == "pickle" else twin
    getattr(twin, name)[-1].angle = 45
    assert_same(shot(canvas, twin), before)
    twin.party[0].position = THERE
    assert_same(shot(canvas, twin), shot(canvas, afresh(twin)))


@pytest.mark.parametrize("seed", range(2))
def test_ground_in_sight_is_never_out_of_date(canvas, seed):
    dice, (table, hero, _, _) = Random(seed), visited()
    table.grid, table.darkness, hero.darkvision = None, seed % 2, 170
    points = [(x, y) for x in range(3, 640, 7) for y in range(3, 480, 7)]
    for _ in range(25):
        for _ in range(dice.randrange(4)):
            tile = arcade.Sprite(solid(dice.choice([RED, GREEN, BLUE])), dice.uniform(0.01, 1.2))
            if len(table.tiles) > 4 and dice.random() < 0.7:
                tile = dice.choice(table.tiles[1:])
            else:
                table.tiles.insert(dice.randint(1, len(table.tiles)), tile)
            tile.position, tile.angle = (dice.uniform(-30, 670), dice.uniform(-30, 510)), dice.choice([0, 25])
            if dice.random() < 0.2:
                tile.kill()
        hero.position = dice.choice([hero.position, (dice.uniform(0, 640), dice.uniform(0, 480))])
        kept, fresh = shot(canvas, table), shot(canvas, afresh(table))
        stale = [(x, y) for x, y in points if abs(kept[y, x] - fresh[y, x]).max() > 2]
        assert not any(table.party_sees(point) for point in stale)


def test_spans_touch_the_boxes_that_hold_one_of_their_texels():
    spans = polygon_spans(np.array([(2.0, 1), (30, 6), (9, 25)]), (-50, -50, 50, 50))
    corners = np.random.default_rng(0).integers(-8, 36, (400, 2))
    boxes = np.hstack([corners, corners + np.random.default_rng(1).integers(1, 9, (400, 2))])
    expected = [spans.holds(np.mgrid[a:c, b:d].reshape(2, -1).T).any() for a, b, c, d in boxes]
    assert spans.touch(boxes.astype(float)).tolist() == expected
    assert 50 < sum(expected) < 350
