"""The ground that a party sees now, for shaders that must draw nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ...geometry.arrays import Array, Box, area, enclosing, intersection
from ...geometry.texel_grid import remainder
from ..gl.blend import REPLACE_BY_COVERAGE
from ..gl.copies import filling
from ..gl.shader import ShaderFile
from ..gl.snapshot import Snapshot
from ..gl.view import View
from .batch import DARKNESS, ILLUMINATION, SIGHT
from .layers import LightLayer

_UNSEEN = ShaderFile(__file__, "unseen")


class _Before(Snapshot):
    """Apart from a view's plain scratch snapshot, which may be holding the lit scene."""


class SeenGround(NamedTuple):
    """With its `defines` and `inputs`, a shader that includes seen.glsl can call `seen`."""

    version: object
    defines: tuple[str, ...]
    inputs: dict[str, Any]

    @classmethod
    def of(cls, layers: dict[str, LightLayer], is_daylit: bool) -> "SeenGround":
        """Of a light map's layers, once that has been updated."""
        wanted = (SIGHT, DARKNESS) if is_daylit else (SIGHT, DARKNESS, ILLUMINATION)
        layers = {name: layers[name] for name in wanted if name in layers}
        inputs: dict[str, Any] = {"daylit": float(is_daylit)}
        for name, layer in layers.items():
            left, bottom, right, top = layer.grid.box
            inputs[name] = layer.target.texture
            inputs[f"{name}_place"] = left, bottom, 1 / (right - left), 1 / (top - bottom)
        # A flicker leaves a light's reach as it is, but a pattern moves the edge of darkness.
        time = (dark := layers.get(DARKNESS)) and dark.moving and dark.batch.inputs["elapsed"]
        version = is_daylit, time, [layer.batch.bounds.version for layer in layers.values()]
        return cls(version, tuple(f"SEEN_BY_{name.upper()}" for name in layers), inputs)

    @contextmanager
    def cut(self, view: View, rectangles: Array, sight: Box) -> Iterator[None]:
        """For drawing that does not use our shaders: in these pixels, only the part on this ground stays.

        `sight` encloses the ground. Outside it a copy does, which costs far less than the shader.
        """
        if not (
            len(rectangles)
            and area(rect := intersection(enclosing(rectangles.tolist()), view.dirty_bounds()))
        ):
            yield
            return
        (before := view.scratch(_Before)).save(view, [rect])
        yield
        if area(near := intersection(rect, view.pixel_rect(sight))):
            uv, world = filling(view, before.is_flipped), view.to_world
            inputs = self.inputs | {"before": before.target.texture, "uv_steps": uv[:4], "uv_corner": uv[4:]}
            inputs.update(world_steps=world[:4], world_corner=world[4:])
            shader = _UNSEEN.use(view, REPLACE_BY_COVERAGE, self.defines, **inputs)
            shader.draw_rectangles(rectangles.clip(near[:2] * 2, near[2:] * 2))
        for strip in remainder(rect, near):
            before.restore(view, strip)
