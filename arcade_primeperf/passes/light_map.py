"""Draws the light layers and merges them into one map, redrawing only where something changed."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from arcade.gl import Texture2D

from ..geometry.arrays import NO_BOX, Array, box_round, grown, joined, overlap
from ..gpu.device import Device
from ..gpu.shader import Shader
from ..gpu.state import framebuffer_kept
from ..gpu.targets import Target, aim, clear
from ..gpu.timers import profiler
from ..gpu.view import Box, View
from ..settings import settings
from .lights import COLORATION, DARKNESS, ILLUMINATION, SIGHT, Fans, Stroke
from .records import SHADERS
from .sheet import Sheet

NIGHT = (0.05, 0.06, 0.11)
ENOUGH_TO_SEE = 0.25
_SOFT_EDGE = 4.0  # pixels; wide enough for the default 40% layer to draw it as the full one does
_STEPS_PER_DOUBLING = 4  # of zoom; the map is good for a whole step
_STRIDE = 0.15  # of the view; how far a pan goes before the map moves on


def ambient(darkness: float) -> tuple[float, ...]:
    return tuple(1 + (night - 1) * darkness for night in NIGHT)


def layer_scale(layer: str) -> float:
    name = ILLUMINATION if layer == SIGHT else layer
    scale: float = getattr(settings, f"{name}_scale") if settings.light_scale else 1.0
    return scale


def nominal_pixel(view: View) -> float:
    """A pixel in world units, to the nearest step."""
    return float(2 ** (round(-math.log2(view.scale) * _STEPS_PER_DOUBLING) / _STEPS_PER_DOUBLING))


def edge_ramp(scale: float) -> tuple[float, float]:
    """Coarser texels smear further, so their light must stop further short of a wall."""
    start = max(1.5 * (1 / scale - 2.2), 0.0)
    return start, start + max(_SOFT_EDGE, 1.6 / scale)


class Eyes(NamedTuple):
    """What limits a player's view."""

    fans: Fans
    explored: Texture2D
    explored_sheet: Sheet
    explored_edition: int  # rises when it changes other than where the party looks


class Changes:
    """Where a set of fans has changed since it was last asked."""

    def __init__(self, fans: Fans) -> None:
        self.fans, self._seen = fans, 0
        self._boxes: Array = np.zeros((0, 4))

    def take(self) -> Array:
        fans, known = self.fans, len(self._boxes)
        if fans.revision == self._seen:
            return self._boxes[:0]
        self._boxes = grown(self._boxes, len(fans.boxes))
        self._boxes[known:] = NO_BOX
        numbers = np.flatnonzero(fans.stamps > self._seen)
        boxes = np.concatenate([self._boxes[numbers], fans.boxes[numbers]])
        self._boxes[numbers], self._seen = fans.boxes[numbers], fans.revision
        return boxes


class LightMap:
    """One view's. After `refresh`, `damage` holds the world boxes that changed, or None for everything."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._targets: dict[tuple[str, bool], Target] = {}  # by layer; the second of each adds what moves
        self._merged = Target(device)
        self._sheets: dict[str, Sheet] = {}
        self._sheet = Sheet((0, 0, 1, 1), (1, 1))
        self._ground: Box = NO_BOX
        self._area: Box = NO_BOX  # the part of it that is drawn
        self._built_for: object = None
        self._merged_for: object = None
        self._was_new = False
        self._changes: list[Changes] = []
        self._time: object = None
        self._moved: Box = NO_BOX  # where what moves is up to date
        self.damage: Array | None = None

    def inputs(self, view: View) -> dict[str, Any]:
        """For lit.glsl."""
        (left, bottom, _, _), (width, height) = self._sheet.box, self._sheet.span
        a, b, c, d, x, y = view.to_world
        return {
            "light_map": self._merged.texture,
            "light_steps": (a / width, b / height, c / width, d / height),
            "light_corner": ((x + (a + c) / 2 - left) / width, (y + (b + d) / 2 - bottom) / height),
        }

    def refresh(self, view: View, lights: Fans, eyes: Eyes | None, darkness: float) -> None:
        strokes: dict[str, list[Stroke]] = {}
        for stroke in (*lights.members, *(eyes.fans.members if eyes else ())):
            # In daylight there is nothing for illumination to add.
            if stroke.layer in (COLORATION, DARKNESS, SIGHT) or (
                stroke.layer == ILLUMINATION and darkness > 0
            ):
                strokes.setdefault(stroke.layer, []).append(stroke)
        if eyes:
            strokes.setdefault(SIGHT, [])
        sources, pixel = [lights, *([eyes.fans] if eyes else [])], nominal_pixel(view)
        retains = settings.retained_layers
        layers = {
            name: (layer_scale(name), retains and some[-1].moves if some else False)
            for name, some in strokes.items()
        }
        wanted = pixel, layers, sources, lights.inputs["tint"], settings.noise_texture
        is_new = wanted != self._built_for
        ground = _ground(view, pixel)
        rebuilds = is_new or not retains or ground != self._ground or not _holds(self._area, view.world_box)
        if rebuilds:
            self._lay_out(ground, pixel, layers)
            # When each frame starts anew, as in a fast zoom, what lies outside the view would go unused.
            self._area = ground if retains and not (is_new and self._was_new) else view.world_box
            self._built_for, self._changes = wanted, [Changes(fans) for fans in sources]
        self._was_new = is_new

        margin = 2 * max(sheet.texel for sheet in (self._sheet, *self._sheets.values()))
        with profiler.section("Shadows"):
            for fans in sources:
                fans.cast(_padded(self._area, 3 * margin))
        edited = np.concatenate([changes.take() for changes in self._changes])
        moving, behind = self._moving(view, lights, strokes, margin, rebuilds)
        merged_for = darkness, eyes and (eyes.explored_edition, eyes.explored_sheet)
        merges_all, self._merged_for = rebuilds or merged_for != self._merged_for, merged_for
        margin += 2 * eyes.explored_sheet.texel if eyes else 0
        self.damage = (
            None if merges_all else np.concatenate([edited, moving]) + np.array([-2, -2, 2, 2]) * margin
        )
        if not (merges_all or len(edited) or behind is not None):
            return

        everywhere = np.array(_padded(self._area, margin))
        still = everywhere if rebuilds else box_round(edited[overlap(edited, everywhere)])
        live = still if behind is None else joined(still, behind)
        with framebuffer_kept():
            for name, some in strokes.items():
                with profiler.section(name.capitalize()):
                    self._draw_layer(name, sources[name == SIGHT], some, layers[name][1], pixel, still, live)
            with profiler.section("Light merge"):
                self._merge(layers, eyes, darkness, everywhere if merges_all else live, margin)

    def _lay_out(self, ground: Box, pixel: float, layers: dict[str, tuple[float, bool]]) -> None:
        self._ground, largest = ground, self._device.largest_texture
        self._sheets = {
            name: Sheet.over(ground, pixel / scale, largest) for name, (scale, _) in layers.items()
        }
        self._sheet = min(self._sheets.values(), key=lambda sheet: sheet.texel)
        kept = {(name, moves) for name, (_, split) in layers.items() for moves in {False, split}}
        self._targets = {key: self._targets.get(key) or Target(self._device) for key in kept}

    def _moving(
        self, view: View, lights: Fans, strokes: dict[str, list[Stroke]], margin: float, rebuilds: bool
    ) -> tuple[Array, Array | None]:
        """The boxes of the lights that have moved on in time, and the box in which the map must catch up."""
        time, needed = lights.inputs["elapsed"], view.padded_box(margin)
        has_ticked, self._time = time != self._time, time
        movers = [lights.members[stroke] for some in strokes.values() for stroke in some if stroke.moves]
        if rebuilds:
            self._moved = _padded(self._area, margin)
        if rebuilds or not movers or (not has_ticked and _holds(self._moved, needed)):
            return lights.boxes[:0], None
        self._moved = needed
        boxes = lights.boxes[np.unique(np.concatenate(movers))]
        boxes = boxes[overlap(boxes, needed)]
        return boxes, np.clip(box_round(boxes), needed[:2] * 2, needed[2:] * 2) if len(boxes) else None

    def _draw_layer(
        self,
        name: str,
        fans: Fans,
        strokes: list[Stroke],
        split: bool,
        pixel: float,
        still: Array,
        live: Array,
    ) -> None:
        sheet, under = self._sheets[name], None
        view, inputs = (
            sheet.view(self._device),
            {"screen_pixel": pixel, "edge_ramp": edge_ramp(pixel / sheet.texel)},
        )
        for moves, box in ((False, still), (True, live))[: 1 + split]:
            target = self._targets[name, moves].resize(sheet.size)
            if texels := sheet.texels(box.tolist(), sheet.texel):
                aim(target, sheet.size, texels, under)
                if under is None:
                    clear()
                some = [stroke for stroke in strokes if not split or stroke.moves == moves]
                fans.draw(view, some, _padded(box, 2 * sheet.texel), **inputs)
            under = target

    def _merge(
        self,
        layers: dict[str, tuple[float, bool]],
        eyes: Eyes | None,
        darkness: float,
        box: Array,
        margin: float,
    ) -> None:
        sheet, target = self._sheet, self._merged.resize(self._sheet.size)
        if not (texels := sheet.texels(box.tolist(), margin)):
            return
        inputs: dict[str, Any] = {
            "ambient": ambient(darkness),
            "daylit": float(1 - darkness >= ENOUGH_TO_SEE),
        }
        for name, (_, split) in layers.items():
            inputs[name], inputs[f"to_{name}"] = (
                self._targets[name, split].texture,
                self._sheets[name].seen_from(sheet),
            )
        if eyes:
            inputs.update(explored=eyes.explored, to_explored=eyes.explored_sheet.seen_from(sheet))
        variant = tuple(sorted(f"{name.upper()} {int(self._sheets[name] != sheet)}" for name in layers))
        aim(target, sheet.size, texels)
        shader = self._device.shared(Shader, SHADERS / "merge.glsl", variant)
        shader.use(sheet.view(self._device), None, **inputs)
        shader.draw(3)


def _ground(view: View, pixel: float) -> Box:
    """What the map covers. It depends on the view alone, so a kept map and a fresh one are the same."""
    box, sides = view.world_box, []
    for low, high in (box[::2], box[1::2]):
        widest = (high - low) * view.scale * 2 ** (0.5 / _STEPS_PER_DOUBLING)  # nominal pixels, in this step
        span = math.ceil(widest / 32) * 32 * pixel
        middle = round((low + high) / 2 / (span * _STRIDE) + 0.01) * span * _STRIDE
        sides.append((middle - span * (0.502 + _STRIDE / 2), middle + span * (0.502 + _STRIDE / 2)))
    return sides[0][0], sides[1][0], sides[0][1], sides[1][1]


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and outer[2] >= inner[2] and outer[3] >= inner[3]


def _padded(box: Any, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
