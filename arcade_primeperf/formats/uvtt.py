"""Universal VTT (.dd2vtt, .uvtt, .df2vtt). Its units are cells, with y down."""

from itertools import pairwise
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from ..scene.grid import Grid
from ..scene.light import Light
from .build import Art, Build, Point, clamp, coordinate, hex_color
from .documents import Number, Positive, convert
from .errors import LIGHTS, WALLS, at

_LONGEST_PATH = 1000
_ONLY_IN_THE_DARK = (0.01, 1.0)


class Place(Struct):
    x: Number
    y: Number


class Size(Struct):
    x: Positive
    y: Positive


class Resolution(Struct):
    map_size: Size
    pixels_per_grid: Positive
    map_origin: Place = field(default_factory=lambda: Place(0, 0))


class Portal(Struct):
    bounds: Annotated[list[Place], Meta(min_length=2)]
    closed: bool = True


class Lamp(Struct):
    position: Place
    range: Number = 0
    intensity: Number = 1
    color: Any = None
    shadows: bool = True


class Environment(Struct):
    baked_lighting: bool = False
    ambient_light: Any = None


class Map(Struct):
    resolution: Resolution
    line_of_sight: list[list[Place]] = []
    objects_line_of_sight: list[list[Place]] = []
    portals: list[Portal] = []
    lights: list[Lamp] = []
    environment: Environment = field(default_factory=Environment)
    image: str = ""
    software: Any = ""


def _image(build: Build, image: str) -> Art | None:
    if not image:
        return build.art_beside_the_map()
    is_path = len(image) < _LONGEST_PATH and "." in image  # base64 has no dots
    return build.art(image) if is_path or image.startswith("data:") else build.embedded_art(image)


def read_uvtt(build: Build, document: dict[str, Any]) -> None:
    file, table = convert(document, Map), build.table
    cells, origin = file.resolution.map_size, file.resolution.map_origin
    cell = file.resolution.pixels_per_grid
    outlines = [*file.line_of_sight, *file.objects_line_of_sight]
    WALLS.check(sum(max(len(line) - 1, 0) for line in outlines) + len(file.portals))
    LIGHTS.check(len(file.lights))
    with at("resolution"):
        build.set_extent(cells.x * cell, cells.y * cell, cell)
    corner = -origin.x % 1 * cell, (cells.y + origin.y) % 1 * cell
    table.grid = Grid(cell, origin=corner, bounds=table.bounds)

    def world(place: Place) -> Point:
        x, y = (place.x - origin.x) * cell, (cells.y - place.y + origin.y) * cell
        return coordinate("x in pixels", x), coordinate("y in pixels", y)

    build.progress(0.1, "Placing walls and lights")
    from_arkenforge = "arkenforge" in str(file.software).lower()
    objects_are_walls = from_arkenforge and not file.line_of_sight
    for name, lines, kind in (
        ("line_of_sight", file.line_of_sight, "normal"),
        ("objects_line_of_sight", file.objects_line_of_sight, "normal" if objects_are_walls else "terrain"),
    ):
        for index, line in enumerate(lines):
            with at(f"{name}[{index}]"):
                for start, end in pairwise(map(world, line)):
                    build.add_wall(start, end, kind)
    for index, portal in enumerate(file.portals):
        is_door = portal.closed or from_arkenforge
        with at(f"portals[{index}]"):
            start, end = world(portal.bounds[0]), world(portal.bounds[-1])
            build.add_wall(start, end, "door" if is_door else "window", open=is_door and not portal.closed)

    baked = file.environment.baked_lighting
    for index, lamp in enumerate(file.lights):
        with at(f"lights[{index}]"):
            reach = max(lamp.range, 0) * cell
            light = Light(*world(lamp.position), bright=reach / 2, dim=reach, color=hex_color(lamp.color))
        light.ignore_walls, light.color_strength = not lamp.shadows, clamp(lamp.intensity / 2)
        if baked:  # the image has its glow already, so all that is left for it is to lift a night that is set
            light.color_strength, light.darkness_range = 0, _ONLY_IN_THE_DARK
        table.lights.append(light)
    if not baked and (ambient := hex_color(file.environment.ambient_light)):
        table.darkness = 1 - sum(ambient) / (3 * 255)

    build.progress(0.2, "Decoding the image")
    build.add_cover(_image(build, file.image), (cells.x * cell, cells.y * cell))
