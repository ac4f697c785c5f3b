"""Thin wrappers of OpenGL: state, shaders, buffers, textures and timers."""
