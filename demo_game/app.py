"""The demo's window."""

import arcade

from .floor_plan import HEIGHT, WIDTH
from .keep import garrisoned_keep


class KeepView(arcade.View):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.table = garrisoned_keep(seed)
        self.camera = arcade.Camera2D(position=(WIDTH / 2, HEIGHT / 2), zoom=self.width / WIDTH)

    def on_update(self, delta_time: float) -> None:
        self.table.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        self.camera.use()
        self.table.draw()


def start(window: arcade.Window, *, seed: int, autoplay: bool) -> arcade.View:
    return KeepView(seed)
