"""Notes and the other control icons."""

import numpy as np
import pytest
from pictures import assert_differs, assert_same
from props import GREEN, RED, WHITE, changed, extent, having, listed, solid

import arcade_primeperf as pp

pytestmark = pytest.mark.portable


@pytest.fixture
def note():
    return pp.Note("Loose stone", 200, 200)


@pytest.fixture
def notes(note):
    return listed(pp.NoteList, note)


def test_an_icon_is_a_backing_a_border_and_a_tinted_glyph(canvas, note, notes):
    note.color = RED
    picture = canvas.shot(notes)
    assert extent(changed(picture)) == (180, 180, 220, 220)
    assert picture[200, 183].max() < 50 < 140 < picture[200, 180].min()
    assert having(picture, RED).sum() > 100


@pytest.mark.parametrize("size", [{"size": 80}, {"scale": 2}, {"size": 20, "scale": (4, 4)}], ids=str)
def test_its_size_is_its_hit_box_too(canvas, size):
    note = pp.Note("", 200, 200, **size)
    note.icon = "sound"
    assert extent(changed(canvas.shot(listed(pp.NoteList, note)))) == (160, 160, 240, 240)
    assert (note.left, note.top) == (160, 240)


def test_each_control_icon_and_a_texture(canvas, note, notes):
    seen = []
    for note.icon in ("note", "light", "sound", "drawing", "door", "dead", solid(GREEN)):
        seen.append(canvas.shot(notes)[180:220, 180:220])
        assert all(changed(seen[-1], other, by=60).sum() > 60 for other in seen[:-1]), note.icon
    assert having(seen[-1], GREEN).sum() == 26 * 26


def test_hover_highlights_one_icon_and_shows_its_label(canvas, note, notes):
    notes.append(pp.Note("Well", 400, 200))
    before = canvas.shot(notes)
    note.hovered = True
    picture = canvas.shot(notes)
    assert_differs(picture[180:220], before[180:220], pixels=300)
    assert having(picture[:180], WHITE).sum() > 100
    assert_same(picture[:, 300:], before[:, 300:], within=0)
    note.hovered = False
    assert_same(canvas.shot(notes), before, within=0)


def test_label_modes_and_lines(canvas, note, notes):
    note.hovered, note.label_display = True, "never"
    assert not changed(canvas.shot(notes))[:180].any()
    note.hovered, note.label_display = False, "always"
    one_line = extent(changed(canvas.shot(notes)))
    note.text = "Loose stone\nLoose stone"
    assert np.subtract(extent(changed(canvas.shot(notes))), one_line).tolist() == [0, -23, 0, 0]


@pytest.mark.parametrize("cached", [True, False])
def test_a_label_is_above_later_icons_and_door_icons(canvas, note, cached):
    pp.settings.icon_cache = cached
    table, note.hovered = pp.Tabletop(), True
    table.notes.append(note)
    letters = having(canvas.shot(table)[:178], WHITE, within=2)
    table.notes.append(pp.Note("", 180, 160, color=RED))
    table.walls.append(pp.Wall((220, 100), (220, 220), "door"))
    assert letters.sum() > 50
    assert having(canvas.shot(table)[:178], WHITE, within=3)[letters].all()


def test_hidden_is_faint_for_the_game_master_and_absent_for_players(canvas, note, notes):
    blank, usual = canvas.shot(), canvas.shot(notes)
    note.hidden = True
    assert 0.3 < abs(canvas.shot(notes) - blank).sum() / abs(usual - blank).sum() < 0.7
    note.hovered, notes.game_master = True, False
    assert_same(canvas.shot(notes), blank, within=0)
