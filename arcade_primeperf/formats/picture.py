"""A picture or a video as a map: one tile, and a grid if its size is given."""

from pathlib import Path

from ..media.decoder import container_of
from ..media.files import load_art
from ..media.images import DAMAGED, is_image
from ..scene.grid import Grid
from .build import Build
from .errors import FILE_BYTES, MapError


def is_picture(path: Path) -> bool:
    """By its first bytes. What cannot be opened is left for `read_document` to explain."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return bool(container_of(file)) or is_image(file)
    except OSError:
        pass
    return False


def read_picture(build: Build, grid_size: float | None) -> None:
    FILE_BYTES.check(build.path.stat().st_size)
    build.progress(0.1, "Decoding the image")
    try:
        art = load_art(build.path.resolve())
    except DAMAGED as error:  # it is the whole map, so no placeholder will do
        raise MapError(error) from error
    table, (width, height) = build.table, art.keyframes[0].texture.size
    table.bounds = 0, 0, width, height
    build.add_cover(art, (width, height))
    if grid_size:
        build.set_extent(width, height, grid_size)
        # A map's cells are counted from its top left corner.
        table.grid = Grid(grid_size, origin=(0, height % grid_size), bounds=table.bounds)
