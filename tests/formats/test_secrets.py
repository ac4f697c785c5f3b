"""What a map file keeps from players is kept from them on the table."""

import json

import pytest
from maps import load, save_image, scene

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")
HERO = {"x": 0, "y": 0, "disposition": 1, "sight": {"enabled": True}}
FOE = {"x": 200, "y": 100, "disposition": -1, "name": "Vampire"}
PLAYERS = pp.Viewpoint(game_master=False)


@pytest.mark.parametrize(("mode", "private"), [(10, True), (20, True), (30, False), (40, True), (50, False)])
def test_foundrys_display_modes(tmp_path, mode, private):
    tokens = [FOE | {"displayName": mode, "displayBars": 50}, FOE | {"displayName": 50, "displayBars": mode}]
    table = load(tmp_path, scene(tokens=[*tokens, tokens[0] | {"disposition": -2}]))
    assert [(token.private_name, token.private_bars) for token in table.tokens] == [
        (private, False),
        (False, private),
        (True, True),
    ]


@pytest.mark.parametrize(
    ("status", "hidden"),
    [
        ({"effects": ["icons/svg/invisible.svg"]}, True),
        ({"overlayEffect": "icons/svg/invisible.svg"}, True),
        ({"actorData": {"effects": [{"icon": "a.svg", "flags": {"core": {"statusId": "invisible"}}}]}}, True),
        ({"delta": {"effects": [{"img": "a.svg", "statuses": ["invisible"]}]}}, True),
        (
            {"delta": {"effects": [{"img": "invisible.svg", "statuses": ["invisible"], "disabled": True}]}},
            False,
        ),
        ({"delta": {"effects": [7, {"statuses": [{}, "prone"]}, {"statuses": 3, "flags": []}]}}, False),
    ],
)
def test_an_invisible_creature_is_hidden_unless_it_is_the_players_own(tmp_path, status, hidden):
    table = load(tmp_path, scene(tokens=[HERO | status, FOE | status]))
    assert ([token.hidden for token in table.tokens], table.party) == ([False, hidden], [table.tokens[0]])


def test_a_journals_note_is_hidden_unless_it_is_for_everyone(tmp_path):
    kinds = [{}, {"entryId": None}, {"entryId": "a"}, {"entryId": "a", "global": True}, {"hidden": True}]
    table = load(tmp_path, scene(notes=[{"x": 9, "y": 9} | kind for kind in kinds]))
    assert [note.hidden for note in table.notes] == [False, False, True, False, True]


@pytest.mark.parametrize("tokens", [[FOE], [FOE, HERO | {"hidden": True}], [FOE, HERO | {"sight": {}}]])
def test_players_with_no_token_see_nothing_of_a_scene_with_vision(tmp_path, canvas, tokens):
    table = load(tmp_path, scene(tokens=tokens))
    assert table.party == []
    assert canvas.shot(lambda: table.draw(PLAYERS))[:300, :400].max() == 0
    assert canvas.shot(table)[:300, :400].max() > 100
    assert load(tmp_path, scene(tokens=tokens, tokenVision=False)).party is None


HIDDEN = {"properties": [{"name": "hidden", "type": "bool", "value": True}]}
SHOWN = {"properties": [{"name": "hidden", "type": "bool", "value": False}]}
BOX = {"x": 120, "y": 130, "width": 60, "height": 40}
OBJECTS = {
    "token": BOX | {"gid": 1, "type": "token", "name": "Lich"},
    "note": BOX | {"type": "note", "name": "Trap"},
    "text": BOX | {"text": {"text": "Trap"}},
    "pictured note": BOX | {"gid": 1, "type": "note"},
    "light": BOX | {"type": "light"},
    "pictured light": BOX | {"gid": 1, "type": "light"},
    "door": BOX | {"type": "oak door"},
    "picture": BOX | {"gid": 1},
}
MARKS = {
    "invisible": {"visible": False},
    "clear": {"opacity": 0},
    "property": HIDDEN,
    "word": {"class": "GM only"},
}


def tiled(item, layer, group):
    size = {"tilewidth": 20, "tileheight": 20}
    tileset = size | {"firstgid": 1, "image": "sheet.png", "imagewidth": 40, "imageheight": 40}
    tileset["tiles"] = [{"id": 1} | HIDDEN]
    layers = [{"type": "group", "layers": [{"type": "objectgroup", "objects": [item]} | layer]} | group]
    return size | {"width": 20, "height": 15, "tilesets": [tileset], "layers": layers}


def as_xml(fields, tag="map"):
    tag = fields["type"] if tag == "layer" else tag
    children = {"tilesets": "tileset", "tiles": "tile", "layers": "layer", "objects": "object"}
    inside = [as_xml(child, kind) for key, kind in children.items() for child in fields.get(key, ())]
    if "properties" in fields:
        inside += (
            "<properties>",
            *(as_xml(each, "property") for each in fields["properties"]),
            "</properties>",
        )
    inside += ['<image source="sheet.png" width="40" height="40"/>'] * ("image" in fields)
    inside += ["<text>Trap</text>"] * ("text" in fields)
    plain = {key: value for key, value in fields.items() if not isinstance(value, (list, dict))}
    plain |= {"visible": int(plain.get("visible", 1))}
    attributes = " ".join(f'{key}="{json.dumps(value).strip(chr(34))}"' for key, value in plain.items())
    return f"<{tag} {attributes}>{''.join(inside)}</{tag}>"


@pytest.mark.parametrize("written", [json.dumps, as_xml])
@pytest.mark.parametrize("kind", OBJECTS)
def test_tileds_marks_on_an_object_its_layer_or_its_group(tmp_path, kind, written):
    def shown(item, layer, group):
        table = load(tmp_path, written(tiled(item, layer, group)))
        table.game_master = False
        lists = table.tiles, table.tokens, table.walls, table.notes, table.lights
        assert any(map(len, lists))
        return [one for each in lists for one in each if one.visible and not each.is_concealed(one)]

    save_image(tmp_path / "sheet.png")
    item = OBJECTS[kind]
    assert shown(item, {}, {})
    for name, mark in MARKS.items():
        if (name, kind) == ("word", "picture"):
            continue  # a layer called "secret room" holds its furniture
        own = {"type": f"hidden {item.get('type')}"} if name == "word" else mark
        for marked in ((item | own, {}, {}), (item | SHOWN, mark, {}), (item, {}, mark)):
            assert shown(*marked) == []
    if "gid" in item:
        assert shown(item | {"gid": 2}, {}, {}) == []


def test_an_invisible_layer_of_walls_still_blocks(tmp_path):
    save_image(tmp_path / "sheet.png")
    table = load(tmp_path, tiled(BOX, {"name": "collision", "visible": False}, {}))
    assert table.walls.blocks((0, 150), (150, 150))
