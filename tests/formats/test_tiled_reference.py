"""Tiled's formats, attribute by attribute, where the rasterizer of Tiled 1.8 cannot tell."""

import base64
import random
import struct
import zlib
from pathlib import Path

import pytest
import shapely
from backports import zstd
from maps import BLUE, GREEN, RED, YELLOW, encoded, load, quarters, save_image, write
from pictures import assert_same
from tiled_maps import RandomMap

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")
SHEET = '<image source="sheet.png"/>'


@pytest.fixture
def folder(tmp_path):
    save_image(tmp_path / "sheet.png")
    save_image(tmp_path / "tall.png", quarters((20, 40)))
    return tmp_path


def tileset(inside=SHEET, more=""):
    return f'<tileset firstgid="1" tilewidth="20" tileheight="20" {more}>{inside}</tileset>'


def tmx(body, tiles=None, more=""):
    return f'<map width="2" height="2" tilewidth="20" tileheight="20" {more}>{tiles or tileset()}{body}</map>'


def layer(gids="1,2,3,4", more="", encoding='encoding="csv"', inside=""):
    return f'<layer width="2" height="2" {more}>{inside}<data {encoding}>{gids}</data></layer>'


def objects(inside, name="things"):
    return f'<objectgroup name="{name}">{inside}</objectgroup>'


def properties(**values):
    kinds = {bool: "bool", int: "int", str: "string"}
    items = (
        f'<property name="{k}" type="{kinds[type(v)]}" value="{str(v).lower()}"/>' for k, v in values.items()
    )
    return f"<properties>{''.join(items)}</properties>"


def color(tile):
    return tile.texture.image.getpixel((5, 5))[:3]


def lines(table):
    return {frozenset((round(x, 6), round(y, 6)) for x, y in wall.ends) for wall in table.walls}


def compressed(name, data):
    return layer(base64.b64encode(data).decode(), encoding=f'encoding="base64" compression="{name}"')


# Tiles


def test_zstandard(folder):
    table = load(folder, tmx(compressed("zstd", zstd.compress(struct.pack("<4I", 1, 2, 3, 4)))))
    assert list(map(color, table.tiles)) == [RED, GREEN, BLUE, YELLOW]


def test_an_image_tells_its_own_size_and_may_be_embedded(folder):
    stale = tileset('<image source="sheet.png" width="20" height="20"/>', 'tilecount="1" columns="1"')
    embedded = tileset(
        f'<image format="png"><data encoding="base64">\n{encoded(quarters())}\n</data></image>'
    )
    for tiles in (tileset(), stale, embedded):
        assert list(map(color, load(folder, tmx(layer(), tiles)).tiles)) == [RED, GREEN, BLUE, YELLOW]


TALL = '<tileoffset x="4" y="8"/><tile id="0"><image source="tall.png"/></tile>'
FIT = 'fillmode="preserve-aspect-fit"'


@pytest.mark.parametrize(
    ("more", "gid", "position", "size"),
    [
        ("", 1, (14, 12), (20, 40)),
        (FIT, 1, (14, 12), (20, 40)),
        ('tilerendersize="grid"', 1, (14, 6), (20, 20)),
        (f'tilerendersize="grid" {FIT}', 1, (12, 6), (10, 20)),
        (f'tilerendersize="grid" {FIT}', 1 + (1 << 29), (12, 6), (20, 10)),
    ],
)
def test_render_size_and_fill_mode_scale_the_offset_too(folder, more, gid, position, size):
    (tile,) = load(folder, tmx(layer(f"0,0,{gid},0"), tileset(TALL, more))).tiles
    assert (tile.position, tile.size) == (position, size)


def test_an_object_fits_its_tile_into_the_middle_of_its_box(folder):
    body = objects('<object gid="1" x="0" y="40" width="100" height="20"/>')
    (tile,) = load(folder, tmx(body, tileset(TALL, FIT))).tiles
    assert (tile.position, tile.size) == ((52, 6), (10, 20))


@pytest.mark.parametrize(("more", "second"), [("", (20, 20)), (FIT, (10, 20))])
def test_frames_that_are_parts_of_images_fill_their_tiles_box(folder, more, second):
    frames = '<animation><frame tileid="0" duration="100"/><frame tileid="7" duration="0"/></animation>'
    tiles = f"""<tile id="0" x="20" y="20" width="20" height="20">{SHEET}{frames}</tile>
                <tile id="7" x="20" y="0" width="20" height="40">{SHEET}</tile>"""
    table = load(folder, tmx(layer("1,0,0,0"), tileset(tiles, more)))
    (tile,) = table.tiles
    assert (color(tile), tile.size) == (YELLOW, (20, 20))
    for _ in range(5):  # a frame without a duration is never left
        table.update(0.13)
        assert (color(tile), tile.size) == (GREEN, second)


@pytest.mark.parametrize(
    ("flags", "box"),
    [
        (0, (2, 15, 10, 19)),
        (8, (10, 15, 18, 19)),
        (4, (2, 1, 10, 5)),
        (2, (1, 10, 5, 18)),
        (10, (15, 10, 19, 18)),
    ],
)
def test_a_collision_shape_is_the_hit_box_and_flips_with_its_tile(folder, flags, box):
    shapes = '<object x="2" y="1" width="8" height="4"/><object x="3" y="3"><point/></object>'
    tiles = tileset(f'{SHEET}<tile id="0">{objects(shapes)}</tile>')
    (tile,) = load(folder, tmx(layer(f"0,0,{1 + (flags << 28)},0"), tiles)).tiles
    assert (tile.left, tile.bottom, tile.right, tile.top) == box


def test_an_oblique_map_slants_its_cells_and_shapes_but_not_its_images(folder):
    body = layer() + objects('<object x="20" y="0"><polyline points="0,0 0,40"/></object>', "walls")
    table = load(folder, tmx(body, more='orientation="oblique" skewx="8" skewy="2"'))
    assert (table.bounds, table.grid) == ((0, 0, 56, 44), None)
    assert [tile.position for tile in table.tiles] == [(18, 34), (38, 32), (26, 14), (46, 12)]
    assert table.walls[0].ends == ((20, 42), (36, 2))


def test_a_small_repeating_image_takes_few_sprites_and_stays_within_the_map(folder):
    save_image(folder / "dot.png", quarters((2, 2)))
    body = (
        '<imagelayer name="sky" repeatx="1" repeaty="1" offsetx="-7"><image source="dot.png"/></imagelayer>'
    )
    table = load(folder, tmx(body).replace('width="2" height="2"', 'width="100" height="50"'))
    assert len(table.tiles) <= 36
    assert sum(tile.width * tile.height for tile in table.tiles) == 2000 * 1000


def test_every_tile_names_its_layer(folder):
    body = f'<imagelayer name="sky">{SHEET}</imagelayer>' + layer("1,0,0,0", 'name="floor"')
    table = load(folder, tmx(body + objects('<object gid="1"/>'), more='backgroundcolor="#80102030"'))
    assert [tile.properties["layer"] for tile in table.tiles] == ["", "sky", "floor", "things"]
    assert table.tiles[0].color == (16, 32, 48, 128)


def test_a_blend_mode_is_pointed_out(folder):
    with pytest.warns(pp.MapWarning, match="blend mode.*'shade'"):
        load(folder, tmx('<group mode="multiply">' + layer(more='name="shade"') + "</group>"))


# Objects


def test_an_object_inherits_from_its_template_and_then_from_its_tile(folder):
    tile = f'<tile id="0" type="light">{properties(dim=50, bright=5, cone=90)}</tile>'
    write(folder / "sets/lamps.tsx", tileset(SHEET + tile))
    model = f'<object name="Lamp" gid="3" opacity="0.5">{properties(dim=60, bright=6)}</object>'
    write(folder / "lamp.tx", f'<template><tileset firstgid="3" source="sets/lamps.tsx"/>{model}</template>')
    own = {
        "id": 4,
        "template": "lamp.tx",
        "y": 40,
        "properties": [{"name": "dim", "type": "int", "value": 70}],
    }
    things = {"type": "objectgroup", "name": "things", "objects": [own, own | {"class": "token"}]}
    table = load(folder, {"width": 2, "height": 2, "tilewidth": 20, "tileheight": 20, "layers": [things]})
    (light,), (image,), (token,) = table.lights, table.tiles, table.tokens
    assert (light.position, light.dim, light.bright, light.cone) == ((10, 10), 70, 6, 90)
    assert (color(image), image.alpha, token.name, token.properties["class"]) == (RED, 128, "Lamp", "token")


def test_an_objects_own_shape_replaces_its_templates(folder):
    write(folder / "fence.tj", {"object": {"type": "wall", "polygon": [{"x": 9}, {"y": 9}, {}]}})
    own = '<object template="fence.tj"><polyline points="0,0 5,0"/></object>'
    assert len(load(folder, tmx(objects('<object template="fence.tj"/>'))).walls) == 3
    assert [wall.ends for wall in load(folder, tmx(objects(own))).walls] == [((0, 40), (5, 40))]


@pytest.mark.parametrize("mark", ['type="hidden token">', f'type="token">{properties(hidden=True)}'])
def test_a_secret_is_inherited(folder, mark):
    write(folder / "spy.tx", f"<template><object {mark}</object></template>")
    body = objects('<object gid="1"/><object gid="2" template="spy.tx"/><object gid="2" type="token"/>')
    table = load(folder, tmx(body, tileset(f'{SHEET}<tile id="0" {mark}</tile>')))
    assert [token.hidden for token in table.tokens] == [True, True, False]


def test_everything_keeps_its_objects_id_and_properties(folder):
    kinds = "wall", "light", "note", "token", "barrel"
    item = '<object id="{}" type="{}" gid="1">' + properties(hp=3) + "</object>"
    table = load(folder, tmx(objects("".join(item.format(*each) for each in enumerate(kinds, 1)))))
    made = table.walls[0], table.lights[0], table.notes[0], table.tokens[0], table.tiles[-1]
    for id, (kind, sprite) in enumerate(zip(kinds, made, strict=True), 1):
        assert sprite.properties == {
            "id": id,
            "class": kind,
            "name": "",
            "layer": "things",
            "hp": 3,
            "tile_id": 0,
        }


def test_every_type_of_property_is_read_and_saved(folder):
    inside = """<properties>
      <property name="text">one\n two</property><property name="empty" value=""/>
      <property name="color" type="color" value=""/><property name="glaze" type="color" value="#80102030"/>
      <property name="file" type="file" value="a/b.ogg"/><property name="target" type="object" value="12"/>
      <property name="stats" type="class">
        <properties><property name="speed" type="float" value="1.5"/></properties>
      </property>
      <property name="list" type="list"><item type="bool" value="false"/><item value="7"/></property>
    </properties>"""
    pp.save_table(load(folder, tmx(objects(f"<object>{inside}</object>", "lights"))), folder / "a.table")
    assert pp.load_table(folder / "a.table").lights[0].properties == {
        **{"id": 0, "name": "", "layer": "lights", "text": "one\n two", "empty": "", "color": ""},
        **{"glaze": (16, 32, 48, 128), "file": Path("a/b.ogg"), "target": 12},
        **{"stats": {"speed": 1.5}, "list": [False, "7"]},
    }


def test_the_json_of_tiled_1_1(folder):
    size = {"tilewidth": 20, "tileheight": 20}
    tiles = {"image": "sheet.png", "tiles": {"1": {"type": "light"}}, "tileproperties": {"1": {"dim": 9}}}
    things = {"type": "objectgroup", "objects": [{"gid": 2, "properties": {"bright": 2}}]}
    table = load(folder, size | {"width": 2, "height": 2, "tilesets": [size | tiles], "layers": [things]})
    assert (table.lights[0].dim, table.lights[0].bright) == (9, 2)


def test_an_isometric_shape_turns_on_the_screen(folder):
    body = objects('<object x="20" y="20" rotation="90"><polyline points="0,0 20,0"/></object>', "walls")
    table = load(
        folder, tmx(body, more='orientation="isometric"').replace('tilewidth="20"', 'tilewidth="40"', 1)
    )
    assert lines(table) == {frozenset([(40, 20), (30, 0)])}


def test_isometric_objects_are_drawn_down_the_screen(folder):
    body = objects('<object id="1" gid="1" x="30" y="5"/><object id="2" gid="1" x="0" y="10"/>')
    assert [
        tile.properties["id"] for tile in load(folder, tmx(body, more='orientation="isometric"')).tiles
    ] == [2, 1]


def test_shapes_without_a_size_and_capsules(folder):
    triangle = '<object x="10" y="10" type="light"><polygon points="0,0 20,0 0,10"/></object>'
    table = load(
        folder, tmx(objects(f'{triangle}<object type="wall" width="40" height="10"><capsule/></object>'))
    )
    assert table.lights[0].position == (20, 25)
    core = shapely.LineString([(5, 35), (35, 35)])
    assert [core.distance(shapely.Point(wall.start)) for wall in table.walls] == pytest.approx([5] * 26)


def test_a_tile_object_can_be_a_door(folder):
    body = objects('<object gid="1" type="door" x="10" y="10" width="20" height="4" rotation="90"/>')
    table = load(folder, tmx(body))
    assert (lines(table), table.tiles[0].position) == ({frozenset([(12, 30), (12, 10)])}, (12, 20))


# Tile layers as walls

DIAMOND = [(-10, 0), (0, 6), (10, 0), (0, -6)]
CELL_SHAPES = [  # from the centre of a tile of 20 x 12
    ({"orientation": "orthogonal"}, [(-10, -6), (10, -6), (10, 6), (-10, 6)]),
    ({"orientation": "oblique", "skewx": 4, "skewy": 2}, [(-10, -6), (10, -8), (6, 4), (-14, 6)]),
    ({"orientation": "isometric"}, DIAMOND),
    ({"orientation": "staggered"}, DIAMOND),
    ({"orientation": "staggered", "staggeraxis": "x", "staggerindex": "even"}, DIAMOND),
    ({"orientation": "hexagonal"}, [(-10, -2), (0, -6), (10, -2), (10, 2), (0, 6), (-10, 2)]),
    (
        {"orientation": "hexagonal", "staggeraxis": "x"},
        [(-10, 0), (-2, -6), (2, -6), (10, 0), (2, 6), (-2, 6)],
    ),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("fields", "shape"), CELL_SHAPES)
def test_a_layer_of_walls_is_outlined_in_the_fewest_lines(folder, fields, shape, seed):
    chance = random.Random(seed)
    chunks = [
        {"x": x, "y": -3, "width": 5, "height": 8, "data": [int(chance.random() < 0.7) for _ in range(40)]}
        for x in (-5, 0)
    ]
    size = {"tilewidth": 20, "tileheight": 12}
    walls = {"type": "tilelayer", "name": "Walls", "offsetx": 3, "offsety": 5, "chunks": chunks}
    document = {
        "infinite": True,
        "hexsidelength": 4,
        "tilesets": [size | {"image": "sheet.png"}],
        "layers": [walls],
    }
    table = load(folder, size | fields | document)
    cells = [[(tile.center_x + x, tile.center_y + y) for x, y in shape] for tile in table.tiles]
    border = shapely.union_all([shapely.Polygon(cell) for cell in cells]).boundary
    ours = shapely.MultiLineString([wall.ends for wall in table.walls])
    assert ours.equals(border) and ours.length == pytest.approx(border.length)
    headings = [(wall.ends, round(wall.angle)) for wall in table.walls]
    assert not {(start, angle) for (start, _), angle in headings} & {
        (end, angle) for (_, end), angle in headings
    }


@pytest.mark.parametrize(
    ("more", "inside", "kind"),
    [
        ('name="Collisions" visible="0"', "", "normal"),
        ('name="stone" class="wall"', "", "normal"),
        ('name="walls and doors"', "", "normal"),
        ('name="terrain walls"', "", "terrain"),
        ('name="walls"', properties(kind="window"), "window"),
        ('name="walls" visible="0"', properties(kind="door"), "secret"),
        ('name="Terrain"', "", None),
        ('name="wall lights"', "", None),
        ('name="wallpaper"', "", None),
    ],
)
def test_which_tile_layers_give_walls(folder, more, inside, kind):
    table = load(folder, tmx(layer(more=more, inside=inside)))
    assert ([wall.kind for wall in table.walls], len(table.tiles)) == ([kind] * 4 if kind else [], 4)


# Saving, and refusals


@pytest.mark.parametrize("seed", range(3))
def test_a_saved_map_looks_the_same(canvas, tmp_path, seed):
    table = pp.load_map(RandomMap(tmp_path, seed, "orthogonal").path)
    pp.save_table(table, tmp_path / "a.table")
    again = pp.load_table(tmp_path / "a.table")
    for _ in range(2):
        assert_same(canvas.shot(table), canvas.shot(again), 0)
        table.update(0.2), again.update(0.2)


FRAMES = f'{SHEET}<tile id="0"><animation>{"<frame/>" * 2001}</animation></tile>'
WIDE = f'<imagelayer repeatx="1" repeaty="1">{SHEET}</imagelayer>'
REFUSALS = {
    "does not match its size": tmx(compressed("zstd", zstd.compress(bytes(10**8)))),
    "its data does not match": tmx(compressed("zlib", zlib.compress(bytes(12)))),
    "layer 'a': its data does not match its size": tmx(layer("1,2,3", 'name="a"')),
    "zstd data is damaged": tmx(compressed("zstd", b"not this")),
    "gzip data is damaged": tmx(compressed("gzip", b"not this")),
    "compression: .*'lzma'": tmx(compressed("lzma", b"not this")),
    "orientation: .*'round'": tmx("", more='orientation="round"'),
    "'reddish' is not a colour": tmx(layer(more='tintcolor="reddish"')),
    "object 3: property 'hp': .*'x'": tmx(
        objects('<object id="3"><properties><property name="hp" type="int" value="x"/></properties></object>')
    ),
    "2,001 frames is over the limit": tmx(layer(), tileset(FRAMES)),
    "tiles is over the limit": tmx(WIDE).replace('width="2" height="2"', 'width="400000" height="400000"'),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_refused(folder, cause):
    with pytest.raises(pp.MapError, match=f"map.json: .*{cause}"):
        load(folder, REFUSALS[cause])
