"""What a frame costs, by the counters: few calls, and work only for what changed."""

from dataclasses import asdict

import arcade
import pytest
from props import LIGHTINGS, blob, dressed_token, furnished_table, listed, table_of

import arcade_primeperf as pp
from demo_game.floor_plan import HEIGHT, WIDTH
from demo_game.keep import garrisoned_keep


@pytest.fixture(autouse=True)
def every_frame_redrawn():
    pp.settings.retained_layers = False


def cost(canvas, scene, edit=lambda: None):
    """Of the frame after `edit`, with the edit itself."""
    canvas.shot(scene)
    canvas.shot(edit, scene)
    return type(pp.counters)(**asdict(pp.counters))


def crowd(count):
    return [dressed_token(60 + n * 37 % 520, 60 + n * 53 % 360, n % 100) for n in range(count)]


def test_any_number_of_overlapping_tokens_is_one_call_and_their_names_another(canvas):
    tokens = listed(pp.TokenList, *crowd(200), arcade.Sprite(blob()))
    tokens[3].selected, tokens[4].overlay, tokens[5].elevation = True, "dead", 5
    tokens[6].effects.add(blob())
    assert cost(canvas, tokens).draw_calls == 2


@pytest.mark.parametrize("lit", LIGHTINGS)
def test_on_a_table_the_interface_adds_one_call_at_most(canvas, lit):
    bare = cost(canvas, table_of(*(pp.Token(blob(), 1, *token.position) for token in crowd(200)), lit=lit))
    assert cost(canvas, table_of(*crowd(200), lit=lit)).draw_calls - bare.draw_calls <= 1


def test_walls_doors_and_notes_are_one_call_each(canvas):
    table = pp.Tabletop()
    kinds = ("normal", "terrain", "invisible", "ethereal", "window")
    table.walls.extend(pp.Wall((n, 0), (n, 400), kinds[n % 5], hovered=n == 7) for n in range(600))
    assert cost(canvas, table).draw_calls == 1
    table.walls.extend(pp.Wall((0, 9 * n), (90, 9 * n), "door", open=n % 2) for n in range(40))
    table.notes.extend(pp.Note(f"Note {n}", 12 * n, 200, hovered=n == 3) for n in range(50))
    assert cost(canvas, table).draw_calls == 3


@pytest.mark.parametrize("copies", [1, 10])
def test_the_keep_takes_at_most_18_calls(canvas, copies):
    table = garrisoned_keep()
    for copy in range(1, copies):
        for n, token in enumerate(table.tokens[:31]):
            table.tokens.append(dressed_token(token.center_x + 23 * copy, token.center_y - 17 * copy, n))
    canvas.camera = arcade.Camera2D(position=(WIDTH / 2, HEIGHT / 2), zoom=640 / WIDTH)
    assert len(table.tokens) == 31 * copies
    assert 5 <= cost(canvas, table, table.update).draw_calls <= 18


def test_nothing_changed_costs_no_python_per_object_and_no_upload(canvas):
    table = furnished_table()

    def set_what_is_already_so():
        token = table.tokens[0]
        token.name, token.bars["hp"].value, token.hovered = token.name, token.bars["hp"].value, False
        token.effects.add("prone")
        table.walls[1].open = False

    for edit in (lambda: None, set_what_is_already_so):
        spent = cost(canvas, table, edit)
        assert (spent.layouts, spent.bakes, spent.bytes_uploaded, spent.shadows) == (0, 0, 0, 0)


def test_the_camera_costs_no_layout_and_no_bake(canvas):
    table = furnished_table()
    spent = cost(canvas, table, arcade.Camera2D(position=(300, 250), zoom=1.7).use)
    assert (spent.layouts, spent.bakes) == (0, 0)


EDITS = {  # with the layouts and bakes that each may cost
    "move": (lambda token: setattr(token, "position", (5, 5)), 0, 0),
    "turn": (lambda token: setattr(token, "angle", 40), 0, 0),
    "tint": (lambda token: setattr(token, "color", (255, 0, 0)), 0, 0),
    "wound": (lambda token: setattr(token.bars["hp"], "value", 1), 1, 0),
    "cure": (lambda token: token.effects.discard("prone"), 1, 0),
    "hover": (lambda token: setattr(token, "hovered", True), 1, 0),
    "rename": (lambda token: setattr(token, "name", "Goblin chieftain"), 1, 1),
}


@pytest.mark.parametrize("name", EDITS)
def test_a_change_of_values_touches_only_that_token(canvas, name):
    edit, layouts, bakes = EDITS[name]
    tokens = listed(pp.TokenList, *crowd(1000))
    canvas.shot(tokens)
    whole = pp.counters.bytes_uploaded
    spent = cost(canvas, tokens, lambda: edit(tokens[500]))
    assert (spent.layouts, spent.draw_calls) == (layouts, 2)
    assert spent.bakes <= bakes
    # An edit that adds or drops a part rebuilds the indices too.
    assert 0 < spent.bytes_uploaded < (whole / 2 if name in ("cure", "hover") else 40_000)


def test_a_change_to_one_wall_or_note_touches_only_that_one(canvas):
    walls = listed(pp.WallList, *(pp.Wall((n, 0), (n, 400), "door") for n in range(600)))
    notes = listed(pp.NoteList, *(pp.Note("Note", n, 0) for n in range(600)))
    assert cost(canvas, walls, lambda: setattr(walls[9], "open", True)).layouts == 2  # its line and its icon
    assert cost(canvas, notes, lambda: setattr(notes[9], "hovered", True)).layouts == 1


def test_a_change_of_structure_lays_out_only_what_is_new(canvas):
    tokens = listed(pp.TokenList, *crowd(300))
    for edit, layouts in (
        (tokens.reverse, 0),
        (lambda: tokens.pop(7), 0),
        (lambda: tokens.sort(key=lambda token: -token.center_y), 0),
        (lambda: tokens.insert(5, dressed_token(9, 9, 3)), 1),
    ):
        spent = cost(canvas, tokens, edit)
        assert (spent.layouts, spent.bakes, spent.draw_calls) == (layouts, 0, 2)


def test_an_animation_bakes_each_frame_once(canvas):
    frames = [blob((n, 7, 7)) for n in range(6)]
    tiles = listed(pp.TileList, arcade.Sprite(frames[0]))
    for tiles[0].texture in frames * 2:
        canvas.shot(tiles)
    for frame in frames:
        assert cost(canvas, tiles, lambda frame=frame: setattr(tiles[0], "texture", frame)).bakes == 0
