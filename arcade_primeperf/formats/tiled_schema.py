"""The fields of Tiled's JSON that we use, with the defaults that Tiled gives them."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Literal

from arcade.types import Color
from msgspec import Meta, Struct, field

from .build import hex_color
from .documents import Number, convert
from .errors import FARTHEST, MapError, at, one_line

Id = Annotated[int, Meta(ge=0, lt=2**32)]
Whole = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
Size = Annotated[int, Meta(ge=0, le=FARTHEST)]
Side = Annotated[int, Meta(ge=1, le=FARTHEST)]
Fields = dict[str, Any]


def color_of(text: str) -> Color:
    """From #RRGGBB or #AARRGGBB."""
    if not (rgb := hex_color(text)):
        raise MapError(f"{one_line(text, 40)!r} is not a colour")
    digits = text.strip().removeprefix("#")
    return Color(*rgb, int(digits[:2], 16) if len(digits) == 8 else 255)


class Property(Struct):
    name: str = ""
    type: str = "string"
    value: Any = None
    properties: list[Property] = []  # the members of a class, in XML

    def read(self) -> Any:
        match self.type, self.value:
            case "class", None:
                return _values(self.properties)
            case "list", items:
                return [convert(item, Property).read() for item in items or ()]
            case _, None:
                return ""
            case "bool", value:
                return value not in (False, "false", "0")
            case "int" | "object", value:
                return round(float(value))
            case "float", value:
                return float(value)
            case "color", value:
                return color_of(str(value))
            case "file", value:
                return Path(value)
        return self.value


def _values(properties: list[Property]) -> Fields:
    values = {}
    for each in properties:
        with at(f"property {each.name!r}"):
            values[each.name] = each.read()
    return values


class Part(Struct, kw_only=True):
    """Whatever has a class and custom properties."""

    class_: str = field(default="", name="class")
    properties: list[Property] | Fields = []  # a dict before Tiled 1.2

    def custom(self) -> Fields:
        return self.properties if isinstance(self.properties, dict) else _values(self.properties)


class Offset(Struct):
    x: Number = 0
    y: Number = 0


class Text(Struct):
    text: str = ""


class Object(Part):
    id: Id = 0
    name: str = ""
    type: str = ""  # the class, in every version but 1.9
    gid: Id = 0
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    opacity: Number = 1
    visible: bool = True
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Offset] | None = None
    polyline: list[Offset] | None = None
    text: Text | None = None


class Chunk(Struct):
    width: Size
    height: Size
    x: Whole = 0
    y: Whole = 0
    data: str | list[Id] = ""


class Layer(Part):
    type: str = ""
    name: str = ""
    visible: bool = True
    opacity: Number = 1
    tintcolor: str = "#ffffff"
    mode: str = "normal"
    x: Number = 0
    y: Number = 0
    offsetx: Number | None = None
    offsety: Number | None = None
    # A group
    layers: list[Layer] = []
    # A tile layer
    width: Size = 0
    height: Size = 0
    data: str | list[Id] = ""
    chunks: list[Chunk] = []
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    # An object layer. An object is checked once its template has filled it in.
    objects: list[Fields] = []
    draworder: Literal["topdown", "index"] = "topdown"
    # An image layer
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False


class Frame(Struct):
    tileid: Id = 0
    duration: Id = 0


class Tile(Part):
    id: Id = 0
    type: str = ""
    animation: list[Frame] = []
    objectgroup: Layer | None = None
    # In a collection of images
    image: str = ""
    transparentcolor: str = ""
    imagewidth: Size = 0
    imageheight: Size = 0
    x: Size = 0
    y: Size = 0
    width: Size = 0
    height: Size = 0


class TileGrid(Struct):
    """What a tileset's collision shapes are measured on."""

    orientation: str = "orthogonal"
    width: Size = 0
    height: Size = 0


class Tileset(Struct):
    firstgid: Id = 1
    source: str = ""
    name: str = ""
    image: str = ""
    transparentcolor: str = ""
    tilewidth: Size = 0
    tileheight: Size = 0
    margin: Size = 0
    spacing: Size = 0
    tileoffset: Offset = field(default_factory=Offset)
    grid: TileGrid = field(default_factory=TileGrid)
    objectalignment: str = "unspecified"
    tilerendersize: Literal["tile", "grid"] = "tile"
    fillmode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    tiles: list[Tile] | dict[int, Tile] = []  # a dict before Tiled 1.2, with their properties apart
    tileproperties: dict[int, Fields] = {}


class Template(Struct):
    object: Fields
    tileset: Tileset | None = None


class Map(Part):
    tilewidth: Side
    tileheight: Side
    width: Size = 0
    height: Size = 0
    infinite: bool = False
    orientation: Literal["orthogonal", "isometric", "oblique", "staggered", "hexagonal"] = "orthogonal"
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    hexsidelength: Size = 0
    skewx: Whole = 0
    skewy: Whole = 0
    backgroundcolor: str = ""
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
