"""A wall segment."""

import math
from functools import cache
from typing import Any, NamedTuple

import arcade
from arcade.texture import ImageData
from arcade.types import Color, Point2
from PIL import Image

from .. import checks
from .._compat.physics import Obstacle
from ..geometry.sweep import CLEAR, SOLID, TERRAIN
from .attributes import Attributes, Derived, named, without
from .changes import DECORATION, TRANSFORM, VISION
from .claims import ClaimedFlag
from .fields import Field, TableSprite


class Kind(NamedTuple):
    blocks_movement: bool
    opacity: int
    color: Color


KINDS = {
    "normal": Kind(True, SOLID, Color(250, 240, 175)),
    "terrain": Kind(True, TERRAIN, Color(125, 195, 60)),
    "invisible": Kind(True, CLEAR, Color(90, 228, 232)),
    "ethereal": Kind(False, SOLID, Color(200, 140, 255)),
    "window": Kind(True, CLEAR, Color(185, 212, 255)),
    "door": Kind(True, SOLID, Color(85, 115, 245)),
    "secret": Kind(True, SOLID, Color(170, 50, 210)),
}
PASS_NEAR, PASS_FAR = 3, 4  # rules besides CLEAR, TERRAIN and SOLID
RULES = {"pass": CLEAR, "terrain": TERRAIN, "block": SOLID, "pass_near": PASS_NEAR, "pass_far": PASS_FAR}
_OPEN_COLOR = Color(80, 215, 110)
_LOCKED_COLOR = Color(238, 65, 65)


@cache
def _swatch(color: Color) -> ImageData:
    return ImageData(Image.new("RGBA", (4, 4), color))


def _two_points(name: str, value: Any) -> tuple[Point2, Point2]:
    start, end = value
    return checks.point("start", start), checks.point("end", end)


def _set_thickness(wall: "Wall", thickness: Any) -> None:
    if thickness != wall.thickness:  # which spares a new texture
        wall.thickness = thickness


class Wall(TableSprite, Obstacle):
    """A segment from `start` to `end`. As a sprite it is a thin box, so moving or turning it moves both.

    Args:
        start: One end.
        end: The other.
        kind: "normal", "terrain", "invisible", "ethereal", "window", "door" or "secret".
        open: Whether a door is.
        locked: Whether a door is. Players are not shown it.
        hovered: Widens the line and highlights a door's icon.
        thickness: Of the line and of the hit box.
        movement: "pass" or "block", in place of the kind's rule.
        sight: "pass", "terrain", "block", "pass_near" or "pass_far", in place of the kind's rule.
        light: The same, for light.
        sight_threshold: The distance from an eye that divides near from far.
        light_threshold: The same, from a light.
        attenuation: What passes a threshold reaches only part of the way beyond the wall.
        one_way: "left" or "right": it blocks from that side only.
        **kwargs: Any property of an `arcade.Sprite`. `color` tints the line.
    """

    kind = Field(checks.one_of(KINDS), DECORATION, VISION)
    open = Field(checks.flag, DECORATION, VISION)
    locked = Field(checks.flag, DECORATION)
    hovered = ClaimedFlag()
    # None leaves each of these three to the kind.
    movement = Field(checks.optional(checks.one_of(("pass", "block"))), VISION)
    sight = Field(checks.optional(checks.one_of(RULES)), VISION)
    light = Field(checks.optional(checks.one_of(RULES)), VISION)
    sight_threshold = Field(checks.length, VISION)
    light_threshold = Field(checks.length, VISION)
    attenuation = Field(checks.flag, VISION)
    one_way = Field(checks.optional(checks.one_of(("left", "right"))), VISION)

    _blank_arguments, _always_shown = ((0, 0), (1, 0)), ("ends",)

    def __init__(
        self,
        start: Point2,
        end: Point2,
        kind: str = "normal",
        *,
        open: bool = False,
        locked: bool = False,
        hovered: bool = False,
        thickness: float = 3.0,
        movement: str | None = None,
        sight: str | None = None,
        light: str | None = None,
        sight_threshold: float = 0.0,
        light_threshold: float = 0.0,
        attenuation: bool = False,
        one_way: str | None = None,
        **kwargs: Any,
    ) -> None:
        self.kind, self.open, self.locked, self.hovered = kind, open, locked, hovered
        self.movement, self.sight, self.light, self.one_way = movement, sight, light, one_way
        self.sight_threshold, self.light_threshold = sight_threshold, light_threshold
        self.attenuation = attenuation
        (x, y), angle, length = self._remember(checks.point("start", start), checks.point("end", end))
        texture = self._box(length, checks.positive("thickness", thickness))
        super().__init__(texture, 1.0, x, y, angle, **kwargs)

    @classmethod
    def _describe(cls) -> Attributes:
        """Its texture and its pose follow from these two."""
        derived = "texture", "textures", "position", "angle", "scale", "size", "hit_box"
        ends = Derived(write=lambda wall, ends: wall._place(*ends), check=_two_points)
        shape = named(ends=ends, thickness=Derived(write=_set_thickness, check=checks.positive))
        return shape | without(super()._describe(), *derived)

    def _remember(self, start: Point2, end: Point2) -> tuple[Point2, float, float]:
        """Ends are kept as given: derived from the pose, they would leave cracks where walls meet."""
        (x0, y0), (x1, y1) = self._ends = start, end
        angle = -math.degrees(math.atan2(y1 - y0, x1 - x0))
        self._pose = ((x0 + x1) / 2, (y0 + y1) / 2), angle, math.dist(start, end)
        return self._pose

    def _box(self, length: float, thickness: float) -> arcade.Texture:
        """A texture of the wall's own size. The scale stays 1: arcade's pymunk engine ignores `scale_y`."""
        x, y = max(length, 1e-3) / 2, thickness / 2
        corners = ((-x, -y), (x, -y), (x, y), (-x, y))
        texture = arcade.Texture(_swatch(self.line_color), hit_box_points=corners)
        texture.size = (max(length, 1e-3), thickness)  # type: ignore[assignment]
        return texture

    def _place(self, start: Point2, end: Point2) -> None:
        position, angle, length = self._remember(start, end)
        self.texture = self._box(length, abs(self.height))
        self.scale, self.position, self.angle = 1.0, position, angle
        self.sync_hit_box_to_texture()
        self.update_spatial_hash()
        self._edited(TRANSFORM)

    @property
    def ends(self) -> tuple[Point2, Point2]:
        """`start` and `end`."""
        (x, y), (old_x, old_y) = self.position, self._pose[0]
        if self.angle == self._pose[1] and self.scale_x == 1:
            (x0, y0), (x1, y1), dx, dy = *self._ends, x - old_x, y - old_y
            return (x0 + dx, y0 + dy), (x1 + dx, y1 + dy)
        turn = self.radians % math.tau  # math.cos raises on infinity
        dx, dy = math.cos(turn) * self.width / 2, -math.sin(turn) * self.width / 2
        return (x - dx, y - dy), (x + dx, y + dy)

    @property
    def start(self) -> Point2:
        """Setting it leaves `end` in place."""
        return self.ends[0]

    @start.setter
    def start(self, start: Point2) -> None:
        self._place(checks.point("start", start), self.end)

    @property
    def end(self) -> Point2:
        """Setting it leaves `start` in place."""
        return self.ends[1]

    @end.setter
    def end(self, end: Point2) -> None:
        self._place(self.start, checks.point("end", end))

    @property
    def thickness(self) -> float:
        """Of its line and its hit box, in world units."""
        return abs(self.height)

    @thickness.setter
    def thickness(self, thickness: float) -> None:
        self.height = checks.positive("thickness", thickness)
        self._place(*self.ends)

    @property
    def is_door(self) -> bool:
        """Whether it is a door, secret or not."""
        return self.kind in ("door", "secret")

    @property
    def blocks_movement(self) -> bool:
        """By its kind, its `movement` rule and whether it is open."""
        solid = self.movement == "block" if self.movement else KINDS[self.kind].blocks_movement
        return solid and not (self.is_door and self.open)

    @property
    def _is_one_way(self) -> bool:
        return self.one_way is not None

    def _blocks_from(self, point: Point2) -> bool:
        (x0, y0), (x1, y1) = self.ends
        return ((x1 - x0) * (point[1] - y0) > (y1 - y0) * (point[0] - x0)) == (self.one_way == "left")

    @property
    def line_color(self) -> Color:
        """By its kind and state, before the sprite's tint."""
        if self.is_door and self.open:
            return _OPEN_COLOR
        return _LOCKED_COLOR if self.kind == "door" and self.locked else KINDS[self.kind].color

    def _edited(self, *categories: int) -> None:
        if self.texture.image_data != _swatch(self.line_color):
            self.texture = self._box(*self.texture.size)
        self._tell_engines()
        super()._edited(*categories)
