"""A file of art as an animation, whether it is an image or a video."""

from functools import lru_cache
from pathlib import Path

import arcade

from ..errors import MapError, at
from .decoder import container_of
from .images import decode, has_frames, open_image
from .video import Video


def load_art(path: Path) -> arcade.TextureAnimation:
    with path.open("rb") as file:
        if not container_of(file):
            return decode(open_image(file))
    try:
        return Video(path)
    except OSError as error:
        raise MapError(error) from error


def load_animation(path: str | Path) -> arcade.TextureAnimation:
    """The frames of an image file, of which a still has one; or a video, which is decoded as it plays."""
    found = arcade.resources.resolve(path)
    with at(path):
        return load_art(found)


shared_animation = lru_cache(maxsize=64)(load_animation)


def moving_art(path_or_texture: object) -> arcade.TextureAnimation | None:
    """What a path names, if that is a video or an image with several frames."""
    if isinstance(path_or_texture, (str, Path)) and _moves(path_or_texture, Path.cwd()):
        return shared_animation(arcade.resources.resolve(path_or_texture))
    return None


@lru_cache(maxsize=4096)
def _moves(path: str | Path, folder: Path) -> bool:
    """Cached by the name as given in the working `folder`, since resolving it costs more than a sprite."""
    with arcade.resources.resolve(path).open("rb") as file:
        return bool(container_of(file)) or has_frames(file)
