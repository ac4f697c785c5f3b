"""Files as people save them, files that are wrong, limits, and what a map may read."""

import contextlib
import copy
import csv
import json
import math
import os
import struct
import unicodedata
import warnings
import zlib
from pathlib import Path

import pytest
from maps import RED, load, places, save_image, scene, summary, uvtt
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf.formats import errors

pytestmark = pytest.mark.filterwarnings("error")
WALLED = uvtt(line_of_sight=[places((0, 1), (4, 1))])


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "Château d'été" / "CRYPTE.DD2VTT"
    path.parent.mkdir()
    untidy = WALLED | {"lights": None, "environment": None, "portals": None, "unheard_of": [{"a": 1}]}
    path.write_text(json.dumps(untidy, indent=2), "utf-8-sig", newline="\r\n")
    assert summary(pp.load_map(str(path))) == summary(load(tmp_path, WALLED))


@pytest.mark.parametrize(
    "name",
    [
        "worlds/caf%C3%A9%20noir/map.png",
        "worlds/café noir/map.png",
        "WORLDS\\Café Noir\\MAP.PNG",
        "/worlds/café noir/map.png?1699",
        "modules/moved/worlds/café noir/map.png",
    ],
)
def test_art_is_found_however_its_path_is_spelt(tmp_path, name):
    save_image(tmp_path / "foundry" / "Data" / unicodedata.normalize("NFD", "worlds/café noir/map.png"))
    table = load(tmp_path / "scenes", scene(img=name), data=tmp_path / "foundry")
    assert table.tiles[0].texture.image.getpixel((0, 0))[:3] == RED


@pytest.mark.parametrize(
    "name",
    [
        "../private.png",
        "%2e%2e%2fprivate.png",
        "{}/private.png",
        "file://{}/private.png",
        "link.png",
        "up/private.png",
    ],
)
def test_nothing_outside_the_folders_is_read(tmp_path, name):
    save_image(tmp_path / "private.png")
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/link.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "maps/up").symlink_to(tmp_path)
    with pytest.warns(pp.MapWarning, match="png"):
        table = load(tmp_path / "maps", scene(img=name.format(tmp_path)))
    assert table.tiles[0].texture.size == (4, 4)


def walls_of(text):
    return '{"grid": 100, "walls": [{"c": [0, 0, 1, 1]},\n {"c": [0, ' + text + ", 1, 1]}]}"


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (json.dumps(WALLED)[:120], "line 1, column 121: the file is cut short"),
        ("", "the file is empty"),
        ("[1, 2]", "top level: this JSON is not an object"),
        ('{"name": "left-pad", "version": "1.0"}', r"top level: not a .* \(its fields: name, version\)"),
        ("hello", "line 1, column 1: not valid JSON"),
        (walls_of("NaN"), "line 2, column 12: a number that is not finite"),
        (walls_of("-Infinity"), "line 2, column 1.: a number that is not finite"),
        (walls_of("1e999"), r"walls\[1\]\.c\[1\]: must be a finite number"),
        (walls_of('"NaN"'), r"walls\[1\]\.c\[1\]: must be a finite number"),
        (walls_of("null"), r"walls\[1\]\.c\[1\]: Expected `float`, got `null`"),
        (scene(lights=[{"x": None, "y": 0}]), r"lights\[0\]: .*missing required field `x`"),
        (scene(grid=0), "grid: Expected `float` > 0"),
        (uvtt(line_of_sight=[places((0, 0), (1e6, 0))]), r"line_of_sight\[0\]: x in pixels must be"),
        (scene(flags=json.loads("[" * 150 + "]" * 150)), "101 levels of nesting is over the limit of 100"),
        ('{"a":' * 100_000, "nested deeper than the limit"),
        (scene(lights=[{}] * 5001), "5,001 lights is over the limit of 5,000"),
        ("[" + "0," * 5_000_001, ".* values is over the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_file_the_place_and_the_cause(tmp_path, document, message):
    with pytest.raises(pp.MapError, match=f"map.json: {message}") as caught:
        load(tmp_path, document)
    assert "\n" not in str(caught.value)


def test_refusals_of_the_file_itself(tmp_path):
    save_image(tmp_path / "picture.im")
    with (tmp_path / "huge.uvtt").open("wb") as file:
        file.truncate(errors.FILE_BYTES.most + 1)
    for name, cause in {
        "gone": "No such file",
        ".": "not a file",
        "picture.im": "UTF-8",
        "huge.uvtt": "limit",
    }.items():
        with pytest.raises(pp.MapError, match=cause):
            pp.load_map(tmp_path / name)
    with pytest.raises(pp.MapError, match="no data folder"):
        load(tmp_path, WALLED, data=tmp_path / "gone")
    with pytest.raises(pp.MapError, match="no levels"):
        load(tmp_path, WALLED, level=1)


def test_too_many_pixels_are_refused_from_the_header(tmp_path):
    data = bytearray(save_image(tmp_path / "vast.png").read_bytes())
    data[16:24] = struct.pack(">II", 30_000, 30_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "vast.png").write_bytes(data)
    with pytest.raises(pp.MapError, match=r"vast\.png: 900,000,000 pixels is over the limit"):
        load(tmp_path, scene(img="vast.png"))


def test_pillows_own_limit_is_neither_felt_nor_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert (load(tmp_path, WALLED).tiles[0].texture.size, Image.MAX_IMAGE_PIXELS) == ((40, 40), 100)


def test_progress_rises_to_one(tmp_path):
    steps = []
    load(tmp_path, scene(), progress=lambda done, what: steps.append(done))
    assert (steps == sorted(steps), steps[0], steps[-1], len(steps) > 3) == (True, 0, 1, True)


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, (dict, list)):
            yield from slots(item)


HERE = {"x": 1, "y": 1, "width": 1, "height": 1}
TILESET = {"firstgid": 1, "image": "a.png", "tilewidth": 20, "tileheight": 20, "tilecount": 4, "columns": 2}
SOUND_MAPS = [
    WALLED | {"portals": [{"bounds": places((0, 0), (1, 1))}], "lights": [{"position": HERE, "range": 1}]},
    scene(
        background={"src": "a.png"},
        walls=[{"c": [0, 0, 1, 1], "sight": 30, "threshold": {"sight": 1}}],
        lights=[HERE | {"config": {"dim": 1, "color": "#fff", "animation": {"type": "torch"}}}],
        tokens=[HERE | {"texture": {"src": "a.png", "scaleX": 1}, "effects": ["a"], "name": "A"}],
        tiles=[HERE | {"img": "a.png"}],
        notes=[HERE | {"iconSize": 9}],
    ),
    {
        **{"width": 1, "height": 1, "tilewidth": 20, "tileheight": 20},
        "tilesets": [TILESET | {"tiles": [{"id": 0, "animation": [{"tileid": 1, "duration": 9}]}]}],
        "layers": [
            HERE | {"type": "tilelayer", "data": [1], "opacity": 1, "name": "a"},
            {
                "type": "objectgroup",
                "name": "walls",
                "objects": [{"polygon": places((0, 0), (1, 1))}, HERE | {"gid": 2}],
            },
        ],
    },
]


@pytest.mark.parametrize("sound", SOUND_MAPS, ids=["uvtt", "foundry", "tiled"])
def test_any_wrong_value_loads_or_is_a_map_error(tmp_path, sound):
    save_image(tmp_path / "a.png")
    load(tmp_path, sound)
    document = copy.deepcopy(sound)
    for holder, key in list(slots(document)):
        right = holder[key]
        for holder[key] in (None, "x", "1", -1, 0, 1e-320, 0.5, 1e300, 2**70, True, [], {}, [[]], {"a": 1}):
            with contextlib.suppress(pp.MapError), warnings.catch_warnings(action="ignore"):
                table = load(tmp_path, document)
                sprites = (*table.tiles, *table.walls, *table.lights, *table.tokens, *table.notes)
                assert all(
                    abs(value) < 1e9 for sprite in sprites for value in (*sprite.position, *sprite.size)
                )
        holder[key] = right


def real_maps():
    if not (folder := os.environ.get("PRIMEPERF_MAPS")):
        return [pytest.param(None, None, marks=pytest.mark.skip(reason="PRIMEPERF_MAPS names no folder"))]
    rows = csv.DictReader((Path(folder) / "SOURCES.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    return [pytest.param(Path(folder) / row["file"], row, id=row["file"]) for row in rows]


@pytest.mark.parametrize(("path", "counts"), real_maps())
def test_real_maps(canvas, path, counts):
    with warnings.catch_warnings(action="ignore", category=pp.MapWarning):
        table = pp.load_map(path)
    kinds = [wall.kind for wall in table.walls]
    if path.suffix == ".json":
        walls, doors = len(kinds), kinds.count("door") + kinds.count("secret")
    else:
        walls, doors = kinds.count("normal"), kinds.count("door") + kinds.count("window")
    found = {"walls": walls, "doors": doors} | {
        name: len(getattr(table, name)) for name in ("lights", "tokens", "notes")
    }
    assert found == {name: int(counts[name]) for name in found}
    _, _, width, height = table.bounds
    canvas.camera.position, canvas.camera.zoom = (width / 2, height / 2), max(640 / width, 480 / height)
    assert canvas.shot(table, background=(0, 0, 0, 255)).mean() > 40
    if table.grid.kind != "square":
        for token in table.tokens:
            cells = [side / table.grid.size for side in token.footprint_size]
            assert math.dist(table.grid.snap(*token.position, cells), token.position) < 1
