"""Finds a font for each character. Arcade's text has no fallback on Linux, and Pillow has none anywhere."""

import os
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from PIL import ImageFont

EM = 40  # texels; a distance field of this size stays smooth at four times a name's usual size and more
_NO_GLYPH = "\U0010ffff"


def _font_folders() -> Iterator[Path]:
    home, env = Path(os.path.expanduser("~")), os.environ  # noqa: PTH111 - Path.home() raises without a home
    yield Path(env.get("XDG_DATA_HOME") or home / ".local/share", "fonts")
    yield from (Path(data, "fonts") for data in env.get("XDG_DATA_DIRS", "").split(":") if data)
    yield from (home / ".fonts", Path("/usr/local/share/fonts"), Path("/usr/share/fonts"))
    yield from (home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts"))
    if "WINDIR" in env:
        yield Path(env["WINDIR"], "Fonts")
        yield home / "AppData/Local/Microsoft/Windows/Fonts"


def _unlikeness(path: Path) -> tuple[bool, bool, bool, bool, str]:
    """Upright bold sans first, like the main font. macOS's LastResort covers everything, with boxes."""
    name = path.name.lower()
    styled = any(style in name for style in ("italic", "oblique", "mono", "condensed"))
    return "lastresort" in name, styled, "sans" not in name, "bold" not in name, name


@cache
def load_font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, EM)


def _covers(font: ImageFont.FreeTypeFont, character: str) -> bool:
    return bytes(font.getmask(character)) != bytes(font.getmask(_NO_GLYPH))


def _probe(path: Path) -> ImageFont.FreeTypeFont:
    # Small and unshaped, so that a missing character is exactly the font's box.
    return ImageFont.truetype(path, 12, layout_engine=ImageFont.Layout.BASIC)


class Fonts:
    """The main font, then every installed one. The disk is searched only once a character is missing."""

    def __init__(self, main: Path) -> None:
        self.main = main
        self._in_use = {main: _probe(main)}
        self._chosen: dict[str, Path] = {}

    @cached_property
    def _installed(self) -> list[Path]:
        files = {path for folder in _font_folders() for path in folder.rglob("*")}
        return sorted((p for p in files if p.suffix.lower() in (".ttf", ".otf", ".ttc")), key=_unlikeness)

    def covering(self, character: str) -> Path:
        """A font that has the character, or else the main one, which shows a box."""
        if character not in self._chosen:
            self._chosen[character] = self._search(character)
        return self._chosen[character]

    def covers_all(self, path: Path, characters: str) -> bool:
        return all(self.covering(c) == path or _covers(self._in_use[path], c) for c in characters)

    def _search(self, character: str) -> Path:
        for path, font in self._in_use.items():
            if _covers(font, character):
                return path
        for path in self._installed:
            try:
                font = _probe(path)
                if _covers(font, character):
                    self._in_use[path] = font
                    return path
            except OSError:  # a damaged font, or a bitmap one that has no such size
                continue
        return self.main
