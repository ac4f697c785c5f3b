"""A whole table: its lists and layers, joined here to the rules and the frame graph."""

from copy import deepcopy
from functools import partial
from typing import Any, Self
from weakref import ref

import arcade
import numpy as np
from arcade.types import Point2

from . import checks
from .geometry.arrays import Array, Box
from .lists import LightList, NoteList, TableList, TileList, TokenList, WallList, extract_lights
from .render.frame import FrameGraph
from .render.layer import Layer
from .render.node import Drawable, Party, Scene
from .rules.doors import KnownDoors, plain_doors
from .rules.extent import measure
from .rules.fog import BOUNDS_OF_NOTHING, FogOfWar, adopt, in_play, known_tiles
from .rules.known_tiles import KnownTiles, all_seen
from .rules.lights import LightSources
from .rules.lookout import Lookout, Lookouts
from .rules.sight import DOOR_SLACK, footprint_of
from .scene.attributes import Attributes, Derived, named
from .scene.changes import Cache
from .scene.fields import Field
from .scene.grid import Grid, scale_and_unit
from .scene.lists import PLAYERS, Ambient, ArtData, Audience
from .scene.state import Stateful
from .scene.token import Token
from .scene.tracker import data_of, extract
from .scene.viewpoint import Viewpoint, party

_REMEMBERED = "tiles", "roofs"


class _Map:
    """What a fog needs of its table. If it had the table itself, each would keep the other alive."""

    tiles: TileList
    walls: WallList
    bounds: Box | None

    def measure(self) -> Box | None:
        return self.bounds or measure(extract(self.tiles), extract(self.walls))

    def door_places(self) -> Array:
        return np.reshape(list(plain_doors(extract(self.walls))), (-1, 2))


class Tabletop(Stateful, checks.Strict):
    """Six lists, a grid and any layers. Any attribute is also a keyword. Only `draw` needs a window.

    Attributes:
        tiles: The map, and what lies on it.
        tokens: The creatures.
        roofs: Tiles over the tokens, which fade while one is under them.
        walls: They block movement, sight and light.
        notes: Notes and markers.
        lights: The lights that no token carries, and the ambient light.
        grid: A `Grid`, or None.
        party: The tokens whose sight the players share. None hides nothing by sight.
        bounds: The map's left, bottom, right and top. None encloses the tiles, or else the walls.
        map_scale: For rulers where there is no grid: what a world unit measures, and the name of that.
        game_master: Who looks, where no `Viewpoint` is given.
        fog: The `FogOfWar`.
        backdrops: Layers under the tiles.
        weather: Layers over the tokens' art. They are lit.
        marks: Unlit layers, over the grid and under the tokens.
        overlays: Unlit layers, over all else.
    """

    tiles: Field[TileList] = Field(checks.instance(TileList))
    tokens: Field[TokenList] = Field(checks.instance(TokenList))
    roofs: Field[TileList] = Field(checks.instance(TileList))
    walls: Field[WallList] = Field(checks.instance(WallList))
    notes: Field[NoteList] = Field(checks.instance(NoteList))
    lights: Field[LightList] = Field(checks.instance(LightList))
    grid: Field[Grid | None] = Field(checks.optional(checks.instance(Grid)))
    map_scale = Field(scale_and_unit)
    party: Field[list[Token] | None] = Field(checks.optional(party))
    bounds = Field(checks.optional(checks.box))
    game_master = Field(checks.flag)
    fog = Field(checks.instance(FogOfWar), is_shown=False)
    backdrops: Field[list[Drawable]] = Field(checks.layers)
    weather: Field[list[Drawable]] = Field(checks.layers)
    marks: Field[list[Drawable]] = Field(checks.layers)
    overlays: Field[list[Drawable]] = Field(checks.layers)

    def __init__(self, **attributes: Any) -> None:
        self.tiles, self.tokens, self.walls, self.notes = TileList(), TokenList(), WallList(), NoteList()
        self.lights, self.roofs = LightList(walls=self.walls, carriers=self.tokens), TileList()
        self.grid = self.party = self.bounds = None
        self.game_master, self.map_scale = True, (1, "")
        self.backdrops, self.weather, self.marks, self.overlays = [], [], [], []
        self._map = _Map()
        self.fog = FogOfWar(self._map.measure, self._map.door_places)
        self._graph, self._lookouts, self._known_doors = FrameGraph(), Cache[Lookouts](), KnownDoors()
        self._cell_size: float | None = None
        self._explored_at: object = None
        self._edited()
        # The darkness is kept in the lights, so they come first.
        checks.set_keywords(self, dict(sorted(attributes.items(), key=lambda item: item[0] != "lights")))

    @classmethod
    def _describe(cls) -> Attributes:
        known = {f"known_{name}": _known_attribute(name) for name in _REMEMBERED}
        return super()._describe() | named(**known)

    def _after_restore(self) -> None:
        self._cell_size = self.grid.size if self.grid else None

    def __copy__(self) -> Self:
        """A list or a fog belongs to one table, so this is a deep copy."""
        return deepcopy(self)

    def _lists(self) -> tuple[TableList[Any], ...]:
        return self.tiles, self.tokens, self.walls, self.notes, self.lights, self.roofs

    def _edited(self) -> None:
        self._map.tiles, self._map.walls, self._map.bounds = self.tiles, self.walls, self.bounds
        adopt(self.fog, self._map.measure, self._map.door_places)
        for sprites in self._lists():
            sprites.game_master, sprites._table = self.game_master, ref(self)
            sprites._be_held_strongly()

    def __del__(self) -> None:
        """Lets its lists go at once. The cycle collector counts objects, so large art would wait for long."""
        layers = [each for value in vars(self).values() if isinstance(value, list) for each in value]
        within = [value for each in layers if isinstance(each, Layer) for value in vars(each).values()]
        for each in (*vars(self).values(), *layers, *within):
            if isinstance(each, TableList) and (each._table is None or each._table() in (self, None)):
                each._be_held_weakly()

    @property
    def darkness(self) -> float:
        """From 0, daylight, to 1, night."""
        return self.lights.darkness

    @darkness.setter
    def darkness(self, darkness: float) -> None:
        self.lights.darkness = darkness

    def update(self, delta_time: float = 1 / 60) -> None:
        """Advance lights, ring pulses, animated sprites and layers, and explore what the party sees."""
        data_of(self.lights).time += checks.finite("delta_time", delta_time)
        data_of(self.tokens).advance_pulse(delta_time)
        for sprites in (self.tiles, self.tokens, self.roofs):
            data_of(sprites).animate(sprites, delta_time)
        for layer in (*self.backdrops, *self.weather, *self.marks, *self.overlays):
            if isinstance(layer, Layer):
                layer.update(delta_time)
        self._explore_for_party()

    def _explore_for_party(self) -> None:
        if (members := looking(self, None)[1]) is not None:
            extract(self.tiles)
            self._explore(lookout_of(self, members))

    def _catch_up(self) -> LightSources:
        """Take in every edit now, as the next frame would."""
        self._follow_grid()
        self._explore_for_party()
        return self._extract_sight().sight.lights

    def _follow_grid(self) -> None:
        size = self.grid.size if self.grid else None
        if size != self._cell_size or (size and size != self.tokens.cell_size):
            self.tokens.cell_size = self._cell_size = size

    def draw(self, viewpoint: Viewpoint | None = None) -> None:
        """Draw into the active framebuffer, under the active camera. What is already there is lit too.

        Args:
            viewpoint: Who looks. Without one, `game_master` and `party` decide.
        """
        self._graph.draw(partial(self._extract, viewpoint, *looking(self, viewpoint)))

    def _extract(self, viewpoint: Viewpoint | None, game_master: bool, members: list[Token] | None) -> Scene:
        self._follow_grid()
        lookouts, tiles, walls = self._extract_sight(), extract(self.tiles), data_of(self.walls)
        party = None if members is None else self._party(lookouts, members, game_master)
        roofs: ArtData | None
        if game_master:
            roofs = extract(self.roofs) if self.roofs else None
        else:
            tiles, roofs = (known.to_draw() for known in self._learn_tiles(party and party.lookout))
        lights, known_doors = lookouts.sight.lights, [party.known_doors] if party and not game_master else []
        # `game_master` is True by default, so alone it does not say that there is a game master.
        is_lifted = game_master and (party is not None or viewpoint is not None)
        return Scene(
            tiles=tiles,
            tokens=data_of(self.tokens),
            roofs=roofs,
            walls=walls,
            icons=(walls, *known_doors, extract(self.notes), lights.lights),
            lights=lights,
            ambient=Ambient(lights.lights.darkness, lights.lights.night_color, is_lifted, lights.is_daylit),
            grid=self.grid,
            backdrops=self.backdrops,
            weather=self.weather,
            marks=self.marks,
            overlays=self.overlays,
            game_master=game_master,
            party=party,
        )

    def _extract_sight(self) -> Lookouts:
        """Extract the lights, the walls and the tokens."""
        if self.lights.walls is not self.walls or self.lights.carriers is not self.tokens:
            self.lights.walls, self.lights.carriers = self.walls, self.tokens
        lights = extract_lights(self.lights)
        return self._lookouts.get((lights, lights.walls), Lookouts, lights)

    def _party(self, lookouts: Lookouts, members: list[Token], game_master: bool) -> Party:
        """All views share the fog, so a viewpoint's own party explores only where the table has none."""
        tokens, own, explored = data_of(self.tokens), looking(self, None)[1], in_play(self.fog)
        lookout = lookouts.of(members, tokens)
        if own is not None:
            self._explore(lookout if own == members else lookouts.of(own, tokens))
        elif not game_master:
            self._explore(lookout)
        self._known_doors.follow(explored, data_of(self.walls))
        return Party(members, lookout, explored, self._known_doors.data)

    def _explore(self, lookout: Lookout) -> None:
        """The lists have been extracted."""
        explored, walls = in_play(self.fog), data_of(self.walls)
        bounds = self._explorable()
        version = lookout, lookout.version, bounds, explored.forgotten, explored.doors, walls.version
        if version != self._explored_at:
            lookout.explore(explored, bounds)
            self._known_doors.learn(explored, walls, lookout)
            self._explored_at = version
        self._learn_tiles(lookout)

    def _explorable(self) -> Box:
        return self.bounds or measure(data_of(self.tiles), data_of(self.walls)) or BOUNDS_OF_NOTHING

    def _learn_tiles(self, lookout: Lookout | None) -> list[KnownTiles]:
        """The tiles and the roofs, with all that a party sees of them now. The tiles have been extracted."""
        known = known_tiles(self.fog)
        for name, real in zip(_REMEMBERED, (data_of(self.tiles), extract(self.roofs)), strict=True):
            if name not in known or known[name].real is not real:
                known[name] = KnownTiles(real)
            # The first tiles are the map itself, even if they come after its fog.
            if lookout and (known[name].sprites or name != "tiles"):
                known[name].follow(
                    lookout.version, lambda some: lookout.sees_part_of(some, self._explorable())
                )
            else:
                known[name].follow("everything", all_seen)
        return [known[name] for name in _REMEMBERED]

    def extent(self) -> Box:
        """`bounds` or, without them, the bounding box of the tiles or else of the walls."""
        return self._map.measure() or BOUNDS_OF_NOTHING

    def _audience(self, sprites: TableList[Any]) -> Audience:
        """The table's own players, for one of its lists that is used alone."""
        members = looking(self, None)[1]
        if members is None or isinstance(sprites, TileList) or table_of(sprites) is not self:
            return PLAYERS
        return lookout_of(self, members).audiences([extract(sprites)])[0]

    def light_at(self, point: Point2) -> float:
        """1 in bright light, 0.5 in dim and 0 in a source of darkness; elsewhere, 1 less the darkness."""
        return self._extract_sight().sight.lights.light_at(checks.point("point", point))

    def sees(self, token: Token, target: arcade.BasicSprite | Point2) -> bool:
        """Whether a point, or a part of a sprite, is in range, cone and line of sight, and is lit for it."""
        return self._seen([checks.instance(Token)("token", token)], target)

    def party_sees(self, target: arcade.BasicSprite | Point2, viewpoint: Viewpoint | None = None) -> bool:
        """Whether any of the party, or of a viewpoint's own, sees it. Without a party, everything is seen."""
        _, members = looking(self, viewpoint)
        return members is None or self._seen(members, target)

    def _seen(self, tokens: list[Token], target: arcade.BasicSprite | Point2) -> bool:
        slack, size = 0.0, (0.0, 0.0)
        if isinstance(target, arcade.BasicSprite):
            if target in tokens or getattr(target, "hidden", False) or not target.visible:
                return target in tokens
            if isinstance(target, Token) or target in self.tokens:
                size = footprint_of(target)
            slack, target = DOOR_SLACK * (target in self.walls), target.position
        sight, place = self._extract_sight().sight, np.array([[*checks.point("target", target), *size]])
        return bool(sight.sees_footprints(sight.looks(tokens), place, slack)[0])


def _known_attribute(name: str) -> Derived:
    """What the players remember of a list, for saving and copying."""

    def read(table: Tabletop) -> object:
        known = known_tiles(table.fog).get(name)
        return known.remembered() if known and known.real is extract(getattr(table, name)) else None

    def write(table: Tabletop, sprites: Any) -> None:
        if sprites is not None:
            checked = [checks.instance(arcade.BasicSprite)(f"each of known_{name}", each) for each in sprites]
            known_tiles(table.fog)[name] = KnownTiles(
                extract(getattr(table, name)), list(dict.fromkeys(checked))
            )

    return Derived(read, write, is_edit=False)


def table_of(sprites: TableList[Any]) -> Tabletop | None:
    """The table that last took this as one of its lists, if it still has it."""
    table: Tabletop | None = sprites._table() if sprites._table else None
    return table if table and sprites in table._lists() else None


def lookout_of(table: Tabletop, members: list[Token]) -> Lookout:
    """What some of a table's tokens see, as the table is now."""
    return table._extract_sight().of(members, data_of(table.tokens))


def looking(table: Tabletop, viewpoint: Viewpoint | None) -> tuple[bool, list[Token] | None]:
    """Whether it is the game master who looks and, if there is a party, its members who are on the table."""
    who = table if viewpoint is None else checks.instance(Viewpoint)("viewpoint", viewpoint)
    members = table.party if who.party is None else who.party
    return who.game_master, None if members is None else [each for each in members if each in table.tokens]
