"""A view's light, in the two forms that apply it."""

from typing import Any, NamedTuple

from arcade.gl import Texture2D

from ...geometry.arrays import Array, Box
from ..gl.blend import LIGHT
from ..gl.copies import covering, draw_color, draw_texture
from ..gl.view import View


class Lighting(NamedTuple):
    """A light map over a box of the world or, without one, the ambient light alone."""

    version: object
    ambient: tuple[float, ...]
    light_map: Texture2D | None = None
    box: Box = (0, 0, 1, 1)
    valid: Box = (0, 0, 1, 1)  # where the map is up to date, which is at least all that is in view

    @property
    def define(self) -> str:
        """With this and `inputs`, a shader that includes lit.glsl lights its own pixels."""
        return "LIT 1" if self.light_map else "LIT 0"

    def inputs(self, view: View) -> dict[str, Any]:
        if self.light_map is None:
            return {"ambient": self.ambient}
        mapping = covering(view, self.box)
        return {"light_map": self.light_map, "light_steps": mapping[:4], "light_corner": mapping[4:]}

    def apply(self, view: View, rectangles: Array) -> None:
        """Light what is already drawn."""
        if self.light_map:
            variant = () if view.is_flipped else ("UNBIASED",)  # only the canvas is flipped
            draw_texture(view, self.light_map, covering(view, self.box), rectangles, LIGHT, *variant)
        else:
            draw_color(view, (*self.ambient, 0.0), rectangles, LIGHT)
