"""Finds a font for each character. Arcade's text has no fallback on Linux, and Pillow has none anywhere."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from PIL import ImageFont

EM = 40  # texels; a distance field of this size stays smooth at four times a name's usual size and more
_BITMAP_SIZES = 109, 160  # of Noto's and Apple's colour emoji, which come in no other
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


def _open(path: Path, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    """At that size or, if it is made of bitmaps, at theirs."""
    for each in (size, *_BITMAP_SIZES[:-1]):
        with suppress(OSError):
            return ImageFont.truetype(path, each, layout_engine=layout)
    return ImageFont.truetype(path, _BITMAP_SIZES[-1], layout_engine=layout)


@cache
def load_font(path: Path) -> ImageFont.FreeTypeFont:
    return _open(path, EM)


def _covered(font: ImageFont.FreeTypeFont, characters: set[str]) -> set[str]:
    box = bytes(font.getmask(_NO_GLYPH))
    return {character for character in characters if bytes(font.getmask(character)) != box}


def _probe(path: Path) -> ImageFont.FreeTypeFont:
    # Small and unshaped, so that a missing character is exactly the font's box.
    return _open(path, 12, ImageFont.Layout.BASIC)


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

    def covering(self, characters: str) -> list[Path]:
        """For each character, a font that has it, or else the main one, which shows a box."""
        if missing := set(characters) - self._chosen.keys():
            self._search(missing)
        return [self._chosen[character] for character in characters]

    def covers_all(self, path: Path, characters: str) -> bool:
        others = {c for c, font in zip(characters, self.covering(characters), strict=True) if font != path}
        return not others or _covered(self._in_use[path], others) == others

    def _candidates(self) -> Iterator[Path]:
        yield from list(self._in_use)
        yield from self._installed

    def _search(self, missing: set[str]) -> None:
        """All in one pass, since opening every font is what takes the time."""
        self._chosen.update(dict.fromkeys(missing, self.main))
        for path in self._candidates():
            try:
                font = self._in_use.get(path) or _probe(path)
                found = _covered(font, missing)
            except OSError:  # a damaged font, or a bitmap one of another size
                continue
            if found:
                self._in_use[path] = font
                self._chosen.update(dict.fromkeys(found, path))
                if not (missing := missing - found):
                    return
