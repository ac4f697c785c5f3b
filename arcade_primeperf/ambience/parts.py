"""What the veil and particle passes share: where a layer is on screen, and how its shader is bound."""

from pathlib import Path
from typing import Any, NamedTuple

from ..gpu.blend import PREMULTIPLIED_OVER, Blend
from ..gpu.device import Device
from ..gpu.shader import Shader
from ..gpu.view import Box, View
from .region import Mask, Point

SHADERS = Path(__file__).parent / "shaders"
LOOP_SECONDS = 1024.0  # as in common.glsl


def overlap(first: Box, second: Box) -> Box:
    """Inside out if there is none."""
    return (
        max(first[0], second[0]),
        max(first[1], second[1]),
        min(first[2], second[2]),
        min(first[3], second[3]),
    )


def area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


class Quad(NamedTuple):
    centre: Point
    half_size: Point
    heading: Point = (1.0, 0.0)  # of its own x axis

    @classmethod
    def over(cls, box: Box) -> "Quad":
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


class Showing(NamedTuple):
    """One layer in one view."""

    box: Box  # the part of it that is in view
    mask: Mask | None
    opacity: float
    time: float

    def use(
        self,
        view: View,
        source: str,
        variant: tuple[str, ...],
        inputs: dict[str, Any],
        blend: Blend = PREMULTIPLIED_OVER,
    ) -> Shader:
        if self.mask:
            variant, inputs = (*variant, "REGION"), inputs | self.mask.inputs
        shader = view.device.shared(shader_named, source, variant)
        # Wrapped here in double precision, so that a float keeps its resolution however long the game runs.
        shader.use(view, blend, cycle=self.time / LOOP_SECONDS % 1, opacity=self.opacity, **inputs)
        return shader


def shader_named(device: Device, source: str, variant: tuple[str, ...]) -> Shader:
    return Shader(device, SHADERS / f"{source}.glsl", variant)
