"""Fog of war: the ground that the party has explored."""

from __future__ import annotations

from collections.abc import Callable

from PIL import Image

from ..gpu.device import Device
from ..gpu.view import Box
from ..passes.explored import Explored
from ..passes.sheet import Sheet

_LONGEST_SIDE = 1024  # texels


class FogOfWar:
    """Its image covers the table's bounds: white where the party has seen, black where it has not."""

    def __init__(self, bounds: Callable[[], Box]) -> None:
        self._bounds = bounds
        self._known = Image.new("L", (1, 1))  # rows upwards
        self._known_box: Box | None = None  # None until used: the map may be built after a restore
        self._explored: Explored | None = None  # if there is one, it has the newer picture
        self.edition = 0

    def image(self) -> Image.Image:
        """A greyscale picture, for a game to save."""
        return self._fitted(self._sheet()).transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def restore(self, image: Image.Image) -> None:
        """Put back what `image` gave. A picture of any size is stretched over the bounds."""
        if not isinstance(image, Image.Image):
            raise TypeError(f"restore needs a Pillow image, such as fog.image() gives, not {image!r}")
        self._known = image.convert("L").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        self._known_box = self._explored = None
        self.edition += 1

    def clear(self) -> None:
        """Forget all but what the party sees now."""
        self.restore(Image.new("L", (1, 1)))

    def _sheet(self) -> Sheet:
        left, bottom, right, top = box = self._bounds()
        texel = max(right - left, top - bottom) / _LONGEST_SIDE
        return Sheet(box, (max(round((right - left) / texel), 1), max(round((top - bottom) / texel), 1)))

    def keep(self) -> None:
        if self._explored and self._explored.device.is_current:
            self._known, self._known_box = self._explored.read(), self._explored.sheet.box

    def _fitted(self, sheet: Sheet) -> Image.Image:
        self.keep()
        if self._known_box is None or self._known_box == sheet.box:
            return self._known.resize(sheet.size, Image.Resampling.BILINEAR)
        x, y, across, up = Sheet(self._known_box, self._known.size).seen_from(sheet)
        width, height = self._known.size
        extent = x * width, y * height, (x + across) * width, (y + up) * height
        return self._known.transform(sheet.size, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR)

    def explored(self, device: Device) -> Explored:
        explored = self._explored
        if explored is None or explored.device is not device or explored.sheet.box != self._bounds():
            sheet = self._sheet()
            explored = self._explored = Explored(device, sheet, self._fitted(sheet))
            device.keepers.add(self)
            self.edition += 1
        return explored
