"""Lights, and the darkness that they stand in."""

from __future__ import annotations

from typing import Any

from .. import checks
from ..gpu.view import View
from ..objects.light import Light
from ..passes.painter import Style
from .icons import ControlIcon, IconList
from .light_renderer import LightRenderer
from .walls import WallList


class LightList(IconList[Light]):
    """Drawing it lights whatever is already in the framebuffer."""

    holds = Light

    def __init__(
        self, *args: Any, walls: WallList | None = None, darkness: float = 0.0, **kwargs: Any
    ) -> None:
        self.walls = walls
        self.darkness = darkness
        self.show_icons = False
        self.time = 0.0
        super().__init__(*args, **kwargs)

    @property
    def darkness(self) -> float:
        """From 0, daylight, to 1, night."""
        return self._darkness

    @darkness.setter
    def darkness(self, darkness: float) -> None:
        self._darkness = checks.fraction("darkness", darkness)

    def update(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Update the sprites, as arcade does, and advance the animations."""
        super().update(delta_time, *args, **kwargs)
        self.advance(delta_time)

    def advance(self, delta_time: float) -> None:
        self.time += checks.finite("delta_time", delta_time)

    def control_icon(self, sprite: Light) -> ControlIcon:
        return ControlIcon("light", abs(sprite.width), sprite.color, sprite.hovered)

    @property
    def is_shown(self) -> bool:
        return self.visible and self.alpha_normalized > 0  # night falls even where there are no lights

    def illuminate(self, view: View, darkness: float) -> bool:
        """Returns whether that changed the picture."""
        return self.renderers.get(LightRenderer, view.device).draw(view, self, darkness)

    def may_illuminate(self) -> bool:
        return self.darkness > 0 or (self.is_shown and len(self) > 0)

    def render(self, view: View, style: Style) -> None:
        self.illuminate(view, self.darkness * self.alpha_normalized)
        if self.show_icons:
            self.render_icons(view, style)
