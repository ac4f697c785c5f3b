"""Random Tiled maps, against the pictures that Tiled's own rasterizer makes of them."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from pictures import GREY, assert_same
from PIL import Image
from tiled_maps import MARK, ORIENTATIONS, RandomMap

import arcade_primeperf as pp

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed"),
]
SEEDS = range(int(os.environ.get("PRIMEPERF_TILED_MAPS", 6)))
ROUNDING = 6  # of 255, over a dozen translucent layers in eight bits


def run(folder, *command):
    homes = {f"XDG_{name}": str(folder) for name in ("CONFIG_HOME", "DATA_HOME", "CACHE_HOME", "RUNTIME_DIR")}
    environment = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True, timeout=60)


def mark_in(picture):
    (place,) = np.argwhere((picture == MARK).all(axis=-1))
    return place


def as_xml(path, *options):
    """Tiled writes it. Templates stay in JSON, and so do tilesets unless they are embedded."""
    run(path.parent, "tiled", *options, "--export-map", "tmx", path.name, "map.tmx")
    tree = ElementTree.parse(path := path.with_name("map.tmx"))
    for layer in tree.iter("imagelayer"):  # Tiled 1.8 reads repeats only from XML, so the name has them too
        layer.attrib |= dict.fromkeys(layer.get("name", "").split(), "1")
    tree.write(path)
    return path


def rasterized(path, milliseconds=0):
    options = "--no-smoothing", "--advance-animations", str(milliseconds)
    run(path.parent, "tmxrasterizer", *options, path.name, "theirs.png")
    image = Image.open(path.parent / "theirs.png").convert("RGBA")
    return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, GREY), image), int)[::-1, :, :3]


def beside(theirs, canvas, path, milliseconds=0):
    """Our picture and that one, within the table's bounds."""
    table = pp.load_map(path)
    table.update(milliseconds / 1000)
    assert all("layer" in tile.properties for tile in table.tiles)
    width, height = map(int, table.bounds[2:])
    ours = canvas.shot(lambda: table.tiles.draw(pixelated=True))[:height, :width]
    y, x = mark_in(theirs) - mark_in(ours)
    return ours, theirs[y : y + height, x : x + width]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_every_pixel_is_as_tiled_draws_it(canvas, tmp_path, orientation, seed):
    json = RandomMap(tmp_path, seed, orientation).path
    xml, milliseconds = as_xml(json, *["--embed-tilesets"] * (seed % 2)), seed // 2 % 5 * 203
    theirs = rasterized(xml, milliseconds)
    for path in (json, xml):
        assert_same(*beside(theirs, canvas, path, milliseconds), ROUNDING)


@pytest.mark.parametrize("seed", SEEDS[::3])
@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_turned_and_stretched_tiles_are_within_a_pixel(canvas, tmp_path, orientation, seed):
    path = as_xml(RandomMap(tmp_path, seed, orientation, loose=True).path)
    ours, theirs = beside(rasterized(path), canvas, path)
    around = sliding_window_view(theirs, (3, 3), axis=(0, 1))
    nearest = abs(around - ours[1:-1, 1:-1, :, None, None]).max(axis=2).min(axis=(2, 3))
    assert (nearest > ROUNDING).mean() < 0.005  # where the edges of two translucent tiles cross
