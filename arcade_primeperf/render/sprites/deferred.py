"""The early steps of a deferred frame, in which art lies under the weather and its interface over the light.

The art is drawn unlit, the scene is lit and copied, and the art is then drawn again as a piece of that copy,
which erases the interface under it. `Tokens` and `Roofs` take that last step, and report the damage.
"""

import numpy as np

from ...geometry.arrays import bounding_box
from ..compositor.damage import Damage
from ..gl.profiler import profiler
from ..gl.snapshot import Snapshot
from ..node import OVER_LIGHT, UNDER_WEATHER, Frame, Node
from .roofs import Roofs
from .tokens import Tokens


class _DeferredStep(Node):
    can_use_canvas = True

    def prepare(self, frame: Frame) -> bool:
        return any(data is not None and data.is_shown for data in (frame.scene.tokens, frame.scene.roofs))

    def damage(self, frame: Frame, damage: Damage) -> None:
        pass


class UnlitArt(_DeferredStep):
    plane = UNDER_WEATHER

    def draw(self, frame: Frame) -> None:
        if not frame.is_deferred:
            return
        if tokens := frame.find(Tokens):
            with profiler.section("Token art"):
                tokens.draw_art(frame, None, pulse=tokens.pulse)
        if roofs := frame.find(Roofs):
            with profiler.section("Roofs"):
                roofs.draw_art(frame, None)


class SceneCopy(_DeferredStep):
    plane = OVER_LIGHT

    def draw(self, frame: Frame) -> None:
        if frame.is_in_plane or not frame.is_deferred:
            return
        if frame.canvas and frame.canvas.is_open:
            frame.close_canvas()  # its texture is the copy
            return
        with profiler.section("Scene copy"):
            view, nodes = frame.view, filter(None, (frame.find(Tokens), frame.find(Roofs)))
            boxes = np.concatenate([node.art.bounds.boxes[node.culler.visible(view).slots] for node in nodes])
            view.scratch(Snapshot).save(view, [view.pixel_rect(bounding_box(boxes))])
