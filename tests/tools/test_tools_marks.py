"""What the tools draw: highlights, templates, the ruler, the turn marker and floating numbers."""

import arcade
import numpy as np
import pytest
from pictures import GREY, assert_differs, assert_same
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf.render.gl.state import active_view

SQUARE = arcade.Texture(Image.new("RGBA", (40, 40), "red"))
TEMPLATES = {
    "circle": lambda: pp.CircleTemplate((300, 220), 150),
    "cone": lambda: pp.ConeTemplate((200, 150), 260, 50, 70),
    "wide cone": lambda: pp.ConeTemplate((300, 220), 150, 200, 270),
    "line": lambda: pp.LineTemplate((450, 120), 330, -60, 80),
}


def numbers():
    floating = pp.FloatingNumbers()
    for index in range(30):
        floating.add(-index, (200 + 8 * index, 150 + 4 * index))
    floating.update(0.2)
    return floating


LAYERS = {
    **TEMPLATES,
    "squares": lambda: pp.Highlight(pp.Grid(50), [(3, 3), (4, 3), (7, 6)]),
    "hexagons": lambda: pp.Highlight(pp.Grid(50, "flat_odd"), [(3, 3), (4, 3), (7, 6)]),
    "ruler": lambda: pp.Ruler(pp.Grid(50), [(175, 125), (325, 275), (475, 275)]),
    "marker": lambda: pp.TurnMarker(pp.Token(SQUARE, 3, 300, 200)),
    "numbers": numbers,
}


def painted(picture):
    return (picture != GREY[:3]).any(axis=-1)


@pytest.mark.parametrize("zoom", [0.4, 1.2])
@pytest.mark.parametrize("name", LAYERS)
def test_each_is_batched_kept_and_tightly_boxed(canvas, name, zoom):
    layer, canvas.camera.zoom = LAYERS[name](), zoom
    first = canvas.shot(layer)
    assert_same(first, canvas.shot(layer), within=0)
    assert pp.counters.draw_calls == (2 if name == "ruler" else 1)  # its label is the second
    assert pp.counters.bytes_uploaded == 0
    with active_view() as view:
        left, bottom, right, top = view.pixel_rect(layer.bounding_box(view))
    rows, columns = np.nonzero(painted(first))
    gaps = (
        columns.min() - left,
        rows.min() - bottom,
        right - columns.max(),
        top - rows.max(),
    )
    assert min(gaps) >= 0
    assert max(gaps) <= 10


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_catches_what_it_covers(canvas, name):
    template, tokens = TEMPLATES[name](), pp.TokenList()
    template.outline = False
    covered = painted(canvas.shot(template))
    spots = [(x, y) for x in range(20, 620, 23) for y in range(20, 460, 23)]
    clear = [(x, y) for x, y in spots if len(np.unique(covered[y - 1 : y + 2, x - 1 : x + 2])) == 1]
    tokens.extend(pp.Token(SQUARE, 1, x + 0.5, y + 0.5) for x, y in clear)
    expected = {token for token, (x, y) in zip(tokens, clear, strict=True) if covered[y, x]}
    assert set(template.caught(tokens, body=0)) == expected
    assert expected < set(template.caught(tokens, body=1))


@pytest.mark.parametrize(
    ("name", "attribute", "value"),
    [
        ("circle", "origin", (120, 300)),
        ("cone", "angle", 170),
        ("line", "width", 10),
        ("squares", "cells", [(9, 2)]),
        ("ruler", "points", [(25, 25), (125, 425)]),
        ("marker", "token", pp.Token(SQUARE, 1, 500, 100)),
    ],
)
def test_a_change_shows_on_a_table_that_keeps_its_picture(canvas, name, attribute, value):
    table, layer = pp.Tabletop(), LAYERS[name]()
    table.tiles.append(arcade.Sprite(arcade.Texture(Image.new("RGBA", (8, 8), "green")), 100, 320, 240))
    table.marks.append(layer)
    before = [canvas.shot(table) for _ in range(4)][-1]
    setattr(layer, attribute, value)
    kept = canvas.shot(table)
    pp.settings.retained_layers = False
    assert_same(kept, canvas.shot(table))
    assert_differs(before, kept)


def test_a_large_token_is_caught_by_its_edge_and_walls_shelter():
    tokens, walls = pp.TokenList(), pp.WallList()
    tokens.extend(
        [pp.Token(SQUARE, 1, 140, 0, footprint=200), pp.Token(SQUARE, 1, 0, 90), pp.Token(SQUARE, 1, -140)]
    )
    walls.append(pp.Wall((-50, 50), (50, 50)))
    blast = pp.CircleTemplate((0, 0), 100)
    assert blast.caught(tokens) == [tokens[1], tokens[0]]
    assert blast.caught(tokens, walls) == [tokens[0]]


def test_a_highlight_outlines_the_region_and_not_each_cell(canvas):
    picture = canvas.shot(pp.Highlight(pp.Grid(100), [(1, 1), (2, 1)], (255, 0, 0, 60)))
    assert len(np.unique(picture[105:195, 105:295].reshape(-1, 3), axis=0)) == 1
    assert tuple(picture[150, 100]) == tuple(picture[150, 299]) == (255, 0, 0)


def test_a_ruler_counts_cells_on_a_grid_and_world_units_without_one(canvas):
    ruler = pp.Ruler(pp.Grid(100), [(50, 50), (350, 250), (350, 350)], per_cell=5, unit="ft")
    assert (ruler.distance, ruler.text) == (20, "20 ft")
    before = canvas.shot(ruler)
    ruler.unit = "m"
    assert_differs(before, canvas.shot(ruler))
    assert pp.Ruler(None, [(0, 0), (300, 400)]).text == "500"


def test_the_turn_marker_follows_its_token_and_keeps_its_secrets(canvas):
    table, token = pp.Tabletop(), pp.Token(SQUARE, 2, 100, 100)
    marker = pp.TurnMarker(token)
    table.tokens.append(token)
    table.marks.append(marker)
    before = canvas.shot(table)
    token.center_x += 200
    assert_same(np.roll(before, 200, axis=1), canvas.shot(table))
    table.update(0.5)
    assert_differs(np.roll(before, 200, axis=1), canvas.shot(table))
    token.kill()
    assert not painted(canvas.shot(table)).any()
    table.tokens.append(token)
    token.hidden, table.game_master = True, False
    assert not painted(canvas.shot(table)).any()


def test_numbers_rise_take_turns_and_go_without_being_laid_out_again(canvas):
    floating, alone = pp.FloatingNumbers(), pp.FloatingNumbers()
    alone.add(-7, (300, 200))
    floating.add(-7, (300, 200))
    floating.add("Stunned", (300, 200))
    first = canvas.shot(floating)
    assert_same(first, canvas.shot(alone))
    floating.update(0.3)
    later = canvas.shot(floating)
    assert pp.counters.layouts == 0
    assert np.nonzero(painted(later))[0].min() > np.nonzero(painted(first))[0].min() + 10
    floating.update(1.2)
    assert painted(canvas.shot(floating)).any(axis=0).sum() > 100
    floating.update(1)
    assert not painted(canvas.shot(floating)).any()
