"""Sight, light, fog, movement, paths and picking. None of it needs a window."""
