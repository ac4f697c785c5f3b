"""Tokens from portraits, and a game's own icons."""

import numpy as np
import pytest
from pictures import assert_differs, assert_same
from PIL import Image, ImageOps
from rooms import SQUARE

import arcade_primeperf as pp
from arcade_primeperf.scene.icon_names import ICONS

RED, GREEN, BLUE, WHITE, RING = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (255, 0, 255)


def quarters(size):
    return Image.fromarray(np.uint8([[RED, GREEN], [BLUE, WHITE]])).resize(size, Image.Resampling.NEAREST)


def quarter_colors(token):
    return np.asarray(token.texture.image)[80::96, 80::96, :3].astype(int)


def shot(canvas, token):
    table = pp.Tabletop()
    table.tokens.append(token)
    return canvas.shot(table, background=(0, 0, 0, 255))


@pytest.mark.parametrize("size", [(1200, 1200), (2400, 600), (301, 977), (12, 20)])
def test_any_shape_is_a_disc_in_a_ring(canvas, tmp_path, size):
    Image.new("RGB", size, GREEN).save(path := tmp_path / "a.jpg")
    token = pp.portrait_token(path, 200, 200, size=140, ring=RING)
    assert token.size == token.footprint_size == (140, 140)
    assert [token.collides_with_point(at) for at in ((265, 200), (260, 260))] == [True, False]
    picture = shot(canvas, token)[..., :3].astype(int)
    away = np.hypot(*np.indices(picture.shape[:2]) - 199.5)
    assert abs(picture[away < 60] - GREEN).max() < 4
    assert picture[(away > 65) & (away < 67)].min(axis=0)[::2].min() > 200
    assert picture[away > 64][:, 1].max() < 4
    assert picture[away > 71].max() == 0


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_upright(tmp_path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    quarters((1200, 800)).save(path := tmp_path / "a.jpg", exif=exif)
    upright = ImageOps.exif_transpose(Image.open(path)).resize((2, 2), Image.Resampling.NEAREST)
    assert abs(quarter_colors(pp.portrait_token(path, focus=(0.5, 0.5))) - np.asarray(upright)).max() < 4


@pytest.mark.parametrize(("focus", "row"), [({}, [RED, GREEN]), ({"focus": (0.5, 1)}, [BLUE, WHITE])])
def test_the_top_of_a_tall_picture_is_kept_by_default(tmp_path, focus, row):
    quarters((300, 900)).convert("CMYK").save(path := tmp_path / "a.jpg")
    assert abs(quarter_colors(pp.portrait_token(path, **focus)) - [row, row]).max() < 4


def test_transparent_parts_stay_so_and_tokens_of_one_file_share_their_art(tmp_path):
    Image.new("LA", (50, 80), (200, 100)).save(path := tmp_path / "a.png")
    first, second = pp.portrait_token(path, name="A"), pp.portrait_token(path)
    assert (first.name, first.texture.image.getpixel((128, 128))[3]) == ("A", 100)
    assert first.texture.atlas_name == second.texture.atlas_name


@pytest.mark.parametrize("load", [pp.portrait_token, lambda path: pp.register_icon("bad", path)])
def test_a_bad_file_is_named(tmp_path, load):
    quarters((600, 600)).save(path := tmp_path / "a.jpg")
    whole = path.read_bytes()
    for content in b"", b"words", whole[:30], whole[: len(whole) // 2]:
        path.write_bytes(content)
        with pytest.raises(pp.MapError, match=r"a\.jpg"):
            load(path)
    with pytest.raises(FileNotFoundError, match=r"b\.jpg"):
        load(tmp_path / "b.jpg")
    assert "bad" not in ICONS


@pytest.fixture
def hexed(tmp_path):
    quarters((600, 400)).save(path := tmp_path / "hexed.png")
    pp.register_icon("hexed", path)
    yield path
    del ICONS["hexed"]


@pytest.mark.parametrize("cached", [True, False])
@pytest.mark.parametrize("use", ["effect", "overlay", "note", "sign"])
def test_a_registered_name_draws_its_image(canvas, hexed, use, cached):
    def picture(icon):
        table, sign = pp.Tabletop(), pp.Sign()
        dress = {"effect": {"effects": [icon]}, "overlay": {"overlay": icon}}.get(use, {})
        table.tokens.append(pp.Token(SQUARE, 3, 200, 200, **dress))
        if use == "note":
            table.notes.append(pp.Note("", 400, 200, icon=icon))
        elif use == "sign":
            sign.icon(icon, 400, 200, 50)
        table.overlays.append(sign)
        return canvas.shot(table)

    pp.settings.effect_cache = pp.settings.icon_cache = cached
    assert_same(named := picture("hexed"), picture(ICONS["hexed"]))
    assert_differs(named, picture("prone"))
    assert (named[..., :3] == BLUE).all(axis=2).any()


def test_a_name_keeps_its_first_image(hexed, tmp_path):
    first = ICONS["hexed"]
    pp.register_icon("hexed", hexed)
    quarters((400, 600)).save(other := tmp_path / "other.png")
    for name in "hexed", "prone":
        with pytest.raises(ValueError, match=f"already an icon named '{name}'"):
            pp.register_icon(name, other)
    assert (ICONS["hexed"], ICONS["prone"]) == (first, None)
    with pytest.raises(ValueError, match=r"hexed; not 'hexd'"):
        pp.Token(SQUARE, effects=["hexd"])
