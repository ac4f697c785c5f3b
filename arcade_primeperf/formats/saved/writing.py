"""Saves a table."""

import zipfile
from enum import Enum
from inspect import isfunction
from pathlib import Path
from typing import Any
from uuid import uuid4

import arcade
import msgspec

from ..._compat.sprites import own_atlas
from ..._compat.textures import AtlasWatch
from ...files import replacing
from ...scene.icon_names import ICONS
from ...scene.saveable import name_of
from ...scene.state import Stateful, attributes_of, blank, own_data, state_of
from ...tabletop import Tabletop
from ..errors import FILE_BYTES, MapError, at
from . import values
from .packing import Packer
from .schema import (
    DOCUMENT,
    FORMAT,
    OBJECTS,
    VERSION,
    Document,
    ObjectRecord,
    check_document,
    class_name,
    classes,
    is_plain,
)
from .values import UnsaveableError

_ROOM_FOR_HEADERS = 200  # bytes, for each file in the archive
_NONE = object()


class _Writer:
    def __init__(self) -> None:
        self.packer = Packer()
        self._things: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._defaults: dict[str, dict[str, Any]] = {}  # by class: the plain values of its first object
        self._game_icons = {name: texture for name, texture in ICONS.items() if texture}
        self._checked: set[type] = set()
        self._icons: dict[str, int] = {}

    def document(self, table: Tabletop) -> Document:
        try:
            self._reference(table)
        except UnsaveableError as error:
            raise MapError(error) from None
        objects = [self._record(thing) for thing in self._things]  # which grows meanwhile
        OBJECTS.check(len(objects))
        (packer := self.packer).finish()
        defaults = {
            kind: {name: self._attribute(value) for name, value in plain.items()}
            for kind, plain in self._defaults.items()
            if plain
        }
        art = packer.animations, packer.textures, packer.images, packer.videos
        return Document(FORMAT, VERSION, objects, defaults, self._icons, *art)

    def _record(self, thing: Any) -> ObjectRecord:
        if isinstance(thing, arcade.Sprite) and thing.guid is None:
            thing.guid = uuid4().hex
        if isinstance(thing, arcade.SpriteList) and (atlas := own_atlas(thing)):
            self.packer.watches[AtlasWatch.of(atlas)] = None
        kind = str(class_name(type(thing)))
        record = ObjectRecord(kind, None if classes()[kind] is type(thing) else name_of(type(thing)), {})
        described, state, name = attributes_of(thing), state_of(thing), ""
        defaults = self._defaults.get(kind, {})
        try:
            for name, value in state.items():
                usual = defaults.get(name, _NONE)
                if type(usual) is not type(value) or usual != value:
                    described[name].check(value)  # or the file would not load
                    record.attributes[name] = self._attribute(value)
            name = "__dict__"
            own = own_data(thing)
            record.data = (
                None if type(own) is dict and not own and not _has_hook(thing) else self._encode(own)
            )
        except (UnsaveableError, TypeError, ValueError) as error:
            place = name + getattr(error, "place", "")
            raise MapError(f"{_called(thing)}: {place}: {error}") from error
        if kind not in self._defaults:
            plain = self._defaults[kind] = {name: value for name, value in state.items() if is_plain(value)}
            plain.pop("guid", None)
            record.attributes = {
                name: value for name, value in record.attributes.items() if name not in plain
            }
        return record

    def _attribute(self, value: Any) -> Any:
        encoded = self._encode(tuple(value) if type(value) is arcade.types.Color else value)
        if self._game_icons:
            self._pack_icons(encoded)
        return encoded

    def _pack_icons(self, encoded: Any) -> None:
        if isinstance(encoded, (list, dict)):
            for each in encoded.values() if isinstance(encoded, dict) else encoded:
                self._pack_icons(each)
        elif isinstance(encoded, str) and encoded in self._game_icons:
            self._icons[encoded] = self.packer.texture(self._game_icons[encoded], self._encode)

    def _encode(self, value: Any) -> Any:
        return values.encode(value, self._reference)

    def _reference(self, value: Any) -> dict[str, Any]:
        if (number := self._numbers.get(id(value))) is not None:
            return {"$object": number}
        if isinstance(value, arcade.Texture):
            return {"$texture": self.packer.texture(value, self._encode)}
        if isinstance(value, arcade.TextureAnimation):
            return {"$animation": self.packer.animation(value, self._encode)}
        if isfunction(value):
            return {"$function": _registered(value)}
        if isinstance(value, Enum):
            if value.name not in type(value).__members__:
                raise UnsaveableError(f"{value!r} is not one member of its enum")
            return {"$enum": [_registered(type(value)), value.name]}
        if (kind := class_name(type(value))) is None:
            raise UnsaveableError(f"a {type(value).__qualname__} cannot be saved")
        if classes()[kind] is not type(value) or kind in ("object", "Layer"):
            self._check_class(type(value))
        self._numbers[id(value)] = len(self._things)
        self._things.append(value)
        return {"$object": self._numbers[id(value)]}

    def _check_class(self, cls: type) -> None:
        if cls not in self._checked:
            _registered(cls)
            try:
                blank(cls)
            except (AttributeError, TypeError) as error:
                raise UnsaveableError(
                    f"a {cls.__name__} could not be loaded without its __init__: {error}"
                ) from error
            self._checked.add(cls)


def _has_hook(thing: Any) -> bool:
    """Whether a game's `__setstate__` is waiting for its call."""
    hook = getattr(type(thing), "__setstate__", None)
    return hook is not None and hook is not Stateful.__setstate__


def _registered(thing: Any) -> str:
    if (name := name_of(thing)) is None:
        what = f"the function {thing.__qualname__}" if isfunction(thing) else f"a {thing.__qualname__}"
        raise UnsaveableError(
            f"{what} cannot be saved; if it is the game's own, register it with pp.saveable"
        )
    return name


def _called(thing: Any) -> str:
    label = vars(thing).get("name") or vars(thing).get("text") if hasattr(thing, "__dict__") else None
    place = f" at ({thing.center_x:g}, {thing.center_y:g})" if isinstance(thing, arcade.BasicSprite) else ""
    return type(thing).__name__ + (f" {label!r}" if isinstance(label, str) else "") + place


def write_table(table: Tabletop, path: Path) -> None:
    table._catch_up()
    with at(f"{path} was not saved"):
        writer = _Writer()
        text, files = msgspec.json.encode(writer.document(table)), writer.packer.files
        check_document(text)
        FILE_BYTES.check(sum(len(data) + _ROOM_FOR_HEADERS for data in (text, *files)))
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        # A bare entry has no date, so the same table gives the same bytes.
        archive.writestr(zipfile.ZipInfo(DOCUMENT), text, zipfile.ZIP_DEFLATED, 1)
        for data, name in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
