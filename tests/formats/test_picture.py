"""A plain picture as a map."""

import pytest
from maps import BLUE, GREEN, RED, load, quarters, save_animation, save_image, uvtt

import arcade_primeperf as pp
from arcade_primeperf.media import images


@pytest.mark.parametrize("extension", ["png", "jpg", "webp", "gif", "bmp"])
def test_a_picture_is_a_map_whatever_it_is_called(tmp_path, canvas, extension):
    path = save_image(tmp_path / f"a.{extension}", quarters((400, 300))).rename(tmp_path / "keep%20?.json")
    table = pp.load_map(str(path))
    assert (table.bounds, table.grid, table.darkness, pp.map_levels(path)) == ((0, 0, 400, 300), None, 0, [])
    picture = canvas.shot(table)
    assert abs(picture[[250, 250, 50], [50, 350, 50]] - [RED, GREEN, BLUE]).max() <= 2


def test_its_grid_starts_at_the_top_left_corner(tmp_path):
    table = pp.load_map(save_image(tmp_path / "a.png", quarters((400, 300))), grid_size=70)
    assert (table.grid.size, table.grid.bounds, table.tokens.cell_size) == (70, table.bounds, 70)
    assert table.grid.snap(10, 290) == (35, 265)


def test_an_animated_picture_plays(tmp_path):
    table = pp.load_map(save_animation(tmp_path / "a.gif"))
    table.update(0.15)
    assert table.tiles[0].texture.image.getpixel((0, 0))[:3] == GREEN


@pytest.mark.parametrize("extension", ["png", "jpg", "webp"])
@pytest.mark.parametrize("share", [0.2, 0.6])
def test_a_picture_that_is_cut_short_is_an_error(tmp_path, extension, share):
    data = (path := save_image(tmp_path / f"a.{extension}", quarters((400, 300)))).read_bytes()
    path.write_bytes(data[: int(share * len(data))])
    with pytest.raises(pp.MapError, match=f"a.{extension}: "):
        pp.load_map(path)


def test_what_does_not_apply_is_refused(tmp_path, monkeypatch):
    path = save_image(tmp_path / "a.png")
    for size in (0, -5, float("nan"), "70"):
        with pytest.raises((ValueError, TypeError), match="grid_size must be"):
            pp.load_map(path, grid_size=size)
    with pytest.raises(pp.MapError, match="this map has no levels"):
        pp.load_map(path, level=1)
    with pytest.raises(pp.MapError, match="this map states its own"):
        load(tmp_path, uvtt(), grid_size=70)
    monkeypatch.setattr(images, "IMAGE_PIXELS", images.IMAGE_PIXELS._replace(most=100))
    with pytest.raises(pp.MapError, match="1,600 pixels is over the limit"):
        pp.load_map(path)
