"""Public features, each used through its public names on a dungeon of one size or of ten times that."""

import copy
import random
from collections.abc import Callable
from itertools import cycle, product
from pathlib import Path

import arcade

from demo_game.keep import ASSETS

from ... import api as pp
from .scenes import ground_square

ROOM, CELL = 500, 100
ROOMS = {1: (6, 4), 10: (20, 12)}  # by size: across and up
MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)

Use = Callable[[int], object]  # is given a rising number


class Dungeon:
    """Each room has 25 tiles, 4 walls, 2 open doors, a light and 2 tokens. All of it has been explored."""

    def __init__(self, size: int, folder: Path) -> None:
        self.size, self.folder, self.dice = size, folder, random.Random(size)
        across, up = ROOMS[size]
        self.box = 0, 0, across * ROOM, up * ROOM
        self.table = table = pp.Tabletop(grid=pp.Grid(CELL, bounds=self.box), darkness=0.8)
        self.art = arcade.load_texture(ASSETS / "creatures/goblin.png")
        self.squares, self.tokens = list(map(ground_square, range(7))), list[pp.Token]()
        places = product(range(CELL // 2, self.box[2], CELL), range(CELL // 2, self.box[3], CELL))
        table.tiles.extend(arcade.Sprite(art, 1, *at) for art, at in zip(cycle(self.squares), places))
        for x, y in product(range(0, self.box[2], ROOM), range(0, self.box[3], ROOM)):
            for start, end, kind in ((0, 200, "normal"), (200, 300, "door"), (300, ROOM, "normal")):
                table.walls.append(pp.Wall((x + start, y), (x + end, y), kind, open=True))
                table.walls.append(pp.Wall((x, y + start), (x, y + end), kind, open=True))
            table.lights.append(pp.Light(x + 130, y + 370, bright=150, dim=330, color=(255, 190, 120)))
            self.tokens += (self.token(x + along, y + 150) for along in (150, 350))
        table.tokens.extend(self.tokens)
        self.hero = self.tokens[2 * up + 2]
        self.hero.light, table.party = pp.Light(bright=100, dim=250), [self.hero]
        table.fog.reveal(self.corners())
        self.camera = arcade.Camera2D()

    def token(self, x: float, y: float) -> pp.Token:
        bars = {"hp": pp.Bar(7, 10)}
        return pp.Token(self.art, CELL / self.art.width, x, y, name="Goblin", ring=(220, 60, 50), bars=bars)

    def corners(self) -> list[tuple[float, float]]:
        return [(0, 0), (self.box[2], 0), self.box[2:], (0, self.box[3])]

    def point(self) -> tuple[float, float]:
        return self.dice.uniform(0, self.box[2]), self.dice.uniform(0, self.box[3])

    def frames(self, edit: Use, viewpoint: pp.Viewpoint = MASTER) -> Use:
        """Each makes an edit, updates the table and draws the whole map. The table has been drawn before."""
        window = arcade.get_window()
        self.camera.position = self.box[2] / 2, self.box[3] / 2
        self.camera.zoom = max(window.width / self.box[2], window.height / self.box[3])

        def frame(number: int | None = None) -> None:
            if number is not None:
                edit(number)
            self.table.update()
            window.clear()
            self.camera.use()
            self.table.draw(viewpoint)

        frame()
        window.ctx.finish()
        return frame

    def walk(self, number: int) -> None:
        self.hero.center_x += 9 if number % 40 < 20 else -9


def _saved(dungeon: Dungeon) -> Path:
    pp.save_table(dungeon.table, path := dungeon.folder / "dungeon.table")
    return path


def _load(dungeon: Dungeon) -> Use:
    path = _saved(dungeon)
    return lambda _: pp.load_table(path)


def _undo(dungeon: Dungeon) -> Use:
    history = pp.History(dungeon.table)

    def use(number: int) -> None:
        with history.step():
            dungeon.walk(number)
        history.undo()

    return use


def _far_path(dungeon: Dungeon) -> Use:
    goal = dungeon.box[2] // CELL - 1, dungeon.box[3] // CELL - 1
    return lambda number: pp.find_path(dungeon.table, (number % 5, 1), goal)


def _fog_image(dungeon: Dungeon) -> Use:
    return lambda _: dungeon.table.fog.restore(dungeon.table.fog.image())


def _blast(dungeon: Dungeon) -> Use:
    tokens, walls = dungeon.table.tokens, dungeon.table.walls
    return lambda _: pp.CircleTemplate(dungeon.point(), 400).caught(tokens, walls)


def _spawn(dungeon: Dungeon) -> Use:
    def edit(_: int) -> None:
        dungeon.table.tokens.append(dungeon.token(*dungeon.point()))
        dungeon.table.tokens[0].kill()

    return dungeon.frames(edit)


def _under_roofs(dungeon: Dungeon) -> Use:
    rooms = product(range(ROOM // 2, dungeon.box[2], ROOM), range(ROOM // 2, dungeon.box[3], ROOM))
    dungeon.table.roofs.extend(arcade.Sprite(dungeon.squares[0], ROOM / CELL, *at) for at in rooms)
    return dungeon.frames(dungeon.walk, PLAYERS)


def _animated_tiles(dungeon: Dungeon) -> Use:
    def edit(number: int) -> None:
        for tile in tiles:
            tile.texture = dungeon.squares[number % len(dungeon.squares)]

    tiles = dungeon.dice.sample(list(dungeon.table.tiles), len(dungeon.table.tiles) // 20)
    return dungeon.frames(edit, PLAYERS)


def _numbers(dungeon: Dungeon) -> Use:
    def edit(number: int) -> None:
        for _ in range(dungeon.size):
            numbers.add(-number, dungeon.point())

    dungeon.table.overlays.append(numbers := pp.FloatingNumbers())
    return dungeon.frames(edit)


def _templates(dungeon: Dungeon) -> Use:
    templates = [pp.CircleTemplate(dungeon.point(), 150) for _ in range(5 * dungeon.size)]
    dungeon.table.marks.extend(templates)
    return dungeon.frames(lambda _: setattr(templates[0], "origin", dungeon.point()), PLAYERS)


def _highlight(dungeon: Dungeon) -> Use:
    grid, steps = pp.Grid(CELL), round(6 * dungeon.size**0.5)
    dungeon.table.marks.append(highlight := pp.Highlight(grid))
    return dungeon.frames(
        lambda n: setattr(highlight, "cells", pp.reachable(dungeon.table, (n % 9, 7), steps))
    )


def _sign(dungeon: Dungeon) -> Use:
    def edit(number: int) -> None:
        sign.clear()
        for row in range(20 * dungeon.size):
            sign.text(f"Line {row + number}", 60 + 90 * (row // 20), 40 + 20 * (row % 20))

    dungeon.table.overlays.append(sign := pp.Sign(screen=True))
    return dungeon.frames(edit)


def _own_marks(dungeon: Dungeon) -> Use:
    stains: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    stains.extend(arcade.Sprite(dungeon.art, 0.2, *dungeon.point()) for _ in range(20 * dungeon.size))
    dungeon.table.marks.append(stains)
    return dungeon.frames(lambda _: None, PLAYERS)


def _door(dungeon: Dungeon) -> Use:
    doors = [wall for wall in dungeon.table.walls if wall.is_door]
    return dungeon.frames(lambda number: setattr(door := doors[number % len(doors)], "open", not door.open))


FEATURES: dict[str, Callable[[Dungeon], Use]] = {
    "save_table": lambda it: lambda _: _saved(it),
    "load_table": _load,
    "deepcopy of the table": lambda it: lambda _: copy.deepcopy(it.table),
    "History()": lambda it: lambda _: pp.History(it.table),
    "a step and its undo": _undo,
    "fog.image and restore": _fog_image,
    "pick": lambda it: lambda _: pp.pick(it.table, it.point(), PLAYERS),
    "sees": lambda it: lambda _: it.table.sees(it.dice.choice(it.tokens), it.point()),
    "light_at": lambda it: lambda _: it.table.light_at(it.point()),
    "move_is_blocked": lambda it: lambda _: pp.move_is_blocked(it.table.walls, it.point(), it.point()),
    "find_path, corner to corner": _far_path,
    "reachable, 6 cells, for players": lambda it: (
        lambda n: pp.reachable(it.table, (6, 6), 6, viewpoint=PLAYERS)
    ),
    "a template's caught": _blast,
    "frame: idle": lambda it: it.frames(lambda _: None),
    "frame: the party walks": lambda it: it.frames(it.walk, PLAYERS),
    "frame: the same under roofs": _under_roofs,
    "frame: a door opens or shuts": _door,
    "frame: a token comes, one goes": _spawn,
    "frame: 5% of the tiles animate": _animated_tiles,
    "frame: floating numbers": _numbers,
    "frame: one of the templates moves": _templates,
    "frame: a new highlight of reach": _highlight,
    "frame: a sign is refilled": _sign,
    "frame: a stock list in the marks": _own_marks,
}
