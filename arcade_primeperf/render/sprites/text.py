"""Cuts text into runs that are baked once and shared: "Goblin 7" and "Goblin 8" have one "Goblin"."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ...geometry.arrays import Array
from .distance import distance_field
from .fonts import EM, Fonts, load_font

# Digits go in pairs, so that any count of numbered tokens needs about a hundred bakes.
_PIECES = re.compile(r" |[0-9]{1,2}|[^ 0-9]+")
_DARKEST = 0.5  # of an emoji's mean lightness; what is darker is not inked
_CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160), *range(0xD800, 0xE000)], " ")


class Run(NamedTuple):
    text: str
    font: Path


class BakedRun(NamedTuple):
    """In texels, from the pen's place on the baseline, y up. A run without ink has no field."""

    field: Array | None
    center_x: float
    center_y: float
    advance: float


def wrap(text: str, columns: int, most_lines: int) -> list[str]:
    """Lines of plain text. What does not fit is cut, with an ellipsis."""
    shown = text[: 2 * columns * most_lines]
    lines = [
        line
        for paragraph in unicodedata.normalize("NFC", shown.translate(_CONTROLS)).split("\n")
        for line in ([paragraph.strip()] if len(paragraph) <= columns else textwrap.wrap(paragraph, columns))
    ]
    if lines and (len(lines) > most_lines or len(shown) < len(text)):
        lines = lines[:most_lines]
        lines[-1] += "…"
    return lines


def _by_font(text: str, fonts: Fonts) -> Iterator[Run]:
    """Marks, joiners and spaces stay with the letter before them, since shaping needs them together."""
    letters = "".join(c for c in text if unicodedata.category(c)[0] not in "ZC")
    for font in dict.fromkeys(fonts.covering(letters)):
        if fonts.covers_all(font, letters):
            yield Run(text, font)
            return
    chosen: list[Path] = []
    for before, character, font in zip(f" {text}", text, fonts.covering(text), strict=False):
        is_joined = (
            before == "\N{ZERO WIDTH JOINER}" and unicodedata.category(character) == "So"
        )  # in one emoji
        follows = chosen and (is_joined or unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf", "Zs"))
        chosen.append(chosen[-1] if follows else font)
    for font, pairs in groupby(zip(text, chosen, strict=True), key=lambda pair: pair[1]):
        yield Run("".join(character for character, _ in pairs), font)


def runs(line: str, fonts: Fonts) -> list[Run]:
    """The runs of a line, from left to right."""
    if line.isascii():
        return [Run(piece, fonts.main) for piece in _PIECES.findall(line)]
    strong = [kind for kind in map(unicodedata.bidirectional, line) if kind in ("L", "R", "AL")]
    if all(kind == "L" for kind in strong):
        return [run for piece in _PIECES.findall(line) for run in _by_font(piece, fonts)]
    # Right-to-left text stays as whole as its fonts allow, and Pillow's shaper orders it.
    return list(_by_font(line, fonts))[:: 1 if strong[0] == "L" else -1]


def _one_ink(picture: Image.Image) -> Image.Image:
    """A colour emoji as a mask. Its darkest parts are left out, so that a face keeps its features."""
    light, alpha = np.moveaxis(np.asarray(picture.convert("LA"), float), -1, 0)
    usual = np.average(light, weights=alpha + 1e-9)
    return Image.fromarray((alpha * (light >= _DARKEST * usual)).astype(np.uint8))


def bake_run(run: Run) -> BakedRun:
    font = load_font(run.font)
    advance, scale = font.getlength(run.text), EM / font.size
    left, top, right, bottom = map(int, font.getbbox(run.text, anchor="ls"))
    if right <= left or bottom <= top:
        return BakedRun(None, 0, 0, advance * scale)
    is_bitmap, size = font.size != EM, (right - left, bottom - top)
    mask = Image.new("RGBA" if is_bitmap else "L", size)
    ImageDraw.Draw(mask).text((-left, -top), run.text, "white", font, "ls", embedded_color=is_bitmap)
    if is_bitmap:
        mask = _one_ink(mask).resize([max(round(side * scale), 1) for side in size], Image.Resampling.BOX)
    return BakedRun(
        distance_field(mask), (left + right) / 2 * scale, -(top + bottom) / 2 * scale, advance * scale
    )
