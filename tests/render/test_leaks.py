"""Memory, GL objects and atlas use level off. PRIMEPERF_SOAK=1 runs each test at its full length."""

import gc
import os
import random
import subprocess
import sys
import weakref
from collections import Counter

import arcade
import numpy as np
import pytest
from pictures import assert_same
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf.settings import SWITCHES

SOAK = os.environ.get("PRIMEPERF_SOAK") == "1"
ART = "assets/creatures/wolf.png"


def in_use(window):
    """Live Python blocks, live GL objects by kind, and texels of texture."""
    for _ in range(2):
        gc.collect()
        window.ctx.gc()
    stats = window.ctx.stats
    kinds = ("texture", "framebuffer", "buffer", "program", "vertex_array")
    objects = Counter({kind: getattr(stats, kind)[0] - getattr(stats, kind)[1] for kind in kinds})
    textures = [thing for thing in gc.get_objects() if issubclass(type(thing), arcade.gl.Texture2D)]
    return sys.getallocatedblocks(), objects, sum(texture.width * texture.height for texture in textures)


def assert_level(before, after):
    assert after[0] - before[0] < 3000
    assert not after[1] - before[1]
    assert after[2] <= before[2]


def portrait(number, side=48):
    pixels = np.zeros((side, side, 4), np.uint8)
    pixels[6:-6, 6:-6] = number % 256, number // 256 % 256 * 31 % 256, 200, 255
    return arcade.Texture(Image.fromarray(pixels), hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def test_a_long_game_levels_off(canvas, window):
    table, dice = pp.Tabletop(), random.Random(0)
    table.tiles.append(arcade.SpriteSolidColor(4000, 4000, 80, 60, (150, 150, 150)))
    table.walls.append(door := pp.Wall((60, 0), (60, 90), "door"))
    table.walls.append(pp.Wall((110, 0), (110, 90), sight="pass_near", sight_threshold=40, attenuation=True))
    table.darkness, canvas.camera = 0.6, arcade.Camera2D(arcade.LBWH(0, 0, 160, 120))
    table.marks += [sign := pp.Sign(), blast := pp.CircleTemplate((80, 60), 30)]
    history = pp.History(table, limit=5)

    def redecorate(frame):
        """In and out of the party's sight."""
        with history.step():
            sprites = table.roofs if frame % 20 else table.tiles
            sprites.append(arcade.Sprite(portrait(dice.randrange(10**6)), 0.5, dice.uniform(0, 160), 30))
            if len(sprites) > 4:
                sprites[1].kill()
            (table.fog.reveal if frame % 30 else table.fog.hide)([(0, 0), (160, 0), (frame % 160, 120)])
            blast.origin = dice.uniform(0, 160), 60
        if frame % 50 == 0:
            history.undo()
        sign.clear()
        sign.text(str(frame % 1000), 80, 100)

    def play(frames):
        for frame in range(frames):
            token = pp.Token(portrait(dice.randrange(10**6)), 0.5, dice.uniform(0, 160), 60, ring=(255, 0, 0))
            token.bars["hp"], token.effects = pp.Bar(frame % 7, 7), ["prone"]
            token.light = pp.Light(dim=50, color=(255, 200, 90), animation="flame") if frame % 3 else None
            token.sight_range = 90
            table.tokens.append(token)
            if len(table.tokens) > 12:
                table.tokens[0].kill()
            table.tokens[-1 - frame % len(table.tokens)].name = "".join(dice.choices("abdeghnopqu", k=5))
            table.party, table.game_master, door.open = [token], frame % 20 < 9, frame % 2
            canvas.camera.zoom = 2 ** (frame % 10 / 5 - 1)
            pp.settings.set_all(True)
            setattr(pp.settings, list(SWITCHES)[frame % 100 % len(SWITCHES)], frame % 100 > 60)
            table.lights.visible = frame % 100 not in (5, 15)  # or a view without lights may first come late
            if frame % 10 == 0:
                redecorate(frame)
            table.update()
            canvas.camera.use()
            table.draw()
            window.flip()

    play(2000 if SOAK else 600)
    before = in_use(window)
    play(18_000 if SOAK else 300)
    assert_level(before, in_use(window))


def test_loading_maps_levels_off(canvas, window):
    def load(times):
        for _ in range(times):
            canvas.shot(pp.load_map("assets/keep.dd2vtt"))

    load(2)
    before = in_use(window)
    load(100 if SOAK else 2)
    assert_level(before, in_use(window))


def test_dropping_a_table_frees_what_it_held(canvas, window):
    def play():
        table = pp.Tabletop()
        table.tiles.append(arcade.Sprite(portrait(1, 1500)))
        table.tokens.append(pp.Token(ART, 0.3, 99, 99, name="Wolf", light=pp.Light(dim=80, animation="fog")))
        table.walls.append(pp.Wall((0, 0), (50, 90), "door"))
        table.notes.append(pp.Marker(1, 90, 130))
        table.darkness, table.party, table.game_master = 1, list(table.tokens), False
        canvas.shot(table, table)
        return [
            weakref.ref(thing) for thing in (table, table.tokens, table.tokens[0], table.tiles[0].texture)
        ]

    play()
    before = in_use(window)
    held = play()
    assert_level(before, in_use(window))
    assert [reference() for reference in held] == [None] * 4


def test_a_killed_token_lets_go_of_its_art_without_a_collection(canvas):
    table = pp.Tabletop()
    for number in range(2):
        dress = {"name": "Wolf", "bars": {"hp": pp.Bar(1, 2)}, "effects": ["prone"], "light": pp.Light(dim=9)}
        table.tokens.append(pp.Token(portrait(number), **dress))
    table.darkness, table.party = 1, table.tokens
    canvas.shot(table)
    held = weakref.ref(table.tokens[0].texture.image_data)
    gc.disable()
    try:
        table.tokens[0].kill()
        canvas.shot(table)
        assert held() is None
    finally:
        gc.enable()


def test_a_list_keeps_no_sprite_that_has_left_it(canvas):
    tokens = pp.TokenList()
    tokens.extend(pp.Token(ART, name="Wolf") for _ in range(3))
    canvas.shot(tokens)
    held = [weakref.ref(token) for token in tokens]
    tokens.clear()
    canvas.shot(tokens)
    gc.collect()
    assert [reference() for reference in held] == [None] * 3


@pytest.mark.parametrize("what", ["names", "images"])
def test_many_distinct_names_and_images_all_show(canvas, what):
    def token(number):
        name = "".join(chr(97 + int(digit)) for digit in f"{number:05}").title()
        art = portrait(number, 256 if SOAK else 48) if what == "images" else shared
        return pp.Token(
            art, 60 / art.width, number % 100 * 700, number // 100 * 500, name=name * (what == "names")
        )

    shared, count = portrait(0), {"names": 20_000, "images": 2000}[what] // (1 if SOAK else 10)
    tokens = pp.TokenList()
    tokens.extend(map(token, range(count)))
    for number in (0, count // 2 + 7, count - 1):
        canvas.camera.position, alone = tokens[number].position, pp.TokenList()
        alone.append(token(number))
        picture = canvas.shot(tokens)
        assert_same(picture, canvas.shot(alone), within=1)
        assert picture[240, 320].tolist() == list(tokens[number].texture.image.getpixel((20, 20))[:3])


def test_two_windows_one_after_the_other():
    program = """
import arcade, arcade_primeperf as pp
from demo_game.keep import garrisoned_keep
table, pictures = garrisoned_keep(), []
table.party = table.tokens[:2]
for _ in range(2):
    window = arcade.Window(320, 200, visible=False, antialiasing=False)
    pp.install(window)
    arcade.Camera2D(position=(1600, 800), zoom=0.3).use()
    for _ in range(3):
        window.clear(); table.draw(); pictures.append(arcade.get_image().tobytes()); window.flip()
    window.close()
print(len(set(pictures)), len(set(pictures[0])) > 200, bool(table.fog.image().getbbox()))
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed.stdout == "1 True True\n", printed.stderr
