"""All five lists are SpriteLists: what works on arcade's works on each of them, and shows."""

import random
import subprocess
import sys

import arcade
import numpy as np
import pytest
from pictures import GREY, assert_differs, assert_same
from props import BLUE, RED, blob, changed, dressed_token, listed, solid

import arcade_primeperf as pp

COLORS = [(255, 90, 90), (90, 255, 90), (90, 90, 255), (255, 255, 90), (90, 255, 255), (255, 90, 255)]


def place(number):
    return 200 + 22 * number, 200 + 9 * (number % 2)


# Neighbours overlap, so that order shows.
MAKERS = {
    pp.TileList: lambda n: arcade.Sprite(blob(COLORS[n % 6]), 1, *place(n)),
    pp.TokenList: lambda n: dressed_token(*place(n), n),
    pp.WallList: lambda n: pp.Wall(place(n), (place(n)[0] + 40, 230), "door", color=COLORS[n % 6]),
    pp.NoteList: lambda n: pp.Note(f"Note {n}", *place(n), label_display="always", color=COLORS[n % 6]),
    pp.LightList: lambda n: pp.Light(*place(n), bright=30, dim=60, color=COLORS[n % 6]),
}


@pytest.fixture(params=MAKERS, ids=lambda kind: kind.__name__)
def kind(request):
    return request.param


def several(kind, count=4):
    return [MAKERS[kind](number) for number in range(count)]


def refill(sprites, spare):
    sprites.clear()
    sprites.extend(spare[::-1])


def shuffle(sprites, _):
    random.seed(3)
    sprites.shuffle()


OPERATIONS = {
    "append": lambda sprites, spare: sprites.append(spare[0]),
    "extend": lambda sprites, spare: sprites.extend(iter(spare)),
    "insert": lambda sprites, spare: sprites.insert(1, spare[0]),
    "insert past the end": lambda sprites, spare: sprites.insert(99, spare[0]),
    "set item": lambda sprites, spare: sprites.__setitem__(-2, spare[0]),
    "remove": lambda sprites, _: sprites.remove(sprites[1]),
    "pop": lambda sprites, _: sprites.pop(),
    "pop first": lambda sprites, _: sprites.pop(0),
    "pop from the end": lambda sprites, _: sprites.pop(-2),
    "kill": lambda sprites, _: sprites[2].kill(),
    "reuse a slot": lambda sprites, spare: (sprites.pop(1), sprites.append(spare[1])),
    "to the top": lambda sprites, _: sprites.append(sprites.pop(0)),
    "clear": lambda sprites, _: sprites.clear(),
    "refill": refill,
    "swap": lambda sprites, _: sprites.swap(0, 2),
    "reverse": lambda sprites, _: sprites.reverse(),
    "shuffle": shuffle,
    "sort": lambda sprites, _: sprites.sort(key=lambda sprite: sprite.center_x, reverse=True),
    "move": lambda sprites, _: sprites.move(31, -17),
    "rescale": lambda sprites, _: sprites.rescale(1.5),
    "update": lambda sprites, _: (setattr(sprites[0], "change_x", -50), sprites.update()),
}
REORDERINGS = {"to the top", "swap", "reverse", "shuffle", "sort"}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_does_what_stock_does_and_shows(canvas, kind, name):
    ours, theirs = several(kind, 6), several(kind, 6)
    sprites, stock = listed(kind, *ours[:4]), listed(arcade.SpriteList, *theirs[:4], lazy=True)
    before = canvas.shot(sprites)
    OPERATIONS[name](sprites, ours[4:])
    OPERATIONS[name](stock, theirs[4:])
    assert [ours.index(sprite) for sprite in sprites] == [theirs.index(sprite) for sprite in stock]
    assert [sprite.sprite_lists for sprite in ours] == [[sprites] * (sprite in stock) for sprite in theirs]
    after = canvas.shot(sprites)
    assert_same(after, canvas.shot(listed(kind, *stock)))
    if not (kind is pp.LightList and name in REORDERINGS):  # lights mix alike in any order
        assert_differs(before, after, by=5)


def test_it_reads_as_a_sequence_and_refuses_what_stock_refuses(kind):
    first, second, outsider = several(kind, 3)
    sprites = listed(kind, first, second)
    assert isinstance(sprites, arcade.SpriteList)
    assert isinstance(first, arcade.Sprite)
    assert (len(sprites), sprites[-1], sprites[:1], sprites.index(second)) == (2, second, [first], 1)
    assert (first in sprites, outsider not in sprites) == (True, True)
    for error, refused in (
        (ValueError, lambda: sprites.append(first)),
        (ValueError, lambda: sprites.insert(0, second)),
        (ValueError, lambda: sprites.remove(outsider)),
        (IndexError, lambda: sprites.pop(2)),
        (IndexError, lambda: sprites.pop(-3)),
        (IndexError, kind().pop),
    ):
        with pytest.raises(error):
            refused()
    assert list(sprites) == [first, second]


def test_an_empty_list_shuffles_updates_and_draws_nothing(canvas, kind):
    sprites = kind()
    sprites.shuffle()
    sprites.update()
    sprites.update_animation()
    assert not changed(canvas.shot(sprites, sprites.draw_hit_boxes), by=1).any()
    assert pp.counters.draw_calls == 0


def test_it_grows_past_its_capacity_and_shrinks(canvas, kind):
    near, far = several(kind), [MAKERS[kind](0) for _ in range(300)]
    sprites = listed(kind, *near[:2], capacity=1)
    canvas.shot(sprites)
    for sprite in far:
        sprite.center_x = -5000
    sprites.extend([*far, *near[2:]])
    expected = canvas.shot(listed(kind, *near))
    assert_same(canvas.shot(sprites), expected)
    sprites.clear(capacity=1)
    sprites.extend(near)
    assert_same(canvas.shot(sprites), expected)


def test_visible_and_alpha_of_the_list(canvas, kind):
    sprites = listed(kind, MAKERS[kind](0), visible=False)
    blank = canvas.shot()
    assert_same(canvas.shot(sprites), blank, within=0)
    sprites.visible = True
    full = canvas.shot(sprites)
    sprites.alpha = 128
    assert 0.3 < abs(canvas.shot(sprites) - blank).sum() / abs(full - blank).sum() < 0.75
    sprites.alpha = 0
    assert_same(canvas.shot(sprites), blank, within=0)
    sprites.alpha_normalized = 1
    assert_same(canvas.shot(sprites), full, within=0)


def test_visible_and_alpha_of_a_sprite(canvas, kind):
    first, second = several(kind, 2)
    sprites = listed(kind, first, second)
    both, alone = canvas.shot(sprites), canvas.shot(listed(kind, first))
    second.visible = False
    assert_same(canvas.shot(sprites), alone)
    second.visible, second.alpha = True, 0
    assert_same(canvas.shot(sprites), alone)
    second.alpha = 255
    assert_same(canvas.shot(sprites), both)


def test_the_lists_color_tints_all_that_it_draws(canvas, kind):
    sprites = listed(kind, *several(kind))
    plain = canvas.shot(sprites)
    sprites.color = RED
    tinted = canvas.shot(sprites)
    assert_differs(plain, tinted)
    assert (tinted[..., 0] - tinted[..., 2]).sum() > (plain[..., 0] - plain[..., 2]).sum()
    if kind is not pp.LightList:  # a light's colour changes, but it still brightens the ground
        assert (tinted[..., 1:] <= np.array(GREY[1:3])).all()


@pytest.mark.parametrize(
    "keywords",
    [
        {"pixelated": True},
        {"pixelated": False},
        {"filter": arcade.gl.NEAREST},
        {"filter": (arcade.gl.LINEAR,) * 2},
    ],
    ids=str,
)
def test_filter_keywords_move_nothing(canvas, kind, keywords):
    sprites = listed(kind, *several(kind))
    usual, filtered = changed(canvas.shot(sprites)), changed(canvas.shot(lambda: sprites.draw(**keywords)))
    assert (usual & filtered).sum() > 0.95 * (usual | filtered).sum()


@pytest.mark.parametrize("kind", [pp.TileList, pp.TokenList, pp.WallList, pp.NoteList])
def test_an_additive_blend_function_only_brightens(canvas, kind):
    sprites = listed(kind, *several(kind))
    added = canvas.shot(lambda: sprites.draw(blend_function=(arcade.gl.SRC_ALPHA, arcade.gl.ONE)))
    assert (added >= GREY[:3]).all()
    assert_differs(added, canvas.shot())
    assert (canvas.shot(sprites) < GREY[:3]).any()


def test_lazy_and_woken_lists_draw_the_same(canvas, kind):
    members = several(kind)
    expected, sprites = canvas.shot(listed(kind, *members)), listed(kind, *members[:2], lazy=True)
    canvas.shot(sprites)
    sprites.initialize()
    sprites.extend(members[2:])
    sprites.write_sprite_buffers_to_gpu()
    sprites.preload_textures([solid(BLUE)])
    assert sprites.data is not None
    assert_same(canvas.shot(sprites), expected, within=0)


def test_everything_can_be_made_before_a_window():
    program = """
import arcade, props
table = props.furnished_table()
table.update(1)
assert arcade.check_for_collision_with_list(table.tokens[0], table.tokens) == [table.tokens[1]]
arcade.Window(640, 480, visible=False)
table.draw()
assert len(arcade.get_image().getcolors(1 << 24)) > 1000
"""
    subprocess.run([sys.executable, "-c", f"import sys; sys.path[:0] = {sys.path!r}{program}"], check=True)


@pytest.mark.parametrize(("hashed", "method"), [(True, 0), (False, 0), (False, 2), (False, 3)])
def test_collisions_follow_moves_and_removals(kind, hashed, method):
    dice, probe = random.Random(1), arcade.Sprite(solid(), 1.5, angle=20)
    sprites = listed(kind, *several(kind, 30), use_spatial_hash=hashed)
    found = 0
    for _ in range(20):
        for sprite in (probe, *dice.sample(list(sprites), 8)):
            sprite.position, sprite.angle = (dice.uniform(0, 600), dice.uniform(0, 400)), dice.uniform(0, 360)
        sprites.pop(dice.randrange(-len(sprites), 0))
        touching = {sprite for sprite in sprites if arcade.check_for_collision(probe, sprite)}
        assert set(arcade.check_for_collision_with_list(probe, sprites, method)) == touching
        assert sprites[0] in arcade.get_sprites_at_point(sprites[0].position, sprites)
        found += len(touching)
    assert found > 10


def test_in_a_scene(canvas, kind):
    members, scene = several(kind), arcade.Scene()
    sprites = listed(kind, members[0])
    scene.add_sprite_list("ours", sprite_list=sprites)
    for sprite in members[1:]:
        scene.add_sprite("ours", sprite)
    scene.update(1 / 60)
    scene.update_animation(1 / 60)
    assert scene["ours"] is sprites
    assert_same(canvas.shot(scene), canvas.shot(listed(kind, *members)), within=0)
    assert_differs(canvas.shot(scene.draw_hit_boxes), canvas.shot())


def test_pymunk_moves_what_is_drawn(canvas, kind):
    engine, sprites = arcade.PymunkPhysicsEngine(gravity=(0, -900)), listed(kind, MAKERS[kind](0))
    engine.add_sprite_list(sprites)
    before, height = canvas.shot(sprites), sprites[0].center_y
    for _ in range(20):
        engine.step()
    assert 40 < height - sprites[0].center_y < 60
    assert_same(canvas.shot(sprites), canvas.shot(listed(kind, *sprites)))
    assert_differs(canvas.shot(sprites), before)
    sprites[0].kill()
    assert not engine.sprites


def test_a_sprite_in_several_lists(canvas, kind):
    sprite, other = several(kind, 2)
    first, second, stock = (
        listed(kind, sprite),
        listed(kind, other, sprite),
        listed(arcade.SpriteList, sprite),
    )
    canvas.shot(first, second, stock)
    twin = MAKERS[kind](0)
    for each in (sprite, twin):
        each.position, each.color, each.hovered = (400, 300), BLUE, True
    assert_same(canvas.shot(first), canvas.shot(listed(kind, twin)))
    first.remove(sprite)
    for each in (sprite, twin):
        each.center_x, each.hovered = 430, False
    assert_same(canvas.shot(second), canvas.shot(listed(kind, other, twin)))
    assert changed(canvas.shot(stock))[300, 430]
    sprite.remove_from_sprite_lists()
    assert (list(second), len(stock)) == ([other], 0)


@pytest.mark.parametrize(
    ("kind", "own"),
    [
        (pp.TileList, set()),
        (pp.TokenList, {"cell_size"}),
        (pp.NoteList, set()),
        (pp.WallList, {"blocks", "door_icon_size", "show_lines"}),
        (
            pp.LightList,
            {"carriers", "global_light", "darkness", "light_at", "night_color", "show_icons", "walls"},
        ),
    ],
)
def test_a_list_adds_only_the_documented_names_to_arcades(window, kind, own):
    added = {name for name in set(dir(kind())) - set(dir(arcade.SpriteList())) if not name.startswith("_")}
    assert added == own | {"game_master", "is_concealed", "pixelated"}
