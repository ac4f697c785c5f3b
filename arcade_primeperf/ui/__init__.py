"""The overlay, the keys and the panels."""

from .install import install
from .overlay import overlay

__all__ = ["install", "overlay"]
