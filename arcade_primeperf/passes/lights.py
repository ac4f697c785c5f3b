"""Draws the four light layers and puts them onto the scene."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

import numpy as np
from arcade.gl import Texture2D

from ..animations import Animation
from ..geometry.arrays import Array
from ..gpu.device import Device
from ..gpu.indices import Indices
from ..gpu.shader import Shader
from ..gpu.table import RaggedTable, Table
from ..gpu.targets import Backdrop, Target
from ..gpu.timers import profiler
from ..gpu.view import MAX, MULTIPLY_ADD, SCREEN, View
from ..settings import settings
from .noise import Noise
from .records import SHADERS

LIGHT = np.dtype(
    [
        *[("position", "f4", 2), ("bright", "f4"), ("reach", "f4")],
        *[("color", "u4"), ("strength", "f4"), ("softness", "f4"), ("angle", "f4")],
        *[(name, "f4") for name in ("phase", "rate", "intensity", "seed")],
        ("sway", "f4", 4),
        ("adjust", "f4", 4),
    ]
)
WEDGE = np.dtype([("mesh", "f4", (6, 4)), ("light", "u4", 4)])
_WEDGE_TRIANGLES = np.array([0, 1, 4, 1, 2, 3, 1, 3, 4], np.uint32)

LAYERS = BACKGROUND, ILLUMINATION, COLORATION, DARKNESS = (
    "background",
    "illumination",
    "coloration",
    "darkness",
)
TIME_PERIOD = 1024.0  # as in lights.glsl
NIGHT = (0.05, 0.06, 0.11)
_SOFT_EDGE = 4.0  # pixels; wide enough for the default 40% layer to draw it as the full one does


class Stroke(NamedTuple):
    """A light's share in one layer. Those of one layer and pattern are one draw call."""

    layer: str
    pattern: Animation | None


class LightLayers:
    """A window's layers. No frame needs those of the last, so every list can use the same ones."""

    def __init__(self, device: Device) -> None:
        self.targets = {layer: Target(device) for layer in LAYERS}


def _scale(layer: str) -> float:
    scale: float = getattr(settings, f"{layer}_scale") if settings.light_scale else 1.0
    return scale


def _edge_ramp(scale: float) -> tuple[float, float]:
    """Coarser texels smear further, so their light must stop further short of a wall."""
    start = max(1.3 * (1 / scale - 2.5), 0.0)
    return start, start + max(_SOFT_EDGE, 1.6 / scale)


class LightPass:
    def __init__(self, device: Device) -> None:
        self.lights = Table(device, LIGHT)
        self._wedges = RaggedTable(device, WEDGE)
        self._indices = Indices(device)
        self._calls: list[tuple[Stroke, int, int]] = []

    def set_shadow(self, light: int, mesh: Array) -> bool:
        """Returns whether `arrange` must be called again."""
        records = np.empty(len(mesh), WEDGE)
        records["mesh"], records["light"] = mesh, light
        return self._wedges.replace(light, records)

    def arrange(self, strokes: dict[Stroke, list[int]]) -> None:
        """Say which lights make each stroke."""
        self._calls, rows, first = [], [np.zeros(0, np.int64)], 0
        for stroke in sorted(strokes, key=lambda stroke: LAYERS.index(stroke.layer)):
            rows.append(self._wedges.rows(np.array(strokes[stroke])))
            self._calls.append((stroke, first, first + len(rows[-1])))
            first += len(rows[-1])
        self._indices.fill(np.concatenate(rows) << 5, _WEDGE_TRIANGLES)

    def _shown(self, darkness: float) -> list[tuple[Stroke, int, int]]:
        """In daylight there is nothing for illumination to add."""
        return [call for call in self._calls if darkness > 0 or call[0].layer != ILLUMINATION]

    def draw(self, view: View, darkness: float, elapsed: float, tint: tuple[float, ...]) -> bool:
        """Light what is in the view. Returns whether there was anything to do."""
        layers: dict[str, Texture2D] = {}
        for layer, calls in groupby(self._shown(darkness), key=lambda call: call[0].layer):
            with profiler.section(layer.capitalize()):
                layers[layer] = self._draw_layer(view, layer, list(calls), elapsed, tint)
        if not layers and darkness == 0:
            return False
        with profiler.section("Light composite"):
            scaled = tuple(f"{name.upper()} {int(layer.size != view.size)}" for name, layer in layers.items())
            shader = view.device.shared(Shader, SHADERS / "composite.glsl", scaled)
            shader.use(
                view, MULTIPLY_ADD, ambient=tuple(1 + (night - 1) * darkness for night in NIGHT), **layers
            )
            shader.draw(3)
        return True

    def _draw_layer(
        self,
        view: View,
        layer: str,
        calls: list[tuple[Stroke, int, int]],
        elapsed: float,
        tint: tuple[float, ...],
    ) -> Texture2D:
        device, scale = view.device, _scale(layer)
        baked = settings.noise_texture and any(stroke.pattern for stroke, _, _ in calls)
        inputs = {
            "lights": self.lights.texture,
            "wedges": self._wedges.texture,
            "noise_texture": device.shared(Noise).texture(view) if baked else None,
            "scene": device.shared(Backdrop).capture(view, (0, 0, *view.size))
            if layer == BACKGROUND
            else None,
            "edge_ramp": _edge_ramp(scale),
            "screen_pixel": 1 / view.scale,
        }
        target = device.shared(LightLayers).targets[layer]
        width, height = (max(round(side * scale), 1) for side in view.size)
        with target.drawing(view, (width, height)) as inner:
            for (_, pattern), first, end in calls:
                features = (layer.upper(), *(("PATTERN", *("BAKED_NOISE",) * baked) if pattern else ()))
                shader = device.shared(
                    Shader, SHADERS / "lights.glsl", features, pattern.glsl if pattern else ""
                )
                shader.use(
                    inner, SCREEN if layer == COLORATION else MAX, elapsed=elapsed, tint=tint, **inputs
                )
                self._indices.draw(first, end)
        return target.texture
