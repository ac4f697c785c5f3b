"""A table that is dropped frees its images and textures at once, with no help from the cycle collector."""

import copy
import gc
import weakref

import arcade
import pytest
from everything import full_table
from maps import encoded, quarters, uvtt, write
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf.formats import placeholders
from arcade_primeperf.scene.tracker import TrackedList

LEFT = arcade.MOUSE_BUTTON_LEFT
PLAYERS = pp.Viewpoint(game_master=False)


@pytest.fixture(autouse=True)
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def busy_table(folder):
    Image.new("RGB", (1100, 600), "teal").save(folder / "map.png")  # large enough for a texture of its own
    table = pp.load_map(folder / "map.png", grid_size=50)
    hero = pp.Token(arcade.Texture(quarters().convert("RGBA")), 1, 75, 75, name="Hero", ring=(200, 0, 0))
    hero.bars["hp"], hero.light = pp.Bar(3, 4), pp.Light(dim=200, animation="torch")
    table.tokens.append(hero)
    table.walls.extend([pp.Wall((200, 0), (200, 90), "door"), pp.Wall((200, 90), (200, 300))])
    table.roofs.append(arcade.Sprite(arcade.Texture(quarters().convert("RGBA")), 1, 300, 300))
    table.lights.append(pp.Light(100, 200, dim=90))
    table.notes.append(pp.Note("Here", 100, 100))
    table.marks += [pp.TurnMarker(hero), pp.TileList()]
    table.marks[1].append(arcade.Sprite(arcade.Texture(quarters().convert("RGBA")), 1, 30, 200))
    table.weather.append(pp.Rain())
    table.party, table.darkness = [hero], 0.8
    return table


def watched(table):
    lists = table.tiles, table.tokens, table.roofs, table.walls, table.lights, table.notes
    lists += tuple(each for each in table.marks if isinstance(each, pp.TileList))
    images = (sprite.texture.image for each in (*lists[:3], *lists[6:]) for sprite in each)
    images = (image for image in images if image is not placeholders.plain().keyframes[0].texture.image)
    sprites = (sprite for each in lists for sprite in each)
    return [weakref.ref(thing) for thing in (table, table.fog, *lists, *sprites, *images)]


def alive(references):
    return [type(thing).__name__ for each in references if (thing := each()) is not None]


def drawn(table, canvas, folder):
    for _ in range(4):
        canvas.camera.position += (1.5, 0.5)
        canvas.camera.use()
        table.update()
        table.draw()
        table.draw(PLAYERS)
    for each in (table.tiles, table.tokens, table.lights):
        each.draw()


def drawn_directly(table, canvas, folder):
    pp.settings.set_all(False)
    table.draw()


def played(table, canvas, folder):
    history, controls = pp.History(table), pp.Controls(table, canvas.camera)
    with history.step():
        controls.on_mouse_press(75, 75, LEFT, 0)
        controls.on_mouse_drag(125, 125, 50, 50, LEFT, 0)
        table.draw()
        controls.on_mouse_release(125, 125, LEFT, 0)
        table.tiles[0].kill()
    history.undo()
    controls.remove()


def questioned(table, canvas, folder):
    assert pp.find_path(table, (0, 0), (9, 1)) and pp.reachable(table, (1, 1), 3, viewpoint=PLAYERS)
    assert pp.pick(table, (75, 75)) and table.party_sees((80, 80)) and table.fog.image()


def saved(table, canvas, folder):
    pp.save_table(table, folder / "a.table")
    references = watched(pp.load_table(folder / "a.table"))
    assert not alive(references)
    copy.deepcopy(table)


@pytest.mark.parametrize("use", [None, drawn, drawn_directly, played, questioned, saved])
def test_a_dropped_table_is_freed(use, canvas, window, tmp_path):
    def textures():
        window.ctx.gc()  # as each flip does
        made, freed = window.ctx.stats.texture
        return made - freed

    counts = []
    for _ in range(3):  # the first makes what all tables share
        canvas.camera = arcade.Camera2D()
        table = busy_table(tmp_path)
        if use:
            use(table, canvas, tmp_path)
        references = watched(table)
        del table
        assert not alive(references)
        counts.append(textures())
    assert counts[2] == counts[1]


def test_a_universal_vtt_map_is_freed(tmp_path):
    references = watched(pp.load_map(write(tmp_path / "a.uvtt", uvtt(image=encoded(quarters(), "WEBP")))))
    assert not alive(references)


def test_a_tiled_map_is_freed():
    path = arcade.resources.resolve(":resources:tiled_maps/map_with_ladders.json")
    references = watched(pp.load_map(path, data=arcade.resources.ASSET_PATH))
    assert not alive(references)


def test_no_list_of_a_table_with_one_of_everything_is_left(tmp_path):
    def lists():
        return [thing for thing in gc.get_objects() if issubclass(type(thing), TrackedList)]

    before = lists()
    full_table(tmp_path)
    assert len(lists()) == len(before)


def test_a_list_that_outlives_its_table_still_works(canvas, tmp_path):
    table = busy_table(tmp_path)
    tokens, fog, size = table.tokens, table.fog, table.fog.image().size
    del table
    assert fog.image().size == size
    tokens.append(orc := pp.Token(center_x=300))
    hero = tokens[0]
    hero.position = 300, 0
    assert hero.sprite_lists == [tokens] and not hero.is_removed
    assert tokens.get_nearby_sprites_gpu((300, 0), (1, 1)) == [hero, orc]
    orc.kill()
    assert list(tokens) == [hero]

    table = pp.Tabletop(tokens=tokens)
    assert hero.sprite_lists[0] is tokens
    history = pp.History(table)
    with history.step():
        hero.name = "Renamed"
    assert history.undo() and hero.name == "Hero"


@pytest.mark.parametrize("is_in_a_cycle", [False, True])
def test_a_sprite_that_outlives_its_table_keeps_nothing_else(is_in_a_cycle, tmp_path):
    table = busy_table(tmp_path)
    hero, tokens = table.tokens[0], table.tokens
    del table
    tokens.properties, reference = {"itself": tokens if is_in_a_cycle else None}, weakref.ref(tokens)
    del tokens
    if is_in_a_cycle:
        gc.collect()
    assert reference() is None and hero.sprite_lists == []
    hero.position, hero.name = (1, 2), "Moved"
