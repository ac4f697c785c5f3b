"""Where each piece of a token's interface goes. Cached and direct drawing both call these."""

import colorsys
from collections.abc import Callable
from typing import Any, NamedTuple

from ..bake.icons import EFFECT_COLORS
from ..objects.fields import Icon, is_shown
from ..objects.token import Token
from ..passes.records import pack
from ..passes.sketch import WHITE, Sketch

_BACKING = pack((14, 14, 18, 215))
_OUTLINE = pack((6, 6, 8, 255))
_SELECTED = pack((255, 160, 40))
_BORDERS = {
    None: WHITE,
    "friendly": pack((70, 220, 190)),
    "neutral": pack((240, 215, 70)),
    "hostile": pack((235, 60, 55)),
}
_OTHER_BARS = [pack(color) for color in ((70, 140, 250), (240, 195, 60), (180, 110, 245), (60, 205, 205))]
_ICON_INKS = {name: pack(color) for name, color in EFFECT_COLORS.items()}
_ELEVATION = pack((175, 225, 255))
_CELL_WITHOUT_A_GRID = 100.0


class Frame(NamedTuple):
    """The token's box, and the cell that its interface is measured in."""

    width: float
    height: float
    cell: float

    @classmethod
    def of(cls, token: Token, cell: float | None) -> "Frame":
        width, height = token.footprint_size
        return cls(width, height, cell or min(width, height, _CELL_WITHOUT_A_GRID))

    def bar_height(self, bars: int) -> float:
        return min(0.09 * self.cell, 0.25 * self.height, 0.8 * self.height / max(bars, 1))


def _health_color(fraction: float) -> int:
    return pack([round(255 * channel) for channel in colorsys.hsv_to_rgb(fraction / 3, 0.8, 0.88)])


def _ink(icon: Icon) -> int:
    return _ICON_INKS.get(icon, WHITE) if isinstance(icon, str) else WHITE


def sketch_border(sketch: Sketch, token: Token, frame: Frame) -> None:
    lit = token.selected or token.hovered
    if not (lit or token.disposition):
        return
    line = frame.cell * (0.04 if lit else 0.02)
    width, height = (min(frame[:2]),) * 2 if token.ring else frame[:2]
    radius = width if token.ring else 0.08 * frame.cell
    color = _SELECTED if token.selected else _BORDERS[token.disposition]
    sketch.box(0, 0, width + 2 * line, height + 2 * line, radius=radius, edge=color, border=line)


def sketch_bars(sketch: Sketch, token: Token, frame: Frame) -> None:
    """Bars take turns: bottom, top, above the bottom one, below the top one."""
    if not is_shown(token.bar_display, token.hovered, token.selected):
        return
    height = frame.bar_height(len(token.bars))
    for index, bar in enumerate(token.bars.values()):
        y = (frame.height / 2 - (index // 2 + 0.5) * height) * (1 if index % 2 else -1)
        usual = _OTHER_BARS[(index - 1) % len(_OTHER_BARS)] if index else _health_color(bar.fraction)
        fill = usual if bar.color is None else pack(bar.color)
        look: dict[str, Any] = {"radius": 0.35 * height, "border": height / 9, "filled": bar.fraction}
        sketch.box(0, y, frame.width, height, fill=fill, back=_BACKING, edge=_OUTLINE, **look)


def sketch_effects(sketch: Sketch, token: Token, frame: Frame) -> None:
    """From the top left, down and then across, clear of the bars."""
    if token.overlay is not None:
        side = 0.6 * min(frame[:2])
        padded = side * 1.1  # room for the outline
        sketch.box(
            0, 0, padded, padded, icon=token.overlay, icon_size=side, ink=_ink(token.overlay), outlined=True
        )
    size, bars = frame.cell / 5, len(token.bars)
    top = frame.height / 2 - bars // 2 * frame.bar_height(bars)
    rows = max(int((frame.height - bars * frame.bar_height(bars)) / size + 1e-6), 1)
    for index, effect in enumerate(token.effects):
        column, row = divmod(index, rows)
        x, y = (column + 0.5) * size - frame.width / 2, top - (row + 0.5) * size
        sketch.box(
            x,
            y,
            size,
            size,
            radius=size / 5,
            fill=_BACKING,
            icon=effect,
            icon_size=0.84 * size,
            ink=_ink(effect),
        )


def sketch_name(sketch: Sketch, token: Token, frame: Frame) -> None:
    size = max(0.19 * frame.cell, min(13.0, 0.4 * frame.cell))  # small cells get larger letters, to be read
    away = frame.height / 2 + 0.62 * size
    if token.name and is_shown(token.name_display, token.hovered, token.selected):
        sketch.text(token.name, 0, -away, size)
    if token.elevation:
        sketch.text(f"{token.elevation:+g}", 0, away, size, _ELEVATION)


class Section(NamedTuple):
    sketch: Callable[[Sketch, Token, Frame], None]
    switch: str | None


# In drawing order. Number 0 is the token's art, which covers the interface of those under it.
SECTIONS = {
    1: Section(sketch_border, None),
    2: Section(sketch_bars, "bar_cache"),
    3: Section(sketch_effects, "effect_cache"),
    4: Section(sketch_name, "name_cache"),
}
