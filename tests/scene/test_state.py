"""`copy`, `deepcopy`, `pickle` and `repr`, and the description that they share."""

import copy
import pickle
from inspect import getmembers, isclass

import arcade
import pytest
from everything import Hero, described, full_table
from pictures import assert_differs, assert_same
from props import dressed_token, solid
from random_edits import pictures

import arcade_primeperf as pp
from arcade_primeperf import api
from arcade_primeperf.scene.state import Stateful, attributes_of, blank, own_attributes

WAYS = pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
)


def things(table):
    lists = table.tiles, table.tokens, table.walls, table.notes, table.lights, table.roofs
    sprites = [sprite for sprites in lists for sprite in sprites if isinstance(sprite, Stateful)]
    parts = table.grid, table.fog, table.tokens[0].bars["hp"], pp.Viewpoint(party=table.party)
    return [table, *lists, *sprites, *parts, *table.weather, *table.marks, *table.overlays]


@WAYS
def test_every_object_has_an_equal_copy(tmp_path, duplicate):
    for thing in things(full_table(tmp_path)):
        twin = duplicate(thing)
        assert twin is not thing and not getattr(twin, "sprite_lists", None)
        if duplicate is copy.copy:  # what it refers to still refers to the original
            assert repr(twin) == repr(thing)
        else:
            assert described(twin) == described(thing)


@WAYS
def test_a_copy_of_a_table_draws_the_same_and_goes_its_own_way(canvas, tmp_path, duplicate):
    table = full_table(tmp_path)
    before = pictures(canvas, table)
    twin = duplicate(table)
    for picture, same in zip(pictures(canvas, twin), before, strict=True):
        assert_same(picture, same)
    unchanged = described(table)
    twin.tiles[0].center_x += 50
    twin.tokens[0].position = 500, 200
    twin.fog.reveal([(0, 0), (640, 0), (640, 480)])
    assert_differs(pictures(canvas, twin)[1], before[1])
    assert described(table) == unchanged


@WAYS
@pytest.mark.parametrize(
    "edit",
    [
        lambda token: setattr(token.bars["hp"], "value", 10),
        lambda token: token.effects.add("stunned"),
        lambda token: setattr(token.light, "dim", 20),
        lambda token: setattr(token, "center_x", 250),
    ],
)
def test_a_copy_of_a_listed_token_is_live_and_independent(canvas, duplicate, edit):
    first, second = pp.Tabletop(), pp.Tabletop()
    first.darkness = second.darkness = 0.7
    first.tokens.append(orc := dressed_token(300, 200, light=pp.Light(dim=150)))
    before = canvas.shot(first)
    second.tokens.append(twin := duplicate(orc))
    assert_same(canvas.shot(second), before)
    edit(twin)
    twin.properties["cursed"] = True
    assert_differs(canvas.shot(second), before)
    assert_same(canvas.shot(first), before)
    assert orc.properties == {}


@WAYS
def test_copies_of_bars_and_effects_belong_to_no_token(duplicate):
    orc = dressed_token(0, 0)
    bars, effects = duplicate(orc.bars), duplicate(orc.effects)
    orc.effects.add("stunned")
    effects.discard("prone")
    del orc.bars["mana"]
    assert (list(effects), list(orc.effects)) == (["poisoned"], ["poisoned", "prone", "stunned"])
    assert list(bars) == ["hp", "mana"]


def test_a_copy_of_the_fog_can_be_put_back():
    table = pp.Tabletop()
    table.bounds = 0, 0, 200, 100
    kept = copy.copy(table.fog)
    table.fog.reveal([(0, 0), (50, 0), (50, 50)])
    table.fog = kept
    assert not kept.is_explored((40, 10)) and kept.image().size == (1024, 512)


def test_copies_share_art_but_not_an_id():
    orc = pp.Token(solid())
    orc.guid = "orc"
    orc.properties["portrait"] = solid()
    twin = copy.deepcopy(orc)
    assert twin.texture is orc.texture and twin.properties["portrait"] is orc.properties["portrait"]
    assert (twin.guid, pickle.loads(pickle.dumps(orc)).guid) == (None, "orc")


def test_a_subclass_keeps_its_class_and_its_data():
    hero = Hero(5)
    twin = copy.deepcopy(hero)
    twin.pack.items.append("key")
    assert (type(twin), twin.gold, hero.pack.items) == (Hero, 5, ["rope"])


def test_repr_has_what_differs_from_a_blank_one():
    assert repr(pp.Wall((0, 0), (5, 0), "door")) == "Wall(ends=((0.0, 0.0), (5.0, 0.0)), kind='door')"
    assert repr(pp.Token(name="Orc", center_x=3)) == "Token(name='Orc', position=(3, 0.0))"
    assert repr(pp.Grid(50)) == "Grid(size=50)"


# What follows from other attributes, or is no state of the object.
NOT_STATE = """
    alpha rgb center_x center_y left right top bottom width height scale_x scale_y radians change_x change_y
    start end pymunk version ctx alpha_normalized color color_normalized darkness captions
    animation time playing
"""


@pytest.mark.parametrize("kind", [k for k in vars(api).values() if isclass(k) and issubclass(k, Stateful)])
def test_each_public_attribute_is_described(kind):
    new = blank(kind)
    settable = {name for name, value in getmembers(kind) if getattr(value, "fset", None)}
    left_out = {name for name in settable | vars(new).keys() if name[0] != "_"} - attributes_of(new).keys()
    derived = {*NOT_STATE.split(), *vars(arcade.SpriteList(lazy=True))}
    if issubclass(kind, (pp.Wall, pp.Light, pp.Note)):
        derived |= {"texture", "position", "angle", "scale", "size", "hit_box"}
    assert left_out <= derived


def test_nothing_of_ours_is_taken_for_a_games_own(canvas, tmp_path):
    table = full_table(tmp_path)
    table.overlays.append(plain := arcade.SpriteList(lazy=True))
    plain.append(arcade.Sprite(solid()))
    pictures(canvas, table)
    canvas.shot(table, table.tokens, table.lights)
    assert [type(thing) for thing in [*things(table), plain] if own_attributes(thing)] == [Hero]
