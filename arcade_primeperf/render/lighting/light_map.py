"""Draws the light layers and merges them into one map, redrawing only where something changed.

The map covers a little more than the view and is aligned to the world, so it outlasts small camera moves.
"""

import math
from typing import Any

from ...geometry.arrays import NO_BOX, Array, Box, contains, intersection, overlap, padded
from ...geometry.texel_grid import TexelGrid, ValidArea
from ...scene.changes import Cache, next_version
from ...scene.lists import Ambient
from ...settings import settings
from ..compositor.culling import BoxHistory
from ..gl.device import Device
from ..gl.profiler import profiler
from ..gl.shader import ShaderFile
from ..gl.targets import Target
from ..gl.view import ZOOM_STEP, View
from .batch import COLORATION, DARKNESS, ILLUMINATION, SIGHT, LightBatch
from .explored import ExploredTexture
from .layers import LightLayer, layer_scale, smear
from .lighting import Lighting
from .seen import SeenGround
from .sight import Eyes

_STRIDE = 0.15  # of the view; how far a pan goes before the map moves on
_MERGE = ShaderFile(__file__, "merge")


class LightMap:
    """One view's. After `update`, `changes` holds the world boxes that differ, or None for everywhere."""

    def __init__(self, device: Device) -> None:
        self._device, self._merged, self._spare = device, Target(device), Target(device)
        self._fog = ExploredTexture(device)
        self._layers: dict[str, LightLayer] = {}
        self._chosen, self._histories = Cache[object](), Cache[list[BoxHistory]]()
        self._movers, self._extents = Cache[Array](), Cache[Box]()
        self._setup, self._ambient, self._time = Cache[None](), Cache[None](), Cache[None]()
        self._extent, self._valid = NO_BOX, ValidArea()
        self._was_new, self._version = False, 0
        self.changes: list[Array] | None = None

    def lighting(self) -> Lighting:
        return Lighting(self._version, self._color, self._merged.texture, self._grid.box, self._valid.box)

    def seen_ground(self, ambient: Ambient) -> SeenGround:
        """Only a map that was updated with a party's eyes has one."""
        return SeenGround.of(self._layers, ambient.is_daylit)

    def update(self, view: View, lights: LightBatch, eyes: Eyes | None, ambient: Ambient) -> None:
        batches = [lights, eyes.batch] if eyes else [lights]
        is_dark = ambient.darkness > 0 or bool(eyes and not ambient.is_daylit)  # so lights make a difference
        version = [batch.materials_version for batch in batches], is_dark, settings.values()
        shape = self._chosen.get(version, self._choose_layers, lights, eyes, is_dark, ambient.is_lifted)
        pixel, was_new = view.nominal_pixel, self._was_new
        setup = pixel, shape, batches, lights.inputs["tint"], settings.noise_texture
        is_new = self._was_new = self._setup.changed(setup) or not settings.retained_layers
        extent = self._extents.get((view.matrix, view.size), _extent, view, pixel)
        if extent != self._extent or is_new:
            self._place(extent, pixel, is_new)
        explored = [self._fog.update(eyes.explored, extent, pixel * smear())] if eyes else []
        self.padding = self._texel_padding + (self._fog.grid.texel if eyes else 0)
        # When each frame starts anew, as in a fast zoom, what lies outside the view would go unused.
        needed = view.world_box
        area = needed if is_new and (was_new or not settings.retained_layers) else extent
        with profiler.section("Shadows"):
            for batch in batches:
                batch.cast(padded(area, 5 * self.padding))

        watched = [lights.bounds, lights.still_bounds, *([eyes.batch.bounds] if eyes else [])]
        edited, still, *looked = (each.take() for each in self._histories.get(watched, _histories, watched))
        edits = [edited, *looked, *explored]
        self.is_animated = any(map(len, looked))
        if self._time.changed(lights.inputs["elapsed"]):
            edits.append(self._movers.get((lights.version, version, extent), self._find_movers, lights))
            self.is_animated |= len(edits[-1]) > 0
        edits = [boxes for boxes in edits if len(boxes)]
        has_changed = self._ambient.changed((ambient, eyes and eyes.explored)) or is_new
        self.changes = None if has_changed else edits
        if has_changed or edits:
            self._version = next_version()
        elif contains(self._valid.box, needed):
            return
        if has_changed:
            self._valid, self._color = ValidArea(), ambient.color
        for name, layer in self._layers.items():
            boxes = looked[0] if name == SIGHT else still
            if stale := layer.valid.renew([boxes], 2 * self.padding, needed, area):
                with profiler.section(name.capitalize()):
                    layer.draw(view, False, box := padded(stale, 2 * self.padding), box)
        for layer in self._layers.values():
            area = intersection(area, layer.valid.box)
        if stale := self._valid.renew(edits, 2 * self.padding, needed, area):
            for name, layer in self._layers.items():
                if layer.moving:
                    with profiler.section(name.capitalize()):
                        layer.draw(
                            view, True, padded(stale, 2 * self.padding), padded(extent, 2 * self.padding)
                        )
            with profiler.section("Light merge"):
                self._merge(eyes, ambient, stale)
        view.bind()

    def _choose_layers(self, lights: LightBatch, eyes: Eyes | None, is_dark: bool, is_lifted: bool) -> object:
        """Returns all about them that a redraw of some boxes would not put right."""
        batches = dict.fromkeys([*[ILLUMINATION] * is_dark, COLORATION, DARKNESS], lights)
        old, self._layers = self._layers, {}
        for name, batch in (batches | ({SIGHT: eyes.batch} if eyes else {})).items():
            if (materials := batch.materials(name)) or name == SIGHT:
                self._layers[name] = layer = old.get(name) or LightLayer(self._device)
                layer.choose(batch, materials)
                layer.opaque = float(eyes is not None and not is_lifted)
        return [(name, layer_scale(name), bool(layer.moving)) for name, layer in self._layers.items()]

    def _place(self, extent: Box, pixel: float, is_new: bool) -> None:
        """Move the textures to cover an extent. Unless the map is new, the still lights move with them."""
        self._extent, self._valid = extent, ValidArea()
        for name, layer in self._layers.items():
            grid = TexelGrid.over(extent, pixel / layer_scale(name), self._device.largest_texture)
            self._spare = layer.place(grid, pixel, extent, None if is_new else self._spare) or self._spare
        grids = [layer.grid for layer in self._layers.values()]
        self._grid = min(grids, key=lambda grid: grid.texel)
        self._texel_padding = 2 * max(grid.texel for grid in grids)
        self._merged_view = self._merged.over(self._grid, bgra=True)

    def _find_movers(self, lights: LightBatch) -> Array:
        boxes = lights.boxes(material for layer in self._layers.values() for material in layer.moving)
        inside: Array = boxes[overlap(boxes, padded(self._extent, 2 * self.padding))]
        return inside

    def _merge(self, eyes: Eyes | None, ambient: Ambient, box: Box) -> None:
        grid, defines = self._grid, ["GAME_MASTER"] * ambient.is_lifted
        if not (texels := grid.texels(box, self.padding)):
            return
        inputs: dict[str, Any] = {"ambient": ambient.color, "daylit": float(ambient.is_daylit)}
        for name, layer in self._layers.items():
            inputs[name], inputs[f"to_{name}"] = layer.target.texture, layer.grid.transform_from(grid)
            defines.append(f"{name.upper()} {int(layer.grid != grid)}")
        if eyes:
            inputs.update(explored=self._fog.texture, to_explored=self._fog.grid.transform_from(grid))
        self._merged_view.bind(texels)
        _MERGE.use(self._merged_view, None, tuple(defines), **inputs).draw(3)


def _histories(watched: list[Any]) -> list[BoxHistory]:
    return list(map(BoxHistory, watched))


def _extent(view: View, pixel: float) -> Box:
    """What the map covers. It depends on the view alone, so a cached map and a fresh one are the same."""
    box, sides = view.world_box, []
    for low, high in (box[::2], box[1::2]):
        widest = (high - low) * view.scale * math.sqrt(ZOOM_STEP)  # nominal pixels, in this step
        span = math.ceil(widest / 32) * 32 * pixel
        middle = round((low + high) / 2 / (span * _STRIDE) + 0.01) * span * _STRIDE
        sides.append((middle - span * (0.502 + _STRIDE / 2), middle + span * (0.502 + _STRIDE / 2)))
    return sides[0][0], sides[1][0], sides[0][1], sides[1][1]
