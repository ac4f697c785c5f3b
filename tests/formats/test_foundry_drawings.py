"""Foundry's drawings, by their pixels."""

import copy

import numpy as np
import pytest
from maps import BLUE, GREEN, RED, YELLOW, load, save_image, scene
from pictures import assert_differs, assert_same

import arcade_primeperf as pp

pytestmark = pytest.mark.filterwarnings("error")
MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)
BLACK = 0, 0, 0
INKED = {"x": 100, "y": 100, "strokeColor": "#ff0000", "strokeWidth": 10}
FILLED = INKED | {"fillType": 1, "fillColor": "#0000ff", "fillAlpha": 1}
BOX = {"type": "r", "width": 200, "height": 100}
ARROW = {"type": "p", "width": 200, "height": 100, "points": [0, 0, 200, 0, 100, 50, 200, 100, 0, 100]}


def drawn(folder, *drawings, **fields):
    plain = {"backgroundColor": "#000000", "grid": {"type": 0}, "tokenVision": False}
    return load(folder, scene(drawings=drawings, **plain | fields))


def page(canvas, table):
    """Indexed [y, x] in Foundry's pixels."""
    return canvas.shot(table)[299::-1, :400]


def ink_box(picture):
    rows, columns = (picture.max(axis=-1) > 127).nonzero()
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize(
    ("drawing", "box", "expected"),
    [
        (FILLED | {"shape": BOX}, (100, 100, 300, 200), {(101, 101): RED, (108, 150): RED, (111, 150): BLUE}),
        (INKED | BOX, (100, 100, 300, 200), {(298, 198): RED, (200, 150): BLACK}),
        (FILLED | {"shape": BOX, "rotation": 90}, (150, 50, 250, 250), {(200, 70): BLUE}),
        (FILLED | {"shape": BOX | {"width": -80}}, (20, 100, 100, 200), {(60, 150): BLUE}),
        (
            FILLED | {"shape": BOX | {"type": "e"}},
            (100, 100, 300, 200),
            {(110, 110): BLACK, (105, 150): RED, (200, 150): BLUE},
        ),
        (
            FILLED | {"shape": ARROW},
            (95, 95, 305, 205),
            {(100, 150): RED, (150, 150): BLUE, (280, 150): BLACK},
        ),
        (INKED | {"shape": ARROW}, (95, 95, 305, 205), {(100, 150): BLACK, (150, 200): RED}),
        (
            FILLED | {"shape": ARROW, "rotation": 180},
            (95, 95, 305, 205),
            {(280, 150): BLUE, (120, 150): BLACK},
        ),
        (INKED | {"type": "f", "points": [[0, 0], [50, 0], [50, 80]]}, (95, 95, 155, 185), {(150, 150): RED}),
    ],
)
def test_shapes(tmp_path, canvas, drawing, box, expected):
    picture = page(canvas, drawn(tmp_path, drawing))
    assert ink_box(picture) == pytest.approx(box, abs=1)
    assert {(x, y): tuple(picture[y, x]) for x, y in expected} == expected


def test_a_freehand_line_curves_through_its_points(tmp_path, canvas):
    line = INKED | {"strokeWidth": 6, "shape": {"type": "p", "points": [0, 0, 100, 100, 200, 0]}}
    straight, curved = (page(canvas, drawn(tmp_path, line | {"bezierFactor": each})) for each in (0, 0.5))
    assert [tuple(each[200, 200]) for each in (straight, curved)] == [RED, RED]
    assert [tuple(each[198, 188]) for each in (straight, curved)] == [BLACK, RED]


def test_a_translucent_stroke_is_even_where_it_crosses_itself(tmp_path, canvas):
    cross = INKED | {"strokeAlpha": 0.5, "shape": {"type": "p", "points": [0, 0, 100, 100, 100, 0, 0, 100]}}
    picture = page(canvas, drawn(tmp_path, cross))
    assert picture[150, 150, 0] == picture[120, 120, 0] == picture[..., 0].max() == 128


def test_a_pattern_repeats_from_the_drawings_corner(tmp_path, canvas):
    save_image(tmp_path / "tiles.png")
    paved = FILLED | {"shape": BOX, "fillType": 2, "fillColor": "#ffffff", "texture": "tiles.png"}
    picture = page(canvas, drawn(tmp_path, paved))
    assert [tuple(picture[y, x]) for x, y in ((150, 150), (170, 150), (210, 170))] == [RED, GREEN, YELLOW]


def test_text_is_centred_wrapped_and_turned(tmp_path, canvas):
    label = INKED | {"shape": BOX, "strokeWidth": 0, "fontSize": 30, "textColor": "#00ff00"}

    def measured(**fields):
        picture = page(canvas, drawn(tmp_path, label | fields))
        left, top, right, bottom = ink_box(picture)
        assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((200, 150), abs=3)
        assert tuple(picture.max(axis=(0, 1))) == GREEN
        return right - left, bottom - top

    width, height = measured(text="THE HALL")
    assert (width, height) == pytest.approx((142, 21), abs=4)
    assert measured(text="THE HALL", rotation=90) == pytest.approx((height, width), abs=2)
    assert measured(text="THE HALL THE HALLS")[1] == measured(text="Д\nЖ")[1] == pytest.approx(57, abs=2)


def test_drawings_lie_over_tiles_in_their_own_order(tmp_path, canvas):
    save_image(tmp_path / "rug.png")
    rug = {"x": 0, "y": 0, "width": 400, "height": 300, "img": "rug.png", "sort": 99}
    upper = FILLED | {"shape": BOX, "fillColor": "#ffffff", "sort": 1}
    picture = page(canvas, drawn(tmp_path, upper, FILLED | {"shape": BOX}, tiles=[rug]))
    assert tuple(picture[130, 150]) == (255, 255, 255)


@pytest.mark.parametrize(
    ("fields", "in_sight", "in_fog"),
    [
        ({}, True, False),
        ({"elevation": 50}, True, False),
        ({"interface": True}, True, True),
        ({"hidden": True}, False, False),
        ({"hidden": True, "interface": True}, False, False),
    ],
)
def test_who_is_shown_a_drawing(tmp_path, canvas, fields, in_sight, in_fog):
    hero = {"x": 0, "y": 200, "disposition": 1, "sight": {"enabled": True}}
    room = {"tokenVision": True, "tokens": [hero], "walls": [{"c": [200, -900, 200, 900]}]}
    table = drawn(tmp_path, FILLED | {"shape": BOX, "text": "Trap"} | fields, **room)
    pp.save_table(table, tmp_path / "room.table")
    blank = drawn(tmp_path, **room)
    for each in (table, pp.load_table(tmp_path / "room.table"), copy.deepcopy(table)):
        differs = canvas.shot(lambda each=each: each.draw(PLAYERS)) != canvas.shot(
            lambda: blank.draw(PLAYERS)
        )
        assert (differs[:, :200].any(), differs[:, 202:].any()) == (in_sight, in_fog)
        assert_same(canvas.shot(each), canvas.shot(table))
    assert_differs(canvas.shot(table)[:, 210:], canvas.shot(blank)[:, 210:])


def test_edits_of_a_label_show_and_are_undone(tmp_path, canvas):
    table = drawn(tmp_path, FILLED | {"shape": BOX, "interface": True})
    history, before, labels = pp.History(table), page(canvas, table), table.marks[0].tiles
    edits = [("center_x", 250), ("alpha", 100), ("visible", False)]
    for thing, name, value in [*((labels[0], *edit) for edit in edits), (labels, "alpha", 50)]:
        with history.step():
            setattr(thing, name, value)
        assert_differs(page(canvas, table), before)
        history.undo()
        assert_same(page(canvas, table), before)


def test_a_label_is_not_drawn_again_at_rest(tmp_path, canvas):
    calls = []
    for drawings in ([], [FILLED | {"shape": BOX, "interface": True}]):
        table = drawn(tmp_path, *drawings, width=640, height=480)
        for _ in range(4):
            canvas.shot(table)
        calls.append(pp.counters.draw_calls)
    assert calls[0] == calls[1]


def test_huge_drawings_are_made_coarser_and_stay_in_place(tmp_path):
    huge = FILLED | {"shape": {"type": "e", "width": 9e6, "height": 9e6}, "strokeWidth": 1e6}
    huge |= {"text": "Far", "fontSize": 1e6}
    scribble = np.random.default_rng(0).integers(0, 3000, 4000).tolist()
    table = drawn(tmp_path, huge, INKED | {"strokeWidth": 2000, "shape": {"type": "p", "points": scribble}})
    assert all(tile.texture.width * tile.texture.height < 4.1e6 for tile in table.tiles)
    assert table.tiles[1].position == pytest.approx((4.5e6, -4.5e6), rel=0.001)


@pytest.mark.parametrize(
    "shape", [{}, {"type": "p"}, {"type": "p", "points": [5]}, {"type": "p", "points": [5] * 7}]
)
def test_a_shape_without_size_loads(tmp_path, canvas, shape):
    assert page(canvas, drawn(tmp_path, FILLED | {"shape": shape, "bezierFactor": 0.5}))[130:].max() == 0


@pytest.mark.parametrize(
    ("drawings", "cause"),
    [
        ([INKED] * 10_001, "drawings is over the limit"),
        ([INKED | {"shape": {"type": "p", "points": [0] * 200_002}}], "points of drawings is over"),
        ([INKED | {"text": "a" * 100_001}], "characters of drawings is over"),
        ([INKED | {"shape": {"points": [0, "far"]}}], r"drawings\[0\].shape.points\[1\]"),
    ],
)
def test_refusals(tmp_path, drawings, cause):
    with pytest.raises(pp.MapError, match=cause):
        drawn(tmp_path, *drawings)
