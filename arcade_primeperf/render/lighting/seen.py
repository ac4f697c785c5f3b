"""The ground that a party sees now, for shaders that must draw nowhere else."""

from typing import Any, NamedTuple

from .layers import LightLayer


class SeenGround(NamedTuple):
    """With its `defines` and `inputs`, a shader that includes seen.glsl can call `seen`."""

    version: object
    defines: tuple[str, ...]
    inputs: dict[str, Any]

    @classmethod
    def of(cls, sight: LightLayer, illumination: LightLayer | None, is_daylit: bool) -> "SeenGround":
        """Of a light map's layers, once that has been updated."""
        layers = {"sight": sight} | ({"illumination": illumination} if illumination and not is_daylit else {})
        inputs: dict[str, Any] = {"daylit": float(is_daylit)}
        for name, layer in layers.items():
            left, bottom, right, top = layer.grid.box
            inputs[name] = layer.target.texture
            inputs[f"{name}_place"] = left, bottom, 1 / (right - left), 1 / (top - bottom)
        version = is_daylit, [layer.batch.bounds.version for layer in layers.values()]
        return cls(version, tuple(f"SEEN_BY_{name.upper()}" for name in layers), inputs)
