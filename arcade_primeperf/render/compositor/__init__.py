"""Keeps a view's last frame, and finds the parts of it that must be drawn again."""
