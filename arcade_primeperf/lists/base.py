"""What all five lists share."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

import arcade
import numpy as np
from arcade.gl import NEAREST
from arcade.texture_atlas import TextureAtlasBase
from arcade.types import Point

from .._arcade import AtlasWatch, HookedSpriteList
from ..gpu.atlas import SMOOTH
from ..gpu.blend import STOCK, blend_with
from ..gpu.device import Renderers
from ..gpu.state import active_view
from ..gpu.view import View
from ..passes.painter import Style
from .ledger import Ledger

S = TypeVar("S", bound=arcade.BasicSprite)


class TrackedList(HookedSpriteList[S]):
    """A SpriteList that keeps a ledger of its changes and draws itself."""

    holds: ClassVar[type[arcade.BasicSprite]] = arcade.BasicSprite

    def __init__(
        self,
        use_spatial_hash: bool = False,
        spatial_hash_cell_size: int = 128,
        atlas: TextureAtlasBase | None = None,
        capacity: int = 100,
        lazy: bool = False,
        visible: bool = True,
    ) -> None:
        self._ledger: Ledger[S] = Ledger()
        self.renderers = Renderers()
        self._game_master = True
        self.pixelated = False  # as draw(pixelated=True), but in a table too
        super().__init__(
            use_spatial_hash, spatial_hash_cell_size, atlas, capacity, lazy=True, visible=visible
        )
        if not lazy:
            _ = self.atlas  # starts the watch, where there is a window

    @property
    def ctx(self) -> arcade.ArcadeContext:
        return arcade.get_window().ctx

    @ctx.setter
    def ctx(self, ctx: arcade.ArcadeContext) -> None:
        """Arcade sets this when the stock half wakes. Ours follows the current window."""

    @property
    def atlas(self) -> TextureAtlasBase | None:
        """Arcade's atlas. Pixels that a game writes there show in this list too."""
        atlas: TextureAtlasBase | None = self.own_atlas()
        with suppress(RuntimeError):  # no window yet
            atlas = atlas or self.ctx.default_atlas
            AtlasWatch.of(atlas)
        return atlas

    @property
    def game_master(self) -> bool:
        """False leaves out what players must not see: hidden tokens and notes, and secret doors."""
        return self._game_master

    @game_master.setter
    def game_master(self, game_master: bool) -> None:
        if game_master != self._game_master:
            self._game_master = game_master
            self.edit_all()

    def conceal(self, concealed: np.ndarray | None) -> None:
        """By slot, those that are out of the players' sight."""
        if concealed is not None or self._ledger.concealed is not None:
            self.ledger.conceal(concealed)

    def is_concealed(self, sprite: S) -> bool:
        """Whether it is left out because players must not see it."""
        if getattr(sprite, "hidden", False) and not self.game_master:
            return True
        concealed, slot = self._ledger.concealed, self.sprite_slot[sprite]
        return concealed is not None and slot < len(concealed) and bool(concealed[slot])

    # Changes

    @property
    def ledger(self) -> Ledger[S]:
        self._ledger.refresh(self)
        return self._ledger

    def sprite_edited(self, sprite: S) -> None:
        self._ledger.pending.add(sprite)

    def sprite_retextured(self, sprite: S) -> None:
        self._ledger.pending.add(sprite)

    def sprite_added(self, sprite: S) -> None:
        self._ledger.pending.add(sprite)
        self._ledger.has_additions = True

    def edit_all(self) -> None:
        self._ledger.pending.update(self.sprite_list)

    def _checked(self, sprite: S) -> S:
        if not isinstance(sprite, self.holds):
            raise TypeError(f"a {type(self).__name__} holds {self.holds.__name__} objects, not {sprite!r}")
        return sprite

    def append(self, sprite: S) -> None:
        super().append(self._checked(sprite))

    def insert(self, index: int, sprite: S) -> None:
        super().insert(index, self._checked(sprite))

    def __setitem__(self, index: int, sprite: S) -> None:
        super().__setitem__(index, self._checked(sprite))

    # A list that is never drawn must not keep what has left it, so these let go at once.

    def pop(self, index: int = -1) -> S:
        # Arcade drops the wrong entry of its index for a negative one.
        sprite = super().pop(range(len(self))[index] if len(self) else index)
        self._let_go([sprite])
        return sprite

    def remove(self, sprite: S) -> None:
        super().remove(sprite)
        self._let_go([sprite])

    def clear(self, *, capacity: int | None = None, deep: bool = True) -> None:
        super().clear(capacity=capacity, deep=deep)
        self._let_go(())

    def _let_go(self, sprites: Iterable[S]) -> None:
        self._ledger.pending.difference_update(sprites)
        if not self.sprite_list:  # an empty list is not drawn, so nothing else would
            self._ledger.refresh(self)
            self.renderers = Renderers()

    def shuffle(self) -> None:
        if len(self):  # arcade's raises on an empty list
            super().shuffle()

    def get_nearby_sprites_gpu(self, pos: Point, size: Point) -> list[S]:
        """Arcade's broad phase for long lists. On arrays it needs no upload, no stall and no window."""
        ledger = self.ledger
        reach = (np.hypot(*ledger.sizes[ledger.order].T) + np.hypot(size[0], size[1])) / 2
        away = np.hypot(*(ledger.poses[ledger.order, :2] - (pos[0], pos[1])).T)
        return [self.sprite_list[index] for index in np.flatnonzero(away <= reach + 1).tolist()]

    # Drawing

    @property
    def is_shown(self) -> bool:
        return self.visible and self.alpha_normalized > 0 and len(self) > 0

    @property
    def tests_depth(self) -> bool:
        return False

    def style(self, filter: Any = None, pixelated: bool | None = None) -> Style:
        """The list's colour and filter, blended so that an opaque target stays opaque."""
        chosen = filter or (
            (NEAREST, NEAREST) if pixelated or self.pixelated else self.DEFAULT_TEXTURE_FILTER
        )
        smaller, larger = (chosen, chosen) if isinstance(chosen, int) else chosen
        filters = (smaller, larger) if NEAREST in (smaller, larger) else SMOOTH
        style = Style(self.color_normalized, filters=filters)
        return style if self.blend else style._replace(blend=None)

    def draw(self, *, filter: Any = None, pixelated: bool | None = None, blend_function: Any = None) -> None:
        """Draw into the active framebuffer, under the active camera. The keywords are arcade's."""
        if not self.is_shown:
            return
        style = self.style(filter, pixelated)
        if self.blend:
            style = style._replace(blend=STOCK if blend_function is None else blend_with(blend_function))
        with active_view(self.tests_depth) as view:
            if not view.is_empty:
                self.render(view, style)

    def render(self, view: View, style: Style) -> None:
        raise NotImplementedError
