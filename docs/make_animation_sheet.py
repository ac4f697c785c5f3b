"""Draws every built-in animation on the floor of the keep's crypt: python docs/make_animation_sheet.py"""

import argparse
import math
from pathlib import Path

import arcade
from PIL import Image, ImageDraw, ImageFont

import arcade_primeperf as pp
from arcade_primeperf.scene.animations import ANIMATIONS

DOCS = Path(__file__).parent
TILE, COLUMNS = 256, 7  # pixels; tiles
PLACE, REACH = (2790, 480), 118  # on the map
FONT = ":system:fonts/ttf/Liberation/Liberation_Sans_Bold.ttf"
COLORS = {"torch": (255, 170, 90), "pulse": (255, 110, 90)}  # these two bring none of their own


def tile(window: arcade.Window, table: pp.Tabletop, name: str, darkness: float) -> Image.Image:
    dark = ANIMATIONS[name].dark
    light = pp.Light(
        *PLACE, bright=REACH / 2, dim=REACH, color=COLORS.get(name), animation=name, negative=dark
    )
    table.lights.clear()
    table.lights.append(light)
    table.darkness = min(darkness, 0.2) if dark else darkness
    window.clear()
    table.draw()
    picture = arcade.get_image().convert("RGB")
    font = ImageFont.truetype(arcade.resources.resolve(FONT), 17)
    ImageDraw.Draw(picture).text(
        (8, TILE - 8), name, "white", font, "ls", stroke_width=2, stroke_fill="black"
    )
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darkness", type=float, default=0.8)
    parser.add_argument("--time", type=float, default=5.6, help="seconds")
    parser.add_argument("--output", type=Path, default=DOCS / "images" / "animations.webp")
    options = parser.parse_args()

    window = arcade.Window(TILE, TILE, visible=False, antialiasing=False)
    arcade.Camera2D(position=PLACE, zoom=TILE / 2 / REACH).use()
    ground = arcade.load_texture(DOCS.parent / "assets" / "keep.webp")
    table = pp.Tabletop()
    table.tiles.append(arcade.Sprite(ground, center_x=ground.width / 2, center_y=ground.height / 2))
    table.update(options.time)

    sheet = Image.new("RGB", (COLUMNS * TILE, math.ceil(len(ANIMATIONS) / COLUMNS) * TILE))
    for index, name in enumerate(ANIMATIONS):
        row, column = divmod(index, COLUMNS)
        picture = tile(window, table, name, options.darkness).resize((TILE, TILE))
        sheet.paste(picture, (column * TILE, row * TILE))
    sheet.save(options.output, quality=80)


if __name__ == "__main__":
    main()
