"""Where each piece of a control icon or a map marker goes. Cached and direct drawing both call these."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..bake.pin import HEAD
from ..objects.fields import Icon
from ..passes.pins import Pins
from ..passes.records import pack
from ..passes.sketch import Sketch

_BACKING, _BORDER = (20, 20, 26, 215), (225, 225, 235, 130)
_HOVER_BACKING, _HOVER_BORDER = (62, 48, 26, 240), (255, 160, 40, 255)
_PAPER, _NUMERALS = (252, 248, 238), (30, 26, 34)
SHADOW, BODY, LABEL = range(3)  # the order in which the pieces of all icons are drawn

Tint = tuple[float, ...]


class ControlIcon(NamedTuple):
    icon: Icon
    size: float
    ink: Sequence[int]
    hovered: bool
    label: str = ""
    opacity: float = 1.0
    number: str | None = None  # makes it a marker

    def tinted(self, color: Sequence[int], tint: Tint) -> int:
        channels = (*color[:3], (*color, 255)[3] * self.opacity)
        return pack(
            [min(max(round(channel * by), 0), 255) for channel, by in zip(channels, tint, strict=True)]
        )


def sketch_shadow(sketch: Sketch, control: ControlIcon, tint: Tint, baked: bool = True) -> None:
    if control.number is not None:
        sketch.section, size = SHADOW, control.size
        Pins.of(sketch).shadow(
            sketch, 0.06 * size, -0.06 * size, size, control.tinted((0, 0, 0, 170), tint), baked
        )


def sketch_body(sketch: Sketch, control: ControlIcon, tint: Tint) -> None:
    back, edge = (_HOVER_BACKING, _HOVER_BORDER) if control.hovered else (_BACKING, _BORDER)
    sketch.section, size, ink = BODY, control.size, control.tinted(control.ink[:3], tint)
    if control.number is None:
        look: dict[str, Any] = {
            "fill": control.tinted(back, tint),
            "edge": control.tinted(edge, tint),
            "ink": ink,
        }
        border = size * (0.075 if control.hovered else 0.04)
        sketch.box(
            0,
            0,
            size,
            size,
            radius=0.22 * size,
            border=border,
            icon=control.icon,
            icon_size=0.66 * size,
            **look,
        )
        return
    Pins.of(sketch).pin(sketch, size, control.tinted(_HOVER_BORDER, tint) if control.hovered else ink)
    y, disc = HEAD[0] * size, 1.5 * HEAD[1] * size
    sketch.box(0, y, disc, disc, radius=disc, fill=control.tinted(_PAPER, tint))
    height = disc * min(0.74, 1.35 / max(len(control.number), 1))
    sketch.text(control.number, 0, y, height, control.tinted(_NUMERALS, tint), outlined=False, most_lines=1)


def sketch_label(sketch: Sketch, control: ControlIcon, tint: Tint) -> None:
    if control.label:
        size, sketch.section = (0.48 if control.number is None else 0.34) * control.size, LABEL
        ink = control._replace(opacity=1).tinted((255, 255, 255), tint)
        sketch.text(control.label, 0, -(control.size / 2 + 0.75 * size), size, ink, most_lines=16)
