"""Battle maps from other tools, and animated images."""

from .animated import AnimatedTile, AnimatedToken, load_animation
from .errors import MapError, MapWarning
from .loading import load_map, map_levels

__all__ = [
    "AnimatedTile",
    "AnimatedToken",
    "MapError",
    "MapWarning",
    "load_animation",
    "load_map",
    "map_levels",
]
