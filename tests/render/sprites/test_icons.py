"""The built-in icons fill their square, stay off its edge and can be told apart when small."""

from itertools import combinations

import numpy as np
import pytest

from arcade_primeperf.scene.icons import CONTROL_ICONS, EFFECT_COLORS, draw_icon

NAMES = (*EFFECT_COLORS, *CONTROL_ICONS)


def coverage(name, size):
    return np.asarray(draw_icon(name, size)) / 255


@pytest.mark.parametrize("name", NAMES)
def test_icon_is_antialiased_ink(name):
    image = draw_icon(name, 96)
    assert (image.mode, image.size) == ("L", (96, 96))
    assert 0.2 < coverage(name, 96).mean() < 0.75
    assert len(image.getcolors()) > 8


@pytest.mark.parametrize("name", NAMES)
def test_icon_fills_its_square_without_touching_the_edge(name):
    left, top, right, bottom = draw_icon(name, 100).getbbox()
    assert min(left, top) >= 2
    assert max(right, bottom) <= 98
    assert max(right - left, bottom - top) >= 90


def test_icons_differ_at_20_pixels():
    small = {name: coverage(name, 20) for name in NAMES}
    for first, second in combinations(NAMES, 2):
        assert np.abs(small[first] - small[second]).mean() > 0.12, (first, second)


def test_effect_colors_are_bright_and_distinct():
    assert all(max(color) >= 170 for color in EFFECT_COLORS.values())
    for first, second in combinations(EFFECT_COLORS.values(), 2):
        assert np.linalg.norm(np.subtract(first, second)) > 40, (first, second)


@pytest.mark.parametrize(("name", "size", "message"), [("sleepy", 20, "sleepy"), ("dead", 0, "size")])
def test_bad_requests_are_refused(name, size, message):
    with pytest.raises(ValueError, match=message):
        draw_icon(name, size)
