"""Art on its way into a saved table. Where it came from a file, that file goes in as it is."""

import io
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import arcade
from arcade.texture import ImageData
from PIL import Image

from ..._compat.textures import DEFAULT_ATLASES, AtlasWatch, vertex_order
from ...media.decoder import container_of
from ...media.images import DAMAGED, IMAGE_PIXELS, decode, extension_of, open_image
from ...media.mipmaps import storable
from ...media.origins import Origin, origin_of
from ...media.video import FRAMES_HELD, Video, VideoFrame
from ..errors import FILE_BYTES, MAP_PIXELS, MapError, at
from .schema import MEMBERS, AnimationRecord, ImageRecord, TextureRecord, VideoRecord

# With a checksum of the pixels, so that saving again need neither decode nor encode.
_found: WeakKeyDictionary[ImageData, tuple[int, Origin]] = WeakKeyDictionary()


class Packer:
    """Each texture and animation is numbered as it is met. `finish` then finds the images."""

    def __init__(self) -> None:
        self.files: dict[bytes, str] = {}  # the name of each
        self.animations: list[AnimationRecord] = []
        self.textures: list[TextureRecord] = []
        self.images: list[ImageRecord] = []
        self.videos: list[VideoRecord] = []
        self.watches: dict[AtlasWatch, None] = {DEFAULT_ATLASES: None}
        self._video_pixels = 0
        self._numbers: dict[Any, int] = {}
        self._images: dict[ImageData, tuple[int, arcade.Texture]] = {}
        self._on_disk: dict[Path, tuple[Origin, Image.Image] | None] = {}

    def texture(self, texture: arcade.Texture, encode: Callable[[Any], Any]) -> int:
        if texture not in self._numbers:
            self._numbers[texture] = len(self.textures)
            hit_box = tuple((float(x), float(y)) for x, y in texture.hit_box_points)
            corners: Any = vertex_order(texture)
            record = TextureRecord(size=encode(tuple(texture.size)), hit_box=hit_box)
            self.textures.append(record)
            if corners != record.corners:
                record.corners = corners
            if isinstance(data := texture.image_data, VideoFrame):
                record.video = self._video(data)
            else:
                record.image = self._images.setdefault(data, (len(self._images), texture))[0]
            record.properties = encode(texture.properties) or None
        return self._numbers[texture]

    def animation(self, animation: arcade.TextureAnimation, encode: Callable[[Any], Any]) -> int:
        if animation not in self._numbers:
            self._numbers[animation] = len(self.animations)
            self.animations.append(record := AnimationRecord())
            if isinstance(animation, Video):
                record.video = self._video(animation.first)
            else:
                frames = animation.keyframes
                record.frames = tuple((self.texture(f.texture, encode), encode(f.duration)) for f in frames)
        return self._numbers[animation]

    def _video(self, frame: VideoFrame) -> int:
        if (reel := frame.reel) not in self._numbers:
            self._video_pixels += frame.width * frame.height * FRAMES_HELD
            file = reel.source if isinstance(reel.source, bytes) else _video_file(reel.source)
            self._numbers[reel] = len(self.videos)
            self.videos.append(VideoRecord(self._name(file), reel.longest and max(reel.longest, 1)))
        return self._numbers[reel]

    def _name(self, file: bytes) -> str:
        if file not in self.files:
            video = container_of(io.BytesIO(file))
            extension = video.replace("matroska", "webm") if video else extension_of(io.BytesIO(file))
            self.files[file] = f"art/{len(self.files)}.{extension}"
        return self.files[file]

    def finish(self) -> None:
        decoded, cropped = {}, 0
        for data, (_, texture) in self._images.items():
            origin = self._origin(data, texture)
            name = self._name(origin.file)
            self.images.append(ImageRecord(name, origin.frame, origin.shrink, origin.crop, upright=True))
            decoded[origin.file, origin.shrink] = origin.pixels
            cropped += data.width * data.height if origin.crop else 0
        MAP_PIXELS.check(sum(decoded.values()) + cropped + self._video_pixels)
        MEMBERS.check(len(self.files))

    def _origin(self, data: ImageData, texture: arcade.Texture) -> Origin:
        if (origin := origin_of(data)) and not any(data in watch.rewrites for watch in self.watches):
            return origin
        # A game may have drawn into an atlas, and then only that has the pixels.
        shown = (image for watch in self.watches if (image := watch.pixels(data)) is not data.image)
        image = storable(next(shown, data.image), 2**30)
        IMAGE_PIXELS.check(image.width * image.height)
        pixels = image.tobytes()
        if _found.get(data, (None,))[0] != (checksum := zlib.crc32(pixels)):
            _found[data] = checksum, self._in_file(texture, image.size, pixels) or _encoded(image)
        return _found[data][1]

    def _in_file(self, texture: arcade.Texture, size: tuple[int, int], pixels: bytes) -> Origin | None:
        """The file that arcade loaded it from, if that still has these pixels."""
        if (path := texture.file_path) and path not in self._on_disk:
            self._on_disk[path] = _image_file(Path(path))
        if not (path and (found := self._on_disk[path])):
            return None
        origin, image = found
        if image.size != size:
            x, y = (texture.crop_values or (0, 0))[:2]
            origin = origin._replace(crop=(crop := (int(x), int(y), int(x) + size[0], int(y) + size[1])))
            image = image.crop(crop)
        return origin if image.tobytes() == pixels else None


def _encoded(image: Image.Image) -> Origin:
    bare = Image.frombuffer("RGBA", image.size, image.tobytes())  # without EXIF data, which could turn it
    bare.save(file := io.BytesIO(), "PNG", compress_level=1)
    return Origin(file.getvalue(), image.width * image.height)


def _image_file(path: Path) -> tuple[Origin, Image.Image] | None:
    try:
        FILE_BYTES.check(path.stat().st_size)
        with path.open("rb") as file:
            first = decode(open_image(file)).keyframes[0].texture
    except DAMAGED:
        return None
    return (origin := origin_of(first.image_data)) and (origin, first.image)


def _video_file(path: Path) -> bytes:
    with at(path):
        try:
            FILE_BYTES.check(path.stat().st_size)
            file = path.read_bytes()
        except OSError as error:
            raise MapError(error.strerror) from error
        if not container_of(io.BytesIO(file)):
            raise MapError("it is no longer a video")
        return file
