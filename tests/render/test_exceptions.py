"""An exception from a game's code in the midst of a draw spoils neither GL state nor the next frame."""

from itertools import count

import arcade
import pytest
from pictures import assert_same, gl, gl_state
from PIL import Image
from props import blob, dressed_token, guarded_table

import arcade_primeperf as pp

_serials = count()


class GameError(Exception):
    pass


class Fuse:
    """Raises once, at the use that it is set for."""

    uses_left = 0

    def use(self, *_):
        self.uses_left -= 1
        if self.uses_left == 0:
            raise GameError


# Each culprit puts the game's code on a table, and returns the edit, if any, that makes a draw run it.


def drawable_in(layers):
    def culprit(table, fuse):
        class Own:
            def draw(self):
                arcade.draw_circle_filled(600, 240, 60, (255, 255, 0, 160))
                fuse.use()

        getattr(table, layers).append(Own())

    return culprit


def interface_hook(table, fuse):
    table.tokens[0].on_draw_interface = fuse.use


def attribute_of(kind, attribute, holder, arguments, **changes):
    def culprit(table, fuse):
        class Own(kind):
            def __getattribute__(self, name):
                if name == attribute:
                    fuse.use()
                return super().__getattribute__(name)

        getattr(table, holder).insert(1, sprite := Own(*arguments))
        return lambda: [setattr(sprite, name, value) for name, value in changes.items()]

    return culprit


def image_in(holder):
    def culprit(table, fuse):
        image = Image.new("RGBA", (48, 48))
        image.paste((0, 255, 200, 255), (8, 4, 40, 30))
        texture = arcade.Texture(image, hash=f"fails once {next(_serials)}")  # so that no cache has it
        load = image.load
        image.load = lambda: fuse.use() or load()
        getattr(table, holder).insert(1, sprite := pp.Token(blob(), 1, 210, 330))
        return lambda: setattr(sprite, "texture", texture)

    return culprit


CULPRITS = {
    **{layers: drawable_in(layers) for layers in ("backdrops", "weather", "marks", "overlays")},
    "on_draw_interface": interface_hook,
    "footprint_size": attribute_of(
        pp.Token, "footprint_size", "tokens", (blob(), 0.6, 210, 330), footprint=80, ring=(0, 255, 0)
    ),
    "ends": attribute_of(pp.Wall, "ends", "walls", ((180, 290), (240, 310)), end=(260, 270)),
    "reach": attribute_of(pp.Light, "reach", "lights", (210, 330), dim=90, color=(0, 255, 0)),
    "text": attribute_of(pp.Note, "text", "notes", ("Well", 210, 330), text="Dry well", hovered=True),
    "token image": image_in("tokens"),
    "tile image": image_in("tiles"),
}
EDITS = {
    "nothing": lambda table, camera: None,
    "darkness": lambda table, camera: setattr(table, "darkness", 0.2),
    "move": lambda table, camera: setattr(table.tokens[0], "position", (130, 190)),
    "wound": lambda table, camera: setattr(table.tokens[0].bars["hp"], "value", 9),
    "add": lambda table, camera: table.tokens.append(dressed_token(240, 230, 4)),
    "remove": lambda table, camera: table.tokens.pop(-3),
    "door": lambda table, camera: setattr(table.walls[0], "open", True),
    "light": lambda table, camera: setattr(table.lights[0], "position", (220, 160)),
    "tile": lambda table, camera: setattr(table.tiles[0], "color", (150, 255, 150)),
    "players": lambda table, camera: setattr(table, "game_master", False),
    "pan": lambda table, camera: setattr(camera, "position", (335, 250)),
}


def edited_table(canvas, culprit, edit, frames_before):
    table, fuse, canvas.camera = guarded_table(), Fuse(), arcade.Camera2D()
    provoke = CULPRITS[culprit](table, fuse)
    for _ in range(frames_before):
        canvas.shot(table)
    EDITS[edit](table, canvas.camera)
    if provoke:
        provoke()
    return table, fuse


def draw_fails(canvas, table):
    failures = []

    def draw():
        gl.glActiveTexture(gl.GL_TEXTURE0)  # not the unit that arcade keeps for anyone's uploads
        found = gl_state(canvas.window.ctx)
        try:
            table.draw()
        except GameError:
            failures.append(True)
            left = gl_state(canvas.window.ctx)
            assert [name for name in found if left[name] != found[name]] == []

    canvas.shot(draw)
    return bool(failures)


def assert_recovers(canvas, culprit, edit, frames_before):
    """From a failure at the first use of the game's code in that draw, at the second, and at the third."""
    expected = canvas.shot(edited_table(canvas, culprit, edit, 0)[0])
    for use in (1, 2, 3):
        table, fuse = edited_table(canvas, culprit, edit, frames_before)
        fuse.uses_left = use
        if not draw_fails(canvas, table):
            assert use > 1, "the exception did not reach the game"
            break
        for _ in range(2):
            assert_same(canvas.shot(table), expected)


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("culprit", CULPRITS)
def test_the_frame_after_a_failed_one_is_right(canvas, culprit, edit):
    assert_recovers(canvas, culprit, edit, frames_before=3)


@pytest.mark.parametrize("culprit", CULPRITS)
def test_the_frame_after_a_failed_first_one_is_right(canvas, culprit):
    assert_recovers(canvas, culprit, "nothing", frames_before=0)
