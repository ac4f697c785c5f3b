"""The fog of war as game state. Nothing here draws."""

import io
import json
import tracemalloc

import arcade
import numpy as np
import pytest
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo
from props import solid

import arcade_primeperf as pp
from arcade_primeperf.rules import explored
from arcade_primeperf.rules.fog import in_play

pytestmark = pytest.mark.portable


def ground(left, bottom, right, top):
    scale = (right - left) / 100, (top - bottom) / 100
    return arcade.Sprite(solid(), scale, (left + right) / 2, (bottom + top) / 2)


def rectangle(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def table_with_hero(*tiles, at=(100, 240), **fields):
    table = pp.Tabletop()
    table.tiles.extend(tiles)
    table.tokens.append(hero := pp.Token(solid(), 0.3, *at, **fields))
    table.party = [hero]
    return table, hero


def through_png(image, **options):
    image.save(file := io.BytesIO(), "PNG", **options)
    return Image.open(file)


def state(table):
    fog = in_play(table.fog)
    return dict(fog.chunks), fog.doors


def left_half():
    """As the first release saved it: nothing but pixels."""
    return through_png(Image.fromarray(np.repeat([[255, 0]], 32, axis=1).repeat(48, axis=0).astype(np.uint8)))


def test_ground_is_revealed_and_hidden_by_polygon():
    fog = pp.Tabletop().fog
    fog.reveal([(-900, -700), (900, -700), (0, 1100)])
    fog.hide(iter(rectangle(-50, -50, 50, 50)))
    explored_points, others = [(-880, -690), (0, 1080), (53, 0)], [(0, 0), (47, -47), (500, 110), (1e300, 0)]
    assert all(map(fog.is_explored, explored_points)) and not any(map(fog.is_explored, others))
    fog.hide(rectangle(-900, -700, 900, 1100))
    assert in_play(fog).chunks == {}


def test_a_polygon_larger_than_any_map_means_all_of_it():
    table, _ = table_with_hero(ground(0, 0, 3000, 2000))
    table.fog.reveal(rectangle(-1e300, -1e300, 1e300, 1e300))
    table.fog.reveal(rectangle(90_000, 0, 90_100, 100))
    assert np.asarray(table.fog.image()).min() == 255
    table.fog.hide(rectangle(-1e9, -1e9, 1e9, 1e9))
    assert state(table) == ({}, {})


@pytest.mark.parametrize("polygon", [None, 3, "abc", [(0, 0), (9, 9)], [(0, 0), (9, 0), (9, float("nan"))]])
@pytest.mark.parametrize("edit", ["reveal", "hide"])
def test_a_bad_polygon_is_refused_and_changes_nothing(edit, polygon):
    table = pp.Tabletop()
    table.fog.reveal(rectangle(0, 0, 5, 5))
    before = state(table)
    with pytest.raises((TypeError, ValueError), match="polygon"):
        getattr(table.fog, edit)(polygon)
    assert state(table) == before


def random_edit(random, table, hero):
    place, light = tuple(random.uniform(0, 900, 2)), table.lights[random.integers(len(table.lights))]
    [
        lambda: setattr(hero, "position", place),
        lambda: setattr(hero, "center_x", hero.center_x + 9),
        lambda: setattr(hero, "facing", place[0]),
        lambda: setattr(hero, "sight_cone", random.choice([70, 250, 360])),
        lambda: setattr(hero, "darkvision", place[0] / 5),
        lambda: setattr(light, "position", place),
        lambda: setattr(light, "negative", not light.negative),
        lambda: setattr(light, "cone", random.choice([100, 360])),
        lambda: setattr(table.walls[random.integers(8)], "open", random.random() < 0.5),
        lambda: setattr(table, "darkness", random.choice([1, 1, 0.5])),
        table.fog.clear,
    ][random.integers(11)]()


@pytest.mark.parametrize("seed", range(6))
def test_exactly_what_was_seen_is_explored(seed):
    random, (table, hero) = (
        np.random.default_rng(seed),
        table_with_hero(ground(0, 0, 900, 900), sight_range=600),
    )
    table.tokens.append(pp.Token(solid(), 0.3, 700, 700, sight_range=150))
    table.party, table.darkness = table.tokens, 1
    table.walls.extend(pp.Wall(*random.uniform(0, 900, (2, 2)), "door") for _ in range(8))
    table.lights.extend(pp.Light(*random.uniform(0, 900, 2), dim=random.uniform(60, 250)) for _ in range(5))
    points = random.integers(0, 450, (300, 2)) * 2.0 + 1  # the middles of texels
    seen = np.zeros(len(points), bool)
    for _ in range(40):
        forgotten = in_play(table.fog).forgotten
        random_edit(random, table, hero)
        table.update()
        sight = table._extract_sight().sight
        seen &= forgotten == in_play(table.fog).forgotten
        seen |= sight.sees(sight.looks(table.party), points)
        # The outline of a darkness is a polygon just inside its circle.
        assert (seen != [table.fog.is_explored(point) for point in points]).sum() <= 1


@pytest.mark.parametrize("side", [2000, 200_000])
def test_a_corridor_is_remembered_and_saved_whatever_the_size_of_the_map(side):
    table, _ = table_with_hero(ground(0, 0, side, side), at=(300, 210), sight_range=600)
    table.walls.extend(pp.Wall((0, y), (side, y)) for y in (200, 220))
    table.update()
    later = pp.Tabletop()
    later.fog.restore(through_png(table.fog.image()))
    assert [later.fog.is_explored((500, y)) for y in (199, 201, 219, 221)] == [False, True, True, False]
    assert len(state(later)[0]) == 2 and max(table.fog.image().size) == 1024


def test_open_ground_costs_little_memory():
    table, _ = table_with_hero(ground(0, 0, 40_000, 40_000))
    tracemalloc.start()
    table.update()
    kept, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert table.fog.is_explored((39_990, 39_990)) and kept < 8e6 and most < 40e6


def test_only_chunks_with_new_ground_are_written(monkeypatch):
    table, hero = table_with_hero(ground(0, 0, 9000, 9000), at=(2300, 2300), sight_range=2000)
    table.update()
    packed, pack = [], explored.pack
    monkeypatch.setattr(explored, "pack", lambda texels: packed.append(1) or pack(texels))
    for step, least, most in ((0, 0, 0), (10, 8, 20), (-10, 0, 0)):
        packed.clear()
        hero.center_x += step
        table.update()
        assert least <= len(packed) <= most


def test_fog_outlasts_any_change_of_the_map():
    table, hero = table_with_hero(ground(0, 0, 640, 480), sight_range=900)
    table.update()
    hero.sight_range, before = 0, state(table)
    for change in (
        table.tiles.pop,
        lambda: table.tiles.append(ground(-5000, 0, 0, 9000)),
        lambda: setattr(table, "bounds", (0, 0, 10, 10)),
        lambda: setattr(table, "tiles", pp.TileList()),
        lambda: table.fog.restore(through_png(table.fog.image())),
    ):
        change()
        table.update()
        assert state(table) == before


def test_ground_that_is_added_or_moved_into_sight_is_explored():
    table, _ = table_with_hero(ground(0, 0, 640, 480))
    table.update()
    table.tiles.append(ground(640, 0, 900, 480))
    table.update()
    assert table.fog.is_explored((890, 9)) and not table.fog.is_explored((1500, 9))
    table.tiles[1].center_x += 700
    table.update()
    assert table.fog.is_explored((1500, 9))


def test_a_game_may_paint_on_the_image_or_add_text_of_its_own():
    table, _ = table_with_hero(ground(0, 0, 1024, 512))
    table.fog.reveal(rectangle(0, 0, 100, 100))
    image, text = table.fog.image(), PngInfo()
    ImageDraw.Draw(image).rectangle((900, 0, 1024, 100), 255)
    text.add_text("campaign", "Keep")
    table.tiles.append(ground(-3000, -3000, 0, 0))
    table.fog.restore(opened := through_png(image, pnginfo=text))
    assert [table.fog.is_explored(at) for at in ((50, 50), (950, 450), (500, 250))] == [True, True, False]
    assert opened.info["campaign"] == "Keep"


@pytest.mark.parametrize("steps", ["map restore", "restore map", "restore update ask hide map"])
def test_a_plain_image_is_laid_over_the_map_in_any_order_and_stays_there(steps):
    table = pp.Tabletop()
    table.party = []
    actions = {
        "map": lambda: table.tiles.append(ground(0, 0, 640, 480)),
        "restore": lambda: table.fog.restore(left_half()),
        "update": table.update,
        "ask": lambda: table.fog.restore(through_png(table.fog.image())),
        "hide": lambda: table.fog.hide(rectangle(0, 0, 50, 50)),
    }
    for step in (*steps.split(), "update"):
        actions[step]()
    table.tiles.append(ground(640, 0, 2000, 480))
    table.update()
    answers = [table.fog.is_explored(at) for at in ((310, 470), (330, 9), (-9, 9), (9, 9))]
    assert answers == [True, False, False, "hide" not in steps]


@pytest.mark.parametrize(
    "damage",
    [{"version": 2}, {"box": [0, 0, 0, 0]}, {"chunks": [["AAAA", [[0, 0]]]]}, {"doors": 3}, None],
    ids=str,
)
def test_a_damaged_image_is_refused_and_loses_nothing(damage):
    table = pp.Tabletop()
    table.fog.reveal(rectangle(0, 0, 50, 50))
    before, image = state(table), table.fog.image()
    ((key, record),) = image.info.items()
    image.info[key] = json.dumps(json.loads(record) | damage) if damage else record[:40]
    with pytest.raises(ValueError, match="damaged"):
        table.fog.restore(image)
    assert state(table) == before


def test_a_plain_image_is_refused_for_bounds_past_the_limit():
    table = pp.Tabletop()
    table.bounds = 0, 0, 1e7, 1e7
    with pytest.raises(ValueError, match="262,144"):
        table.fog.restore(left_half())


def test_only_a_member_who_is_on_the_table_sees():
    table, hero = table_with_hero(ground(0, 0, 640, 480))
    elsewhere = pp.Tabletop()
    elsewhere.tokens.append(table.tokens.pop())
    table.party.append(pp.Token(solid(), 0.3, 300, 300))
    table.update()
    assert not table.party_sees((100, 240)) and state(table) == ({}, {})
    table.tokens.append(hero)
    table.update()
    assert table.party_sees((100, 240)) and table.fog.is_explored((600, 9))
