"""Whether tokens see by the ambient light: in the rules, in the fog and in pixels."""

import copy
import math

import arcade
import pytest

import arcade_primeperf as pp

PLAYERS = pp.Viewpoint(game_master=False)
UNLIT, LIT, BEHIND_THE_WALL = (300, 100), (300, 380), (560, 240)


def yard(darkness=0.0, **lights):
    table = pp.Tabletop(darkness=darkness)
    table.tiles.append(arcade.SpriteSolidColor(640, 480, 320, 240, (200, 200, 200)))
    table.walls.append(pp.Wall((480, 0), (480, 480)))
    table.lights.append(pp.Light(*LIT, bright=70))
    table.tokens.append(pp.Token(center_x=80, center_y=240, scale=0.3))
    table.party = list(table.tokens)
    for name, value in lights.items():
        setattr(table.lights, name, value)
    return table


def seen(table, canvas):
    """Rules, fog and pixels must agree."""
    table.fog.clear()
    picture = canvas.shot(lambda: table.draw(PLAYERS))
    places = UNLIT, LIT, BEHIND_THE_WALL
    by_rules = [table.party_sees(place) for place in places]
    assert [table.fog.is_explored(place) for place in places] == by_rules
    assert [picture[y, x, :3].max() > 0 for x, y in places] == by_rules
    assert all(picture[y, x, :3].max() > 65 for x, y in places if table.party_sees((x, y)))
    return by_rules


def test_each_edit_shows_at_once(canvas):
    table = yard()
    for global_light, darkness, sees_unlit in [
        ((0, 0.75), 0, True),
        (None, 0, False),
        ((0, 1), 0, True),
        ((0, 1), 1, True),
        ((0, 0.75), 1, False),
        ((0, 0.75), 0.75, True),
        ((0.5, 0.6), 0.75, False),
        ((0.5, 0.6), 0.5, True),
        ((0.5, 0.6), 0.4, False),
    ]:
        table.lights.global_light, table.darkness = global_light, darkness
        assert seen(table, canvas) == [sees_unlit, True, False]


def test_unlimited_darkvision_ends_only_at_walls(canvas):
    table = yard(1.0)
    table.tokens[0].darkvision = math.inf
    assert seen(table, canvas) == [True, True, False]


def test_a_creature_and_a_mark_on_unlit_ground_are_not_shown_at_noon(canvas):
    table = yard(global_light=None)
    before = canvas.shot(lambda: table.draw(PLAYERS))
    table.tokens.append(pp.Token(center_x=UNLIT[0], center_y=UNLIT[1], scale=0.3, name="Lurker"))
    table.marks.append(pp.CircleTemplate(UNLIT, 40))
    assert (canvas.shot(lambda: table.draw(PLAYERS)) == before).all()


@pytest.mark.parametrize("value", [None, (0.2, 1)])
def test_it_is_saved_copied_and_undone(tmp_path, value):
    table = yard()
    history = pp.History(table)
    with history.step():
        table.lights.global_light = value
    pp.save_table(table, tmp_path / "yard.table")
    for twin in (pp.load_table(tmp_path / "yard.table"), copy.deepcopy(table)):
        assert (twin.lights.global_light, twin.party_sees(UNLIT)) == (value, False)
    history.undo()
    assert (table.lights.global_light, table.party_sees(UNLIT)) == ((0, 0.75), True)


@pytest.mark.parametrize("value", [True, 0.5, (0.6, 0.5), (0, 2), "on"])
def test_a_bad_range_is_refused(value):
    with pytest.raises((TypeError, ValueError), match="global_light"):
        pp.LightList(global_light=value)
