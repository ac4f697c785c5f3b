"""Where each piece of a control icon or a map marker goes. Cached and direct drawing both call these."""

from collections.abc import Sequence
from typing import Any

from ...scene.control_icons import ControlIcon
from ..gl.records import pack
from .pin import HEAD
from .pins import Pins
from .quads import QuadBuilder

_BACKING, _BORDER = (20, 20, 26, 215), (225, 225, 235, 130)
_HOVER_BACKING, _HOVER_BORDER = (62, 48, 26, 240), (255, 160, 40, 255)
_PAPER, _NUMERALS = (252, 248, 238), (30, 26, 34)

Tint = tuple[float, ...]


def _tinted(color: Sequence[int], tint: Tint, opacity: float) -> int:
    channels = (*color[:3], (*color, 255)[3] * opacity)
    return pack([min(max(round(channel * by), 0), 255) for channel, by in zip(channels, tint, strict=True)])


def lay_out_shadow(quads: QuadBuilder, control: ControlIcon, tint: Tint, baked: bool = True) -> None:
    if control.number is not None:
        size = control.size
        quads.device.shared(Pins).shadow(
            quads, 0.06 * size, -0.06 * size, size, _tinted((0, 0, 0, 170), tint, control.opacity), baked
        )


def lay_out_body(quads: QuadBuilder, control: ControlIcon, tint: Tint) -> None:
    back, edge = (_HOVER_BACKING, _HOVER_BORDER) if control.hovered else (_BACKING, _BORDER)
    size, ink = control.size, _tinted(control.ink, tint, control.opacity)
    if control.number is None:
        look: dict[str, Any] = {
            "fill": _tinted(back, tint, control.opacity),
            "edge": _tinted(edge, tint, control.opacity),
            "ink": ink,
        }
        border = size * (0.075 if control.hovered else 0.04)
        look.update(radius=0.22 * size, border=border, icon=control.icon, icon_size=0.66 * size)
        quads.box(0, 0, size, size, **look)
        return
    quads.device.shared(Pins).pin(
        quads, size, _tinted(_HOVER_BORDER, tint, control.opacity) if control.hovered else ink
    )
    y, disc = HEAD[0] * size, 1.5 * HEAD[1] * size
    quads.box(0, y, disc, disc, radius=disc, fill=_tinted(_PAPER, tint, control.opacity))
    height = disc * min(0.74, 1.35 / max(len(control.number), 1))
    quads.text(
        control.number, 0, y, height, _tinted(_NUMERALS, tint, control.opacity), outlined=False, most_lines=1
    )


def lay_out_label(quads: QuadBuilder, control: ControlIcon, tint: Tint) -> None:
    if control.label:
        size = (0.48 if control.number is None else 0.34) * control.size
        ink = _tinted((255, 255, 255), tint, 1)
        quads.text(control.label, 0, -(control.size / 2 + 0.75 * size), size, ink, most_lines=16)


# Every icon's shadow is drawn first, then every body, then every label.
PIECES = lay_out_shadow, lay_out_body, lay_out_label
