"""Shader programs. One file holds both stages, between `#ifdef VERTEX` and `#else`."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..._compat.opengl import gl
from ...counting import counters
from ...geometry.arrays import Array
from .blend import Blend, set_blend
from .device import Device
from .indices import KIND_SHIFT, QUAD, RECORD_SHIFT
from .records import Record
from .view import View

_DIRECT_TEXELS, _MOST_RECTANGLES = 64, 192
_FIRST_UNIT = 8  # arcade and most games use the low units; GL has at least 16
# Every vertex shader ends by turning the image over for a view that is stored top row first.
_VERTEX = """#version 330
#define VERTEX
uniform float flip;
#define main place_vertex
{}
#undef main
void main() {{ place_vertex(); gl_Position.y *= flip; }}"""
_COMMON = {
    "DIRECT_TEXELS": _DIRECT_TEXELS,
    "MOST_RECTANGLES": _MOST_RECTANGLES,
    "RECORD_SHIFT": RECORD_SHIFT,
    "KIND_SHIFT": KIND_SHIFT,
    # A light map's haze is stored this much too high, which software GL's 8-bit path truncates away.
    "HAZE_BIAS": 1 / 255,
    "QUAD_CORNERS": f"int[]{tuple(QUAD.tolist())}",
}
# By a uniform's type: the end of its setter's name, its C type and how many of those it has.
_TYPES: dict[int, tuple[str, Any, int]] = {
    gl.GL_FLOAT: ("1f", ctypes.c_float, 1),
    gl.GL_FLOAT_VEC2: ("2f", ctypes.c_float, 2),
    gl.GL_FLOAT_VEC3: ("3f", ctypes.c_float, 3),
    gl.GL_FLOAT_VEC4: ("4f", ctypes.c_float, 4),
    gl.GL_INT: ("1i", ctypes.c_int, 1),
    gl.GL_INT_VEC4: ("4i", ctypes.c_int, 4),
    gl.GL_UNSIGNED_INT_VEC4: ("4ui", ctypes.c_uint, 4),
}


def _expand(path: Path) -> str:
    return re.sub(r'#include "(.+)"', lambda found: _expand(path.parent / found[1]), path.read_text("utf-8"))


class ShaderFile:
    """A .glsl file beside a module, with the records and constants that it shares with Python."""

    def __init__(self, module: str, name: str, *records: Record, **constants: float) -> None:
        self.path, self._records = Path(module).parent / f"{name}.glsl", records
        self._defines = [f"{name} {value}" for name, value in (_COMMON | constants).items()]

    def sources(self, defines: tuple[str, ...], appended: str) -> tuple[str, str]:
        """The vertex and fragment source of a variant. `appended` follows the fragment stage."""
        body = "".join(f"#define {define}\n" for define in (*self._defines, *defines)) + _expand(self.path)
        body = body.replace("#pragma records", "".join(record.glsl() for record in self._records))
        return _VERTEX.format(body), f"#version 330\n{body}\n#line 1\n{appended}"

    def use(self, view: View, blend: Blend, defines: tuple[str, ...] = (), /, **inputs: Any) -> Shader:
        """Bind a variant, which is compiled on first use."""
        return view.device.shared(Shader, self, defines).use(view, blend, inputs)


def _setter(location: int, kind: int, length: int) -> Callable[[Any], None]:
    """Arcade's own setters take several times as long."""
    if kind == gl.GL_FLOAT_MAT4:
        return partial(gl.glUniformMatrix4fv, location, 1, 0)
    suffix, number, width = _TYPES[kind]
    one, many = partial(getattr(gl, f"glUniform{suffix}"), location), getattr(gl, f"glUniform{suffix}v")

    def set_array(value: Any) -> None:
        numbers = np.ascontiguousarray(value, number)
        many(location, numbers.size // width, (number * numbers.size).from_buffer(numbers))

    return set_array if length > 1 else one if width == 1 else lambda value: one(*value)


class Shader:
    """One compiled variant."""

    def __init__(self, device: Device, file: ShaderFile, defines: tuple[str, ...], suffix: str = "") -> None:
        vertex, fragment = self.sources = file.sources(defines, suffix)
        ctx: Any = device.ctx
        self._program = ctx.program(vertex_shader=vertex, fragment_shader=fragment)
        self._vertex_array = ctx.geometry().instance(self._program)
        self._names = self._program.glo, self._vertex_array.glo
        self._setters: dict[str, Callable[[Any], None]] = {}
        self._units: dict[str, int] = {}
        self._values: dict[str, Any] = {}
        self._view: object = None

        program, count = self._program.glo, ctypes.c_int()
        text, length, kind = ctypes.create_string_buffer(256), ctypes.c_int(), ctypes.c_uint()
        gl.glUseProgram(program)
        gl.glGetProgramiv(program, gl.GL_ACTIVE_UNIFORMS, count)
        for index in range(count.value):
            gl.glGetActiveUniform(program, index, len(text), None, length, kind, text)
            name, location = text.value.decode().removesuffix("[0]"), gl.glGetUniformLocation(program, text)
            if kind.value in (gl.GL_SAMPLER_2D, gl.GL_UNSIGNED_INT_SAMPLER_2D):
                gl.glUniform1i(location, unit := _FIRST_UNIT + len(self._units))
                self._units[name] = gl.GL_TEXTURE0 + unit
            elif kind.value in _TYPES or kind.value == gl.GL_FLOAT_MAT4:
                self._setters[name] = _setter(location, kind.value, length.value)

    def use(self, view: View, blend: Blend, inputs: dict[str, Any]) -> Shader:
        """Bind it, with uniforms and textures by name. One that this variant lacks is passed over."""
        set_blend(blend)
        gl.glUseProgram(self._names[0])
        gl.glBindVertexArray(self._names[1])
        values, setters, units = self._values, self._setters, self._units
        if (uniforms := view.uniforms) is not self._view:
            self._view, inputs = uniforms, inputs | uniforms
        for name, value in inputs.items():
            if name in units:
                gl.glActiveTexture(units[name])
                gl.glBindTexture(gl.GL_TEXTURE_2D, value.glo)
            elif name in setters and value != values.get(name):
                setters[name](value)
                values[name] = value
        return self

    def draw(self, vertices: int) -> None:
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, vertices)
        counters.draw_calls += 1

    def set_rectangles(self, rectangles: Array) -> Iterator[int]:
        """Set those of rectangles.glsl, as many at a time as fit. Yields their count."""
        for first in range(0, len(rectangles), _MOST_RECTANGLES):
            self._setters["rectangles"](some := rectangles[first : first + _MOST_RECTANGLES])
            yield len(some)

    def draw_rectangles(self, rectangles: Array) -> None:
        for count in self.set_rectangles(rectangles):
            self.draw(6 * count)

    def draw_direct(self, records: Array) -> None:
        """A quad for each record, passed as uniforms to a DIRECT variant."""
        most = 16 * _DIRECT_TEXELS // records.itemsize
        for first in range(0, len(records), most):
            some = records[first : first + most]
            self._setters["direct"](some.view(np.uint32))
            counters.bytes_uploaded += some.nbytes
            self.draw(6 * len(some))
