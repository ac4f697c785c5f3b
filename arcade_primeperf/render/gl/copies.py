"""Moves pixels from one target to another: by a blit, or by drawing a texture."""

from collections.abc import Sequence

from arcade.gl import Texture2D

from ...geometry.arrays import Array, Box
from .blend import Blend
from .shader import ShaderFile
from .targets import blit
from .view import View

# From pixels to texture coordinates: the step of a pixel across, that of a pixel up, and the view's corner.
Mapping = tuple[float, float, float, float, float, float]
_COPY = ShaderFile(__file__, "copy")


def copy_pixels(source: View, rect: Sequence[int], to: View, shift: Sequence[int] = (0, 0)) -> None:
    """Blit a rectangle to the same place in the bound view, or `shift` from there."""
    (left, bottom, right, top), (x, y) = rect, shift
    blit(source.framebuffer, source.stored(rect), to.stored((left + x, bottom + y, right + x, top + y)))


def draw_texture(
    view: View, texture: Texture2D, mapping: Mapping, rectangles: Array, blend: Blend, *variant: str
) -> None:
    inputs = {"source": texture, "uv_steps": mapping[:4], "uv_corner": mapping[4:]}
    _COPY.use(view, blend, variant, **inputs).draw_rectangles(rectangles)


def draw_color(view: View, color: tuple[float, ...], rectangles: Array, blend: Blend) -> None:
    _COPY.use(view, blend, ("FLAT",), flat_color=color).draw_rectangles(rectangles)


def filling(view: View, is_flipped: bool = False) -> Mapping:
    """The mapping of a texture that is stretched over the whole view."""
    across, up = 1 / view.size[0], 1 / view.size[1]
    return (across, 0, 0, -up, 0, 1) if is_flipped else (across, 0, 0, up, 0, 0)


def covering(view: View, box: Box) -> Mapping:
    """The mapping of a texture that lies over a box of the world. A box may be upside down."""
    (left, bottom, right, top), (a, b, c, d, x, y) = box, view.to_world
    width, height = right - left, top - bottom
    return a / width, b / height, c / width, d / height, (x - left) / width, (y - bottom) / height
