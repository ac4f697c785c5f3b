"""`wall_sprites` off: a call for each wall."""

import numpy as np

from ..gl.profiler import profiler
from ..node import Frame
from ..sprites.walls import LINE, SHADER, Line, Walls


class DirectWalls(Walls):
    def draw(self, frame: Frame) -> None:
        with profiler.section("Walls"):
            shader = SHADER.use(frame.view, self.style.blend, ("DIRECT",), tint=self.style.tint)
            for wall in self.data.sprites.values():
                shader.draw_direct(np.array([Line.of(wall)], LINE.dtype))
