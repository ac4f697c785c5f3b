"""Where each piece of a control icon or a map marker goes. Cached and direct drawing both call these."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...scene.control_icons import ControlIcon
from ..gl.records import pack
from .pins import HEAD, Pins
from .quads import QuadBuilder

_BACKING, _BORDER = (20, 20, 26, 215), (225, 225, 235, 130)
_HOVER_BACKING, _HOVER_BORDER = (62, 48, 26, 240), (255, 160, 40, 255)
_PAPER, _NUMERALS, _SHADOW = (252, 248, 238), (30, 26, 34), (0, 0, 0, 170)

Tint = tuple[float, ...]


def _tinted(tint: Tint, opacity: float, color: Sequence[int]) -> int:
    channels = (*color[:3], (*color, 255)[3] * opacity)
    return pack([min(max(round(channel * by), 0), 255) for channel, by in zip(channels, tint, strict=True)])


def lay_out_shadow(quads: QuadBuilder, control: ControlIcon, tint: Tint, baked: bool = True) -> None:
    if control.number is not None:
        size, ink = control.size, _tinted(tint, control.opacity, _SHADOW)
        quads.device.shared(Pins).shadow(quads, 0.06 * size, -0.06 * size, size, ink, baked)


def lay_out_body(quads: QuadBuilder, control: ControlIcon, tint: Tint) -> None:
    back, edge = (_HOVER_BACKING, _HOVER_BORDER) if control.hovered else (_BACKING, _BORDER)
    size, tinted = control.size, partial(_tinted, tint, control.opacity)
    if control.number is None:
        look: dict[str, Any] = {"fill": tinted(back), "edge": tinted(edge), "ink": tinted(control.ink)}
        look.update(radius=0.22 * size, border=size * (0.075 if control.hovered else 0.04))
        quads.box(0, 0, size, size, icon=control.icon, icon_size=0.66 * size, **look)
        return
    quads.device.shared(Pins).pin(quads, size, tinted(_HOVER_BORDER if control.hovered else control.ink))
    y, disc = HEAD[0] * size, 1.5 * HEAD[1] * size
    quads.box(0, y, disc, disc, radius=disc, fill=tinted(_PAPER))
    height = disc * min(0.74, 1.35 / max(len(control.number), 1))
    quads.text(control.number, 0, y, height, tinted(_NUMERALS), outlined=False, most_lines=1)


def lay_out_label(quads: QuadBuilder, control: ControlIcon, tint: Tint) -> None:
    if control.label:
        size = (0.48 if control.number is None else 0.34) * control.size
        ink = _tinted(tint, 1, (255, 255, 255))
        quads.text(control.label, 0, -(control.size / 2 + 0.75 * size), size, ink, most_lines=16)


# Every icon's shadow is drawn first, then every body, then every label.
PIECES = lay_out_shadow, lay_out_body, lay_out_label
