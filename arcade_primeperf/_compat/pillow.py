"""Pillow's decoders, without the limits and copies that make a large map slow to open."""

from collections.abc import Callable, Sequence
from typing import IO, Any

from PIL import Image


def opener_for(file: IO[bytes], formats: Sequence[str]) -> Callable[[IO[bytes], str], Image.Image] | None:
    """Pillow's reader for a file, by its first bytes."""
    start = file.read(16)
    file.seek(0)
    for register in (Image.preinit, Image.init):
        register()
        for name in formats:
            make, accepts = Image.OPEN.get(name, (None, None))
            if make and accepts and accepts(start) is True:
                return make
    return None


def open_unlimited(file: IO[bytes], formats: Sequence[str]) -> Image.Image | None:
    """As `Image.open`, which would refuse a large map by a limit that is global to the program."""
    return make(file, "") if (make := opener_for(file, formats)) else None


def decode_still_webp(image: Any) -> Image.Image:
    """`load` would copy the decoder's output, and keep its two canvases for as long as the image."""
    return Image.frombuffer("RGBA", image.size, image._decoder.get_next()[0], "raw", "RGBA", 0, 1)
