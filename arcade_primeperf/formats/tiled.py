"""Tiled maps (.tmx, .tmj, .json)."""

from typing import cast

import arcade
import numpy as np
from arcade.types import Color

from ..geometry.arrays import Array
from . import placeholders
from .animated import make_tile
from .build import Build, coordinate
from .documents import Document
from .errors import TILES, at
from .tiled_images import Images
from .tiled_layers import Placed, flatten, read_cells
from .tiled_layout import Layout
from .tiled_objects import Placing, add_border
from .tiled_palette import Palette, Tilesets
from .tiled_schema import Map, color_of
from .tiled_templates import Templates
from .tiled_xml import parse


def read_tiled(build: Build, document: Document) -> None:
    tiled = parse(document, Map)
    layers, images = list(flatten(tiled.layers)), Images(build)
    cells = read_cells(tiled, (placed.layer for placed in layers))
    layout = Layout(tiled, np.concatenate(cells) if cells else None)
    build.set_extent(*layout.size, min(tiled.tilewidth, tiled.tileheight))
    build.table.grid = layout.grid()
    if tiled.backgroundcolor:
        with at("backgroundcolor"):
            _add_background(build, layout, color_of(tiled.backgroundcolor))
    with at("the map's properties"):
        build.table.darkness = tiled.custom().get("darkness") or 0

    build.progress(0.1, "Reading tilesets")
    tilesets = Tilesets(build, tiled, images)
    palette = tilesets.palette(tiled.tilesets, build.folders.own)
    templates = Templates(build, tilesets, palette)
    for index, (placed, own_cells) in enumerate(zip(layers, cells, strict=True)):
        build.progress(0.2 + 0.8 * index / len(layers), "Placing tiles")
        if placed.mode != "normal":
            build.blended_layers[repr(placed.layer.name)] = None
        with at(f"layer {placed.layer.name!r}"):
            if placed.layer.image:
                _add_image(build, layout, placed, images)
            if len(own_cells):
                add_border(build, layout, placed, own_cells)
                _add_tiles(build, layout, placed, own_cells, palette)
            _add_objects(build, layout, placed, templates)
    if unknown := tilesets.count_unknown():
        build.missing[f"{unknown} tiles that are in no tileset"] = None


def _add_background(build: Build, layout: Layout, color: Color) -> None:
    build.add_cover(None, layout.size, color)
    cast(arcade.Sprite, build.table.tiles[-1]).properties["layer"] = ""


def _add_image(build: Build, layout: Layout, placed: Placed, images: Images) -> None:
    layer, (width, height) = placed.layer, layout.size
    left, top = layout.world(0, 0, placed.offset)
    if art := images.load(layer.image, build.folders.own, layer.transparentcolor):
        lengths = width if layer.repeatx else None, height if layer.repeaty else None
        pieces = images.copies(art, (left, height - top), *lengths)
        sprites = [make_tile(piece, center_x=x, center_y=height - y) for piece, (x, y) in pieces]
    else:
        sprites = [make_tile(placeholders.tile(), center_x=left + width / 2, center_y=top - height / 2)]
        sprites[0].size = width, height
    for sprite in sprites:
        for name, value in zip("xy", sprite.position, strict=True):
            coordinate(name, value)
        sprite.color, sprite.visible = placed.color(), placed.visible
        sprite.properties.update(placed.properties, layer=layer.name)
    build.table.tiles.extend(sprites)


def _add_tiles(build: Build, layout: Layout, placed: Placed, cells: Array, palette: Palette) -> None:
    TILES.check(len(build.table.tiles) + len(cells))
    columns, rows, gids = layout.in_drawing_order(cells).T
    lefts, bottoms = layout.world(*layout.corner(columns, rows), placed.offset)
    coordinate("a tile's distance from zero", np.abs([lefts, bottoms]).max().item())
    stamps = {gid: palette.stamp(gid) for gid in np.unique(gids).tolist()}
    color, own = placed.color(), {"layer": placed.layer.name}
    for left, bottom, gid in zip(lefts.tolist(), bottoms.tolist(), gids.tolist(), strict=True):
        stamp = stamps[gid]
        (width, height), (x, y) = stamp.box, stamp.shift
        sprite = stamp.sprite(left + width / 2 + x, bottom + height / 2 - y)
        sprite.color, sprite.properties = color, stamp.properties | own
        sprite.visible = placed.visible and not stamp.properties.get("hidden")
        build.table.tiles.append(sprite)


def _add_objects(build: Build, layout: Layout, placed: Placed, templates: Templates) -> None:
    items = []
    for fields in placed.layer.objects:
        with at(f"object {fields.get('id', 0)}"):
            items.append(templates.item(fields))
    if placed.layer.draworder == "topdown":  # which concerns only those that have an image
        items.sort(key=lambda item: layout.project(item.shape.x, item.shape.y)[1] if item.stamp else -np.inf)
    for item in items:
        with at(f"object {item.shape.id}"):
            Placing(build, layout, placed, item).add()
