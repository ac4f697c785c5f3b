"""Raw OpenGL, without pyglet's error check after each call.

That check costs four times what the call does, and stalls a threaded driver. `checked_gl` still has it. GL
remembers an error until asked, so one checked call at the end of a draw reports any error in it.
"""

import ctypes
from collections.abc import Callable
from functools import cache, wraps
from types import SimpleNamespace
from typing import Any

# Pyglet 3 moves the module, so we take it from where arcade has found it.
from arcade.gl.backends.opengl.context import gl as checked_gl  # type: ignore[attr-defined]
from arcade.gl.backends.opengl.query import OpenGLQuery

from . import attached

__all__ = ["before_queries", "checked_gl", "gl"]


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


@cache
def _watch_queries() -> None:
    kind: Any = OpenGLQuery
    stock_enter = kind.__enter__

    @wraps(stock_enter)
    def enter(query: OpenGLQuery) -> Any:
        for hook in before_queries(query.ctx).values():
            hook()
        return stock_enter(query)

    kind.__enter__ = enter


def before_queries(ctx: object) -> dict[str, Callable[[], None]]:
    """The functions to call before a game's `ctx.query()` begins, which fails while one of ours runs."""
    _watch_queries()
    return attached(ctx, "queries", dict)
