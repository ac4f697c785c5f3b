"""Draws the light layers and merges them into one map, redrawing only where something changed.

The map covers a little more than the view and is aligned to the world, so it outlasts small camera moves.
"""

import math
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from ...geometry.arrays import (
    NO_BOX,
    NO_BOXES,
    Array,
    Box,
    bounding_box,
    contains,
    enclosing,
    intersection,
    overlap,
    padded,
)
from ...geometry.texel_grid import TexelGrid, remainder
from ...rules.lights import ENOUGH_TO_SEE
from ...scene.changes import Cache, next_version
from ...scene.lists import Ambient
from ...settings import settings
from ..compositor.culling import BoxHistory
from ..gl.copies import copy_pixels
from ..gl.device import Device
from ..gl.noise import Noise
from ..gl.profiler import profiler
from ..gl.shader import ShaderFile
from ..gl.targets import Target, clear
from ..gl.view import ZOOM_STEP, View
from .batch import COLORATION, DARKNESS, ILLUMINATION, SIGHT, Calls, LightBatch, Material
from .lighting import Lighting
from .sight import Eyes

_SOFT_EDGE = 4.0  # pixels; wide enough for the default 40% layer to draw it as the full one does
_STRIDE = 0.15  # of the view; how far a pan goes before the map moves on
_MERGE = ShaderFile(__file__, "merge")


def layer_scale(layer: str) -> float:
    name = ILLUMINATION if layer == SIGHT else layer
    scale: float = getattr(settings, f"{name}_scale") if settings.light_scale else 1.0
    return scale


def edge_ramp(scale: float) -> tuple[float, float]:
    """How many pixels inside a shadow's edge light starts, and is full. Coarser texels blur further."""
    start = max(1.5 * (1 / scale - 2.2), 0.0)
    return start, start + max(_SOFT_EDGE, 1.6 / scale)


class _Layer(NamedTuple):
    """Its animated lights are drawn over a cached copy of the still ones."""

    scale: float
    batch: LightBatch
    still: list[Material]
    moving: list[Material]


def _choose_layers(lights: LightBatch, eyes: Eyes | None, is_dark: bool) -> dict[str, _Layer]:
    batches = dict.fromkeys([*[ILLUMINATION] * is_dark, COLORATION, DARKNESS], lights)
    layers = {}
    for name, batch in (batches | ({SIGHT: eyes.batch} if eyes else {})).items():
        if (materials := batch.materials(name)) or name == SIGHT:
            moving = [material for material in materials if material.moves and settings.retained_layers]
            layers[name] = _Layer(layer_scale(name), batch, materials[: len(materials) - len(moving)], moving)
    return layers


class LightMap:
    """One view's. After `update`, `changes` holds the world boxes that differ, or None for everywhere."""

    def __init__(self, device: Device) -> None:
        self._device, self._merged, self._spare = device, Target(device), Target(device)
        self._grids: dict[str, TexelGrid] = {}
        self._targets: dict[tuple[str, bool], Target] = {}  # by layer, and whether it has the moving lights
        self._calls: defaultdict[object, Cache[Calls]] = defaultdict(Cache)
        self._chosen, self._movers = Cache[dict[str, _Layer]](), Cache[tuple[Array, Box]]()
        self._histories: Cache[list[BoxHistory]] = Cache()
        self._setup, self._ambience, self._time = Cache[None](), Cache[None](), Cache[None]()
        self._extent = self._area = NO_BOX  # what the textures cover, and the area of that which is drawn
        self._animated = NO_BOX  # where the moving lights are up to date
        self._was_new, self._version = False, 0
        self.changes: list[Array] | None = None

    def lighting(self, ambient: Ambient) -> Lighting:
        return Lighting(self._version, ambient.color, self._merged.texture, self._grid.box)

    def update(self, view: View, lights: LightBatch, eyes: Eyes | None, ambient: Ambient) -> None:
        darkness = ambient.darkness
        batches = [lights, eyes.batch] if eyes else [lights]
        version = [batch.materials_version for batch in batches], darkness > 0, settings.values()
        self._layers = self._chosen.get(version, _choose_layers, lights, eyes, darkness > 0)
        uncovered = self._place(view, batches)
        is_rebuilt = uncovered is not None
        self.padding = self._texel_padding + (2 * eyes.explored.grid.texel if eyes else 0)
        with profiler.section("Shadows"):
            for batch in batches:
                batch.cast(padded(self._area, 3 * self._texel_padding))

        histories = self._histories.get(batches, lambda: [BoxHistory(batch.bounds) for batch in batches])
        edits = [boxes for history in histories if len(boxes := history.take())]
        if eyes and len(eyes.explored_by_others):
            edits.append(eyes.explored_by_others)
        moving, moving_box = self._animate(view, lights, is_rebuilt)
        has_changed = self._ambience.changed((ambient, eyes and eyes.explored)) or self._was_new
        # A map that has only moved on holds the same light as before.
        self.changes = None if has_changed else [*edits, *[moving] * bool(len(moving))]
        self._version = self._version if self.changes == [] else next_version()
        if not ((merges_all := has_changed or is_rebuilt) or edits or moving_box != NO_BOX):
            return

        everywhere = padded(self._area, self.padding)
        still_box = padded(uncovered or NO_BOX, self.padding)
        if edits:
            boxes = np.concatenate(edits)
            still_box = enclosing([still_box, bounding_box(boxes[overlap(boxes, everywhere)]).tolist()])
        box = everywhere if is_rebuilt else enclosing([still_box, moving_box])
        noise = self._has_patterns and settings.noise_texture and self._device.shared(Noise).texture(view)
        for name, layer in self._layers.items():
            with profiler.section(name.capitalize()):
                self._draw_layer(name, layer, still_box, box, noise)
        with profiler.section("Light merge"):
            self._merge(eyes, ambient, everywhere if merges_all else box)
        view.bind()

    def _place(self, view: View, batches: list[LightBatch]) -> Box | None:
        """Move the textures to cover the view, if they do not. Returns where still lights are missing."""
        pixel, keeps = view.nominal_pixel, settings.retained_layers
        shape = [(name, layer.scale, bool(layer.moving)) for name, layer in self._layers.items()]
        setup = pixel, shape, batches, batches[0].inputs["tint"], settings.noise_texture
        is_new = self._setup.changed(setup)
        was_new, self._was_new, extent = self._was_new, is_new, _extent(view, pixel)
        if keeps and not is_new and extent == self._extent and contains(self._area, view.world_box):
            return None
        old_area, old_grids = self._area, None if is_new or not keeps else self._grids
        # When each frame starts anew, as in a fast zoom, what lies outside the view would go unused.
        self._area = extent if keeps and not (is_new and was_new) else view.world_box
        self._pixel, self._extent, largest = pixel, extent, self._device.largest_texture
        grids = self._grids = {name: TexelGrid.over(extent, pixel / by, largest) for name, by, _ in shape}
        self._grid = min(grids.values(), key=lambda grid: grid.texel)
        self._texel_padding = 2 * max(grid.texel for grid in grids.values())
        keys = [(name, moves) for name, _, has_moving in shape for moves in {False, has_moving}]
        self._targets = {key: self._targets.get(key) or Target(self._device) for key in keys}
        self._views = {key: target.over(grids[key[0]]) for key, target in self._targets.items()}
        self._merged_view = self._merged.over(self._grid, bgra=True)
        if old_grids is None or any(old_grids[name].size != grid.size for name, grid in grids.items()):
            return self._area
        for name, grid in grids.items():
            x, y = (round((old_grids[name].box[axis] - grid.box[axis]) / grid.texel) for axis in (0, 1))
            self._scroll(name, x, y)
        return enclosing([NO_BOX, *remainder(self._area, intersection(old_area, self._area))])

    def _scroll(self, name: str, x: int, y: int) -> None:
        """Move a layer's still lights by so many texels, into the spare texture."""
        source, grid = self._views[name, False], self._grids[name]
        self._spare, self._targets[name, False] = self._targets[name, False], self._spare
        (view := self._targets[name, False].over(grid)).bind()
        self._views[name, False] = view
        copy_pixels(source, (0, 0, *grid.size), view, (x, y))

    @property
    def _has_patterns(self) -> bool:
        return any(each.pattern for layer in self._layers.values() for each in (*layer.still, *layer.moving))

    def _animate(self, view: View, lights: LightBatch, is_rebuilt: bool) -> tuple[Array, Box]:
        """The boxes of the lights that have moved on in time, and the box in which the map must catch up."""
        has_ticked = self._time.changed(lights.inputs["elapsed"])
        needed, version = padded(view.world_box, self._texel_padding), (lights.version, self._chosen.version)
        if is_rebuilt:
            self._animated = padded(self._area, self._texel_padding)
        elif has_ticked or not contains(self._animated, needed):
            self._animated = needed
        else:
            return NO_BOXES, NO_BOX
        boxes, box = self._movers.get((version, self._area), self._find_movers, lights)
        return boxes if has_ticked else NO_BOXES, intersection(box, needed) if len(boxes) else NO_BOX

    def _find_movers(self, lights: LightBatch) -> tuple[Array, Box]:
        boxes = lights.boxes(material for layer in self._layers.values() for material in layer.moving)
        boxes = boxes[overlap(boxes, padded(self._area, self._texel_padding))]
        return boxes, tuple(bounding_box(boxes).tolist())

    def _draw_layer(self, name: str, layer: _Layer, still_box: Box, box: Box, noise: object) -> None:
        grid = self._grids[name]
        texel, batch = grid.texel, layer.batch
        ramp = edge_ramp(self._pixel / texel)
        for moves in (False, True) if layer.moving else (False,):
            if texels := grid.texels(box if moves else still_box, texel):
                (view := self._views[name, moves]).bind(texels)
                if moves:
                    copy_pixels(self._views[name, False], texels, view)
                else:
                    clear()
                # Animated lights are drawn in every frame, so they are planned once for the whole area.
                area = padded(self._area, 3 * self._texel_padding) if moves else padded(still_box, 2 * texel)
                materials = layer.moving if moves else layer.still
                version = batch.version, self._chosen.version, area, ramp
                calls = self._calls[name, moves].get(version, batch.plan, materials, area, ramp)
                batch.draw(view, calls, screen_pixel=self._pixel, edge_ramp=ramp, noise_texture=noise)

    def _merge(self, eyes: Eyes | None, ambient: Ambient, box: Box) -> None:
        grid, defines = self._grid, []
        if not (texels := grid.texels(box, self.padding)):
            return
        is_daylit = 1 - ambient.darkness >= ENOUGH_TO_SEE
        inputs: dict[str, Any] = {"ambient": ambient.color, "daylit": float(is_daylit)}
        for name, layer in self._layers.items():
            inputs[name] = self._targets[name, bool(layer.moving)].texture
            inputs[f"to_{name}"] = self._grids[name].transform_from(grid)
            defines.append(f"{name.upper()} {int(self._grids[name] != grid)}")
        if eyes:
            fog = eyes.explored
            inputs.update(explored=fog.target.texture, to_explored=fog.grid.transform_from(grid))
        self._merged_view.bind(texels)
        _MERGE.use(self._merged_view, None, tuple(defines), **inputs).draw(3)


def _extent(view: View, pixel: float) -> Box:
    """What the map covers. It depends on the view alone, so a cached map and a fresh one are the same."""
    box, sides = view.world_box, []
    for low, high in (box[::2], box[1::2]):
        widest = (high - low) * view.scale * math.sqrt(ZOOM_STEP)  # nominal pixels, in this step
        span = math.ceil(widest / 32) * 32 * pixel
        middle = round((low + high) / 2 / (span * _STRIDE) + 0.01) * span * _STRIDE
        sides.append((middle - span * (0.502 + _STRIDE / 2), middle + span * (0.502 + _STRIDE / 2)))
    return sides[0][0], sides[1][0], sides[0][1], sides[1][1]
