"""The five public lists. Each is a tracked SpriteList, joined here to the nodes that draw it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar
from weakref import ref

import arcade
from arcade.gl import NEAREST
from arcade.texture_atlas import TextureAtlasBase
from arcade.types import Point2, RGBOrA255

from . import checks
from ._compat.sprites import own_atlas
from ._compat.textures import AtlasWatch
from .render.frame import FrameGraph
from .render.gl.blend import STOCK, blend_with
from .render.gl.device import Device
from .render.lighting.nodes import BackdropLight, Lights, SceneLight
from .render.node import Node, Scene
from .render.sprites.hull_view import Hulls
from .render.sprites.icons import DoorIcons, Icons
from .render.sprites.regions import Regions
from .render.sprites.tiles import Tiles
from .render.sprites.tokens import Tokens
from .render.sprites.walls import Walls
from .rules.lights import NO_WALLS, LightSources
from .rules.movement import Barriers, Obstacles
from .rules.occluders import LIGHT, SIGHT, Occluders
from .rules.sight import is_concealed
from .scene.attributes import LIST, Attribute, Attributes, Derived, declared, named
from .scene.changes import Cache
from .scene.fields import Field, TableSprite, first_slot
from .scene.light import Light
from .scene.lists import (
    GAME_MASTER,
    NIGHT,
    PLAYERS,
    Ambient,
    ArtData,
    Audience,
    LightData,
    ListData,
    TokenData,
    WallData,
)
from .scene.note import Note
from .scene.state import Stateful
from .scene.tracker import TrackedList, data_of, extract
from .scene.wall import Wall

S = TypeVar("S", bound=arcade.BasicSprite)
T = TypeVar("T")


class _Attribute(Generic[T]):
    """An attribute that is stored in the list's data, where the rules and the renderer can read it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, sprites: Any, owner: type | None = None) -> T:
        value: T = self if sprites is None else getattr(data_of(sprites), self._name)  # type: ignore[assignment]
        return value

    def __set__(self, sprites: Any, value: T) -> None:
        setattr(data_of(sprites), self._name, value)


def _in_data(attribute: Attribute) -> Attribute:
    return Derived(
        lambda sprites: attribute.read(data_of(sprites)),
        lambda sprites, value: attribute.write(data_of(sprites), value),
        is_edit=attribute.is_edit,
    )


def _first_slots(sprites: arcade.SpriteList[Any]) -> tuple[int, ...]:
    """They set how lights flicker. Empty while each sprite's is its index."""
    slots = tuple(first_slot(sprite, sprites.sprite_slot[sprite]) for sprite in sprites)
    return () if slots == tuple(range(len(slots))) else slots


def _set_first_slots(sprites: arcade.SpriteList[Any], slots: Any) -> None:
    for sprite, slot in zip(sprites, slots, strict=False):
        if isinstance(sprite, TableSprite):
            sprite._first_slot = int(checks.number(0, 2**31)("first_slots", slot))


class TableList(TrackedList[S], Stateful, checks.Strict):
    """What the five lists share. It takes `arcade.SpriteList`'s arguments, and any attribute as a keyword.

    Args:
        use_spatial_hash: As for any `arcade.SpriteList`.
        spatial_hash_cell_size: Likewise.
        atlas: Likewise.
        capacity: Likewise.
        lazy: Likewise. No list of ours needs a window until it is drawn.
        visible: Likewise.
        **attributes: Any attribute of the list, such as `game_master`.
    """

    # Python lets `convert` change a stock list's class only while arcade's is the first base.
    __copy__, __deepcopy__ = Stateful.__copy__, Stateful.__deepcopy__

    _data_type: ClassVar[type[ListData[Any]]] = ListData
    _nodes: ClassVar[Sequence[type[Node]]]
    _table: ref[Any] | None = None  # that has it as one of its five
    pixelated = _Attribute[bool]()
    """As `draw(pixelated=True)`, but in a table too."""

    def __init__(
        self,
        use_spatial_hash: bool = False,
        spatial_hash_cell_size: int = 128,
        atlas: TextureAtlasBase | None = None,
        capacity: int = 100,
        lazy: bool = False,
        visible: bool = True,
        **attributes: Any,
    ) -> None:
        self._graph = FrameGraph(self._nodes)
        data = self._data_type()
        super().__init__(data, use_spatial_hash, spatial_hash_cell_size, atlas, capacity, visible=visible)
        if not lazy:
            _ = self.atlas  # starts the watch, where there is a window
        checks.set_keywords(self, attributes)

    @classmethod
    def _describe(cls) -> Attributes:
        of_data = {name: _in_data(each) for name, each in declared(cls._data_type).items()}
        first_slots = Derived(_first_slots, _set_first_slots, is_edit=False)
        return (
            super()._describe()
            | named(**of_data)
            | LIST
            | named(game_master=Attribute(), first_slots=first_slots)
        )

    @property
    def ctx(self) -> arcade.ArcadeContext:
        """The current window's."""
        return arcade.get_window().ctx

    @ctx.setter
    def ctx(self, ctx: arcade.ArcadeContext) -> None:
        """Arcade sets this when it creates the stock GPU buffers."""

    @property
    def atlas(self) -> TextureAtlasBase | None:
        """Arcade's atlas. Pixels that a game writes there show in this list too."""
        atlas: TextureAtlasBase | None = own_atlas(self)
        with suppress(RuntimeError):  # no window yet
            atlas = atlas or self.ctx.default_atlas
            AtlasWatch.of(atlas)
        return atlas

    @property
    def game_master(self) -> bool:
        """False leaves out what players must not see, when the list is drawn or picked from on its own."""
        return bool(data_of(self).audience.game_master)

    @game_master.setter
    def game_master(self, game_master: bool) -> None:
        if checks.flag("game_master", game_master) != self.game_master:
            data_of(self).audience = GAME_MASTER if game_master else PLAYERS

    def is_concealed(self, sprite: S) -> bool:
        """Whether it is kept from players now, by `game_master` and by the party of the list's table."""
        return is_concealed(sprite, self.sprite_slot[sprite], self._audience())

    def _audience(self) -> Audience:
        table = None if self.game_master or self._table is None else self._table()
        audience: Audience = table._audience(self) if table else data_of(self).audience
        return audience

    def draw(self, *, filter: Any = None, pixelated: bool | None = None, blend_function: Any = None) -> None:
        """Draw into the active framebuffer, under the active camera. The keywords are arcade's."""
        if not (self.visible and self.alpha_normalized and (len(self) or isinstance(self, LightList))):
            self._graph.views.clear()
            return
        blend = STOCK if blend_function is None else blend_with(blend_function)
        filter = filter or (NEAREST if pixelated else None)
        scene = Scene(game_master=self.game_master, audience=self._audience(), blend=blend, filter=filter)
        self._graph.draw(lambda: self._extract(scene), depth_test=isinstance(self, _ArtList))

    def _extract(self, scene: Scene) -> Scene:
        scene.icons = (extract(self),)
        return scene


class _ArtList(TableList[arcade.BasicSprite]):
    _data_type = ArtData

    def preload_textures(self, texture_list: Iterable[arcade.Texture]) -> None:
        """Upload textures now, so that the frame which first shows them need not."""
        for texture in texture_list:
            Device.current().shared(Regions).get(texture, self.atlas, is_tile=isinstance(self, TileList))


class TileList(_ArtList):
    """Plain sprites, drawn as stock arcade draws them but with mipmaps and fitted meshes."""

    _nodes = Tiles, Hulls

    def _extract(self, scene: Scene) -> Scene:
        scene.tiles = extract(self)
        return scene


class TokenList(_ArtList):
    """Tokens and plain sprites. Higher ones are drawn later; equal ones in the list's order."""

    _data_type, _nodes = TokenData, (Tokens, Hulls)
    cell_size = _Attribute[float | None]()
    """What icons, bars and names are sized by. None sizes them by each token, up to 100."""

    def update(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Update the sprites, as arcade does, and pulse the rings."""
        data_of(self).advance_pulse(checks.finite("delta_time", delta_time))
        super().update(delta_time, *args, **kwargs)

    def _extract(self, scene: Scene) -> Scene:
        scene.tokens = extract(self)
        return scene


class NoteList(TableList[Note]):
    """Notes and markers. Labels are drawn above all the icons."""

    _holds, _nodes = Note, (Icons,)


class WallList(TableList[Wall]):
    """Walls and doors. `visible = False` hides their lines and icons; they still block."""

    _holds, _data_type, _nodes = Wall, WallData, (Walls, DoorIcons)
    show_lines = _Attribute[bool]()
    """False leaves only the door icons."""
    door_icon_size = _Attribute[float]()
    """In world units; 0 for no door icons."""

    def blocks(self, start: Point2, end: Point2, sense: str = "sight") -> bool:
        """Whether walls stop "sight", "light" or "movement" on its way from `start` to `end`."""
        ends, data = (checks.point("start", start), checks.point("end", end)), extract(self)
        if checks.one_of(("light", "sight", "movement"))("sense", sense) == "movement":
            return Barriers(data.sync(Obstacles)).blocks(*ends)
        return bool(data.sync(Occluders).blocks(*ends, LIGHT if sense == "light" else SIGHT))

    def _extract(self, scene: Scene) -> Scene:
        scene.walls = super()._extract(scene).icons[0]  # type: ignore[assignment]
        return scene


class LightList(TableList[Light]):
    """Lights, and the darkness that they stand in. Drawing it lights whatever is already in the framebuffer.

    Args:
        walls: They cast its shadows.
        carriers: The lights that these tokens carry shine along with its own.
        darkness: From 0, daylight, to 1, night.
        night_color: The ambient light at full darkness.
    """

    _holds, _data_type, _nodes = Light, LightData, (Lights, SceneLight, BackdropLight, Icons)
    walls = Field(checks.optional(checks.instance(WallList)))
    carriers = Field(checks.optional(checks.instance(TokenList)))
    darkness = _Attribute[float]()
    """From 0, daylight, to 1, night."""
    night_color = _Attribute[Any]()
    """The ambient light at full darkness."""
    global_light = _Attribute[tuple[float, float] | None]()
    """The least and the most darkness at which tokens see without a light. With None they never do."""
    show_icons = _Attribute[bool | str]()
    """Whether each light has a control icon. "game_master" keeps the icons from players."""

    def __init__(
        self,
        *args: Any,
        walls: WallList | None = None,
        carriers: TokenList | None = None,
        darkness: float = 0.0,
        night_color: RGBOrA255 = NIGHT,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.walls, self.carriers, self.darkness, self.night_color = walls, carriers, darkness, night_color
        self._sources: Cache[LightSources] = Cache()

    def update(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Update the sprites, as arcade does, and advance the animations."""
        data_of(self).time += checks.finite("delta_time", delta_time)
        super().update(delta_time, *args, **kwargs)

    def light_at(self, point: Point2) -> float:
        """1 in bright light, 0.5 in dim and 0 in a source of darkness; elsewhere, 1 less the darkness."""
        return extract_lights(self).light_at(checks.point("point", point))

    def _extract(self, scene: Scene) -> Scene:
        scene.lights = extract_lights(self)
        scene.ambient = Ambient(self.darkness * self.alpha_normalized, self.night_color)
        scene.icons = (scene.lights.lights,)
        return scene


def extract_lights(lights: LightList) -> LightSources:
    """Extract a list of lights, its walls and its carriers."""
    data, tokens = extract(lights), None if lights.carriers is None else extract(lights.carriers)
    sources = lights._sources.get(tokens, LightSources, data, tokens)
    sources.catch_up(NO_WALLS if lights.walls is None else extract(lights.walls).sync(Occluders))
    return sources
