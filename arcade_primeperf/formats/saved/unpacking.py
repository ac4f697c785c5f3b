"""A saved table's art, as textures and animations."""

import io
from collections.abc import Sequence
from typing import Any, TypeVar

import arcade
from PIL import Image

from ... import checks
from ..._compat.textures import set_vertex_order
from ...media.images import DAMAGED, cropped, decode_shrunk, frame_count, open_image, pixel_count, texture_of
from ...media.pixels import turn_back
from ...media.video import Video
from ...scene.icon_names import ICONS
from ..build import Build
from ..errors import MapError, at
from .archive import Archive
from .schema import AnimationRecord, Document, ImageRecord, TextureRecord, VideoRecord

T = TypeVar("T")
_LARGEST_ICON = 1024


def numbered(things: Sequence[T], number: Any, what: str) -> T:
    if type(number) is not int or not 0 <= number < len(things):
        raise MapError(f"there is no {what} {number!r}")
    return things[number]


def _as_first_shown(texture: arcade.Texture, file: Image.Image) -> arcade.Texture:
    """A table's walls and sizes were fitted to its art as that lay when it was saved."""
    turn = turn_back(file) if file.format == "WEBP" or frame_count(file) > 1 else None
    return texture if turn is None else texture_of(texture.image.transpose(turn))


class Art:
    def __init__(self, build: Build, archive: Archive, document: Document) -> None:
        self._build, self._archive = build, archive
        self._files: dict[str, bytes] = {}
        self._decoded: dict[tuple[str, int], arcade.TextureAnimation] = {}
        self._videos = list(map(self._video, document.videos))
        self._images = []
        for number, record in enumerate(document.images):
            build.progress(0.7 * number / len(document.images), "Decoding art")
            self._images.append(self._image(record))
        with at("textures"):
            self.textures = list(map(self._texture, document.textures))
        with at("animations"):
            self.animations = list(map(self._animation, document.animations))

    def _file(self, name: str) -> bytes:
        if name not in self._files:
            self._files[name] = self._archive.read(name)
        return self._files[name]

    def _video(self, record: VideoRecord) -> Video:
        file = self._file(record.file)
        with at(record.file):
            try:
                video = Video(file, record.longest)
            except OSError as error:
                raise MapError(error) from error
            self._build.spend_pixels(video.pixel_count)
        return video

    def _image(self, record: ImageRecord) -> arcade.Texture:
        file, key = self._file(record.file), (record.file, record.shrink)
        with at(record.file):
            try:
                if key not in self._decoded:
                    image = open_image(io.BytesIO(file))
                    self._build.spend_pixels(pixel_count(image))
                    self._decoded[key] = decode_shrunk(image, record.shrink)
                whole = numbered(self._decoded[key].keyframes, record.frame, "frame").texture
                if not record.upright:
                    whole = _as_first_shown(whole, open_image(io.BytesIO(file)))
                if not record.crop:
                    return whole
                left, top, right, bottom = checks.box("crop", record.crop)
                self._build.spend_pixels(int((right - left) * (bottom - top)))
                return cropped(whole, record.crop)
            except DAMAGED as error:
                raise MapError(error) from error

    def _texture(self, record: TextureRecord) -> arcade.Texture:
        if record.video is None:
            data = numbered(self._images, record.image, "image").image_data
        else:
            data = numbered(self._videos, record.video, "video").first
        texture = arcade.Texture(
            data, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hit_box_points=record.hit_box
        )
        texture.size = checks.point("size", record.size)  # type: ignore[assignment]
        set_vertex_order(texture, record.corners)
        return texture

    def _animation(self, record: AnimationRecord) -> arcade.TextureAnimation:
        if record.video is not None:
            return numbered(self._videos, record.video, "video")
        checks.positive("its duration", sum(checks.length("a duration", time) for _, time in record.frames))
        frames: Any = ((numbered(self.textures, number, "texture"), time) for number, time in record.frames)
        return arcade.TextureAnimation([arcade.TextureKeyframe(*frame) for frame in frames])

    def new_icons(self, numbers: dict[str, int]) -> dict[str, arcade.Texture]:
        """Those that the game has not registered. Each is hashed by its pixels, as it will be if it does."""
        icons = {}
        for name in numbers.keys() - ICONS.keys():
            image = numbered(self.textures, numbers[name], "texture").image
            checks.number(1, _LARGEST_ICON)("an icon's side", max(image.size))
            self._build.spend_pixels(image.width * image.height)
            icons[name] = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        return icons
