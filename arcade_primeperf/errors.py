"""What a file that cannot be read raises."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

_MOST_NAMES, _MOST_LETTERS = 5, 200  # in a warning


class MapError(ValueError):
    """A map cannot be opened, or a table saved. Its one line gives the file, the place, and the cause."""


class MapWarning(UserWarning):
    """A map opened, but with stand-ins for some of it.

    Attributes:
        names: All the files, animations, classes or layers that it is about. The message has the first few.
    """

    def __init__(self, message: str, names: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.names = list(names)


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


def warning_about(place: object, names: Collection[str], what: str, remedy: str) -> MapWarning:
    """One short line, however many the names: how many there are, the first few, and how to mend it."""
    first: list[str] = []
    for name in islice(names, _MOST_NAMES):
        if not first or len(", ".join([*first, name])) <= _MOST_LETTERS:
            first.append(one_line(name, _MOST_LETTERS))
        else:
            break
    rest = f" and {len(names) - len(first):,} more" if len(first) < len(names) else ""
    return MapWarning(
        f"{one_line(place)}: {what} ({len(names):,}): {', '.join(first)}{rest}. {remedy}", names
    )


@contextmanager
def at(place: object) -> Iterator[None]:
    """Puts the place before any refusal, be it a reader's or that of an object given a bad value."""
    try:
        yield
    except (ValueError, TypeError, OverflowError) as error:
        raise MapError(f"{one_line(place)}: {one_line(error, 900)}") from error
