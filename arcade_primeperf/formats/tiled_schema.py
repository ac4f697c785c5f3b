"""The types of the fields in Tiled's JSON, which arcade's parser takes on trust."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

from .documents import Number

Count = Annotated[int, Meta(ge=0, lt=2**32)]


class Node(Struct, kw_only=True):
    """Any part of a map, tileset or template: a field's name has the same type wherever it is."""

    name: str = ""
    image: str = ""
    source: str = ""
    template: str = ""
    objectalignment: str = ""
    renderorder: str = ""
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    opacity: Number = 0
    offsetx: Number = 0
    offsety: Number = 0
    duration: Number = 0
    id: Count = 0
    gid: Count = 0
    firstgid: Count = 0
    tileid: Count = 0
    tilewidth: Count = 0
    tileheight: Count = 0
    tilecount: Count = 0
    columns: Count = 0
    margin: Count = 0
    spacing: Count = 0
    imagewidth: Count = 0
    imageheight: Count = 0
    hexsidelength: Count = 0
    data: str | list[Count] = ""
    tiles: list[Node] | dict[str, Node] = []
    tilesets: list[Node] = []
    layers: list[Node] = []
    chunks: list[Node] = []
    objects: list[Node] = []
    polygon: list[Node] = []
    polyline: list[Node] = []
    animation: list[Node] = []
    objectgroup: Node | None = None
    object: Node | None = None
    tileset: Node | None = None
    tileoffset: Node | None = None
