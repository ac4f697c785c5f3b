"""Names are text in any script, and all interface is crisp at any zoom."""

import shutil
import subprocess

import arcade
import numpy as np
import pytest
from pictures import assert_same
from PIL import ImageFont, features
from props import WHITE, changed, extent, listed, solid

import arcade_primeperf as pp

BLACK = (0, 0, 0, 255)
NAMES = {
    "ru": "Гоблин",
    "el": "Δράκος",
    "vi": "Rồng lửa",
    "he": "דרקון",
    "ar": "تنين",
    "hi": "राक्षस",
    "th": "มังกร",
    "ka": "დრაკონი",
    "zh-cn": "哥布林",
    "ja": "ゴブリン",
    "ko": "고블린",
}


def needs_font(language):
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"])):
        pytest.skip(
            f"fontconfig knows no font for {language!r} (Debian: fonts-noto-core, fonts-wqy-microhei)"
        )


def lettering(canvas, name):
    canvas.camera.zoom = 2
    token = pp.Token(solid((0, 0, 0, 0)), (4, 1), 320, 320, name=name)  # wide, so that no name is shrunk
    ink = canvas.shot(listed(pp.TokenList, token), background=BLACK)[..., 0]
    left, bottom, right, top = extent(ink > 60)
    return ink[bottom:top, left:right]


def test_a_colour_emoji_is_drawn_at_the_size_of_the_letters(canvas):
    needs_font("und-zsye")
    skull, flame, box, letter = (lettering(canvas, each) for each in "\U0001f480\U0001f525\U000efffdM")
    assert len({each.tobytes() for each in (skull, flame, box)}) == 3
    assert len(letter) < len(skull) < 2 * len(letter)
    assert (skull[len(skull) // 2] < 60).sum() >= 4  # its eyes


@pytest.mark.parametrize("language", NAMES)
def test_a_name_in_another_script_is_not_boxes(canvas, language):
    needs_font(language)
    # Boxes would make all its letters alike, and alike to a character that no font has.
    letters = {*NAMES[language][::2], "\U000efffd"} - {" "}
    assert len({lettering(canvas, letter).tobytes() for letter in letters}) == len(letters)
    mixed, latin = lettering(canvas, f"Sir {NAMES[language]} 2"), lettering(canvas, "Sir 2")
    assert mixed.shape[1] - latin.shape[1] == pytest.approx(
        lettering(canvas, NAMES[language]).shape[1], abs=30
    )


@pytest.mark.skipif(not features.check("raqm"), reason="needs FriBiDi (Debian: libfribidi0)")
def test_arabic_is_joined_and_hebrew_runs_from_the_right(canvas):
    needs_font("ar")
    assert (lettering(canvas, "ببببب") > 128).any(axis=0).mean() > 0.97
    tall_first = lettering(canvas, "ליייי")
    assert tall_first[-3:].max(axis=0).argmax() > 0.6 * tall_first.shape[1]


def test_letters_that_no_font_has_open_each_font_once(canvas, monkeypatch):
    lettering(canvas, "\U000efff0")
    opened, truetype = [], ImageFont.truetype
    monkeypatch.setattr(
        ImageFont, "truetype", lambda path, *a, **k: opened.append(path) or truetype(path, *a, **k)
    )
    assert lettering(canvas, "".join(chr(0x20000 + n) for n in range(8))).shape[1] > 100
    assert len(opened) <= len(set(opened)) + 1  # and once more to draw, if one has them


def test_composed_and_decomposed_accents_are_one_name(canvas):
    assert np.array_equal(lettering(canvas, "Zoe\u0308"), lettering(canvas, "Zo\u00eb"))


def test_a_long_name_wraps(canvas):
    assert lettering(canvas, "of the north " * 4).shape[0] > 1.8 * lettering(canvas, "of the north").shape[0]


@pytest.mark.parametrize("name", ["<b>Orc</b>", "{bold True}Orc", "**Orc**", "%s Orc", "&amp;Orc"])
def test_markup_is_shown_as_it_is(canvas, name):
    assert lettering(canvas, name).shape[1] > lettering(canvas, "Orc").shape[1] + 50


PIECES = {
    "name": {"name": "Hobgoblin"},
    "bar": {"bars": {"hp": pp.Bar(2, 3, WHITE)}},
    "effect": {"effects": ["dead"]},
    "overlay": {"overlay": "dead"},
    "ring": {"ring": WHITE},
}


def brightness(canvas, piece, zoom):
    canvas.camera = arcade.Camera2D(position=(0, -5), zoom=zoom)
    token = pp.Token(solid((0, 0, 0, 0), 60), ring_background=BLACK, **PIECES[piece])
    token.position = (2, 1) if token.ring else (0, 0)  # a ring keeps to whole pixels, here at every zoom
    return canvas.shot(listed(pp.TokenList, token), background=BLACK).max(axis=-1)


@pytest.mark.parametrize("piece", ["name", "bar", "effect", "overlay"])
@pytest.mark.parametrize("zoom", [2, 4])
def test_edges_stay_about_a_pixel_wide_when_enlarged(canvas, piece, zoom):
    picture = brightness(canvas, piece, zoom)
    ink = picture > picture.max() / 2
    edge_length = np.diff(ink, axis=0).sum() + np.diff(ink, axis=1).sum()
    blurred = abs(picture / picture.max() - 0.5) < 0.35
    assert edge_length > 50
    assert blurred.sum() <= edge_length  # a bitmap enlarged twice blurs two pixels at each edge


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize("zoom", [0.25, 0.5, 1])
def test_it_shrinks_as_a_large_picture_of_it_would(canvas, piece, zoom):
    step = round(4 / zoom)
    ideal = brightness(canvas, piece, 4).reshape(480 // step, step, 640 // step, step).mean(axis=(1, 3))
    height, width = ideal.shape
    picture = brightness(canvas, piece, zoom)[240 - height // 2 :, 320 - width // 2 :][:height, :width]
    assert picture.sum() == pytest.approx(ideal.sum(), rel=0.35)
    assert np.corrcoef(picture.ravel(), ideal.ravel())[0, 1] > 0.85


def test_words_survive_the_growth_of_their_atlas(canvas):
    kept = listed(pp.NoteList, pp.Note("Loose stone", 200, 200, hovered=True))
    before = canvas.shot(kept)
    words = (f"Wanderer{chr(65 + n % 26)}{chr(97 + n // 26)}" for n in range(130))
    assert changed(
        canvas.shot(listed(pp.NoteList, *(pp.Note(word, 99, 99, hovered=True) for word in words)))
    ).any()
    assert_same(canvas.shot(kept), before, within=1)
