"""Draws wall controls."""

from collections.abc import Iterable

import numpy as np

from ..geometry.arrays import Array
from ..gpu.device import Device
from ..gpu.indices import QUAD, Indices
from ..gpu.shader import Shader
from ..gpu.table import Table
from ..gpu.view import View
from .painter import Style
from .records import SHADERS

WALL = np.dtype(
    [("ends", "f4", 4), ("thickness", "f4"), ("emphasis", "f4"), ("color", "u4"), ("unused", "u4")]
)
WallRecord = tuple[tuple[float, ...], float, float, int, int]


class WallPass:
    def __init__(self, device: Device) -> None:
        self.table = Table(device, WALL)
        self._indices = Indices(device)

    def arrange(self, rows: Array) -> None:
        self._indices.fill(rows << 5, QUAD)

    def draw(self, view: View, style: Style, chosen: Array | None = None) -> None:
        shader = view.device.shared(Shader, SHADERS / "walls.glsl")
        shader.use(view, style.blend, tint=style.tint, walls=self.table.texture)
        self._indices.draw(chosen=chosen)


def draw_each_wall(view: View, style: Style, records: Iterable[WallRecord]) -> None:
    shader = view.device.shared(Shader, SHADERS / "walls.glsl", ("DIRECT",))
    shader.use(view, style.blend, tint=style.tint)
    for record in records:
        shader.draw_direct(np.array([record], WALL))
