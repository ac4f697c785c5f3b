"""Reads a saved table. A name in the file is only ever looked up among classes that are already known."""

from enum import Enum
from inspect import isfunction
from typing import Any

import arcade

from ...scene.icon_names import ICONS
from ...scene.saveable import by_name
from ...scene.state import attributes_of, blank, fill, kind_of
from ...tabletop import Tabletop
from ..build import Build
from ..errors import Limit, MapError, at, one_line
from . import values
from .archive import Archive
from .schema import Document, ObjectRecord, classes, is_plain
from .stand_ins import stand_in_class, stand_in_function, stand_in_member
from .unpacking import Art, numbered

_UNREGISTERED = Limit(200, "classes and functions that are not registered")


class _Reader:
    def __init__(self, build: Build, archive: Archive) -> None:
        self._build, self._document = build, archive.document()
        _check_names(self._document)
        self._art = Art(build, archive, self._document)

    def table(self) -> Tabletop:
        icons = self._art.new_icons(self._document.icons)
        ICONS.update(icons)
        try:
            return self._objects()
        except BaseException:
            for name in icons:
                del ICONS[name]
            raise

    def _objects(self) -> Tabletop:
        document = self._document
        self._build.progress(0.7, "Setting the table")
        self._things = things = [blank(self._class(record)) for record in document.objects]
        with at("textures"):
            for texture, record in zip(self._art.textures, document.textures, strict=True):
                texture.properties.update(self._decode(record.properties) or {})
        with at("defaults"):
            self._defaults = {kind: self._decode_each(usual) for kind, usual in document.defaults.items()}
            if not all(is_plain(value) for usual in self._defaults.values() for value in usual.values()):
                raise MapError("each must be a number, a string or a short array of those")
        # Parts before their owners, then lists, so that they take in finished sprites, and then the table.
        for number in sorted(
            range(len(things)), key=lambda n: (n == 0, isinstance(things[n], arcade.SpriteList), -n)
        ):
            self._fill(number)
        table: Tabletop = things[0]
        return table

    def _fill(self, number: int) -> None:
        thing, record = self._things[number], self._document.objects[number]
        try:
            state = self._defaults.get(record.kind, {}) | self._decode_each(record.attributes)
            described = attributes_of(thing).keys()
            if unknown := state.keys() - described:
                raise MapError(f"{min(unknown)!r} is no attribute, unless of a later release")
            if missing := described - state.keys() - kind_of(type(thing)).blank_state.keys():
                raise MapError(f"it has no {min(missing)}")
            fill(thing, state, self._decode(record.data))
        except (ValueError, TypeError, ArithmeticError, LookupError, AttributeError) as error:
            raise MapError(f"objects[{number}], a {record.subclass or record.kind}: {error}") from error

    def _class(self, record: ObjectRecord) -> type:
        base = classes()[record.kind]
        if record.subclass is None:
            return base
        if (cls := self._registered(record.subclass)) is None:
            return stand_in_class(record.subclass, kind_of(base).base)
        if not isinstance(cls, type) or not issubclass(cls, kind_of(base).base) or issubclass(cls, Enum):
            raise MapError(
                f"{one_line(record.subclass)} was saved as a kind of {record.kind}, and is not one"
            )
        return cls

    def _registered(self, name: Any) -> Any:
        if not isinstance(name, str):
            raise MapError(f"{name!r} is not a name")
        if (found := by_name(name)) is None:
            self._build.unregistered[name] = None
            _UNREGISTERED.check(len(self._build.unregistered))
        return found

    def _decode(self, value: Any) -> Any:
        return values.decode(value, self._reference)

    def _decode_each(self, attributes: dict[str, Any]) -> dict[str, Any]:
        return {name: values.decode(value, self._reference) for name, value in attributes.items()}

    def _reference(self, tag: str, value: Any) -> Any:
        if tag == "$object":
            return numbered(self._things, value, "object")
        if tag == "$texture":
            return numbered(self._art.textures, value, "texture")
        if tag == "$animation":
            return numbered(self._art.animations, value, "animation")
        if tag == "$function":
            if not isfunction(function := self._registered(value) or stand_in_function(value)):
                raise MapError(f"{value} was saved as a function, and is not one")
            return function
        if tag == "$enum":
            name, member = value
            if (kind := self._registered(name)) is None:
                return stand_in_member(name, member)
            if member not in getattr(kind, "__members__", ()):
                raise MapError(f"{name} has no member {member!r}")
            return kind[member]
        raise MapError(f"{tag!r} is no kind of value, unless of a later release")


def _check_names(document: Document) -> None:
    """Before any art is decoded, so that the refusal is quick."""
    if not document.objects or document.objects[0].kind != "Tabletop":
        raise MapError("objects[0] must be a Tabletop")
    for number, record in enumerate(document.objects):
        if record.kind not in classes() or (record.kind in ("object", "Layer") and record.subclass is None):
            raise MapError(f"objects[{number}]: {record.kind!r} is no class, unless of a later release")


def read_table(build: Build) -> None:
    try:
        archive = Archive(build.path)
    except OSError as error:
        raise MapError(error.strerror) from error
    build.table = table = _Reader(build, archive).table()
    build.cell = table.grid.size if table.grid else table.tokens.cell_size or build.cell
    build.progress(1.0, "Done")
