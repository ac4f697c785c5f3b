"""Tiled maps (.tmx, .tmj, .json). Pixels, with y down."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import arcade
import pytiled_parser
from arcade.math import rotate_point
from arcade.types import Color
from pytiled_parser import tiled_object

from . import placeholders
from .animated import make_tile
from .build import Build, clamp, coordinate
from .documents import Document
from .errors import TILES, at
from .tiled_layout import Layout
from .tiled_objects import add_object, add_token, is_called_secret, role_of
from .tiled_palette import Sheets, Stamp, load_stamps
from .tiled_staging import Stage


class Placed(NamedTuple):
    """A layer, with what it takes from the groups that it is in."""

    layer: pytiled_parser.Layer
    offset: tuple[float, float] = (0, 0)
    tint: tuple[float, ...] = (255, 255, 255, 255)
    visible: bool = True
    labels: tuple[object, ...] = ()  # the classes and names of those groups, and its own

    def paint(self, sprite: arcade.Sprite, x: float, y: float) -> None:
        sprite.position = coordinate("x", x + self.offset[0]), coordinate("y", y - self.offset[1])
        sprite.color = Color(*map(round, self.tint))
        sprite.visible = self.visible and not sprite.properties.get("hidden")


def _is_visible(part: pytiled_parser.Layer | tiled_object.TiledObject) -> bool:
    return bool(part.visible) and not (part.properties or {}).get("hidden")


def _flatten(layers: Iterable[pytiled_parser.Layer], parent: Placed | None = None) -> Iterator[Placed]:
    for layer in layers:
        _, (x, y), tint, visible, labels = parent or Placed(layer)
        with at(f"layer {layer.name!r}"):
            own = [channel / 255 for channel in layer.tint_color or (255,) * 4]
            own[3] *= clamp(coordinate("opacity", layer.opacity))
            offset = x + coordinate("offsetx", layer.offset[0]), y + coordinate("offsety", layer.offset[1])
        tint = tuple(first * second for first, second in zip(tint, own, strict=True))
        visible = visible and _is_visible(layer) and tint[3] > 0
        placed = Placed(layer, offset, tint, visible, (*labels, layer.class_, layer.name))
        if isinstance(layer, pytiled_parser.LayerGroup):
            yield from _flatten(layer.layers or (), placed)
        else:
            yield placed


def _cells(layer: pytiled_parser.Layer) -> Iterator[tuple[int, int, int]]:
    """Column, row and gid of each tile."""
    if isinstance(layer, pytiled_parser.TileLayer):
        blocks = [(chunk.coordinates, chunk.data) for chunk in layer.chunks or ()]
        for (left, top), rows in blocks or [(pytiled_parser.OrderedPair(0, 0), layer.data or [])]:
            for row, gids in enumerate(rows, int(top)):
                yield from ((column, row, gid) for column, gid in enumerate(gids, int(left)) if gid)


def _objects(layer: pytiled_parser.Layer) -> list[tiled_object.TiledObject]:
    return layer.tiled_objects if isinstance(layer, pytiled_parser.ObjectLayer) else []


def read_tiled(build: Build, document: Document) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        stage = Stage(build, Path(scratch))
        tiled = stage.parse(document)
        layers, sheets = list(_flatten(tiled.layers)), Sheets(build, stage)
        gids = [gid for placed in layers for *_, gid in _cells(placed.layer)]
        images = (item for placed in layers for item in _objects(placed.layer))
        gids += [item.gid for item in images if isinstance(item, tiled_object.Tile)]
        TILES.check(len(gids))
        build.progress(0.2, "Cutting tiles")
        with at("tilesets"):
            stamps = load_stamps(tiled, dict.fromkeys(gids), sheets)
    layout = Layout(tiled, (cell[:2] for placed in layers for cell in _cells(placed.layer)))
    build.set_extent(*layout.size, min(tiled.tile_size))
    build.table.grid = layout.grid()
    if tiled.background_color:
        build.add_cover(None, layout.size, tiled.background_color)
    with at("the map's properties"):
        build.table.darkness = (tiled.properties or {}).get("darkness", 0)  # type: ignore[assignment]

    if unknown := set(gids) - stamps.keys():
        build.missing[f"{len(unknown)} tiles that are in no tileset"] = None
        stamps |= dict.fromkeys(unknown, Stamp(placeholders.tile(), tiled.tile_size))
    for index, placed in enumerate(layers):
        build.progress(0.4 + 0.6 * index / len(layers), "Placing tiles")
        with at(f"layer {placed.layer.name!r}"):
            _add_image(build, placed, layout, sheets)
            _add_tiles(build, placed, layout, stamps)
            _add_objects(build, placed, layout, stamps)


def _add_image(build: Build, placed: Placed, layout: Layout, sheets: Sheets) -> None:
    layer = placed.layer
    if isinstance(layer, pytiled_parser.ImageLayer):
        art = sheets.sheet(layer.image, layer.transparent_color)
        sprite = make_tile(art or placeholders.tile())
        if art is None:
            sprite.size = layout.size
        placed.paint(sprite, *layout.world(sprite.width / 2, sprite.height / 2))
        build.table.tiles.append(sprite)


def _add_tiles(build: Build, placed: Placed, layout: Layout, stamps: dict[int, Stamp]) -> None:
    for column, row, gid in sorted(_cells(placed.layer), key=layout.drawing_order):
        stamp, (left, bottom) = stamps[gid], layout.corner(column, row)
        x, y = left + stamp.offset[0] + stamp.size[0] / 2, bottom + stamp.offset[1] - stamp.size[1] / 2
        sprite = stamp.sprite()
        placed.paint(sprite, *layout.world(x, y))
        sprite.properties["layer"] = placed.layer.name
        build.table.tiles.append(sprite)


def _add_objects(build: Build, placed: Placed, layout: Layout, stamps: dict[int, Stamp]) -> None:
    items = _objects(placed.layer)
    for item in items:
        with at(f"object {item.id}"):
            for name, value in zip("xy", item.coordinates, strict=True):
                coordinate(name, value)
            for name, value in zip(("width", "height", "rotation"), (*item.size, item.rotation), strict=True):
                coordinate(name, value)
    if getattr(placed.layer, "draw_order", None) == "topdown":
        images = [item for item in items if isinstance(item, tiled_object.Tile)]
        shapes = [item for item in items if not isinstance(item, tiled_object.Tile)]
        items = [*shapes, *sorted(images, key=lambda item: layout.project(*item.coordinates)[1])]

    def world(x: float, y: float) -> tuple[float, float]:
        x, y = layout.world(*layout.project(x, y))
        return coordinate("x", x + placed.offset[0]), coordinate("y", y - placed.offset[1])

    for item in items:
        with at(f"object {item.id}"):
            role = role_of(item, placed.layer)
            hidden = not (placed.visible and _is_visible(item)) or is_called_secret(item, placed.labels)
            if not isinstance(item, tiled_object.Tile):
                add_object(build, item, role, world, hidden)
                if role is None and isinstance(item, tiled_object.Polyline):
                    build.unused_layers[repr(placed.layer.name)] = None
                continue
            stamp = stamps[item.gid]
            sprite = _picture(item, stamp, placed, layout)
            hidden = hidden or not sprite.visible
            if role == "token":
                add_token(build, item, stamp.art, sprite, hidden)
                continue
            build.table.tiles.append(sprite)
            if role in ("light", "note"):  # a torch's image, say
                sprite.visible = not hidden
                add_object(build, item, role, partial(_middle_of, sprite), hidden)


def _middle_of(sprite: arcade.Sprite, x: float, y: float) -> tuple[float, float]:
    return sprite.position


def _picture(item: tiled_object.Tile, stamp: Stamp, placed: Placed, layout: Layout) -> arcade.Sprite:
    sprite = stamp.sprite()
    sprite.size = item.size[0] or stamp.size[0], item.size[1] or stamp.size[1]
    usual = "bottom" if layout.is_isometric else "bottomleft"
    alignment = usual if stamp.alignment in (None, "unspecified") else stamp.alignment or usual
    across = (("left" in alignment) - ("right" in alignment)) * sprite.width / 2 + stamp.offset[0]
    up = (("bottom" in alignment) - ("top" in alignment)) * sprite.height / 2 - stamp.offset[1]
    x, y = layout.world(*layout.project(*item.coordinates))
    sprite.properties.update(item.properties or {}, name=item.name, layer=placed.layer.name)
    placed.paint(sprite, *rotate_point(x + across, y + up, x, y, item.rotation))
    sprite.angle, sprite.visible = item.rotation, sprite.visible and _is_visible(item)
    return sprite
