"""A source of light, or of darkness."""

from typing import Any

from arcade.types import Color, RGBOrA255

from .. import checks
from ..animations import ANIMATIONS
from .fields import Field, TableSprite, color, icon_texture

_adjustment = checks.number(-1, 1)
_dial = checks.number(0, 10)


class Light(TableSprite):
    """Lights up to `bright` fully and up to `dim` faintly. The sprite itself is its control icon."""

    bright = Field(checks.length)
    dim = Field(checks.length)
    color_strength = Field(checks.fraction)
    softness = Field(checks.fraction)
    contrast = Field(_adjustment)
    saturation = Field(_adjustment)
    shadows = Field(checks.fraction)
    negative = Field(checks.flag)
    animation = Field(checks.optional(checks.one_of(ANIMATIONS)))
    speed = Field(_dial)
    intensity = Field(_dial)
    reverse_animation = Field(checks.flag)
    hovered = Field(checks.flag)

    def __init__(
        self,
        center_x: float = 0.0,
        center_y: float = 0.0,
        *,
        bright: float = 0.0,
        dim: float = 0.0,
        color: RGBOrA255 | None = None,
        color_strength: float = 0.5,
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
        self.color, self.color_strength = color, color_strength
        self.contrast, self.saturation, self.shadows = contrast, saturation, shadows
        self.negative, self.hovered = negative, hovered
        self.animation, self.reverse_animation = animation, reverse_animation
        self.speed, self.intensity = speed, intensity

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
        return max(self.bright, self.dim)
