"""The baked, tiling noise."""

from arcade.gl import REPEAT, Texture2D

from ...counting import counters
from .device import Device
from .shader import ShaderFile
from .targets import Target
from .view import View

_NOISE = ShaderFile(__file__, "noise")
_SIZE = 512  # eight texels for each cell of the finest octave


class Noise:
    def __init__(self, device: Device) -> None:
        self._target = Target(device, components=1)
        self._baked = False

    def texture(self, view: View) -> Texture2D:
        if not self._baked:
            with self._target.drawing(view, (_SIZE, _SIZE)) as inner:
                _NOISE.use(inner, None).draw(3)
            self._target.texture.wrap_x = self._target.texture.wrap_y = REPEAT
            self._baked = True
            counters.bakes += 1
        return self._target.texture
