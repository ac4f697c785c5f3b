"""A file of art as an animation, whether it is an image or a video."""

from functools import lru_cache
from pathlib import Path
from typing import IO, Literal, TypeVar

import arcade
from PIL import Image

from ..errors import MapError, at
from .decoder import container_of
from .images import decode, frame_count, is_image, open_image
from .pixels import as_shown, is_shown_as_stored
from .video import Video

T = TypeVar("T")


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


def art_for_token(path_or_texture: T) -> tuple[T | arcade.Texture, arcade.TextureAnimation | None]:
    """What to give arcade's `Sprite`, and the animation if a path names a video or several frames."""
    if not isinstance(path_or_texture, (str, Path)):
        return path_or_texture, None
    if (kind := _kind_of_file(path_or_texture, Path.cwd())) == "plain":
        return path_or_texture, None  # so that it shares arcade's cache
    path = arcade.resources.resolve(path_or_texture)
    if kind == "still":
        return _shared_still(path), None
    return _first_frame(animation := shared_animation(path)), animation


@lru_cache(maxsize=4096)
def _kind_of_file(path: str | Path, folder: Path) -> Literal["moving", "still", "plain"]:
    """Cached by the name as given in the working `folder`, since resolving it costs more than a sprite."""
    with arcade.resources.resolve(path).open("rb") as file:
        if container_of(file):
            return "moving"
        image = _open_own_image(file)
        return "moving" if frame_count(image) > 1 else "plain" if is_shown_as_stored(image) else "still"


def _open_own_image(file: IO[bytes]) -> Image.Image:
    """The game's own file may be of any kind that arcade would open."""
    return open_image(file) if is_image(file) else Image.open(file)


@lru_cache(maxsize=64)
def _shared_still(path: Path) -> arcade.Texture:
    with path.open("rb") as file:
        texture = arcade.Texture(as_shown(_open_own_image(file)))
    texture.file_path = path
    return texture


@lru_cache(maxsize=64)
def _first_frame(art: arcade.TextureAnimation) -> arcade.Texture:
    """With the hit box that arcade gives to a file."""
    return arcade.Texture(art.keyframes[0].texture.image_data)
