"""Fog of war: the ground that the party has explored."""

from collections.abc import Callable
from typing import Protocol

from PIL import Image

from ..geometry.arrays import Box
from ..geometry.texel_grid import TexelGrid

_LONGEST_SIDE = 1024  # texels


class LiveFog(Protocol):
    """A renderer's copy, which it explores as the table is drawn."""

    grid: TexelGrid

    def read(self) -> Image.Image | None:
        """None if its window is not the current one."""


class FogOfWar:
    """Its image covers the table's bounds: white where the party has seen, black where it has not."""

    def __init__(self, bounds: Callable[[], Box]) -> None:
        self._bounds = bounds
        self._known = Image.new("L", (1, 1))  # rows upwards
        self._known_box: Box | None = None  # None until used: the map may be built after a restore
        self.live: LiveFog | None = None  # if there is one, it has the newer image

    def image(self) -> Image.Image:
        """A greyscale image, for a game to save."""
        return self.fitted(self._bounds())[1].transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def restore(self, image: Image.Image) -> None:
        """Put back what `image` gave. An image of any size is stretched over the bounds."""
        if not isinstance(image, Image.Image):
            raise TypeError(f"restore needs a Pillow image, such as fog.image() gives, not {image!r}")
        self._known = image.convert("L").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        self._known_box = self.live = None

    def clear(self) -> None:
        """Forget all but what the party sees now."""
        self.restore(Image.new("L", (1, 1)))

    def read_back(self) -> None:
        """Take up what the renderer has explored."""
        if self.live and (image := self.live.read()):
            self._known, self._known_box = image, self.live.grid.box

    def fitted(self, box: Box) -> tuple[TexelGrid, Image.Image]:
        """The explored ground resampled over a box, with rows upwards."""
        self.read_back()
        width, height = box[2] - box[0], box[3] - box[1]
        texel, smooth = max(width, height) / _LONGEST_SIDE, Image.Resampling.BILINEAR
        grid = TexelGrid(box, (max(round(width / texel), 1), max(round(height / texel), 1)))
        if self._known_box is None or self._known_box == box:
            return grid, self._known.resize(grid.size, smooth)
        x, y, across, up = TexelGrid(self._known_box, self._known.size).transform_from(grid)
        columns, rows = self._known.size
        extent = x * columns, y * rows, (x + across) * columns, (y + up) * rows
        return grid, self._known.transform(grid.size, Image.Transform.EXTENT, extent, smooth)
