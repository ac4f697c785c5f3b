"""The fields of a Foundry scene that we read, from version 0.7 to 14.

The version stamp is often missing, and add-ons save mixtures, so each object holds the old fields beside
the new. None marks a field whose absence tells us which to go by.
"""

import math
import re
from typing import Any

from msgspec import Struct, field

from .documents import Number, Positive


class Entry(Struct, rename="camel", kw_only=True):
    pass


class Member(Entry, kw_only=True):
    id: str | int | None = field(default=None, name="_id")
    levels: list[str] = []


class Placed(Member, kw_only=True):
    x: Number
    y: Number
    rotation: Number = 0
    elevation: Number = 0
    hidden: bool = False


class Texture(Entry):
    src: str = ""
    tint: Any = None
    color: Any = None
    scale_x: Number = 1
    scale_y: Number = 1
    offset_x: Number | None = None
    offset_y: Number | None = None
    fit: str | None = None
    anchor_x: Number = 0.5
    anchor_y: Number = 0.5
    rotation: Number = 0


class Threshold(Entry):
    light: Number = 0
    sight: Number = 0
    attenuation: bool = False


class Wall(Member):
    c: tuple[Number, Number, Number, Number]
    move: int = 20
    sense: int = 20
    sight: int | None = None
    light: int | None = None
    threshold: Threshold = field(default_factory=Threshold)
    dir: int = 0
    door: int = 0
    ds: int = 0


class Animation(Entry):
    type: str = ""
    speed: Number = 5
    intensity: Number = 5
    reverse: bool = False


class Range(Entry):
    min: Number = 0
    max: Number = 1


class Glow(Entry):
    dim: Number = 0
    bright: Number = 0
    angle: Number = 360
    color: Any = None
    alpha: Number = 0.5
    attenuation: Number = 0.5
    luminosity: Number = 0.5
    contrast: Number = 0
    saturation: Number = 0
    shadows: Number = 0
    negative: bool = False
    animation: Animation = field(default_factory=Animation)
    darkness: Range = field(default_factory=Range)


class Light(Placed):
    config: Glow | None = None
    walls: bool = True
    t: str = "l"
    dim: Number = 0
    bright: Number = 0
    angle: Number = 360
    tint_color: Any = None
    tint_alpha: Number = 0.5
    light_animation: Animation = field(default_factory=Animation)
    darkness_threshold: Number = 0

    @property
    def glow(self) -> Glow:
        light = self.dim, self.bright, self.angle, self.tint_color, self.tint_alpha
        darkness = Range(self.darkness_threshold)
        return self.config or Glow(*light, animation=self.light_animation, darkness=darkness)


class Pictured(Placed, kw_only=True):
    texture: Texture | None = None
    img: str = ""
    tint: Any = None
    scale: Number = 1
    mirror_x: bool = False
    mirror_y: bool = False
    alpha: Number = 1
    sort: float = 0

    @property
    def image(self) -> Texture:
        scale_x, scale_y = (-self.scale if flip else self.scale for flip in (self.mirror_x, self.mirror_y))
        return self.texture or Texture(self.img, self.tint, scale_x=scale_x, scale_y=scale_y)


class Occlusion(Entry):
    mode: int = 1
    modes: list[Any] | None = None

    @property
    def fades(self) -> bool:
        return bool(self.mode if self.modes is None else any(self.modes))


class Tile(Pictured):
    width: Number = 0
    height: Number = 0
    z: float = 0
    overhead: bool | None = None
    occlusion: Occlusion = field(default_factory=Occlusion)


class Shape(Entry):
    type: str = "r"
    width: Number = 0
    height: Number = 0
    points: list[Number] = []


class Drawing(Placed):
    shape: Shape | None = None
    type: str = "r"
    width: Number = 0
    height: Number = 0
    points: list[tuple[Number, Number]] = []
    bezier_factor: Number = 0
    fill_type: int = 0
    fill_color: Any = None
    fill_alpha: Number = 0.5
    texture: str = ""
    stroke_width: Number = 8
    stroke_color: Any = None
    stroke_alpha: Number = 1
    text: str = ""
    font_size: Number = 48
    text_color: Any = None
    text_alpha: Number = 1
    interface: bool = False
    sort: float = 0
    z: float = 0

    @property
    def outline(self) -> Shape:
        points = [value for point in self.points for value in point]
        return self.shape or Shape(self.type, self.width, self.height, points)


class Sight(Entry):
    enabled: bool = False
    range: Number = 0
    angle: Number = 360
    range_is_null: bool = False


class RingColors(Entry):
    ring: Any = None
    background: Any = None


class Ring(Entry):
    enabled: bool = False
    colors: RingColors = field(default_factory=RingColors)
    subject: dict[str, Any] = {}


class Bar(Entry):
    attribute: str = ""


class Token(Pictured):
    name: str = ""
    width: Number = 1
    height: Number = 1
    level: str = ""
    lock_rotation: bool = False
    disposition: int | None = None
    display_name: int = 0
    display_bars: int = 0
    bar1: Bar = field(default_factory=Bar)
    bar2: Bar = field(default_factory=Bar)
    actor_data: Any = None
    delta: Any = None
    effects: list[Any] = []
    overlay_effect: str = ""
    ring: Ring = field(default_factory=Ring)
    sight: Sight | None = None
    vision: bool = False
    dim_sight: Number = 0
    bright_sight: Number = 0
    sight_angle: Number = 360
    light: Glow | None = None
    dim_light: Number = 0
    bright_light: Number = 0
    light_angle: Number = 360
    light_color: Any = None
    light_alpha: Number = 0.5
    light_animation: Animation = field(default_factory=Animation)

    @property
    def eyes(self) -> Sight:
        return self.sight or Sight(self.vision, max(self.dim_sight, self.bright_sight), self.sight_angle)

    @property
    def glow(self) -> Glow:
        light = self.dim_light, self.bright_light, self.light_angle, self.light_color, self.light_alpha
        return self.light or Glow(*light, animation=self.light_animation)


class Note(Placed):
    text: str = ""
    texture: Texture | None = None
    icon: str = ""
    icon_tint: Any = None
    icon_size: Number = 40
    entry_id: str = ""
    is_global: bool = field(default=False, name="global")


class GridFields(Entry):
    size: Positive = 100
    type: int = 1
    distance: Number = 5
    color: Any = None
    alpha: Number = 0.2
    units: str = ""


class Heights(Entry):
    bottom: float = -math.inf
    top: float | None = None


class Visibility(Entry):
    levels: list[str] = []


class Level(Entry):
    id: str = field(default="", name="_id")
    name: str = ""
    elevation: Heights = field(default_factory=Heights)
    background: Texture = field(default_factory=Texture)
    foreground: Texture = field(default_factory=Texture)
    textures: Texture = field(default_factory=Texture)  # how both are fitted to the map
    visibility: Visibility = field(default_factory=Visibility)

    def holds(self, item: Member) -> bool:
        levels = [item.level] if isinstance(item, Token) and item.level else item.levels
        return not (self.id and levels) or self.id in levels


class GlobalLight(Entry):
    enabled: bool = False
    darkness: Range = field(default_factory=Range)


class Environment(Entry):
    darkness_level: Number | None = None
    global_light: GlobalLight | None = None


class Stats(Entry):
    core_version: Any = None


class Scene(Entry):
    width: Positive | None = None
    height: Positive | None = None
    padding: Number = 0.25
    shift_x: Number = 0
    shift_y: Number = 0
    img: str = ""
    background: Texture | None = None
    background_color: Any = None
    foreground: str | Texture = ""
    foreground_elevation: Number | None = None
    grid: Positive | GridFields = 100
    grid_type: int = 1
    grid_distance: Number = 5
    grid_color: Any = None
    grid_alpha: Number = 0.2
    grid_units: str = ""
    global_light: bool | None = None
    global_light_threshold: Number = 1
    weather: str = ""
    stats: Stats = field(default_factory=Stats, name="_stats")
    darkness: Number = 0
    environment: Environment = field(default_factory=Environment)
    token_vision: bool = True
    levels: list[Level] = []
    initial_level: str = ""
    flags: Any = None
    walls: list[Wall] = []
    lights: list[Light] = []
    tiles: list[Tile] = []
    tokens: list[Token] = []
    notes: list[Note] = []
    drawings: list[Drawing] = []

    @property
    def version(self) -> int | None:
        found = re.match(r"\d{1,3}", str(self.stats.core_version))
        return int(found[0]) if found else None

    @property
    def anchors_tiles(self) -> bool:
        """Whether a tile's x and y are its anchor. 12 and 13 hold anchors too, but mean its corner."""
        return bool(self.levels) or (self.version or 0) >= 14

    @property
    def only_level(self) -> Level:
        """What a scene without levels holds itself."""
        image = self.background or Texture(self.img)
        background = Texture(image.src, image.tint, image.color or self.background_color)
        foreground = Texture(self.foreground) if isinstance(self.foreground, str) else self.foreground
        return Level(
            elevation=Heights(0, self.foreground_elevation), background=background, foreground=foreground
        )

    @property
    def daylight(self) -> GlobalLight | None:
        old = GlobalLight(bool(self.global_light), Range(0, self.global_light_threshold))
        return self.environment.global_light or (None if self.global_light is None else old)
