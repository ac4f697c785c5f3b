"""Tiled's XML in the shape of its JSON, so that one schema reads both. Numbers stay strings until then."""

from collections import defaultdict
from typing import TypeVar
from xml.etree.ElementTree import Element

from .documents import Document, convert
from .tiled_schema import Fields

T = TypeVar("T")

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
# By the parent's tag and the child's: the list that the child goes into.
_LISTS = {
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYERS},
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
}
_IMAGE_FIELDS = {
    "source": "image",
    "trans": "transparentcolor",
    "width": "imagewidth",
    "height": "imageheight",
}


def parse(document: Document, schema: type[T]) -> T:
    """A map, a tileset or a template, in either format."""
    return convert(document if isinstance(document, dict) else _fields(document), schema)


def _attributes(element: Element) -> Fields:
    return {name: value for name, value in element.items() if value}


def _fields(element: Element) -> Fields:
    fields, lists = _attributes(element), defaultdict(list)
    if element.tag in _LAYERS:
        fields["type"] = _LAYERS[element.tag]
    for child in element:
        match tag := child.tag:
            case _ if key := _LISTS.get((element.tag, tag)):
                lists[key].append(_fields(child))
            case "properties":
                lists[tag] += map(_property, child.findall("property"))
            case "animation":
                lists[tag] += map(_attributes, child)
            case "tileoffset" | "grid" | "objectgroup" | "tileset" | "object":
                fields[tag] = _fields(child)
            case "point" | "ellipse" | "capsule":
                fields[tag] = True
            case "polygon" | "polyline":
                fields[tag] = _points(child.get("points", ""))
            case "text":
                fields[tag] = {"text": child.text or ""}
            case "image":
                fields |= _image(child)
            case "data":
                fields |= _data(child)
    return fields | lists


def _property(element: Element) -> Fields:
    fields = _fields(element)
    if element.get("type") == "list":
        fields["value"] = list(map(_property, element.findall("item")))
    elif element.text and element.get("value") is None and element.get("type") != "class":
        fields["value"] = element.text  # a string of several lines
    return fields


def _points(text: str) -> list[Fields]:
    pairs = text.split(maxsplit=text.count(","))  # the limit on values has counted the commas
    return [{"x": x, "y": y} for x, _, y in (pair.partition(",") for pair in pairs)]


def _image(element: Element) -> Fields:
    fields = {key: value for name, key in _IMAGE_FIELDS.items() if (value := element.get(name))}
    if embedded := element.findtext("data"):
        fields.setdefault("image", f"data:,{embedded.strip()}")
    return fields


def _data(element: Element) -> Fields:
    def gids(holder: Element) -> str | list[str]:
        if len(holder):  # the oldest form, an element for each tile
            return [tile.get("gid", "0") for tile in holder]
        text = (holder.text or "").strip().removesuffix(",")
        if element.get("encoding") == "base64" or not text:
            return text
        return [gid.strip() for gid in text.split(",")]

    chunks = [_attributes(chunk) | {"data": gids(chunk)} for chunk in element.findall("chunk")]
    fields: Fields = {"chunks": chunks} if chunks else {"data": gids(element)}
    return fields | {"compression": element.get("compression", "")}
