"""Pillow's decoders, without the limits and copies that make a large map slow to open."""

from collections.abc import Sequence
from typing import IO, Any

from PIL import Image


def open_unlimited(file: IO[bytes], formats: Sequence[str]) -> Image.Image | None:
    """As `Image.open`, which would refuse a large map by a limit that is global to the program."""
    start = file.read(16)
    for register in (Image.preinit, Image.init):
        register()
        for name in formats:
            make, accepts = Image.OPEN.get(name, (None, None))
            if make and accepts and accepts(start) is True:
                file.seek(0)
                return make(file, "")
    return None


def decode_still_webp(image: Any) -> Image.Image:
    """`load` would copy the decoder's output, and keep its two canvases for as long as the image."""
    return Image.frombuffer("RGBA", image.size, image._decoder.get_next()[0], "raw", "RGBA", 0, 1)
