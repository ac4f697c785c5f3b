"""Draws a grid of squares or hexagons in one call."""

import math

import numpy as np

from ...geometry.grids import LAYOUTS, STRIDE, Hexagons
from ...scene.changes import Cache
from ...scene.grid import Grid
from ..compositor.damage import Damage
from ..gl.blend import OVER
from ..gl.profiler import profiler
from ..gl.shader import ShaderFile
from ..gl.view import PADDING, View
from ..node import OVER_LIGHT, Frame, Node

_SHADER = ShaderFile(__file__, "grid", STRIDE=STRIDE)
_GONE_AT, _WHOLE_AT = 4.0, 12.0  # points per cell; denser lines are only moiré
_DENSE_SQUARES, _DENSE_HEXAGONS = 16.0, 40.0  # pixels per cell; denser quads cost more than one over all
_SMALL_SHARE = 0.35  # of the view; to shade less than this is cheaper than to draw every line
_NUDGE = 1 / 61  # pixels; a line that lies just between two pixels takes one of them, never both or neither


def draw_grid(view: View, grid: Grid) -> None:
    size, layout, color = grid.size, LAYOUTS[grid.kind], grid.color.normalized
    pixels = size * view.scale
    strength = min((pixels / view.pixel_ratio - _GONE_AT) / (_WHOLE_AT - _GONE_AT), 1.0)
    is_hex = isinstance(layout, Hexagons)
    crisp = not is_hex and view.has_square_pixels
    width = max(pixels / 100, view.pixel_ratio, 1)
    width = round(width) if crisp else width
    box, margin = view.world_box, (width / 2 + 1) / view.scale
    lows, highs = [edge - margin for edge in box[:2]], [edge + margin for edge in box[2:]]
    if grid.bounds:
        lows, highs = list(map(max, lows, grid.bounds[:2])), list(map(min, highs, grid.bounds[2:]))
    if strength * color[3] <= 0 or highs[0] < lows[0] or highs[1] < lows[1]:
        return

    # The shader works in cells, from the centre of one in view: that keeps it exact far from the origin.
    first = layout.center(layout.cell_at(*((lows[axis] - grid.origin[axis]) / size for axis in (0, 1))))
    anchor = [grid.origin[axis] + first[axis] * size for axis in (0, 1)]
    axes = (1, 0) if isinstance(layout, Hexagons) and layout.flat else (0, 1)
    extent = [(edges[axis] - anchor[axis]) / size for edges in (lows, highs) for axis in axes]
    m, (left, bottom, *spans) = view.matrix, view.viewport
    a, b, c, d = (m[4 * axis + out] * size * spans[out] / 2 for axis in axes for out in (0, 1))
    start = [
        corner + (m[out] * anchor[0] + m[4 + out] * anchor[1] + m[12 + out] + 1) * spans[out] / 2 + _NUDGE
        for out, corner in enumerate((left, bottom))
    ]
    is_small = view.dirty and view.dirty.share < _SMALL_SHARE
    if is_small or pixels < (_DENSE_HEXAGONS if is_hex else _DENSE_SQUARES):
        columns = quads = 0
    elif not is_hex:
        columns = math.floor(extent[2] + 0.5 + 1e-9) + 1
        quads = columns + math.floor(extent[3] + 0.5 + 1e-9) + 1
    else:
        columns = math.ceil(extent[2]) + 3
        quads = 3 * columns * (math.ceil(extent[3] / STRIDE) + 2)
    shader = _SHADER.use(
        view,
        OVER,
        ("HEXAGONS",) * is_hex,
        to_pixels=(a, b, c, d),
        to_cells=tuple(value / (a * d - b * c) for value in (d, -b, -c, a)),
        start=tuple(start),
        extent=tuple(extent),
        columns=columns,
        line=(width / 2, pixels, 1e4 if crisp else 1.0),
        ink=(*color[:3], color[3] * strength),
    )
    if columns:
        shader.draw(6 * quads)
    elif is_small:
        shader.draw_rectangles(view.rectangles())
    else:
        shader.draw_rectangles(np.array([view.pixel_rect(np.array([*lows, *highs]), PADDING + width)]))


class GridLines(Node):
    plane, rides_canvas = OVER_LIGHT, True

    def __init__(self) -> None:
        self._look: Cache[None] = Cache()

    def prepare(self, frame: Frame) -> bool:
        return frame.scene.grid is not None and frame.scene.grid.visible

    def damage(self, frame: Frame, damage: Damage) -> None:
        if self._look.changed(dict(vars(frame.scene.grid))):
            damage.everywhere("grid")

    def draw(self, frame: Frame) -> None:
        assert frame.scene.grid
        with profiler.section("Grid"):
            draw_grid(frame.view, frame.scene.grid)
