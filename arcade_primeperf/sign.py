"""Boxes, icons and text for a game's own interface, in one draw call."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

import numpy as np
from arcade.types import RGBOrA255

from . import checks
from .geometry.arrays import Array
from .geometry.cells import rectangles, touched_cells
from .gpu.blend import PREMULTIPLIED_OVER
from .gpu.device import Device, Renderers
from .gpu.indices import QUAD, Indices
from .gpu.state import window_view
from .gpu.targets import Target
from .gpu.view import Box, View
from .layer import Layer
from .objects import fields
from .passes.copy import copy_boxes
from .passes.painter import Painter, Style
from .passes.records import pack
from .passes.sketch import Sketch

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_WHITE = (255, 255, 255)

Mark = Callable[[Sketch], None]


def _packed(name: str, color: RGBOrA255 | None) -> int:
    return 0 if color is None else pack(fields.color(name, color))


class Sign(Layer):
    """Fill it when what it says changes, and draw it every frame.

    Its units are the world's or, with `screen`, the window's, whatever the camera.
    """

    row = "Signs"

    def __init__(self, *, screen: bool = False, visible: bool = True) -> None:
        super().__init__(visible)
        self._screen, self._screen_zoom = screen, 1.0
        self._marks: list[Mark] = []
        self._renderers = Renderers()

    def clear(self) -> None:
        if self._marks:
            self._marks = []
            self.edited()

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: RGBOrA255 | None = None,
        *,
        radius: float = 0.0,
        edge: RGBOrA255 | None = None,
        border: float = 1.0,
        filled: float = 1.0,
        back: RGBOrA255 | None = None,
    ) -> None:
        """Centred on (x, y). As a bar, it is `color` for the `filled` share from the left, then `back`."""
        place = *checks.point("x, y", (x, y)), checks.length("width", width), checks.length("height", height)
        fill, rim, rest = _packed("color", color), _packed("edge", edge), _packed("back", back)
        radius, filled = checks.length("radius", radius), checks.finite("filled", filled)
        border = checks.length("border", border) if edge else 0
        self._add(
            lambda s: s.box(
                *place, radius=radius, fill=fill, edge=rim, border=border, filled=filled, back=rest
            )
        )

    def icon(self, icon: fields.Icon, x: float, y: float, size: float, color: RGBOrA255 = _WHITE) -> None:
        """A built-in icon by name, or a texture."""
        place, size = checks.point("x, y", (x, y)), checks.positive("size", size)
        icon, ink = fields.icon("icon", icon), _packed("color", color)
        self._add(lambda sketch: sketch.box(*place, size, size, icon=icon, icon_size=size, ink=ink))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 16,
        color: RGBOrA255 = _WHITE,
        *,
        align: str = "center",
        outlined: bool = False,
        columns: int = 120,
    ) -> None:
        """`y` is the middle of the first line. Lines wrap at `columns` characters."""
        words = checks.text("text", text), *checks.point("x, y", (x, y)), checks.positive("size", size)
        ink, share = _packed("color", color), _ALIGNMENTS[checks.one_of(_ALIGNMENTS)("align", align)]
        columns = int(checks.number(1)("columns", columns))
        self._add(
            lambda s: s.text(*words, ink, align=share, outlined=outlined, columns=columns, most_lines=64)
        )

    def _add(self, mark: Mark) -> None:
        self._marks.append(mark)
        self.edited()

    @property
    def is_shown(self) -> bool:
        return self.visible and bool(self._marks)

    def _renderer(self, device: Device) -> _SignRenderer:
        renderer = self._renderers.get(_SignRenderer, device)
        renderer.sync(self.revision, self._marks)
        return renderer

    def box(self, view: View) -> Box | None:
        if self._screen:
            return None
        left, bottom, right, top = self._renderer(view.device).painter.part_boxes(np.zeros(1, int))[0]
        return left, bottom, right, top

    def render(self, view: View) -> None:
        with window_view(self._screen_zoom) if self._screen else nullcontext(view) as inner:
            if not inner.is_empty:
                renderer = self._renderer(view.device)
                (renderer.draw_kept if self._screen else renderer.draw)(inner)


class _SignRenderer:
    def __init__(self, device: Device) -> None:
        self.painter = Painter(device)
        self.painter.reserve(1)
        self.painter.owners.records["color"][0] = 255
        self._indices = Indices(device)
        self._revision = -1
        self._target = Target(device)
        self._drawn_for: object = None
        self._kept: Array | None = None

    def sync(self, revision: int, marks: list[Mark]) -> None:
        if revision != self._revision:
            sketch = Sketch(self.painter.device)
            for mark in marks:
                mark(sketch)
            if self.painter.set_parts(0, sketch):
                self._indices.fill(self.painter.parts.rows(np.zeros(1, int)) << 5, QUAD)
            self._revision = revision

    def draw(self, view: View) -> None:
        self.painter.use(view, Style(), "PARTS")
        self._indices.draw()

    def draw_kept(self, view: View) -> None:
        """Once it has stood for a frame, as a copy: panels are large, and shapes are dear per pixel."""
        wanted = self._revision, view.size, view.matrix, self.painter.pictures_revision
        if wanted != self._drawn_for:
            self._drawn_for, self._kept = wanted, None
            self.draw(view)
            return
        if self._kept is None:
            with self._target.drawing(view, view.size) as inner:
                self.draw(inner)
            parts = self.painter.parts.records[self.painter.parts.rows(np.zeros(1, int))]
            boxes = np.column_stack([parts[a] + s * parts[b] for s in (-1, 1) for a, b in _AXES])
            self._kept = rectangles(touched_cells(view.pixel_boxes(boxes), view.size), view.size)
        copy_boxes(view, self._target.texture, self._kept, PREMULTIPLIED_OVER)


_AXES = ("x", "half_width"), ("y", "half_height")
