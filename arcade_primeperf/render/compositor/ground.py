"""The ground cache: a view's tiles in a texture that is anchored to the world.

A camera move draws only the strips that come into view. At rest, and while the camera moves by whole pixels,
the texels are the screen's pixels. While it slides or zooms they are a little finer, and are resampled.
"""

import math
from collections.abc import Callable, Iterator

from ...geometry.arrays import Array, Box, bounding_box, intersection, overlap
from ...geometry.texel_grid import Rect, TexelGrid
from ...scene.changes import Cache
from ..gl.blend import Blend
from ..gl.copies import copy_pixels, covering, draw_texture
from ..gl.device import Device
from ..gl.targets import Target, clear
from ..gl.view import ZOOM_STEP, View
from .motion import whole_pixels

_LEAST_DENSITY = 1.04  # texels for a pixel; at 1, a shift of half a pixel would blur the whole screen at once
_MOST_DENSITY = _LEAST_DENSITY * ZOOM_STEP


def _sliding_grid(view: View) -> TexelGrid:
    texel = view.nominal_pixel / (_LEAST_DENSITY * math.sqrt(ZOOM_STEP))
    left, bottom, right, top = (math.floor(edge / texel) for edge in view.world_box)
    left, bottom, right, top = left - 1, bottom - 1, right + 2, top + 2  # filtering reads one more
    return TexelGrid((left * texel, bottom * texel, right * texel, top * texel), (right - left, top - bottom))


def _strips(size: tuple[int, int], inner: Rect) -> Iterator[Rect]:
    """What is left of a texture around a rectangle of it."""
    (width, height), (left, bottom, right, top) = size, inner
    rows, columns = [(0, 0, width, bottom), (0, top, width, height)], [(0, left), (right, width)]
    return filter(_has_area, [*rows, *((start, bottom, end, top) for start, end in columns)])


def _has_area(rect: Rect) -> bool:
    return rect[0] < rect[2] and rect[1] < rect[3]


class GroundCache:
    """It holds premultiplied colour, stored as a window is. A blit cannot overlap itself, so it has two textures."""

    def __init__(self, device: Device) -> None:
        self._targets, self._look = [Target(device), Target(device)], Cache[None]()
        self._grid = TexelGrid((0, 0, 1, 1), (1, 1))

    def update(
        self, view: View, is_sliding: bool, look: object, edits: Array, draw: Callable[[View, Box], None]
    ) -> None:
        """A new `look` changes all of it, and `edits` are world boxes that changed. `draw` fills one box."""
        grid = _sliding_grid(view) if is_sliding else TexelGrid(view.world_box, view.size)
        width, height = (math.ceil(side * _MOST_DENSITY) + 4 for side in view.size)
        old, self._is_sliding = self._grid, is_sliding
        shift = whole_pixels(*((old.box[axis] - grid.box[axis]) / grid.texel for axis in (0, 1)))
        if self._look.changed((look, width, height)) or not math.isclose(old.texel, grid.texel, rel_tol=1e-7):
            shift = None
        x, y = shift or grid.size
        kept = intersection((0, 0, *grid.size), (x, y, x + old.size[0], y + old.size[1]))
        if shift:  # snapped to the old texels, so that no error builds up
            left, bottom = old.box[0] - x * old.texel, old.box[1] - y * old.texel
            right, top = left + grid.size[0] * old.texel, bottom + grid.size[1] * old.texel
            grid = TexelGrid((left, bottom, right, top), grid.size)
        has_moved, self._grid = _has_area(kept) and (x, y, *grid.size) != (0, 0, *old.size), grid
        if has_moved:
            self._targets.reverse()
        # It keeps the camera's depth row, since a camera clips by depth.
        matrix = tuple(view.matrix[n] if n % 4 == 2 else each for n, each in enumerate(grid.matrix()))
        inner = View(
            view.device, matrix, (0, 0, *grid.size), self._targets[0].resize((width, height), bgra=True)
        )
        inner.is_flipped = True
        if has_moved:
            inner.bind()
            copy_pixels(self._view, (kept[0] - x, kept[1] - y, kept[2] - x, kept[3] - y), inner, (x, y))
        self._view, stale = inner, [(0, 0, *grid.size)]
        if _has_area(kept):
            edited = tuple(bounding_box(edits[overlap(edits, grid.box)]).tolist()) if len(edits) else None
            stale = [
                *_strips(grid.size, kept),
                *filter(None, [edited and grid.texels(edited, 2 * grid.texel)]),
            ]
        for rect in stale:
            inner.bind(rect)
            clear()
            draw(inner, grid.world_box(rect))

    def draw(self, view: View, blend: Blend) -> None:
        """Onto the dirty rectangles of the bound view."""
        if blend is None and not self._is_sliding:
            copy_pixels(self._view, view.dirty.bounds() if view.dirty else (0, 0, *view.size), view)
            return
        (left, _, _, top), texel, target = self._grid.box, self._grid.texel, self._targets[0]
        box = left, top, left + target.size[0] * texel, top - target.size[1] * texel
        draw_texture(view, target.texture, covering(view, box), view.rectangles(), blend)
