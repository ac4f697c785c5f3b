"""Shader programs. One file holds both stages, between `#ifdef VERTEX` and `#else`."""

import ctypes
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from arcade.gl import Texture2D

from ..counting import counters
from ..geometry.arrays import Array
from .blend import Blend, set_blend
from .device import Device
from .opengl import gl
from .view import View

DIRECT_TEXELS = 64  # as in records.glsl
_MOST_BOXES = 192  # as in boxes.glsl
_ABSENT = object()
_FIRST_UNIT = 8  # arcade and most games use the low units; GL has at least 16


def expand(path: Path) -> str:
    return re.sub(r'#include "(.+)"', lambda found: expand(path.parent / found[1]), path.read_text("utf-8"))


def stage_sources(path: Path, defines: tuple[str, ...], appended: str = "") -> tuple[str, str]:
    """The vertex and fragment source. `appended` follows the fragment stage."""
    body = "".join(f"#define {name}\n" for name in defines) + expand(path)
    return f"#version 330\n#define VERTEX\n{body}", f"#version 330\n{body}\n#line 1\n{appended}"


class Shader:
    def __init__(self, device: Device, path: Path, defines: tuple[str, ...] = (), appended: str = "") -> None:
        vertex, fragment = self.sources = stage_sources(path, defines, appended)
        ctx: Any = device.ctx
        self._program = ctx.program(vertex_shader=vertex, fragment_shader=fragment)
        self._vertex_array = ctx.geometry().instance(self._program)
        self._direct = gl.glGetUniformLocation(self._program.glo, b"direct")
        self._boxes = gl.glGetUniformLocation(self._program.glo, b"boxes")
        self._values: dict[str, Any] = {}
        self._units: dict[str, int] = {}

    def use(self, view: View, blend: Blend, **inputs: Any) -> None:
        """Bind it, with uniforms and textures by name. One that this variant lacks is passed over."""
        set_blend(blend)
        self._program.use()
        gl.glBindVertexArray(self._vertex_array.glo)
        inputs.update(matrix=view.matrix, viewport=view.viewport, pixel=1 / view.scale)
        values, units = self._values, self._units
        if values.get("fringe") is not _ABSENT:
            # Multisampling shades a pixel at its centre, but covers it out to its corners.
            inputs["fringe"] = 1.0 if view.is_multisampled else 0.5
        for name, value in inputs.items():
            if name in units:
                value.use(units[name])
            elif (before := values.get(name)) is not _ABSENT and value is not None and value != before:
                self._set(name, value)

    def _set(self, name: str, value: Any) -> None:
        try:
            if isinstance(value, Texture2D):
                self._program[name] = self._units[name] = _FIRST_UNIT + len(self._units)
                value.use(self._units[name])
            else:
                self._program[name] = self._values[name] = value
        except KeyError:
            self._values[name] = _ABSENT

    def draw(self, vertices: int) -> None:
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, vertices)
        counters.draw_calls += 1

    def each_batch(self, boxes: Array) -> Iterator[int]:
        """Set the `boxes` of boxes.glsl, as many at a time as fit. Yields their count."""
        for first in range(0, len(boxes), _MOST_BOXES):
            some = np.ascontiguousarray(boxes[first : first + _MOST_BOXES], np.float32)
            gl.glUniform4fv(self._boxes, len(some), (ctypes.c_float * some.size).from_buffer(some.data))
            yield len(some)

    def draw_boxes(self, boxes: Array) -> None:
        for count in self.each_batch(boxes):
            self.draw(6 * count)

    def draw_direct(self, records: Array) -> None:
        """A quad for each record, passed as uniforms: how a switch that is off draws one object."""
        texels = records.itemsize // 16
        for first in range(0, len(records), DIRECT_TEXELS // texels):
            some = records[first : first + DIRECT_TEXELS // texels]
            gl.glUniform4uiv(
                self._direct, len(some) * texels, (ctypes.c_uint * (some.nbytes // 4)).from_buffer(some.data)
            )
            counters.bytes_uploaded += some.nbytes
            self.draw(6 * len(some))
