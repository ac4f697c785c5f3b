"""Saves a whole table in one file, and loads it again."""

import warnings
from pathlib import Path

from .. import checks
from ..tabletop import Tabletop
from .build import Build
from .errors import MapError, at
from .loading import StrPath
from .saved import is_saved_table


def save_table(table: Tabletop, path: StrPath) -> None:
    """Write all of a table, art included. The old file is replaced only once the new one is whole.

    Raises:
        MapError: If something on the table cannot be saved. It says what.
        OSError: If the file cannot be written.
    """
    from .saved.writing import write_table  # it brings in msgspec

    write_table(checks.instance(Tabletop)("table", table), Path(path))


def load_table(path: StrPath) -> Tabletop:
    """The table that `save_table` wrote. It needs no window, and no other file.

    Raises:
        MapError: If the file is damaged, too large, or from a later release.
    """
    from .saved.reading import read_table

    build = Build(Path(path), None, None)
    with at(path):
        if not is_saved_table(build.path):
            raise MapError("not a saved table" if build.path.exists() else "there is no such file")
        read_table(build)
    for warning in build.warnings():
        warnings.warn(warning, stacklevel=2)
    return build.table
