"""A token's interface: its border, bars, effects and name.

A decoration lists the items that a token shows, each as the arguments of its layout function. An item is laid
out again only when its arguments change, so nothing here can go stale.
"""

import colorsys
import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from arcade.types import Point2

from ...scene.claims import is_marked
from ...scene.fields import Icon, is_shown
from ...scene.icons import EFFECT_COLORS
from ...scene.token import Token
from ..gl.records import WHITE, pack
from .quads import QuadBuilder
from .text import wrap

_BACKING = pack((14, 14, 18, 215))
_OUTLINE = pack((6, 6, 8, 255))
_SELECTED = pack((255, 160, 40))
_BORDERS = {
    None: WHITE,
    "friendly": pack((70, 220, 190)),
    "neutral": pack((240, 215, 70)),
    "hostile": pack((235, 60, 55)),
    "secret": pack((175, 70, 225)),
}
_OTHER_BARS = [pack(color) for color in ((70, 140, 250), (240, 195, 60), (180, 110, 245), (60, 205, 205))]
_ICON_INKS: dict[Icon, int] = {name: pack(color) for name, color in EFFECT_COLORS.items()}
_ELEVATION = pack((175, 225, 255))
_WIDEST_NAME, _SMALLEST_NAME = 0.96, 0.7  # of its token's width, and of its usual size
_COLUMNS, _LINES = 32, 3
_CELL_WITHOUT_A_GRID = 100.0

Items = Iterable[tuple[Any, ...]]


class Footprint(NamedTuple):
    """The token's box, and the cell that its interface is measured in."""

    width: float
    height: float
    cell: float

    @classmethod
    def of(cls, token: Token, cell: float | None) -> "Footprint | None":
        """None for one with no area, which shows no interface."""
        width, height = token.footprint_size
        box = cls(width, height, cell or min(width, height, _CELL_WITHOUT_A_GRID))
        return box if 0 < min(box) <= sum(box) < math.inf else None

    def bar_height(self, bars: int) -> float:
        return min(0.09 * self.cell, 0.25 * self.height, 0.8 * self.height / max(bars, 1))


class Shown(NamedTuple):
    """What one view is told of a token's state."""

    selected: bool
    hovered: bool
    name: bool
    bars: bool
    border: bool

    @classmethod
    def of(cls, token: Token, game_master: bool, is_in_party: bool) -> "Shown":
        selected, hovered = (is_marked(token, flag, game_master) for flag in ("selected", "hovered"))
        knows = game_master or is_in_party
        if token.disposition == "secret" and not knows:  # it may pass for a statue
            return cls(False, False, False, False, False)
        return cls(selected, hovered, knows or not token.private_name, knows or not token.private_bars, True)


def _borders(token: Token, shown: Shown) -> Items:
    if shown.border and ((is_thick := shown.selected or shown.hovered) or token.disposition):
        yield _SELECTED if shown.selected else _BORDERS[token.disposition], is_thick, bool(token.ring)


def _border(quads: QuadBuilder, box: Footprint, color: int, is_thick: bool, is_round: bool) -> None:
    line = box.cell * (0.04 if is_thick else 0.02)
    width, height = (min(box[:2]),) * 2 if is_round else box[:2]
    radius = width if is_round else 0.08 * box.cell
    quads.box(0, 0, width + 2 * line, height + 2 * line, radius=radius, edge=color, border=line)


def _bars(token: Token, shown: Shown) -> Items:
    if shown.bars and is_shown(token.bar_display, shown.hovered, shown.selected):
        for index, bar in enumerate(bars := token.bars.values()):
            yield index, len(bars), bar.fraction, bar.color and pack(bar.color), tuple(token.bar_offset)


def _bar(
    quads: QuadBuilder,
    box: Footprint,
    index: int,
    bars: int,
    filled: float,
    color: int | None,
    offset: Point2,
) -> None:
    """Bars take turns: bottom, top, above the bottom one, below the top one."""
    if color is None and index:
        color = _OTHER_BARS[(index - 1) % len(_OTHER_BARS)]
    elif color is None:
        color = pack([round(255 * channel) for channel in colorsys.hsv_to_rgb(filled / 3, 0.8, 0.88)])
    height = box.bar_height(bars)
    y = (box.height / 2 - (index // 2 + 0.5) * height) * (1 if index % 2 else -1)
    look: dict[str, Any] = {"radius": 0.35 * height, "border": height / 9, "filled": filled}
    quads.box(offset[0], y + offset[1], box.width, height, fill=color, back=_BACKING, edge=_OUTLINE, **look)


def _overlays(token: Token, shown: Shown) -> Items:
    return () if token.overlay is None else [(token.overlay,)]


def _overlay(quads: QuadBuilder, box: Footprint, icon: Icon) -> None:
    side = 0.6 * min(box[:2])
    padded = side * 1.1  # room for the outline
    quads.box(0, 0, padded, padded, icon=icon, icon_size=side, ink=_ICON_INKS.get(icon, WHITE), outlined=True)


def _effects(token: Token, shown: Shown) -> Items:
    bars = len(token.bars) if shown.bars else 0
    return [(index, bars, icon) for index, icon in enumerate(token.effects)]


def _effect(quads: QuadBuilder, box: Footprint, index: int, bars: int, icon: Icon) -> None:
    """From the top left, down and then across, clear of the bars."""
    size, top = box.cell / 5, box.height / 2 - bars // 2 * box.bar_height(bars)
    column, row = divmod(index, max(int((box.height - bars * box.bar_height(bars)) / size + 1e-6), 1))
    x, y, ink = (column + 0.5) * size - box.width / 2, top - (row + 0.5) * size, _ICON_INKS.get(icon, WHITE)
    quads.box(x, y, size, size, radius=size / 5, fill=_BACKING, icon=icon, icon_size=0.84 * size, ink=ink)


def _labels(token: Token, shown: Shown) -> Items:
    if token.name and shown.name and is_shown(token.name_display, shown.hovered, shown.selected):
        yield token.name, -1, WHITE, tuple(token.name_offset)
    if token.elevation:
        yield f"{token.elevation:+g}", 1, _ELEVATION, (0.0, 0.0)


def _label(quads: QuadBuilder, box: Footprint, text: str, side: int, ink: int, offset: Point2) -> None:
    size = max(0.19 * box.cell, min(13.0, 0.4 * box.cell))  # small cells get larger letters, to be read
    size, columns = _fitted(quads, text, size, _WIDEST_NAME * max(box.width, box.cell))
    quads.text(
        text,
        offset[0],
        offset[1] + side * (box.height / 2 + 0.62 * size),
        size,
        ink,
        columns=columns,
        most_lines=_LINES,
    )


def _fitted(quads: QuadBuilder, text: str, size: float, room: float) -> tuple[float, int]:
    """The size and the columns at which a name keeps clear of its neighbours'. It shrinks, and then wraps."""
    columns, longest_word = _COLUMNS, max(map(len, text[: _COLUMNS * _LINES].split()), default=0)
    while (width := quads.text_width(text, size, columns, _LINES)) * _SMALLEST_NAME > room:
        fewer = min(int(min(columns, len(text)) * room / (width * _SMALLEST_NAME)), columns - 1)
        if (fewer := max(fewer, longest_word, 1)) >= columns or len(wrap(text, fewer, _LINES + 1)) > _LINES:
            break
        columns = fewer
    return size * min(max(room / max(width, 1e-9), _SMALLEST_NAME), 1), columns


class Decoration(NamedTuple):
    items: Callable[[Token, Shown], Items]
    lay_out: Callable[..., None]
    switch: str | None = None  # when it is off, each item is laid out and drawn in every frame
    is_label: bool = False  # labels lie over all the tokens, so that a crowd hides none


# In drawing order.
DECORATIONS = (
    Decoration(_borders, _border),
    Decoration(_bars, _bar, "bar_cache"),
    Decoration(_overlays, _overlay, "effect_cache"),
    Decoration(_effects, _effect, "effect_cache"),
    Decoration(_labels, _label, "name_cache", is_label=True),
)
