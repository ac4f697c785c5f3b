"""Helpers for the records that shaders read."""

from collections.abc import Sequence
from pathlib import Path

SHADERS = Path(__file__).parent


def pack(color: Sequence[int]) -> int:
    """RGB or RGBA as one word."""
    return color[0] | color[1] << 8 | color[2] << 16 | (color[3] if len(color) > 3 else 255) << 24
