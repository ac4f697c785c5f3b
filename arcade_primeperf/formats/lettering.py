"""Text that is painted into a map's picture: centred, wrapped and outlined."""

from collections.abc import Iterator
from functools import cache

import arcade
from PIL import Image, ImageDraw

from ..render.sprites.fonts import EM, Fonts, load_font
from ..render.sprites.text import Run, runs, wrap

_FONT = ":system:fonts/ttf/Liberation/Liberation_Sans_Regular.ttf"
# In ems.
_LINE_HEIGHT, _BASELINE, _OUTLINE, _OVERHANG = 1.2, 0.95, 0.04, 0.3
_LEEWAY = 1.15  # a box is often cut to its text, and in a narrower font than ours


@cache
def _fonts() -> Fonts:
    return Fonts(arcade.resources.resolve(_FONT))


def _measured(text: str) -> list[tuple[Run, float]]:
    """Each run, with its width in ems."""
    return [(run, load_font(run.font).getlength(run.text) / EM) for run in runs(text, _fonts())]


def _width(text: str) -> float:
    return sum(width for _, width in _measured(text))


def _lines(paragraph: str, room: float) -> Iterator[str]:
    """A word is never broken."""
    words, used, space = list[str](), 0.0, _width(" ")
    for word in paragraph.split():
        width = _width(word)
        if words and used + width > room:
            yield " ".join(words)
            words, used = [], 0.0
        words.append(word)
        used += width + space
    yield " ".join(words)


class Lettering:
    """`size` is the width and the height that it needs."""

    def __init__(self, text: str, font_size: float, room: float) -> None:
        paragraphs, ems = wrap(text, len(text), len(text)), _LEEWAY * room / font_size
        self._lines = [_measured(line) for each in paragraphs for line in _lines(each, ems)]
        self._font_size, widest = font_size, max(sum(width for _, width in line) for line in self._lines)
        height = len(self._lines) * _LINE_HEIGHT
        self.size = (widest + 2 * _OVERHANG) * font_size, (height + 2 * _OVERHANG) * font_size

    def draw(
        self, image: Image.Image, middle: tuple[float, float], scale: float, color: tuple[int, ...]
    ) -> None:
        em, pen = self._font_size * scale, ImageDraw.Draw(image)
        paths = {run.font for line in self._lines for run, _ in line}
        fonts = {path: load_font(path).font_variant(size=max(em, 1)) for path in paths}
        outline = "black" if max(color) > 150 else "white"
        for row, line in enumerate(self._lines):
            x = middle[0] - em * sum(width for _, width in line) / 2
            y = middle[1] + em * ((row - len(self._lines) / 2) * _LINE_HEIGHT + _BASELINE)
            for run, width in line:
                pen.text(
                    (x, y),
                    run.text,
                    color,
                    fonts[run.font],
                    "ls",
                    stroke_width=em * _OUTLINE,
                    stroke_fill=outline,
                )
                x += em * width
