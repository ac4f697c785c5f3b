"""Icons and words as distance fields in an atlas."""

from collections import deque
from typing import NamedTuple
from weakref import WeakValueDictionary

import arcade

from ...geometry.arrays import Array
from ...scene.icons import draw_icon
from ..gl.atlas import Atlas
from ..gl.device import Device
from .distance import distance_field
from .fonts import EM, Fonts
from .text import Run, bake_run, runs, wrap

ICON_TEXELS = 96
LINE_HEIGHT = 1.2 * EM
_MAIN_FONT = ":system:fonts/ttf/Liberation/Liberation_Sans_Bold.ttf"


class Glyph:
    """A field in the atlas. `place` and `size` are each two 16-bit numbers, as the shader reads them."""

    def __init__(self, atlas: Atlas, field: Array | None, x: float = 0, y: float = 0, advance: float = 0):
        self.x, self.y, self.advance = x, y, advance
        self.height, self.width = (0, 0) if field is None else field.shape
        self.size = self.width | self.height << 16
        if field is not None:
            self._region = atlas.add([field], step=8)
            self.place = self._region.x | self._region.y << 16


class Line(NamedTuple):
    glyphs: list[Glyph]
    width: float


class Label:
    """Text, wrapped and cut into glyphs."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines


class Glyphs:
    def __init__(self, device: Device) -> None:
        self.atlas = Atlas(device, (1024, 512), components=1)
        self._fonts = Fonts(arcade.resources.resolve(_MAIN_FONT))
        self._icons: dict[str, Glyph] = {}
        self._words: WeakValueDictionary[Run, Glyph] = WeakValueDictionary()
        self._labels: WeakValueDictionary[tuple[str, int, int], Label] = WeakValueDictionary()
        self._recent: deque[Glyph] = deque(maxlen=512)  # so that a label shown on hover is baked once

    def icon(self, name: str) -> Glyph:
        if name not in self._icons:
            self._icons[name] = Glyph(self.atlas, distance_field(draw_icon(name, ICON_TEXELS)))
        return self._icons[name]

    def _word(self, run: Run) -> Glyph:
        glyph = self._words.get(run)
        if glyph is None:
            glyph = self._words[run] = Glyph(self.atlas, *bake_run(run))
            self._recent.append(glyph)
        return glyph

    def label(self, text: str, columns: int, most_lines: int) -> Label:
        label = self._labels.get((text, columns, most_lines))
        if label is None:
            wrapped = wrap(text, columns, most_lines)
            lines = [[self._word(run) for run in runs(line, self._fonts)] for line in wrapped]
            label = Label([Line(glyphs, sum(glyph.advance for glyph in glyphs)) for glyphs in lines])
            self._labels[text, columns, most_lines] = label
        return label
