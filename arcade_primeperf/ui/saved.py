"""Settings kept from one run to the next, in one small file. No trouble with it ever stops the game."""

import json
import re
import time
import warnings
from pathlib import Path
from typing import Any

import msgspec
from pyglet.resource import get_settings_path

from .. import checks
from ..files import replacing
from ..settings import SCALES, SWITCHES, Settings, settings

VERSION = 1
_MOST_BYTES = 64 * 1024
_TROUBLE = (OSError, ValueError, RecursionError, msgspec.ValidationError)
_SECONDS_BETWEEN_WRITES = 0.5  # a slider changes its setting every frame
# One folder's name on every platform. Windows drops a dot or a space at the end, which makes ".. " a parent.
_APP_NAME = re.compile(r'(?![. ])[^/\\:*?"<>|\x00-\x1f]{1,64}(?<![. ])')

_KINDS = dict.fromkeys(SWITCHES, bool) | dict.fromkeys(SCALES, float)  # a debug view is not kept
_Values = msgspec.defstruct(
    "Values", [(name, kind, msgspec.UNSET) for name, kind in _KINDS.items()], forbid_unknown_fields=True
)


class _Stamp(msgspec.Struct):
    version: int


_File = msgspec.defstruct("File", [("settings", _Values)], bases=(_Stamp,), forbid_unknown_fields=True)


def settings_path(app: str) -> Path:
    if not _APP_NAME.fullmatch(checks.text("app", app)):
        raise ValueError(
            f"app must be a folder's name of 1 to 64 characters, without / \\ : * ? \" < > | and with no dot "
            f"or space at either end, not {app!r}"
        )
    return Path(get_settings_path(app)).absolute() / "primeperf.json"


def read_settings(path: Path) -> dict[str, Any]:
    """The values in the file, all of them valid. A file that is not there has none."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except FileNotFoundError:
        return {}
    if len(data) > _MOST_BYTES:
        raise ValueError(f"it is larger than {_MOST_BYTES // 1024} KB")
    try:
        document = json.loads(data)  # unlike msgspec, it takes Windows encodings and names the line
    except ValueError as error:
        raise ValueError(f"it is not valid JSON ({error})") from None
    if (version := msgspec.convert(document, _Stamp).version) != VERSION:
        raise ValueError(f"it is of version {version}, and this arcade_primeperf reads version {VERSION}")
    values: dict[str, Any] = msgspec.to_builtins(msgspec.convert(document, _File))["settings"]
    Settings(**values)  # checks the ranges
    return values


def write_settings(path: Path, values: dict[str, Any]) -> None:
    """Whole or not at all, even if the power fails."""
    with replacing(path) as file:
        file.write(json.dumps({"version": VERSION, "settings": values}, indent=2).encode() + b"\n")


def _current() -> dict[str, Any]:
    return {name: getattr(settings, name) for name in _KINDS}


class SavedSettings:
    """Adds each change to the file. What was never changed keeps the game's own default."""

    def __init__(self, app: str) -> None:
        self.path = settings_path(app)
        self._last_cause = ""
        self._next_write = 0.0
        self._seen = _current()
        self._unsaved: dict[str, Any] = {}

    def load(self) -> None:
        try:
            for name, value in read_settings(self.path).items():
                setattr(settings, name, value)
        except _TROUBLE as error:
            self._warn("loaded from", error)
        self._seen = _current()

    def save_soon(self) -> None:
        """For every frame. It compares, so it finds a change however that was made."""
        if time.monotonic() >= self._next_write and _current() != self._seen:
            self.save()

    def save(self) -> None:
        self._unsaved.update(_current().items() - self._seen.items())
        self._seen = _current()
        if not self._unsaved:
            return
        self._next_write = time.monotonic() + _SECONDS_BETWEEN_WRITES
        try:
            # Read again: since it was loaded, it may have been mended, damaged, or saved by another run.
            write_settings(self.path, dict(sorted((read_settings(self.path) | self._unsaved).items())))
            self._unsaved.clear()
        except _TROUBLE as error:
            self._warn("saved to", error)

    def _warn(self, action: str, error: Exception) -> None:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        if cause != self._last_cause:
            self._last_cause = cause
            advice = "The file is left as it is, and settings are not saved until this is mended."
            warnings.warn(f"Settings were not {action} {self.path}: {cause}. {advice}", stacklevel=1)
