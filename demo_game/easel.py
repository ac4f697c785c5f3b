"""The HUD's look, and the pieces that it is made of, in units that grow with the window."""

import arcade
from arcade.types import RGBOrA255

import arcade_primeperf as pp

PANEL, RAISED, EDGE = (17, 17, 25, 232), (38, 38, 52, 255), (84, 78, 70, 255)
GOLD, TEXT, SOFT, DIM = (255, 208, 110), (236, 232, 224), (196, 196, 206), (150, 148, 160)
GREEN, RED, BLUE = (130, 220, 130), (255, 125, 110), (90, 165, 250)
_DESIGN_SIZE = 1280, 720


class Easel:
    def __init__(self) -> None:
        self.sign = pp.Sign(screen=True)
        self.zoom, self.width, self.height = 1.0, 0.0, 0.0
        self._buttons: dict[str, arcade.Rect] = {}

    def start(self, window: arcade.Window) -> None:
        self.zoom = max(min(window.width / _DESIGN_SIZE[0], window.height / _DESIGN_SIZE[1]), 0.01)
        self.width, self.height = window.width / self.zoom, window.height / self.zoom
        self.sign.clear()
        self._buttons.clear()

    def button_at(self, x: float, y: float) -> str | None:
        """The name of what is under a point of the window. Every panel has one, so that it stops clicks."""
        return next(
            (name for name, rect in reversed(self._buttons.items()) if rect.point_in_rect((x, y))), None
        )

    def place_of(self, button: str) -> tuple[float, float]:
        """In the window."""
        return self._buttons[button].x, self._buttons[button].y

    def box(
        self, rect: arcade.Rect, fill: RGBOrA255, edge: RGBOrA255, border: float = 1, radius: float = 7
    ) -> None:
        place = (rect * self.zoom).xywh
        self.sign.rect(*place, fill, radius=radius * self.zoom, edge=edge, border=border * self.zoom)

    def panel(
        self, name: str, rect: arcade.Rect, fill: RGBOrA255 = PANEL, edge: RGBOrA255 = EDGE, border: float = 1
    ) -> None:
        self._buttons[name] = rect * self.zoom
        self.box(rect, fill, edge, border)

    def write(
        self, text: str, x: float, y: float, size: float, ink: RGBOrA255 = TEXT, align: str = "left"
    ) -> None:
        self.sign.text(text, x * self.zoom, y * self.zoom, size * self.zoom, ink, align=align)

    def meter(self, x: float, y: float, width: float, height: float, share: float, fill: RGBOrA255) -> None:
        place = (arcade.XYWH(x, y, width, height) * self.zoom).xywh
        self.sign.rect(*place, fill, radius=height * self.zoom, back=(56, 54, 66), filled=share)

    def portrait(self, picture: arcade.Texture, x: float, y: float, size: float, edge: RGBOrA255) -> None:
        self.box(arcade.XYWH(x, y, size, size), RAISED, edge, 2)
        self.sign.icon(picture, x * self.zoom, y * self.zoom, (size - 4) * self.zoom)
