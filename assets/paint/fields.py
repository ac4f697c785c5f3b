"""Arithmetic on grids of numbers: noise, blur and shading."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]

_TABLE_SIZE = 256
_TABLE = np.random.default_rng(7).uniform(-1, 1, (_TABLE_SIZE, _TABLE_SIZE)).astype(np.float32)


def lattice(column: Field, row: Field, salt: int = 0) -> Field:
    """A fixed random number from -1 to 1 for each pair of whole numbers."""
    rows, columns = row.astype(int) + salt * 37, column.astype(int) + salt * 91
    values: Field = _TABLE[rows % _TABLE_SIZE, columns % _TABLE_SIZE]
    return values


def ramp(value: Field, low: float, high: float) -> Field:
    """Ease from 0 at ``low`` to 1 at ``high``."""
    share: Field = np.clip((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def noise(x: Field, y: Field, size: float, octaves: int = 1) -> Field:
    """Smooth noise, roughly from -1 to 1, whose largest blotches are ``size`` across."""
    column, row = np.floor(x / size), np.floor(y / size)
    across, up = ramp(x / size - column, 0, 1), ramp(y / size - row, 0, 1)
    below, above = (
        lattice(column, line, octaves) * (1 - across) + lattice(column + 1, line, octaves) * across
        for line in (row, row + 1)
    )
    coarse = below * (1 - up) + above * up
    if octaves == 1:
        return coarse
    # Turning each octave hides the lattice's axes.
    return 0.75 * coarse + 0.6 * noise(0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x, size / 2.2, octaves - 1)


def blur(field: Field, radius: float) -> Field:
    """Two box blurs along each axis, which is close enough to a Gaussian."""
    reach = round(radius)
    if reach < 1:
        return field
    width = 2 * reach + 1
    for _ in range(4):
        sums = np.cumsum(np.pad(field, ((reach + 1, reach), (0, 0)), mode="edge"), axis=0)
        field = ((sums[width:] - sums[:-width]) / width).T
    return field


def shifted(field: Field, distance: float) -> Field:
    """Slide a field away from the light, the way a shadow falls."""
    padded = np.pad(field, ((round(0.8 * distance), 0), (round(0.5 * distance), 0)), mode="edge")
    return padded[: field.shape[0], : field.shape[1]]


def relief(height: Field, gloss: float = 0) -> tuple[Field, Field]:
    """Light a height field from the top left: its brightness (1 where flat) and its highlight."""
    down, right = np.gradient(height)
    length = np.sqrt(1 + down * down + right * right)
    facing = (0.42 * right + 0.56 * down + 0.71) / length
    halfway = np.clip((0.23 * right + 0.30 * down + 0.925) / length, 0, 1)
    return 0.45 + 0.775 * np.maximum(facing, -0.1), gloss * halfway**36
