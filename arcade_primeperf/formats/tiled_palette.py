"""A Tiled map's tiles, cut and animated by arcade's loader: once each, however often they are used."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import arcade
import numpy as np
import pytiled_parser
from arcade.hitbox import RotatableHitBox
from PIL import Image

from ..media.images import cropped, texture_of
from . import placeholders
from .animated import make_tile
from .build import Art, Build
from .errors import MapError
from .tiled_staging import Stage

_FLIPS = {1 << 29: "flip_diagonally", 1 << 31: "flip_horizontally", 1 << 30: "flip_vertically"}
_HEX_TURN = 1 << 28
_ID = _HEX_TURN - 1


class Stamp(NamedTuple):
    art: Art
    size: tuple[float, float]
    offset: tuple[float, float] = (0, 0)  # y down
    alignment: str | None = None
    angle: float = 0
    model: arcade.Sprite | None = None

    def sprite(self) -> arcade.Sprite:
        sprite = make_tile(self.art, angle=self.angle)
        sprite.size = self.size
        if self.model:
            sprite.properties.update(self.model.properties)
            if self.model.hit_box.points != sprite.hit_box.points:
                points = self.model.hit_box.points
                sprite.hit_box = RotatableHitBox(points, scale=sprite.scale, angle=self.angle)
        return sprite


class Sheets(arcade.TextureCacheManager):
    """Arcade's loader gets every image from here, so it opens none itself."""

    def __init__(self, build: Build, stage: Stage) -> None:
        super().__init__()
        self.cuts: dict[object, Art] = {}  # by the first frame's pixels
        self._build, self._stage = build, stage
        self._sheets: dict[str, Art | None] = {}
        self._made: dict[tuple[str, int, int, int, int], arcade.Texture] = {}

    def sheet(self, path: Path, clear: pytiled_parser.Color | None = None) -> Art | None:
        if path.name not in self._sheets:
            name, base = self._stage.images[path.name]
            art = self._build.art(name, base=base)
            self._sheets[path.name] = self._redrawn(art, _keyed, clear) if art and clear else art
        return self._sheets[path.name]

    def _redrawn(self, art: Art, change: Any, *args: Any) -> Art:
        frames = [
            arcade.TextureKeyframe(change(each.texture, *args), each.duration) for each in art.keyframes
        ]
        self._build.spend_pixels(sum(each.texture.width * each.texture.height for each in frames))
        return Art(frames)

    def load_or_get_texture(
        self, file_path: str | Path, *, x: int = 0, y: int = 0, width: int = 0, height: int = 0, **_: Any
    ) -> arcade.Texture:
        key = Path(file_path).name, x, y, width, height
        if key not in self._made:
            art = self.sheet(Path(file_path))
            if art is None:
                art = placeholders.tile()
            elif width and height and (x, y, width, height) != (0, 0, *art.keyframes[0].texture.size):
                sheet = art.keyframes[0].texture
                box = x, y, x + min(width, sheet.width), y + min(height, sheet.height)
                art = self._redrawn(art, cropped, box)
            self._made[key] = art.keyframes[0].texture
            self.cuts[self._made[key].image_data] = art
        return self._made[key]


def _keyed(texture: arcade.Texture, clear: pytiled_parser.Color) -> arcade.Texture:
    pixels = np.array(texture.image)
    pixels[(pixels[..., :3] == clear[:3]).all(axis=-1)] = 0
    return texture_of(Image.fromarray(pixels))


def _flipped(art: Art, gid: int) -> Art:
    frames = []
    for frame in art.keyframes:
        texture = frame.texture
        for flag, flip in _FLIPS.items():
            texture = getattr(texture, flip)() if gid & flag else texture
        frames.append(arcade.TextureKeyframe(texture, max(frame.duration, 1)))
    return Art(frames)


def _tileset_of(tilesets: dict[int, pytiled_parser.Tileset], gid: int) -> pytiled_parser.Tileset | None:
    first = max((first for first in tilesets if first <= gid), default=None)
    if first is None:
        return None
    tileset, index = tilesets[first], gid - first
    if tileset.image:
        return tileset if index < tileset.tile_count else None
    tile = (tileset.tiles or {}).get(index)
    return tileset if tile and tile.image else None


def _complete(tileset: pytiled_parser.Tileset, sheets: Sheets) -> None:
    """Works out what old files leave out, and drops what would make arcade's loader print or fail."""
    if tileset.image:
        if min(tileset.tile_width, tileset.tile_height) < 1 or min(tileset.spacing, tileset.margin) < 0:
            raise MapError(f"tileset {tileset.name!r}: its tiles' size, spacing or margin is out of range")
        if tileset.transparent_color:
            sheets.sheet(tileset.image, tileset.transparent_color)
        border, gap = tileset.margin - tileset.spacing, tileset.spacing
        columns = max(((tileset.image_width or 0) - border) // (tileset.tile_width + gap), 1)
        rows = max(((tileset.image_height or 0) - border) // (tileset.tile_height + gap), 1)
        tileset.columns = tileset.columns or columns
        tileset.tile_count = tileset.tile_count or columns * rows
    for tile in (tileset.tiles or {}).values():
        frames = tile.animation or []
        tile.animation = [f for f in frames if _tileset_of({0: tileset}, f.tile_id)] or None
        if isinstance(tile.objects, pytiled_parser.ObjectLayer):
            del tile.objects.tiled_objects[:-1]  # a sprite has one hit box


def load_stamps(tiled: pytiled_parser.TiledMap, gids: Collection[int], sheets: Sheets) -> dict[int, Stamp]:
    """A gid that no tileset has is left out."""
    tilesets = dict(sorted(tiled.tilesets.items()))
    for tileset in tilesets.values():
        _complete(tileset, sheets)
    homes = {gid & _ID: home for gid in gids if (home := _tileset_of(tilesets, gid & _ID))}
    used = {id(home) for home in homes.values()}
    needed = {first: tileset for first, tileset in tilesets.items() if id(tileset) in used}
    layers = [pytiled_parser.TileLayer(name="palette", data=[list(homes)])]
    changes: dict[str, Any] = {"infinite": False, "tilesets": needed, "layers": layers}
    palette = pytiled_parser.TiledMap(**vars(tiled) | changes)
    loaded = arcade.TileMap(tiled_map=palette, lazy=True, texture_cache_manager=sheets)
    models = dict(zip(homes, loaded.sprite_lists["palette"], strict=True))
    stamps = {}
    for gid in gids:
        if (model := models.get(gid & _ID)) is None:
            continue
        tileset, angle, flips = homes[gid & _ID], 0, gid
        if tiled.orientation == "hexagonal":  # there, two of the flags are turns
            angle, flips = 60 * (gid >> 29 & 1) + 120 * (gid >> 28 & 1), gid & ~(1 << 29)
        is_animated = isinstance(model, arcade.TextureAnimationSprite)
        whole = model.animation if is_animated else sheets.cuts[model.texture.image_data]
        art = _flipped(whole, flips)
        size: tuple[float, float] = art.keyframes[0].texture.size
        if model.texture is placeholders.tile().keyframes[0].texture:
            tile = None if tileset.image else (tileset.tiles or {})[(gid & _ID) - tileset.firstgid]
            size = (tile and tile.width) or tileset.tile_width, (tile and tile.height) or tileset.tile_height
        if tileset.tile_render_size == "grid":
            size = tiled.tile_size
        offset = tileset.tile_offset or (0, 0)
        stamps[gid] = Stamp(art, size, offset, tileset.alignment, angle, model)
    return stamps
