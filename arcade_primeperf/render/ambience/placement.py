"""What the procedural and particle passes share: where a layer is on screen, and how its shader is bound."""

from functools import cache
from typing import Any, NamedTuple

from ...geometry.arrays import Box
from ..gl.blend import PREMULTIPLIED_OVER
from ..gl.shader import Shader, ShaderFile
from ..gl.view import View
from .region import Mask, Point

LOOP_SECONDS = 1024.0  # after which all motion repeats
CELL_NUMBERS = 1 << 24  # after which particles repeat
BRIDGE_GLOW = 0.6  # beyond the deck, in half widths


class OrientedBox(NamedTuple):
    centre: Point
    half_size: Point
    heading: Point = (1.0, 0.0)  # of its own x axis

    @classmethod
    def over(cls, box: Box) -> "OrientedBox":
        left, bottom, right, top = box
        return cls(((left + right) / 2, (bottom + top) / 2), ((right - left) / 2, (top - bottom) / 2))

    @property
    def box(self) -> Box:
        (x, y), (half_x, half_y), (cos, sin) = self.centre, self.half_size, map(abs, self.heading)
        wide, high = half_x * cos + half_y * sin, half_x * sin + half_y * cos
        return x - wide, y - high, x + wide, y + high

    def inputs(self, margin: float = 0.0) -> dict[str, Any]:
        half_x, half_y = self.half_size
        return {"quad": (*self.centre, half_x + margin, half_y + margin), "heading": self.heading}


class Placement(NamedTuple):
    """One layer in one view."""

    box: Box  # its bounding box, clipped to the view
    mask: Mask | None
    opacity: float
    time: float

    def use(self, view: View, source: str, variant: tuple[str, ...], inputs: dict[str, Any]) -> Shader:
        blend = None if "FIELD_ONLY" in variant else PREMULTIPLIED_OVER
        if self.mask:
            variant, inputs = (*variant, "REGION"), inputs | self.mask.inputs
        # Wrapped here in double precision, so that a float keeps its resolution however long the game runs.
        cycle = self.time / LOOP_SECONDS % 1
        return shader_file(source).use(view, blend, variant, cycle=cycle, opacity=self.opacity, **inputs)


@cache
def shader_file(name: str) -> ShaderFile:
    constants = {"LOOP_SECONDS": LOOP_SECONDS, "CELL_NUMBERS": CELL_NUMBERS, "BRIDGE_GLOW": BRIDGE_GLOW}
    return ShaderFile(__file__, f"shaders/{name}", **constants)
