"""What tiles and tokens share: sprites drawn as stock arcade draws them, on meshes fitted to their art."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import arcade
import numpy as np

from ..counting import counters
from ..geometry.arrays import NO_BOX, Array, grown, turned_boxes
from ..gpu.atlas import Atlas
from ..gpu.device import Device
from ..gpu.indices import OCTAGON, Indices
from ..gpu.view import OVER, STOCK, View, active_view
from ..passes.painter import Painter, Style, art_items
from ..passes.pictures import Picture, Pictures, Ring
from ..settings import settings
from .base import TrackedList
from .extents import Measured
from .hull_view import HullView
from .ledger import Changes, Ledger

S = TypeVar("S", bound=arcade.BasicSprite)
_SWAPS_OF_AN_ANIMATION = 3


def _is_square_on(degrees: Any) -> Any:
    with np.errstate(invalid="ignore"):  # arcade lets an angle be infinite
        return degrees % 90 == 0


class ArtList(TrackedList[S]):
    is_tile = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._animated: dict[S, None] = {}
        super().__init__(*args, **kwargs)

    def sprite_added(self, sprite: S) -> None:
        super().sprite_added(sprite)
        if type(sprite).update_animation is not arcade.BasicSprite.update_animation:
            self._animated[sprite] = None

    def advance(self, delta_time: float) -> None:
        """`update_animation`, for only the sprites that have one."""
        for sprite in list(self._animated):
            if sprite in self:
                sprite.update_animation(delta_time)
            else:
                del self._animated[sprite]

    def preload_textures(self, texture_list: Iterable[arcade.Texture]) -> None:
        pictures = Device.current().shared(Pictures)
        for texture in texture_list:
            pictures.get(texture, self.atlas, is_tile=self.is_tile)

    def renderer(self, device: Device) -> ArtRenderer:
        """Up to date."""
        renderer = self.renderers.get(ArtRenderer, device)
        renderer.sync(self)
        return renderer

    def draw(self, **keywords: Any) -> None:
        super().draw(**keywords)
        if settings.show_hulls:
            with active_view() as view:
                self.render_hulls(view)

    def render_hulls(self, view: View) -> None:
        if settings.show_hulls and self.is_shown and not view.is_empty:
            self.renderers.get(HullView, view.device).draw(view, self.renderer(view.device))

    @property
    def tests_depth(self) -> bool:
        return True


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
        self._swaps: dict[int, tuple[int, int, int]] = {}  # the sprite's id, its texture's, and a count
        self._alone: set[int] = set()
        self._indices = Indices(device)
        self._indexed: tuple[int, bool] | None = None
        self._runs: list[tuple[Atlas, int, int]] = []

    def sync(self, sprites: ArtList[Any]) -> None:
        ledger = sprites.ledger
        if ledger.revision != self._seen:
            self.painter.reserve(ledger.capacity)
            self._fitted = grown(self._fitted, ledger.capacity)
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
        if picture is before:
            return
        self.painter.owners.records["picture"][slot] = picture.row
        fitted = picture.hulls is not None
        if before is None or before.atlas is not picture.atlas or fitted != self._fitted[slot]:
            self._fitted[slot] = fitted
            (self._alone.discard if picture.atlas is self._store.atlas else self._alone.add)(slot)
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
        opaque = [slot in self.pictures and self.pictures[slot].opaque for slot in slots.tolist()]
        square_on = _is_square_on(owners["pose"][:, 3]) & (owners["pose"][:, 2] == 0)  # cameras clip depth
        solid: Array = np.array(opaque, bool) & square_on & (owners["color"][:, 3] == 255)
        return solid

    @staticmethod
    def uses_hulls(style: Style) -> bool:
        # Unfiltered art can flip a whole texel on the least change of mesh, so it keeps its quad.
        return settings.hull_meshes and style.is_smooth

    def items(self, hulls: bool) -> tuple[Array, Array]:
        return art_items(self.order, self._fitted[self.order] & hulls)

    def _split_by_atlas(self) -> Iterator[tuple[Atlas, int, int]]:
        first = 0
        for index in np.flatnonzero(np.isin(self.order, list(self._alone))).tolist() if self._alone else ():
            if first < index:
                yield self._store.atlas, first, index
            yield self.pictures[self.order[index]].atlas, index, index + 1
            first = index + 1
        if first < len(self.order):
            yield self._store.atlas, first, len(self.order)

    def draw_art(self, view: View, style: Style) -> None:
        hulls = self.uses_hulls(style)
        if self._indexed != (self.arrangement, hulls):
            codes, lengths = self.items(hulls)
            self._indices.fill(codes, OCTAGON, lengths)
            self._indexed, self._runs = (self.arrangement, hulls), list(self._split_by_atlas())
        self._store.refresh()
        chosen = None if (slots := self.chosen(view)) is None else slots[self.order]
        for atlas, first, end in self._runs:
            if chosen is not None and not chosen[first:end].any():
                continue
            if atlas is self._store.atlas:
                self.painter.use(view, style, *self.features)
                self._indices.draw(first, end, chosen)
            else:
                self._draw_large(view, style, first)

    def _draw_large(self, view: View, style: Style, index: int) -> None:
        slot = self.order[index]
        picture, owner = self.pictures[slot], self.painter.owners.records[slot]
        features = self.features
        # Blending a map that hides all beneath it would only read pixels to throw them away.
        if (
            picture.opaque
            and owner["color"][3] == 255
            and style.tint[3] == 1
            and style.blend in (OVER, STOCK)
        ):
            style, features = style._replace(blend=None), (*features, "SOLID")
        is_upright = view.is_upright and _is_square_on(owner["pose"][3]) and owner["size"].all()
        is_boxed = bool(view.patches and is_upright and style.is_smooth and not self._fitted[slot])
        features += ("BOXED",) * is_boxed + ("PIECE",) * (len(picture.pieces) > 1)
        for atlas, _, held, shown in picture.pieces:
            shader = self.painter.use(view, style, *features, atlas=atlas, piece=shown, piece_origin=held[:2])
            for count in shader.each_batch(view.boxes) if is_boxed else (1,):
                self._indices.draw(index, index + 1, copies=count)
