"""The token cache: each token in view, baked into an atlas at the camera's zoom.

On software GL, one plain quad costs a tenth of what a token's ring, art, bars and text do. Tokens in rings
lie on whole pixels (snap.glsl), so the copy is the same wherever they or the camera go. Light is baked in.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from arcade.gl import NEAREST

from ...counting import counters
from ...geometry.arrays import OUTWARD, Array, Box, grown
from ...geometry.rows import Rows
from ...scene.changes import ART, DECORATION, TRANSFORM, Cache
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.data_texture import DataTexture
from ..gl.device import Device
from ..gl.indices import PatternIndices
from ..gl.shader import ShaderFile
from ..gl.targets import Target, clear
from ..gl.view import View
from .batch import CELL, INSTANCE, lattice
from .token_renderer import TokenRenderer

_SHADER = ShaderFile(__file__, "token_cache", INSTANCE, CELL)
_SIZES = (1024, 512), (2048, 1024), (4096, 1152)  # of an atlas; the last is 19 MB
_FULLEST = 0.6  # of the atlas; with more in view, new rows would keep evicting tokens that are needed
_MOST_CHURN = 0.5  # of the tokens' area; to bake more in each frame costs more than it saves
_SLACK = 0.01  # pixels, for rounding; antialiasing inks no pixel that lies wholly outside a token's box
_LONGEST_DRAW = 160  # quads; llvmpipe cuts a longer draw within a quad, and then leaves its 8-bit path

Bake = Callable[[Array, dict[str, Any], str], None]  # draws some tokens, with more inputs and a variant


class TokenCache:
    """Of the tokens' labels, or of all the rest of them."""

    def __init__(self, device: Device, renderer: TokenRenderer, labels: bool) -> None:
        self._labels = labels
        self._renderer, self._target, self._cells = renderer, Target(device), DataTexture(device, CELL)
        self._indices, self._rows = device.shared(PatternIndices), Rows(*_SIZES[0])
        self._is_baked: Array = np.zeros(0, bool)
        self._rows_held: Array = np.zeros((0, 2), int)  # by slot: the bottom and top of its cell
        self._look, self._seen, self._fullest = Cache[None](), 0, _FULLEST

    def update(self, view: View, slots: Array, look: object, lit: Box | None, bake: Bake) -> bool:
        """Bake those that need it. False if they are better drawn directly.

        A new `look` changes them all. `lit` is the box in which the light map is right, if there is one.
        """
        renderer, bounds, since = self._renderer, self._renderer.bounds, self._seen
        self._seen, self._is_baked = bounds.version, grown(self._is_baked, bounds.capacity)
        self._rows_held = grown(self._rows_held, bounds.capacity)
        self._cells.reserve(bounds.capacity)
        if self._look.changed((look, view.size, view.matrix[0], view.matrix[5])):
            self._is_baked[:] = False
            return False
        changed = np.zeros(bounds.capacity, bool)
        changed[bounds.changed(since, DECORATION if self._labels else TRANSFORM if lit else ART)] = True
        changed[list(renderer.pulsing)] |= not self._labels
        boxes, at_edge = renderer.part_boxes(slots, self._labels), slots[:0]
        if lit:
            at_edge = slots[((bounds.boxes.take(slots, 0) - lit) * OUTWARD > 0).any(axis=1)]
            changed[at_edge] = True
        self._is_baked[changed] = False

        widths, heights = ((boxes[:, 2 + axis] - boxes[:, axis]) * view.scale + 2 for axis in (0, 1))
        areas = widths * heights
        if areas[changed[slots]].sum() > _MOST_CHURN * (total := areas.sum()):
            return False
        if not self._make_room(total, max(widths.max(), 2 * heights.max())):
            return False
        if (stale := self._place(view, slots)) is None:  # their shapes pack badly
            self._rows, self._is_baked[:], self._fullest = Rows(*self._rows.size), False, 0.8 * self._fullest
            view.bind()
            return False
        if len(stale):
            bake(stale, {"cell_data": self._cells.upload(), "atlas_size": self._rows.size}, "BAKE")
            counters.bakes += len(stale)
            view.bind()
        self._is_baked[at_edge] = False
        return True

    def _make_room(self, area: float, widest: float) -> bool:
        for size in _SIZES[_SIZES.index(self._rows.size) :]:
            if area <= self._fullest * size[0] * size[1] and widest <= size[0] / 2:
                if size != self._rows.size:
                    self._rows, self._is_baked[:] = Rows(*size), False
                return True
        return False

    def _place(self, view: View, slots: Array) -> Array | None:
        """Give empty cells to those that are not baked, and return them. None if they will not all fit."""
        placed, filled = slots[:0], 0
        # New rows may evict others of them, which then need cells too.
        while len(some := slots[~self._is_baked[slots]]):
            radii = self._renderer.batch.instances.records["ring_radius"][some, None]
            rects = (self._renderer.part_boxes(some, self._labels) + radii) * view.scale * OUTWARD
            rects = (np.ceil(rects + _SLACK) * OUTWARD).astype(int)
            if not len(placed):
                filled = self._rows.open_height
            corners, strips = self._rows.take(sizes := rects[:, 2:] - rects[:, :2])
            if (filled := filled + sum(top - bottom for bottom, top in strips)) > self._rows.size[1]:
                return None
            self._clear(view, strips)
            self._rows_held[some] = np.column_stack([corners[:, 1], corners[:, 1] + sizes[:, 1]])
            cells = self._cells.records
            cells["rect"][some], cells["anchor"][some] = rects, corners - rects[:, :2]
            self._cells.touch(some)
            self._is_baked[some], placed = True, np.union1d(placed, some)
        return placed

    def _clear(self, view: View, rows: list[tuple[int, int]]) -> None:
        """Empty some rows, and leave the atlas bound."""
        size, held = self._rows.size, self._rows_held
        atlas = View(view.device, view.matrix, (0, 0, *size), self._target.resize(size, bgra=True))
        if self._target.texture.filter != (NEAREST, NEAREST):
            self._target.texture.filter = NEAREST, NEAREST
        for bottom, top in rows:
            self._is_baked[(held[:, 0] < top) & (held[:, 1] > bottom)] = False
            atlas.bind((0, bottom, size[0], top))
            clear()
        atlas.bind()

    def draw(self, view: View, slots: Array) -> None:
        """Tokens that `update` was last given."""
        inputs: dict[str, Any] = {
            "instance_data": self._renderer.batch.instances.upload(),
            "cell_data": self._cells.upload(),
        }
        inputs.update(source=self._target.texture, atlas_size=self._rows.size, lattice=lattice(view))
        view.device.start_rendering()  # an unflushed wall would take its tiles off the 8-bit path
        _SHADER.use(view, PREMULTIPLIED_OVER, **inputs)
        self._indices.reserve(len(self._is_baked))
        self._indices.draw(self._indices.ranges(slots, most=_LONGEST_DRAW))
