"""Panning and zooming."""

import math
from typing import Any
from weakref import WeakKeyDictionary

import arcade
from arcade.types import Point2

from .. import checks
from .._compat.camera import window_of
from .._compat.window import Wheel
from ..geometry.arrays import Box
from ..scene.fields import Field
from .listening import Listener

PAN_BUTTONS = arcade.MOUSE_BUTTON_RIGHT | arcade.MOUSE_BUTTON_MIDDLE
_ZOOM_PER_NOTCH = 1.15
_GLIDE_RATE = 7.0  # per second
# Kept from one controller to the next, since a window may be resized while a camera's view is hidden.
_window_sizes: WeakKeyDictionary[arcade.Camera2D, tuple[int, int]] = WeakKeyDictionary()


def check_camera(name: str, value: Any) -> arcade.Camera2D:
    if not isinstance(value, arcade.Camera2D):
        raise TypeError(f"{name} must be an arcade.Camera2D, not {value!r}")
    return value


def _zoom_range(name: str, value: Any) -> tuple[float, float]:
    least, most = (checks.positive(name, zoom) for zoom in checks.point(name, value))
    if most < least:
        raise ValueError(f"{name} must be (least, most), not {value!r}")
    return least, most


class CameraController(Listener):
    """Dragging with `pan_buttons` pans, the wheel zooms to the cursor, and a resize is followed.

    Except in a zoom, it moves the camera by whole pixels, so that a table can scroll its caches.

    Args:
        camera: The `arcade.Camera2D` that it moves.
        window: Where it listens. The default is the camera's.
        pan_buttons: Mouse buttons, joined with `|`.
        wheel_zooms: False leaves the wheel to the game.
        zoom_range: The least and the most zoom.
    """

    events = ("on_mouse_drag", "on_mouse_scroll", "on_resize")
    camera = Field(check_camera)
    pan_buttons = Field(checks.instance(int))
    wheel_zooms = Field(checks.flag)
    zoom_range = Field(_zoom_range)

    def __init__(
        self,
        camera: arcade.Camera2D,
        window: arcade.Window | None = None,
        *,
        pan_buttons: int = PAN_BUTTONS,
        wheel_zooms: bool = True,
        zoom_range: tuple[float, float] = (0.02, 8.0),
    ) -> None:
        self.camera, self.pan_buttons, self.wheel_zooms = camera, pan_buttons, wheel_zooms
        self.zoom_range = zoom_range
        self._fitted: tuple[Box, float] | None = None
        self._goal: Point2 | None = None
        self._remainder = 0.0, 0.0  # of the pans so far, in the framebuffer's pixels
        super().__init__(window or window_of(camera))
        self._wheel = Wheel.of(self.window)
        self.on_resize(*self.window.size)

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        """What lies under a point of the window."""
        world = self.camera.unproject((x, y))
        return world.x, world.y

    @property
    def _middle(self) -> tuple[float, float]:
        return self.camera.viewport.x, self.camera.viewport.y

    def _pin(self, point: Point2, x: float, y: float) -> None:
        """Put a point of the world under a point of the window."""
        (now_x, now_y), (at_x, at_y) = self.to_world(x, y), self.camera.position
        self.camera.position = at_x + point[0] - now_x, at_y + point[1] - now_y
        self._fitted = self._goal = None

    def pan(self, dx: float, dy: float) -> None:
        """Slide the table by so many points, which are the window's units."""
        (x, y), (dx, dy), (across, up) = self._middle, checks.point("a pan", (dx, dy)), self._pixel_ratios()
        dx, dy = dx * across + self._remainder[0], dy * up + self._remainder[1]
        self._remainder = dx - round(dx), dy - round(dy)
        self._pin(self.to_world(x, y), x + round(dx) / across, y + round(dy) / up)

    def _pixel_ratios(self) -> list[float]:
        """Across and up. At 125% or 150% they differ a little, since a viewport is cut to whole pixels."""
        ratio = self.window.get_pixel_ratio()
        return [int(int(side) * ratio) / side if side >= 1 else ratio for side in self.camera.viewport.size]

    def _pan_towards(self, point: Point2, share: float) -> None:
        (x, y), at = self._middle, self.camera.project(point)
        self.pan((x - at[0]) * share, (y - at[1]) * share)

    def zoom_at(self, x: float, y: float, factor: float) -> None:
        """Magnify, keeping what is under a point of the window there."""
        point, zoom, (least, most) = self.to_world(x, y), self.camera.zoom, self.zoom_range
        # `fit` may have left the range, and the wheel must not jump back into it.
        wanted = zoom * checks.positive("factor", factor)
        self.camera.zoom = min(max(wanted, min(least, zoom)), max(most, zoom))
        self._pin(point, x, y)

    def look_at(self, point: Point2) -> None:
        """Put a point of the world in the middle, to the nearest pixel."""
        self._remainder = 0.0, 0.0
        self._pan_towards(checks.point("point", point), 1)

    def glide_to(self, point: Point2) -> None:
        """As `look_at`, but smoothly, over the next calls of `update`. Any other move ends it."""
        self._goal = checks.point("point", point)

    def update(self, delta_time: float = 1 / 60) -> None:
        """Advance a glide."""
        if goal := self._goal:
            now = self.to_world(*self._middle)
            left = math.exp(-_GLIDE_RATE * delta_time)
            if math.dist(now, goal) * left * self.camera.zoom < 2:
                self.look_at(goal)
            else:
                self._pan_towards(goal, 1 - left)
                self._goal = goal

    def fit(self, bounds: Box, margin: float = 0.0) -> None:
        """Show all of (left, bottom, right, top), `margin` points from the edge, through resizes too."""
        left, bottom, right, top = (checks.finite("bounds", edge) for edge in bounds)
        if right < left or top < bottom:
            raise ValueError(f"bounds must be (left, bottom, right, top), not {bounds!r}")
        camera, angle = self.camera, math.radians(self.camera.angle)
        cos, sin, width, height = abs(math.cos(angle)), abs(math.sin(angle)), right - left, top - bottom
        sides = width * cos + height * sin, width * sin + height * cos
        shares = (max(1 - 2 * checks.length("margin", margin) / side, 0.1) for side in camera.viewport.size)
        rooms = (abs(side) * share for side, share in zip((camera.width, camera.height), shares, strict=True))
        camera.zoom *= min((room / side for room, side in zip(rooms, sides, strict=True) if side), default=1)
        self._pin(((left + right) / 2, (bottom + top) / 2), *self._middle)
        self._fitted = (left, bottom, right, top), margin

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        if buttons & self.pan_buttons:
            self.pan(dx, dy)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        x, y = self._wheel.place(x, y)
        if self.wheel_zooms and self.camera.point_in_view(self.to_world(x, y)):
            self.zoom_at(x, y, _ZOOM_PER_NOTCH ** min(max(scroll_y, -20), 20))

    def on_resize(self, width: int, height: int) -> None:
        """A camera that filled the window goes on filling it. The game sizes any other."""
        if not (width and height):  # minimised
            return
        before, _window_sizes[self.camera] = _window_sizes.get(self.camera, ()), (width, height)
        if tuple(self.camera.viewport.lbwh) == (0, 0, *before) != (0, 0, width, height):
            self.camera.update_values(arcade.LBWH(0, 0, width, height))
        self._square_pixels()
        if self._fitted:
            self.fit(*self._fitted)

    def _square_pixels(self) -> None:
        """Cut the projection as the viewport is cut. Stretched pixels would blur the grid and foil caches."""
        camera, ratio = self.camera, self.window.get_pixel_ratio()
        rect, (width, height) = camera.projection_data.rect, camera.viewport.size
        if camera.render_target is None and max(abs(rect.width - width), abs(rect.height - height)) < 1:
            across, up = (each / ratio for each in self._pixel_ratios())
            camera.projection_data.rect = arcade.XYWH(rect.x, rect.y, width * across, height * up)
