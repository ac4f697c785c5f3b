"""Boxes, icons and text for a game's own interface, in one draw call."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from arcade.types import RGBOrA255

from ... import checks
from ...geometry.arrays import Array, Box
from ...geometry.cells import CellMask, span_mask
from ...scene import fields
from ...scene.attributes import Attributes, Derived, named
from ...scene.changes import Cache
from ..compositor.damage import Cells
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.copies import draw_texture, filling
from ..gl.device import Device, PerDevice
from ..gl.indices import Ranges
from ..gl.records import WHITE, pack
from ..gl.state import window_view
from ..gl.targets import Target
from ..gl.view import View
from ..layer import Layer
from .batch import Batch
from .quads import Layout, QuadBuilder
from .regions import Regions

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_WHITE = (255, 255, 255)

F = TypeVar("F", bound=Callable[..., None])
Mark = tuple[Callable[..., None], tuple[Any, ...], tuple[tuple[str, Any], ...]]  # a call of a QuadBuilder's


def _packed(name: str, color: RGBOrA255 | None) -> int:
    return 0 if color is None else pack(fields.color(name, color))


def _recorded(method: F) -> F:
    """A sign is copied and saved as the calls that filled it, which are public and are checked."""

    @wraps(method)
    def record(sign: Sign, *args: Any, **kwargs: Any) -> None:
        method(sign, *args, **kwargs)
        sign._calls.append((method.__name__, args, kwargs))

    return cast(F, record)


def _replay(sign: Sign, calls: Any) -> None:
    for name, args, kwargs in calls:
        getattr(Sign, checks.one_of(("rect", "icon", "text"))("a call", name))(sign, *args, **kwargs)


class Sign(Layer):
    """Fill it when what it says changes, and draw it every frame.

    Its units are the world's or, with `screen`, the window's, whatever the camera. The other keywords are a
    `Layer`'s.

    Args:
        screen: Whether it is fixed to the window.
    """

    row = "Signs"

    def __init__(self, *, screen: bool = False, **options: bool) -> None:
        super().__init__(**options)
        self._anchor(screen)
        self._screen_zoom = 1.0
        self._calls: list[tuple[str, Any, Any]] = []
        self._marks: list[Mark] = []
        self._renderers = PerDevice(_SignRenderer)

    def _anchor(self, screen: bool) -> None:
        self._screen = bool(screen)
        self._is_fixed = self._is_cut_by_table = not screen

    @classmethod
    def _describe(cls) -> Attributes:
        """What it says is not undone, since a game fills it from its own state."""
        screen = Derived(lambda sign: sign._screen, Sign._anchor, checks.flag)
        calls = Derived(lambda sign: tuple(sign._calls), _replay, is_edit=False)
        return super()._describe() | named(screen=screen, calls=calls)

    def clear(self) -> None:
        """Remove all that it shows."""
        if self._marks:
            self._marks, self._calls = [], []
            self.edited()

    @_recorded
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
        look: dict[str, Any] = {"border": checks.length("border", border) if edge else 0}
        look.update(fill=_packed("color", color), edge=_packed("edge", edge), back=_packed("back", back))
        look.update(radius=checks.length("radius", radius), filled=checks.finite("filled", filled))
        self._add(QuadBuilder.box, *place, **look)

    @_recorded
    def icon(self, icon: fields.Icon, x: float, y: float, size: float, color: RGBOrA255 = _WHITE) -> None:
        """An icon by name, or a texture."""
        place, size = checks.point("x, y", (x, y)), checks.positive("size", size)
        icon, ink = fields.icon("icon", icon), _packed("color", color)
        self._add(QuadBuilder.box, *place, size, size, icon=icon, icon_size=size, ink=ink)

    @_recorded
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
        wrap: dict[str, Any] = {"columns": int(checks.number(1)("columns", columns)), "most_lines": 64}
        self._add(QuadBuilder.text, *words, ink, align=share, outlined=bool(outlined), **wrap)

    def _add(self, lay_out: Callable[..., None], *args: Any, **kwargs: Any) -> None:
        self._marks.append((lay_out, args, tuple(kwargs.items())))
        self.edited()

    @property
    def is_shown(self) -> bool:
        return self.visible and bool(self._marks)

    def _prepare(self, device: Device) -> _SignRenderer:
        renderer = self._renderers.get(device)
        renderer.prepare(self.version, self._marks)
        return renderer

    def bounding_box(self, view: View) -> Box | None:
        return None if self._screen else self._prepare(view.device).box

    def render(self, view: View) -> None:
        if not self._screen:
            self._prepare(view.device).draw(view)
            return
        with window_view(view, self._screen_zoom) as whole:
            if not whole.is_empty:
                self._prepare(view.device).draw_cached(whole)


class _SignRenderer:
    def __init__(self, device: Device) -> None:
        self._batch, self._target = Batch(device), Target(device)
        self._batch.instances.records["color"][0] = WHITE
        self._batch.instances.touch(np.zeros(1, int))
        self._layouts: dict[Mark, Layout] = {}
        self._is_changing = True
        self._ranges, self._look, self._rectangles = Cache[Ranges](), Cache[None](), Cache[Array]()

    def prepare(self, version: int, marks: list[Mark]) -> None:
        self._ranges.get(version, self._lay_out, marks)
        self._batch.device.shared(Regions).refresh()

    def _lay_out(self, marks: list[Mark]) -> Ranges:
        """Only the marks that are new, since most of a sign stays as it was."""
        old, self._layouts = self._layouts, {}
        for mark in marks:
            if (layout := old.get(mark)) is None:
                mark[0](quads := QuadBuilder(self._batch.device), *mark[1], **dict(mark[2]))
                layout = quads.finish()
            self._layouts[mark] = layout
        self.box = self._batch.set_quads(0, [self._layouts[mark] for mark in marks])
        return self._batch.ranges(np.zeros(1, int))

    def draw(self, view: View) -> None:
        self._batch.draw_quads(view, self._ranges.value)

    def draw_cached(self, view: View) -> None:
        """It is copied from a texture, since shapes are slow to shade, unless it changes in every frame."""
        look = self._ranges.version, view.size, view.matrix, view.device.shared(Regions).version
        was_changing, self._is_changing = self._is_changing, self._look.changed(look)
        if was_changing and self._is_changing:
            self.draw(view)
        else:
            rectangles = self._rectangles.get(look, self._bake, view)
            draw_texture(view, self._target.texture, filling(view), rectangles, PREMULTIPLIED_OVER)

    def _bake(self, view: View) -> Array:
        with self._target.drawing(view, view.size) as inner:
            self.draw(inner)
        cells, boxes = Cells(view), [layout.box for layout in self._layouts.values() if layout.length]
        spans = cells.spans(np.reshape(boxes, (-1, 4)))
        return CellMask(span_mask(spans, cells.shape), view.size).rectangles()
