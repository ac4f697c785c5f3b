"""What lies flat in a Foundry scene: its levels' images, its tiles and its drawings, stacked by height."""

import math
from typing import NamedTuple

import arcade

from . import foundry_schema as schema
from . import placeholders
from .animated import make_roof, make_tile
from .build import Art, Build, hex_color
from .errors import at
from .foundry_drawings import pictures_of
from .foundry_layout import Layout
from .foundry_objects import dress, identified, pin
from .tile_layer import TileLayer

_BACKGROUND, _FOREGROUND, _TILE, _DRAWING = range(4)  # their order at one height
_HIDDEN_ALPHA = 128


class _Place(NamedTuple):
    """In the stack."""

    height: float
    level: int
    kind: int
    sort: float = 0


class Scenery:
    """Of one level, over the lower ones that it shows."""

    def __init__(self, build: Build, scene: schema.Scene, level: schema.Level, layout: Layout) -> None:
        self._build, self._scene, self._level, self._layout = build, scene, level, layout
        rising = sorted(scene.levels or [level], key=lambda each: each.elevation.bottom)
        self._lower = [each for each in rising[: rising.index(level)] if each.id in level.visibility.levels]
        self._own = len(self._lower)
        usual = math.inf if scene.levels else 4 * layout.cell / layout.per_unit
        self._ceiling = usual if level.elevation.top is None else level.elevation.top
        self._ground: list[tuple[_Place, arcade.Sprite]] = []
        self._roofs: list[tuple[_Place, arcade.Sprite]] = []

    def add_to_table(self, background: Art | None) -> None:
        build, level = self._build, self._level
        if background:
            place = _Place(level.elevation.bottom, self._own, _BACKGROUND)
            self._ground.append((place, self._spread(make_tile(background), level, level.background)))
        else:
            plain = None if level.background.src else hex_color(level.background.color)
            build.add_cover(None, self._layout.size, plain)
        if art := self._art(level.foreground):
            place = _Place(-math.inf, self._own, _FOREGROUND)  # overhead tiles are as high, or higher
            self._roofs.append((place, self._spread(make_roof(art), level, level.foreground)))
        for index, lower in enumerate(self._lower):
            self._add_lower_level(index, lower)
        build.progress(0.6, "Placing tiles")
        self._add_tiles()
        build.progress(0.7, "Placing drawings")
        self._add_drawings()
        for sprites, stack in ((build.table.tiles, self._ground), (build.table.roofs, self._roofs)):
            sprites.extend(sprite for _, sprite in sorted(stack, key=lambda pair: pair[0]))

    def _art(self, image: schema.Texture) -> Art | None:
        return self._build.art(image.src) if image.src else None

    def _spread(self, sprite: arcade.Sprite, level: schema.Level, image: schema.Texture) -> arcade.Sprite:
        """Lay a level's image over the map."""
        fitting, (width, height) = level.textures, self._layout.size
        dress(sprite, fitting, (width, height), fitting.fit or "fill", image.tint)
        sprite.angle = fitting.rotation
        middle = width / 2 + (fitting.offset_x or 0), height / 2 - (fitting.offset_y or 0)
        pin(sprite, (fitting.anchor_x, fitting.anchor_y), middle)
        return sprite

    def _below(self, height: float | None, level: int, kind: int, sort: float = 0) -> _Place:
        """All of a lower level is under this one's floor."""
        return _Place(
            min(math.inf if height is None else height, self._level.elevation.bottom), level, kind, sort
        )

    def _add_lower_level(self, index: int, level: schema.Level) -> None:
        bottom, top = level.elevation.bottom, level.elevation.top
        for image, height, kind in (
            (level.background, bottom, _BACKGROUND),
            (level.foreground, top, _FOREGROUND),
        ):
            if art := self._art(image):
                self._ground.append(
                    (self._below(height, index, kind), self._spread(make_tile(art), level, image))
                )

    def _add_tiles(self) -> None:
        lower = {level.id: index for index, level in enumerate(self._lower)}
        for index, tile in enumerate(self._scene.tiles):
            sort = tile.sort or tile.z
            with at(f"tiles[{index}]"):
                if self._level.holds(tile):
                    is_roof = tile.elevation >= self._ceiling if tile.overhead is None else tile.overhead
                    sprite = self._tile(tile, stays_whole=is_roof and not tile.occlusion.fades)
                    place = _Place(tile.elevation, self._own, _TILE, sort)
                    (self._roofs if is_roof else self._ground).append((place, sprite))
                elif levels := [lower[each] for each in tile.levels if each in lower]:
                    place = self._below(tile.elevation, max(levels), _TILE, sort)
                    self._ground.append((place, self._tile(tile, stays_whole=False)))

    def _tile(self, tile: schema.Tile, stays_whole: bool) -> arcade.Sprite:
        image = tile.image
        art = self._art(image)
        sprite = (make_roof if stays_whole else make_tile)(art or placeholders.tile(), angle=tile.rotation)
        # Before version 10, a negative size was how a tile was mirrored.
        fit = (image.fit if art else None) or "fill"
        dress(sprite, image, (tile.width, tile.height), fit, image.tint, tile.alpha)
        if self._scene.anchors_tiles:
            pin(sprite, (image.anchor_x, image.anchor_y), self._layout.world(tile.x, tile.y))
        else:
            sprite.position = self._layout.world(tile.x + abs(tile.width) / 2, tile.y + abs(tile.height) / 2)
        sprite.visible = bool(image.src) and not tile.hidden
        return identified(sprite, tile)

    def _add_drawings(self) -> None:
        """Those on the ground are tiles, so that light and fog fall on them."""
        drawings = [drawing for drawing in self._scene.drawings if self._level.holds(drawing)]
        drawings.sort(key=lambda drawing: (drawing.elevation, drawing.sort or drawing.z))
        labels, secrets = TileLayer(needs_sight=False), TileLayer(game_master_only=True)
        for drawing, art, size, pivot in pictures_of(self._build, drawings):
            is_roof = drawing.elevation >= self._ceiling and not (drawing.hidden or drawing.interface)
            sprite = identified((make_roof if is_roof else make_tile)(art, angle=drawing.rotation), drawing)
            sprite.size, shape = size, drawing.outline
            pin(sprite, pivot, self._layout.world(drawing.x + shape.width / 2, drawing.y + shape.height / 2))
            if drawing.hidden:
                sprite.alpha = _HIDDEN_ALPHA
                secrets.tiles.append(sprite)
            elif drawing.interface:
                labels.tiles.append(sprite)
            else:
                place = _Place(drawing.elevation, self._own, _DRAWING)
                (self._roofs if is_roof else self._ground).append((place, sprite))
        self._build.table.marks += [layer for layer in (labels, secrets) if layer.tiles]
