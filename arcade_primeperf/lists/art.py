"""What tiles and tokens share: sprites drawn as stock arcade draws them, on meshes fitted to their art."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

import arcade

from ..gpu.device import Device
from ..gpu.state import active_view
from ..gpu.view import View
from ..passes.pictures import Pictures
from ..settings import settings
from .art_renderer import ArtRenderer
from .base import TrackedList
from .hull_view import HullView

S = TypeVar("S", bound=arcade.BasicSprite)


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
