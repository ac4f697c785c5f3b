"""The ZIP file around a saved table, read within the limits. Nothing is ever extracted to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ..errors import FILE_BYTES, NESTING, MapError, one_line
from .schema import (
    DOCUMENT,
    DOCUMENT_BYTES,
    FORMAT,
    MEMBERS,
    OBJECTS,
    VERSION,
    Document,
    Header,
    check_document,
)

_ENTRY = b"PK\1\2"  # starts each file's line in a ZIP's directory


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except MapError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise MapError(f"the file is damaged or cut short ({one_line(error, 100)})") from error


class Archive:
    def __init__(self, path: Path) -> None:
        FILE_BYTES.check(path.stat().st_size)
        data = path.read_bytes()
        if len(data) > MEMBERS.most * len(_ENTRY):
            MEMBERS.check(data.count(_ENTRY) - 1)
        with _reading():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {entry.filename: entry for entry in self._zip.infolist()}
        if DOCUMENT not in self._entries:
            raise MapError(f"not a saved table: this ZIP file has no {DOCUMENT}")
        DOCUMENT_BYTES.check(self._entries[DOCUMENT].file_size)
        FILE_BYTES.check(sum(entry.file_size for entry in self._entries.values()))

    def read(self, name: str) -> bytes:
        if (entry := self._entries.get(name)) is None:
            raise MapError(f"the file is damaged: it has no {one_line(name, 100)}")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise MapError(f"{one_line(name, 100)} is compressed by another method than deflate")
        with _reading(), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)  # without a size, all would be inflated first

    def document(self) -> Document:
        check_document(text := self.read(DOCUMENT))
        try:
            source = text.decode("utf-8-sig")
            header = msgspec.json.decode(source, type=Header)
            if header.format != FORMAT or header.version < 1:
                raise MapError(f"not a saved table: its {DOCUMENT} is of something else")
            if header.version > VERSION:
                raise MapError(
                    f"it is a saved table of version {header.version}, and this arcade_primeperf reads up to "
                    f"version {VERSION}; upgrade it"
                )
            document = msgspec.json.decode(source, type=Document)
        except RecursionError:
            raise MapError(f"nested deeper than the limit of {NESTING.most} levels") from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise MapError(f"{DOCUMENT} is damaged, or from a later release: {error}") from error
        OBJECTS.check(len(document.objects))
        return document
