"""Draws veils: pictures that are a function of place, such as fog or a nebula.

A veil's shader has a smooth, costly `field` and may have a sharp, cheap `finish`. Directly, both run for
every pixel. The fast way reads baked noise, and works the field out only as finely as its detail needs.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from arcade.gl import Texture2D

from ...geometry.arrays import Box, enclosing
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.device import Device
from ..gl.noise import Noise
from ..gl.profiler import profiler
from ..gl.targets import Target
from ..gl.view import View
from .parts import Quad, Showing, area, shader_file
from .region import Point

_SHRINKS = (8, 6, 5, 4, 3, 2)  # few, since each keeps a target
_HALF_SIZE_DETAIL = 0.5  # pixels; the finest noise fades with distance, so half size does down to this
_FEWEST_PIXELS = 15_000  # that repay the change of target
_SOFT_EDGE_TEXELS = 4  # a region's edge that spans fewer is cut at full size
_TILE_STEP = 32  # texels; a tile's target is made anew only when zooming crosses a step
_MOST_TILES = 4  # sizes kept
_TILE_SAMPLING = 1.25  # texels a pixel, to make up for the blur of filtering


class Veil(NamedTuple):
    row: str
    source: str
    inputs: dict[str, Any]
    unit: float  # the shader's unit of length, in the world's
    detail: float  # the widest that a texel of the field may be, in the shader's units
    drift: Point = (0.0, 0.0)
    period: Point = (64.0, 64.0)  # after which the picture repeats, in the shader's units
    has_finish: bool = False
    quad: Quad | None = None  # its own shape and axes; without one it fills the world
    tile: Box | None = None  # all that its shader's `fold` can give


class Shown(NamedTuple):
    veil: Veil
    showing: Showing

    def grain(self, view: View) -> float:
        """A pixel, in the shader's units."""
        return 1 / (view.scale * self.veil.unit)

    def shrink(self, view: View) -> int:
        """Pixels for each texel of its field."""
        veil, pixels = self.veil, self.veil.detail / self.grain(view)
        shrink = next((shrink for shrink in _SHRINKS if shrink <= pixels), 1)
        if pixels >= _HALF_SIZE_DETAIL and not veil.has_finish:
            shrink = max(shrink, 2)
        return shrink if self.pixels(view) >= _FEWEST_PIXELS else 1

    def pixels(self, view: View) -> float:
        """About how many it covers."""
        quad = self.veil.quad
        own = 4 * quad.half_size[0] * quad.half_size[1] if quad else math.inf
        return min(area(self.showing.box), own) * view.scale**2

    def is_smooth(self, view: View) -> bool:
        """Whether the whole of it can be drawn small, along with others."""
        mask, shrink = self.showing.mask, self.shrink(view)
        is_soft = mask is None or mask.softness * view.scale >= _SOFT_EDGE_TEXELS * shrink
        return is_soft and shrink > 1 and not self.veil.has_finish

    def draw(self, view: View, *variant: str, margin: float = 0.0, **inputs: Any) -> None:
        veil, origin = self.veil, (0.0, 0.0)
        quad = veil.quad or Quad.over(self.showing.box)
        if not veil.quad:
            x, y = ((quad.centre[axis] - veil.drift[axis]) / veil.unit % veil.period[axis] for axis in (0, 1))
            origin = x, y
        place = {"origin": origin, "unit": veil.unit, "grain": self.grain(view)}
        inputs = veil.inputs | quad.inputs(margin) | place | inputs
        blend = None if "FIELD_ONLY" in variant else PREMULTIPLIED_OVER
        self.showing.use(view, veil.source, variant, inputs, blend).draw(6)


def _batches(view: View, veils: Sequence[Shown]) -> Iterator[list[Shown]]:
    """Neighbours join while they are smooth and one composite covers no more than theirs would apart."""
    batch: list[Shown] = []
    for shown in veils:
        if batch:
            boxes = enclosing([other.showing.box for other in batch]), shown.showing.box
            is_cheaper = area(enclosing(boxes)) <= area(boxes[0]) + area(boxes[1])
            if not (is_cheaper and batch[0].is_smooth(view) and shown.is_smooth(view)):
                yield batch
                batch = []
        batch.append(shown)
    yield batch


def draw_veils(view: View, veils: Sequence[Shown], fast: bool) -> None:
    if fast:
        view.scratch(FastVeils).draw(view, veils)
        return
    for shown in veils:
        with profiler.section(shown.veil.row):
            shown.draw(view)


class FastVeils:
    def __init__(self, device: Device) -> None:
        self._fields = {shrink: Target(device) for shrink in _SHRINKS}
        self._tiles: dict[tuple[int, int], Target] = {}
        self._noise = device.shared(Noise)

    def draw(self, view: View, veils: Sequence[Shown]) -> None:
        noise = self._noise.texture(view)
        for batch in _batches(view, veils):
            if len(batch) > 1:
                self._draw_together(view, batch, noise)
            else:
                with profiler.section(batch[0].veil.row):
                    self._draw_alone(view, batch[0], noise)

    def _small(self, view: View, shrink: int) -> AbstractContextManager[View]:
        width, height = view.size
        return self._fields[shrink].drawing(view, (-(-width // shrink), -(-height // shrink)))

    def _draw_together(self, view: View, batch: Sequence[Shown], noise: Texture2D) -> None:
        shrink = min(shown.shrink(view) for shown in batch)
        with self._small(view, shrink) as small:
            for shown in batch:
                with profiler.section(shown.veil.row):
                    shown.draw(small, "BAKED_NOISE", noise_texture=noise, grain=shown.grain(view))
        quad = Quad.over(enclosing([shown.showing.box for shown in batch]))
        inputs = {"fields": self._fields[shrink].texture, "opacity": 1.0, **quad.inputs()}
        shader_file("enlarge").use(view, PREMULTIPLIED_OVER, **inputs).draw(6)

    def _draw_alone(self, view: View, shown: Shown, noise: Texture2D) -> None:
        shrink = shown.shrink(view)
        if self._draw_tiled(view, shown, noise, shown.pixels(view) / shrink**2):
            return
        if shrink == 1:
            shown.draw(view, "BAKED_NOISE", noise_texture=noise)
            return
        with self._small(view, shrink) as small:
            # The margin is for filtering, which reads past the quad's edge.
            margin, grain = 2 / small.scale, shown.grain(view)
            shown.draw(small, "BAKED_NOISE", "FIELD_ONLY", margin=margin, noise_texture=noise, grain=grain)
        shown.draw(view, "READ_FIELD", fields=self._fields[shrink].texture)

    def _draw_tiled(self, view: View, shown: Shown, noise: Texture2D, most_texels: float) -> bool:
        """Work out only the tile that the whole picture mirrors, if it has one and that is less work."""
        veil = shown.veil
        if veil.tile is None:
            return False
        grain, half_size = shown.grain(view), Quad.over(veil.tile).half_size
        texel = max(grain / _TILE_SAMPLING, veil.detail)
        width, height = (math.ceil(2 * half / texel / _TILE_STEP) * _TILE_STEP for half in half_size)
        if width * height > most_texels:
            return False
        if (width, height) not in self._tiles:
            if len(self._tiles) == _MOST_TILES:
                del self._tiles[next(iter(self._tiles))]
            self._tiles[width, height] = Target(view.device)
        target = self._tiles[width, height]
        with target.drawing(view, (width, height)) as tile:
            inputs = {**veil.inputs, "tile": veil.tile, "noise_texture": noise, "grain": grain}
            variant = "BAKED_NOISE", "FIELD_ONLY", "TILE"
            shown.showing.use(tile, veil.source, variant, inputs, None).draw(6)
        shown.draw(view, "READ_FIELD", "TILE", fields=target.texture, tile=veil.tile)
        return True
