"""Art and small scenes that the core's tests share."""

from functools import cache

import arcade
import numpy as np
from pictures import GREY
from PIL import Image

import arcade_primeperf as pp
from demo_game.keep import art

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
LIGHTINGS = ("day", "night", "weather")
_textures = {}  # arcade's atlas raises if a texture is collected while it is adding an equal one


def texture(pixels):
    image = Image.fromarray(np.asarray(pixels, np.uint8))
    made = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
    return _textures.setdefault((made.image_data.hash, made.size), made)


@cache
def solid(color=WHITE, side=100):
    return texture(np.full((side, side, 4), (*color, 255)[:4]))


@cache
def blob(color=None, size=(96, 96)):
    """A soft-edged disc off its image's centre. Without a colour, each flip and turn looks different."""
    y, x = np.mgrid[0 : 1 : size[1] * 1j, 0 : 1 : size[0] * 1j]
    alpha = np.clip((0.38 - np.hypot(x - 0.45, y - 0.53)) * 12, 0, 1) * 255
    channels = (
        [np.full_like(x, channel) for channel in color] if color else [x * 255, y * 255, 255 - x * y * 255]
    )
    return texture(np.dstack([*channels, alpha]))


def listed(kind, *sprites, **options):
    sprite_list = kind(**options)
    sprite_list.extend(sprites)
    return sprite_list


def dressed_token(x, y, number=0, **changes):
    """100 across, with one of everything."""
    picture = art(("goblin", "wizard", "wolf")[number % 3])
    dress = {
        "name": f"Goblin {number}",
        "ring": (225, 65, 55),
        "bars": {"hp": pp.Bar(3 + number % 7, 10), "mana": pp.Bar(4, 10)},
        "effects": ["poisoned", "prone"],
    }
    return pp.Token(picture, 100 / picture.width, x, y, **dress | changes)


def furnished_table(lit="night"):
    """Some of everything, overlapping, within 640 x 480."""
    table = table_of(lit=lit)
    table.tiles.append(arcade.Sprite(solid((150, 130, 100)), (5.6, 4), 320, 240))
    table.tiles.append(arcade.Sprite(blob(), 1.5, 480, 330, 20))
    table.grid, table.lights.visible = pp.Grid(100), lit != "day"
    table.tokens.extend(dressed_token(150 + 62 * n, 200 + 37 * (n % 2), n) for n in range(4))
    table.tokens[1].selected, table.tokens[2].overlay, table.tokens[3].elevation = True, "dead", 10
    table.walls.extend([pp.Wall((80, 360), (300, 390)), pp.Wall((420, 100), (430, 260), "door")])
    table.notes.extend([pp.Note("Loose stone", 520, 150, hovered=True), pp.Note("Well", 100, 90)])
    table.lights.append(pp.Light(250, 280, bright=110, dim=240, color=(255, 180, 90), animation="flame"))
    table.lights.append(pp.Light(520, 260, bright=60, dim=150, color=(90, 140, 255)))
    return table


def guarded_table():
    """Two lit rooms with secrets, and a party of the first token. The ground stops at x = 560.

    All of it is explored already, so that a picture does not depend on the frames before it.
    """
    places = (110, 130), (120, 330), (450, 300), (470, 110)
    table = table_of(*(dressed_token(x, y, n) for n, (x, y) in enumerate(places)), lit="night")
    table.tokens.append(dressed_token(240, 80, 4, hidden=True))
    table.tokens[0].light = pp.Light(bright=40, dim=90, color=(255, 220, 160))
    table.tiles.append(arcade.Sprite(solid((150, 130, 100)), (5.6, 4.8), 280, 240))
    table.walls.extend([pp.Wall((320, 180), (320, 300), "door"), pp.Wall((320, 300), (320, 900), "secret")])
    table.walls.append(pp.Wall((320, -400), (320, 180)))
    table.notes.extend([pp.Note("Trap", 40, 240, hidden=True), pp.Note("Well", 400, 420)])
    table.lights.append(pp.Light(250, 260, bright=70, dim=160, color=(255, 150, 70)))
    table.lights.append(pp.Light(480, 200, bright=60, dim=120, color=(90, 140, 255)))
    table.grid, table.bounds, table.party = pp.Grid(100), (0, 0, 640, 480), [table.tokens[0]]
    table.fog.restore(Image.new("L", (1, 1), 255))
    return table


def table_of(*tokens, lit):
    """Each of `LIGHTINGS` takes a path of its own. Under weather, art is drawn first and then erases."""
    table = pp.Tabletop()
    table.tokens.extend(tokens)
    table.darkness = 0 if lit == "day" else 0.5
    table.weather += [arcade.SpriteList(lazy=True)] * (lit == "weather")
    return table


def changed(picture, before=GREY[:3], by=8):
    return abs(picture - before).max(axis=-1) >= by


def extent(mask):
    """Left, bottom, right and top of its true pixels."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return columns[0], rows[0], columns[-1] + 1, rows[-1] + 1


def having(picture, color, within=12):
    return ~changed(picture, color[:3], within)
