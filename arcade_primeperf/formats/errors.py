"""All that a reader needs to refuse a map: the errors, and the limits on what is read."""

from ..errors import Limit as Limit
from ..errors import MapError as MapError
from ..errors import MapWarning as MapWarning
from ..errors import at as at
from ..errors import one_line as one_line
from ..errors import warning_about as warning_about

FILE_BYTES = Limit(512 * 2**20, "bytes")
VALUES = Limit(5_000_000, "values")
NESTING = Limit(100, "levels of nesting")
MAP_PIXELS = Limit(800_000_000, "pixels in all")
WALLS = Limit(100_000, "walls")
LIGHTS = Limit(5_000, "lights")
TOKENS = Limit(10_000, "tokens")
NOTES = Limit(10_000, "notes")
TILES = Limit(500_000, "tiles")
CELLS = Limit(4_000_000, "cells of tile layers")
FARTHEST = 10_000_000  # world units; single precision has lost whole pixels by then
