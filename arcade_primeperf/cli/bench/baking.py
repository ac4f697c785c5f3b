"""Tuned arcade's textures, drawn at the size that they have on screen."""

import math
from collections.abc import Iterable
from functools import cache

import arcade
from PIL import Image, ImageDraw, ImageFont

from ..._compat.textures import vertex_order
from ...media.images import texture_of
from ...media.mipmaps import is_opaque
from ...scene.icons import draw_icon
from . import look
from .scenes import TokenPlan

_FONT = ":system:fonts/ttf/Liberation/Liberation_Sans_Bold.ttf"
_SMOOTHING = 3  # Pillow's shapes have hard edges, so curves are drawn this much larger


class Baker:
    """`scale` is pixels to a world unit. Equal images are drawn once."""

    def __init__(self, scale: float, cell: float) -> None:
        self.scale, self._cell = scale, cell
        font, size = arcade.resources.resolve(_FONT), max(look.NAME_SIZE * cell * scale, 1)
        self._font = ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)
        self.white = texture_of(Image.new("RGBA", (2, 2), "white"))
        self.tile, self.figure = cache(self._tile), cache(self._figure)
        self.wall, self.icon = cache(self._wall), cache(self._icon)

    def pixels(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def _tile(self, texture: arcade.Texture, width: float, height: float) -> arcade.Texture:
        size = min(self.pixels(abs(width)), texture.width), min(self.pixels(abs(height)), texture.height)
        if vertex_order(texture) != (0, 1, 2, 3):  # a flipped tile of a map, which is small already
            return texture
        image = texture.image
        if is_opaque(image):
            image = image.convert("RGB")  # spares Pillow two passes over alpha
        return texture_of(image.resize(size, Image.Resampling.BILINEAR, reducing_gap=1).convert("RGBA"))

    def _figure(
        self, art: arcade.Texture, scale: float, footprint: float, ring: look.Color
    ) -> arcade.Texture:
        """Art on its ring."""
        size = self.pixels(art.width * scale), self.pixels(art.height * scale)
        width, height = (side * _SMOOTHING for side in size)
        image, across = Image.new("RGBA", (width, height)), footprint * self.scale * _SMOOTHING
        thickness = max(round(across * look.RING_WIDTH), 1)
        middle = width / 2, height / 2
        ImageDraw.Draw(image).circle(middle, across / 2, look.RING_BACKGROUND, ring, thickness)
        image = image.reduce(_SMOOTHING)
        image.alpha_composite(art.image.resize(size, Image.Resampling.BILINEAR))
        return texture_of(image)

    def _wall(self, pixels: int) -> arcade.Texture:
        """A white line this long, with its dots and its outline, for a sprite to tint."""
        width = max(look.WALL_WIDTH * self.scale, 1)
        reach = math.ceil(width * (look.WALL_DOT + look.WALL_OUTLINE)) * _SMOOTHING
        width, end = width * _SMOOTHING, reach + pixels * _SMOOTHING
        image = Image.new("RGBA", (end + reach, 2 * reach))
        pen = ImageDraw.Draw(image)
        for grow, color in ((width * look.WALL_OUTLINE, "black"), (0, "white")):
            pen.line((reach, reach, end, reach), color, round(width + 2 * grow))
            for x in (reach, end):
                pen.circle((x, reach), width * look.WALL_DOT + grow, color)
        return texture_of(image.reduce(_SMOOTHING))

    def _icon(self, name: str, size: float, color: look.Color, ink: look.Color) -> arcade.Texture:
        side, inner = self.pixels(size), self.pixels(size * look.ICON_SHARE)
        image = Image.new("RGBA", (side, side), color)
        image.paste((*ink, 255), ((side - inner) // 2,) * 2, draw_icon(name, inner))
        return texture_of(image)

    def plate(self, token: TokenPlan, figure: Image.Image | None) -> tuple[arcade.Texture, float]:
        """A token's whole interface, over its figure if given, and how many pixels down its centre is."""
        side, drop = self.pixels(token.footprint), look.name_drop(token, self._cell) * self.scale
        width, height = figure.size if figure else (side, side)
        width, centre = max(width, math.ceil(self._font.getlength(token.name)) + 2), height / 2
        image = Image.new("RGBA", (width, max(height, math.ceil(centre + drop + 0.65 * self._font.size))))
        if figure:
            image.paste(figure, ((width - figure.width) // 2, 0))
        self.paint(image, centre, look.interface(token, self._cell))
        self._write(image, centre + drop, token.name)
        return texture_of(image), centre

    def name(self, text: str) -> arcade.Texture:
        size = math.ceil(self._font.getlength(text)) + 2, math.ceil(1.3 * self._font.size)
        image = Image.new("RGBA", size)
        self._write(image, image.height / 2, text)
        return texture_of(image)

    def _write(self, image: Image.Image, y: float, text: str) -> None:
        pen, outline = ImageDraw.Draw(image), self._font.size / 12
        place = image.width / 2, y
        pen.text(place, text, "white", self._font, "mm", stroke_width=outline, stroke_fill="black")

    def paint(self, plate: Image.Image, centre: float, boxes: Iterable[look.Box]) -> None:
        for box in boxes:
            left = round(plate.width / 2 + (box.x - box.width / 2) * self.scale)
            top = round(centre - (box.y + box.height / 2) * self.scale)
            if box.icon:
                plate.paste(self.icon(box.icon, box.width, box.color, box.ink).image, (left, top))
            else:
                area = left, top, left + self.pixels(box.width), top + self.pixels(box.height)
                plate.paste((*box.color, 255), area)
