"""The switches. Every pass reads them as it draws, so a change is live from the next frame."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from . import checks

SWITCHES = {
    "wall_sprites": "all walls in one call",
    "icon_cache": "all notes and doors in one call",
    "bar_cache": "bars built on change, batched",
    "effect_cache": "effects built on change, batched",
    "name_cache": "names built on change, batched",
    "ui_batching": "token interface in one stream",
    "hull_meshes": "meshes fitted to the art",
    "noise_texture": "baked noise for light animations",
    "light_scale": "light layers at their own scales",
    "marker_cache": "markers with a baked shadow, in one call",
    "fast_ambience": "weather and backdrops from cheaper maths",
    "flat_panels": "no blur behind panels",
    "retained_layers": "only what changed is redrawn",
}
SCALES = ("background_scale", "illumination_scale", "coloration_scale", "darkness_scale")
_render_scale = checks.number(0.1, 1)


@dataclass(slots=True)
class Settings:
    """The switches, and the render scales that apply while `light_scale` is on.

    Attributes:
        background_scale: From 0.1 to 1, for the map under lights that adjust it.
        illumination_scale: The same, for brightness and sight.
        coloration_scale: The same, for colour and patterns.
        darkness_scale: The same, for sources of darkness.
        show_hulls: Outlines each quad and its hull. It is not a switch.
    """

    wall_sprites: bool = True
    icon_cache: bool = True
    bar_cache: bool = True
    effect_cache: bool = True
    name_cache: bool = True
    ui_batching: bool = True
    hull_meshes: bool = True
    noise_texture: bool = True
    light_scale: bool = True
    marker_cache: bool = True
    fast_ambience: bool = True
    flat_panels: bool = True
    retained_layers: bool = True

    background_scale: float = 1.0
    illumination_scale: float = 0.4
    coloration_scale: float = 0.4
    darkness_scale: float = 0.4

    show_hulls: bool = False

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.__dataclass_fields__:
            known = ", ".join(self.__dataclass_fields__)
            raise AttributeError(f"there is no setting {name!r}; the settings are {known}")
        check = _render_scale if name in SCALES else checks.flag
        object.__setattr__(self, name, check(name, value))

    def set_all(self, on: bool) -> None:
        """Turn every switch on or off. The render scales keep their values."""
        for name in SWITCHES:
            setattr(self, name, on)

    def values(self) -> tuple[Any, ...]:
        return _all_values(self)

    def switches(self) -> dict[str, bool]:
        """Each switch's name and state."""
        return {name: getattr(self, name) for name in SWITCHES}


_all_values = attrgetter(*Settings.__dataclass_fields__)
settings = Settings()
