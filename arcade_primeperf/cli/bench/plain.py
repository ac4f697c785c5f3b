"""Arcade as its tutorials teach it: sprites for art, `draw_*` for shapes, `Text` for names."""

from functools import cache, partial

import arcade
from PIL import Image

from ...scene.icons import draw_icon
from . import look
from .motions import Motion, Step
from .ours import make_tile
from .scenes import BACKGROUND
from .timing import Contestant


@cache
def _icon(name: str) -> arcade.Texture:
    image = Image.new("RGBA", (32, 32), look.WHITE)
    image.putalpha(draw_icon(name, 32))
    return arcade.Texture(image)


def _draw_box(box: look.Box, x: float = 0, y: float = 0) -> None:
    rect = arcade.XYWH(x + box.x, y + box.y, box.width, box.height)
    arcade.draw_rect_filled(rect, box.color)
    if box.icon:
        rect = arcade.XYWH(rect.x, rect.y, box.width * look.ICON_SHARE, box.height * look.ICON_SHARE)
        arcade.draw_texture_rect(_icon(box.icon), rect, color=arcade.types.Color(*box.ink))


class Plain(Contestant):
    def __init__(self, motion: Motion) -> None:
        super().__init__(motion)
        scene = self.scene
        self._tiles: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._tiles.extend([make_tile(plan) for plan in scene.tiles])
        self._art: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._art.extend([arcade.Sprite(plan.texture, plan.scale, plan.x, plan.y) for plan in scene.tokens])
        self._boxes = [look.interface(plan, scene.cell) for plan in scene.tokens]
        points = 0.75 * look.NAME_SIZE * scene.cell
        text = partial(arcade.Text, font_size=points, bold=True, anchor_x="center", anchor_y="center")
        self._names = [text(it.name, it.x, it.y - look.name_drop(it, scene.cell)) for it in scene.tokens]
        self._walls = list(zip(scene.walls, look.wall_colors(scene), strict=True))
        self._icons = list(look.control_icons(scene))
        self._lights = look.light_layer(scene, self.window) if scene.is_lit else None
        if self._lights is not None:
            self._lights.set_background_color(BACKGROUND)

    def apply(self, step: Step) -> None:
        tokens, cell = self.scene.tokens, self.scene.cell
        for index, (x, y) in step.moves:
            self._art[index].position = x, y
            self._names[index].position = x, y - look.name_drop(tokens[index], cell)
        for index, health in step.wounds:
            self._boxes[index] = look.interface(tokens[index]._replace(health=health), cell)

    def _draw_art(self) -> None:
        self._tiles.draw()
        for plan, sprite in zip(self.scene.tokens, self._art, strict=True):
            radius = plan.footprint / 2
            arcade.draw_circle_filled(*sprite.position, radius, plan.ring)
            arcade.draw_circle_filled(
                *sprite.position, radius * (1 - 2 * look.RING_WIDTH), look.RING_BACKGROUND
            )
        self._art.draw()

    def draw(self) -> None:
        if self._lights is None:
            self._draw_art()
        else:
            with self._lights:
                self._draw_art()
            self._lights.draw(ambient_color=look.ambient(self.scene))
        for sprite, boxes, name in zip(self._art, self._boxes, self._names, strict=True):
            for box in boxes:
                _draw_box(box, *sprite.position)
            name.draw()
        width = max(look.WALL_WIDTH, 1 / self.camera.zoom)
        for wall, color in self._walls:
            arcade.draw_line(*wall.start, *wall.end, color, width)
            arcade.draw_circle_filled(*wall.start, look.WALL_DOT * width, color)
            arcade.draw_circle_filled(*wall.end, look.WALL_DOT * width, color)
        for box in self._icons:
            _draw_box(box)
