"""Files that a release wrote must open in every later one. Add to samples/, and never rewrite what is there.

The settings file is named for its version, and the fog image for the release that wrote it.
"""

import shutil
from pathlib import Path

import arcade
import numpy as np
import pytest
from PIL import Image
from props import solid

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")

SAMPLES = Path(__file__).with_name("samples")
ON = "bar_cache light_scale"
OFF = """wall_sprites icon_cache effect_cache name_cache ui_batching hull_meshes noise_texture marker_cache
fast_ambience flat_panels retained_layers"""
SCALES = {"background_scale": 0.5, "illumination_scale": 1, "coloration_scale": 0.75, "darkness_scale": 0.25}


def test_a_settings_file_of_version_1(window, tmp_path, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "APPDATA", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    installed = pp.install(window, app="game")
    installed.remove()
    path = installed.saved.path
    assert path.is_relative_to(tmp_path) and path.parts[-2:] == ("game", "primeperf.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "settings-1.json", path)
    pp.settings.bar_cache = pp.settings.light_scale = False  # so that the file changes every setting
    pp.install(window, app="game").remove()
    expected = dict.fromkeys(ON.split(), True) | dict.fromkeys(OFF.split(), False) | SCALES
    assert {name: getattr(pp.settings, name) for name in expected} == expected


@pytest.fixture
def table():
    """The sample's party had seen the room from (0, 0) to (320, 200), and 80 units round (500, 360)."""
    table = pp.Tabletop()
    table.tiles.append(arcade.Sprite(solid((200, 200, 200)), (6.4, 4.8), 320, 240))
    table.bounds, table.party, table.game_master = (0, 0, 640, 480), [], False
    with Image.open(SAMPLES / "fog-0.1.png") as image:
        table.fog.restore(image)
    return table


def test_a_fog_image_shows_the_ground_that_was_explored(canvas, table):
    y, x = np.mgrid[:480, :640] + 0.5
    outside = np.minimum(np.maximum(x - 320, y - 200), np.hypot(x - 500, y - 360) - 80)
    picture = canvas.shot(table)
    assert picture[outside > 3].max() == 0
    well_inside = (outside < -8) & (np.minimum(x, y) > 8)
    assert abs(picture[well_inside] - 72).max() <= 2


def test_a_fog_image_is_saved_again_as_it_was(canvas, table):
    canvas.shot(table)
    with Image.open(SAMPLES / "fog-0.1.png") as image:
        assert np.array_equal(table.fog.image(), image)


def test_art_that_was_saved_unturned_stays_so(tmp_path):
    """A WebP, a PNG and an APNG of one picture, each with EXIF orientation 6."""
    table = pp.load_table(SAMPLES / "version_1_turned_art.table")
    pp.save_table(table, tmp_path / "again.table")
    for each in (table, pp.load_table(tmp_path / "again.table")):
        images = [tile.texture.image for tile in each.tiles]
        assert [image.size for image in images] == [(8, 4), (4, 8), (8, 4)]
        assert [image.getpixel((0, 0))[0] for image in images] == [255, 0, 255]
