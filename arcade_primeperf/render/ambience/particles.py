"""Draws particles: a few sheets of cells, with at most one particle in each cell.

Directly, every pixel works out its cell's particle on every sheet. The fast way is a triangle for each
particle, worked out by the vertex shader. Neither keeps any state, so nothing is ever uploaded.
"""

import math
from typing import Any, NamedTuple

from ..gl.view import View
from .placement import CELL_NUMBERS, OrientedBox, Placement
from .region import Point


class Particles(NamedTuple):
    row: str
    source: str
    inputs: dict[str, Any]
    cell: float  # the width of the finest sheet's cells
    fewest_points: float  # that a cell may span; zooming out further swaps fine sheets for coarse ones
    travel: Point = (0.0, 0.0)  # of the finest sheet, along its own axes; coarser ones go further
    sheets: int = 4
    growth: float = 1.4  # from each sheet to the next
    aspect: float = 1.0  # a cell's height over its width
    heading: Point = (1.0, 0.0)  # of the sheets' x axis
    bottomless: bool = False  # zooming in brings ever finer sheets


def draw_particles(view: View, particles: Particles, placement: Placement, fast: bool) -> None:
    level = math.log(particles.fewest_points * view.point / particles.cell, particles.growth)
    finest, lag = divmod(level if particles.bottomless else max(level, 0.0), 1)
    quad, (cos, sin) = OrientedBox.over(placement.box), particles.heading
    x, y = quad.centre
    centre = x * cos + y * sin, y * cos - x * sin
    half_size = OrientedBox((0, 0), quad.half_size, particles.heading).box[2:]
    places: list[float] = []
    cells: list[int] = []
    # One more sheet fades in as the finest fades out. The fast way always has room for it, at no cost.
    count, sheets = 0, particles.sheets + (fast or lag > 0)
    for index in range(sheets):
        number = int(finest) + index
        width = particles.cell * particles.growth**number
        firsts, counts = [], []
        for axis, pitch in enumerate((1.0, particles.aspect)):
            middle = centre[axis] / width - particles.travel[axis] / particles.cell + 0.37 * number
            first = math.floor((middle - half_size[axis] / width) / pitch)
            counts.append(math.floor((middle + half_size[axis] / width) / pitch) - first + 1)
            firsts.append((first + 7919 * number) % CELL_NUMBERS)
            places.append(middle - first * pitch)
        strength = min(index + 1 - lag, particles.sheets - index + lag, 1.0)
        places += width, strength
        cells += *firsts, counts[0], count
        count += counts[0] * counts[1] * (strength > 0)
    inputs = particles.inputs | quad.inputs() | {"lattice": (cos, sin, particles.aspect, lag)}
    inputs.update(sheet_places=tuple(places), sheet_cells=tuple(cells))
    shader = placement.use(view, particles.source, (f"SHEETS {sheets}", *["TRIANGLES"] * fast), inputs)
    shader.draw(3 * count if fast else 6)
