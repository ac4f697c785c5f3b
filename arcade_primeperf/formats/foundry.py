"""Foundry VTT scenes, and Dungeon Alchemist's export."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ..scene.note import Note
from ..scene.token import Token
from . import foundry_schema as schema
from . import placeholders
from .animated import make_tile
from .build import Build, clamp, hex_color
from .documents import convert
from .errors import LIGHTS, NOTES, TILES, TOKENS, WALLS, MapError, at, one_line
from .foundry_layout import Layout
from .foundry_objects import dress, is_invisible, light_from, token_from, wall_fields

T = TypeVar("T", bound=schema.Placed | schema.Wall)

_SIZE_OF_A_NEW_SCENE = (4000, 3000)
_LARGEST_ICON = 256


def _chosen_level(scene: schema.Scene, wanted: str | int | None) -> schema.Level | None:
    levels = scene.levels
    if wanted is None:
        return min(levels, key=lambda level: level.id != scene.initial_level, default=None)
    found = [level for level in levels if wanted in (level.id, level.name)]
    found += [level for level in levels if level.name.casefold() == str(wanted).casefold()]
    found += [level for index, level in enumerate(levels) if str(index) == str(wanted)]
    if not found:
        names = ", ".join(f"{index} {one_line(level.name, 40)!r}" for index, level in enumerate(levels))
        raise MapError(f"there is no level {wanted!r}: this map has {names or 'no levels'}")
    return found[0]


def read_scene(build: Build, document: dict[str, Any], level: str | int | None) -> None:
    for limit in (WALLS, LIGHTS, TOKENS, NOTES, TILES):
        name = limit.what
        if isinstance(document.get(name), list):
            limit.check(len(document[name]))
    scene = convert(document, schema.Scene)
    if chosen := _chosen_level(scene, level):
        build.levels, build.level = [each.name for each in scene.levels], scene.levels.index(chosen)
    _SceneReader(build, scene, chosen).read()


class _SceneReader:
    def __init__(self, build: Build, scene: schema.Scene, level: schema.Level | None) -> None:
        self.build, self.table, self.scene, self.level = build, build.table, scene, level
        self._party: list[Token] = []
        background = level.background if level else scene.background or schema.Texture(scene.img)
        build.progress(0.1, "Decoding the image")
        art = build.art(background.src) if background.src else build.art_beside_the_map()
        natural = art.keyframes[0].texture.size if art else _SIZE_OF_A_NEW_SCENE
        self.layout = layout = Layout(scene, (scene.width or natural[0], scene.height or natural[1]))
        build.set_extent(*layout.size, layout.cell)
        plain = None if background.src else background.color or scene.background_color
        build.add_cover(art, layout.size, hex_color(background.tint if art else plain))

    def read(self) -> None:
        scene, table = self.scene, self.table
        table.grid = self.layout.grid()
        darkness = scene.environment.darkness_level
        table.darkness = clamp(scene.darkness if darkness is None else darkness)
        foreground = self.level.foreground if self.level else scene.foreground
        source = foreground if isinstance(foreground, str) else foreground.src
        if source and (art := self.build.art(source)):
            self.build.add_cover(art, self.layout.size, is_roof=True)  # overhead tiles are as high, or higher
        self._each("tiles", scene.tiles, self._add_tile, 0.6, self._tile_order)
        self._each("walls", scene.walls, self._add_wall, 0.8)
        self._each("lights", scene.lights, self._add_light, 0.82)
        self._each("notes", scene.notes, self._add_note, 0.84)
        self._each("tokens", scene.tokens, self._add_token, 0.86, lambda token: token.sort)
        table.party = self._party if scene.token_vision else None

    def _is_here(self, item: schema.Placed | schema.Wall) -> bool:
        levels = [item.level] if isinstance(item, schema.Token) and item.level else item.levels
        return self.level is None or not levels or self.level.id in levels

    def _each(
        self,
        name: str,
        items: Sequence[T],
        add: Callable[[T], None],
        done: float,
        order: Callable[[T], Any] = lambda item: 0,
    ) -> None:
        self.build.progress(done, f"Placing {name}")
        for index, item in sorted(enumerate(items), key=lambda pair: order(pair[1])):
            if self._is_here(item):
                with at(f"{name}[{index}]"):
                    add(item)

    def _is_overhead(self, tile: schema.Tile) -> bool:
        if tile.overhead is not None:
            return tile.overhead
        ceiling = self.level.elevation.top if self.level else self.scene.foreground_elevation
        usual = math.inf if self.level else 4 * self.layout.cell / self.layout.per_unit
        return tile.elevation >= (usual if ceiling is None else ceiling)

    def _tile_order(self, tile: schema.Tile) -> tuple[float, float]:
        return tile.elevation, tile.sort or tile.z

    def _add_tile(self, tile: schema.Tile) -> None:
        source, width, height = tile.image.src, abs(tile.width), abs(tile.height)
        art = self.build.art(source) if source else None
        sprite = make_tile(art or placeholders.tile(), angle=tile.rotation)
        sprite.position = self.layout.world(tile.x + width / 2, tile.y + height / 2)
        # Before version 10, a negative size was how a tile was mirrored.
        dress(sprite, tile, (tile.width, tile.height), (tile.image.fit if art else None) or "fill")
        sprite.visible = bool(source) and not tile.hidden
        (self.table.roofs if self._is_overhead(tile) else self.table.tiles).append(sprite)

    def _add_wall(self, wall: schema.Wall) -> None:
        start, end = self.layout.world(*wall.c[:2]), self.layout.world(*wall.c[2:])
        self.build.add_wall(start, end, **wall_fields(wall, self.layout.per_unit))

    def _add_light(self, source: schema.Light) -> None:
        light = light_from(self.build, source.glow, self.layout.per_unit)
        light.position = self.layout.world(source.x, source.y)
        light.angle = (source.rotation + 180) % 360  # Foundry's points down at 0
        light.hidden, light.ignore_walls = source.hidden, not source.walls or source.t == "u"
        self.table.lights.append(light)

    def _add_note(self, source: schema.Note) -> None:
        image = source.texture or schema.Texture(source.icon, source.icon_tint)
        note = Note(source.text, *self.layout.world(source.x, source.y), size=max(source.icon_size, 1))
        # Foundry's own icons are part of the program, and in no data folder.
        is_own = image.src and not image.src.startswith("icons/svg/")
        if is_own and (art := self.build.art(image.src, longest=_LARGEST_ICON)):
            note.icon = art.keyframes[0].texture
        note.color = hex_color(image.tint) or note.color
        # A journal entry says who sees its note. It is not in the file, and by default it says nobody.
        note.hidden = source.hidden or bool(source.entry_id and not source.is_global)
        self.table.notes.append(note)

    def _add_token(self, source: schema.Token) -> None:
        token = token_from(self.build, source, self.layout)
        self.table.tokens.append(token)
        if source.eyes.enabled and token.disposition == "friendly" and not token.hidden:
            self._party.append(token)
        elif is_invisible(source):
            token.hidden = True
