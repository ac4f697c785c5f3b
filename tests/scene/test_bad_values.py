"""A bad value raises at the line that set it, or draws sensibly. Either way the scene still draws."""

import math
import re

import arcade
import numpy as np
import pytest
from pictures import assert_differs, assert_same
from PIL import Image
from props import GREEN, blob, changed, dressed_token, extent, furnished_table, having, listed, solid, texture

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

NAN, INF = math.nan, math.inf
OBJECTS = {
    "token": lambda table: table.tokens[0],
    "bar": lambda table: table.tokens[0].bars["hp"],
    "wall": lambda table: table.walls[1],
    "note": lambda table: table.notes[0],
    "light": lambda table: table.lights[0],
    "tokens": lambda table: table.tokens,
    "walls": lambda table: table.walls,
    "grid": lambda table: table.grid,
    "table": lambda table: table,
    "settings": lambda _: pp.settings,
}
REFUSED = [  # and a part of what the message must say is allowed
    ("token.name", 7, "string"),
    ("token.ring", "red", "0 to 255"),
    ("token.ring", (300, 0, 0), "0 to 255"),
    ("token.ring_background", (NAN, 0, 0), "0 to 255"),
    ("token.elevation", INF, "finite"),
    ("token.elevation", "10", "number"),
    ("token.elevation", 10**400, "finite"),
    ("token.footprint", -5, "above 0"),
    ("token.overlay", "ded", "dead"),
    ("token.disposition", "angry", "hostile"),
    ("token.name_display", "sometimes", "hover"),
    ("token.selected", "yes", "True or False"),
    ("token.selected", np.zeros(2), "True or False"),
    ("token.effects", "prone", "collection"),
    ("token.effects", None, "collection"),
    ("token.bars", [1], "mapping"),
    ("token.on_draw_interface", 3, "function"),
    ("bar.value", NAN, "finite"),
    ("bar.maximum", -1, "at least 0"),
    ("bar.color", (1, 2), "3 or 4"),
    ("wall.kind", "portal", "ethereal"),
    ("wall.start", 5, "pair"),
    ("wall.thickness", 0, "above 0"),
    ("note.text", None, "string"),
    ("note.icon", "pin", "note"),
    ("light.animation", "disco", "torch"),
    ("light.dim", -1, "at least 0"),
    ("tokens.cell_size", 0, "above 0"),
    ("walls.door_icon_size", -1, "at least 0"),
    ("grid.size", 0, "above 0"),
    ("table.darkness", 1.5, "0 to 1"),
    ("table.grid", 100, "Grid"),
    ("settings.illumination_scale", 0, "0.1 to 1"),
]


@pytest.mark.parametrize(("path", "value", "allowed"), REFUSED, ids=lambda part: str(part)[:24])
def test_it_is_refused_by_name_and_nothing_is_lost(canvas, path, value, allowed):
    table, (kind, name) = furnished_table(), path.split(".")
    before = canvas.shot(table)
    with pytest.raises((TypeError, ValueError)) as refusal:
        setattr(OBJECTS[kind](table), name, value)
    assert all(part in str(refusal.value) for part in (name, repr(value), allowed)), refusal.value
    assert_same(canvas.shot(table), before, within=0)


def test_a_bad_member_spoils_no_collection():
    token = dressed_token(0, 0)
    for message, refused in (
        ("poisoned.*'sleepy'", lambda: token.effects.update(["dead", "sleepy"])),
        ("collection.*'dead'", lambda: token.effects.update("dead")),
        (r"bars\['hp'\] must be a Bar.*12", lambda: token.bars.update(hp=12)),
    ):
        with pytest.raises((TypeError, ValueError), match=message):
            refused()
    assert (list(token.effects), token.bars["hp"].value) == (["poisoned", "prone"], 3)


def test_a_misspelt_setting_is_refused():
    with pytest.raises(AttributeError, match=r"'hull_mesh'.*hull_meshes"):
        pp.settings.hull_mesh = False


MAKERS = {
    "Token": lambda **keywords: pp.Token(blob(), **keywords),
    "Wall": lambda **keywords: pp.Wall((0, 0), (9, 9), **keywords),
    "Note": pp.Note,
    "Light": pp.Light,
}


@pytest.mark.parametrize("kind", MAKERS)
def test_a_keyword_takes_effect_or_is_refused(kind):
    made = MAKERS[kind](alpha=0, visible=False, depth=3, change_x=2)
    assert (made.alpha, made.visible, made.depth, made.change_x) == (0, False, 3, 2)
    with pytest.raises(TypeError, match=f"{kind} has no keyword 'hoverd'.*hovered"):
        MAKERS[kind](hoverd=True)


@pytest.mark.parametrize(
    ("kind", "wrong"),
    [
        (pp.TileList, "floor.png"),
        (pp.TokenList, None),
        (pp.WallList, arcade.Sprite()),
        (pp.NoteList, pp.Light()),
        (pp.LightList, pp.Note()),
    ],
)
def test_the_wrong_type_in_a_list(kind, wrong):
    table = furnished_table()
    sprites = getattr(table, kind.__name__.lower().replace("list", "s"))
    before = list(sprites)
    for refused in (sprites.append, lambda it: sprites.insert(0, it), lambda it: sprites.__setitem__(0, it)):
        with pytest.raises(TypeError, match=f"{kind.__name__} holds.*{re.escape(repr(wrong))}"):
            refused(wrong)
    assert list(sprites) == before


@pytest.mark.parametrize("layer", ["tiles", "tokens", "walls", "notes", "lights"])
@pytest.mark.parametrize("name", ["center_x", "angle", "width"])
@pytest.mark.parametrize("value", [NAN, INF, 1e30])
def test_a_sprite_that_is_nowhere_harms_nothing_else(canvas, layer, name, value):
    """These are arcade's own attributes, which take anything."""
    table = furnished_table()
    sprite, before = getattr(table, layer)[1], canvas.shot(table)
    was = sprite.position, sprite.angle, sprite.size
    setattr(sprite, name, value)
    assert_differs(canvas.shot(table), canvas.shot(), pixels=100_000)
    sprite.position, sprite.angle, sprite.size = was
    assert_same(canvas.shot(table), before)


@pytest.mark.parametrize(
    ("value", "maximum", "filled"), [(5, 0, 0), (0, 0, 0), (-3, 9, 0), (1e300, 1e-300, 98)]
)
def test_a_bar_is_never_past_empty_or_full(canvas, value, maximum, filled):
    token = pp.Token(solid(), 1, 200, 200, bars={"hp": pp.Bar(value, maximum, GREEN)})
    picture = canvas.shot(listed(pp.TokenList, token))
    assert having(picture, GREEN)[154].sum() == filled
    assert extent(changed(picture)) == (150, 150, 250, 250)


@pytest.mark.parametrize("ring", [None, GREEN])
def test_a_token_of_no_size_is_absent_and_a_negative_size_mirrors_only_its_art(canvas, ring):
    token = pp.Token(solid(), 1, 200, 200, ring=ring, name="Orc", bars={"hp": pp.Bar(1, 3)})
    usual = canvas.shot(tokens := listed(pp.TokenList, token))
    token.scale = 0
    assert not changed(canvas.shot(tokens)).any()
    token.scale = -1
    assert_same(canvas.shot(tokens), usual)


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (1, 300), (64, 64)], ids=str)
@pytest.mark.parametrize("ring", [None, GREEN])
def test_empty_or_clear_art_leaves_the_ring_and_interface(canvas, size, ring):
    clear = arcade.Texture(
        Image.new("RGBA", size), hash=f"clear {size}", hit_box_points=((0, 0), (1, 0), (0, 1))
    )
    dress = {"center_x": 200, "center_y": 200, "footprint": 100, "ring": ring, "name": "Ghost"}
    picture = canvas.shot(
        listed(pp.TileList, arcade.Sprite(clear)),
        listed(pp.TokenList, pp.Token(clear, effects=[clear], **dress)),
    )
    expected = pp.Token(solid((0, 0, 0, 0)), effects=[solid((0, 0, 0, 0))], **dress)
    assert_same(picture, canvas.shot(listed(pp.TokenList, expected)))


@pytest.mark.parametrize(
    "name",
    [
        "W" * 10_000,
        "ab " * 3_333,
        "\n" * 9_999 + "x",
        "e" + "\u0301" * 9_999,
        "a\0b\x1b\ud800\u202e",
        "\ufdfd" * 10_000,
    ],
    ids=["one word", "many words", "new lines", "accents", "controls", "the widest letter"],
)
def test_an_outlandish_name_is_cut_short(canvas, name):
    token = pp.Token(solid(), 1, 320, 400, name=name)
    picture = canvas.shot(
        listed(pp.TokenList, token), listed(pp.NoteList, pp.Note(name, 0, 9000, hovered=True))
    )
    assert 250 < extent(changed(picture))[1] < 350
    assert pp.counters.bakes < 30
    assert token.name == name


def test_numpy_numbers_are_numbers(canvas):
    ours = dressed_token(200, 200, ring=np.uint8([9, 200, 9]), elevation=np.int64(5), selected=np.True_)
    ours.bars["hp"].value = np.float32(3)
    plain = dressed_token(200, 200, ring=(9, 200, 9), elevation=5, selected=True)
    assert_same(canvas.shot(listed(pp.TokenList, ours)), canvas.shot(listed(pp.TokenList, plain)), within=0)


def test_art_that_is_one_clear_row_short_of_opaque(canvas):
    pixels = np.full((3, 2000, 4), 255)
    pixels[1] = 0
    assert_differs(
        canvas.shot(listed(pp.TokenList, pp.Token(texture(pixels), 1, 0, 99, ring=GREEN))), canvas.shot()
    )


@pytest.mark.parametrize("size", [(0, 0), (640, 0), (1, 1)], ids=str)
def test_a_minimised_window(canvas, window, size):
    table = furnished_table()
    before = canvas.shot(table)

    def minimise():
        window.ctx.screen.viewport = 0, 0, *size

    picture = canvas.shot(
        minimise, table.update, table, table.tiles, table.tokens, table.lights, table.walls, table.notes
    )
    assert changed(picture, by=1).sum() <= size[0] * size[1]
    table.update(-1 / 60)
    assert_same(canvas.shot(table), before)


def test_a_time_step_that_is_not_finite_is_refused(canvas):
    table = furnished_table()
    table.tokens[0].ring_pulse = True
    before = canvas.shot(table)
    for updated in (table, table.tokens, table.lights):
        with pytest.raises(ValueError, match=r"delta_time.*nan"):
            updated.update(NAN)
    assert_same(canvas.shot(table), before)
