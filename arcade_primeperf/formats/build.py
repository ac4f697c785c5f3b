"""What every reader does: it fills a table, finds art, and keeps a list of what it had to stand in for."""

import binascii
import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

import arcade

from .. import checks
from ..media.decoder import container_of
from ..media.images import DAMAGED, decode, open_image, pixel_count
from ..media.video import Source, Video, open_source
from ..scene.animations import ANIMATIONS
from ..scene.wall import Wall
from ..tabletop import Tabletop
from . import placeholders
from .animated import make_tile
from .errors import FARTHEST, FILE_BYTES, MAP_PIXELS, WALLS, MapError, MapWarning, at, one_line, warning_about
from .folders import Folders

Art = arcade.TextureAnimation
Point = tuple[float, float]
Progress = Callable[[float, str], object]

coordinate = checks.number(-FARTHEST, FARTHEST)
_BESIDE_THE_MAP = ("webp", "png", "jpg", "jpeg", "webm", "mp4")
_DARKEST_WITHOUT_LIGHTS = 0.5
_WALL_THICKNESS, _DOOR_ICON = 0.03, 0.5  # cells


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


def hex_color(text: object) -> tuple[int, int, int] | None:
    """From RRGGBB, AARRGGBB or RGB, with or without a #, or from that number. None for anything else."""
    text = f"{text:06x}" if type(text) is int else text
    found = re.fullmatch(r"#?(?:(?:[\da-f]{2})?([\da-f]{6})|([\da-f]{3}))", str(text).strip().lower())
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[1] or "".join(digit * 2 for digit in found[2]))
    return red, green, blue


class Build:
    def __init__(self, path: Path, data: Path | None, progress: Progress | None) -> None:
        self.path, self.folders = path, Folders(path.parent, data)
        self.progress = progress or (lambda done, what: None)
        self.table = Tabletop()
        self.cell = 100.0
        self.levels: list[str] = []
        self.level = 0  # the index of the one on the table
        self.missing: dict[str, None] = {}
        self.unknown_weather: list[str] = []
        self.unused_layers: dict[str, None] = {}
        self.blended_layers: dict[str, None] = {}
        self.unregistered: dict[str, None] = {}  # a game's classes and functions, in a saved table
        self._unknown_animations: dict[str, None] = {}
        self._art: dict[tuple[Path, float | None], Art | None] = {}
        self._pixels = 0

    # Art

    def art(self, name: str, *, base: Path | None = None, longest: float | None = None) -> Art | None:
        """By its path or its data URL. None, and a word in the warning, if it cannot be had."""
        if name.startswith("data:"):
            return self.embedded_art(name.partition(",")[2], longest)
        path = self.folders.find(name, base)
        if path is None:
            self.missing[name] = None
            return None
        if (path, longest) not in self._art:
            with at(name):
                FILE_BYTES.check(path.stat().st_size)
            self._art[path, longest] = self._decode(name, lambda: path, longest)
        return self._art[path, longest]

    def embedded_art(self, encoded: str, longest: float | None = None) -> Art | None:
        def contents() -> bytes:
            return binascii.a2b_base64(encoded + "==")  # some writers leave the padding out

        return self._decode("the embedded image", contents, longest)

    def art_beside_the_map(self) -> Art | None:
        """Some tools name no image, and save one under the map's own name."""
        names = (f"{self.path.stem}.{extension}" for extension in _BESIDE_THE_MAP)
        name = next((name for name in names if self.folders.find(name, self.folders.own)), None)
        return self.art(name, base=self.folders.own) if name else None

    def _decode(self, name: str, contents: Callable[[], Source], longest: float | None) -> Art | None:
        try:
            with open_source(source := contents()) as file:
                if container_of(file):
                    video = Video(source, longest)
                    self.spend_pixels(video.pixel_count)
                    return video
                image = open_image(file)
                self.spend_pixels(pixel_count(image))
                return decode(image, longest)
        except MapError as error:
            raise MapError(f"{one_line(name)}: {error}") from error
        except DAMAGED as error:
            self.missing[f"{name} ({error})"] = None
            return None

    def spend_pixels(self, pixels: int) -> None:
        self._pixels += pixels
        MAP_PIXELS.check(self._pixels)

    # The table

    def set_extent(self, width: float, height: float, cell: float) -> None:
        self.table.bounds = (0, 0, coordinate("its width", width), coordinate("its height", height))
        self.cell = self.table.tokens.cell_size = cell
        self.table.walls.door_icon_size = cell * _DOOR_ICON

    def add_cover(self, art: Art | None, size: Point, color: Sequence[int] | None = None) -> None:
        """An image over the whole map, or else a plain colour."""
        sprite = make_tile(art or placeholders.plain(), center_x=size[0] / 2, center_y=size[1] / 2)
        sprite.size = size
        sprite.color = arcade.types.Color.from_iterable(color or ((255,) * 3 if art else placeholders.GROUND))
        self.table.tiles.append(sprite)

    def add_wall(self, start: Point, end: Point, kind: str, **fields: Any) -> Wall:
        WALLS.check(len(self.table.walls) + 1)
        for value in (*start, *end):
            coordinate("a coordinate", value)
        fields.setdefault("thickness", self.cell * _WALL_THICKNESS)
        self.table.walls.append(wall := Wall(start, end, kind, **fields))
        return wall

    def animation(self, name: str | None) -> str | None:
        """A light's animation, if we have it."""
        wanted = str(name or "none").strip().lower()
        found = next((known for known in ANIMATIONS if known.lower() == wanted), None)
        if not found and wanted != "none":
            self._unknown_animations[str(name)] = None
        return found

    def finish(self) -> None:
        table = self.table
        carried = (getattr(token, "light", None) for token in table.tokens)
        lights = [*table.lights, *filter(None, carried)]
        is_lit = any(light.reach and not light.hidden and not light.negative for light in lights)
        # With a party, the game master's view is lifted anyway, and less darkness would show players more.
        if not is_lit and table.party is None:
            table.darkness = min(table.darkness, _DARKEST_WITHOUT_LIGHTS)
        self.progress(1.0, "Done")

    def warnings(self) -> list[MapWarning]:
        subjects: list[tuple[Collection[str], str, str]] = [
            (
                self.missing,
                "placeholders stand in for missing or unreadable art",
                "Put it beside the map, or name its folder with data= (--data in the viewer).",
            ),
            (
                self._unknown_animations,
                "unknown animations are still lights",
                "Add them with pp.register_animation before loading.",
            ),
            (self.unknown_weather, "unknown weather is left out", "Put another layer in table.weather."),
            (
                self.unregistered,
                "stand-ins keep the data of unknown classes and functions",
                "Register them with pp.saveable before loading.",
            ),
            (
                self.blended_layers,
                "layers are drawn without their blend modes",
                "Merge them into an image, or give them the normal mode.",
            ),
            (
                () if self.table.walls else self.unused_layers,
                "there are no walls, but there are layers with polylines",
                'Name a layer "walls" to make walls of it.',
            ),
        ]
        return [warning_about(self.path, *subject) for subject in subjects if subject[0]]
