"""Lights, and the darkness that they stand in."""

from __future__ import annotations

from typing import Any

import numpy as np
from arcade.types import Point2

from .. import checks
from ..gpu.device import Device
from ..gpu.view import PerView, View
from ..objects.light import Light
from ..passes.light_map import LightMap
from ..passes.painter import Style
from .icons import ControlIcon, IconList
from .light_renderer import LightRenderer
from .sources import Sources
from .tokens import TokenList
from .walls import WallList


class LightList(IconList[Light]):
    """Drawing it lights whatever is already in the framebuffer.

    `walls` cast its shadows, and the lights of the tokens in `carriers` shine along with its own.
    """

    holds = Light

    def __init__(
        self,
        *args: Any,
        walls: WallList | None = None,
        carriers: TokenList | None = None,
        darkness: float = 0.0,
        **kwargs: Any,
    ) -> None:
        self.walls, self.carriers = walls, carriers
        self.darkness = darkness
        self.show_icons = False
        self.time = 0.0
        self._sources, self._maps = Sources(), PerView(LightMap)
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
        self.advance(delta_time)
        super().update(delta_time, *args, **kwargs)

    def advance(self, delta_time: float) -> None:
        self.time += checks.finite("delta_time", delta_time)

    def light_at(self, point: Point2) -> float:
        """1 in bright light, 0.5 in dim and 0 in a source of darkness; elsewhere, 1 less the darkness."""
        level = float(self.levels(np.array([checks.point("point", point)], float))[0])
        return 0.0 if level < 0 else max(level, 1 - self.darkness)

    def levels(self, points: np.ndarray) -> np.ndarray:
        return self.sources().levels(points) if self.is_shown else np.zeros(len(points))

    def sources(self) -> Sources:
        """Up to date."""
        self._sources.sync(self, self.darkness)
        return self._sources

    def renderer(self, device: Device) -> LightRenderer:
        """Up to date."""
        renderer = self.renderers.get(LightRenderer, device)
        renderer.sync(self, self.sources())
        return renderer

    def control_icon(self, sprite: Light) -> ControlIcon | None:
        if sprite.hidden and not self.game_master:
            return None
        return ControlIcon(
            "light", abs(sprite.width), sprite.color, sprite.hovered, "", 1 - sprite.hidden / 2
        )

    @property
    def is_shown(self) -> bool:
        return self.visible and self.alpha_normalized > 0  # night falls even where there are no lights

    def render(self, view: View, style: Style) -> None:
        darkness = self.darkness * self.alpha_normalized
        if lighting := self.renderer(view.device).lighting(view, darkness, None, self._maps):
            lighting.apply(view, view.boxes)
        if self.show_icons:
            self.render_icons(view, style)
