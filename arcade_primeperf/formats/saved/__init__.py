"""Saved tables. docs/saving.md describes the file."""

from contextlib import suppress
from pathlib import Path


def is_saved_table(path: Path) -> bool:
    """By its first bytes, which are those of any ZIP file."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4) == b"PK\3\4"
    return False
