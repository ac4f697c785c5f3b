"""A game's own `Layer`, and the reasons that a table gives for a redraw."""

import arcade
import pytest
from pictures import assert_differs, assert_same
from props import solid

import arcade_primeperf as pp


class Disc(pp.Layer):
    def __init__(self):
        super().__init__()
        self.x, self.renders = 100, 0

    def bounding_box(self, view):
        return self.x - 20, 80, self.x + 20, 120

    def render(self, view):
        self.renders += 1
        arcade.draw_circle_filled(self.x, 100, 20, (255, 255, 0, 180))


@pytest.fixture
def table(driver):
    table = pp.Tabletop()
    table.tiles.append(arcade.SpriteSolidColor(640, 480, 320, 240, (90, 140, 60)))
    return table


@pytest.mark.parametrize("place", ["weather", "marks"])
def test_it_is_drawn_again_only_once_it_is_edited(canvas, table, place):
    getattr(table, place).append(disc := Disc())
    before = [canvas.shot(table) for _ in range(3)][-1]
    disc.renders = 0
    canvas.shot(table)
    assert disc.renders == 0
    disc.x = 300
    disc.edited()
    after = canvas.shot(table)
    assert_differs(after, before)
    pp.settings.retained_layers = False
    assert_same(after, canvas.shot(table))


def test_it_draws_without_a_table_unless_it_is_invisible(canvas):
    disc, blank = Disc(), canvas.shot()
    assert_differs(canvas.shot(disc), blank)
    disc.visible = False
    assert_same(canvas.shot(disc), blank, within=0)


def test_one_without_render_says_so(canvas):
    with pytest.raises(NotImplementedError, match="render"):
        canvas.shot(pp.Layer())


def test_the_overlay_names_the_reason_for_a_redraw(canvas, table):
    table.marks.append(disc := Disc())
    pp.overlay.open()
    try:
        for _ in range(3):
            canvas.shot(table)
        assert "Redrew 0%." in pp.overlay.snapshot()
        disc.edited()
        canvas.shot(table)
        assert "Redrew 1%: Disc." in pp.overlay.snapshot()
    finally:
        pp.overlay.close()


@pytest.mark.usefixtures("driver")
def test_a_mark_away_from_the_damage_is_not_drawn_again(canvas):
    table = pp.Tabletop(marks=[pp.CircleTemplate((x, 100), 30) for x in range(50, 600, 100)])
    table.tiles.append(arcade.Sprite(solid(), 7, 320, 240))
    for _ in range(3):
        canvas.shot(table)
    table.marks[0].radius = 20
    picture, calls = canvas.shot(table), pp.counters.draw_calls
    del table.marks[1:]
    canvas.shot(table)
    table.marks[0].radius = 30
    canvas.shot(table)
    table.marks[0].radius = 20
    assert_same(canvas.shot(table)[:, :100], picture[:, :100], within=0)
    assert pp.counters.draw_calls == calls
