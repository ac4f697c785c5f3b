"""The ground that the party has seen, as a texture over the whole map."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from PIL import Image

from ..geometry.arrays import Array
from ..gpu.device import Device
from ..gpu.state import framebuffer_kept
from ..gpu.targets import Target, aim, clear
from ..gpu.view import View
from .lights import ILLUMINATION, Fans
from .sheet import Sheet

_EDGE_RAMP = (1.3, 2.3)  # texels; enlarged, a texel spreads this far, and must not pass a wall


class Explored:
    """Rows run upwards, as GL has them."""

    def __init__(self, device: Device, sheet: Sheet, known: Image.Image) -> None:
        self.device, self.sheet = device, sheet
        self.target, self._lit = Target(device, components=1), Target(device, components=1)
        self._lit.resize(sheet.size)
        self.target.resize(sheet.size)
        self.target.texture.write(known.tobytes())

    def read(self) -> Image.Image:
        return Image.frombytes("L", self.sheet.size, self.target.texture.read())

    def survey(self, lights: Fans, box: Array) -> None:
        """Note anew where light reaches within a box."""
        with self._drawing(self._lit, box) as (view, inputs):
            if view:
                clear()
                box = box + np.array([-1, -1, 1, 1]) * self.sheet.texel
                lights.cast(box)
                strokes = [stroke for stroke in lights.members if stroke.layer == ILLUMINATION]
                lights.draw(view, strokes, box, "SURVEY", **inputs)

    def add(self, eyes: Fans, daylit: bool, box: Array) -> None:
        """What the eyes see within a box, whether or not the camera is on it."""
        with self._drawing(self.target, box) as (view, inputs):
            if view:
                eyes.draw(
                    view,
                    eyes.members,
                    box,
                    "SIGHT",
                    "EXPLORE",
                    lit=self._lit.texture,
                    daylit=float(daylit),
                    **inputs,
                )

    @contextmanager
    def _drawing(self, target: Target, box: Array) -> Iterator[tuple[View | None, dict[str, Any]]]:
        sheet = self.sheet
        with framebuffer_kept():
            if texels := sheet.texels(box.tolist()):
                aim(target.resize(sheet.size), sheet.size, texels)
            yield (
                sheet.view(self.device) if texels else None,
                {"screen_pixel": sheet.texel, "edge_ramp": _EDGE_RAMP},
            )
