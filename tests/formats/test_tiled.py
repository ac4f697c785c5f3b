"""Tiled maps, as XML and as JSON."""

import base64
import gzip
import struct
import zlib

import arcade
import pytest
from maps import BLUE, GREEN, RED, YELLOW, load, quarters, save_animation, save_image, summary, write
from pictures import assert_same

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")
SHEET = '<image source="sheet.png" width="40" height="40"/>'
TILESET = f'<tileset firstgid="1" tilewidth="20" tileheight="20" tilecount="4" columns="2">{SHEET}</tileset>'


@pytest.fixture
def folder(tmp_path):
    save_image(tmp_path / "sheet.png")
    return tmp_path


def tmx(body, tileset=TILESET, more=""):
    return f'<map width="2" height="2" tilewidth="20" tileheight="20" {more}>{tileset}{body}</map>'


def layer(gids="1,2,3,4", more="", encoding='encoding="csv"'):
    return f'<layer name="ground" width="2" height="2" {more}><data {encoding}>{gids}</data></layer>'


def tmj(*layers, **fields):
    size = {"tilewidth": 20, "tileheight": 20}
    tileset = size | {"firstgid": 1, "image": "sheet.png", "imagewidth": 40, "imageheight": 40}
    return size | {"width": 2, "height": 2, "tilesets": [tileset], "layers": layers} | fields


def colors(table):
    return {tile.position: tile.texture.image.getpixel((5, 5))[:3] for tile in table.tiles}


def packed(compress, data=struct.pack("<4I", 1, 2, 3, 4)):  # noqa: B008
    return base64.b64encode(compress(data)).decode()


TILE_LAYER = {"type": "tilelayer", "width": 2, "height": 2}
CHUNK = {"x": -16, "y": 32, "width": 2, "height": 2, "data": [1, 2, 3, 4]}


@pytest.mark.parametrize(
    "document",
    [
        tmx(layer()),
        tmx(layer(packed(zlib.compress), encoding='encoding="base64" compression="zlib"')),
        tmx(layer(packed(gzip.compress), encoding='encoding="base64" compression="gzip"')),
        tmx(layer("".join(f'<tile gid="{gid}"/>' for gid in range(1, 5)), encoding="")),
        tmx(layer('<chunk x="-16" y="32" width="2" height="2">1,2,3,4</chunk>'), more='infinite="1"'),
        tmj(TILE_LAYER | {"data": [1, 2, 3, 4]}),
        tmj(TILE_LAYER | {"data": packed(bytes), "encoding": "base64"}),
        tmj(TILE_LAYER | {"chunks": [CHUNK]}, infinite=True),
    ],
)
def test_every_way_of_saving_a_layer(folder, document):
    table = load(folder, document)
    assert colors(table) == {(10, 30): RED, (30, 30): GREEN, (10, 10): BLUE, (30, 10): YELLOW}
    assert (table.bounds, table.grid.size) == ((0, 0, 40, 40), 20)


@pytest.mark.parametrize("name", ["map_with_ladders", "test_map_3", "test_map_7", "test_objects"])
def test_arcades_own_maps_look_as_arcade_draws_them(canvas, name):
    path = arcade.resources.resolve(f":resources:tiled_maps/{name}.json")
    table = pp.load_map(path, data=arcade.resources.ASSET_PATH)
    ours = [tile for tile in table.tiles if tile.texture.size != (4, 4)]  # but for the background colour
    theirs = [sprite for sprites in arcade.load_tilemap(path).sprite_lists.values() for sprite in sprites]
    assert len(ours) == len(theirs)
    canvas.camera.position, canvas.camera.zoom = (900, 700), 0.3
    pictures = []
    for sprites in (ours, theirs):
        stock = arcade.SpriteList()
        stock.extend(sprites)
        pictures.append(canvas.shot(stock))
    assert_same(*pictures)


def test_layers_keep_order_and_take_opacity_tint_and_offset_from_groups(folder):
    inner = layer("2,0,0,0", 'opacity="0.5" offsetx="3"') + layer("3,0,0,0", 'visible="0"')
    body = (
        layer("1,0,0,0") + f'<group opacity="0.4" tintcolor="#ff8000" offsetx="1" offsety="5">{inner}</group>'
    )
    first, second, third = load(folder, tmx(body)).tiles
    assert (first.color, second.color, second.position) == ((255,) * 4, (255, 128, 0, 51), (14, 25))
    assert (second.visible, third.visible) == (True, False)


def test_flips(folder, canvas):
    whole = TILESET.replace('"20"', '"40"').replace('"4"', '"1"').replace('"2"', '"1"')
    for flags, top_left, top_right in ((0, RED, GREEN), (8, GREEN, RED), (4, BLUE, YELLOW), (10, BLUE, RED)):
        picture = canvas.shot(load(folder, tmx(layer(f"0,0,{1 + (flags << 28)},0"), whole)))
        assert (tuple(picture[30, 10]), tuple(picture[30, 30])) == (top_left, top_right)


def test_animated_tiles_play(folder):
    save_animation(folder / "fire.gif")
    frames = '<animation><frame tileid="0" duration="100"/><frame tileid="3" duration="100"/></animation>'
    gif = '<tile id="0"><image source="fire.gif" width="20" height="20"/></tile>'
    tilesets = TILESET.replace(SHEET, f'{SHEET}<tile id="0">{frames}</tile>')
    table = load(
        folder,
        tmx(
            layer("1,5,0,0"),
            f'{tilesets}<tileset firstgid="5" tilewidth="20" tileheight="20">{gif}</tileset>',
        ),
    )
    assert list(colors(table).values()) == [RED, RED]
    table.update(0.15)
    assert list(colors(table).values()) == [YELLOW, GREEN]


def properties(**values):
    kinds = {bool: "bool", int: "int", str: "string"}
    items = (
        f'<property name="{k}" type="{kinds[type(v)]}" value="{str(v).lower()}"/>' for k, v in values.items()
    )
    return f"<properties>{''.join(items)}</properties>"


def test_object_layers_give_walls_lights_notes_and_tokens(folder):
    body = f"""
    <objectgroup name="Inner Walls" offsetx="1">
      <object x="0" y="10" rotation="90"><polyline points="0,0 20,0"/></object>
      <object x="0" y="0" width="10" height="10" type="terrain"/>
      <object x="10" y="18" width="20" height="4" class="door">{properties(locked=True, author="me")}</object>
    </objectgroup>
    <objectgroup name="wall lights">
      <object x="0" y="0" width="30" height="30"><ellipse/></object>
      <object x="5" y="5"><point/>{properties(dim=80, bright=10, color="#ff8000", animation="torch")}</object>
    </objectgroup>
    <objectgroup name="other">
      <object x="0" y="0" width="10" height="10"><text>Beware</text></object>
      <object x="7" y="7" name="Well" type="note"><point/></object>
      <object x="20" y="40" width="20" height="20" gid="2" name="Ann" type="token"/>
      <object x="0" y="0" width="10" height="10"/>
    </objectgroup>"""
    table = load(folder, tmx(body))
    assert [wall.kind for wall in table.walls] == ["normal", *["terrain"] * 4, "door"]
    assert table.walls[0].end == pytest.approx((1, 10))
    assert (table.walls[-1].ends, table.walls[-1].locked) == (((11, 20), (31, 20)), True)
    *_, lights, tokens, notes = summary(table)
    assert lights == [((15, 25), 7.5, 15, (255,) * 4, None), ((5, 35), 10, 80, (255, 128, 0, 255), "torch")]
    assert (tokens, notes) == ([((30, 10), (20, 20), "Ann")], [((5, 35), "Beware"), ((7, 33), "Well")])


def test_outlines_that_gave_no_walls_are_pointed_out(folder):
    body = '<objectgroup name="Murs"><object><polyline points="0,0 20,0"/></object></objectgroup>'
    with pytest.warns(pp.MapWarning, match="no walls.*: 'Murs'"):
        load(folder, tmx(body))


def test_a_bad_property_names_its_object(folder):
    body = f'<objectgroup name="lights"><object id="7">{properties(dim="far")}</object></objectgroup>'
    with pytest.raises(pp.MapError, match=r"layer 'lights': object 7: dim must be a finite number.*'far'"):
        load(folder, tmx(body))
    with pytest.raises(pp.MapError, match=r"object 7: x: must be a finite number"):
        load(folder, tmx('<objectgroup><object id="7" x="nan"/></objectgroup>'))


def test_tilesets_and_templates_in_other_files(folder):
    write(folder / "sets/sheet.tsx", TILESET.replace("sheet.png", "../sheet.png"))
    model = f'<object gid="2" width="20" height="20" type="light">{properties(dim=50, bright=5)}</object>'
    write(folder / "sets/lamp.tx", f'<template><tileset firstgid="1" source="sheet.tsx"/>{model}</template>')
    lamp = f'<object template="../sets/lamp.tx" x="0" y="40">{properties(dim=70)}</object>'
    document = tmx(
        f"<objectgroup>{lamp}</objectgroup>", '<tileset firstgid="11" source="../sets/sheet.tsx"/>'
    )
    table = load(folder, document, "maps/level.tmx", data=folder)
    assert (colors(table), table.lights[0].dim, table.lights[0].bright) == ({(10, 10): GREEN}, 70, 5)
    with pytest.raises(pp.MapError, match=r"lamp\.tx: this template is not in the map's folder"):
        load(folder, document, "maps/level.tmx")


@pytest.mark.parametrize(
    "tileset", [TILESET.replace("sheet.png", "../sheet.png"), '<tileset firstgid="1" source="../sheet.tsx"/>']
)
def test_art_outside_the_folder_is_not_read(folder, tileset, monkeypatch):
    write(folder / "sheet.tsx", TILESET)
    monkeypatch.chdir(folder)
    with pytest.warns(pp.MapWarning, match=r"\.\./sheet") as caught:
        table = load(folder, tmx(layer(), tileset), "maps/level.tmx")
    assert (len(caught), set(colors(table).values())) == (1, {(200, 200, 200)})
    assert [tile.size for tile in table.tiles] == [(20, 20)] * 4


def test_a_transparent_colour_and_an_image_layer(folder):
    save_image(folder / "sky.png", quarters((40, 20)))
    body = '<imagelayer offsetx="5"><image source="sky.png" trans="ff0000"/></imagelayer><imagelayer/>'
    (sky,) = load(folder, tmx(body)).tiles
    assert (sky.position, sky.texture.image.getpixel((0, 0))[3]) == ((25, 30), 0)


@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize(("axis", "size"), [("y", (194, 224)), ("x", (224, 194))])
def test_a_hex_maps_grid_lies_under_its_tiles(folder, axis, size, index):
    document = tmj(TILE_LAYER | {"data": [1, 2, 3, 4]}, orientation="hexagonal", hexsidelength=112)
    document |= {"staggeraxis": axis, "staggerindex": index, "tilewidth": size[0], "tileheight": size[1]}
    document["tilesets"][0]["tilerendersize"] = "grid"
    table = load(folder, document)
    assert table.bounds[2:] == ((485, 392) if axis == "y" else (392, 485))
    for tile in table.tiles:
        assert table.grid.snap(*tile.position) == pytest.approx(tile.position, abs=0.1)


def test_an_isometric_map(folder):
    note = {"type": "objectgroup", "name": "notes", "objects": [{"x": 30, "y": 10, "point": True}]}
    table = load(folder, tmj(TILE_LAYER | {"data": [1, 2, 3, 4]}, note, orientation="isometric"))
    assert colors(table) == {(20, 30): RED, (30, 20): GREEN, (10, 20): BLUE, (20, 10): YELLOW}
    assert (table.notes[0].position, table.grid) == ((30, 20), None)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (
            tmx(layer(packed(zlib.compress, bytes(10**6)), encoding='encoding="base64" compression="zlib"')),
            "size",
        ),
        (tmx(layer().replace('width="2"', 'width="9000000"')), "cells of tile layers is over the limit"),
        (tmx("<group>" * 200 + "</group>" * 200), "nesting"),
        ('<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(""), "entities"),
        (tmx(layer())[:-20], "cut short: .*line 1"),
        (tmx("").replace('tilewidth="20"', "", 1), "missing required field `tilewidth`"),
        (tmx(layer("1,x")), r"layers\[0\]\.data\[1\]: Expected `int`"),
        (TILESET, "<tileset> is not a Tiled map"),
    ],
)
def test_refusals(folder, document, cause):
    with pytest.raises(pp.MapError, match=f"map.json: .*{cause}"):
        load(folder, document)
