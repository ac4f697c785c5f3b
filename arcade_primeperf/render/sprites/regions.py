"""Arcade's textures as atlas regions: mipmapped, with hulls, and described in a data texture."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import arcade
import numpy as np
from arcade.texture import ImageData

from ..._compat.textures import AtlasWatch, vertex_order
from ...counting import counters
from ...geometry.hull import HULL_VERTICES
from ...geometry.meshes import MOST_HULLS, Hulls, fit_hulls
from ...media.mipmaps import DEEPEST_LEVEL
from ...media.video import Reel, VideoFrame
from ..gl.atlas import Atlas
from ..gl.data_texture import DataTexture
from ..gl.device import Device
from ..gl.records import Record
from .images import Image, Spares, VideoImage

REGION = Record(
    "Region",
    [
        ("origin", "f4", 2),  # in the atlas
        ("size", "f4", 2),
        ("to_texels", "f4", 4),  # a 2x2 matrix, from a square of side 1 to texels from the image's centre
        ("last_level", "f4"),
        # The mip levels that have hulls, and the first at which the art reaches its image's edge.
        *[(name, "f4") for name in ("first_hull", "last_hull", "first_at_edge")],
        ("hulls", "f4", (MOST_HULLS * HULL_VERTICES // 2, 4)),  # two vertices to a texel
    ],
)
_CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
# Arcade moves a smoothed sprite's corners in by half a texel. So do we, to draw the same region.
_STOCK_INSET = np.array([[-1, 0], [0, 1]])
_LARGEST_SHARED_TILE = 1024

Ring = tuple[float, float]


class AtlasRegion:
    """One way of showing an image. Whoever draws it keeps it, and the image's texels, alive."""

    def __init__(self, store: Regions, image: Image, order: tuple[int, ...], ring: Ring | None, fit: bool):
        self._free_indices = store.free_indices
        self.index = store.free_indices.pop() if store.free_indices else store.new_index()
        self.pieces, self.atlas, self.opaque = image.pieces, image.pieces[0].atlas, image.opaque
        top_left, top_right, bottom_left = _CORNERS[list(order[:3])] * image.size
        to_texels = np.column_stack([top_right - top_left, top_left - bottom_left])
        self.hulls: Hulls | None = None
        can_fit = len(self.pieces) == 1 and image.is_lasting and min(image.size) > 1
        if fit and can_fit and (ring or not image.opaque):
            self.hulls = fit_hulls(image.visible(), to_texels + _STOCK_INSET, ring)
            counters.bakes += 1
        record = np.zeros(1, REGION.dtype)
        record["origin"], record["size"] = (self.pieces[0].place.x, self.pieces[0].place.y), image.size
        record["to_texels"] = to_texels.T.ravel()
        record["last_level"], record["last_hull"] = image.last_level, -1
        if hulls := self.hulls:
            record["first_hull"], record["last_hull"] = hulls.first_level, hulls.last_level
            record["first_at_edge"], pairs = hulls.first_level_at_edge, hulls.vertices.reshape(-1, 4)
            record["hulls"][0, : len(pairs)] = pairs
        store.data.write(self.index, record)

    def __del__(self) -> None:
        self._free_indices.append(self.index)


class Regions:
    """A window's regions. An image stays while its texture does, so an animation loads each frame once."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.atlas = Atlas(device, (1024, 512), 4, DEEPEST_LEVEL)
        self.data = DataTexture(device, REGION)
        self.free_indices: list[int] = []
        self._count = 0
        self._images: WeakKeyDictionary[ImageData, dict[bool, Image]] = WeakKeyDictionary()
        self._spares: WeakKeyDictionary[Reel, Spares] = WeakKeyDictionary()
        self._watched: dict[AtlasWatch, int] = {}
        self.version = 0  # rises when pixels change under regions already in use

    def new_index(self) -> int:
        self._count += 1
        return self._count - 1

    def get(
        self,
        texture: arcade.Texture,
        stock_atlas: object = None,
        *,
        ring: Ring | None = None,
        fit: bool = False,
        is_tile: bool = False,
    ) -> AtlasRegion:
        """A large tile gets a texture of its own; all else shares the atlas, to be drawn in one call."""
        data = texture.image_data
        alone = is_tile and max(data.size) > min(_LARGEST_SHARED_TILE, self.device.largest_texture)
        images = self._images.get(data) or self._images.setdefault(data, {})
        if alone not in images:
            watch = AtlasWatch.of(stock_atlas or self.device.ctx.default_atlas)
            self._watched.setdefault(watch, watch.version)
            images[alone] = self._load(data, watch, None if alone else self.atlas)
        image, order = images[alone], vertex_order(texture)
        key = (order, ring if fit else None, fit)
        region = image.regions.get(key)
        if region is None:
            region = image.regions[key] = AtlasRegion(self, image, order, ring, fit)
            image.latest = (region, *image.latest[:7])  # spares a respawned token the hull
        return region

    def _load(self, data: ImageData, watch: AtlasWatch, atlas: Atlas | None) -> Image:
        if isinstance(data, VideoFrame):
            return VideoImage(self.device, data, watch, atlas, self._spares.setdefault(data.reel, []))
        return Image(self.device, data, watch, atlas)

    def refresh(self) -> None:
        """Take up pixels that the game rewrote. Such an image keeps its quad from then on."""
        for watch, seen in self._watched.items():
            if watch.version == seen:
                continue
            self._watched[watch] = watch.version
            for data, version in list(watch.rewrites.items()):
                for image in self._images.get(data, {}).values():
                    if image.watch is watch and image.version != version:
                        self._rewrite(image, data)

    def _rewrite(self, image: Image, data: ImageData) -> None:
        image.rewrite(data)
        for region in image.regions.values():
            region.hulls, region.opaque = None, False
            self.data.records["last_hull"][region.index] = -1
            self.data.records["last_level"][region.index] = image.last_level
            self.data.touch(np.array([region.index]))
        self.version += 1
