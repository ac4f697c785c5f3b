"""Keeps the painter's tables in step with a list's sprites, and draws their art."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import arcade
import numpy as np

from ..counting import counters
from ..geometry.arrays import NO_BOX, Array, grown, turned_boxes
from ..gpu.blend import OVER, STOCK
from ..gpu.device import Device
from ..gpu.indices import OCTAGON, Indices
from ..gpu.view import View
from ..passes.painter import Painter, Style, art_items
from ..passes.pictures import Picture, Pictures, Ring
from ..settings import settings
from .extents import Measured
from .ledger import Changes, Ledger

if TYPE_CHECKING:
    from .art import ArtList

_SWAPS_OF_AN_ANIMATION = 3
_LARGE_SHARE, _MOST_SINGLED_OUT = 0.1, 4


def _is_square_on(degrees: Any) -> Any:
    with np.errstate(invalid="ignore"):  # arcade lets an angle be infinite
        return degrees % 90 == 0


class ArtRenderer(Measured):
    def __init__(self, device: Device) -> None:
        super().__init__()
        self.pulsing: set[int] = set()
        self._present: Array = np.zeros(0, bool)
        self.painter = Painter(device)
        self.order: Array = np.zeros(0, np.int64)  # slots, from the bottom up
        self.pictures: dict[int, Picture] = {}
        self.arrangement = 0  # rises when indices built before are out of date
        self.features: tuple[str, ...] = ("ART",)
        self._store = device.shared(Pictures)
        self._seen = 0
        self._fitted: Array = np.zeros(0, bool)
        self._opaque: Array = np.zeros(0, bool)
        self._opaque_at = self._store.revision
        self._unblended: Array = np.zeros(0, bool)  # in the order
        self._unblended_for: object = None
        self._swaps: dict[int, tuple[int, int, int]] = {}  # the sprite's id, its texture's, and a count
        self._alone: set[int] = set()
        self._indices = Indices(device)
        self._indexed: tuple[int, bool] | None = None
        self._runs: list[tuple[bool, int, int]] = []

    def sync(self, sprites: ArtList[Any]) -> None:
        ledger = sprites.ledger
        if ledger.revision != self._seen:
            self.painter.reserve(ledger.capacity)
            self._fitted = grown(self._fitted, ledger.capacity)
            self._opaque = grown(self._opaque, ledger.capacity)
            self._present = grown(self._present, ledger.capacity)
            changes = ledger.since(self._seen)
            self.apply(sprites, ledger, changes)
            self.extents.expire(changes.touched, ledger.capacity, self.order)
            self._seen = ledger.revision

    def apply(self, sprites: ArtList[Any], ledger: Ledger[Any], changes: Changes) -> None:
        self.place(ledger, changes.touched)
        atlas = sprites.atlas
        for slot in changes.edited.tolist():
            self.set_picture(slot, ledger.sprites.get(slot), atlas, None, sprites.is_tile)
        if changes.reordered:
            self.order = ledger.order
            self.arrangement += 1

    def place(self, ledger: Ledger[Any], slots: Array) -> None:
        owners = self.painter.owners
        owners.records["pose"][slots], owners.records["size"][slots] = (
            ledger.poses[slots],
            ledger.sizes[slots],
        )
        owners.records["color"][slots] = ledger.shown_colors(slots)
        owners.touch(slots)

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

    def set_picture(
        self,
        slot: int,
        sprite: arcade.BasicSprite | None,
        atlas: object,
        ring: Ring | None,
        is_tile: bool = False,
    ) -> None:
        self._present[slot] = sprite is not None
        if sprite is None:
            self.pictures.pop(slot, None)
            self._swaps.pop(slot, None)
            self._alone.discard(slot)
            return
        counters.layouts += 1
        fit = not self._is_animated(slot, sprite)
        picture = self._store.get(sprite.texture, atlas, ring=ring, fit=fit, is_tile=is_tile)
        before, self.pictures[slot] = self.pictures.get(slot), picture
        self._opaque[slot] = picture.opaque
        if picture is before:
            return
        self.painter.owners.records["picture"][slot] = picture.row
        fitted = picture.hulls is not None
        is_alone = picture.atlas is not self._store.atlas
        if before is None or is_alone or slot in self._alone or fitted != self._fitted[slot]:
            self._fitted[slot] = fitted
            (self._alone.add if is_alone else self._alone.discard)(slot)
            self.arrangement += 1

    def art_boxes(self, slots: Array) -> Array:
        """Round the art of each."""
        owners = self.painter.owners.records
        return turned_boxes(owners["pose"][slots], owners["size"][slots])

    def measure(self, slots: Array) -> Array:
        boxes = self.drawn_boxes(slots)
        boxes[~self._present[slots] | (self.painter.owners.records["color"][slots, 3] == 0)] = NO_BOX
        return boxes

    def drawn_boxes(self, slots: Array) -> Array:
        return self.art_boxes(slots)

    def pulsing_boxes(self) -> Array:
        boxes: Array = self.boxes()[list(self.pulsing)]
        return boxes

    def solid(self, slots: Array) -> Array:
        """Which hide all that lies in their boxes."""
        owners = self.painter.owners.records[slots]
        square_on = _is_square_on(owners["pose"][:, 3]) & (owners["pose"][:, 2] == 0)  # cameras clip depth
        solid: Array = self._are_opaque(slots) & square_on & (owners["color"][:, 3] == 255)
        return solid

    def _are_opaque(self, slots: Array) -> Array:
        """Or else not drawn at all."""
        if self._opaque_at != self._store.revision:
            self._opaque_at = self._store.revision
            self._opaque[list(self.pictures)] = [picture.opaque for picture in self.pictures.values()]
        alphas = self.painter.owners.records["color"][slots, 3]
        opaque: Array = self._present[slots] & ((self._opaque[slots] & (alphas == 255)) | (alphas == 0))
        return opaque

    def _blended(self, style: Style, first: int, end: int) -> tuple[Style, tuple[str, ...]]:
        """Blending art that hides all beneath it would only read pixels to throw them away."""
        if style.tint[3] < 1 or style.blend not in (OVER, STOCK) or "RINGS" in self.features:
            return style, self.features
        if (wanted := (self.extents.revision, self._store.revision)) != self._unblended_for:
            self._unblended_for, self._unblended = wanted, self._are_opaque(self.order)
        if self._unblended[first:end].all():
            return style._replace(blend=None), (*self.features, "SOLID")
        return style, self.features

    @staticmethod
    def uses_hulls(style: Style) -> bool:
        # Unfiltered art can flip a whole texel on the least change of mesh, so it keeps its quad.
        return settings.hull_meshes and style.is_smooth

    def items(self, hulls: bool) -> tuple[Array, Array]:
        return art_items(self.order, self._fitted[self.order] & hulls)

    def _split_by_picture(self) -> Iterator[tuple[bool, int, int]]:
        """Stretches of the order: in the shared atlas, or of one picture with textures of its own."""
        rows = self.painter.owners.records["picture"][self.order].astype(np.int64)
        rows[~np.isin(self.order, list(self._alone))] = -1
        edges = [*np.flatnonzero(np.diff(rows, prepend=-2)).tolist(), len(rows)]
        for first, end in pairwise(edges):
            if len(self.pictures[self.order[first]].pieces) == 1:
                yield rows[first] >= 0, first, end
            else:  # each must be whole before the next
                yield from ((True, index, index + 1) for index in range(first, end))

    def _singling_out(self, view: View, chosen: Array) -> Iterator[tuple[bool, int, int]]:
        """The runs, with art that is stretched over much of the view set apart, to be cut to the patches."""
        some = np.flatnonzero(chosen)
        areas = abs(self.painter.owners.records["size"][self.order[some]].prod(axis=1)) * view.scale**2
        stretched = some[areas > _LARGE_SHARE * view.size[0] * view.size[1]][:_MOST_SINGLED_OUT].tolist()
        for is_large, first, end in self._runs:
            for index in () if is_large else stretched:
                if first <= index < end:
                    yield from ((False, first, index), (True, index, index + 1))
                    first = index + 1
            yield is_large, first, end

    def draw_art(self, view: View, style: Style) -> None:
        hulls = self.uses_hulls(style)
        if self._indexed != (self.arrangement, hulls):
            codes, lengths = self.items(hulls)
            self._indices.fill(codes, OCTAGON, lengths)
            self._indexed, self._runs = (self.arrangement, hulls), list(self._split_by_picture())
        self._store.refresh()
        chosen = None if (slots := self.chosen(view)) is None else slots[self.order]
        runs = self._runs if chosen is None or not view.patches else self._singling_out(view, chosen)
        for is_large, first, end in runs:
            if first == end or (chosen is not None and not chosen[first:end].any()):
                continue
            blended, features = self._blended(style, first, end)
            if is_large:
                self._draw_large(view, blended, features, first, end)
            else:
                self.painter.use(view, blended, *features)
                self._indices.draw(first, end, chosen)

    def _draw_large(self, view: View, style: Style, features: tuple[str, ...], first: int, end: int) -> None:
        slots = self.order[first:end]
        picture, owners = self.pictures[slots[0]], self.painter.owners.records[slots]
        is_boxed = bool(
            view.patches
            and view.is_upright
            and style.is_smooth
            and not self._fitted[slots[0]]
            and _is_square_on(owners["pose"][:, 3]).all()
            and owners["size"].all()
        )
        features += ("BOXED",) * is_boxed + ("PIECE",) * (len(picture.pieces) > 1)
        for atlas, _, held, shown in picture.pieces:
            shader = self.painter.use(view, style, *features, atlas=atlas, piece=shown, piece_origin=held[:2])
            for count in shader.each_batch(view.boxes) if is_boxed else (1,):
                self._indices.draw(first, end, copies=count)
