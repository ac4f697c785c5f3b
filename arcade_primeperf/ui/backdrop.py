"""What a panel lies on: frosted glass, or while `flat_panels` is on, a plain tint."""

import arcade
import numpy as np
from arcade.gl import Texture2D
from arcade.types import Color, RGBOrA255

from .. import checks
from ..geometry.arrays import overlap
from ..geometry.texel_grid import Rect
from ..render.gl.blend import OVER
from ..render.gl.device import Device
from ..render.gl.shader import ShaderFile
from ..render.gl.snapshot import Snapshot
from ..render.gl.state import active_view
from ..render.gl.targets import Target
from ..render.gl.view import View
from ..scene import fields
from ..settings import settings

# Sharp detail behind text is harder to read over than a blur, so a flat panel hides more.
_FLAT, _FROSTED = Color(15, 17, 25, 238), Color(15, 17, 25, 196)
_BLUR, _BACKDROP = ShaderFile(__file__, "blur"), ShaderFile(__file__, "backdrop")
_SHRINK = 4  # the window's units for each texel of the blur
_REACH = 9  # texels; those of blur.glsl, and some for filtering


class Blur:
    def __init__(self, device: Device) -> None:
        self._copy, self._targets = Snapshot(device, may_flip=False), (Target(device), Target(device))

    def of(self, view: View, area: Rect, shrink: int) -> Texture2D:
        """A small copy of the view, in which `area` is blurred."""
        (left, bottom, right, top), (width, height) = area, view.size
        size = -(-width // shrink), -(-height // shrink)
        bounds = left / width, bottom / height, right / width, top / height
        across, up = 1 / size[0], 1 / size[1]
        self._copy.save(view, [area])
        texture = self._copy.target.texture
        steps = [(("SHRINK",), (across / 4, up / 4)), ((), (across, 0.0)), ((), (0.0, up))]
        for number, (variant, stride) in enumerate(steps):
            with (target := self._targets[number % 2]).drawing(view, size) as small:
                _BLUR.use(small, None, variant, source=texture, area=bounds, stride=stride).draw(6)
            texture = target.texture
        return texture


def render_panel(view: View, rect: arcade.Rect, color: Color | None = None, radius: float = 10) -> None:
    box = rect.left, rect.bottom, rect.right, rect.top
    if not (rect.width and rect.height and overlap(np.array([box]), view.padded_box())[0]):
        return
    blurred = None
    if not settings.flat_panels:
        shrink = round(_SHRINK * view.pixel_ratio)
        blurred = view.device.shared(Blur).of(view, view.pixel_rect(box, (_REACH + 1) * shrink), shrink)
    half_size = rect.width / 2, rect.height / 2
    fill, radius = (color or (_FROSTED if blurred else _FLAT)).normalized, min(radius, *half_size)
    inputs = {"panel": (rect.x, rect.y, *half_size), "fill": fill, "radius": radius, "blurred": blurred}
    _BACKDROP.use(view, OVER, ("BLURRED",) if blurred else (), **inputs).draw(6)


def draw_panel(rect: arcade.Rect, color: RGBOrA255 | None = None, radius: float = 10) -> None:
    """Draw a panel's backdrop, in the active camera's units. With `flat_panels` off it blurs.

    Args:
        rect: An `arcade.Rect`.
        color: Its tint. The default is a dark slate.
        radius: Of its corners.
    """
    if not isinstance(rect, arcade.Rect):
        raise TypeError(f"rect must be an arcade.Rect, such as arcade.LBWH(0, 0, 200, 100), not {rect!r}")
    checks.point("the rect's centre", rect.center)
    checks.length("the rect's width", rect.width)
    checks.length("the rect's height", rect.height)
    fill, radius = checks.optional(fields.color)("color", color), checks.length("radius", radius)
    with active_view() as view:
        if not view.is_empty:
            render_panel(view, rect, fill, radius)
