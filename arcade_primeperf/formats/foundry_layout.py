"""Where a Foundry scene's image and grid lie. Its pixels run down from the corner of a padded canvas."""

import math
from typing import Any

from ..geometry.grids import LAYOUTS, STRIDE
from ..scene.grid import Grid
from .build import Point, clamp, hex_color
from .foundry_schema import GridFields, Scene

_KINDS = {1: "square", 2: "pointy_odd", 3: "pointy_even", 4: "flat_odd", 5: "flat_even"}


def dig(value: Any, *keys: str) -> Any:
    """From the parts of a file that have no fixed shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _whole_steps(length: float, step: float) -> int:
    return math.ceil(length * (1 / step))  # as Foundry rounds: dividing puts some scenes a cell off


class Layout:
    def __init__(self, scene: Scene, size: Point) -> None:
        self.size = size
        loose = scene.grid_type, scene.grid_distance, scene.grid_color, scene.grid_alpha, scene.grid_units
        fields = scene.grid if isinstance(scene.grid, GridFields) else GridFields(scene.grid, *loose)
        self._fields = fields
        self.kind = _KINDS.get(fields.type)
        # The axis on which rows of hexagons interlock.
        self._across = {2: 1, 3: 1, 4: 0, 5: 0}.get(fields.type)
        # Before version 10 a hexagon was measured from corner to corner, and padded as a square is.
        is_old = not isinstance(scene.grid, GridFields) or dig(scene.flags, "core", "legacyHex")
        self.cell = fields.size * (STRIDE if is_old and self._across is not None else 1)
        self._per_cell = fields.distance if fields.distance > 0 else 5
        self.per_unit = self.cell / self._per_cell

        steps = [fields.size, fields.size]
        if self._across is not None and not is_old:
            steps[self._across] = 0.75 * (2 * fields.size / math.sqrt(3))
        counts = [_whole_steps(scene.padding * side, step) for side, step in zip(size, steps, strict=True)]
        padding = [count * step for count, step in zip(counts, steps, strict=True)]
        if self._across is not None and not is_old and counts[self._across] % 2:
            padding[1 - self._across] += self.cell / 2  # so that the image starts on the same kind of row
        offsets = (scene.background.offset_x, scene.background.offset_y) if scene.background else (None, None)
        self._left = padding[0] - (offsets[0] or scene.shift_x)
        self._top = padding[1] - (offsets[1] or scene.shift_y)

    def world(self, x: float, y: float) -> Point:
        return x - self._left, self.size[1] - (y - self._top)

    def token_size(self, columns: float, rows: float) -> Point:
        size = [columns * self.cell, rows * self.cell]
        if self._across is not None:
            cells = (columns, rows)[self._across]
            size[self._across] = min(cells, 0.75 * cells + 0.25) * self.cell / STRIDE
        return size[0], size[1]

    @property
    def map_scale(self) -> tuple[float, str]:
        return 1 / self.per_unit, self._fields.units

    def grid(self) -> Grid | None:
        if self.kind is None:
            return None
        # The centre of Foundry's first cell. On an odd grid the canvas's edge cuts that cell in half.
        first = [side / 2 for side in self.token_size(1, 1)]
        if self._across is not None and self.kind.endswith("odd"):
            first[1 - self._across] = 0
        (x, y), center = self.world(*first), LAYOUTS[self.kind].center((0, 0))
        # Moved by whole repeats of the pattern, so that cell (0, 0) is at the image's bottom left.
        repeats = [self.cell * (2 * STRIDE if axis == self._across else 1) for axis in (0, 1)]
        origin = (
            math.remainder(x - center[0] * self.cell, repeats[0]),
            math.remainder(y - center[1] * self.cell, repeats[1]),
        )
        color = (*(hex_color(self._fields.color) or (0, 0, 0)), round(255 * clamp(self._fields.alpha)))
        grid = Grid(self.cell, self.kind, color=color, origin=origin, bounds=(0, 0, *self.size))
        grid.per_cell, grid.unit = self._per_cell, self._fields.units
        return grid
