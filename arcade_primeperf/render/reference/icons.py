"""`icon_cache` or `marker_cache` off: each icon is laid out and drawn in every frame, in its place."""

import numpy as np

from ...counting import counters
from ...settings import settings
from ..gl.profiler import profiler
from ..node import Frame
from ..sprites.icon_layout import PIECES, lay_out_shadow
from ..sprites.icons import DoorIcons, Icons
from ..sprites.quads import QuadBuilder


class DirectIcons(Icons):
    def draw(self, frame: Frame) -> None:
        view, renderer, batch = frame.view, self.renderer, self.renderer.batch
        with profiler.section("Icons"):
            keys, waiting, shader = renderer.keys(self.culler.visible(view).slots), list[int](), None
            for key in keys[batch.blocks.counts[keys] > 0].tolist():
                instance, piece = divmod(key, len(PIECES))
                icon, tint = renderer.icons[instance]
                if settings.icon_cache if icon.number is None else settings.marker_cache:
                    waiting.append(key)
                    continue
                if waiting:
                    batch.draw_quads(view, batch.ranges(np.array(waiting)), self.style)
                    waiting, shader = [], None
                quads = QuadBuilder(view.device, instance)
                counters.layouts += 1
                if PIECES[piece] is lay_out_shadow:
                    lay_out_shadow(quads, icon, tint, baked=False)
                    blur = batch.use(view, self.style, ("QUADS", "DIRECT", "BLUR"))
                    blur.draw_direct(quads.finish().records())
                    shader = None
                else:
                    PIECES[piece](quads, icon, tint)
                    shader = shader or batch.use(view, self.style, ("QUADS", "DIRECT"))
                    shader.draw_direct(quads.finish().records())
            batch.draw_quads(view, batch.ranges(np.array(waiting, int)), self.style)


class DirectDoorIcons(DirectIcons, DoorIcons):
    pass
