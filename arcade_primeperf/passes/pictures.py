"""Arcade's textures as the painter needs them: mipmapped, with hulls, and described in a table."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import arcade
import numpy as np
from arcade.texture import ImageData

from .._arcade import AtlasWatch, vertex_order
from ..bake.mipmaps import DEEPEST_LEVEL
from ..counting import counters
from ..geometry.hull import HULL_VERTICES
from ..geometry.meshes import MOST_HULLS, Hulls, fit_hulls
from ..gpu.atlas import Atlas
from ..gpu.device import Device
from ..gpu.table import Table
from .images import Image

PICTURE = np.dtype(
    [
        ("region", "f4", 4),
        ("to_texels", "f4", (2, 2)),
        ("levels", "f4", 4),  # the last mip level; the first and last with a hull; the first at the edge
        ("hulls", "f4", (MOST_HULLS, HULL_VERTICES, 2)),
    ]
)
_CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
# Arcade moves a smoothed sprite's corners in by half a texel. So do we, to draw the same picture.
_STOCK_INSET = np.array([[-1, 0], [0, 1]])
_LARGEST_SHARED_TILE = 1024

Ring = tuple[float, float]


class Picture:
    """One way of showing an image. Whoever draws it keeps it, and the image's region, alive."""

    def __init__(self, store: Pictures, image: Image, order: tuple[int, ...], ring: Ring | None, fit: bool):
        self._free_rows = store.free_rows
        self.row = store.free_rows.pop() if store.free_rows else store.new_row()
        self.pieces, self.atlas, self.opaque = image.pieces, image.pieces[0].atlas, image.opaque
        top_left, top_right, bottom_left = _CORNERS[list(order[:3])] * image.size
        to_texels = np.column_stack([top_right - top_left, top_left - bottom_left])
        self.hulls: Hulls | None = None
        if (
            fit
            and len(self.pieces) == 1
            and not image.revision
            and (ring or not image.opaque)
            and min(image.size) > 1
        ):
            self.hulls = fit_hulls(image.visible(), to_texels + _STOCK_INSET, ring)
            counters.bakes += 1
        record = np.zeros(1, PICTURE)
        record["region"] = self.pieces[0].region.x, self.pieces[0].region.y, *image.size
        record["to_texels"] = to_texels.T
        record["levels"] = image.last_level, 0, -1, 0
        if hulls := self.hulls:
            record["levels"][0, 1:] = hulls.first_level, hulls.last_level, hulls.first_level_at_edge
            record["hulls"][0, : len(hulls.vertices)] = hulls.vertices
        store.table.write(self.row, record)

    def __del__(self) -> None:
        self._free_rows.append(self.row)


class Pictures:
    """A window's pictures. An image stays while its texture does, so an animation loads each frame once."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.atlas = Atlas(device, (1024, 512), 4, DEEPEST_LEVEL)
        self.table = Table(device, PICTURE)
        self.free_rows: list[int] = []
        self._rows = 0
        self._images: WeakKeyDictionary[ImageData, dict[bool, Image]] = WeakKeyDictionary()
        self._watched: dict[AtlasWatch, int] = {}
        self.revision = 0  # rises when pixels change under pictures already in use

    def new_row(self) -> int:
        self._rows += 1
        return self._rows - 1

    def get(
        self,
        texture: arcade.Texture,
        stock_atlas: object = None,
        *,
        ring: Ring | None = None,
        fit: bool = False,
        is_tile: bool = False,
    ) -> Picture:
        """A large tile gets a texture of its own; all else shares the atlas, to be drawn in one call."""
        data = texture.image_data
        alone = is_tile and max(data.size) > min(_LARGEST_SHARED_TILE, self.device.largest_texture)
        images = self._images.get(data) or self._images.setdefault(data, {})
        if alone not in images:
            watch = AtlasWatch.of(stock_atlas or self.device.ctx.default_atlas)
            self._watched.setdefault(watch, watch.revision)
            images[alone] = Image(self.device, data, watch, None if alone else self.atlas)
        image, order = images[alone], vertex_order(texture)
        key = (order, ring if fit else None, fit)
        picture = image.pictures.get(key)
        if picture is None:
            picture = image.pictures[key] = Picture(self, image, order, ring, fit)
            image.latest = (picture, *image.latest[:7])  # spares a respawned token the hull
        return picture

    def refresh(self) -> None:
        """Take up pixels that the game rewrote. Such an image is video from then on, and keeps its quad."""
        for watch, seen in self._watched.items():
            if watch.revision == seen:
                continue
            self._watched[watch] = watch.revision
            for data, revision in list(watch.rewrites.items()):
                for image in self._images.get(data, {}).values():
                    if image.watch is watch and image.revision != revision:
                        self._rewrite(image, data)

    def _rewrite(self, image: Image, data: ImageData) -> None:
        image.rewrite(data)
        for picture in image.pictures.values():
            picture.hulls, picture.opaque = None, False
            self.table.records["levels"][picture.row, 2] = -1
            self.table.touch(np.array([picture.row]))
        self.revision += 1
