"""A Tiled map's tilesets. Each tile is cut, flipped and animated once, however often it is used."""

from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import arcade

from ..media.images import FRAMES
from . import placeholders
from .animated import make_tile
from .build import Art, Build, Point, coordinate
from .documents import convert, read_document
from .errors import MapError, at
from .tiled_images import Images, size_of
from .tiled_layers import ID_BITS
from .tiled_layout import Layout, outline
from .tiled_schema import Fields, Map, Object, Tile, Tileset
from .tiled_xml import parse

_HORIZONTAL, _VERTICAL, _DIAGONAL, _THIRD_TURN = 1 << 31, 1 << 30, 1 << 29, 1 << 28
_FLIPS = {_DIAGONAL: "flip_diagonally", _HORIZONTAL: "flip_horizontally", _VERTICAL: "flip_vertically"}
_FOREVER = 2**40  # milliseconds; Tiled stays on a frame that has no duration


class Picture(NamedTuple):
    art: Art
    size: Point  # which a placeholder's pixels do not tell


class Stamp(NamedTuple):
    """A tile, ready to be drawn in a box."""

    art: Art
    scale: Point
    angle: float
    box: Point
    shift: Point  # of the image's centre from the box's, with y down
    alignment: str
    properties: Fields

    def sprite(self, x: float, y: float, angle: float = 0) -> arcade.Sprite:
        return make_tile(self.art, scale=self.scale, center_x=x, center_y=y, angle=self.angle + angle)


class Tiles:
    """The tiles of one tileset."""

    def __init__(self, tiled: Map, tileset: Tileset, base: Path, images: Images) -> None:
        if tileset.image and not (tileset.tilewidth and tileset.tileheight):
            raise MapError(f"tileset {tileset.name!r}: tilewidth and tileheight must be at least 1")
        self._tiled, self._set, self._base, self._images = tiled, tileset, base, images
        tiles = tileset.tiles
        self._tiles = tiles if isinstance(tiles, dict) else {tile.id: tile for tile in tiles}
        self._stamps: dict[tuple[int, Point | None], Stamp] = {}
        self._art: dict[tuple[int, tuple[Point, ...]], Art] = {}
        self.unknown: set[int] = set()

    def stamp(self, gid: int, box: Point | None) -> Stamp:
        """For a `gid` that counts from 0, in a cell or else in an object's `box`."""
        if (gid, box) not in self._stamps:
            with at(f"tileset {self._set.name!r}: tile {gid & ID_BITS}"):
                self._stamps[gid, box] = self._stamp(gid, box)
        return self._stamps[gid, box]

    def _picture(self, index: int) -> Picture | None:
        tileset, tile = self._set, self._tiles.get(index)
        width, height = tileset.tilewidth, tileset.tileheight
        if tileset.image:
            if not (art := self._images.load(tileset.image, self._base, tileset.transparentcolor)):
                return self._placeholder(width, height)
            # As in Tiled, the image tells how many tiles there are, whatever the file says.
            xs = range(tileset.margin, size_of(art)[0] - width + 1, width + tileset.spacing)
            ys = range(tileset.margin, size_of(art)[1] - height + 1, height + tileset.spacing)
            if index >= len(xs) * len(ys):
                return None
            x, y = xs[index % len(xs)], ys[index // len(xs)]
        elif tile and tile.image:
            if not (art := self._images.load(tile.image, self._base, tile.transparentcolor)):
                return self._placeholder(
                    tile.width or tile.imagewidth or width, tile.height or tile.imageheight or height
                )
            x, y, (right, bottom) = tile.x, tile.y, size_of(art)
            width, height = min(tile.width or right, right - x), min(tile.height or bottom, bottom - y)
            if min(width, height) < 1:
                return None
        else:
            return None
        return Picture(self._images.cut(art, (x, y, x + width, y + height)), (width, height))

    def _placeholder(self, width: int = 0, height: int = 0) -> Picture:
        return Picture(
            placeholders.tile(), (width or self._tiled.tilewidth, height or self._tiled.tileheight)
        )

    def _frames(self, tile: Tile) -> list[tuple[Picture, int]]:
        FRAMES.check(len(tile.animation))
        frames = ((self._picture(frame.tileid), frame.duration or _FOREVER) for frame in tile.animation)
        return [(picture, duration) for picture, duration in frames if picture]

    def _scale(self, size: Point, box: Point) -> Point:
        across, down = box[0] / size[0], box[1] / size[1]
        return (across, down) if self._set.fillmode == "stretch" else (min(across, down),) * 2

    def _stamp(self, gid: int, box: Point | None) -> Stamp:
        tiled, tileset, index = self._tiled, self._set, gid & ID_BITS
        tile, angle = self._tiles.get(index) or Tile(), 0
        if not (own := self._picture(index)):
            self.unknown.add(index)
            own = self._placeholder()
        if tiled.orientation == "hexagonal":  # there, two of the flags are turns
            angle, gid = 60 * bool(gid & _DIAGONAL) + 120 * bool(gid & _THIRD_TURN), gid & ~_DIAGONAL
        if box is None:
            box = (tiled.tilewidth, tiled.tileheight) if tileset.tilerendersize == "grid" else own.size
        width, height = box = round(box[0], 6) or own.size[0], round(box[1], 6) or own.size[1]
        frames, scale = self._frames(tile), self._scale(own.size, box)
        across, down = self._scale(frames[0][0].size, box) if frames else scale
        x, y = tileset.tileoffset.x * across, tileset.tileoffset.y * down
        x, y = coordinate("tileoffset", x), coordinate("tileoffset", y)
        art = self._animated(tile, own, frames, gid, box)
        if gid & _DIAGONAL:  # the sides swap, and the bottom left corner stays
            x, y, scale = x + (height - width) / 2, y + (height - width) / 2, scale[::-1]
        properties = tileset.tileproperties.get(index, {}) | tile.custom() | {"tile_id": index}
        if class_ := tile.type or tile.class_:
            properties["class"] = class_
        return Stamp(art, scale, angle, box, (x, y), tileset.objectalignment, properties)

    def _animated(
        self, tile: Tile, own: Picture, frames: list[tuple[Picture, int]], gid: int, box: Point
    ) -> Art:
        """Tiled fits each frame into the box, but a sprite has one scale. So frames get sizes to suit it."""
        if frames:
            textures = [(picture.art.keyframes[0].texture, duration) for picture, duration in frames]
        else:
            textures = [(frame.texture, frame.duration) for frame in own.art.keyframes]
        sizes = (own.size,) * len(textures)
        if frames and self._set.fillmode != "stretch":
            zooms = (self._scale(each.size, box)[0] / self._scale(own.size, box)[0] for each, _ in frames)
            sizes = tuple(
                (each.size[0] * zoom, each.size[1] * zoom)
                for (each, _), zoom in zip(frames, zooms, strict=True)
            )
        if not (frames or tile.objectgroup or gid > ID_BITS or own.size != size_of(own.art)):
            return own.art
        if (gid, sizes) not in self._art:
            hit_box, keyframes = self._hit_box(tile, own.size), []
            for (source, duration), size in zip(textures, sizes, strict=True):
                texture = arcade.Texture(source.image_data, hit_box_points=hit_box)
                texture.size = size  # type: ignore[assignment]
                for flag, flip in _FLIPS.items():
                    texture = getattr(texture, flip)() if gid & flag else texture
                keyframes.append(arcade.TextureKeyframe(texture, duration))
            self._art[gid, sizes] = Art(keyframes)
        return self._art[gid, sizes]

    def _hit_box(self, tile: Tile, size: Point) -> tuple[Point, ...]:
        """A sprite has one, so it is the last collision shape that has an area, or else the whole tile."""
        (width, height), grid, top = size, self._set.grid, 0.0
        shapes = [convert(fields, Object) for fields in tile.objectgroup.objects] if tile.objectgroup else []
        cell = Map(width=1, height=1, tilewidth=grid.width or 1, tileheight=grid.height or 1)
        if grid.orientation == "isometric":
            cell.orientation, top = "isometric", height - grid.height
        layout = Layout(cell)
        for shape in reversed(shapes):
            points = dict.fromkeys(layout.place(shape, *point) for point in outline(shape))
            if len(points) > 2:
                return tuple((x - width / 2, height / 2 - y - top) for x, y in points)
        return tuple((x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


class Palette:
    """What the gids of one file mean. A template numbers its tiles in its own way."""

    def __init__(self, tilesets: dict[int, Tiles]) -> None:
        self._tilesets, self._firsts = tilesets, sorted(tilesets)

    def stamp(self, gid: int, box: Point | None = None) -> Stamp:
        first = self._firsts[bisect_right(self._firsts, gid & ID_BITS) - 1]
        return self._tilesets[first].stamp(gid - first, box)


class Tilesets:
    """Opens each tileset once, for the map and for its templates."""

    def __init__(self, build: Build, tiled: Map, images: Images) -> None:
        self._build, self._tiled, self._images = build, tiled, images
        self._all: list[Tiles] = []
        self._files: dict[Path, Tiles] = {}
        self._empty = self._open(Tileset(), build.folders.own)

    def palette(self, tilesets: Iterable[Tileset], base: Path) -> Palette:
        return Palette({0: self._empty} | {each.firstgid: self._find(each, base) for each in tilesets})

    def count_unknown(self) -> int:
        """The tiles that were asked for, and that no tileset has."""
        return sum(len(tiles.unknown) for tiles in self._all)

    def _open(self, tileset: Tileset, base: Path) -> Tiles:
        self._all.append(tiles := Tiles(self._tiled, tileset, base, self._images))
        return tiles

    def _find(self, tileset: Tileset, base: Path) -> Tiles:
        if not (name := tileset.source):
            return self._open(tileset, base)
        if (path := self._build.folders.find(name, base)) is None:
            self._build.missing[name] = None
            return self._empty
        if path not in self._files:
            with at(name):
                self._files[path] = self._open(parse(read_document(path), Tileset), path.parent)
        return self._files[path]
