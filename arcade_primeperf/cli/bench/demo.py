"""The demo as a contestant: it plays itself in the players' view, with rain, the HUD and the overlay."""

import arcade

from demo_game import app

from ..._compat.window import before_flip
from ...ui.overlay import overlay
from .motions import Motion, Step
from .ours import Switched


class Demo(Switched):
    def __init__(self, motion: Motion, switches: dict[str, bool]) -> None:
        super().__init__(motion, switches)
        self._view: arcade.View = app.start(self.window, seed=0, autoplay=True)
        self._view.on_show_view()
        self._view.on_hide_view()  # it takes no input

    def frame(self, step: Step) -> None:
        overlay.open()
        self._view.on_update(1 / 60)
        self._view.on_draw()
        for hook in before_flip(self.window):
            hook()
