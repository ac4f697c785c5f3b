"""Tokens: art by elevation, with their interface."""

from __future__ import annotations

import math
from typing import Any

import arcade

from .. import checks
from ..geometry.arrays import box_round
from ..gpu.device import Device
from ..gpu.snapshot import Snapshot
from ..gpu.timers import profiler
from ..gpu.view import View
from ..passes.painter import Style
from .art import ArtList
from .token_interface import TokenInterface
from .token_renderer import TokenRenderer

_PULSE_SECONDS = 1.6


class TokenList(ArtList[arcade.BasicSprite]):
    """Tokens and plain sprites. Higher ones are drawn later; equal ones in the list's order."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._cell_size: float | None = None
        self._pulse_turns = 0.0
        super().__init__(*args, **kwargs)

    @property
    def cell_size(self) -> float | None:
        """What icons, bars and names are sized by. None sizes them by each token, up to 100."""
        return self._cell_size

    @cell_size.setter
    def cell_size(self, size: float | None) -> None:
        if size != self._cell_size:
            self._cell_size = checks.optional(checks.positive)("cell_size", size)
            self.edit_all()

    def update(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Update the sprites, as arcade does, and pulse the rings."""
        self._pulse(checks.finite("delta_time", delta_time))
        super().update(delta_time, *args, **kwargs)

    def advance(self, delta_time: float) -> None:
        super().advance(delta_time)
        self._pulse(delta_time)

    def _pulse(self, delta_time: float) -> None:
        self._pulse_turns = (self._pulse_turns + delta_time / _PULSE_SECONDS) % 1

    def style(self, filter: Any = None, pixelated: bool | None = None) -> Style:
        return (
            super()
            .style(filter, pixelated)
            ._replace(pulse=0.35 - 0.35 * math.cos(math.tau * self._pulse_turns))
        )

    def renderer(self, device: Device) -> TokenRenderer:
        renderer = self.renderers.get(TokenRenderer, device)
        renderer.sync(self)
        return renderer

    @property
    def tests_depth(self) -> bool:
        # Interface lies at its token's depth, so a depth test would hide it.
        return not self.renderer(Device.current()).has_interface

    def render(self, view: View, style: Style) -> None:
        """With nothing between art and interface, plain painter's order does both at once."""
        with profiler.section("Tokens"):
            renderer = self.renderer(view.device)
            if renderer.has_interface:
                self.renderers.get(TokenInterface, view.device).draw(view, style, renderer, None)
            else:
                renderer.draw_art(view, style)

    def render_art(self, view: View) -> None:
        with profiler.section("Token art"):
            self.renderer(view.device).draw_art(view, self.style())

    def capture_art(self, view: View) -> Snapshot:
        """The scene as it is now, wherever there is token art."""
        with profiler.section("Scene copy"):
            boxes, snapshot = self.renderer(view.device).boxes(), view.device.shared(Snapshot)
            snapshot.save(view, [view.pixels_round(box_round(boxes[view.touches(boxes)]))])
            return snapshot

    def render_interface(self, view: View, lit_scene: Snapshot) -> None:
        with profiler.section("Token interface"):
            interface = self.renderers.get(TokenInterface, view.device)
            interface.draw(view, self.style(), self.renderer(view.device), lit_scene)
