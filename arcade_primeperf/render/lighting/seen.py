"""The ground that a party sees now, for shaders that must draw nowhere else."""

from typing import Any, NamedTuple

from .batch import DARKNESS, ILLUMINATION, SIGHT
from .layers import LightLayer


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
