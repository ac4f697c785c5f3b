"""A file as JSON or XML, within the limits."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar
from xml.etree import ElementTree

import msgspec

from .errors import FARTHEST, FILE_BYTES, NESTING, VALUES, MapError, one_line

T = TypeVar("T")
Document = dict[str, Any] | ElementTree.Element
Number = Annotated[float, msgspec.Meta(ge=-FARTHEST, le=FARTHEST)]
Positive = Annotated[float, msgspec.Meta(gt=0, le=FARTHEST)]

# With the hook, 1e999 is read as infinity, and is then refused only in a field that we use, by its name.
_DECODER = msgspec.json.Decoder(float_hook=float)


def read_document(path: Path) -> Document:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise MapError("not a file")
        FILE_BYTES.check(size)
        text = path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise MapError(error.strerror) from error
    except UnicodeDecodeError as error:
        raise MapError(f"byte {error.start}: not UTF-8 text, as a map must be") from error
    first = re.search(r"\S", text)
    if not first:
        raise MapError("the file is empty")
    VALUES.check(sum(map(text.count, ",[{<")))
    return _xml(text[first.start() :]) if first[0] == "<" else _json(text)


def _xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise MapError("XML entities are not allowed")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise MapError(f"the XML is damaged or cut short: {error}") from error
    depth, level = 0, [root]
    while level:
        depth, level = depth + 1, [child for element in level for child in element]
        NESTING.check(depth)
    return root


def _json(text: str) -> dict[str, Any]:
    try:
        document = _DECODER.decode(text)
    except RecursionError:
        raise MapError(f"nested deeper than the limit of {NESTING.most} levels") from None
    except msgspec.DecodeError as error:
        raise MapError(_explain(error, text.encode())) from error
    if not isinstance(document, dict):
        raise MapError("top level: this JSON is not an object, so it is not a map")
    _drop_blanks(document, 1)
    return document


def _explain(error: Exception, data: bytes) -> str:
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
    offset = int(found[2]) if found else len(data)
    line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
    near = data[max(offset - 30, 0) : offset + 12]
    if not found:
        cause = "the file is cut short" if "truncated" in str(error) else str(error)
    elif re.search(rb"NaN|Infinity", near[-16:]):
        cause = "a number that is not finite"
    else:
        cause = f"not valid JSON ({found[1]})"
    return f"line {line}, column {column}: {cause}, near `{' '.join(near.decode(errors='replace').split())}`"


def _drop_blanks(value: dict[str, Any] | list[Any], depth: int) -> None:
    """Editors write null or "" for a field that was left alone, so those read as a missing field does."""
    NESTING.check(depth)
    if isinstance(value, dict):
        if isinstance(sight := value.get("sight"), dict) and sight.get("range", 0) is None:
            sight["rangeIsNull"] = True  # the one null that says something: Foundry's unlimited sight
        for key in [key for key, item in value.items() if item is None or item == ""]:
            del value[key]
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, (dict, list)):
            _drop_blanks(item, depth + 1)


def convert(document: dict[str, Any], schema: type[T], strict: bool = False) -> T:
    """Unless `strict`, a number may be in a string, as old editors' forms left it."""
    try:
        return msgspec.convert(document, schema, strict=strict)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        if re.match(r"Expected `float` [<>]= ", cause):
            cause = f"must be a finite number, within {FARTHEST:,} of zero"
        raise MapError(f"{one_line(place.rstrip('`')) or 'top level'}: {cause}") from error
