"""Keeps a view's last frame, and finds its dirty rectangles."""
