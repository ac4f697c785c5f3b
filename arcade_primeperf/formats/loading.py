"""Opens a map, in whichever format it turns out to be."""

import os
import warnings
from pathlib import Path
from typing import Any

from .. import checks
from ..tabletop import Tabletop
from .build import Build, Progress
from .errors import MapError, at, one_line
from .picture import is_picture, read_picture
from .saved import is_saved_table

StrPath = str | os.PathLike[str]


def _format_of(document: Any) -> str:
    """By its contents: a scene and a Tiled map both end in .json."""
    if not isinstance(document, dict):
        if document.tag == "map":
            return "tiled"
        raise MapError(f"top level: <{one_line(document.tag, 40)}> is not a Tiled map")
    fields = document.keys()
    if fields & {"line_of_sight", "portals"} or isinstance(document.get("resolution"), dict):
        return "uvtt"
    if {"layers", "tilewidth"} <= fields:
        return "tiled"
    if len(fields & {"walls", "lights", "tokens", "grid", "gridType", "padding", "background", "width"}) > 1:
        return "foundry"
    found = one_line(", ".join(list(fields)[:6]), 100) or "none"
    raise MapError(
        f"top level: not a Universal VTT map, a Foundry scene or a Tiled map (its fields: {found})"
    )


def build_map(
    path: StrPath,
    data: StrPath | None,
    level: str | int | None,
    progress: Progress | None,
    grid_size: float | None = None,
) -> Build:
    from .documents import read_document  # the readers bring in msgspec

    path, folder = Path(path), None if data is None else Path(data)
    grid_size = checks.optional(checks.positive)("grid_size", grid_size)
    with at(path):
        if folder and not folder.is_dir():
            raise MapError(f"there is no data folder {folder}")
        build = Build(path, folder, progress)
        build.progress(0.0, "Reading the file")
        kind = "table" if is_saved_table(path) else "picture" if is_picture(path) else None
        document: Any = None if kind else read_document(path)
        kind = kind or _format_of(document)
        if grid_size and kind != "picture":
            raise MapError("a grid size is for a plain picture: this map states its own")
        if kind == "foundry":
            from .foundry import read_scene

            read_scene(build, document, level)
        elif level is not None:
            raise MapError(f"there is no level {level!r}: this map has no levels")
        elif kind == "table":
            from .saved.reading import read_table

            read_table(build)
            return build  # as it was saved, however dark
        elif kind == "picture":
            read_picture(build, grid_size)
        elif kind == "uvtt":
            from .uvtt import read_uvtt

            read_uvtt(build, document)
        else:
            from .tiled import read_tiled

            read_tiled(build, document)
    build.finish()
    return build


def load_map(
    path: StrPath,
    *,
    data: StrPath | None = None,
    level: str | int | None = None,
    grid_size: float | None = None,
    progress: Progress | None = None,
) -> Tabletop:
    """Open a Universal VTT map, Foundry scene, Tiled map, picture, video or saved table.

    Args:
        path: The file. The map's bottom left corner is put at (0, 0).
        data: A folder to look for art in, besides the map's own. Nothing is read from anywhere else.
        level: A floor's name, id or index.
        grid_size: Gives a picture or a video a square grid, with cells of that many pixels.
        progress: Called with the fraction done and the name of the next step.

    Raises:
        MapError: If it cannot be read. Missing art gives a `MapWarning` instead.
    """
    build = build_map(path, data, level, progress, grid_size)
    for warning in build.warnings():
        warnings.warn(warning, stacklevel=2)
    return build.table


def map_levels(path: StrPath) -> list[str]:
    """The names of a map's floors, in the file's order. Empty for a map that has none."""
    from .documents import convert, read_document
    from .foundry_schema import Scene

    if is_saved_table(Path(path)) or is_picture(Path(path)):
        return []
    with at(path):
        document: Any = read_document(Path(path))
        levels = convert(document, Scene).levels if _format_of(document) == "foundry" else []
    return [level.name for level in levels]
