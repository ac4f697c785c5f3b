"""The debug view: each sprite's quad and hull, and the share of the quad's area that the hull keeps."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..geometry.arrays import Array, polygon_area
from ..gpu.device import Device
from ..gpu.view import View
from ..passes.painter import Style
from ..passes.records import pack
from ..passes.walls import WALL, WallPass
from ..settings import settings
from ..sign import Sign

if TYPE_CHECKING:
    from .art_renderer import ArtRenderer

_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
_QUAD_COLOR, _HULL_COLOR = (255, 90, 90), (110, 255, 140)
_MOST_SHOWN = 2000  # it is redrawn sprite by sprite


def meshes(renderer: ArtRenderer, slot: int) -> tuple[Array, Array]:
    """The quad and the closest hull, in the world. Art without a hull has its quad twice."""
    owner, hulls = renderer.painter.owners.records[slot], renderer.pictures[slot].hulls
    x, y, _, angle = owner["pose"]
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    quad = _SQUARE * np.maximum(abs(owner["size"]), 2 * owner["ring_radius"])
    hull = hulls.vertices[0] * owner["size"] if hulls and settings.hull_meshes else quad
    turn = np.array([[cosine, -sine], [sine, cosine]])
    return quad @ turn + (x, y), hull @ turn + (x, y)


class HullView:
    def __init__(self, device: Device) -> None:
        self._lines, self._labels = WallPass(device), Sign()

    def draw(self, view: View, renderer: ArtRenderer) -> None:
        order = renderer.order
        shown = view.touches(renderer.art_boxes(order)) & (
            renderer.painter.owners.records["color"][order, 3] > 0
        )
        self._labels.clear()
        lines = []
        for slot in order[shown][-_MOST_SHOWN:].tolist():
            quad, hull = meshes(renderer, slot)
            for polygon, color in ((quad, _QUAD_COLOR), (hull, _HULL_COLOR)):
                for ends in np.hstack([polygon, np.roll(polygon, 1, axis=0)]):
                    lines.append((ends, 1.5 / view.scale, 1, pack(color), 0))
            if 0 < (area := polygon_area(quad)) < np.inf:
                x, y = quad.mean(axis=0)
                self._labels.text(
                    f"{polygon_area(hull) / area:.0%}", x, y, 15 / view.scale, _HULL_COLOR, outlined=True
                )
        if lines:
            self._lines.table.write(0, np.array(lines, WALL))
            self._lines.arrange(np.arange(len(lines)))
            self._lines.draw(view, Style())
            self._labels.render(view)
