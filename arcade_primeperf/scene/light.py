"""A source of light, or of darkness."""

from typing import Any

from arcade.types import Color, RGBOrA255

from .. import checks
from .animations import ANIMATIONS
from .attributes import Attributes, without
from .changes import DECORATION, VISION
from .claims import ClaimedFlag
from .fields import Field, TableSprite, color, cone, icon_texture

_adjustment = checks.number(-1, 1)
_dial = checks.number(0, 10)


def darkness_range(name: str, value: Any) -> tuple[float, float]:
    low, high = checks.point(name, value)
    if not 0 <= low <= high <= 1:
        raise ValueError(f"{name} must be (least, most), each from 0 to 1, not {value!r}")
    return low, high


class Light(TableSprite):
    """Lights up to `bright` fully and up to `dim` faintly. The sprite itself is its control icon.

    A `cone` points up at `angle` 0, as `Sprite.forward` does.

    Args:
        center_x: Its place in the world. A light that a token carries is at the token's centre.
        center_y: Likewise.
        bright: The radius of full light.
        dim: The radius of half light.
        cone: Degrees.
        color: White or None is a light without colour.
        luminosity: From 0 to 1. Under 0.5 it dims the light, and over 0.5 it overexposes.
        darkness_range: It is on only while the scene's darkness is in this range.
        hidden: Turns it off. The game master still sees its icon.
        ignore_walls: It casts no shadows.
        level: From 0 to 1, for the animation "reactivepulse".
        seed: From 0 to 1. Lights with one seed move in step, and None gives each its own.
        color_strength: From 0 to 1.
        glow: From 0 to 1: how much of its colour shows in the air, and so in daylight.
        softness: The share of each radius over which it fades.
        contrast: From -1 to 1, applied to the map under it.
        saturation: The same.
        shadows: From 0 to 1: deepens the dark parts of the map under it.
        negative: Makes it a source of darkness, which blocks sight.
        animation: The name of a built-in animation, or of one from `register_animation`.
        speed: Of the animation, from 0 to 10.
        intensity: The same.
        reverse_animation: Runs it backwards.
        hovered: Highlights its icon.
        **kwargs: Any property of an `arcade.Sprite`, such as `angle`.
    """

    bright = Field(checks.length, VISION)
    dim = Field(checks.length, VISION)
    cone = Field(cone, VISION)
    luminosity = Field(checks.fraction, VISION)
    darkness_range = Field(darkness_range, VISION)
    hidden = Field(checks.flag, DECORATION, VISION)
    ignore_walls = Field(checks.flag, VISION)
    level = Field(checks.fraction, VISION)
    seed = Field(checks.optional(checks.fraction), VISION)
    color_strength = Field(checks.fraction, VISION)
    glow = Field(checks.fraction, VISION)
    softness = Field(checks.fraction, VISION)
    contrast = Field(_adjustment, VISION)
    saturation = Field(_adjustment, VISION)
    shadows = Field(checks.fraction, VISION)
    negative = Field(checks.flag, VISION)
    animation = Field(checks.optional(checks.one_of(ANIMATIONS)), VISION)
    speed = Field(_dial, VISION)
    intensity = Field(_dial, VISION)
    reverse_animation = Field(checks.flag, VISION)
    hovered = ClaimedFlag()

    def __init__(
        self,
        center_x: float = 0.0,
        center_y: float = 0.0,
        *,
        bright: float = 0.0,
        dim: float = 0.0,
        cone: float = 360.0,
        color: RGBOrA255 | None = None,
        luminosity: float = 0.5,
        darkness_range: tuple[float, float] = (0.0, 1.0),
        hidden: bool = False,
        ignore_walls: bool = False,
        level: float = 0.5,
        seed: float | None = None,
        color_strength: float = 0.5,
        glow: float = 1.0,
        softness: float = 0.5,
        contrast: float = 0.0,
        saturation: float = 0.0,
        shadows: float = 0.0,
        negative: bool = False,
        animation: str | None = None,
        speed: float = 5,
        intensity: float = 5,
        reverse_animation: bool = False,
        hovered: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(icon_texture("light"), center_x=center_x, center_y=center_y, **kwargs)
        self.bright, self.dim, self.softness = bright, dim, softness
        self.cone, self.luminosity, self.level = cone, luminosity, level
        self.darkness_range, self.hidden, self.ignore_walls = darkness_range, hidden, ignore_walls
        self.color, self.color_strength, self.glow = color, color_strength, glow
        self.contrast, self.saturation, self.shadows = contrast, saturation, shadows
        self.negative, self.hovered = negative, hovered
        self.animation, self.reverse_animation = animation, reverse_animation
        self.speed, self.intensity, self.seed = speed, intensity, seed

    @classmethod
    def _describe(cls) -> Attributes:
        return without(super()._describe(), "texture", "textures")  # they follow from its icon

    @property
    def color(self) -> Color:
        """The sprite's colour is the light's. White, or None, is a light without colour; alpha dims it."""
        return super().color

    @color.setter
    def color(self, value: RGBOrA255 | None) -> None:
        red, green, blue, alpha = color("color", (255, 255, 255) if value is None else value)
        keeps_alpha = value is None or len(value) == 3
        TableSprite.color.fset(self, (red, green, blue, self.alpha if keeps_alpha else alpha))  # type: ignore[attr-defined]

    @property
    def reach(self) -> float:
        """The larger of its two radii."""
        return max(self.bright, self.dim)
