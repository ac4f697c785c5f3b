"""What is not a sprite refuses an attribute that it does not have, and checks those that it does."""

from inspect import isclass

import arcade
import pytest

import arcade_primeperf as pp
from arcade_primeperf import api

ARGUMENTS = {
    "Bar": lambda: (1, 2),
    "CameraController": lambda: (arcade.Camera2D(),),
    "CircleTemplate": lambda: ((0, 0), 1),
    "SquareTemplate": lambda: ((0, 0), 1),
    "ConeTemplate": lambda: ((0, 0), 1),
    "Controls": lambda: (pp.Tabletop(), arcade.Camera2D()),
    "Grid": lambda: (1,),
    "Highlight": lambda: (pp.Grid(1),),
    "History": lambda: (pp.Tabletop(),),
    "LightBridge": lambda: ((0, 0), (1, 1)),
    "LineTemplate": lambda: ((0, 0), 1),
    "Reach": lambda: ({}, {}),
    "Template": lambda: ((0, 0),),
}
CLASSES = [
    name
    for name, kind in vars(api).items()
    if isclass(kind) and not issubclass(kind, (arcade.BasicSprite, Exception))
]
ARCADES = vars(arcade.SpriteList(lazy=True))


@pytest.fixture(params=CLASSES)
def made(request, window):
    made = getattr(pp, request.param)(*ARGUMENTS.get(request.param, tuple)())
    yield made
    if isinstance(made, (pp.Controls, pp.CameraController)):
        made.remove()


def test_an_unknown_attribute_is_refused(made):
    with pytest.raises(AttributeError, match="colour"):
        made.colour = 1


def test_each_known_attribute_is_checked(made):
    for name in [name for name in getattr(made, "__dict__", ()) if name[0] != "_" and name not in ARCADES]:
        before = getattr(made, name)
        if name != "version":
            with pytest.raises((TypeError, ValueError), match=name):
                setattr(made, name, object())
        assert getattr(made, name) is before


def test_what_is_handed_out_refuses_them_too(window):
    token, installed = pp.Token(), pp.install(window)
    installed.remove()
    for held in (token.bars, token.effects, pp.settings, pp.counters, pp.overlay, installed):
        with pytest.raises(AttributeError, match="colour"):
            held.colour = 1


def test_the_error_suggests_the_nearest_name():
    with pytest.raises(AttributeError, match="no attribute 'gamemaster'; did you mean 'game_master'"):
        pp.Tabletop().gamemaster = False


@pytest.mark.parametrize("base", [pp.Layer, pp.Rain, pp.Ruler, pp.Tabletop, pp.TokenList, pp.Viewpoint])
def test_a_games_subclass_sets_its_own(base):
    own = type("Own", (base,), {})()
    own.score = 3
    assert own.score == 3


@pytest.mark.parametrize("name", ["game_master", "pixelated", "show_icons", "show_lines"])
def test_a_lists_flags_are_checked(name):
    sprites = pp.WallList() if name == "show_lines" else pp.LightList()
    with pytest.raises(TypeError, match=f"{name} must be True or False"):
        setattr(sprites, name, None)


@pytest.mark.parametrize("value", [pp.Rain(), [pp.Rain], [None], "rain", arcade.SpriteList(lazy=True)])
def test_a_table_takes_only_lists_of_layers(value):
    table, kept = pp.Tabletop(), [pp.Rain()]
    table.weather = kept
    with pytest.raises(TypeError, match="weather must be"):
        table.weather = value
    assert table.weather is kept
