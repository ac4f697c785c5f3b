"""Draws pixels that were kept from before."""

import numpy as np
from arcade.gl import Texture2D

from ..geometry.arrays import Array
from ..gpu.shader import Shader
from ..gpu.view import Blend, View
from .records import SHADERS

_BOX = np.dtype([("box", "u4", 4)])


def copy_boxes(view: View, source: Texture2D, boxes: Array, blend: Blend = None) -> None:
    shader = view.device.shared(Shader, SHADERS / "copy.glsl")
    shader.use(view, blend, source=source)
    shader.draw_direct(np.ascontiguousarray(boxes, np.uint32).view(_BOX).ravel())
