"""Two caches for a view under weather, which changes in every frame while the rest seldom does.

One plane holds the unlit tiles and token art, under the weather. The other holds the interface, over the
light. Both are premultiplied, and are redrawn only in the bounding rectangle of their damage.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...geometry.cells import CellMask
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.copies import copy_pixels, draw_texture, filling
from ..gl.device import Device
from ..gl.profiler import profiler
from ..gl.targets import Target, clear
from ..gl.view import View
from ..node import OVER_LIGHT, UNDER_WEATHER, Frame, Node
from .damage import Damage


class Planes:
    def __init__(self, device: Device) -> None:
        self._targets = {UNDER_WEATHER: Target(device), OVER_LIGHT: Target(device)}
        self._is_drawn = False

    def draw(self, frame: Frame, nodes: Sequence[Node], damage: Damage) -> None:
        """`damage` is that of the nodes in the planes, since the last frame."""
        screen = frame.view
        is_partial, self._is_drawn = self._is_drawn and not damage.is_everywhere, True
        if (
            dirty := CellMask.over(damage.bounds() if is_partial else (0, 0, *screen.size), screen.size)
        ).share:
            for plane in self._targets:
                view = self._view(screen, plane)
                view.dirty = dirty
                view.bind()
                clear()
                inner = replace(frame, view=view, canvas=None, is_in_plane=True)
                inner.draw([node for node in nodes if node.plane == plane])
            screen.bind()

        first = next(place for place, node in enumerate(nodes) if node.plane)
        frame.draw(nodes[:first])
        with profiler.section("Cached planes"):
            self._composite(frame, UNDER_WEATHER, frame.covered is not None and frame.covered.share == 1)
        frame.draw([node for node in nodes[first:] if not node.plane])
        with profiler.section("Cached planes"):
            self._composite(frame, OVER_LIGHT, False)

    def _view(self, screen: View, plane: str) -> View:
        # Stored as a window is, so that edges are rounded as they are there.
        return screen.redirected(self._targets[plane].resize(screen.size, bgra=True), is_flipped=True)

    def _composite(self, frame: Frame, plane: str, is_opaque: bool) -> None:
        view = frame.open_canvas(is_overwritten=is_opaque)
        if is_opaque:
            copy_pixels(self._view(view, plane), view.dirty_bounds(), view)
        else:
            mapping = filling(view, is_flipped=True)
            draw_texture(view, self._targets[plane].texture, mapping, view.rectangles(), PREMULTIPLIED_OVER)
