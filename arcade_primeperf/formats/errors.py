"""What a map that cannot be read raises, and the limits on what is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class MapError(ValueError):
    """A map cannot be opened. The message is one line: the file, the place in it, and the cause."""


class MapWarning(UserWarning):
    """A map opened, but with stand-ins for some of it."""


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, count: int) -> None:
        if count > self.most:
            raise MapError(f"{count:,} {self.what} is over the limit of {self.most:,}")


FILE_BYTES = Limit(512 * 2**20, "bytes")
VALUES = Limit(5_000_000, "values")
NESTING = Limit(100, "levels of nesting")
IMAGE_PIXELS = Limit(300_000_000, "pixels")  # of all the frames of one image
MAP_PIXELS = Limit(800_000_000, "pixels in all")
FRAMES = Limit(2_000, "frames")
WALLS = Limit(100_000, "walls")
LIGHTS = Limit(5_000, "lights")
TOKENS = Limit(10_000, "tokens")
NOTES = Limit(10_000, "notes")
TILES = Limit(500_000, "tiles")
CELLS = Limit(4_000_000, "cells of tile layers")
FARTHEST = 10_000_000  # world units; single precision has lost whole pixels by then


def one_line(text: object, most: int = 300) -> str:
    """Words from a file, made fit for a message."""
    line = "".join(letter if letter.isprintable() else " " for letter in str(text)[: most + 1])
    return line if len(line) <= most else f"{line[:most]}..."


@contextmanager
def at(place: object) -> Iterator[None]:
    """Puts the place before any refusal, be it a reader's or that of an object given a bad value."""
    try:
        yield
    except (ValueError, TypeError, OverflowError) as error:
        raise MapError(f"{one_line(place)}: {one_line(error, 900)}") from error
