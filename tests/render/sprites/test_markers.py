"""Numbered pins, cached and direct."""

import arcade
import pytest
from pictures import assert_alike, assert_differs, assert_same

import arcade_primeperf as pp

pytestmark = pytest.mark.portable


@pytest.fixture
def notes():
    notes = pp.NoteList()
    for n in range(60):
        x, y = 40 + n % 12 * 50, 60 + n // 12 * 70
        notes.append(pp.Marker(n * 7, x, y, text="Well", hovered=n == 20) if n % 5 else pp.Note("", x, y))
    return notes


@pytest.mark.parametrize(("zoom", "tile"), [(0.4, 53), (1, 51), (4, 43)])
def test_on_and_off_look_the_same(canvas, notes, zoom, tile):
    canvas.camera.zoom = zoom
    canvas.shot(notes)  # it may have to enlarge the glyph atlas
    cached = canvas.shot(notes)
    assert pp.counters.draw_calls == 1
    for pp.settings.marker_cache, pp.settings.icon_cache in ((False, True), (True, False), (False, False)):
        assert_alike(canvas.shot(notes), cached, decibels=45, tile=tile)
    assert pp.counters.draw_calls > 2 * 48


def test_it_has_a_soft_shadow_and_shows_its_number(canvas):
    notes = pp.NoteList()
    notes.append(marker := pp.Marker(1, 320, 240, size=200))
    first = canvas.shot(notes, background=arcade.color.WHITE)
    shadow = first[255, 397:440, 0]
    assert shadow[0] < 200 and shadow[-1] == 255 and len(set(shadow)) > 20
    marker.number = "B2"
    assert_differs(canvas.shot(notes, background=arcade.color.WHITE), first, pixels=500)
    marker.number = 1
    assert_same(canvas.shot(notes, background=arcade.color.WHITE), first, within=0)


@pytest.mark.parametrize("number", [1.5, None, 12345, "Cellar"])
def test_a_number_that_cannot_show_is_refused(number):
    with pytest.raises((TypeError, ValueError), match="number"):
        pp.Marker(number)
