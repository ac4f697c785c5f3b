"""A frame's light, and the pass that puts it on what is already drawn."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..geometry.arrays import Array
from ..gpu.blend import MULTIPLY_ADD
from ..gpu.shader import Shader
from ..gpu.snapshot import Snapshot
from ..gpu.targets import Target
from ..gpu.timers import profiler
from ..gpu.view import View
from .light_map import edge_ramp, layer_scale, nominal_pixel
from .lights import BACKGROUND, Fans
from .records import SHADERS


class Lighting(NamedTuple):
    """Any shader that includes lit.glsl can light its own pixels with `feature` and `inputs`."""

    feature: str
    inputs: dict[str, Any]
    damage: Array | None  # the world boxes whose light has just changed; None is everywhere
    adjusters: Fans | None  # if some light adjusts the map, which needs the finished scene

    def apply(self, view: View, boxes: Array) -> None:
        """Light these boxes of pixels in place."""
        if not len(boxes):
            return
        variant, inputs = (self.feature, "BACKGROUND")[: 1 + bool(self.adjusters)], dict(self.inputs)
        if self.adjusters:
            with profiler.section("Background"):
                inputs["background"] = _adjusted(view, self.adjusters, boxes).texture
        with profiler.section("Light composite"):
            shader = view.device.shared(Shader, SHADERS / "composite.glsl", variant)
            shader.use(view, MULTIPLY_ADD, **inputs)
            shader.draw_boxes(boxes)


def _adjusted(view: View, fans: Fans, boxes: Array) -> Target:
    scale, scene, target = layer_scale(BACKGROUND), view.device.shared(Snapshot), view.device.shared(Target)
    scene.save(view, boxes.tolist())
    width, height = (max(round(side * scale), 1) for side in view.size)
    fans.cast(view.world_box)
    with target.drawing(view, (width, height)) as inner:
        strokes = [stroke for stroke in fans.members if stroke.layer == BACKGROUND]
        inputs = {"scene": scene.texture, "scene_is_flipped": float(scene.rows[1] < 0)}
        fans.draw(
            inner,
            strokes,
            view.world_box,
            screen_pixel=nominal_pixel(view),
            edge_ramp=edge_ramp(scale),
            **inputs,
        )
    return target
