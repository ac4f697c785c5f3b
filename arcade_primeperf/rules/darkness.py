"""The ground that each source of darkness covers. Sight ends where it would come out of one."""

from dataclasses import dataclass

import numpy as np

from ..geometry.arrays import Array, Box, bounding_box, cross, directions
from ..geometry.visibility import VisibilityPolygon, in_cone
from ..scene.changes import VISION, next_version
from .lights import LightSources, Source

_ROUND = np.linspace(-np.pi, np.pi, 48, endpoint=False)
_ASIDE = 1e-6  # radians, to each side of a shadow's edge


@dataclass(frozen=True, eq=False)
class Shade:
    """One source's outline, anticlockwise, in the world."""

    edges: Array
    box: Box

    def exits(self, x: float, y: float) -> Array:
        """The edges by which a ray from a point would leave."""
        edges: Array = self.edges[
            cross(self.edges[:, 2:] - self.edges[:, :2], (x, y) - self.edges[:, :2]) > 0
        ]
        return edges


def _outline(source: Source, polygon: VisibilityPolygon) -> Array:
    light, x, y, heading = source
    sides = np.radians(90 - heading + np.array([-0.5, 0.5]) * light.cone)[: 2 * (light.cone < 360)]
    breaks = np.concatenate([polygon.angles, sides])
    angles = np.sort(
        (np.concatenate([_ROUND, breaks - _ASIDE, breaks + _ASIDE]) + np.pi) % (2 * np.pi) - np.pi
    )
    rays, wedges = directions(angles), polygon.angles.searchsorted(angles, "right") - 1
    starts, ends = polygon.starts[wedges], polygon.ends[wedges]
    depths = np.minimum(cross(starts, ends) / cross(rays, ends - starts), light.reach)
    corners = rays * (depths * in_cone(rays, heading, light.cone))[:, None] + (x, y)
    return np.hstack([corners, np.roll(corners, -1, axis=0)])


class Shades:
    """Follows the lights. A shade is the same object for as long as its outline is."""

    def __init__(self) -> None:
        self.by_slot: dict[int, Shade] = {}
        self.version = next_version()

    def update(self, lights: LightSources, since: int) -> None:
        for slot in lights.changed(since, VISION).tolist():
            source, old = lights.shining.get(slot), self.by_slot.get(slot)
            if source and source.light.negative:
                edges = _outline(source, lights.polygons([slot])[0])
                if not (old and np.array_equal(edges, old.edges)):
                    box = tuple(bounding_box(edges).tolist())
                    self.by_slot[slot], self.version = Shade(edges, box), next_version()
            elif self.by_slot.pop(slot, None):
                self.version = next_version()
