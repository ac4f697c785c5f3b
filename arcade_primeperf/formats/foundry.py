"""Foundry VTT scenes, and Dungeon Alchemist's export."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ..scene.note import Note
from ..scene.token import Token
from . import foundry_schema as schema
from .build import Build, clamp, hex_color
from .documents import convert
from .errors import LIGHTS, NOTES, TILES, TOKENS, WALLS, MapError, at, one_line
from .foundry_drawings import DRAWINGS
from .foundry_layout import Layout
from .foundry_objects import darkness_range, identified, is_invisible, light_from, token_from, wall_fields
from .foundry_scenery import Scenery
from .foundry_weather import weather_from

T = TypeVar("T", bound=schema.Member)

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
    for limit in (WALLS, LIGHTS, TOKENS, NOTES, TILES, DRAWINGS):
        name = limit.what
        if isinstance(document.get(name), list):
            limit.check(len(document[name]))
    scene = convert(document, schema.Scene)
    if chosen := _chosen_level(scene, level):
        build.levels, build.level = [each.name for each in scene.levels], scene.levels.index(chosen)
    _SceneReader(build, scene, chosen or scene.only_level).read()


class _SceneReader:
    def __init__(self, build: Build, scene: schema.Scene, level: schema.Level) -> None:
        self.build, self.table, self.scene, self.level = build, build.table, scene, level
        self._party: list[Token] = []
        build.progress(0.1, "Decoding the image")
        source = level.background.src
        self._background = art = build.art(source) if source else build.art_beside_the_map()
        natural = art.keyframes[0].texture.size if art else _SIZE_OF_A_NEW_SCENE
        self.layout = layout = Layout(scene, (scene.width or natural[0], scene.height or natural[1]))
        build.set_extent(*layout.size, layout.cell)

    def read(self) -> None:
        scene, table = self.scene, self.table
        table.grid, table.map_scale = self.layout.grid(), self.layout.map_scale
        darkness = scene.environment.darkness_level
        table.darkness = clamp(scene.darkness if darkness is None else darkness)
        if daylight := scene.daylight:
            table.lights.global_light = darkness_range(daylight.darkness) if daylight.enabled else None
        table.weather += weather_from(self.build, scene.weather, self.layout)
        Scenery(self.build, scene, self.level, self.layout).add_to_table(self._background)
        self._each("walls", scene.walls, self._add_wall, 0.8)
        self._each("lights", scene.lights, self._add_light, 0.82)
        self._each("notes", scene.notes, self._add_note, 0.84)
        self._each("tokens", scene.tokens, self._add_token, 0.86, lambda token: token.sort)
        table.party = self._party if scene.token_vision else None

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
            if self.level.holds(item):
                with at(f"{name}[{index}]"):
                    add(item)

    def _add_wall(self, wall: schema.Wall) -> None:
        start, end = self.layout.world(*wall.c[:2]), self.layout.world(*wall.c[2:])
        identified(self.build.add_wall(start, end, **wall_fields(wall, self.layout.per_unit)), wall)

    def _add_light(self, source: schema.Light) -> None:
        light = light_from(self.build, source.glow, self.layout.per_unit)
        light.position = self.layout.world(source.x, source.y)
        light.angle = (source.rotation + 180) % 360  # Foundry's points down at 0
        light.hidden, light.ignore_walls = source.hidden, not source.walls or source.t == "u"
        self.table.lights.append(identified(light, source))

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
        self.table.notes.append(identified(note, source))

    def _add_token(self, source: schema.Token) -> None:
        token = token_from(self.build, source, self.layout)
        if source.eyes.range_is_null and self.scene.version not in (10, 11):  # where null meant 0
            token.darkvision = math.inf
        self.table.tokens.append(identified(token, source))
        if source.eyes.enabled and token.disposition == "friendly" and not token.hidden:
            self._party.append(token)
        elif is_invisible(source):
            token.hidden = True
