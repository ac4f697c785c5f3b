"""Procedural surfaces. Each function returns a texture: a colour for every point."""

from itertools import product

import numpy as np

from .brush import Texture, rgb
from .fields import Field, lattice, noise, ramp, relief

_WARMTH = np.array([0.03, 0, -0.035], np.float32)


def _mix(first: Field, second: Field, share: Field) -> Field:
    return first + (second - first) * share[..., None]


def mottled(color: str, amount: float = 0.1, size: float = 14, stretch: float = 1) -> Texture:
    """Blotches, or with ``stretch`` a grain that runs along x (above 1) or y (below 1)."""
    return lambda x, y: rgb(color) * (1 + amount * noise(x / stretch, y, size, 3))[..., None]


def blended(first: str, second: str, size: float, grain: float = 0.07) -> Texture:
    def texture(x: Field, y: Field) -> Field:
        color = _mix(rgb(first), rgb(second), ramp(noise(x, y, size, 4), -0.7, 0.7))
        return color * (1 + grain * noise(x, y, 4, 2))[..., None]

    return texture


def _paving(
    x: Field, y: Field, color: Field, to_joint: Field, piece: tuple[Field, Field], bevel: float
) -> Field:
    """Tint each piece, round off its edges, fill the joints and weather the whole."""
    tint = 1 + 0.1 * lattice(*piece, 1)[..., None] + lattice(*piece, 2)[..., None] * _WARMTH
    brightness, _ = relief(0.36 * bevel * ramp(to_joint, 0, bevel) + 0.6 * noise(x, y, 11, 3))
    face = color * tint * brightness[..., None]
    weathering = 1 + 0.09 * noise(x, y, 150, 4)
    return _mix(color * 0.5, face, ramp(to_joint, 0.2, 1.7)) * weathering[..., None]


def _courses(x: Field, y: Field, length: float, width: float) -> tuple[Field, tuple[Field, Field]]:
    """Rows of pieces of uneven length: the distance to the nearest joint, and which piece it is."""
    row = np.floor(y / width)
    along = x / length + 9 * lattice(row, row, 3)
    along = along + 0.3 * noise(along, row * 5, 1)
    to_end, to_side = (0.5 - np.abs(along % 1 - 0.5)) * length, (0.5 - np.abs(y / width % 1 - 0.5)) * width
    return np.minimum(to_end, to_side), (np.floor(along), row)


def flagstones(color: str, length: float = 68, width: float = 50) -> Texture:
    def texture(x: Field, y: Field) -> Field:
        to_joint, piece = _courses(x, y, length, width)
        chipped = to_joint + 0.9 * noise(x, y, 9, 2)
        cracks = ramp(np.abs(noise(x, y, 60, 3)), 0.03, 0) * (lattice(*piece, 4) > 0.72)
        return _paving(x, y, rgb(color), chipped, piece, 4.5) * (1 - 0.3 * cracks)[..., None]

    return texture


def planks(color: str, width: float = 20) -> Texture:
    def texture(x: Field, y: Field) -> Field:
        to_joint, piece = _courses(x, y, 170, width)
        grain = 1 + 0.11 * noise(x / 16 + 50 * lattice(*piece), y, 3, 2)
        return _paving(x, y, rgb(color) * grain[..., None], to_joint + 0.3, piece, 2)

    return texture


def chequers(light: str, dark: str, size: float = 35.36) -> Texture:
    def texture(x: Field, y: Field) -> Field:
        across, up = (x + y) * 0.7071 / size, (x - y) * 0.7071 / size
        piece = np.floor(across), np.floor(up)
        to_joint = (0.5 - np.maximum(np.abs(across % 1 - 0.5), np.abs(up % 1 - 0.5))) * size
        color = _mix(rgb(light), rgb(dark), (piece[0] + piece[1]) % 2)
        return _paving(x, y, color, to_joint + 0.4, piece, 2.5)

    return texture


def cobbles(color: str, size: float = 24, scatter: float = 0.36) -> Texture:
    """Voronoi cells: stones when scattered, scales when nearly regular."""

    def texture(x: Field, y: Field) -> Field:
        nearest = second = np.full_like(x, np.inf)
        piece = x, y
        for right, up in product((-1, 0, 1), repeat=2):
            row = np.floor(y / size) + up
            stagger = row % 2 / 2
            column = np.floor(x / size - stagger) + right
            gap = np.hypot(
                (column + stagger + 0.5 + scatter * lattice(column, row, 5)) * size - x,
                (row + 0.5 + scatter * lattice(column, row, 6)) * size - y,
            )
            piece = np.where(gap < nearest, column, piece[0]), np.where(gap < nearest, row, piece[1])
            nearest, second = np.minimum(nearest, gap), np.minimum(second, np.maximum(nearest, gap))
        to_joint = np.minimum((second - nearest) / 2 + 0.3, 0.68 * size - nearest)
        return _paving(x, y, rgb(color), to_joint, piece, size / 4)

    return texture


def water(deep: str, shallow: str) -> Texture:
    def texture(x: Field, y: Field) -> Field:
        color = _mix(rgb(deep), rgb(shallow), ramp(noise(x / 2, y, 70, 3), -0.9, 0.9))
        ripples = ramp(np.abs(noise(x / 2.5, y, 15, 2)), 0.14, 0) * ramp(noise(x, y, 50, 2), -0.4, 0.9)
        return _mix(color, rgb("#d4f0ee"), 0.3 * ripples)

    return texture


GRASS = blended("#527a38", "#86a04c", 110, grain=0.15)
EARTH = blended("#7d6748", "#a08a62", 40, grain=0.12)
STONE = mottled("#b5afa3", 0.09, 10)
OAK = mottled("#9a6a3c", 0.16, 4, stretch=12)
WALNUT = mottled("#66422a", 0.18, 4, stretch=12)
IRON = "#4c5058"
STEEL = "#a5b0be"
GOLD = "#dba93a"
BONE = "#e6dcc0"
LINEN = "#e8e0cc"
CRIMSON = "#9c2630"
