"""What a saved table's document holds, and the limits that both saving and loading keep to.

Files are kept for years. So nothing here, and no attribute's name, changes its meaning without a new version
and a reader for the old one.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal

import arcade
import msgspec

from ...scene.state import Stateful, kind_of
from ..errors import Limit

FORMAT, VERSION, DOCUMENT = "arcade_primeperf table", 1, "table.json"
DOCUMENT_BYTES = Limit(256 * 2**20, "bytes of table.json")
VALUES = Limit(20_000_000, "values")
OBJECTS = Limit(1_000_000, "objects")
MEMBERS = Limit(100_000, "files of art")
LONGEST_DEFAULT = 4  # of an array, since every object of the class may take it

_OUR_CLASSES = """
    Tabletop FogOfWar Grid Viewpoint TileList TokenList WallList NoteList LightList
    Token AnimatedToken AnimatedTile Bar Wall Light Note Marker Roof
    Layer TileLayer Sign Mover Ruler Highlight TurnMarker FloatingNumbers
    CircleTemplate ConeTemplate LineTemplate SquareTemplate
    Rain Snow Pollen Fog Clouds WorldWeather StarField Kaleidoscope LightBridge
"""
_ARCADE_CLASSES = "BasicSprite Sprite SpriteSolidColor SpriteCircle TextureAnimationSprite SpriteList"

Index = Annotated[int, msgspec.Meta(ge=0)]
Pixel = Annotated[int, msgspec.Meta(ge=-(2**30), le=2**30)]
Corner = Literal[0, 1, 2, 3]


class Record(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Header(msgspec.Struct):
    """All that every version has."""

    format: str = ""
    version: int = 0


class ImageRecord(Record):
    file: str
    frame: Index = 0
    shrink: Annotated[int, msgspec.Meta(ge=1, le=2**20)] = 1
    crop: tuple[Pixel, Pixel, Pixel, Pixel] | None = None
    upright: bool = False  # before 0.2.0, a WebP or an animation was not turned by its EXIF orientation


class VideoRecord(Record):
    file: str
    longest: Annotated[float, msgspec.Meta(ge=1)] | None = None


class TextureRecord(Record, kw_only=True):
    image: Index | None = None
    video: Index | None = None  # its first frame, in place of an image
    size: tuple[int | float, int | float]
    hit_box: tuple[tuple[float, float], ...]
    corners: tuple[Corner, Corner, Corner, Corner] = (0, 1, 2, 3)
    properties: Any = None


class AnimationRecord(Record):
    frames: tuple[tuple[Index, int | float], ...] = ()  # each a texture and its milliseconds
    video: Index | None = None


class ObjectRecord(Record, rename={"kind": "class"}):
    kind: str
    subclass: str | None = None
    attributes: dict[str, Any] = {}
    data: Any = None


class Document(Record):
    format: str
    version: int
    objects: list[ObjectRecord]  # the first is the table
    defaults: dict[str, dict[str, Any]] = {}
    icons: dict[str, Index] = {}
    animations: list[AnimationRecord] = []
    textures: list[TextureRecord] = []
    images: list[ImageRecord] = []
    videos: list[VideoRecord] = []


def _descendants(cls: Any) -> Iterator[type]:
    for child in cls.__subclasses__():
        if child.__module__.startswith(__name__.partition(".")[0] + "."):
            yield child
            yield from _descendants(child)


@cache
def classes() -> dict[str, type]:
    """All that a file can name, but for what the game has registered."""
    ours = {cls.__name__: cls for cls in _descendants(Stateful)}
    stock = {f"arcade.{name}": getattr(arcade, name) for name in _ARCADE_CLASSES.split()}
    return {name: ours[name] for name in _OUR_CLASSES.split()} | stock | {"object": object}


@cache
def _names() -> dict[type, str]:
    return {cls: name for name, cls in classes().items()}


def class_name(cls: type) -> str | None:
    """Of the class or else of its base. None if that is not one that is saved."""
    return _names().get(cls) or _names().get(kind_of(cls).base)


def is_plain(value: Any) -> bool:
    """Whether it may be a default."""
    parts = value if isinstance(value, tuple) else (value,)
    is_simple = (each is None or isinstance(each, (int, float, str)) for each in parts)
    return len(parts) <= LONGEST_DEFAULT and all(is_simple)


def check_document(text: bytes) -> None:
    DOCUMENT_BYTES.check(len(text))
    VALUES.check(sum(map(text.count, (b",", b"[", b"{"))))
