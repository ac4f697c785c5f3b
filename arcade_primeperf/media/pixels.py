"""What an image viewer does to the pixels that a file stores: range, colour key, profile and orientation."""

import io
import struct
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageCms

from .._compat.pillow import decode_still_webp, png_header

_Turn = Image.Transpose
_TURNS = {  # by EXIF orientation
    2: _Turn.FLIP_LEFT_RIGHT,
    3: _Turn.ROTATE_180,
    4: _Turn.FLIP_TOP_BOTTOM,
    5: _Turn.TRANSPOSE,
    6: _Turn.ROTATE_270,
    7: _Turn.TRANSVERSE,
    8: _Turn.ROTATE_90,
}
_DEEP_GREYS = frozenset(["I;16", "I;16L", "I;16B", "I;16N", "I", "F"])
_PROFILE_MODES = {"RGB ": "RGBA", "GRAY": "L", "CMYK": "CMYK"}  # by a profile's colour space
_WHITE_IS_ZERO = 0  # a TIFF's photometric interpretation


def as_shown(image: Image.Image, *, is_still: bool = True) -> Image.Image:
    """An open file's present frame: upright, in sRGB, as 8-bit RGBA. A still may be changed in place."""
    key, transform = _color_key(image), _transform_for(image)
    if is_still and image.format == "WEBP":
        frame = decode_still_webp(image)
    else:
        image.load()
        frame = image if is_still else image.copy()
    turn = _turn(image)  # only now, since Pillow turns a TIFF itself as it loads
    if frame.mode in _DEEP_GREYS:
        frame = _eight_bit_grey(frame, _white(image), key)
    elif key is not None:
        frame.info["transparency"] = key
    frame = _rgba(frame) if transform is None else _in_srgb(frame, transform)
    # They have been acted on, and would be again if the image were written to a file.
    frame.info = {}
    return frame if turn is None else frame.transpose(turn)


def is_shown_as_stored(image: Image.Image) -> bool:
    """Whether a plain conversion to RGBA, which is all that arcade does, gives the right picture."""
    is_plain = image.mode not in _DEEP_GREYS and image.mode != "LAB" and _color_key(image) is None
    return is_plain and _transform_for(image) is None and _turn(image) is None


def _rgba(frame: Image.Image) -> Image.Image:
    if frame.mode == "LAB":  # straight to RGBA, it would get no alpha
        frame = frame.convert("RGB")
    if frame.mode == "RGB" and "transparency" not in frame.info:
        frame.putalpha(255)  # in place, where `convert` would copy
    return frame if frame.mode == "RGBA" else frame.convert("RGBA")


def _turn(image: Image.Image) -> Image.Transpose | None:
    with suppress(SyntaxError, ValueError, struct.error):  # a viewer shows a picture whose EXIF is damaged
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def turn_back(image: Image.Image) -> Image.Transpose | None:
    """What undoes the turn that `as_shown` gives it. Only quarter turns are not their own inverse."""
    turn = _turn(image)
    return (
        _Turn.ROTATE_90 if turn == _Turn.ROTATE_270 else _Turn.ROTATE_270 if turn == _Turn.ROTATE_90 else turn
    )


def _color_key(image: Image.Image) -> Any:
    """A PNG's transparent colour. Pillow scales the pixels to 8 bits, but leaves this at the file's depth."""
    key = image.info.get("transparency")
    if key is None or image.format != "PNG" or image.mode == "P":
        return None
    bits = png_header(image).bits
    if image.mode == "RGB":
        return tuple(channel >> (bits - 8) for channel in key)
    if image.mode == "1":
        return 255 * bool(key)
    return key * 255 // (2**bits - 1) if image.mode == "L" else key


def _white(image: Image.Image) -> float:
    """The value that stands for white; negative where that is black, and 0 is white."""
    tags = getattr(image, "tag_v2", {})
    if image.mode.startswith("I;16") or (image.mode == "I" and image.format == "PPM"):
        bits: int = tags.get(ExifTags.Base.BitsPerSample, [16])[0]
        white = 2.0**bits - 1
    else:
        # Nothing states the range of 32-bit samples, so it is the least of the usual ones that holds them.
        samples = _samples(image)
        top = samples.max(initial=0, where=np.isfinite(samples))
        usual = (255, 2**16 - 1, 2**31 - 1) if image.mode == "I" else (1, 255, 2**16 - 1)
        room = 1 if image.mode == "I" else 4  # for highlights that are brighter than white
        white = next((each for each in usual if top <= each * room), float(top))
    return -white if tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO else white


def _samples(image: Image.Image) -> Any:
    samples = np.asarray(image)
    is_unsigned = getattr(image, "tag_v2", {}).get(ExifTags.Base.SampleFormat, (1,))[0] == 1
    return (
        samples.view(np.uint32) if image.format == "TIFF" and image.mode == "I" and is_unsigned else samples
    )


def _eight_bit_grey(frame: Image.Image, white: float, key: int | None) -> Image.Image:
    """Pillow's own conversion cuts off whatever is over 255."""
    samples = _samples(frame)
    levels = np.nan_to_num(samples.clip(0, abs(white), dtype=np.float32), copy=False)
    levels *= 255 / white
    levels += 255.5 if white < 0 else 0.5
    grey = Image.fromarray(levels.astype(np.uint8))
    if key is not None:
        grey.putalpha(Image.fromarray(samples != key))
    return grey


def _transform_for(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    profile = image.info.get("icc_profile")
    if not (profile and isinstance(profile, bytes)) or image.mode == "LAB":
        return None
    transform = _to_srgb(profile)
    # A profile may have outlived a conversion. Pillow opens 16-bit grey with alpha as RGBA.
    is_grey = Image.getmodebase(image.mode) == "L" and image.mode != "P"
    is_grey = is_grey or (image.format == "PNG" and png_header(image).is_grey)
    mode = "CMYK" if image.mode == "CMYK" else "L" if is_grey else "RGBA"
    return transform if transform and transform.input_mode == mode else None


@lru_cache(maxsize=8)
def _to_srgb(profile: bytes) -> ImageCms.ImageCmsTransform | None:
    """None for sRGB itself, which most maps have, and for a damaged profile, which a viewer ignores."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        mode = _PROFILE_MODES[source.profile.xcolor_space]
        # Without shortcuts for grey, since they are coarse in the shadows and there are only 256 levels.
        flags = ImageCms.Flags.NOOPTIMIZE if mode == "L" else ImageCms.Flags.NONE
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGBA", flags=flags)
    except (OSError, KeyError, ValueError, ImageCms.PyCMSError):
        return None
    if mode == "RGBA":
        cube = np.stack(np.meshgrid(*[np.arange(0, 256, 15, dtype=np.uint8)] * 3), -1).reshape(1, -1, 3)
        shown = np.asarray(transform.apply(Image.fromarray(cube).convert("RGBA")), int)
        if abs(shown[..., :3] - cube).max() <= 1:
            return None
    return transform


def _in_srgb(frame: Image.Image, transform: ImageCms.ImageCmsTransform) -> Image.Image:
    if transform.input_mode == "CMYK":
        shown = transform.apply(frame)
        shown.putalpha(255)
        return shown
    frame = _rgba(frame)
    if transform.input_mode == "RGBA":
        return transform.apply(frame)  # which keeps the alpha
    ramp = transform.apply(Image.frombytes("L", (256, 1), bytes(range(256))))
    return frame.point([*np.asarray(ramp)[0, :, :3].T.ravel().tolist(), *range(256)])
