"""Image files as frames of textures, with no pass over their pixels but the decoder's."""

import struct
from collections.abc import Iterator
from typing import IO, Any
from uuid import uuid4

import arcade
from PIL import Image, ImageOps

from .._compat.pillow import decode_still_webp, open_unlimited, opener_for
from ..errors import Limit
from .origins import Crop, Origin, origin_of, with_origin

IMAGE_PIXELS = Limit(300_000_000, "pixels")  # of all the frames of one image
FRAMES = Limit(2_000, "frames")
DAMAGED = OSError, SyntaxError, EOFError, ValueError, IndexError, struct.error, Image.DecompressionBombError
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
# As in browsers, which these files are made for: a frame this short was never meant to be.
_TOO_SHORT_MS, _USUAL_MS = 10, 100


def texture_of(image: Image.Image) -> arcade.Texture:
    """Left to itself, arcade would hash every pixel and scan them for a hit box."""
    return arcade.Texture(image, hash=uuid4().hex, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def still(texture: arcade.Texture) -> arcade.TextureAnimation:
    return arcade.TextureAnimation([arcade.TextureKeyframe(texture)])


def open_image(file: IO[bytes]) -> Image.Image:
    """Reads the header alone."""
    if (image := open_unlimited(file, _FORMATS)) is None:
        raise OSError(f"not a {', '.join(_FORMATS[:-1])} or {_FORMATS[-1]} image")
    IMAGE_PIXELS.check(image.width * image.height)
    FRAMES.check(frame_count(image))
    IMAGE_PIXELS.check(pixel_count(image))
    return image


def is_image(file: IO[bytes]) -> bool:
    """By its first bytes."""
    return opener_for(file, _FORMATS) is not None


def has_frames(file: IO[bytes]) -> bool:
    return (image := open_unlimited(file, _FORMATS)) is not None and frame_count(image) > 1


def frame_count(image: Image.Image) -> int:
    return 1 if image.format == "MPO" else getattr(image, "n_frames", 1)  # a photo's thumbnail is no frame


def pixel_count(image: Image.Image) -> int:
    return image.width * image.height * frame_count(image)


def _frames(image: Any) -> Iterator[tuple[Image.Image, float]]:
    if frame_count(image) == 1:
        if image.format == "WEBP":
            image = decode_still_webp(image)
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "RGB" and "transparency" not in image.info:
            image.putalpha(255)  # in place, where `convert` would copy
        yield image if image.mode == "RGBA" else image.convert("RGBA"), _USUAL_MS
        return
    # An APNG may start with a still for programs that cannot play it.
    for index in range(int(image.info.get("default_image", 0)), frame_count(image)):
        image.seek(index)
        frame = image.convert("RGBA")
        yield frame, image.info.get("duration", 0)


def decode(image: Image.Image, longest: float | None = None) -> arcade.TextureAnimation:
    """Every frame. Art with twice the `longest` side that it needs, or more, is shrunk."""
    return decode_shrunk(image, max(int(max(image.size) // longest), 1) if longest else 1)


def _file_of(image: Any) -> bytes:
    place = image.fp.tell()
    image.fp.seek(0)
    file: bytes = image.fp.read()
    image.fp.seek(place)
    return file


def decode_shrunk(image: Image.Image, shrink: int) -> arcade.TextureAnimation:
    """Every frame, with each side divided by a whole number."""
    origin = Origin(_file_of(image), pixel_count(image), shrink=shrink)
    return arcade.TextureAnimation(
        [
            arcade.TextureKeyframe(
                with_origin(
                    texture_of(frame.reduce(shrink) if shrink > 1 else frame), origin._replace(frame=index)
                ),
                round(duration) if duration > _TOO_SHORT_MS else _USUAL_MS,
            )
            for index, (frame, duration) in enumerate(_frames(image))
        ]
    )


def cropped(texture: arcade.Texture, box: Crop) -> arcade.Texture:
    origin = origin_of(texture.image_data)
    part = texture_of(texture.image.crop(box))
    return with_origin(part, origin._replace(crop=box) if origin and not origin.crop else None)
