"""The one description of interface: boxes, icons and text as parts, whether cached or drawn directly."""

import arcade
import numpy as np

from ..bake.distance import SPREAD
from ..bake.fonts import EM
from ..gpu.device import Device
from .glyphs import ICON_TEXELS, LINE_HEIGHT, Glyph, Glyphs
from .pictures import Pictures

PART = np.dtype(
    [
        *[(name, "f4") for name in ("x", "y", "half_width", "half_height", "radius", "border", "split")],
        *[(name, "u4") for name in ("owner", "fill", "back", "edge", "ink")],
        # A glyph: its place, size, units per texel and outline. A picture: its row, 0 and its half size.
        *[("place", "u4"), ("size", "u4"), ("scale", "f4"), ("outline", "f4")],
    ]
)
WHITE = 0xFFFFFFFF
_OUTLINE = 3.5  # texels
_TRACKING = 1.5  # texels between outlined runs, so that one's outline stays off the last one's ink
_CAP_HEIGHT = 0.69 * EM
_ALL_FILLED = 1e30


class Sketch:
    """Parts placed from their owner's centre. Colours are packed, and 0 is none."""

    def __init__(self, device: Device, owner: int = 0) -> None:
        self.device, self._owner = device, owner
        self.parts: list[tuple[float, ...]] = []
        self.section = 0
        self.sections: list[int] = []
        self.has_pictures = False
        self.held: list[object] = []  # the atlases keep only what is referred to

    def records(self) -> np.ndarray:
        return np.array(self.parts, PART)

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
        content: tuple[float, ...] = (0, 0, 0, 0, 0)
        if isinstance(icon, str):
            glyph = self.device.shared(Glyphs).icon(icon)
            content = ink, glyph.place, glyph.size, icon_size / ICON_TEXELS, _OUTLINE * outlined
        elif icon is not None:
            picture = self.device.shared(Pictures).get(icon)
            self.held.append(picture)
            self.has_pictures = True
            half = icon_size / 2 / max(*icon.size, 1)
            content = ink, picture.row, 0, icon.width * half, icon.height * half
        split = (width - 2 * border) * (filled - 0.5) if 0 < filled < 1 else _ALL_FILLED * (filled - 0.5)
        shape = x, y, width / 2, height / 2, min(radius, width / 2, height / 2), border, split
        self.parts.append((*shape, self._owner, fill, back, edge, *content))
        self.sections.append(self.section)

    def glyph(
        self, glyph: Glyph, x: float, y: float, scale: float, ink: int, outline: float, blank: float
    ) -> None:
        """`blank` is how many texels at its edge hold no ink."""
        half = (glyph.width / 2 - blank) * scale, (glyph.height / 2 - blank) * scale
        self.parts.append(
            (x, y, *half, 0, 0, 0, self._owner, 0, 0, 0, ink, glyph.place, glyph.size, scale, outline)
        )
        self.sections.append(self.section)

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
        self.held.append(label)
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
