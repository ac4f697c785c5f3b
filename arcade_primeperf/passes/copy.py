"""Draws pixels that were kept from before."""

from arcade.gl import Texture2D

from ..geometry.arrays import Array
from ..gpu.blend import Blend
from ..gpu.shader import Shader
from ..gpu.view import View
from .records import SHADERS


def copy_boxes(view: View, source: Texture2D, boxes: Array, blend: Blend = None) -> None:
    shader = view.device.shared(Shader, SHADERS / "copy.glsl")
    shader.use(view, blend, source=source)
    shader.draw_boxes(boxes)
