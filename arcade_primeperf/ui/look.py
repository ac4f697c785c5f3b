"""The colours, measures and backdrop that our panels share."""

import arcade

from ..render.gl.state import window_view
from ..render.gl.view import View
from ..render.sprites.sign import Sign
from .backdrop import render_panel

TEXT, FAINT = (232, 235, 242), (160, 168, 185)
ON, OFF, ACCENT = (110, 225, 140), (255, 120, 105), (255, 195, 90)
MARGIN, PADDING, LINE, SIZE = 12, 14, 17, 13


class Panes(Sign):
    """A sign in the window's units, written on panels."""

    def __init__(self) -> None:
        super().__init__(screen=True)
        self._panels: list[arcade.Rect] = []

    def clear(self) -> None:
        super().clear()
        self._panels.clear()

    def fit(self, width: float, height: float) -> tuple[float, float]:
        """Shrink until a panel of this size fits. Returns the window's size in the new units."""
        across, up = (max(side, 1) for side in arcade.get_window().size)
        self._screen_zoom = min(1, across / (width + 2 * MARGIN), up / (height + 2 * MARGIN))
        return across / self._screen_zoom, up / self._screen_zoom

    def panel(self, left: float, top: float, width: float, height: float) -> None:
        self._panels.append(arcade.LBWH(left, top - height, width, height))

    def render(self, view: View) -> None:
        with window_view(view, self._screen_zoom) as whole:
            if not whole.is_empty:
                for rect in self._panels:
                    render_panel(whole, rect)
        super().render(view)
