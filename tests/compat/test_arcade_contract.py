"""What `_compat` assumes of arcade's private names. A failure here means that arcade has changed."""

import ast
from importlib import import_module
from pathlib import Path

import arcade
import numpy as np
import pytest
from PIL import Image
from props import BLUE, GREEN, RED, blob, solid, texture

import arcade_primeperf as pp
from arcade_primeperf._compat.camera import window_of
from arcade_primeperf._compat.sprites import (
    HookedSpriteList,
    change_class,
    own_atlas,
    set_basic_hit_box,
    silent_attributes,
    stock_arrays,
    stored_properties,
)
from arcade_primeperf._compat.textures import AtlasWatch, restate_size, set_vertex_order, vertex_order
from arcade_primeperf._compat.window import allow_late_imports

COVERED_HERE = {
    "_sprite_pos_angle_data",
    "_sprite_size_data",
    "_sprite_color_data",
    "_atlas",
    "_update_all",
    "_update_texture",
    "_update_size",
    "_vertex_order",
    "_update_cache_names",
    "_width",
    "_height",
    "_hit_box",
    "_position",
    "_angle",
    "_sprite_pos_angle_changed",
    "_initialized",
    "_lazy",
    "_spatial_hash_cell_size",
    "_unregister_sprite_list",
}


class Recorder(HookedSpriteList):
    def __init__(self, **options):
        self.added, self.retextured = [], []
        super().__init__(lazy=True, **options)

    def _sprite_added(self, sprite):
        self.added.append(sprite)

    def _sprite_retextured(self, sprite):
        self.retextured.append(sprite)

    def record(self, sprite):
        slot, widths = self.sprite_slot[sprite], (4, 2, 4)
        return [tuple(a[slot * n : (slot + 1) * n]) for a, n in zip(stock_arrays(self), widths, strict=True)]


def private_attributes(path):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    return [n for n in nodes if isinstance(n, ast.Attribute) and n.attr[0] == "_" and n.attr[-1] != "_"]


def test_every_private_name_is_in_one_folder_and_covered_here():
    arcades = {
        name for thing in (arcade.SpriteList(lazy=True), arcade.Sprite(), blob()) for name in dir(thing)
    }
    package = Path(pp.__file__).parent
    used = {node.attr for path in package.glob("_compat/*.py") for node in private_attributes(path)}
    assert used & arcades == COVERED_HERE
    elsewhere = [
        (path.name, node.attr)
        for path in package.rglob("*.py")
        for node in private_attributes(path)
        if path.parent.name != "_compat" and node.attr in arcades and ast.unparse(node.value) != "self"
    ]
    assert elsewhere == []


def test_our_sprites_and_lists_overwrite_none_of_arcades_private_names():
    for ours, stock in ((pp.Token, arcade.Sprite()), (pp.TokenList, arcade.SpriteList(lazy=True))):
        for kind in ours.__mro__:
            if kind.__module__.startswith("arcade_primeperf") and kind is not HookedSpriteList:
                assert not [
                    n
                    for n in vars(kind)
                    if n[0] == "_" and n[-1] != "_" and n != "_abc_impl" and hasattr(stock, n)
                ]


@pytest.mark.parametrize(("name", "value"), [("position", (1, 2)), ("angle", 3)])
def test_a_move_reaches_the_stock_buffers_of_a_game_that_asks_for_them(window, name, value):
    lists, sprite = (Recorder(), arcade.SpriteList()), arcade.Sprite(solid())
    for sprites in lists:
        sprites.append(sprite)
        sprites.initialize()
        sprites.write_sprite_buffers_to_gpu()
    setattr(sprite, name, value)
    for sprites in lists:
        sprites.write_sprite_buffers_to_gpu()
    ours, stock = (sprites.data.storage_positions_angle.read() for sprites in lists)
    assert ours == stock


@pytest.mark.parametrize("lazy", [False, True])
def test_a_stock_list_changes_class_and_leaves_its_buffers_behind(window, lazy):
    sprites, sprite = arcade.SpriteList(True, 32, lazy=lazy), arcade.Sprite(solid())
    sprites.append(sprite)
    assert (sprites._initialized, sprites._lazy, sprites._spatial_hash_cell_size) == (not lazy, lazy, 32)
    change_class(sprites, pp.TileList)
    assert (sprites._initialized, own_atlas(sprites), sprite.sprite_lists) == (False, None, [sprites])


def test_a_camera_knows_its_window(window, new_canvas):
    camera, other = arcade.Camera2D(), new_canvas()
    assert (window_of(camera), window_of(other.camera)) == (window, other.window)


@pytest.mark.parametrize("awake", [False, True])
def test_the_arrays_follow_a_sprite(window, awake):
    sprites, sprite = Recorder(), arcade.Sprite(solid(), 0.5, 10, 20, 30)
    sprites.extend([arcade.Sprite(), sprite])
    if awake:
        sprites.initialize()
    assert [array.typecode for array in stock_arrays(sprites)] == ["f", "f", "B"]
    assert sprites.record(sprite) == [(10, 20, 0, 30), (50, 50), (255, 255, 255, 255)]
    sprite.position, sprite.depth, sprite.angle, sprite.size, sprite.color = (
        (1, 2),
        3,
        4,
        (5, 6),
        (7, 8, 9, 10),
    )
    assert sprites.record(sprite) == [(1, 2, 3, 4), (5, 6), (7, 8, 9, 10)]
    sprite.scale, sprite.visible = 1, False
    sprite.texture = solid(side=8)
    assert sprites.record(sprite)[1:] == [(8, 8), (7, 8, 9, 0)]


def test_the_arrays_grow_together_and_slots_stay_put():
    sprites = Recorder()
    sprites.extend(arcade.Sprite(center_x=x) for x in range(600))
    slots = dict(sprites.sprite_slot)
    sprites.shuffle()
    sprites.pop(0)
    poses, sizes, colors = map(len, stock_arrays(sprites))
    assert poses == 2 * sizes == colors >= 4 * 600
    assert all(sprites.sprite_slot[s] == slots[s] and sprites.record(s)[0][0] == s.center_x for s in sprites)


def test_each_way_in_and_each_change_of_texture_is_reported():
    sprites, (first, second, third) = Recorder(), (arcade.Sprite(solid()) for _ in range(3))
    sprites.append(first)
    sprites.insert(0, second)
    sprites[1] = third
    assert (sprites.added, sprites.retextured) == ([first, second, third], [])
    second.texture = solid(RED)
    third.append_texture(solid(BLUE))
    third.set_texture(1)
    assert sprites.retextured == [second, third]


def test_a_lazy_list_keeps_out_of_arcades_atlas(window):
    sprites, art = Recorder(), texture(np.full((3, 5, 4), 77))
    sprites.append(arcade.Sprite(art))
    sprites.clear()
    sprites.append(arcade.Sprite(art))
    assert own_atlas(sprites) is None
    assert not window.ctx.default_atlas.has_texture(art)
    own = arcade.DefaultTextureAtlas((64, 64))
    assert own_atlas(Recorder(atlas=own)) is own


@pytest.mark.parametrize(
    ("turn", "order"),
    [
        ("rotate_180", (3, 2, 1, 0)),
        ("flip_left_right", (1, 0, 3, 2)),
        ("flip_top_bottom", (2, 3, 0, 1)),
        ("rotate_90", (2, 0, 3, 1)),
        ("transpose", (0, 2, 1, 3)),
    ],
)
def test_a_turned_texture_shares_its_image_and_reorders_its_corners(turn, order):
    turned = getattr(blob(), turn)()
    assert vertex_order(blob()) == (0, 1, 2, 3)
    assert vertex_order(turned) == order
    assert turned.image_data is blob().image_data


def test_a_gl_texture_is_written_by_its_restated_size(window):
    stored = window.ctx.texture((4, 4))
    restate_size(stored, (4, 2))
    assert (stored.size, stored.width, stored.height) == ((4, 2), 4, 2)
    stored.write(bytes(4 * 2 * 4))  # arcade refuses a length that is not the size's


def test_the_gui_can_be_imported_without_a_display(window):
    allow_late_imports()
    assert import_module("arcade.gui").UIManager().window is window


def test_the_watch_sees_both_ways_to_rewrite_the_atlas(window):
    atlas, art = arcade.DefaultTextureAtlas((64, 64)), arcade.Texture(Image.new("RGBA", (8, 8), RED))
    watch = AtlasWatch.of(atlas)
    assert AtlasWatch.of(atlas) is watch
    assert watch.pixels(art.image_data).getpixel((0, 0))[:3] == RED

    art.image.paste((*GREEN, 255), (0, 0, 8, 8))
    atlas.update_texture_image(art)
    assert (watch.rewrites[art.image_data], watch.pixels(art.image_data).getpixel((0, 0))[:3]) == (1, GREEN)

    with atlas.render_into(art):
        arcade.draw_lrbt_rectangle_filled(0, 8, 4, 8, BLUE)
    pixels = watch.pixels(art.image_data)
    assert (watch.version, pixels.getpixel((3, 0))[:3], pixels.getpixel((3, 7))[:3]) == (2, BLUE, GREEN)


def test_a_restored_vertex_order_is_a_flip_to_arcades_atlas():
    flipped, restored = blob().flip_left_right(), arcade.Texture(blob().image)
    set_vertex_order(restored, vertex_order(flipped))
    assert restored.atlas_name == flipped.atlas_name != blob().atlas_name


def test_a_sprites_private_attributes_hold_what_its_public_ones_show():
    set_basic_hit_box(basic := arcade.BasicSprite(blob(), 2, 10, 0), [(0, 0), (1, 0), (0, 1)])
    assert list(basic.hit_box.get_adjusted_points()) == [(10, 0), (12, 0), (10, 2)]
    sprite = arcade.Sprite()
    sprite.change_x, sprite.properties = 3, {"a": 1}
    assert stored_properties(sprite) is sprite.properties
    assert silent_attributes(sprite)[:2] == ((3, 0), sprite.hit_box)
