"""Tiled's objects, filled in with what they inherit from their templates and their tiles."""

from pathlib import Path
from typing import NamedTuple

from .build import Build
from .documents import convert, read_document
from .errors import MapError, at
from .tiled_layers import ID_BITS
from .tiled_palette import Palette, Stamp, Tilesets
from .tiled_schema import Fields, Object, Template
from .tiled_xml import parse

# An object that has one field of a group takes none of that group from its template.
_GROUPS = {"type", "class"}, {"point", "ellipse", "capsule", "polygon", "polyline", "text"}
_NOT_INHERITED = {"id", "x", "y", "properties"}


class Item(NamedTuple):
    """An object, with all that it inherits."""

    shape: Object
    class_: str
    properties: Fields
    stamp: Stamp | None


class _Model(NamedTuple):
    fields: Fields
    properties: Fields
    palette: Palette


class Templates:
    def __init__(self, build: Build, tilesets: Tilesets, palette: Palette) -> None:
        self._folders, self._tilesets = build.folders, tilesets
        self._blank = _Model({}, {}, palette)
        self._models: dict[str | Path, _Model] = {}  # by each spelling of its name, and by its file

    def item(self, own: Fields) -> Item:
        model = self._model(str(own["template"])) if "template" in own else self._blank
        replaced = _NOT_INHERITED.union(*(group for group in _GROUPS if group & own.keys()))
        shape = convert({key: model.fields[key] for key in model.fields.keys() - replaced} | own, Object)
        palette, stamp = (self._blank if "gid" in own else model).palette, None
        if shape.gid & ID_BITS:
            stamp = palette.stamp(shape.gid, (shape.width, shape.height))
        of_tile = stamp.properties if stamp else {}
        class_ = shape.type or shape.class_ or str(of_tile.get("class", ""))
        return Item(shape, class_, of_tile | model.properties | shape.custom(), stamp)

    def _model(self, name: str) -> _Model:
        if name not in self._models:
            with at(name):
                if (path := self._folders.find(name, self._folders.own)) is None:
                    raise MapError("this template is not in the map's folder or the data folder")
                if path not in self._models:
                    self._models[path] = self._read(path)
            self._models[name] = self._models[path]
        return self._models[name]

    def _read(self, path: Path) -> _Model:
        template = parse(read_document(path), Template)
        palette = self._tilesets.palette(filter(None, [template.tileset]), path.parent)
        return _Model(template.object, convert(template.object, Object).custom(), palette)
