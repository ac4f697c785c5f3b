"""The settings panel's widgets. arcade.gui gives them their layout, hovering, clicking and dragging.

They paint on a sign, not on arcade.gui's surface, which is the size of the window and would cost a
full-screen pass each frame. They show the settings themselves, not copies, so they cannot fall out of step.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import arcade
from arcade.types import RGBOrA255

from .._compat.window import allow_late_imports
from ..render.sprites.sign import Sign
from ..settings import SCALES, SWITCHES, Settings, settings
from .keys import Keys
from .look import ACCENT, FAINT, TEXT

allow_late_imports()

from arcade import gui  # noqa: E402

_WIDTH = 590
_ROW, _INSET = 28, 10
_NAME_X, _DETAIL_X = 52, 186  # from a row's left
_LIT, _UNLIT = (62, 190, 120), (84, 91, 110)
_HOVER, _RAISED, _RIM = ((255, 255, 255, alpha) for alpha in (16, 28, 48))


class Brush(NamedTuple):
    """Paints in the widgets' units, which are the window's unless the window is too small for them."""

    sign: Sign
    left: float
    bottom: float
    scale: float

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x * self.scale, self.bottom + y * self.scale

    def box(self, rect: arcade.Rect, color: RGBOrA255, radius: float = 0, **options: Any) -> None:
        size = rect.width * self.scale, rect.height * self.scale
        self.sign.rect(*self._at(rect.x, rect.y), *size, color, radius=radius * self.scale, **options)

    def text(self, text: str, x: float, y: float, size: float, color: RGBOrA255, align: str = "left") -> None:
        self.sign.text(text, *self._at(x, y), size * self.scale, color, align=align)


class Drawn(gui.UIWidget):
    def paint(self, brush: Brush) -> None:
        raise NotImplementedError


class Button(gui.UIInteractiveWidget, Drawn):
    def __init__(self, name: str, action: Callable[[], object]) -> None:
        super().__init__(width=62, height=24)
        self.name, self._action = name, action

    def on_click(self, event: gui.UIOnClickEvent) -> None:
        self._action()

    def paint(self, brush: Brush) -> None:
        brush.box(self.rect, _HOVER if self.pressed else _RIM if self.hovered else _RAISED, 6)
        brush.text(self.name, self.center_x, self.center_y, 12, TEXT, "center")


class Heading(gui.UIBoxLayout, Drawn):
    """A title and a note, with buttons at the right and a rule below."""

    def __init__(self, title: str, note: str, *buttons: Button) -> None:
        super().__init__(vertical=False, size_hint=(1, None), height=48, space_between=6)
        self._title, self._note = title, note
        self.with_padding(right=_INSET, bottom=6)
        for widget in (gui.UIWidget(size_hint=(1, None), height=1), *buttons):
            self.add(widget)

    def paint(self, brush: Brush) -> None:
        y = self.content_rect.y
        brush.text(self._title, self.left + _INSET, y, 17, TEXT)
        brush.text(self._note, self.left + _DETAIL_X, y, 13, FAINT)
        brush.box(arcade.XYWH(self.center_x, self.bottom + 5.5, self.width - 2 * _INSET, 1), _RAISED)


class SwitchRow(gui.UIInteractiveWidget, Drawn):
    """A click anywhere on it flips the switch."""

    def __init__(self, name: str, keys: Keys) -> None:
        super().__init__(height=_ROW, size_hint=(1, None))
        self.name, self._keys = name, keys

    def on_click(self, event: gui.UIOnClickEvent) -> None:
        setattr(settings, self.name, not getattr(settings, self.name))

    def paint(self, brush: Brush) -> None:
        is_on, left, y = getattr(settings, self.name), self.left, self.center_y
        if self.hovered:
            brush.box(self.rect, _HOVER, 6)
        brush.box(arcade.XYWH(left + _INSET + 15, y, 30, 16), _LIT if is_on else _UNLIT, 8)
        brush.box(arcade.XYWH(left + _INSET + (22 if is_on else 8), y, 12, 12), TEXT, 6)
        brush.text(self.name, left + _NAME_X, y, 14, TEXT if is_on else FAINT)
        brush.text(SWITCHES[self.name], left + _DETAIL_X, y, 13, FAINT)
        if label := self._keys.label(self.name):
            width = 16 + 6 * len(label)
            cap = arcade.XYWH(self.right - _INSET - width / 2, y, width, 20)
            brush.box(cap, _HOVER, 4, edge=_RIM)
            brush.text(label, cap.x, y, 12, ACCENT, "center")


class ScaleSlider(gui.UIBaseSlider, Drawn):
    """Sets one render scale, in steps of 5%."""

    def __init__(self, name: str) -> None:
        super().__init__(min_value=0.1, max_value=1.0, step=0.05, height=_ROW, size_hint=(1, None))
        self.name = name

    def on_event(self, event: gui.UIEvent) -> bool | None:
        self.value = getattr(settings, self.name)
        return super().on_event(event)

    def on_change(self, event: gui.UIOnChangeEvent) -> None:
        setattr(settings, self.name, self.value)

    def paint(self, brush: Brush) -> None:
        share = (getattr(settings, self.name) - self.min_value) / (self.max_value - self.min_value)
        track = self.rect.resize(self.width - 2 * (_ROW // 3), 4)  # as UIBaseSlider has it
        brush.box(track, _LIT if settings.light_scale else FAINT, 2, filled=share, back=_UNLIT)
        knob = 17 if self.hovered or self.pressed else 14
        brush.box(arcade.XYWH(track.left + track.width * share, track.y, knob, knob), TEXT, knob / 2)

    def _render_track(self, surface: gui.Surface) -> None:
        """UIBaseSlider requires these three, which draw on a surface."""

    _render_steps = _render_thumb = _render_track


class ScaleRow(gui.UIBoxLayout, Drawn):
    def __init__(self, name: str) -> None:
        super().__init__(vertical=False, size_hint=(1, None), height=_ROW, children=[ScaleSlider(name)])
        self._name = name
        self.with_padding(left=_DETAIL_X - _ROW // 3, right=58)

    def paint(self, brush: Brush) -> None:
        color, y = TEXT if settings.light_scale else FAINT, self.center_y
        brush.text(self._name, self.left + _INSET, y, 14, color)
        brush.text(f"{getattr(settings, self._name):.0%}", self.right - _INSET, y, 13, color, "right")


def _reset_scales() -> None:
    for name in SCALES:
        setattr(settings, name, getattr(Settings(), name))


class Form(gui.UIManager):
    """All the widgets, from (0, 0) up. It is never enabled: the panel hands it events, in these units."""

    def __init__(self, window: arcade.Window, keys: Keys, close: Callable[[], None]) -> None:
        super().__init__(window)
        all_on = Button("All on", lambda: settings.set_all(True))
        all_off = Button("All off", lambda: settings.set_all(False))
        rows = [
            Heading("Optimisations", "", all_on, all_off, Button("Close", close)),
            *(SwitchRow(name, keys) for name in SWITCHES),
            gui.UIWidget(height=6),
            Heading("Render scales", "used while light_scale is on", Button("Reset", _reset_scales)),
            *(ScaleRow(name) for name in SCALES),
        ]
        height = sum(row.height for row in rows) + 2 * _INSET
        self.root = self.add(gui.UIBoxLayout(width=_WIDTH, height=height, size_hint=None, children=rows))
        self.root.with_padding(top=_INSET // 2, bottom=_INSET * 3 // 2, left=_INSET, right=_INSET)
        # Not execute_layout, which makes the surface.
        for layout in (self.root, *rows):
            if isinstance(layout, gui.UILayout):
                layout.do_layout()  # type: ignore[no-untyped-call]
        self._drawn = [widget for widget in self.walk_widgets() if isinstance(widget, Drawn)]
        self.controls = [widget for widget in self._drawn if isinstance(widget, gui.UIInteractiveWidget)]

    def adjust_mouse_coordinates(self, x: float, y: float) -> tuple[float, float]:
        return x, y

    def paint(self, sign: Sign, rect: arcade.Rect) -> None:
        brush = Brush(sign, rect.left, rect.bottom, rect.width / _WIDTH)
        for widget in self._drawn:
            widget.paint(brush)
