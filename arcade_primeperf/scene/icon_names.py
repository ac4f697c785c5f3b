"""The names that an icon may have: the built-in ones, and a game's own."""

from pathlib import Path

import arcade
from PIL import Image

from .. import checks
from ..media.stills import load_still
from .icons import CONTROL_ICONS, EFFECT_COLORS

_PIXELS = 256  # enough for an overlay on a large token
ICONS: dict[str, arcade.Texture | None] = dict.fromkeys((*EFFECT_COLORS, *CONTROL_ICONS))  # None is built in


def register_icon(name: str, path: str | Path) -> None:
    """Add an icon that effects, overlays, notes and signs can then name. It keeps the image's colours.

    Args:
        name: A new one. Registering the same image under it again does nothing.
        path: An image file.
    """
    if not checks.text("name", name):
        raise ValueError("name must not be empty")
    image = load_still(path, _PIXELS)
    image.thumbnail((_PIXELS, _PIXELS), Image.Resampling.LANCZOS)
    texture = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
    # What is laid out already would go on showing the old one.
    known = ICONS.setdefault(name, texture)
    if not known or (known.size, known.image_data) != (texture.size, texture.image_data):
        raise ValueError(f"there is already an icon named {name!r}; choose another name")
