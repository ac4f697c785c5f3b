"""What tiles and tokens share: sprites drawn as stock arcade draws them, on meshes fitted to their art."""

from itertools import pairwise
from typing import Any, NamedTuple

import arcade
import numpy as np

from ...geometry.arrays import NO_BOX, Array, grown, ranges, rotated_boxes, union
from ...scene.changes import ART, COLOR, DECORATION, ORDER, TRANSFORM, Cache, ChangeLog
from ...scene.lists import ArtData
from ...settings import settings
from ..compositor.culling import Bounds
from ..gl.atlas import SMOOTH
from ..gl.blend import OVER, STOCK
from ..gl.device import Device
from ..gl.indices import OCTAGON, QUAD, PagedIndices, Ranges, index_codes
from ..gl.view import View
from ..lighting.lighting import Lighting
from .batch import ART_AS_HULL, ART_AS_QUAD, Batch, Style
from .regions import AtlasRegion, Regions, Ring

XYXY = np.array([0, 1, 0, 1])  # takes a position to the offset of a box
_SWAPS_OF_AN_ANIMATION = 3
_LARGE_SHARE, _MOST_CLIPPED = 0.1, 4  # art that covers this much of the view is cut to the dirty rectangles
_BY_SLOT = [
    *[("art_box", "f4", 4), ("quads_box", "f4", 4), ("box", "f4", 4)],  # from the sprite's centre
    *[("angle", "f4"), ("elevation", "f8"), ("opacity", "f4"), ("art_indices", "i1")],
    *[("is_opaque", "?"), ("own_texture", "i4")],  # 1 + the region's index, or 0
]


def uses_hulls(style: Style) -> bool:
    # Unfiltered art can flip a whole texel on the least change of mesh, so it keeps its quad.
    return settings.hull_meshes and style.filters is SMOOTH


def is_square_on(degrees: Array) -> Array:
    with np.errstate(invalid="ignore"):  # arcade lets an angle be infinite
        square: Array = degrees % 90 == 0
    return square


class ArtDraw(NamedTuple):
    """Neighbours in the drawing order that can share a call."""

    ranges: Ranges
    region: AtlasRegion | None  # None for any art in the shared atlas
    is_opaque: bool
    can_clip: bool


class ArtRenderer:
    """Keeps a batch in step with a list's sprites. The views in a window may share one."""

    is_tile = False

    def __init__(self, device: Device) -> None:
        self.batch, self.bounds, self.store = Batch(device), Bounds(), device.shared(Regions)
        self.meshes = ChangeLog()  # has ART where a slot's indices are out of date
        self.regions: dict[int, AtlasRegion] = {}
        self.defines: tuple[str, ...] = ("ART",)
        self._swaps: dict[int, tuple[int, int, int]] = {}  # the sprite's id, its texture's, and a count
        self._unmeasured: set[int] = set()
        self._indices: dict[object, tuple[PagedIndices, Cache[None]]] = {}
        self._rewrites: Cache[None] = Cache()
        self._by_slot: Array = np.zeros(0, _BY_SLOT)

    def update(self, data: Any, since: int) -> None:
        if data.capacity > self.bounds.capacity:
            for each in (self.bounds, self.meshes, self.batch.instances, self.batch.blocks):
                each.reserve(data.capacity)
            self._by_slot = grown(self._by_slot, self.bounds.capacity)
        before, by_slot, instances = self.bounds.version, self._by_slot, self.batch.instances
        # Per-sprite Python comes first, since it runs the game's code and may raise.
        self.take_edits(data, since)

        moved, reshaped = data.changed(since, TRANSFORM), data.changed(since, ART, COLOR)
        if len(moved):
            instances.records["pose"][moved] = poses = data.poses.take(moved, 0)
            instances.touch(moved)
            if len(turned := moved[poses[:, 3] != by_slot["angle"][moved]]):
                reshaped = np.union1d(reshaped, turned)
        slots = data.changed(since, TRANSFORM, ART, COLOR)
        if self._unmeasured:
            reshaped, self._unmeasured = np.union1d(reshaped, list(self._unmeasured)), set()
            slots = np.union1d(slots, reshaped)
        if len(reshaped):
            self._reshape(data, reshaped)
        if len(slots):
            with np.errstate(invalid="ignore"):  # a sprite at infinity has no box
                self.bounds.set(slots, by_slot["box"][slots] + data.poses.take(slots, 0).take(XYXY, 1))
        if data.latest[ORDER] > since:
            self.bounds.reorder(data.order[by_slot["elevation"][data.order].argsort(kind="stable")], before)

    def take_edits(self, data: Any, since: int) -> None:
        for slot in data.changed(since, ART).tolist():
            self._by_slot["quads_box"][slot], self._by_slot["opacity"][slot] = NO_BOX, 1
            self.set_art(slot, data, None)

    def _reshape(self, data: ArtData, slots: Array) -> None:
        by_slot, instances = self._by_slot, self.batch.instances
        colors, poses = data.colors[slots], data.poses[slots]
        colors[:, 3] = colors[:, 3] * by_slot["opacity"][slots] * (by_slot["art_indices"][slots] > 0)
        instances.records["size"][slots], by_slot["angle"][slots] = data.sizes[slots], poses[:, 3]
        instances.records["color"][slots] = colors.view(np.uint32)[:, 0]
        instances.touch(slots)
        self.bounds.mark(slots, ART, DECORATION)
        poses[:, :2] = 0
        radii = instances.records["ring_radius"][slots, None]
        reach = np.fmax(rotated_boxes(poses, data.sizes[slots])[:, 2:], radii)
        by_slot["art_box"][slots] = art = np.concatenate([-reach, reach], axis=1)
        by_slot["box"][slots] = np.where(colors[:, 3:], union(art, by_slot["quads_box"][slots]), NO_BOX)

    def set_art(self, slot: int, data: ArtData, ring: Ring | None) -> None:
        row, indices = self._by_slot[slot], 0
        if (sprite := data.sprites.get(slot)) is None:
            self.regions.pop(slot, None)
            self._swaps.pop(slot, None)
        else:
            fit = not self._is_animated(slot, sprite)
            region = self.store.get(sprite.texture, data.atlas, ring=ring, fit=fit, is_tile=self.is_tile)
            self.regions[slot], self.batch.instances.records["region"][slot] = region, region.index
            row["own_texture"] = (region.atlas is not self.store.atlas) * (1 + region.index)
            row["is_opaque"], indices = region.opaque, len(OCTAGON if region.hulls else QUAD)
        if indices != row["art_indices"]:
            row["art_indices"] = indices
            self.meshes.mark(slot, ART)

    def _is_animated(self, slot: int, sprite: arcade.BasicSprite) -> bool:
        """Frames come and go too fast to repay a hull."""
        was, texture, swaps = self._swaps.get(slot, (0, 0, 0))
        swaps = swaps + (texture != id(sprite.texture)) if was == id(sprite) else 0
        self._swaps[slot] = id(sprite), id(sprite.texture), swaps
        return (
            swaps >= _SWAPS_OF_AN_ANIMATION
            or len(getattr(sprite, "textures", None) or ()) > 1
            or isinstance(sprite, (arcade.TextureAnimationSprite, arcade.AnimatedWalkingSprite))
        )

    def take_rewrites(self) -> None:
        """Take up pixels that the game has rewritten in arcade's atlas."""
        self.store.refresh()
        if self._rewrites.changed(self.store.version):
            self._by_slot["is_opaque"][list(self.regions)] = [each.opaque for each in self.regions.values()]

    def alphas(self, slots: Array) -> Array:
        alphas: Array = self.batch.instances.records["color"][slots] >> 24
        return alphas

    def are_opaque(self, slots: Array) -> Array:
        opaque: Array = self._by_slot["is_opaque"][slots] & (self.alphas(slots) == 255)
        return opaque

    def world_boxes(self, kind: str, slots: Array) -> Array:
        """`kind` is "art_box" or "quads_box"."""
        with np.errstate(invalid="ignore"):
            boxes: Array = self._by_slot[kind][slots] + self.batch.instances.records["pose"][slots][:, XYXY]
        return boxes

    def indices(self, hulls: bool, with_quads: bool = False) -> PagedIndices:
        """Catch up and return the index buffer of each slot's art, followed by its quads if asked."""
        if (entry := self._indices.get((hulls, with_quads))) is None:
            entry = self._indices[hulls, with_quads] = PagedIndices(self.batch.device), Cache()
        entry[1].catch_up(self.meshes, self._reindex, hulls, with_quads)
        return entry[0]

    def _reindex(self, meshes: ChangeLog, since: int, hulls: bool, with_quads: bool) -> None:
        def build(slots: Array) -> tuple[Array, Array]:
            art = np.minimum(self._by_slot["art_indices"][slots], len(OCTAGON if hulls else QUAD)).astype(int)
            quads = self.batch.blocks.counts[slots] * with_quads
            # The meshes in order: a slot's art, then its quads.
            is_art = ranges(0, quads + 1) == 0
            codes = index_codes(ranges(self.batch.blocks.starts[slots] - 1, quads + 1))
            lengths = np.full(len(codes), len(QUAD))
            codes[is_art] = index_codes(slots, np.where(art > len(QUAD), ART_AS_HULL, ART_AS_QUAD))
            lengths[is_art] = art
            return np.repeat(codes, lengths) + OCTAGON[ranges(0, lengths)], art + len(QUAD) * quads

        if len(slots := meshes.changed(since, ART, *[DECORATION] * with_quads)):
            self._indices[hulls, with_quads][0].rewrite(slots, build)

    def plan_art(self, slots: Array, hulls: bool, view: View) -> list[ArtDraw]:
        """Split sprites into calls. Art with its own texture, or that is large on screen, gets its own."""
        records, indices, draws = self.batch.instances.records[slots], self.indices(hulls), []
        groups = self._by_slot["own_texture"][slots]
        if view.dirty:
            is_large = abs(records["size"].prod(axis=1)) * view.scale**2 > _LARGE_SHARE * np.prod(view.size)
            large = np.flatnonzero(is_large & (groups == 0))[:_MOST_CLIPPED]
            groups[large] = -1 - large
        is_opaque = self.are_opaque(slots) | (self.alphas(slots) == 0)
        can_clip = is_square_on(records["pose"][:, 3]) & records["size"].all(axis=1)
        edges = [0, *(np.flatnonzero(groups[1:] != groups[:-1]) + 1).tolist(), len(slots)]
        for first, end in pairwise(edges if len(slots) else ()):
            region = self.regions[slots[first]] if groups[first] else None
            # An image in several pieces must be whole before the next sprite is drawn.
            is_split = region and len(region.pieces) > 1
            for some in np.arange(first, end).reshape((-1, 1) if is_split else (1, -1)):
                clips = bool(region and not region.hulls and can_clip[some].all())
                draws.append(ArtDraw(indices.ranges(slots[some]), region, bool(is_opaque[some].all()), clips))
        return draws

    def draw_art(
        self,
        view: View,
        style: Style,
        draws: list[ArtDraw],
        lighting: Lighting | None,
        *variant: str,
        **inputs: Any,
    ) -> None:
        indices, lit = self.indices(uses_hulls(style)), (lighting.define,) if lighting else ()
        inputs.update(lighting.inputs(view) if lighting else ())
        # Blending art that hides all beneath it would only read pixels to throw them away.
        may_skip_blend = style.tint[3] == 1 and style.blend in (OVER, STOCK) and "RINGS" not in self.defines
        for draw, region, is_opaque, can_clip in draws:
            is_solid = may_skip_blend and is_opaque
            look = Style(style.tint, None, style.filters) if is_solid else style
            defines = self.defines + lit + variant + ("SOLID",) * is_solid
            if region is None:
                self.batch.use(view, look, defines, **inputs)
                indices.draw(draw)
                continue
            clips = bool(can_clip and view.dirty and view.is_upright and style.filters is SMOOTH)
            defines += ("CLIPPED",) * clips + ("PIECE",) * (len(region.pieces) > 1)
            for atlas, _, held, shown in region.pieces:
                inputs.update(piece=shown, piece_origin=held[:2])
                shader = self.batch.use(view, look, defines, atlas, **inputs)
                for copies in shader.set_rectangles(view.rectangles()) if clips else (None,):
                    indices.draw(draw, copies)
