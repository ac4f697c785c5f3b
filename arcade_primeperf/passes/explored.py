"""The ground that the party has seen, as a texture over the whole map."""

from __future__ import annotations

import numpy as np
from PIL import Image

from ..geometry.arrays import Array
from ..gpu.device import Device
from ..gpu.shader import Shader
from ..gpu.targets import Target, aim, clear
from ..gpu.view import MAX, framebuffer_kept
from .lights import ILLUMINATION, Fans
from .records import SHADERS
from .sheet import Sheet

_EDGE_RAMP = (1.3, 2.3)  # texels; enlarged, a texel spreads this far, and must not pass a wall


class Explored:
    """Rows run upwards, as GL has them."""

    def __init__(self, device: Device, sheet: Sheet, known: Image.Image) -> None:
        self.device, self.sheet = device, sheet
        self.target, self._survey = Target(device, components=1), Target(device)
        self.target.resize(sheet.size)
        self.target.texture.write(known.tobytes())

    def read(self) -> Image.Image:
        return Image.frombytes("L", self.sheet.size, self.target.texture.read())

    def add(self, eyes: Fans, lights: Fans, daylit: bool, box: Array) -> None:
        """What the eyes see within a box, whether or not the camera is on it."""
        sheet = self.sheet
        if not (texels := sheet.texels(box.tolist())):
            return
        view, inputs = sheet.view(self.device), {"screen_pixel": sheet.texel, "edge_ramp": _EDGE_RAMP}
        box = box + np.array([-1, -1, 1, 1]) * sheet.texel
        with framebuffer_kept():
            aim(self._survey.resize(sheet.size), sheet.size, texels)
            clear()
            eyes.draw(view, eyes.members, box, **inputs)
            if not daylit:
                lights.cast(box)
                strokes = [stroke for stroke in lights.members if stroke.layer == ILLUMINATION]
                lights.draw(view, strokes, box, "SURVEY", **inputs)
            aim(self.target.resize(sheet.size), sheet.size, texels)
            shader = self.device.shared(Shader, SHADERS / "explore.glsl")
            shader.use(view, MAX, survey=self._survey.texture, daylit=float(daylit))
            shader.draw(3)
