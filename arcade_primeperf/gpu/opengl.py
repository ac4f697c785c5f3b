"""Raw OpenGL. Pyglet 3 moves the module, so we take it from where arcade has already found it."""

from arcade.gl.backends.opengl.context import gl  # type: ignore[attr-defined]

__all__ = ["gl"]
