"""Raw OpenGL, without pyglet's error check after each call.

That check costs four times what the call does, and stalls a threaded driver. `checked_gl` still has it. GL
remembers an error until asked, so one checked call at the end of a draw reports any error in it.
"""

import ctypes
from types import SimpleNamespace
from typing import Any

# Pyglet 3 moves the module, so we take it from where arcade has found it.
from arcade.gl.backends.opengl.context import gl as checked_gl  # type: ignore[attr-defined]

__all__ = ["checked_gl", "gl"]


def _unchecked(value: Any) -> Any:
    # Constants and types stay as they are. So does a function that Windows links only at its first call.
    if not hasattr(value, "argtypes") or isinstance(value, type):
        return value
    function = ctypes.cast(value, type(value))
    # Ctypes passes integers twice as fast when it need not convert them.
    takes_integers = all(kind in (ctypes.c_int, ctypes.c_uint) for kind in value.argtypes or ())
    function.argtypes, function.restype = None if takes_integers else value.argtypes, value.restype
    return function


gl: Any = SimpleNamespace(
    **{name: _unchecked(value) for name, value in vars(checked_gl).items() if name.startswith(("gl", "GL"))}
)
