"""The table's look in flat shapes and stock lights, which plain and tuned arcade share."""

import colorsys
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import arcade

from demo_game.floor_plan import WallPlan

from ..._compat.window import allow_late_imports
from ...scene.icons import EFFECT_COLORS
from ...scene.lists import Ambient
from ...scene.wall import Wall
from .scenes import FULL_BAR, Scene, TokenPlan

if TYPE_CHECKING:
    from arcade.future.light import LightLayer

Color = tuple[int, int, int]

BACKING, RING_BACKGROUND, WHITE = (16, 16, 20), (34, 32, 40), (255, 255, 255)
RING_WIDTH = 0.055  # of the footprint
NAME_SIZE = 0.19  # of a cell
WALL_WIDTH, WALL_DOT, WALL_OUTLINE = 3.0, 1.25, 0.35  # the last two in widths


class Box(NamedTuple):
    """A rectangle, with a square icon in its middle if it names one."""

    x: float
    y: float
    width: float
    height: float
    color: Color
    icon: str | None = None
    ink: Color = WHITE


ICON_SHARE = 0.75  # of its box


def _bar(token: TokenPlan, cell: float, side: int, value: int, color: Color) -> list[Box]:
    height, room = 0.09 * cell, token.footprint - 0.02 * cell
    y, width = side * (token.footprint - height) / 2, room * value / FULL_BAR
    fill = Box((width - room) / 2, y, width, 0.07 * cell, color)
    return [Box(0, y, token.footprint, height, BACKING), fill]


def health_bar(token: TokenPlan, cell: float, health: int) -> list[Box]:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(health / FULL_BAR / 3, 0.8, 0.88))
    return _bar(token, cell, -1, health, (red, green, blue))


def interface(token: TokenPlan, cell: float) -> list[Box]:
    """Bars and effects, from the token's centre."""
    size, half = cell / 5, token.footprint / 2
    x, top = size / 2 - half, half - 0.09 * cell
    effects = [
        Box(x, top - (row + 0.5) * size, size, size, BACKING, icon, EFFECT_COLORS[icon])
        for row, icon in enumerate(token.effects)
    ]
    stamina = _bar(token, cell, 1, token.stamina, (70, 140, 250))
    return [*health_bar(token, cell, token.health), *stamina, *effects]


def name_drop(token: TokenPlan, cell: float) -> float:
    """From the token's centre down to the middle of its name."""
    return token.footprint / 2 + 0.62 * NAME_SIZE * cell


def wall_colors(scene: Scene) -> list[Color]:
    by_look = {wall[2:]: wall for wall in scene.walls}
    colors = {look: _wall_color(wall) for look, wall in by_look.items()}
    return [colors[wall[2:]] for wall in scene.walls]


def _wall_color(wall: WallPlan) -> Color:
    return Wall(wall.start, wall.end, wall.kind, open=wall.open, locked=wall.locked).line_color.rgb


def control_icons(scene: Scene) -> Iterator[Box]:
    for wall, (red, green, blue) in zip(scene.walls, wall_colors(scene), strict=True):
        if wall.kind in ("door", "secret"):
            shut = "door_locked" if wall.locked else "door_secret" if wall.kind == "secret" else "door"
            x, y = (wall.start[0] + wall.end[0]) / 2, (wall.start[1] + wall.end[1]) / 2
            ink = (red + 255) // 2, (green + 255) // 2, (blue + 255) // 2
            yield Box(x, y, 36, 36, BACKING, "door_open" if wall.open else shut, ink)
    for note in scene.notes:
        yield Box(note.x, note.y, 40, 40, BACKING, "note")


def ambient(scene: Scene) -> Color:
    red, green, blue = (round(255 * channel) for channel in Ambient(scene.darkness).color)
    return red, green, blue


def light_power(scene: Scene) -> float:
    """Stock light adds to the ambient without limit, where ours only tints daylight."""
    return max(scene.darkness, 0.2)


def light_layer(scene: Scene, window: arcade.Window) -> "LightLayer":
    allow_late_imports()
    from arcade.future.light import Light, LightLayer

    layer = LightLayer(*window.get_framebuffer_size())
    for light in scene.lights:
        red, green, blue = (round(part * light_power(scene)) for part in light.color)
        layer.add(Light(light.x, light.y, light.dim, (red, green, blue), "soft"))
    return layer
