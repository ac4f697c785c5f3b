"""The debug view: each sprite's quad and hull, and the share of the quad's area that the hull keeps."""

import numpy as np

from ...geometry.arrays import Array, overlap, polygon_area
from ...settings import settings
from ..gl.records import pack
from ..gl.view import View
from ..node import Frame, Node
from .art import ArtRenderer
from .art_node import ArtNode
from .batch import Style
from .sign import Sign
from .walls import Line, WallRenderer

_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
_QUAD_COLOR, _HULL_COLOR = (255, 90, 90), (110, 255, 140)
_MOST_SHOWN = 2000  # it is redrawn sprite by sprite


def _meshes(renderer: ArtRenderer, slot: int) -> tuple[Array, Array]:
    """The quad and the closest hull, in the world. Art without a hull has its quad twice."""
    instance, hulls = renderer.batch.instances.records[slot], renderer.regions[slot].hulls
    x, y, _, angle = instance["pose"]
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    quad = _SQUARE * np.maximum(abs(instance["size"]), 2 * instance["ring_radius"])
    hull = hulls.vertices[0] * instance["size"] if hulls and settings.hull_meshes else quad
    turn = np.array([[cosine, -sine], [sine, cosine]])
    return quad @ turn + (x, y), hull @ turn + (x, y)


class Hulls(Node):
    is_cached = False

    def __init__(self) -> None:
        self._labels = Sign()

    def prepare(self, frame: Frame) -> bool:
        return settings.show_hulls

    def draw(self, frame: Frame) -> None:
        for node in frame.nodes.values():
            if isinstance(node, ArtNode) and node.is_active:
                self._outline(frame.view, node.art, node.culler.shown().slots)

    def _outline(self, view: View, renderer: ArtRenderer, slots: Array) -> None:
        in_view = overlap(renderer.world_boxes("art_box", slots), view.padded_box())
        slots = slots[in_view & (renderer.alphas(slots) > 0)]
        self._labels.clear()
        lines, point = [], view.point
        for slot in slots[-_MOST_SHOWN:].tolist():
            quad, hull = _meshes(renderer, slot)
            for polygon, color in ((quad, _QUAD_COLOR), (hull, _HULL_COLOR)):
                for x0, y0, x1, y1 in np.hstack([polygon, np.roll(polygon, 1, axis=0)]):
                    lines.append(Line(x0, y0, x1, y1, thickness=1.5 * point, color=pack(color)))
            if 0 < (area := polygon_area(quad)) < np.inf:
                (x, y), share = quad.mean(axis=0), polygon_area(hull) / area
                self._labels.text(f"{share:.0%}", x, y, 15 * point, _HULL_COLOR, outlined=True)
        if lines:
            outlines, numbers = view.scratch(WallRenderer), np.arange(len(lines))
            outlines.set_lines(numbers, lines)
            outlines.draw(view, Style(), outlines.indices.ranges(numbers))
            self._labels.render(view)
