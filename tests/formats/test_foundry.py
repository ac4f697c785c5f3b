"""Foundry scenes, in the shapes of each version."""

import math

import pytest
from maps import load, save_animation, save_image, scene, summary, write

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")
LINE = {"c": [0, 0, 100, 0]}
HERE = {"x": 100, "y": 100}


def test_every_version_gives_the_same_table(tmp_path):
    save_image(tmp_path / "data/worlds/my map.png")
    art, wall, place = "worlds/my%20map.png", {"c": [100, 100, 300, 100]}, {"x": 200, "y": 200}
    torch = {"type": "torch"}
    size = {"width": 400, "height": 300, "padding": 0.25, "notes": [place | {"text": "Well"}]}
    old = size | {
        **{"img": art, "grid": 100, "gridType": 1, "gridDistance": 5, "shiftX": 10, "shiftY": -20},
        "darkness": 0.6,
        "walls": [wall | {"sense": 2, "move": 1}],
        "lights": [place | {"dim": 10, "bright": 5, "tintColor": "#ff8000", "lightAnimation": torch}],
        "tokens": [place | {"name": "Ann", "img": art, "scale": 0.5, "width": 2, "height": 2}],
    }
    nine = old | {
        "walls": [wall | {"sight": 10, "light": 10, "move": 20}],
        "lights": [place | {"config": {"dim": 10, "bright": 5, "color": "#ff8000", "animation": torch}}],
    }
    texture = {"src": art, "scaleX": 0.5, "scaleY": 0.5}
    ten = size | {
        **{key: nine[key] for key in ("walls", "lights")},
        "grid": {"size": 100, "type": 1, "distance": 5},
        "background": {"src": art, "offsetX": 10, "offsetY": -20},
        "darkness": 0.6,
        "tokens": [place | {"name": "Ann", "texture": texture, "width": 2, "height": 2}],
    }
    twelve = ten | {
        "darkness": None,
        "environment": {"darknessLevel": 0.6, "globalLight": {"enabled": False}},
    }
    levels = [{"_id": "a", "name": "Ground", "background": {"src": art}}]
    fourteen = twelve | {"background": None, "levels": levels, "shiftX": 10, "shiftY": -20}
    first, *rest = (
        load(tmp_path, version, data=tmp_path / "data") for version in (old, nine, ten, twelve, fourteen)
    )
    assert (first.walls[0].ends, first.walls[0].kind) == (((10, 320), (210, 320)), "terrain")
    assert (first.lights[0].position, first.lights[0].dim, first.darkness) == ((110, 220), 200, 0.6)
    assert (first.tokens[0].position, first.tokens[0].size) == ((210, 120), (100, 100))
    assert first.grid.snap(205, 125, 2) == (210, 120)
    assert all(summary(table) == summary(first) for table in rest)


def test_dungeon_alchemists_image_lies_beside_its_file(tmp_path):
    save_image(tmp_path / "Inn.jpg")
    table = load(tmp_path, {"width": 400, "height": 300, "grid": 100, "walls": [LINE]}, "Inn.json")
    assert (table.tiles[0].texture.size, table.walls[0].start) == ((40, 40), (-100, 400))


def test_padding_is_rounded_as_foundry_rounds_it(tmp_path):
    table = load(tmp_path, scene(width=4200, height=4200, padding=0.25, grid=75, walls=[LINE]))
    assert table.walls[0].start == (-1125, 4200 + 1125)  # dividing gives 1050


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"kind": "normal", "sight": None, "light": None, "movement": None, "one_way": None}),
        ({"sense": 0}, {"kind": "invisible", "light": None}),
        ({"sense": 1, "move": 0}, {"kind": "ethereal", "movement": None}),
        ({"sight": 0, "light": 20, "move": 0}, {"kind": "invisible", "light": "block", "movement": "pass"}),
        ({"sight": 20, "light": 10}, {"kind": "normal", "light": "terrain"}),
        ({"door": 1, "ds": 1, "light": 0}, {"kind": "door", "open": True, "light": "pass"}),
        ({"door": 2, "ds": 2}, {"kind": "secret", "open": False, "locked": True}),
        ({"dir": 1}, {"one_way": "left"}),
        ({"dir": 2}, {"one_way": "right"}),
        (
            {"sight": 30, "light": 40, "threshold": {"sight": 10, "light": 5}},
            {"kind": "window", "sight": "pass_near", "sight_threshold": 200, "light_threshold": 100},
        ),
        ({"sight": 40, "light": 30, "threshold": {"sight": None}}, {"kind": "normal", "light": None}),
    ],
)
def test_wall_fields(tmp_path, fields, expected):
    wall = load(tmp_path, scene(walls=[LINE | fields])).walls[0]
    assert {name: getattr(wall, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"config": {"angle": 0, "color": ""}}, {"cone": 360, "color": (255, 255, 255, 255)}),
        ({"rotation": 90, "config": {"angle": 60}}, {"cone": 60, "angle": 270}),  # to the left
        ({"config": {"luminosity": -0.5}}, {"negative": True, "luminosity": 0.5}),
        ({"config": {"negative": True, "coloration": 101}}, {"negative": True}),
        ({"dim": -10, "t": "u"}, {"negative": True, "dim": 200, "ignore_walls": True}),
        ({"darknessThreshold": 0.4, "tintAlpha": "0.3"}, {"darkness_range": (0.4, 1), "color_strength": 0.3}),
        ({"hidden": True, "walls": False}, {"hidden": True, "ignore_walls": True}),
        (
            {"config": {"animation": {"type": "Flame ", "speed": 20, "intensity": 2, "reverse": True}}},
            {"animation": "flame", "speed": 10, "intensity": 2, "reverse_animation": True},
        ),
    ],
)
def test_light_fields(tmp_path, fields, expected):
    light = load(tmp_path, scene(lights=[HERE | fields])).lights[0]
    assert {name: getattr(light, name) for name in expected} == expected


def test_an_unknown_animation_is_a_still_light(tmp_path):
    with pytest.warns(pp.MapWarning, match=r"still lights \(1\): Disco\.") as caught:
        table = load(tmp_path, scene(lights=[HERE | {"dim": 5, "lightAnimation": {"type": "Disco"}}] * 2))
    assert (len(caught), table.lights[1].animation, table.lights[1].dim) == (1, None, 100)


def test_token_fields(tmp_path):
    save_animation(tmp_path / "bat.gif")
    fields = {
        "texture": {"src": "bat.gif", "scaleX": -1},
        **{"rotation": 90, "lockRotation": True, "disposition": 1, "displayName": 30, "elevation": 15},
        "sight": {"enabled": True, "range": 30, "angle": 120},
        "light": {"dim": 10},
        "ring": {"enabled": True, "colors": {"ring": "#00ff00"}},
        "bar1": {"attribute": "attributes.hp"},
        "bar2": {"attribute": "mana"},
        "delta": {"system": {"attributes": {"hp": {"value": 3, "max": 9}}}},
        "effects": ["icons/svg/poison.svg", "icons/svg/unheard-of.svg"],
    }
    table = load(tmp_path, scene(tokens=[HERE | fields, HERE | {"sort": -1, "hidden": True}]))
    under, token = table.tokens
    assert (under.hidden, under.light, table.party) == (True, None, [token])
    assert (type(token), token.size, token.angle, token.facing) == (pp.AnimatedToken, (-100, 100), 0, 270)
    assert (token.darkvision, token.sight_cone, token.light.dim, token.elevation) == (600, 120, 200, 15)
    assert (token.ring, token.name_display, list(token.effects)) == ((0, 255, 0, 255), "hover", ["poisoned"])
    assert {name: bar.fraction for name, bar in token.bars.items()} == {"attributes.hp": 1 / 3}


def test_tiles_keep_their_order(tmp_path):
    save_image(tmp_path / "a.png")
    tile = HERE | {"width": 100, "height": 50, "texture": {"src": "a.png"}}
    tiles = [tile | {"sort": 5, "rotation": 30, "alpha": 0.2}, tile | {"hidden": True}]
    _, hidden, turned = load(tmp_path, scene(tiles=tiles)).tiles
    assert (turned.position, turned.size, turned.angle, turned.alpha) == ((150, 175), (100, 50), 30, 51)
    assert (hidden.visible, turned.visible) == (False, True)


@pytest.mark.parametrize(
    ("overhead", "fields"),
    [
        ({"overhead": True, "roof": True}, {"foreground": "a.png"}),
        ({"elevation": 20, "occlusion": {"mode": 1}}, {"foreground": "a.png"}),
        ({"elevation": 8}, {"foreground": "a.png", "foregroundElevation": 8}),
        ({"elevation": 9}, {"levels": [{"elevation": {"top": 9}, "foreground": {"src": "a.png"}}]}),
    ],
)
def test_overhead_tiles_and_the_foreground_are_roofs(tmp_path, overhead, fields):
    save_image(tmp_path / "a.png")
    tile = HERE | {"width": 100, "height": 50, "texture": {"src": "a.png"}}
    tiles = [tile | overhead | {"sort": 2}, tile | overhead | {"hidden": True}, tile | {"elevation": 7}]
    table = load(tmp_path, scene(tiles=tiles, **fields))
    assert [tile.size for tile in table.tiles] == [(400, 300), (100, 50)]
    assert [(roof.width, roof.visible) for roof in table.roofs] == [(400, True), (100, False), (100, True)]


# The centres of Foundry's cells (0, 0) and (1, 1), for hexagons 100 across.
LONG = 200 / math.sqrt(3)
HEX_CENTERS = {
    2: [(0, LONG / 2), (150, 1.25 * LONG)],
    3: [(50, LONG / 2), (100, 1.25 * LONG)],
    4: [(LONG / 2, 0), (1.25 * LONG, 150)],
    5: [(LONG / 2, 50), (1.25 * LONG, 100)],
}


@pytest.mark.parametrize("padding", [0, 0.2, 0.25, 0.3])
@pytest.mark.parametrize("kind", HEX_CENTERS)
def test_hex_grids_lie_under_their_tokens(tmp_path, kind, padding):
    width, height = (100, LONG) if kind < 4 else (LONG, 100)
    tokens = [{"x": x - width / 2, "y": y - height / 2} for x, y in HEX_CENTERS[kind]]
    table = load(tmp_path, scene(grid={"type": kind, "size": 100}, padding=padding, tokens=tokens))
    assert table.grid.kind == ("pointy_odd", "pointy_even", "flat_odd", "flat_even")[kind - 2]
    for token in table.tokens:
        assert table.grid.snap(*token.position) == pytest.approx(token.position)


@pytest.mark.parametrize(
    "fields",
    [
        {"grid": 100, "gridType": 4},
        {"grid": {"type": 4, "size": 100}, "flags": {"core": {"legacyHex": True}}},
    ],
)
def test_old_hexagons_were_measured_corner_to_corner(tmp_path, fields):
    assert load(tmp_path, scene(**fields)).grid.size == pytest.approx(86.6, abs=0.01)


def test_a_gridless_scene(tmp_path):
    table = load(tmp_path, scene(grid={"type": 0, "size": 70}, tokens=[HERE]))
    assert (table.grid, table.tokens[0].width) == (None, 70)


def test_levels(tmp_path):
    floors = scene(
        levels=[{"_id": "g", "name": "Ground"}, {"_id": "u", "name": "Upstairs"}],
        initialLevel="u",
        walls=[LINE | {"levels": []}, LINE | {"levels": ["g"]}, LINE | {"levels": ["g", "u"]}],
        lights=[HERE | {"levels": ["u"]}],
        tokens=[HERE | {"level": "g"}],
    )
    path = write(tmp_path / "tower.json", floors)
    assert pp.map_levels(path) == ["Ground", "Upstairs"]
    for choices, counts in (((None, "u", "upstairs", 1), (2, 1, 0)), (("Ground", 0, "0"), (3, 0, 1))):
        for table in (pp.load_map(path, level=level) for level in choices):
            assert (len(table.walls), len(table.lights), len(table.tokens)) == counts
    with pytest.raises(pp.MapError, match="no level 'Attic': this map has 0 'Ground', 1 'Upstairs'"):
        pp.load_map(path, level="Attic")


def test_missing_art_is_one_warning_and_the_rest_loads(tmp_path):
    document = scene(
        background={"src": "maps/gone.webp"},
        tokens=[HERE | {"texture": {"src": "orc.png"}}] * 2,
        tiles=[HERE | {"width": 50, "height": 50, "texture": {"src": "fire.webm"}}],
        walls=[LINE],
    )
    write(tmp_path / "fire.webm", "video")
    with pytest.warns(pp.MapWarning, match=r"maps/gone.webp, fire.webm \(not a PNG.*\), orc.png\.") as caught:
        table = load(tmp_path, document)
    assert (len(caught), len(table.walls), table.tokens[1].size) == (1, 1, (100, 100))
    assert [tile.size for tile in table.tiles] == [(400, 300), (50, 50)]
