"""The ground that the party has seen, as a texture over the whole map."""

from __future__ import annotations

import numpy as np
from PIL import Image

from ...geometry.arrays import Array, Box, bounding_box, overlap, padded
from ...rules.fog import FogOfWar
from ...scene.changes import TRANSFORM, Cache
from ..compositor.culling import Bounds, BoxHistory
from ..gl.device import Device
from ..gl.targets import Target, clear
from ..gl.view import View
from .batch import ILLUMINATION, LightBatch

EVERYWHERE = (-np.inf, -np.inf, np.inf, np.inf)
_EDGE_RAMP = (1.3, 2.3)  # texels; enlarged, a texel spreads this far, and must not pass a wall
_TILES = 16  # on each side; views learn of one another's exploring by the tile


class Explored:
    """A fog's live copy. Rows run upwards, as GL has them."""

    def __init__(self, device: Device, fog: FogOfWar, box: Box) -> None:
        self.device, (self.grid, known) = device, fog.fitted(box)
        self.target, self._lit = Target(device, components=1), Target(device, components=1)
        self._lit.resize(self.grid.size)
        self.target.resize(self.grid.size)
        self.target.texture.write(known.tobytes())
        self._inputs = {"screen_pixel": self.grid.texel, "edge_ramp": _EDGE_RAMP}
        self._surveyed: Cache[BoxHistory] = Cache()
        self.tiles = Bounds()
        self.tiles.reserve(_TILES**2)
        corners = np.indices((_TILES, _TILES)).reshape(2, -1).T
        tile = np.subtract(box[2:], box[:2]) / _TILES
        self.tiles.boxes[:] = np.hstack([corners * tile, (corners + 1) * tile]) + box[:2] * 2

    @classmethod
    def of(cls, device: Device, fog: FogOfWar, box: Box) -> Explored:
        live = fog.live
        if not (isinstance(live, cls) and live.device is device and live.grid.box == box):
            live = fog.live = cls(device, fog, box)
            device.on_close[fog] = FogOfWar.read_back
        return live

    def read(self) -> Image.Image | None:
        is_current = self.device.is_current
        return Image.frombytes("L", self.grid.size, self.target.texture.read()) if is_current else None

    def explore(self, eyes: LightBatch, lights: LightBatch | None, box: Box) -> None:
        """Add what the eyes see within a box, on screen or not. Without `lights`, all is lit by daylight."""
        if lights:
            self._survey(lights)
        if view := self._bind(self.target, box):
            calls = eyes.plan(eyes.members(), box, _EDGE_RAMP, "SIGHT", "EXPLORE")
            eyes.draw(view, calls, lit=self._lit.texture, daylit=float(not lights), **self._inputs)
            tiles: Array = self.tiles.boxes
            self.tiles.mark(overlap(tiles, box) & overlap(tiles, bounding_box(eyes.bounds.boxes)), TRANSFORM)

    def _survey(self, lights: LightBatch) -> None:
        """Note where light reaches."""
        is_new = self._surveyed.version is not lights
        changed = self._surveyed.get(lights, BoxHistory, lights.bounds).take()
        box = EVERYWHERE if is_new else tuple(bounding_box(changed).tolist())
        if view := self._bind(self._lit, box):
            clear()
            lights.cast(box := padded(box, self.grid.texel))
            calls = lights.plan(lights.materials(ILLUMINATION), box, _EDGE_RAMP, "SURVEY")
            lights.draw(view, calls, **self._inputs)

    def _bind(self, target: Target, box: Box) -> View | None:
        if not (texels := self.grid.texels(box)):
            return None
        (view := target.over(self.grid)).bind(texels)
        return view
