"""Universal VTT maps."""

import pytest
from maps import BLUE, GREEN, RED, YELLOW, encoded, load, places, quarters, save_image, uvtt
from pictures import assert_differs, assert_same

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")
LAMP = {"position": {"x": 2, "y": 1}, "range": 2, "intensity": 1, "color": "FFff8020"}


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
def test_the_image_fills_the_map_the_right_way_up(tmp_path, canvas, kind):
    table = load(tmp_path, uvtt(image=encoded(quarters((80, 64)), kind)))
    assert (table.bounds, table.grid.size) == ((0, 0, 400, 300), 100)
    picture = canvas.shot(table)
    for (x, y), color in {(50, 250): RED, (350, 250): GREEN, (50, 50): BLUE, (350, 50): YELLOW}.items():
        assert abs(picture[y, x] - color).max() < 8


def test_a_cropped_origin_moves_walls_portals_and_lights(tmp_path):
    document = uvtt(
        line_of_sight=[places((2, 1), (4, 1), (4, 2))],
        objects_line_of_sight=[places((3, 3), (3.5, 3))],
        portals=[{"position": {"x": 99, "y": 99}, "bounds": places((5, 1), (5, 2))}],
        lights=[LAMP | {"shadows": False}],
    )
    document["resolution"]["map_origin"] = {"x": 2, "y": 1}
    table = load(tmp_path, document)
    assert [(wall.kind, *wall.ends) for wall in table.walls] == [
        ("normal", (0, 300), (200, 300)),
        ("normal", (200, 300), (200, 200)),
        ("terrain", (100, 100), (150, 100)),
        ("door", (300, 300), (300, 200)),
    ]
    light = table.lights[0]
    assert (light.position, light.bright, light.dim) == ((0, 300), 100, 200)
    assert (light.color, light.ignore_walls) == ((255, 128, 32, 255), True)


@pytest.mark.parametrize(
    ("software", "expected"),
    [(None, [("terrain", False), ("window", False)]), ("Arkenforge", [("normal", False), ("door", True)])],
)
def test_the_writer_decides_what_outlines_and_open_portals_are(tmp_path, software, expected):
    line = places((0, 0), (1, 0))
    portals = [{"bounds": line, "closed": False}]
    table = load(
        tmp_path, uvtt(format="1.0", software=software, objects_line_of_sight=[line], portals=portals)
    )
    assert [(wall.kind, wall.open) for wall in table.walls] == expected


def test_baked_lighting_does_not_double_but_lifts_a_night(tmp_path, canvas):
    environment = {"baked_lighting": True, "ambient_light": "ff404040"}
    unlit, baked = load(tmp_path, uvtt()), load(tmp_path, uvtt(lights=[LAMP], environment=environment))
    assert_same(canvas.shot(baked), canvas.shot(unlit), within=0)
    unlit.darkness = baked.darkness = 1
    assert_differs(canvas.shot(baked), canvas.shot(unlit), by=100)


def test_ambient_light_is_darkness_but_no_map_is_black(tmp_path, canvas):
    night = {"ambient_light": "ff000000"}
    assert load(tmp_path, uvtt(lights=[LAMP], environment=night)).darkness == 1
    table = load(tmp_path, uvtt(line_of_sight=[places((0, 1), (4, 1))], environment=night))
    assert canvas.shot(table)[250, 50, 0] > 110


@pytest.mark.parametrize("image", ["art/floor.png", "", f"data:image/png;base64,{encoded(quarters())}"])
def test_the_image_may_be_a_path_a_data_url_or_beside_the_map(tmp_path, image):
    save_image(tmp_path / ("art/floor.png" if image else "map.png"))
    assert load(tmp_path, uvtt(image=image)).tiles[0].texture.size == (40, 40)


def test_a_damaged_image_loses_nothing_else(tmp_path):
    with pytest.warns(pp.MapWarning, match="embedded image .*truncated"):
        table = load(tmp_path, uvtt(image=encoded(quarters())[:80], line_of_sight=[places((0, 1), (4, 1))]))
    assert (len(table.walls), table.tiles[0].size) == (1, (400, 300))
