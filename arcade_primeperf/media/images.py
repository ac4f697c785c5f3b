"""Image files as frames of textures, with no pass over their pixels but the decoder's."""

import struct
from collections.abc import Iterator
from typing import IO, Any
from uuid import uuid4

import arcade
from PIL import Image

from .._compat.pillow import open_unlimited, opener_for
from ..errors import Limit
from .origins import Crop, Origin, origin_of, with_origin
from .pixels import as_shown

IMAGE_PIXELS = Limit(300_000_000, "pixels")  # of all the frames of one image
FRAMES = Limit(2_000, "frames")
DAMAGED = (
    OSError,
    SyntaxError,
    EOFError,
    ValueError,
    TypeError,
    LookupError,
    NotImplementedError,
    struct.error,
    Image.DecompressionBombError,
)
# A map is a stranger's file. So EPS, which runs Ghostscript, is left out, as are formats decoded in Python.
_FORMATS = "PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF", "TIFF", "JPEG2000", "TGA", "PSD", "PPM", "PCX", "SGI"
_EXTENSIONS = {"jpeg": "jpg", "mpo": "jpg", "jpeg2000": "jp2"}  # where it is not the format's name
_ANIMATED = "PNG", "WEBP", "GIF", "AVIF"  # the frames of others are pages, layers or thumbnails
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
        raise OSError("not a PNG, JPEG, WebP or other known kind of image")
    IMAGE_PIXELS.check(image.width * image.height)
    FRAMES.check(frame_count(image))
    IMAGE_PIXELS.check(pixel_count(image))
    return image


def is_image(file: IO[bytes]) -> bool:
    """By its first bytes."""
    return opener_for(file, _FORMATS) is not None


def extension_of(file: IO[bytes]) -> str:
    name = str(open_image(file).format).lower()
    return _EXTENSIONS.get(name, name)


def frame_count(image: Image.Image) -> int:
    return getattr(image, "n_frames", 1) if image.format in _ANIMATED else 1


def pixel_count(image: Image.Image) -> int:
    return image.width * image.height * frame_count(image)


def _frames(image: Any) -> Iterator[tuple[Image.Image, float]]:
    if frame_count(image) == 1:
        yield as_shown(image), _USUAL_MS
        return
    # An APNG may start with a still for programs that cannot play it.
    for index in range(int(image.info.get("default_image", 0)), frame_count(image)):
        image.seek(index)
        frame = as_shown(image, is_still=False)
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
