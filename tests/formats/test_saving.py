"""Saved tables."""

import json
import math
import random
import sys
import threading
import warnings
import zipfile
from inspect import isclass
from pathlib import Path

import arcade
import pytest
from everything import Hero, Mood, Pack, described, draw_crown, full_table
from maps import encoded, quarters, save_image, uvtt, write
from pictures import assert_same
from PIL import Image, ImageDraw
from random_edits import edit_at_random, pictures, played_table
from rooms import SQUARE, two_rooms

import arcade_primeperf as pp
from arcade_primeperf import api, checks
from arcade_primeperf.formats.saved import schema
from arcade_primeperf.scene import saveable
from arcade_primeperf.scene.changes import DECORATION
from arcade_primeperf.scene.fields import Field
from arcade_primeperf.scene.icon_names import ICONS
from arcade_primeperf.scene.state import Stateful, kind_of

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "night.table"


def resumed(table, path):
    pp.save_table(table, path)
    return pp.load_table(path)


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, change):
    files = members(path)
    document = json.loads(files["table.json"])
    files["table.json"] = change(document) or json.dumps(document)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def first(document, kind):
    return next(record for record in document["objects"] if record["class"] == kind)


def assert_same_pictures(canvas, table, other):
    for picture, same in zip(pictures(canvas, table), pictures(canvas, other), strict=True):
        assert_same(picture, same)


def test_one_of_everything_comes_back_and_plays_on_alike(canvas, path):
    table = full_table(path.parent)
    pp.save_table(table, path)
    (path.parent / "imp.gif").unlink()
    loaded = pp.load_table(path)
    assert described(loaded) == described(table)
    assert_same_pictures(canvas, loaded, table)
    for each in (table, loaded):
        each.tokens[0].position = 400, 250
        each.tokens[1].bars["hp"].value = 0
        each.update(0.2)
    assert described(loaded) == described(table)
    assert_same_pictures(canvas, loaded, table)


@pytest.mark.parametrize("seed", range(2))
def test_a_table_after_random_edits_gives_the_same_pictures_and_answers(canvas, path, seed):
    table, chance = played_table(), random.Random(seed)
    for _ in range(80):
        edit_at_random(table, chance)
        table.update()
    loaded = resumed(table, path)
    assert_same_pictures(canvas, loaded, table)
    for point in [(chance.uniform(0, 640), chance.uniform(0, 480)) for _ in range(50)]:
        answers = [
            (t.light_at(point), t.party_sees(point), t.fog.is_explored(point), t.walls.blocks((9, 9), point))
            for t in (table, loaded)
        ]
        assert answers[0] == answers[1]


@pytest.mark.parametrize("sample", ["test_map_5.json", "test_map_2.json"])
@pytest.mark.filterwarnings("ignore::arcade_primeperf.MapWarning")
def test_a_tiled_map_comes_back_without_any_encoding(path, sample, monkeypatch):
    maps = arcade.resources.resolve(":resources:tiled_maps")
    table = pp.load_map(maps / sample, data=maps.parent)
    monkeypatch.setattr(Image.Image, "save", None)
    assert described(resumed(table, path)) == described(table)


def test_load_map_opens_it_as_it_is(path):
    table, _, _ = two_rooms()
    table.darkness = 1  # which a map without lights is spared
    pp.save_table(table, path)
    assert described(pp.load_map(path)) == described(table)
    assert pp.map_levels(path) == []


def test_ids_are_stable_and_so_is_the_file(path):
    table, hero, orc = two_rooms()
    orc.guid = "the orc"
    loaded, once = resumed(table, path), path.read_bytes()
    assert [token.guid for token in loaded.tokens] == [hero.guid, "the orc"] and hero.guid
    pp.save_table(table, path)
    assert path.read_bytes() == once


def test_a_field_that_is_added_later_is_saved_and_older_files_open(path, monkeypatch):
    table, _, _ = two_rooms()
    pp.save_table(table, path)
    field, start = Field(checks.text, DECORATION), pp.Token.__init__
    field.__set_name__(pp.Token, "title")
    with monkeypatch.context() as patch:
        patch.setattr(pp.Token, "title", field, raising=False)
        patch.setattr(pp.Token, "__init__", lambda token: start(token) or setattr(token, "title", ""))
        kind_of.cache_clear()
        try:
            table = pp.load_table(path)
            table.tokens[1].title = "Chief"
            assert [token.title for token in resumed(table, path).tokens] == ["", "Chief"]
        finally:
            kind_of.cache_clear()


def test_each_public_class_of_objects_has_a_name_in_files():
    public = {name for name, kind in vars(api).items() if isclass(kind) and issubclass(kind, Stateful)}
    assert public - schema.classes().keys() == {"Template"}


def test_what_a_mouse_is_doing_is_left_out(window, path):
    table, hero, _ = two_rooms()
    controls = pp.Controls(table, arcade.Camera2D())
    controls.on_mouse_press(125, 125, arcade.MOUSE_BUTTON_LEFT, 0)
    controls.on_mouse_drag(200, 200, 75, 75, arcade.MOUSE_BUTTON_LEFT, 0)
    assert hero.selected and table.overlays
    loaded = resumed(table, path)
    controls.remove()
    assert not loaded.overlays and not loaded.tokens[0].selected


def test_a_marker_on_a_killed_token_stays_off(path):
    table, _, orc = two_rooms()
    table.marks.append(pp.TurnMarker(orc))
    orc.kill()
    assert not resumed(table, path).marks[0].is_shown


# Art


def test_art_from_files_goes_in_as_it_is(path, monkeypatch):
    noise = Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3))
    noise.save(photo := path.parent / "orc.jpg")
    sheet = save_image(path.parent / "sheet.png")
    table = pp.load_map(write(path.parent / "map.uvtt", uvtt(image=encoded(quarters(), "WEBP"))))
    table.tokens.extend([pp.Token(photo), pp.Token(photo)])
    table.tokens.append(pp.Token(arcade.SpriteSheet(sheet).get_texture(arcade.LBWH(10, 10, 20, 20))))
    monkeypatch.setattr(Image.Image, "save", None)
    for _ in range(2):
        table, before = resumed(table, path), described(table)
        files = members(path)
        assert described(table) == before and len(files) == 4
        assert {photo.read_bytes(), sheet.read_bytes()} < set(files.values())


def test_art_that_no_longer_matches_its_file_is_saved_as_it_is_shown(path):
    table = pp.load_map(write(path.parent / "map.uvtt", uvtt(image=encoded(quarters()))))
    ImageDraw.Draw(table.tiles[0].texture.image).point((3, 3), "pink")
    changed, gone = (save_image(path.parent / name, quarters((30, 30))) for name in ("a.png", "b.png"))
    table.tokens.extend([pp.Token(changed), pp.Token(gone)])
    save_image(changed, Image.new("RGBA", (30, 30)))
    gone.unlink()
    assert described(resumed(table, path)) == described(table)


def test_what_was_drawn_into_the_atlas_is_saved(canvas, path):
    table = pp.Tabletop()
    table.tiles.append(words := arcade.create_text_sprite("Saved words", font_size=30))
    words.position = 300, 200
    assert_same(canvas.shot(resumed(table, path)), canvas.shot(table))


def test_a_games_icons_travel_with_the_table(canvas, path):
    pp.register_icon("saved hex", icon := save_image(path.parent / "hex.png"))
    table, hero, _ = two_rooms()
    hero.overlay = "saved hex"
    before = canvas.shot(table)
    pp.save_table(table, path)
    del ICONS["saved hex"]
    try:
        assert_same(canvas.shot(pp.load_table(path)), before)
        pp.register_icon("saved hex", icon)
    finally:
        ICONS.pop("saved hex", None)


# A game's own


def test_a_subclass_leaves_out_what_it_makes_again(path):
    @pp.saveable
    class Bard(pp.Token):
        __slots__ = ("song",)

        def __getstate__(self):
            return {name: value for name, value in super().__getstate__().items() if name != "lock"}

        def __setstate__(self, state):
            super().__setstate__(state)
            self.lock = threading.Lock()

    table = pp.Tabletop()
    table.tokens.append(bard := Bard(SQUARE))
    bard.song, bard.lock = "lay", threading.Lock()
    loaded = resumed(table, path).tokens[0]
    assert (type(loaded), loaded.song, loaded.lock.locked()) == (Bard, "lay", False)


def test_a_program_without_the_games_classes_shows_the_table_and_loses_nothing(canvas, path, monkeypatch):
    table = full_table(path.parent)
    pp.save_table(table, path)
    with monkeypatch.context() as patch:
        patch.setattr(saveable, "_by_name", {})
        with pytest.warns(pp.MapWarning, match="Hero, Pack, (draw_crown, Mood|Mood, draw_crown)"):
            plain = pp.load_table(path)
        assert isinstance(plain.tokens[5], pp.Token) and not isinstance(plain.tokens[5], Hero)
        canvas.shot(plain)
        pp.save_table(plain, path)
    assert described(pp.load_table(path)) == described(table)


def test_a_file_never_has_anything_imported(path):
    table, hero, _ = two_rooms()
    hero.on_draw_interface = draw_crown
    pp.save_table(table, path)
    rewrite(path, lambda document: json.dumps(document).replace("draw_crown", "colorsys.rgb_to_hls"))
    rewrite(path, lambda document: first(document, "Token").update(subclass="sched.scheduler"))
    before = set(sys.modules)
    with pytest.warns(pp.MapWarning, match="sched.scheduler"):
        pp.load_table(path)
    assert set(sys.modules) == before


@pytest.mark.parametrize("thing", [random.Random, type("Bag", (list,), {}), print, 3])
def test_what_has_hidden_state_cannot_be_registered(thing):
    with pytest.raises(TypeError, match="saveable takes"):
        pp.saveable(thing)


def test_two_things_cannot_have_one_name():
    with pytest.raises(ValueError, match="already the name"):
        pp.saveable(type("Other", (), {}), "Hero")


class Stray(pp.Token):
    pass


@pp.saveable
class Tethered(pp.Token):
    def __init__(self):
        self.edits = []
        super().__init__()

    def __setattr__(self, name, value):
        super().__setattr__(name, value)
        self.edits.clear()


def _holding_itself():
    (loop := []).append(loop)
    return loop


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.tokens.append(Stray()), r"sprites\[2\]: a Stray .* pp.saveable"),
        (
            lambda t: t.tokens[1].properties.update(a=[threading.Lock()]),
            r"Token 'Orc' at .*\['a'\]\[0\]: a lock",
        ),
        (lambda t: setattr(t.tokens[1], "on_draw_interface", lambda token: None), "Orc.*function .*lambda"),
        (lambda t: setattr(t.tokens[1], "ai", random.Random()), r"Orc.*\['ai'\]: a Random"),
        (lambda t: t.tokens[1].properties.update(a=_holding_itself()), "holds itself"),
        (lambda t: setattr(t.tokens[1], "center_x", math.nan), "Orc.*position"),
        (lambda t: t.overlays.append(type("Hud", (pp.Layer,), {})()), r"overlays\[0\]: a Hud"),
        (lambda t: t.tokens.append(Tethered()), "Tethered could not be loaded"),
        (lambda t: t.party.append("orc"), "party"),
        (lambda t: setattr(t.tokens[1], "name", "\ud800"), "surrogate"),
    ],
)
def test_what_cannot_be_saved_is_named_and_the_old_file_stays(path, spoil, message):
    table, _, orc = two_rooms()
    orc.name = "Orc"
    pp.save_table(table, path)
    old = path.read_bytes()
    spoil(table)
    with pytest.raises(pp.MapError, match=message):
        pp.save_table(table, path)
    assert path.read_bytes() == old and list(path.parent.iterdir()) == [path]


def test_a_failed_write_leaves_the_old_file(path, monkeypatch):
    def full(descriptor):
        raise OSError("No space left on device")

    path.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        pp.save_table(pp.Tabletop(), path)
    assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


# Bad files


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(version=2, objects="in a new way"), "version 2.*upgrade"),
        (lambda d: d.update(format="other"), "not a saved table"),
        (lambda d: "[" * 100_000, "damaged|nested"),
        (lambda d: json.dumps(d)[:-9], "damaged"),
        (lambda d: d.update(objects=[]), "must be a Tabletop"),
        (lambda d: first(d, "Token").update({"class": "os.system"}), "is no class"),
        (lambda d: first(d, "Token").update(subclass="draw_crown"), "is not one"),
        (lambda d: first(d, "Token")["attributes"].update(_bars=1), "is no attribute"),
        (lambda d: first(d, "Token").update(data={"_bars": 1}), "own name"),
        (lambda d: first(d, "Token")["attributes"].update(sight_cone=999), "a Token: sight_cone must be"),
        (lambda d: first(d, "Token")["attributes"].update(light={"$object": -1}), "no object -1"),
        (lambda d: d["defaults"]["Grid"].clear(), "has no size"),
        (lambda d: d["images"][0].update(file="../art.png"), "has no ../art.png"),
        (lambda d: d["images"][0].update(file="table.json"), "not a PNG"),
        (lambda d: d["images"][0].update(crop=[0, 0, 10**6, 10**6]), "over the limit"),
    ],
)
def test_a_bad_document_is_refused_in_one_line(path, change, message):
    pp.save_table(two_rooms()[0], path)
    rewrite(path, change)
    for load in (pp.load_table, pp.load_map):
        with pytest.raises(pp.MapError, match=f"night.table: .*({message})") as caught:
            load(path)
        assert "\n" not in str(caught.value)


@pytest.mark.parametrize("limit", ["DOCUMENT_BYTES", "VALUES", "OBJECTS"])
def test_what_is_over_a_limit_is_neither_loaded_nor_saved(path, monkeypatch, limit):
    table = two_rooms()[0]
    pp.save_table(table, path)
    for module in ("schema", "archive", "writing"):
        small = getattr(schema, limit)._replace(most=5)
        monkeypatch.setattr(f"arcade_primeperf.formats.saved.{module}.{limit}", small, raising=False)
    for attempt in (lambda: pp.load_table(path), lambda: pp.save_table(table, path)):
        with pytest.raises(pp.MapError, match="over the limit of 5"):
            attempt()


def test_other_files_are_refused(path):
    for name, message in (("none", "no such file"), (write(path, {}), "not a saved table"), (".", "not a")):
        with pytest.raises(pp.MapError, match=message):
            pp.load_table(path.parent / name)


def test_a_file_that_is_cut_or_has_a_wrong_byte_is_refused_or_reads_the_same(path):
    table, chance = two_rooms()[0], random.Random(0)
    pp.save_table(table, path)
    sound = path.read_bytes()
    for _ in range(300):
        at = chance.randrange(len(sound))
        path.write_bytes(sound[:at] + chance.choice([b"", bytes([sound[at] ^ 0x55]) + sound[at + 1 :]]))
        try:
            assert described(pp.load_table(path)) == described(table)
        except pp.MapError:
            continue


def test_any_wrong_value_is_a_map_error(path):
    def places(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], (dict, list)):
                yield from places(node[key])

    def spoil(document):
        node, key = chance.choice(list(places(document)))
        node[key] = chance.choice([None, -1, 0, 1e300, "x", [], [[]], {}, {"$object": 0}, {"$float": "nan"}])

    chance, sound = random.Random(0), (SAMPLES / "version_1.table").read_bytes()
    for _ in range(80):
        path.write_bytes(sound)
        rewrite(path, spoil)
        try:
            with warnings.catch_warnings(action="ignore"):
                pp.load_table(path)
        except pp.MapError:
            continue


def test_a_file_of_version_1_opens_whole():
    """The sample must never be written again: it stands for the files that players have."""
    table = pp.load_table(SAMPLES / "version_1.table")
    scout, hero, imp = table.tokens[0], table.tokens[5], table.tokens[6]
    assert [len(each) for each in (table.tiles, table.tokens, table.walls, table.notes)] == [4, 8, 3, 3]
    assert (len(table.lights), len(table.roofs), len(table.weather), len(table.overlays)) == (2, 1, 8, 10)
    assert (scout.name, scout.position, scout.bars["hp"].value, scout.light.dim) == (
        "Goblin 0",
        (110, 130),
        3,
        90,
    )
    assert list(scout.effects) == ["poisoned", "prone"] and table.party == [scout]
    assert scout.properties["$key"] == math.inf and scout.properties["hero"] is hero
    assert (type(hero), hero.gold, hero.pack, hero._mood) == (Hero, 7, Pack(["rope"]), Mood.ANGRY)
    assert table.tokens[1].bars["hp"] is table.tokens[2].bars["hp"] and table.tokens[4].hidden
    assert [frame.duration for frame in imp.animation.keyframes] == [100, 200, 300]
    assert table.walls[0].ends == ((320, 180), (320, 300)) and table.walls[0].open
    assert [table.fog.is_explored(point) for point in ((630, 20), (630, 200), (110, 130))] == [
        True,
        False,
        True,
    ]
    assert table.tiles[1].size == (40, 80) and table.tiles[1].texture.image.size == (40, 20)
