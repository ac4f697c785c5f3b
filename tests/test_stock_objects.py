"""Arcade's own sprites and lists on a table are saved, copied and undone as ours are."""

import copy
import pickle

import arcade
import numpy as np
import pytest
from everything import Pack, described
from maps import quarters

import arcade_primeperf as pp

ART = arcade.Texture(quarters().convert("RGBA"))


def through_a_file(table, folder):
    pp.save_table(table, folder / "a.table")
    return pp.load_table(folder / "a.table")


@pytest.mark.parametrize(
    "duplicate",
    [
        through_a_file,
        lambda table, _: copy.deepcopy(table),
        lambda table, _: pickle.loads(pickle.dumps(table)),
    ],
    ids=["save", "deepcopy", "pickle"],
)
def test_stock_lists_and_basic_sprites_come_back(duplicate, canvas, tmp_path):
    table, stock = pp.Tabletop(), arcade.SpriteList(use_spatial_hash=True)
    basic, shared = arcade.BasicSprite(ART, (2, 3), 100, 90), arcade.Sprite(ART, 1, 300, 200, 30)
    basic.color, basic.depth, basic.texture = (200, 100, 50, 220), 2, ART.crop(0, 0, 30, 20)
    table.tiles.extend([basic, shared])
    stock.extend([shared, arcade.BasicSprite(ART, 1, 400, 300)])
    table.marks.append(stock)
    table.tokens.append(pp.Token(ART, properties={"home": [shared], "list": stock}))
    table.draw()
    twin = duplicate(table, tmp_path)
    assert described(twin) == described(table)
    assert twin.marks[0][0] is twin.tiles[1] is twin.tokens[0].properties["home"][0] is not shared
    assert twin.tiles[0].hit_box.get_adjusted_points() == basic.hit_box.get_adjusted_points()
    assert arcade.get_sprites_at_point((400, 300), twin.marks[0]) == [twin.marks[0][1]]


def test_a_basic_sprite_is_undone():
    table = pp.Tabletop()
    table.tiles.append(basic := arcade.BasicSprite(ART))
    history = pp.History(table)
    with history.step():
        basic.position = 5, 6
        basic.kill()
    assert history.undo() and list(table.tiles) == [basic] and basic.position == (0, 0)


EDITS = {
    "a key": lambda sprite, earlier: sprite.properties.update(gold=2),
    "a new dict": lambda sprite, earlier: setattr(sprite, "properties", {}),
    "an earlier reference": lambda sprite, earlier: earlier.pop("gold"),
    "a list within": lambda sprite, earlier: earlier["loot"][0]["keys"].append("iron"),
    "an object within": lambda sprite, earlier: setattr(earlier["pack"], "items", None),
    "a first attribute": lambda sprite, earlier: setattr(sprite, "mood", "calm"),
    "velocity": lambda sprite, earlier: setattr(sprite, "change_x", 3),
    "a boundary": lambda sprite, earlier: setattr(sprite, "boundary_top", 3),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("kind", [arcade.Sprite, pp.Token])
def test_an_edit_that_nothing_reports_is_undone(kind, edit):
    table = pp.Tabletop()
    table.tokens.extend(kind(ART) for _ in range(9))
    earlier = (sprite := table.tokens[5]).properties
    earlier.update(gold=1, loot=[{"keys": []}], pack=Pack() if "object" in edit else None)
    history, before = pp.History(table), described(table)
    with history.step():
        EDITS[edit](sprite, earlier)
    after = described(table)
    assert after != before
    assert history.undo() and described(table) == before
    assert history.redo() and described(table) == after


def test_a_value_that_cannot_be_compared_is_undone_and_an_edit_outside_steps_stays():
    table = pp.Tabletop()
    table.tiles.append(tile := arcade.Sprite(ART))
    tile.properties["heights"] = old = np.zeros(3)
    history = pp.History(table)
    tile.properties["seen"] = True
    with history.step():
        tile.properties["heights"] = np.ones(3)
    assert history.undo() and tile.properties["heights"] is old and tile.properties["seen"]
