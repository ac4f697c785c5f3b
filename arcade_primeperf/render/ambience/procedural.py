"""Draws procedural effects, whose colour is a function of position, such as fog or a nebula.

An effect's shader has a smooth, costly `field` and may have a sharp, cheap `finish`. Directly, both run for
every pixel. The fast way reads baked noise, and evaluates the field at the lowest resolution
that its detail allows.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from arcade.gl import Texture2D

from ...geometry.arrays import Box, area, enclosing
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.device import Device
from ..gl.noise import Noise
from ..gl.profiler import profiler
from ..gl.targets import Target
from ..gl.view import View
from .placement import OrientedBox, Placement, shader_file
from .region import Point

_SHRINKS = (8, 6, 5, 4, 3, 2)  # few, since each keeps a target
_HALF_SIZE_DETAIL = 0.5  # pixels; the finest noise fades with distance, so half size does down to this
_FEWEST_PIXELS = 15_000  # that repay the change of target
_SOFT_EDGE_TEXELS = 4  # a region's edge that spans fewer is cut at full size
_TILE_STEP = 32  # texels; a tile's target is made anew only when zooming crosses a step
_MOST_TILES = 4  # sizes kept
_TILE_SAMPLING = 1.25  # texels a pixel, to make up for the blur of filtering


class Procedural(NamedTuple):
    row: str
    source: str
    inputs: dict[str, Any]
    unit: float  # the shader's unit of length, in the world's
    detail: float  # the widest that a texel of the field may be, in the shader's units
    drift: Point = (0.0, 0.0)
    period: Point = (64.0, 64.0)  # after which the effect repeats, in the shader's units
    has_finish: bool = False
    quad: OrientedBox | None = None  # its own shape and axes; without one it fills the world
    tile: Box | None = None  # all that its shader's `fold` can give


class ProceduralDraw(NamedTuple):
    effect: Procedural
    placement: Placement

    def grain(self, view: View) -> float:
        """A pixel, in the shader's units."""
        return 1 / (view.scale * self.effect.unit)

    def shrink(self, view: View) -> int:
        """Pixels for each texel of its field."""
        effect, pixels = self.effect, self.effect.detail / self.grain(view)
        shrink = next((shrink for shrink in _SHRINKS if shrink <= pixels), 1)
        if pixels >= _HALF_SIZE_DETAIL and not effect.has_finish:
            shrink = max(shrink, 2)
        return shrink if self.pixels(view) >= _FEWEST_PIXELS else 1

    def pixels(self, view: View) -> float:
        """About how many it covers."""
        quad = self.effect.quad
        own = 4 * quad.half_size[0] * quad.half_size[1] if quad else math.inf
        return min(area(self.placement.box), own) * view.scale**2

    def is_smooth(self, view: View) -> bool:
        """Whether the whole of it can be drawn small, along with others."""
        mask, shrink = self.placement.mask, self.shrink(view)
        is_soft = mask is None or mask.softness * view.scale >= _SOFT_EDGE_TEXELS * shrink
        return is_soft and shrink > 1 and not self.effect.has_finish

    def draw(self, view: View, *variant: str, margin: float = 0.0, **inputs: Any) -> None:
        effect, origin = self.effect, (0.0, 0.0)
        quad = effect.quad or OrientedBox.over(self.placement.box)
        if not effect.quad:
            x, y = ((quad.centre[n] - effect.drift[n]) / effect.unit % effect.period[n] for n in (0, 1))
            origin = x, y
        place = {"origin": origin, "unit": effect.unit, "grain": self.grain(view)}
        inputs = effect.inputs | quad.inputs(margin) | place | inputs
        self.placement.use(view, effect.source, variant, inputs).draw(6)


def _batches(view: View, items: Sequence[ProceduralDraw]) -> Iterator[list[ProceduralDraw]]:
    """Neighbours join while they are smooth and one composite covers no more than theirs would apart."""
    batch: list[ProceduralDraw] = []
    for item in items:
        if batch:
            boxes = enclosing([other.placement.box for other in batch]), item.placement.box
            is_cheaper = area(enclosing(boxes)) <= area(boxes[0]) + area(boxes[1])
            if not (is_cheaper and batch[0].is_smooth(view) and item.is_smooth(view)):
                yield batch
                batch = []
        batch.append(item)
    yield batch


def draw_procedurals(view: View, items: Sequence[ProceduralDraw], fast: bool) -> None:
    if fast and items:
        view.scratch(FastProcedurals).draw(view, items)
        return
    for item in items:
        with profiler.section(item.effect.row):
            item.draw(view)


class FastProcedurals:
    def __init__(self, device: Device) -> None:
        self._fields = {shrink: Target(device) for shrink in _SHRINKS}
        self._tiles: dict[tuple[int, int], Target] = {}
        self._noise = device.shared(Noise)

    def draw(self, view: View, items: Sequence[ProceduralDraw]) -> None:
        noise = self._noise.texture(view)
        for batch in _batches(view, items):
            if len(batch) > 1:
                self._draw_together(view, batch, noise)
            else:
                with profiler.section(batch[0].effect.row):
                    self._draw_alone(view, batch[0], noise)

    def _small(self, view: View, shrink: int) -> AbstractContextManager[View]:
        width, height = view.size
        return self._fields[shrink].drawing(view, (-(-width // shrink), -(-height // shrink)))

    def _draw_together(self, view: View, batch: Sequence[ProceduralDraw], noise: Texture2D) -> None:
        shrink = min(item.shrink(view) for item in batch)
        with self._small(view, shrink) as small:
            for item in batch:
                with profiler.section(item.effect.row):
                    item.draw(small, "BAKED_NOISE", noise_texture=noise, grain=item.grain(view))
        quad = OrientedBox.over(enclosing([item.placement.box for item in batch]))
        inputs = {"fields": self._fields[shrink].texture, "opacity": 1.0, **quad.inputs()}
        shader_file("enlarge").use(view, PREMULTIPLIED_OVER, **inputs).draw(6)

    def _draw_alone(self, view: View, item: ProceduralDraw, noise: Texture2D) -> None:
        shrink = item.shrink(view)
        if self._draw_tiled(view, item, noise, item.pixels(view) / shrink**2):
            return
        if shrink == 1:
            item.draw(view, "BAKED_NOISE", noise_texture=noise)
            return
        with self._small(view, shrink) as small:
            # The margin is for filtering, which reads past the quad's edge.
            margin, grain = 2 / small.scale, item.grain(view)
            item.draw(small, "BAKED_NOISE", "FIELD_ONLY", margin=margin, noise_texture=noise, grain=grain)
        item.draw(view, "READ_FIELD", fields=self._fields[shrink].texture)

    def _draw_tiled(self, view: View, item: ProceduralDraw, noise: Texture2D, most_texels: float) -> bool:
        """Evaluate only the tile that the whole effect mirrors, if it has one and that is less work."""
        effect = item.effect
        if effect.tile is None:
            return False
        grain, half_size = item.grain(view), OrientedBox.over(effect.tile).half_size
        texel = max(grain / _TILE_SAMPLING, effect.detail)
        width, height = (math.ceil(2 * half / texel / _TILE_STEP) * _TILE_STEP for half in half_size)
        if width * height > most_texels:
            return False
        if (width, height) not in self._tiles:
            if len(self._tiles) == _MOST_TILES:
                del self._tiles[next(iter(self._tiles))]
            self._tiles[width, height] = Target(view.device)
        target = self._tiles[width, height]
        with target.drawing(view, (width, height)) as tile:
            inputs = {**effect.inputs, "tile": effect.tile, "noise_texture": noise, "grain": grain}
            variant = "BAKED_NOISE", "FIELD_ONLY", "TILE"
            item.placement.use(tile, effect.source, variant, inputs).draw(6)
        item.draw(view, "READ_FIELD", "TILE", fields=target.texture, tile=effect.tile)
        return True
