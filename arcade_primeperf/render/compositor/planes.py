"""Two caches for a view under weather, which changes in every frame while the rest seldom does.

One plane holds the unlit tiles and token art, under the weather. The other holds the interface, over the
light. Both are premultiplied, and are redrawn only in the cells of their damage.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...geometry.cells import CellMask
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.copies import copy_pixels, draw_texture, filling
from ..gl.device import Device
from ..gl.profiler import profiler
from ..gl.snapshot import Snapshot
from ..gl.targets import clear
from ..node import OVER_LIGHT, UNDER_WEATHER, Frame, Node
from .damage import Damage


class Planes:
    def __init__(self, device: Device) -> None:
        self._planes = {UNDER_WEATHER: Snapshot(device), OVER_LIGHT: Snapshot(device)}
        self._is_drawn = False

    def draw(self, frame: Frame, nodes: Sequence[Node], damage: Damage) -> None:
        """`damage` is that of the nodes in the planes, since the last frame."""
        is_partial, self._is_drawn = self._is_drawn and not damage.is_everywhere, True
        dirty = damage.cells() if is_partial else None
        if dirty is None or dirty.share:
            self._redraw(frame, nodes, dirty)
        frame.view.bind()

        first = next(place for place, node in enumerate(nodes) if node.plane)
        frame.draw(nodes[:first])
        with profiler.section("Cached planes"):
            self._composite(frame, UNDER_WEATHER, frame.is_covered)
        frame.draw([node for node in nodes[first:] if not node.plane])
        with profiler.section("Cached planes"):
            self._composite(frame, OVER_LIGHT, False)

    def _redraw(self, frame: Frame, nodes: Sequence[Node], dirty: CellMask | None) -> None:
        screen, scratch = frame.view, frame.view.scratch(Snapshot)
        for name, plane in self._planes.items():
            # Nodes draw past the dirty cells, so those are drawn apart and then copied in.
            view = (scratch if dirty else plane).view(screen)
            view.dirty = dirty
            view.bind()
            clear()
            inner = replace(frame, view=view, canvas=None, is_in_plane=True)
            inner.draw([node for node in nodes if node.plane == name])
            if dirty:
                plane.merge(screen, scratch, dirty.rectangles())

    def _composite(self, frame: Frame, name: str, is_opaque: bool) -> None:
        plane, view = self._planes[name], frame.open_canvas(is_overwritten=is_opaque)
        if is_opaque:
            copy_pixels(view.redirected(plane.target.name, plane.is_flipped), view.dirty_bounds(), view)
        else:
            mapping = filling(view, plane.is_flipped)
            draw_texture(view, plane.target.texture, mapping, view.rectangles(), PREMULTIPLIED_OVER)
