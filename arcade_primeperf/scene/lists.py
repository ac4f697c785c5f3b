"""The data behind each public list: its tracked sprites, and its own attributes."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import arcade

from .. import checks
from .._compat.sprites import HookedSpriteList, custom_program, own_atlas
from ..geometry.arrays import Array
from .changes import ALL, DECORATION
from .fields import Field, color
from .light import Light, darkness_range
from .playing import is_animated, rest
from .tracker import ChangeTracker
from .wall import Wall

S = TypeVar("S", bound=arcade.BasicSprite)
NIGHT = 13, 15, 28
_LIFTED_NIGHT = 142, 146, 160
_PULSE_SECONDS = 1.6


@dataclass(frozen=True, eq=False)
class Audience:
    """Who a list is shown to."""

    game_master: bool
    unseen: Array | None = None  # by slot: out of the party's sight
    own: tuple[int, ...] = ()  # the slots of the party's members, who are always shown


GAME_MASTER, PLAYERS = Audience(True), Audience(False)


class ListData(ChangeTracker[S]):
    pixelated = Field(checks.flag)

    def __init__(self) -> None:
        super().__init__()
        self.pixelated = False
        self.audience = GAME_MASTER  # for the list used on its own; a table's views each have theirs

    def extract(self, source: HookedSpriteList[S]) -> None:
        super().extract(source)
        self.tint, self.blend, self.atlas = source.color_normalized, source.blend, own_atlas(source)
        self.filter = source.DEFAULT_TEXTURE_FILTER
        self.is_visible = source.visible and self.tint[3] > 0
        self.is_shown = self.is_visible and bool(self.sprites)

    def _edited(self, *categories: int) -> None:
        self.mark(self.order, *categories)


class ArtData(ListData[arcade.BasicSprite]):
    """Tiles or tokens."""

    def __init__(self) -> None:
        super().__init__()
        self._animated: dict[arcade.BasicSprite, None] = {}

    def extract(self, source: HookedSpriteList[arcade.BasicSprite]) -> None:
        super().extract(source)
        self.program = custom_program(source)

    def report(self, sprite: arcade.BasicSprite, categories: tuple[int, ...]) -> None:
        super().report(sprite, categories)
        if categories is ALL and is_animated(sprite):
            self._animated[sprite] = None

    def forget(self, sprite: arcade.BasicSprite) -> None:
        super().forget(sprite)
        if sprite in self._animated:
            del self._animated[sprite]
            rest(sprite)

    def _extract_members(self, source: HookedSpriteList[arcade.BasicSprite]) -> None:
        super()._extract_members(source)
        for sprite in [each for each in self._animated if each not in self.slots]:
            self.forget(sprite)

    def animate(self, source: HookedSpriteList[Any], delta_time: float) -> None:
        """`update_animation`, for only the sprites that have one."""
        for sprite in list(self._animated):
            if sprite in source:
                sprite.update_animation(delta_time)


class TokenData(ArtData):
    cell_size = Field(checks.optional(checks.positive), DECORATION)
    pulse_phase = Field(checks.fraction, is_edit=False)  # in turns

    def __init__(self) -> None:
        super().__init__()
        self.cell_size, self.pulse_phase = None, 0.0

    def advance_pulse(self, delta_time: float) -> None:
        vars(self)["pulse_phase"] = (self.pulse_phase + delta_time / _PULSE_SECONDS) % 1  # not an edit

    @property
    def pulse(self) -> float:
        """How far pulsing rings are towards white."""
        return 0.35 - 0.35 * math.cos(math.tau * self.pulse_phase)


class WallData(ListData[Wall]):
    door_icon_size = Field(checks.length, DECORATION)
    show_lines = Field(checks.flag)

    def __init__(self) -> None:
        super().__init__()
        self.door_icon_size, self.show_lines = 36.0, True


class Ambient(NamedTuple):
    """The light that is everywhere."""

    darkness: float = 0.0
    night: tuple[int, ...] = NIGHT
    is_lifted: bool = False  # for the game master, who must be able to read the map
    is_daylit: bool = True  # whether tokens see by it

    @property
    def color(self) -> tuple[float, ...]:
        night = map(max, self.night, _LIFTED_NIGHT) if self.is_lifted else self.night[:3]
        return tuple([1 + (channel / 255 - 1) * self.darkness for channel in night])


def _icon_audience(name: str, value: Any) -> bool | str:
    return checks.one_of(["game_master"])(name, value) if isinstance(value, str) else checks.flag(name, value)


class LightData(ListData[Light]):
    time = Field(checks.finite, is_edit=False)
    darkness = Field(checks.fraction)
    night_color = Field(color)
    global_light = Field(checks.optional(darkness_range))
    show_icons = Field(_icon_audience)

    def __init__(self) -> None:
        super().__init__()
        self.darkness, self.night_color, self.show_icons, self.time = 0.0, NIGHT, False, 0.0
        self.global_light = 0.0, 0.75

    @property
    def is_daylit(self) -> bool:
        """Whether the ambient light is enough to see by."""
        return self.global_light is not None and self.global_light[0] <= self.darkness <= self.global_light[1]

    def has_icons_for(self, game_master: bool) -> bool:
        return self.show_icons is True or (bool(self.show_icons) and game_master)

    def _edited(self, *categories: int) -> None:
        """The ambient light changes no light, so nothing is stamped."""
