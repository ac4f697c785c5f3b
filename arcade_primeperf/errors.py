"""What a file that cannot be read raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class MapError(ValueError):
    """A map cannot be opened, or a table saved. Its one line gives the file, the place, and the cause."""


class MapWarning(UserWarning):
    """A map opened, but with stand-ins for some of it."""


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, count: int) -> None:
        if count > self.most:
            raise MapError(f"{count:,} {self.what} is over the limit of {self.most:,}")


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
