"""The overlay, the keys and the panels."""

from .backdrop import draw_panel
from .install import install
from .overlay import overlay

__all__ = ["draw_panel", "install", "overlay"]
