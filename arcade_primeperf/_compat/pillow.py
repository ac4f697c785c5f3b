"""Pillow's decoders, without the limits and copies that make a large map slow to open."""

import re
from collections.abc import Callable, Sequence
from typing import IO, Any, NamedTuple

from PIL import Image, TgaImagePlugin

# It has no signature, so it is known by a header that makes sense: palette, type, and last the depth.
_TARGA = re.compile(rb".(?:\x01[\x01\x09]|\x00[\x02\x03\x0a\x0b]).{13}[\x01\x08\x10\x18\x20].", re.DOTALL)


def opener_for(file: IO[bytes], formats: Sequence[str]) -> Callable[[IO[bytes], str], Image.Image] | None:
    """Pillow's reader for a file, by its first bytes."""
    start = file.read(18).ljust(18, b" ")  # some of the tests of it need two bytes
    file.seek(0)
    if "TGA" in formats and _TARGA.fullmatch(start):
        return TgaImagePlugin.TgaImageFile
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


class PngHeader(NamedTuple):
    bits: int  # of a sample
    is_grey: bool


def png_header(image: Any) -> PngHeader:
    """What `mode` does not tell. Pillow forgets it once a still is loaded."""
    mode, _, layout = image.png.im_rawmode.partition(";")
    return PngHeader(1 if mode == "1" else int(layout.rstrip("B") or 8), mode in ("1", "L", "LA", "I"))


def decode_still_webp(image: Any) -> Image.Image:
    """`load` would copy the decoder's output, and keep its two canvases for as long as the image."""
    return Image.frombuffer("RGBA", image.size, image._decoder.get_next()[0], "raw", "RGBA", 0, 1)
