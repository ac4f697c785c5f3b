"""The ground cache: a view's tiles in a texture that is anchored to the world.

A camera move draws only the strips that come into view. At rest, and while the camera moves by whole pixels,
the texels are the screen's pixels. While it slides or zooms they are a little finer, and are resampled.
"""

import math
from collections.abc import Callable

from ...geometry.arrays import Array, Box, area, bounds_near, contains, intersection, padded
from ...geometry.texel_grid import Rect, TexelGrid, remainder
from ...scene.changes import Cache
from ..gl.blend import Blend
from ..gl.copies import copy_pixels, covering, draw_texture
from ..gl.device import Device
from ..gl.targets import Target, clear
from ..gl.view import ZOOM_STEP, View
from .motion import whole_pixels

_LEAST_DENSITY = 1.04  # texels for a pixel; at 1, a shift of half a pixel would blur the whole screen at once
_MARGIN = 96  # texels on each side, across which the view moves before the texture must follow it
_AHEAD = {False: 160, True: 48}  # texels drawn past the view; fewer while it slides, as a zoom discards them
_NOWHERE = 0, 0, 0, 0


class GroundCache:
    """It holds premultiplied colour, top row first. It has a spare texture, since a blit cannot overlap."""

    def __init__(self, device: Device) -> None:
        self._targets, self._look = [Target(device), Target(device)], Cache[None]()
        self._grid = TexelGrid((0, 0, 1, 1), (1, 1))
        self._valid: Rect = _NOWHERE  # the texels that are up to date

    def update(
        self,
        view: View,
        is_sliding: bool,
        look: object,
        edits: Array,
        draw: Callable[[View, Box], None],
        is_lit: bool,
    ) -> None:
        """A new `look` changes all of it, and `edits` are world boxes that changed. `draw` fills one box."""
        finest = view.nominal_pixel / (_LEAST_DENSITY * math.sqrt(ZOOM_STEP))
        self._is_sliding, texel = is_sliding, finest if is_sliding else 1 / view.scale
        is_new = self._look.changed((look, view.size, view.matrix[2::4]))
        needed = self._needed(view) if math.isclose(texel, self._grid.texel, rel_tol=1e-7) else None
        if is_new or needed is None:
            width, height = (math.ceil(side * _LEAST_DENSITY * ZOOM_STEP) + 2 * _MARGIN for side in view.size)
            self._grid = TexelGrid.at(view.world_box[:2], texel, (width, height))
            self._valid, needed = _NOWHERE, self._needed(view) or _NOWHERE
        if not contains((0, 0, *self._grid.size), needed):
            needed = self._centre(view, needed)

        grid, self._corner = self._grid, needed[:2]
        # Drawing ahead saves calls in later frames. Lit ground cannot, since light is known only in view.
        if not is_lit:
            ahead = intersection(padded(needed, _AHEAD[is_sliding]), (0, 0, *grid.size))
            needed = self._valid if contains(self._valid, needed) else ahead
        kept = intersection(self._valid, needed)
        self._valid, stale = needed, remainder(needed, kept)
        if len(edits) and area(kept):
            edited = grid.texels(bounds_near(edits, padded(grid.world_box(kept), 2 * texel)), 2 * texel)
            stale += filter(area, [intersection(edited or _NOWHERE, kept)])
        inner = self._view(view)
        for rect in stale:
            inner.bind(rect)
            clear()
            draw(inner, grid.world_box(rect))

    def _needed(self, view: View) -> Rect | None:
        """The texels under the view. None if they must match its pixels, and do not."""
        (x, y, _, _), texel = self._grid.box, self._grid.texel
        left, bottom, right, top = (
            (edge - at) / texel for edge, at in zip(view.world_box, (x, y) * 2, strict=True)
        )
        if self._is_sliding:  # filtering reads one more
            return math.floor(left) - 1, math.floor(bottom) - 1, math.ceil(right) + 1, math.ceil(top) + 1
        corner = whole_pixels(left, bottom)
        return corner and (*corner, corner[0] + view.size[0], corner[1] + view.size[1])

    def _centre(self, view: View, needed: Rect) -> Rect:
        """Move the texture by whole texels, so that these lie in its middle. Returns where they then are."""
        grid, kept = self._grid, intersection(self._valid, needed)
        x, y = ((grid.size[axis] - needed[axis] - needed[axis + 2]) // 2 for axis in (0, 1))
        self._grid = TexelGrid.at(grid.world_box((-x, -y, 0, 0))[:2], grid.texel, grid.size)
        self._valid = kept[0] + x, kept[1] + y, kept[2] + x, kept[3] + y
        if area(kept):
            source = self._view(view)
            self._targets.reverse()
            (inner := self._view(view)).bind()
            copy_pixels(source, kept, inner, (x, y))
        return needed[0] + x, needed[1] + y, needed[2] + x, needed[3] + y

    def _view(self, outer: View) -> View:
        inner = self._targets[0].over(self._grid, bgra=True)
        # It keeps the camera's depth row, since a camera clips by depth.
        inner.matrix = tuple(outer.matrix[n] if n % 4 == 2 else each for n, each in enumerate(inner.matrix))
        inner.is_flipped = True
        return inner

    def draw(self, view: View, blend: Blend) -> None:
        """Onto the dirty rectangles of the bound view."""
        (x, y), (left, bottom, right, top) = self._corner, self._grid.box
        if blend or self._is_sliding:
            mapping = covering(view, (left, top, right, bottom))
            draw_texture(view, self._targets[0].texture, mapping, view.rectangles(), blend)
        else:
            left, bottom, right, top = view.dirty_bounds()
            copy_pixels(self._view(view), (left + x, bottom + y, right + x, top + y), view, (-x, -y))
