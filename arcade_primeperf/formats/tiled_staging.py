"""Parses a Tiled map with arcade's parser, which would open any path and unpack any amount of data.

So it is given a checked copy in a scratch folder, in which every path is one of our own making.
"""

import binascii
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import msgspec
import pytiled_parser

from .build import Build
from .documents import Document, convert, read_document
from .errors import CELLS, MapError, at, one_line
from .tiled_schema import Node

Fields = dict[str, Any]

# What Tiled takes as read, and the parser insists on.
_DEFAULTS: dict[str, Fields] = {
    "map": {
        **dict.fromkeys(("infinite", "nextlayerid", "nextobjectid"), 0),
        **{"version": "1", "tiledversion": "1", "orientation": "orthogonal", "renderorder": "right-down"},
    },
    "tileset": {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0},
    "layer": {"name": "", "opacity": 1, "visible": 1, "offsetx": 0, "offsety": 0, "draworder": "topdown"},
    "object": {"name": "", "visible": 1, **dict.fromkeys(("id", "x", "y", "width", "height", "rotation"), 0)},
    "image": {"width": 0, "height": 0},
}
_XML_LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_JSON_CHILDREN = {
    "tilesets": "tileset",
    "layers": "layer",
    "objectgroup": "layer",
    "objects": "object",
    "tiles": "tile",
    "chunks": "chunk",
}
_IN_NO_TILESET = 1 << 27


def _json_parts(kind: str, fields: Fields) -> Iterator[tuple[str, Fields]]:
    yield kind, fields
    for key, child_kind in _JSON_CHILDREN.items():
        children = fields.get(key, [])
        if isinstance(children, dict):  # a tile's one layer or, in old files, tiles by their ids
            children = children.values() if key == "tiles" else [children]
        for child in children:
            yield from _json_parts(child_kind, child)


class Stage:
    def __init__(self, build: Build, folder: Path) -> None:
        self.images: dict[str, tuple[str, Path]] = {}  # by our name: the map's name, and where it is from
        self._build, self._folder = build, folder
        self._first_gids: dict[Path, int] = {}
        self._templates: dict[Path, Document] = {}
        self._cells = 0

    def parse(self, document: Document) -> pytiled_parser.TiledMap:
        try:
            staged = self._stage("map", document, self._build.folders.own, "map")
            return pytiled_parser.parse_map(self._folder / staged)
        except MapError:
            raise
        except KeyError as error:
            raise MapError(f"a Tiled map's field {error} is missing") from error
        except Exception as error:  # the parser checks nothing, and fails in whatever way the data leads to
            raise MapError(f"not a valid Tiled map: {error.__context__ or error}") from error

    def _stage(self, kind: str, document: Document, base: Path, name: str) -> str:
        if isinstance(document, dict):
            self._check_json(kind, document, base)
            (self._folder / name).write_bytes(msgspec.json.encode(document))
        else:
            self._check_xml(document, base)
            ElementTree.ElementTree(document).write(self._folder / name, "utf-8")
        return name

    def _image(self, name: str, base: Path) -> str:
        own = f"image{len(self.images)}"
        self.images[own] = name, base
        (self._folder / own).touch()  # arcade sees that it exists, and then asks us for it
        return str(self._folder / own)

    def _tileset(self, fields: Fields, base: Path) -> None:
        name = fields["source"]
        path = self._build.folders.find(name, base)
        empty = {"tilewidth": 1, "tileheight": 1}
        with at(name):
            if path is None:
                self._build.missing[name] = None
            elif path in self._first_gids:
                path = None
            else:
                self._first_gids[path] = int(fields["firstgid"])
            document = read_document(path) if path else empty
            (document if isinstance(document, dict) else document.attrib).pop("source", None)
            own = f"tileset{int(fields['firstgid'])}"
            fields["source"] = self._stage("tileset", document, path.parent if path else base, own)

    def _template(self, fields: Fields, base: Path, is_xml: bool) -> Any:
        """Takes the template's fields as the object's defaults, and returns the template's object."""
        name = fields.pop("template")
        path = self._build.folders.find(name, base)
        with at(name):
            if path is None:
                raise MapError("this template is not in the map's folder or the data folder")
            if path not in self._templates:
                self._templates[path] = read_document(path)
            template: Any = self._templates[path]
            if isinstance(template, Element) != is_xml:
                raise MapError("a template must be in its map's format, XML or JSON")
            if not is_xml:
                convert(template, Node, strict=True)
            model, tileset = map(template.find if is_xml else template.get, ("object", "tileset"))
            defaults = dict(model.attrib if is_xml else model)
            defaults.pop("template", None)
            if "gid" in defaults:  # it counts within the template's own tileset
                source = self._build.folders.find(tileset.get("source"), path.parent)
                first = self._first_gids.get(source or path, _IN_NO_TILESET)
                gid = int(defaults["gid"]) - int(tileset.get("firstgid", 1)) + first
                defaults["gid"] = str(gid) if is_xml else gid
        fields.update(defaults | fields)
        return model

    def _check_cells(self, area: Fields, data: object, compression: str | None) -> None:
        cells = max(int(area["width"]), 1) * max(int(area["height"]), 1)
        self._cells += cells
        CELLS.check(self._cells)
        if compression not in (None, "", "zlib", "gzip"):
            raise MapError(
                f"{one_line(compression)} tile layers are not read: save them as CSV, zlib or gzip"
            )
        if compression and isinstance(data, str):
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            unpacker.decompress(binascii.a2b_base64(data), 4 * cells + 1)
            if not unpacker.eof or unpacker.unused_data:
                raise MapError("a tile layer's data does not match its size")

    def _check_json(self, kind: str, document: Fields, base: Path) -> None:
        convert(document, Node, strict=True)
        compression = None
        for part, fields in _json_parts(kind, document):
            if part == "tileset" and "source" in fields:
                self._tileset(fields, base)
            if "template" in fields:
                own = fields.get("properties", [])
                fields["properties"] = [*self._template(fields, base, False).get("properties", []), *own]
            fields.update(_DEFAULTS.get(part, {}) | fields)
            if part == "object" and fields.get("opacity") == 0:  # the parser drops an object's opacity
                fields["visible"] = False
            fields.pop("wangsets", None)
            if isinstance(fields.get("properties"), list):
                given = (item for item in fields["properties"] if "value" in item)
                fields["properties"] = [{"type": "string"} | item for item in given]
            if isinstance(fields.get("text"), dict):
                fields["text"].setdefault("text", "")
            if "image" in fields:
                fields["image"] = self._image(fields["image"], base)
            elif fields.get("type") == "imagelayer" and part == "layer":
                fields.update(type="group", layers=[])
            if part == "layer":
                compression = fields.setdefault("compression", "")
                fields.setdefault("objects", [])
                if fields.get("encoding") == "csv":
                    del fields["encoding"]
            if part in ("layer", "chunk") and "data" in fields:
                self._check_cells(fields, fields["data"], compression)

    def _check_xml(self, document: Element, base: Path) -> None:
        for element in document.iter():
            fields, tag = element.attrib, element.tag
            if tag == "tileset" and "source" in fields:
                self._tileset(fields, base)
            if "template" in fields:
                self._inherit(element, self._template(fields, base, True))
            for key, value in _DEFAULTS.get("layer" if tag in _XML_LAYERS else tag, {}).items():
                fields.setdefault(key, str(value))
            if tag == "object" and float(fields.get("opacity", 1)) == 0:
                fields["visible"] = "0"
            element[:] = [child for child in element if child.tag != "wangsets" and child.get("value") != ""]
            if tag == "image":
                fields["source"] = self._image(fields.get("source", "an embedded image"), base)
            elif tag == "imagelayer" and element.find("image") is None:
                element.tag = "group"
            elif tag == "layer" and (data := element.find("data")) is not None:
                for holder in data.findall("chunk") or [data]:
                    if "encoding" not in data.attrib:  # the oldest form, an element for each tile
                        holder.text = ",".join(tile.get("gid", "0") for tile in holder) or "0"
                    area = fields if holder is data else holder.attrib
                    self._check_cells(area, holder.text, data.get("compression"))
                    blank = "" if data.get("encoding") == "base64" else "0"
                    holder.text = (holder.text or "").strip() or blank

    @staticmethod
    def _inherit(element: Element, model: Element) -> None:
        properties = Element("properties")
        properties.extend([*model.findall("properties/*"), *element.findall("properties/*")])
        shapes = [child for child in (*element, *model) if child.tag != "properties"]
        element[:] = [properties, *shapes[:1]]
