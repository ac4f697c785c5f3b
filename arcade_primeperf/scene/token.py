"""A creature on the table."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from arcade.types import PathOrTexture, Point2, RGBOrA255

from .. import checks
from ..media.files import art_for_token
from .attributes import Attributes, Derived, named
from .bars import Bar, Bars
from .changes import ART, COLOR, DECORATION, ORDER, VISION
from .claims import ClaimedFlag
from .effects import Effects
from .fields import Field, Icon, color, cone, display_mode, icon
from .light import Light
from .playing import Playing

DISPOSITIONS = ("friendly", "neutral", "hostile", "secret")


def _set_bars(token: Token, pairs: Any) -> None:
    token.bars = dict(pairs)


def _set_removed(token: Token, is_removed: Any) -> None:
    token._was_listed |= checks.flag("is_removed", is_removed)


class Token(Playing):
    """A sprite with a ring and an interface. Every keyword is also an attribute that can be set.

    Args:
        path_or_texture: Its art. An animated image or a video plays.
        scale: Of the art.
        center_x: Its place in the world.
        center_y: Likewise.
        angle: Of the art, clockwise in degrees. The interface stays upright.
        name: Plain text under it.
        ring: The colour of a ring, if it has one.
        ring_background: The disc behind the art, within the ring.
        ring_pulse: Whether the ring brightens and fades as its list or table is updated.
        elevation: Shown above it unless it is 0. Higher tokens are drawn over lower ones.
        footprint: The side, or (width, height), of the box that ring and interface fit. None is the art's.
        bars: Each `Bar` by its name. The first is at the bottom and the second at the top.
        effects: Status icons, each a name or a texture.
        overlay: One icon over most of it, such as "dead".
        disposition: "friendly", "neutral" or "hostile" gives a border. "secret" keeps its interface private.
        selected: Gives a thick orange border.
        hovered: Gives a thick border.
        hidden: Half transparent for the game master, and absent for players unless it is in their party.
        name_display: "always", "hover", "selected" or "never".
        bar_display: The same, for the bars.
        name_offset: How far the name is moved.
        bar_offset: How far the bars are moved.
        private_name: Shows the name only to the game master, and to a party that has this token.
        private_bars: The same, for the bars.
        light: A `Light` that it carries.
        sight_range: How far it sees. 0 is blind.
        sight_cone: Degrees, about its `heading`.
        darkvision: How far it sees without light.
        facing: Its `heading`, clockwise from up. None follows `angle`.
        on_draw_interface: Called with the token in each frame, to draw more.
        **kwargs: Any property of an `arcade.Sprite`, such as `alpha`.
    """

    name = Field(checks.text, DECORATION)
    ring = Field(checks.optional(color), ART, DECORATION)
    ring_background = Field(color, ART)
    ring_pulse = Field(checks.flag, ART)
    elevation = Field(checks.finite, ORDER, DECORATION)
    footprint = Field(checks.optional(checks.side_or_size), ART, DECORATION)
    overlay = Field(checks.optional(icon), DECORATION)
    disposition = Field(checks.optional(checks.one_of(DISPOSITIONS)), DECORATION)
    selected = ClaimedFlag()
    hovered = ClaimedFlag()
    hidden = Field(checks.flag, COLOR, VISION)
    name_display = Field(display_mode, DECORATION)
    bar_display = Field(display_mode, DECORATION)
    name_offset = Field(checks.point, DECORATION)
    bar_offset = Field(checks.point, DECORATION)
    private_name = Field(checks.flag, DECORATION)
    private_bars = Field(checks.flag, DECORATION)
    light = Field(checks.optional(checks.instance(Light)), VISION, is_part=True)
    sight_range = Field(checks.reach, VISION)
    sight_cone = Field(cone, VISION)
    darkvision = Field(checks.reach, VISION)
    facing = Field(checks.optional(checks.finite), VISION)
    on_draw_interface = Field(checks.optional(checks.function), DECORATION)

    _was_listed = False

    def __init__(
        self,
        path_or_texture: PathOrTexture | None = None,
        scale: float | Point2 = 1.0,
        center_x: float = 0.0,
        center_y: float = 0.0,
        angle: float = 0.0,
        *,
        name: str = "",
        ring: RGBOrA255 | None = None,
        ring_background: RGBOrA255 = (34, 32, 40),
        ring_pulse: bool = False,
        elevation: float = 0,
        footprint: float | Point2 | None = None,
        bars: Mapping[str, Bar] | None = None,
        effects: Iterable[Icon] = (),
        overlay: Icon | None = None,
        disposition: str | None = None,
        selected: bool = False,
        hovered: bool = False,
        hidden: bool = False,
        name_display: str = "always",
        bar_display: str = "always",
        name_offset: Point2 = (0.0, 0.0),
        bar_offset: Point2 = (0.0, 0.0),
        private_name: bool = False,
        private_bars: bool = False,
        light: Light | None = None,
        sight_range: float = math.inf,
        sight_cone: float = 360.0,
        darkvision: float = 0.0,
        facing: float | None = None,
        on_draw_interface: Callable[[Token], object] | None = None,
        **kwargs: Any,
    ) -> None:
        first, art = art_for_token(path_or_texture)
        super().__init__(first, scale, center_x, center_y, angle, **kwargs)
        if art:
            self._play(art)
        self.name, self.name_display = name, name_display
        self.ring, self.ring_background, self.ring_pulse = ring, ring_background, ring_pulse
        self.elevation, self.footprint = elevation, footprint
        self.overlay, self.disposition = overlay, disposition
        self.selected, self.hovered, self.hidden = selected, hovered, hidden
        self.name_offset, self.bar_offset = name_offset, bar_offset
        self.private_name, self.private_bars = private_name, private_bars
        self.light, self.facing = light, facing
        self.sight_range, self.sight_cone, self.darkvision = sight_range, sight_cone, darkvision
        self.on_draw_interface = on_draw_interface
        # Wrapped only when asked for: a cycle would keep a killed token's art until a collection.
        self._bars: dict[str, Bar] = {}
        self._effects: list[Icon] = []
        self.bars, self.bar_display = bars or {}, bar_display
        self.effects = effects

    @classmethod
    def _describe(cls) -> Attributes:
        bars = Derived(lambda token: tuple(token._bars.items()), _set_bars, is_part=True)
        effects, removed = (
            Derived(lambda token: tuple(token._effects)),
            Derived(write=_set_removed, is_edit=False),
        )
        return named(bars=bars, effects=effects, is_removed=removed) | super()._describe()

    @classmethod
    def _make_blank(cls, new: Any) -> None:
        Token.__init__(new)

    def register_sprite_list(self, new_list: Any) -> None:
        super().register_sprite_list(new_list)
        self._was_listed = True

    @property
    def is_removed(self) -> bool:
        """Whether it has left all its lists, as by `kill`."""
        return self._was_listed and not self.sprite_lists

    @property
    def bars(self) -> Bars:
        """Its bars by name, which can be edited like a dict."""
        return Bars(self, self._bars)

    @bars.setter
    def bars(self, bars: Mapping[str, Bar]) -> None:
        self.bars.replace(bars)

    @property
    def effects(self) -> Effects:
        """Its status effects, which can be edited like a set."""
        return Effects(self, self._effects)

    @effects.setter
    def effects(self, effects: Iterable[Icon]) -> None:
        self.effects.replace(effects)

    @property
    def heading(self) -> float:
        """Where its sight and its light point, clockwise from up: `facing`, or else the art's angle."""
        return self.angle if self.facing is None else self.facing

    @property
    def footprint_size(self) -> tuple[float, float]:
        """The box that the ring and the interface fit: the `footprint`, or else the art's size."""
        if isinstance(self.footprint, tuple):
            return self.footprint
        return (self.footprint,) * 2 if self.footprint else (abs(self.width), abs(self.height))
