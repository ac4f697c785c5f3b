"""A table with one of each thing that can be copied and saved, and a way to compare two such."""

import enum
import math
from dataclasses import dataclass, field
from pathlib import PurePath

import arcade
from maps import quarters, save_animation
from random_edits import played_table

import arcade_primeperf as pp
from arcade_primeperf.scene.state import is_described, own_data, state_of


@pp.saveable
class Mood(enum.Enum):
    CALM, ANGRY = 1, 2


@pp.saveable
@dataclass
class Pack:
    items: list = field(default_factory=list)


@pp.saveable
class Hero(pp.Token):
    def __init__(self, gold):
        super().__init__(arcade.Texture(quarters().convert("RGBA")), 1, 60, 420, name="Hero")
        self.gold, self.pack, self._mood = gold, Pack(["rope"]), Mood.ANGRY


@pp.saveable
def draw_crown(token):
    arcade.draw_circle_filled(token.center_x, token.top, 6, arcade.color.GOLD)


def layers(table):
    sign = pp.Sign()
    sign.rect(560, 40, 90, 30, (20, 20, 20), edge=(255, 255, 255))
    sign.text("Round 3", 560, 40, size=12)
    sign.icon("dead", 610, 40, 20)
    labels = pp.TileLayer(needs_sight=False)
    labels.tiles.append(arcade.SpriteSolidColor(30, 10, 560, 90, (40, 200, 40)))
    return [
        sign,
        labels,
        pp.Mover(300),
        pp.FloatingNumbers(size=20),
        pp.Ruler(table.grid, [(50, 50), (250, 150)], unit="ft"),
        pp.Highlight(table.grid, {(0, 0), (1, 0)}),
        pp.TurnMarker(table.tokens[0]),
        pp.CircleTemplate((400, 400), 40),
        pp.LineTemplate((20, 20), 90, 10, 20, game_master_only=True),
        pp.SquareTemplate((500, 380), 50),
        pp.LightBridge((0, 460), (200, 460), 20),
    ]


def weathers():
    kinds = pp.Rain, pp.Pollen, pp.Fog, pp.Clouds, pp.WorldWeather, pp.StarField, pp.Kaleidoscope
    return [kind([(0, 0), (90, 0), (90, 90)], opacity=0.4, visible=kind is pp.Rain) for kind in kinds]


def full_table(folder):
    table, imp = played_table(), save_animation(folder / "imp.gif")
    table.tokens.extend([hero := Hero(7), pp.AnimatedToken(imp, 1, 200, 420), pp.Token(imp, 1, 240, 420)])
    hero.on_draw_interface, hero.selected, hero.friend = draw_crown, True, table.tokens[0]
    hero.effects.add(arcade.Texture(quarters((8, 8)).convert("RGBA")))
    table.tokens[1].bars["hp"] = table.tokens[2].bars["hp"]
    table.tokens[0].properties.update(
        {
            "list": [1, 2.5, None],
            "pair": (True, "é"),
            "set": {3},
            4: b"\0\xff",
            "$key": math.inf,
            "hero": hero,
        }
    )
    turned = arcade.Sprite(
        arcade.Texture(quarters((40, 20)).convert("RGBA")).rotate_90().flip_left_right(), 2, 600, 300
    )
    turned.hit_box = arcade.hitbox.HitBox([(0, 0), (5, 0), (0, 5)], turned.position, turned.scale)
    table.tiles.extend([turned, pp.AnimatedTile(imp, 1, 280, 420)])
    table.tiles.append(arcade.SpriteCircle(9, arcade.color.RED, center_x=20, center_y=300))
    table.roofs.append(arcade.SpriteSolidColor(60, 60, 130, 130, (200, 40, 40)))
    table.roofs.append(pp.Roof(imp, 1, 320, 420, fades=False))
    table.notes.append(pp.Marker("B2", 380, 60))
    table.walls[0].open = True
    table.walls.enable_spatial_hashing(64)
    table.tokens.pixelated, table.roofs.pixelated, table.notes.alpha = True, True, 200
    table.overlays += layers(table)
    table.weather += weathers()
    table.fog.reveal([(560, 0), (640, 0), (640, 100)])
    table.update(0.15)
    return table


def described(value, met=None):
    """Plain data that is equal for equal tables. An object that is met again is its number."""
    met = {} if met is None else met
    if isinstance(value, arcade.Texture):
        return (
            value.size,
            value.image.tobytes(),
            value.atlas_name.partition("|")[2],
            list(value.hit_box_points),
        )
    if isinstance(value, arcade.TextureAnimation):
        return [(described(frame.texture), frame.duration) for frame in value.keyframes]
    if is_described(value) or isinstance(value, Pack):
        if id(value) in met:
            return met[id(value)]
        met[id(value)] = len(met)
        state = {name: each for name, each in state_of(value).items() if name != "guid"}
        return type(value), described(state, met), described(own_data(value), met)
    if isinstance(value, dict):
        return {key: described(each, met) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return isinstance(value, list), [described(each, met) for each in value]
    return str(value) if isinstance(value, PurePath) else value
