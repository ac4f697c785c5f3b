"""What is on the table, as seeded plain data that every contestant builds from."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import arcade
import numpy as np

from demo_game import floor_plan
from demo_game.cast import CAST
from demo_game.floor_plan import CELL, HEIGHT, WIDTH, LightPlan, NotePlan, WallPlan
from demo_game.keep import ASSETS, RINGS, make_token

from ...formats.loading import load_map
from ...scene.icons import EFFECT_COLORS

HORDE = 5000
FULL_BAR = 20
BACKGROUND = (150, 150, 150, 255)  # what lights fall on where a scene has no ground


class TilePlan(NamedTuple):
    texture: arcade.Texture
    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0


class TokenPlan(NamedTuple):
    texture: arcade.Texture
    x: float
    y: float
    scale: float
    footprint: float
    name: str
    ring: tuple[int, int, int]
    health: int
    stamina: int
    effects: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    name: str
    bounds: arcade.Rect
    cell: float = CELL
    darkness: float = 0.0
    tiles: tuple[TilePlan, ...] = ()
    tokens: tuple[TokenPlan, ...] = ()
    walls: tuple[WallPlan, ...] = ()
    notes: tuple[NotePlan, ...] = ()
    lights: tuple[LightPlan, ...] = ()
    moving: float = 0.1  # the share of the tokens that moves in a frame of combat

    @property
    def is_lit(self) -> bool:
        return bool(self.darkness or self.lights)

    def stilled(self) -> "Scene":
        return replace(self, lights=tuple(light._replace(animation=None) for light in self.lights))


@cache
def _ground() -> arcade.Texture:
    return arcade.load_texture(ASSETS / "keep.webp", hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def _cast() -> list[TokenPlan]:
    dice, plans = random.Random(0), []
    for creature in CAST:
        token = make_token(creature)
        art = token.texture, creature.x, creature.y, token.scale_x, creature.cells * CELL
        bars = dice.randint(3, FULL_BAR), dice.randint(3, FULL_BAR)
        effects = tuple(dice.sample(sorted(EFFECT_COLORS), 3))
        plans.append(TokenPlan(*art, creature.name, RINGS[creature.side], *bars, effects))
    return plans


def coverage(lights: Iterable[LightPlan], bounds: arcade.Rect) -> float:
    """How many lights reach the average point within the bounds, walls aside."""
    steps = (np.arange(64) + 0.5) / 64
    x, y = np.meshgrid(bounds.left + steps * bounds.width, bounds.bottom + steps * bounds.height)
    return sum(float((np.hypot(x - light.x, y - light.y) < light.dim).mean()) for light in lights)


def _covering_twice(lights: Iterable[LightPlan], bounds: arcade.Rect) -> tuple[LightPlan, ...]:
    lights = tuple(lights)
    for _ in range(4):  # what falls outside the bounds changes with the radii
        by = math.sqrt(2 / coverage(lights, bounds))
        lights = tuple(light._replace(bright=light.bright * by, dim=light.dim * by) for light in lights)
    return lights


def _keeps(name: str, across: int, corners: list[tuple[float, float]]) -> Scene:
    """A square of the keep's ground, and at each corner a copy of all that stands on it."""
    bounds, cast, walls = arcade.LBWH(0, 0, across * WIDTH, across * HEIGHT), _cast(), floor_plan.walls()
    tokens = [
        each._replace(x=each.x + x, y=each.y + y, name=each.name + f".{copy}" * bool(copy))
        for copy, (x, y) in enumerate(corners)
        for each in cast
    ]
    lights = (each._replace(x=each.x + x, y=each.y + y) for x, y in corners for each in floor_plan.LIGHTS)
    notes = (each._replace(x=each.x + x, y=each.y + y) for x, y in corners for each in floor_plan.NOTES)
    scene = Scene(name, bounds, CELL, 0.8, _grounds(across), tuple(tokens), notes=tuple(notes))
    copies = tuple(_shifted(each, x, y) for x, y in corners for each in walls)
    return replace(scene, walls=copies, lights=_covering_twice(lights, bounds))


def _shifted(wall: WallPlan, x: float, y: float) -> WallPlan:
    return wall._replace(start=(wall.start[0] + x, wall.start[1] + y), end=(wall.end[0] + x, wall.end[1] + y))


def _grounds(across: int) -> tuple[TilePlan, ...]:
    return tuple(
        TilePlan(_ground(), (column + 0.5) * WIDTH, (row + 0.5) * HEIGHT, WIDTH, HEIGHT)
        for column, row in np.ndindex(across, across)
    )


def places(count: int, bounds: arcade.Rect) -> list[tuple[float, float]]:
    dice = random.Random(count)
    left, right, bottom, top = bounds.lrbt
    return [(dice.uniform(left, right), dice.uniform(bottom, top)) for _ in range(count)]


def _crowd(count: int, bounds: arcade.Rect, cell: float = CELL) -> tuple[TokenPlan, ...]:
    """One-cell creatures, each with a name of its own."""
    small = cycle(plan for plan in _cast() if plan.footprint == CELL)
    return tuple(
        it._replace(x=x, y=y, scale=it.scale * cell / CELL, footprint=cell, name=f"{it.name.split()[0]} {n}")
        for n, (it, (x, y)) in enumerate(zip(small, places(count, bounds), strict=False), 1)
    )


def keep() -> Scene:
    return _keeps("keep", 1, [(0, 0)])


def siege() -> Scene:
    """Three keeps by three. Ten do not tile a screen, so the tenth lies across four of the others."""
    corners = [(column * WIDTH, row * HEIGHT) for column, row in np.ndindex(3, 3)]
    return _keeps("siege", 3, [*corners, (WIDTH / 2 + 30, HEIGHT / 2 + 30)])


def horde() -> Scene:
    bounds = arcade.LBWH(0, 0, 3 * WIDTH, 3 * HEIGHT)
    return Scene("horde", bounds, tiles=_grounds(3), tokens=_crowd(HORDE, bounds), moving=1)


def _tile_plan(tile: arcade.BasicSprite) -> TilePlan:
    return TilePlan(tile.texture, *tile.position, tile.width, tile.height, getattr(tile, "angle", 0))


def from_map(path: Path) -> Scene:
    """As much of a map as every contestant can draw, with as many tokens as the keep has."""
    table = load_map(path)
    points = [corner for tile in table.tiles for corner in (tile.rect.bottom_left, tile.rect.top_right)]
    points = points or [arcade.Vec2(*end) for wall in table.walls for end in wall.ends]
    cell = table.grid.size if table.grid else CELL
    (left, bottom), (right, top) = np.percentile(points or [arcade.Vec2()], (0, 100), axis=0)
    bounds = arcade.LBWH(*map(float, (left, bottom, max(right - left, cell), max(top - bottom, cell))))
    return Scene(
        path.name,
        bounds,
        cell,
        table.darkness,
        tuple(_tile_plan(tile) for tile in table.tiles if tile.visible),
        _crowd(len(CAST), bounds, cell),
        tuple(WallPlan(*wall.ends, wall.kind, wall.open, wall.locked) for wall in table.walls),
        tuple(NotePlan(*note.position, note.text) for note in table.notes),
        tuple(
            LightPlan(*light.position, light.bright, light.reach, light.color.rgb, light.animation)
            for light in table.lights
            if not (light.hidden or light.negative)
        ),
    )


def scattered(kind: str, count: int) -> Scene:
    """Objects of one kind, in a world that grows to hold them."""
    side = max(math.sqrt(count * CELL**2 / (WIDTH * HEIGHT)), 1)
    bounds = arcade.LBWH(0, 0, side * WIDTH, side * HEIGHT)
    scene, spots = Scene(f"{count:,} {kind}", bounds), places(count, bounds)
    match kind:
        case "tiles":
            pieces = cycle([ground_square(index) for index in range(16)])
            return replace(scene, tiles=tuple(TilePlan(next(pieces), x, y, CELL, CELL) for x, y in spots))
        case "tokens":
            return replace(scene, tokens=_crowd(count, bounds))
        case "walls":
            placed = zip(cycle(floor_plan.walls()), spots, strict=False)
            walls = (_shifted(wall, x - wall.start[0], y - wall.start[1]) for wall, (x, y) in placed)
            return replace(scene, walls=tuple(walls))
        case "notes":
            return replace(scene, notes=tuple(NotePlan(x, y, "Note") for x, y in spots))
    plans = zip(islice(cycle(floor_plan.LIGHTS), count), spots, strict=True)
    lights = _covering_twice((light._replace(x=x, y=y) for light, (x, y) in plans), bounds)
    return replace(scene, darkness=0.8, lights=lights).stilled()


def ground_square(index: int) -> arcade.Texture:
    image = _ground().image.crop((2 * index * CELL, 900, (2 * index + 1) * CELL, 900 + CELL))
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def load(name: str, lights: str) -> Scene:
    """A built-in scene or a map file, with its lights "still" or, as they come, "animated"."""
    built_in = {"keep": keep, "siege": siege, "horde": horde}
    scene = built_in[name]() if name in built_in else from_map(Path(name))
    return scene.stilled() if lights == "still" else scene
