"""Sets the keep up on a table."""

import random
from functools import cache
from pathlib import Path

import arcade

import arcade_primeperf as pp

from . import floor_plan
from .cast import CAST, Creature
from .floor_plan import CELL, HEIGHT, WIDTH

_HERE = Path(__file__).parent
ASSETS = (
    _HERE / "assets" if (_HERE / "assets").is_dir() else _HERE.parent / "assets"
)  # installed, or a checkout

RINGS = {"friendly": (70, 170, 255), "neutral": (235, 200, 80), "hostile": (225, 65, 55)}
_WINGSPAN = 2.4  # of a large creature's footprint
_EFFECTS = ("poisoned", "prone", "burning", "stunned", "frightened", "bleeding", "restrained", "blinded")


@cache
def art(name: str) -> arcade.Texture:
    return arcade.load_texture(ASSETS / "creatures" / f"{name}.png")


def make_token(creature: Creature) -> pp.Token:
    texture, footprint = art(creature.art), creature.cells * CELL
    width = footprint * (_WINGSPAN if creature.cells > 1 else 1)
    return pp.Token(
        texture,
        scale=width / texture.width,
        center_x=creature.x,
        center_y=creature.y,
        name=creature.name,
        ring=RINGS[creature.side],
        footprint=footprint,
    )


def battered_token(creature: Creature, dice: random.Random) -> pp.Token:
    """With two bars and three effects, at random."""
    token = make_token(creature)
    token.bars = {"hp": pp.Bar(dice.randint(3, 20), 20), "stamina": pp.Bar(dice.randint(2, 10), 10)}
    token.effects = dice.sample(_EFFECTS, 3)
    return token


def bare_keep() -> pp.Tabletop:
    """The grid, the walls and the notes: all that the rules need."""
    table = pp.Tabletop()
    table.grid = pp.Grid(CELL, bounds=(0, 0, WIDTH, HEIGHT))
    for wall in floor_plan.walls():
        table.walls.append(pp.Wall(wall.start, wall.end, wall.kind, open=wall.open, locked=wall.locked))
    for note in floor_plan.NOTES:
        table.notes.append(pp.Note(note.text, note.x, note.y))
    return table


@cache
def _ground() -> arcade.Texture:
    return arcade.load_texture(ASSETS / "keep.webp", hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def empty_keep() -> pp.Tabletop:
    """The map with its walls, notes and lights."""
    table = bare_keep()
    table.tiles.append(arcade.Sprite(_ground(), center_x=WIDTH / 2, center_y=HEIGHT / 2))
    table.darkness = 0.8
    for x, y, bright, dim, color, animation in floor_plan.LIGHTS:
        table.lights.append(pp.Light(x, y, bright=bright, dim=dim, color=color, animation=animation))
    return table


def garrisoned_keep(seed: int = 0) -> pp.Tabletop:
    """The keep in the middle of a fight."""
    table, dice = empty_keep(), random.Random(seed)
    table.tokens.extend(battered_token(creature, dice) for creature in CAST)
    return table
