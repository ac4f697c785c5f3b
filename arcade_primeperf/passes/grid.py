"""Draws a square grid."""

import math
from typing import Protocol

from arcade.types import Color

from ..gpu.shader import Shader
from ..gpu.view import OVER, Box, View
from .records import SHADERS

_GONE_AT, _WHOLE_AT = 4.0, 12.0  # pixels per cell; denser lines are only moiré


class GridLook(Protocol):
    @property
    def size(self) -> float: ...
    @property
    def origin(self) -> tuple[float, float]: ...
    @property
    def bounds(self) -> Box | None: ...
    @property
    def color(self) -> Color: ...


def draw_grid(view: View, grid: GridLook) -> None:
    size, origin, bounds, color = grid.size, grid.origin, grid.bounds, grid.color.normalized
    strength = min((size * view.scale - _GONE_AT) / (_WHOLE_AT - _GONE_AT), 1.0)
    half_width = max(size / 100, 1 / view.scale) / 2
    extent, firsts, counts = list(view.world_box), [], []
    for axis in (0, 1):
        low, high = extent[axis] - 2 * half_width, extent[axis + 2] + 2 * half_width
        if bounds:
            low, high = max(low, bounds[axis]), min(high, bounds[axis + 2])
        if strength <= 0 or high < low:
            return
        first = math.ceil((low - origin[axis]) / size)
        extent[axis], extent[axis + 2] = low, high
        firsts.append(origin[axis] + first * size)
        counts.append(math.floor((high - origin[axis]) / size) - first + 1)
    shader = view.device.shared(Shader, SHADERS / "grid.glsl")
    ink = (*color[:3], color[3] * strength)
    shader.use(
        view, OVER, lines=(*firsts, size, half_width), ink=ink, extent=tuple(extent), columns=counts[0]
    )
    shader.draw(6 * sum(counts))
