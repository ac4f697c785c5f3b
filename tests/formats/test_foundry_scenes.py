"""Foundry scenes by places and pixels: anchors, levels, sight, roofs, weather and the ruler."""

import math

import arcade
import pytest
from maps import BLUE, GREEN, RED, YELLOW, load, save_animation, save_image, scene
from mice import Mouse
from pictures import assert_differs, assert_same
from PIL import Image

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")
MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)
FOURTEEN = {"_stats": {"coreVersion": "14.363"}}
HERO = {"x": 0, "y": 0, "disposition": 1, "sight": {"enabled": True, "range": 0}}
FOE = {"x": 300, "y": 200, "disposition": -1}


def colors(canvas, table, *places):
    """At places in Foundry's pixels."""
    table.grid = None
    picture = canvas.shot(table)
    return [tuple(picture[round(300 - y), round(x)]) for x, y in places]


def bare(**fields):
    return scene(tokenVision=False, **fields)


@pytest.mark.parametrize(
    ("rotation", "texture", "red", "yellow"),
    [
        (0, {}, (175, 135), (225, 165)),
        (0, {"anchorX": 0, "anchorY": 0}, (225, 165), (275, 195)),
        (0, {"anchorX": 1, "anchorY": 0}, (125, 165), (175, 195)),
        (90, {"anchorX": 0, "anchorY": 0}, (185, 175), (155, 225)),
        (180, {"anchorX": 0.25, "anchorY": 1}, (200, 195), (150, 165)),
        (0, {"anchorX": 0, "anchorY": 0, "scaleX": -1}, (175, 165), (125, 195)),
        (90, {"anchorX": 0, "anchorY": 0, "scaleX": 0.5, "scaleY": -2}, (230, 162), (290, 187)),
        (0, {"anchorX": 0, "anchorY": 0, "fit": "contain"}, (215, 165), (245, 195)),
        (0, {"anchorX": 1, "anchorY": 1, "fit": "cover"}, (125, 75), (175, 125)),
    ],
)
def test_a_tile_hangs_from_its_anchor(tmp_path, canvas, rotation, texture, red, yellow):
    """`red` and `yellow` are the middles of the art's top left and bottom right quarters."""
    save_image(tmp_path / "rug.png")
    rug = {"x": 200, "y": 150, "width": 100, "height": 60, "rotation": rotation}
    table = load(tmp_path, bare(tiles=[rug | {"texture": {"src": "rug.png"} | texture}], **FOURTEEN))
    assert colors(canvas, table, red, yellow) == [RED, YELLOW]
    middle = (red[0] + yellow[0]) / 2, 300 - (red[1] + yellow[1]) / 2
    assert table.tiles[-1].position == pytest.approx(middle, abs=0.6)


@pytest.mark.parametrize(
    ("fields", "x"),
    [
        ({"levels": [{"_id": "a"}]}, 200),
        (FOURTEEN, 200),
        ({"_stats": {"coreVersion": "13.350"}}, 250),
        ({}, 250),
    ],
)
def test_anchors_count_from_version_14(tmp_path, fields, x):
    tile = {"x": 200, "y": 150, "width": 100, "height": 60, "texture": {"anchorX": 0.5, "anchorY": 0.5}}
    assert load(tmp_path, scene(tiles=[tile], **fields)).tiles[-1].center_x == x


def tower(folder, shown, **upstairs):
    """The upper floor covers the left half. The ground is blue, with a green rug under both halves."""
    floor = Image.new("RGBA", (40, 30))
    floor.paste(RED, (0, 0, 20, 30))
    save_image(folder / "upstairs.png", floor)
    for name, color in (("ground", BLUE), ("rug", GREEN), ("cellar", YELLOW), ("attic", YELLOW)):
        save_image(folder / f"{name}.png", Image.new("RGB", (4, 4), color))
    heights = {"attic": 40, "upstairs": 20, "cellar": None, "ground": 0}
    levels = [
        {"_id": name, "elevation": {"bottom": height}, "background": {"src": f"{name}.png"}}
        for name, height in heights.items()
    ]
    levels[1] |= {"visibility": {"levels": shown}} | upstairs
    rug = {"x": 200, "y": 50, "width": 400, "height": 40, "texture": {"src": "rug.png"}, "levels": ["ground"]}
    tiles = [rug | {"elevation": 25}, rug | {"y": 250, "hidden": True}]
    tokens = [FOE | {"level": "ground"}]
    return load(folder, bare(levels=levels, initialLevel="upstairs", tiles=tiles, tokens=tokens))


@pytest.mark.parametrize(
    ("shown", "floor", "rug"),
    [
        (["ground"], BLUE, GREEN),
        (["ground", "cellar", "attic", "gone"], BLUE, GREEN),
        (["cellar"], YELLOW, YELLOW),
        ([], (90, 100, 110), (90, 100, 110)),
    ],
)
def test_lower_levels_show_through_a_floor(tmp_path, canvas, shown, floor, rug):
    table = tower(tmp_path, shown)
    assert colors(canvas, table, (100, 50), (100, 150), (300, 250), (300, 50)) == [RED, RED, floor, rug]
    assert not table.tokens and not table.roofs


def test_a_levels_image_is_fitted_as_it_says(tmp_path, canvas):
    table = tower(
        tmp_path, ["ground"], textures={"scaleX": 0.5, "scaleY": 0.5, "rotation": 90, "offsetY": 60}
    )
    inside, outside = [(135, 120), (265, 200)], [(115, 120), (200, 100), (200, 220)]
    assert colors(canvas, table, *inside, *outside) == [RED] * 2 + [BLUE] * 3


def daylight(enabled, **darkness):
    return {"globalLight": {"enabled": enabled, "darkness": darkness}}


@pytest.mark.parametrize(
    ("fields", "is_seen"),
    [
        ({"globalLight": True, "darkness": 1}, True),
        ({"globalLight": True, "globalLightThreshold": None, "darkness": 0.9}, True),
        ({"globalLight": True, "globalLightThreshold": 0.3, "darkness": 0.4}, False),
        ({"globalLight": True, "globalLightThreshold": 0.6, "darkness": 0.9}, False),
        ({"globalLight": False}, False),
        ({"environment": daylight(False)}, False),
        ({"environment": daylight(True) | {"darknessLevel": 1}}, True),
        ({"environment": daylight(True, min=0.2, max=0.9) | {"darknessLevel": 0.1}}, False),
        ({"globalLight": False, "lights": [{"x": 350, "y": 250, "dim": 10}]}, True),
        ({"globalLight": False, "tokens": [HERO | {"sight": {"enabled": True}}, FOE]}, False),
        ({}, True),
    ],
)
def test_global_light(tmp_path, canvas, fields, is_seen):
    table = load(tmp_path, scene(tokens=[HERO, FOE]) | fields)
    assert table.party_sees(table.tokens[1]) == is_seen
    assert (canvas.shot(lambda: table.draw(PLAYERS))[50, 350].max() > 0) == is_seen


@pytest.mark.parametrize(("version", "darkvision"), [("12.331", math.inf), (None, math.inf), ("10.291", 0)])
def test_a_null_range_is_unlimited_from_version_12(tmp_path, version, darkvision):
    owl = HERO | {"sight": {"enabled": True, "range": None}}
    table = load(tmp_path, scene(tokens=[owl, FOE], globalLight=False, _stats={"coreVersion": version}))
    assert (table.tokens[0].darkvision, table.party_sees(table.tokens[1])) == (darkvision, darkvision > 0)


@pytest.mark.parametrize("attenuation", [False, True])
def test_a_window_attenuates_if_it_says_so(tmp_path, attenuation):
    window = {"c": [140, -900, 140, 900], "sight": 30, "threshold": {"sight": 5, "attenuation": attenuation}}
    table = load(tmp_path, scene(tokens=[HERO], walls=[window]))
    assert [table.party_sees((x, 250)) for x in (210, 220)] == [True, not attenuation]


def test_a_secret_token_tells_players_nothing_when_they_hover(tmp_path, canvas):
    statue = FOE | {"disposition": -2, "name": "Gargoyle", "displayName": 30}
    table = load(tmp_path, scene(tokens=[HERO, statue]))
    shots = [[canvas.shot(lambda who=who: table.draw(who)) for who in (PLAYERS, MASTER)]]
    table.tokens[1].hovered = True
    shots.append([canvas.shot(lambda who=who: table.draw(who)) for who in (PLAYERS, MASTER)])
    assert_same(shots[0][0], shots[1][0], within=0)
    assert_differs(shots[0][1], shots[1][1])
    table.tokens[1].disposition, table.tokens[1].hovered = None, False
    assert_same(canvas.shot(lambda: table.draw(PLAYERS)), shots[0][0], within=0)


@pytest.mark.parametrize(
    ("occlusion", "fades"),
    [({}, True), ({"mode": 1}, True), ({"mode": 0}, False), ({"modes": []}, False), ({"modes": [1]}, True)],
)
def test_a_roof_fades_by_its_occlusion_mode(tmp_path, canvas, occlusion, fades):
    save_animation(tmp_path / "leaves.gif")
    roof = {"x": 0, "y": 0, "width": 400, "height": 300, "img": "leaves.gif", "overhead": True}
    table = load(tmp_path, scene(tokens=[HERO], tiles=[roof | {"occlusion": occlusion}]))
    assert (colors(canvas, table, (200, 150)) != [RED]) == fades
    table.update(0.15)
    pp.save_table(table, tmp_path / "wood.table")
    assert (colors(canvas, pp.load_table(tmp_path / "wood.table"), (200, 150)) != [GREEN]) == fades


def test_the_foreground_stays_whole_until_it_is_told_to_fade(tmp_path, canvas):
    save_image(tmp_path / "canopy.png")
    table = load(tmp_path, scene(tokens=[HERO], foreground="canopy.png"))
    history = pp.History(table)
    assert colors(canvas, table, (300, 250)) == [YELLOW]
    with history.step():
        table.roofs[0].fades = True
    assert colors(canvas, table, (300, 250)) != [YELLOW]
    history.undo()
    assert colors(canvas, table, (300, 250)) == [YELLOW]


def test_players_remember_a_whole_roof_as_whole(tmp_path, canvas):
    save_image(tmp_path / "canopy.png")
    table = load(tmp_path, scene(tokens=[HERO], foreground="canopy.png"))

    def corner():
        return tuple(canvas.shot(lambda: table.draw(PLAYERS))[50, 350])

    whole = corner()
    table.roofs[0].fades = True
    assert corner() != whole
    table.roofs[0].fades = False
    assert corner() == whole
    table.tokens[0].position = 9000, 150
    table.walls.append(pp.Wall((800, -9000), (800, 9000)))
    remembered = corner()
    table.roofs[0].fades = True
    assert corner() == remembered


@pytest.mark.parametrize(
    ("name", "kind"),
    [("rain", pp.Rain), ("rainStorm", pp.Rain), ("fog", pp.Fog), ("snow", pp.Snow), ("blizzard", pp.Snow)],
)
def test_weather_falls_on_the_map_alone(tmp_path, canvas, name, kind):
    table, clear = (load(tmp_path, bare(weather=each)) for each in (name, ""))
    picture, plain = canvas.shot(table), canvas.shot(clear)
    assert (type(table.weather[-1]), clear.weather) == (kind, [])
    assert_differs(picture, plain)
    assert_same(picture[:, 410:], plain[:, 410:])


def test_unknown_weather_is_named(tmp_path):
    with pytest.warns(pp.MapWarning, match="weather.*leaves"):
        assert load(tmp_path, scene(weather="leaves")).weather == []


@pytest.mark.parametrize(
    "fields",
    [
        {"grid": {"size": 100, "distance": 1.5, "units": "m"}},
        {"grid": 100, "gridDistance": 1.5, "gridUnits": "m"},
    ],
)
def test_the_ruler_has_the_scenes_distance_and_unit(tmp_path, fields):
    grid, ends = load(tmp_path, scene(**fields)).grid, [(50, 50), (350, 50)]
    assert pp.Ruler(grid, ends).text == "4.5 m"
    assert pp.Ruler(grid, ends, per_cell=1, unit="").text == "3"


def test_every_object_keeps_its_id(tmp_path):
    thing = {"x": 9, "y": 9, "c": [0, 0, 9, 9], "width": 9, "height": 9}
    names = "tokens", "walls", "lights", "notes", "tiles", "drawings"
    table = load(tmp_path, scene(**{name: [thing | {"_id": name}] for name in names}))
    pp.save_table(table, tmp_path / "ids.table")
    for each in (table, pp.load_table(tmp_path / "ids.table")):
        sprites = *each.tokens, *each.walls, *each.lights, *each.notes, *each.tiles[1:]
        assert tuple(sprite.properties["id"] for sprite in sprites) == names


@pytest.mark.parametrize("kind", [0, 1])
def test_a_drag_measures_in_the_scenes_unit_with_or_without_a_grid(tmp_path, window, kind):
    pp.save_table(load(tmp_path, scene(grid={"type": kind, "units": "ft"})), tmp_path / "field.table")
    controls = pp.Controls(pp.load_table(tmp_path / "field.table"), arcade.Camera2D())
    try:
        Mouse(window).drag((50, 50), (350, 50), modifiers=arcade.key.MOD_CTRL, release=False)
        assert controls.ruler.text == "15 ft"
    finally:
        controls.remove()
