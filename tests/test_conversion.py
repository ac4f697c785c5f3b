"""Stock scenes and tile maps made ours, and attributes as keywords."""

import arcade
import pytest
from pictures import assert_same

import arcade_primeperf as pp

LISTS = pp.TileList, pp.TokenList, pp.WallList, pp.NoteList, pp.LightList


def level(**options):
    return arcade.load_tilemap(":resources:tiled_maps/map_with_ladders.json", **options)


def settings_of(sprites):
    hashed = sprites.spatial_hash
    look = sprites.visible, sprites.color_normalized, sprites.blend, sprites.properties
    return id(sprites), list(sprites), look, hashed and (hashed.cell_size, hashed.count)


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("as_scene", [False, True])
def test_lists_keep_their_sprites_settings_and_picture(canvas, lazy, as_scene):
    tiles = level(lazy=lazy, layer_options={"Platforms": {"use_spatial_hash": True}})
    scene, lists = arcade.Scene.from_tilemap(tiles), tiles.sprite_lists
    scene["Ladders"].visible, scene["Platforms"].color, scene["Coins"].properties = (
        False,
        (255, 9, 99),
        {1: 2},
    )
    scene["Background"].alpha, scene["Background"].depth = 100, "the game's own"
    before = [settings_of(each) for each in lists.values()]
    picture = None if lazy else canvas.shot(scene)
    holder = scene if as_scene else tiles
    assert pp.convert(holder, tokens=["Coins"]) is holder
    assert [settings_of(each) for each in lists.values()] == before
    assert all(type(scene[name]) is (pp.TokenList if name == "Coins" else pp.TileList) for name in lists)
    assert all(sprite.sprite_lists == [each] for each in lists.values() for sprite in each)
    assert scene["Background"].depth == "the game's own"
    if picture is not None:
        assert_same(canvas.shot(scene), picture)


def test_an_engine_and_a_spatial_hash_from_before_go_on_working():
    scene, player = arcade.Scene(), arcade.SpriteSolidColor(20, 20, 50, 0)
    walls = scene.add_sprite_list("walls", sprite_list=arcade.SpriteList(True, 64))
    walls.append(rock := arcade.SpriteSolidColor(20, 20, 900, 0))
    engine = arcade.PhysicsEngineSimple(player, walls)
    pp.convert(scene)
    rock.center_x, player.change_x = 75, 10
    assert engine.update() == [rock]
    walls.clear()
    assert (engine.update(), walls.spatial_hash.cell_size) == ([], 64)


def test_tokens_are_found_and_other_classes_of_list_are_left():
    class Own(arcade.SpriteList):
        pass

    scene = arcade.Scene.from_tilemap(level(lazy=True, layer_options={"Ladders": {"custom_class": pp.Token}}))
    for name, sprites in (("own", Own()), ("walls", pp.WallList()), ("later", None)):
        scene.add_sprite_list(name, sprite_list=sprites)
    with pytest.raises(ValueError, match=r"no list named 'coins'; there are .*Coins"):
        pp.convert(scene, tokens=["coins"])
    assert type(scene["Platforms"]) is arcade.SpriteList
    pp.convert(pp.convert(scene, tokens="later"))
    kinds = [type(scene[name]) for name in ("Ladders", "own", "walls", "later")]
    assert kinds == [pp.TokenList, Own, pp.WallList, pp.TokenList]
    with pytest.raises(TypeError, match=r"takes an arcade\.Scene"):
        pp.convert([])


def test_a_list_keeps_its_own_atlas_and_program(window):
    scene, atlas = arcade.Scene(), arcade.DefaultTextureAtlas((256, 256))
    sprites = scene.add_sprite_list("a", sprite_list=arcade.SpriteList(atlas=atlas))
    sprites.program = program = window.ctx.shape_element_list_program
    pp.convert(scene)
    assert (sprites.atlas, sprites.program) == (atlas, program)


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_takes_its_attributes_as_keywords(kind):
    wanted = {"pixelated": True, "game_master": False, "alpha": 51, "blend": False, "properties": {1: 2}}
    wanted |= {
        pp.TokenList: {"cell_size": 70},
        pp.WallList: {"show_lines": False, "door_icon_size": 9},
        pp.LightList: {"show_icons": True, "darkness": 0.5, "walls": pp.WallList()},
    }.get(kind, {})
    sprites = kind(True, **wanted)
    assert {name: getattr(sprites, name) for name in wanted} == wanted


def test_a_table_takes_its_attributes_as_keywords_in_any_order():
    walls, tokens = pp.WallList(), pp.TokenList()
    walls.append(pp.Wall((50, -99), (50, 99)))
    tokens.append(hero := pp.Token(darkvision=200))
    wanted = {"darkness": 0.7, "game_master": False, "party": [hero], "grid": pp.Grid(50), "walls": walls}
    wanted |= {"tokens": tokens, "lights": pp.LightList(), "roofs": pp.TileList(), "bounds": (0, 0, 9, 9)}
    table = pp.Tabletop(**wanted)
    assert {name: getattr(table, name) for name in wanted} == wanted
    assert (tokens.game_master, table.party_sees((40, 0)), table.party_sees((60, 0))) == (False, True, False)


def test_table_tools_and_animated_sprites_take_theirs():
    for layer in (
        pp.Ruler(visible=False),
        pp.Highlight(pp.Grid(50), visible=False),
        pp.FloatingNumbers(visible=False),
    ):
        assert not layer.visible
    tile = pp.AnimatedTile(":resources:images/tiles/boxCrate.png", time=2, playing=False, alpha=9)
    assert (tile.time, tile.playing, tile.alpha) == (2, False, 9)


@pytest.mark.parametrize("kind", [*LISTS, pp.Tabletop])
def test_a_wrong_keyword_is_refused(kind):
    for name in ("draw", "_graph", "nonsense", "data"):
        with pytest.raises(TypeError, match=f"{kind.__name__} has no keyword '{name}'"):
            kind(**{name: 1})
    with pytest.raises(TypeError, match="did you mean 'game_master'"):
        kind(gamemaster=True)
    with pytest.raises(TypeError, match="game_master must be True or False"):
        kind(game_master="no")
