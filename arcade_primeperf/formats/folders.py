"""Finds the files that a map names, and never looks outside the folders that it may read."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

_LONGEST_NAME = 2000


def _folded(name: str) -> str:
    """Maps travel between systems that differ on case, and on how an accent is stored."""
    return unicodedata.normalize("NFC", name).casefold()


class Folders:
    def __init__(self, own: Path, data: Path | None) -> None:
        self.own = own.resolve()
        self._roots = [self.own] if data is None else [data.resolve(), self.own]
        self._listings: dict[Path, dict[str, list[Path]]] = {}

    def find(self, name: str, base: Path | None = None) -> Path | None:
        """The file as named from `base`; or else by the longest end of its path that a folder has."""
        if len(name) > _LONGEST_NAME:
            return None
        spellings = dict.fromkeys((unquote(name.partition("?")[0]), name))
        found = (
            self._descend(root, parts)
            for spelling in spellings
            for root, parts in self._routes(spelling.replace("\\", "/"), base)
        )
        return next(filter(None, found), None)

    def _routes(self, name: str, base: Path | None) -> Iterator[tuple[Path, Sequence[str]]]:
        for start in [base] if base else self._roots:
            named = Path(os.path.normpath(start / name))  # by its letters: the disk is not asked
            for root in self._roots:
                if named.is_relative_to(root):
                    yield root, named.relative_to(root).parts
        parts = re.split("/+", name)
        for first in range(len(parts)):
            for root in self._roots:
                yield root, parts[first:]
                yield root, ["Data", *parts[first:]]  # Foundry's own folder, one above its files

    def _descend(self, path: Path, parts: Sequence[str]) -> Path | None:
        """Only through names that a listing holds, so ".." leads nowhere."""
        for part in parts:
            entries = self._listing(path).get(_folded(part))
            if not entries:
                return None
            path = Path(os.path.realpath(min(entries, key=lambda entry: (entry.name != part, entry))))
            if not any(map(path.is_relative_to, self._roots)):  # a link that leads out
                return None
        return path if path.is_file() else None

    def _listing(self, folder: Path) -> dict[str, list[Path]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for entry in folder.glob("*"):
                listing.setdefault(_folded(entry.name), []).append(entry)
        return self._listings[folder]
