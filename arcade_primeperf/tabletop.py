"""A whole table: its lists and layers, joined here to the rules and the frame graph."""

from functools import partial
from weakref import WeakValueDictionary

import arcade
import numpy as np
from arcade.types import Point2

from . import checks
from .geometry.arrays import OUTWARD, Box, bounding_box, rotated_boxes
from .lists import LightList, NoteList, TileList, TokenList, WallList, extract_lights
from .render.frame import FrameGraph
from .render.layer import Layer
from .render.node import Drawable, Party, Scene
from .rules.fog import FogOfWar
from .rules.lights import LightSources
from .rules.occluders import Occluders
from .rules.sight import DOOR_SLACK, Sight
from .scene.changes import ORDER, Cache
from .scene.fields import Field
from .scene.grid import Grid
from .scene.lists import Ambient, ArtData, WallData
from .scene.token import Token
from .scene.tracker import data_of, extract
from .scene.viewpoint import Viewpoint, party

_WALL_PADDING = 500.0
_BOUNDS_OF_NOTHING = (-4096.0, -4096.0, 4096.0, 4096.0)
_tables: "WeakValueDictionary[int, Tabletop]" = WeakValueDictionary()  # by id, oldest first


class Tabletop:
    """Five lists, a grid and any layers. Only `draw` needs a window."""

    tiles: Field[TileList] = Field(checks.instance(TileList))
    tokens: Field[TokenList] = Field(checks.instance(TokenList))
    walls: Field[WallList] = Field(checks.instance(WallList))
    notes: Field[NoteList] = Field(checks.instance(NoteList))
    lights: Field[LightList] = Field(checks.instance(LightList))
    grid: Field[Grid | None] = Field(checks.optional(checks.instance(Grid)))
    party: Field[list[Token] | None] = Field(checks.optional(party))  # whose sight the players share
    bounds = Field(checks.optional(checks.box))  # of the map; None encloses the tiles, or else the walls
    game_master = Field(checks.flag)

    def __init__(self) -> None:
        self.tiles, self.tokens, self.walls, self.notes = TileList(), TokenList(), WallList(), NoteList()
        self.lights = LightList(walls=self.walls, carriers=self.tokens)
        self.grid = self.party = self.bounds = None
        self.game_master = True
        self.backdrops: list[Drawable] = []  # under the tiles
        self.weather: list[Drawable] = []  # over the tokens' art, and lit
        self.marks: list[Drawable] = []  # unlit, over the grid and under the tokens
        self.overlays: list[Drawable] = []  # unlit, over all else
        self.fog = FogOfWar(self.extent)
        self._graph, self._sight, self._extent = FrameGraph(), Cache[Sight](), Cache[Box]()
        self._cell_size: float | None = None
        _tables[id(self)] = self

    def _edited(self) -> None:
        for sprites in (self.tiles, self.tokens, self.walls, self.notes, self.lights):
            sprites.game_master = self.game_master

    @property
    def darkness(self) -> float:
        """From 0, daylight, to 1, night."""
        return self.lights.darkness

    @darkness.setter
    def darkness(self, darkness: float) -> None:
        self.lights.darkness = darkness

    def update(self, delta_time: float = 1 / 60) -> None:
        """Advance lights, ring pulses, animated sprites and layers. Nothing moves in time without this."""
        data_of(self.lights).time += checks.finite("delta_time", delta_time)
        data_of(self.tokens).advance_pulse(delta_time)
        for sprites in (self.tiles, self.tokens):
            data_of(sprites).animate(sprites, delta_time)
        for layer in (*self.backdrops, *self.weather, *self.marks, *self.overlays):
            if isinstance(layer, Layer):
                layer.update(delta_time)

    def draw(self, viewpoint: Viewpoint | None = None) -> None:
        """Draw into the active framebuffer, under the active camera. What is already there is lit too.

        Args:
            viewpoint: Who looks. Without one, `game_master` and `party` decide.
        """
        self._graph.draw(partial(self._extract, *looking(self, viewpoint)))

    def _extract(self, game_master: bool, members: list[Token] | None) -> Scene:
        if (size := self.grid.size if self.grid else None) or self._cell_size:
            self.tokens.cell_size = self._cell_size = size
        (lights, sight), tiles, walls = self._extract_sight(), extract(self.tiles), data_of(self.walls)
        party = None if members is None else Party(members, sight, self.fog, self._bounds(tiles, walls))
        return Scene(
            tiles=tiles,
            tokens=data_of(self.tokens),
            walls=walls,
            icons=(walls, extract(self.notes), lights.lights),
            lights=lights,
            ambient=Ambient(lights.lights.darkness, lights.lights.night_color),
            grid=self.grid,
            backdrops=self.backdrops,
            weather=self.weather,
            marks=self.marks,
            overlays=self.overlays,
            game_master=game_master,
            party=party,
        )

    def _extract_sight(self) -> tuple[LightSources, Sight]:
        """Extract the lights, the walls and the tokens."""
        self.lights.walls, self.lights.carriers = self.walls, self.tokens
        lights = extract_lights(self.lights)
        return lights, self._sight.get(lights.walls, Sight, lights.walls)

    def extent(self) -> Box:
        """`bounds` or, without them, the bounding box of the tiles or else of the walls."""
        return self._bounds(extract(self.tiles), extract(self.walls))

    def _bounds(self, tiles: ArtData, walls: WallData) -> Box:
        # Measured only when sprites come or go. If it followed their moves, the fog would keep resampling.
        version = (tiles if tiles.sprites else walls).latest[ORDER]
        return self.bounds or self._extent.get(version, _measure, tiles, walls)

    def light_at(self, point: Point2) -> float:
        """1 in bright light, 0.5 in dim and 0 in a source of darkness; elsewhere, 1 less the darkness."""
        return self._extract_sight()[0].light_at(checks.point("point", point))

    def sees(self, token: Token, target: arcade.BasicSprite | Point2) -> bool:
        """Whether a point, or a sprite's centre, is in range, cone and line of sight, and is lit for it."""
        return self._seen([checks.instance(Token)("token", token)], target)

    def party_sees(self, target: arcade.BasicSprite | Point2, viewpoint: Viewpoint | None = None) -> bool:
        """Whether any of the party, or of a viewpoint's own, sees it. Without a party, everything is seen."""
        _, members = looking(self, viewpoint)
        return members is None or self._seen(members, target)

    def _seen(self, tokens: list[Token], target: arcade.BasicSprite | Point2) -> bool:
        slack = 0.0
        if isinstance(target, arcade.BasicSprite):
            if target in tokens or getattr(target, "hidden", False) or not target.visible:
                return target in tokens
            slack, target = DOOR_SLACK * (target in self.walls), target.position
        lights, sight = self._extract_sight()
        return bool(sight.sees(tokens, np.array([checks.point("target", target)], float), lights, slack)[0])


def table_of(sprites: object) -> Tabletop | None:
    """The newest table that has this as one of its five lists."""
    tables = reversed(list(_tables.values()))
    return next((t for t in tables if sprites in (t.tiles, t.tokens, t.walls, t.notes, t.lights)), None)


def looking(table: Tabletop, viewpoint: Viewpoint | None) -> tuple[bool, list[Token] | None]:
    """Whether it is the game master who looks at a table, and the party's members if there is a party."""
    who = table if viewpoint is None else checks.instance(Viewpoint)("viewpoint", viewpoint)
    members = table.party if who.party is None else who.party
    return who.game_master, None if members is None else list(members)


def _measure(tiles: ArtData, walls: WallData) -> Box:
    if tiles.sprites:
        box = bounding_box(rotated_boxes(tiles.poses[tiles.order], tiles.sizes[tiles.order]))
    else:
        box = walls.sync(Occluders).extent() + _WALL_PADDING * OUTWARD
    left, bottom, right, top = box.tolist()
    is_usable = np.isfinite(box).all() and right > left and top > bottom
    return (left, bottom, right, top) if is_usable else _BOUNDS_OF_NOTHING
