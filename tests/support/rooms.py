"""A table on which the party sees one room of two."""

import arcade
from PIL import Image

import arcade_primeperf as pp

MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)
SQUARE = arcade.Texture(Image.new("RGBA", (40, 40), "red"))
BLUE = arcade.Texture(Image.new("RGBA", (40, 40), "blue"))


def two_rooms():
    """The wall at x = 300 ends at y = 375. The hero is left of it, and the orc right."""
    table = pp.Tabletop()
    table.grid = pp.Grid(50, bounds=(0, 0, 650, 500))
    table.tiles.append(arcade.SpriteSolidColor(650, 500, 325, 250, (90, 140, 60)))
    table.walls.append(pp.Wall((300, -5000), (300, 375)))
    hero, orc = pp.Token(BLUE, 1, 125, 125), pp.Token(SQUARE, 1, 475, 125)
    table.tokens.extend([hero, orc])
    table.party = [hero]
    return table, hero, orc
