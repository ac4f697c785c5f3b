"""The baked, tiling noise."""

from arcade.gl import REPEAT, Texture2D

from ..counting import counters
from ..gpu.device import Device
from ..gpu.shader import Shader
from ..gpu.targets import Target
from ..gpu.view import View
from .records import SHADERS

_SIZE = 512  # eight texels for each cell of the finest octave


class Noise:
    def __init__(self, device: Device) -> None:
        self._target = Target(device, components=1)
        self._baked = False

    def texture(self, view: View) -> Texture2D:
        if not self._baked:
            shader = Shader(view.device, SHADERS / "noise.glsl")
            with self._target.drawing(view, (_SIZE, _SIZE)) as inner:
                shader.use(inner, None)
                shader.draw(3)
            self._target.texture.wrap_x = self._target.texture.wrap_y = REPEAT
            self._baked = True
            counters.bakes += 1
        return self._target.texture
