"""Which file an image was decoded from, so that a saved table can hold that file as it is."""

from typing import NamedTuple
from weakref import WeakKeyDictionary, ref

import arcade
from arcade.texture import ImageData
from PIL import Image

Crop = tuple[int, int, int, int]  # left, top, right and bottom


class Origin(NamedTuple):
    file: bytes
    pixels: int  # of all the file's frames
    frame: int = 0
    shrink: int = 1
    crop: Crop | None = None


_origins: WeakKeyDictionary[ImageData, tuple[ref[Image.Image], Origin]] = WeakKeyDictionary()


def with_origin(texture: arcade.Texture, origin: Origin | None) -> arcade.Texture:
    if origin:
        # Pillow copies such an image before it draws on it, and clears the flag, which gives the edit away.
        texture.image.readonly = 1
        _origins[texture.image_data] = ref(texture.image), origin
    return texture


def origin_of(data: ImageData) -> Origin | None:
    """None if it has none, or has been edited since."""
    image, origin = _origins.get(data, (None, None))
    return origin if image and image() is data.image and data.image.readonly else None
