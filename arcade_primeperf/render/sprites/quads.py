"""Lays out boxes, icons and text as quads. Cached and direct drawing both start here."""

from typing import Any, NamedTuple

import arcade
import numpy as np

from ...counting import counters
from ...geometry.arrays import NO_BOX, Box
from ...scene.icon_names import ICONS
from ..gl.device import Device
from ..gl.records import WHITE, PackedColor, Record
from .distance import SPREAD
from .fonts import EM
from .glyphs import ICON_TEXELS, LINE_HEIGHT, Glyph, Glyphs
from .regions import Regions

_OUTLINE = 3.5  # texels
_TRACKING = 1.5  # texels between outlined runs, so that one's outline stays off the last one's ink
_CAP_HEIGHT = 0.69 * EM
_ALL_FILLED = 1e30


class Quad(NamedTuple):
    """A rounded box with a glyph or a texture in it. It is placed from its instance's centre."""

    x: float
    y: float
    half_width: float
    half_height: float
    radius: float = 0.0
    border: float = 0.0
    split: float = 0.0  # the x at which `fill` gives way to `back`
    instance: int = 0
    fill: PackedColor = 0
    back: PackedColor = 0
    edge: PackedColor = 0
    ink: PackedColor = 0
    source: int = 0  # a glyph's place in its atlas, or a texture's atlas region
    glyph_size: int = 0  # 0 for a texture
    scale: float = 0.0  # a glyph's world units per texel, or a texture's half width
    outline: float = 0.0  # a glyph's outline in texels, or a texture's half height


QUAD_RECORD = Record.of(Quad, may_be_direct=True)


class Layout(NamedTuple):
    """Finished quads."""

    data: bytes
    length: int
    box: Box
    held: list[object]  # the atlases keep only what is referred to
    has_textures: bool

    def records(self) -> np.ndarray:
        return np.frombuffer(bytearray(self.data), QUAD_RECORD.dtype)


class QuadBuilder:
    """Colours are packed, and 0 is none."""

    def __init__(self, device: Device, instance: int = 0) -> None:
        self.device, self._instance = device, instance
        self._quads: list[Quad] = []
        self._held: list[object] = []
        self._has_textures = False

    def finish(self) -> Layout:
        left, bottom, right, top = NO_BOX
        for x, y, half_width, half_height, *_ in self._quads:
            left, right = min(left, x - half_width), max(right, x + half_width)
            bottom, top = min(bottom, y - half_height), max(top, y + half_height)
        counters.quads += len(self._quads)
        data = np.fromiter(self._quads, QUAD_RECORD.dtype, len(self._quads)).tobytes()
        return Layout(data, len(self._quads), (left, bottom, right, top), self._held, self._has_textures)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        radius: float = 0.0,
        fill: int = 0,
        edge: int = 0,
        border: float = 0.0,
        filled: float = 1.0,
        back: int = 0,
        icon: str | arcade.Texture | None = None,
        icon_size: float = 0.0,
        ink: int = WHITE,
        outlined: bool = False,
    ) -> None:
        """A rounded box, `filled` from the left and `back` beyond that, with an icon in its middle."""
        content: dict[str, Any] = {}
        icon = (ICONS[icon] or icon) if isinstance(icon, str) else icon
        if isinstance(icon, str):
            glyph = self.device.shared(Glyphs).icon(icon)
            content = {"source": glyph.place, "glyph_size": glyph.size}
            content.update(scale=icon_size / ICON_TEXELS, outline=_OUTLINE * outlined)
        elif icon is not None:
            region, half = self.device.shared(Regions).get(icon), icon_size / 2 / max(*icon.size, 1)
            self._held.append(region)
            self._has_textures = True
            content = {"source": region.index, "scale": icon.width * half, "outline": icon.height * half}
        split = (width - 2 * border) * (filled - 0.5) if 0 < filled < 1 else _ALL_FILLED * (filled - 0.5)
        shape = x, y, width / 2, height / 2, min(radius, width / 2, height / 2), border, split
        self._quads.append(Quad(*shape, self._instance, fill, back, edge, ink, **content))

    def glyph(
        self, glyph: Glyph, x: float, y: float, scale: float, ink: int, outline: float, blank: float
    ) -> None:
        """`blank` is how many texels at its edge hold no ink."""
        half_size = (glyph.width / 2 - blank) * scale, (glyph.height / 2 - blank) * scale
        look = {"ink": ink, "source": glyph.place, "glyph_size": glyph.size, "instance": self._instance}
        self._quads.append(Quad(x, y, *half_size, scale=scale, outline=outline, **look))

    def text_width(self, text: str, size: float, columns: int, most_lines: int) -> float:
        """Of its widest line, outlined."""
        label = self.device.shared(Glyphs).label(text, columns, most_lines)
        self._held.append(label)
        return max([width + _TRACKING * len(glyphs) for glyphs, width in label.lines], default=0) * size / EM

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        ink: int = WHITE,
        *,
        align: float = 0.5,
        outlined: bool = True,
        columns: int = 32,
        most_lines: int = 3,
    ) -> None:
        """`y` is the middle of the first line's capitals. `align` runs from 0, left, to 1, right."""
        label = self.device.shared(Glyphs).label(text, columns, most_lines)
        self._held.append(label)
        scale, outline, tracking = size / EM, _OUTLINE * outlined, _TRACKING * outlined
        blank = SPREAD - outline - 1
        baseline = -_CAP_HEIGHT / 2
        for glyphs, width in label.lines:
            pen = -(width + tracking * (len(glyphs) - 1)) * align
            for glyph in glyphs:
                if glyph.size:
                    centre = x + (pen + glyph.x) * scale, y + (baseline + glyph.y) * scale
                    self.glyph(glyph, *centre, scale, ink, outline, blank)
                pen += glyph.advance + tracking
            baseline -= LINE_HEIGHT
