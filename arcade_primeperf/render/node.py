"""What the nodes of a frame are given, and what each must do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from ..geometry.cells import CellMask
from ..rules.explored import Explored
from ..rules.lights import LightSources
from ..rules.lookout import Lookout
from ..scene.grid import Grid
from ..scene.lists import Ambient, ArtData, Audience, ListData, TokenData, WallData
from ..scene.token import Token
from .compositor.canvas import Canvas
from .compositor.damage import Damage
from .compositor.motion import CameraMotion
from .gl.blend import OVER, Blend
from .gl.device import Resources
from .gl.view import View
from .lighting.lighting import Lighting

N = TypeVar("N", bound="Node")
_DAYLIGHT = Ambient()
UNDER_WEATHER, OVER_LIGHT = "under the weather", "over the light"  # the two cached planes


class Drawable(Protocol):
    """A layer, or a game's own object such as a SpriteList."""

    def draw(self) -> object: ...


class Party(NamedTuple):
    tokens: list[Token]
    lookout: Lookout
    explored: Explored
    known_doors: WallData  # stand-ins for those out of sight


@dataclass(slots=True)
class Scene:
    """What the extract phase takes from a table. A list that is drawn alone leaves the rest empty."""

    tiles: ArtData | None = None
    tokens: TokenData | None = None
    roofs: ArtData | None = None
    walls: WallData | None = None
    icons: tuple[ListData[Any], ...] = ()  # the lists that have control icons
    lights: LightSources | None = None
    ambient: Ambient = _DAYLIGHT
    grid: Grid | None = None
    backdrops: Sequence[Drawable] = ()
    weather: Sequence[Drawable] = ()
    marks: Sequence[Drawable] = ()
    overlays: Sequence[Drawable] = ()
    game_master: bool = True
    party: Party | None = None
    audience: Audience | None = None  # of a list that is drawn alone
    # From the keywords of a list's `draw`.
    blend: Blend = OVER
    filter: Any = None


@dataclass(slots=True)
class Frame:
    """One draw of one view. The fields with defaults are filled in by the nodes, for one another."""

    view: View
    scene: Scene
    nodes: dict[type[Node], Node]  # this view's own, by their kind in the frame's list
    shared: Resources  # common to the graph's views in this window
    motion: CameraMotion
    audiences: dict[ListData[Any], Audience] = field(default_factory=dict)
    lighting: Lighting | None = None
    covered: CellMask | None = None  # the cells in which opaque tiles hide all that was drawn before
    is_deferred: bool = False  # whether light must wait for the finished scene, as it must under weather
    is_animated: bool = False  # whether time or the party has changed the light or the weather
    is_in_motion: bool = False  # whether that or a camera move keeps happening, so caches may approximate
    is_light_busy: bool = False  # whether light has been changing from frame to frame
    is_in_plane: bool = False  # whether nodes are drawing into a cached plane
    fits_planes: bool = True  # False if a node's drawing cannot be cached apart from what lies under it
    has_game_drawing: bool = False  # whether the game's own code draws among the cached nodes
    magnifies_rounding: bool = False  # as unfiltered art does, or a light that changes contrast
    blends_tiles: bool = False  # while light is busy: whether any tile is translucent
    canvas: Canvas | None = None  # while the cached nodes draw, if it pays

    @property
    def is_covered(self) -> bool:
        """Whether opaque tiles fill the view."""
        return self.covered is not None and self.covered.share == 1

    @property
    def lights_last(self) -> bool:
        """Whether one pass lights the ground after it is drawn. Otherwise tiles light themselves."""
        # Overexposed tiles clip one by one, so where they blend, lighting them together looks different.
        pays = self.is_light_busy and self.is_in_motion and self.canvas is not None
        return self.is_deferred or (pays and not self.blends_tiles)

    def open_canvas(self, is_overwritten: bool = False) -> View:
        if self.canvas:
            self.view = self.canvas.open(is_overwritten)
        return self.view

    def close_canvas(self) -> View:
        if self.canvas:
            self.view = self.canvas.close()
        return self.view

    def find(self, kind: type[N]) -> N | None:
        """Another node, if it has anything to do in this frame."""
        node: Any = self.nodes.get(kind)
        return node if node and node.is_active else None

    def audience(self, data: ListData[Any]) -> Audience:
        return self.audiences.get(data) or self.scene.audience or data.audience

    def prepare(self) -> list[Node]:
        """Returns the active nodes. One that falls idle is replaced, to free what it held."""
        active = []
        for kind, node in self.nodes.items():
            if node.prepare(self):
                node.is_active = True
                active.append(node)
            elif node.is_active:
                self.nodes[kind] = type(node)()
        return active

    def draw(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            if not (
                node.can_use_canvas or (node.rides_canvas and self.is_in_motion and self.motion.is_recent)
            ):
                self.close_canvas()
            node.draw(self)


class Node:
    """One step of the frame. Each view has its own instance, which holds what depends on that view."""

    is_cached = True  # whether what it draws goes into the frame cache
    plane: str | None = None  # the one that holds its drawing, in a frame that uses them
    can_use_canvas = False  # whether it draws on the canvas, when that is open
    rides_canvas = False  # as that, but only while the camera moves, since its edges round differently there
    is_active = False

    def prepare(self, frame: Frame) -> bool:
        """Update buffers and textures for what has changed. False leaves it out of this frame."""
        raise NotImplementedError

    def damage(self, frame: Frame, damage: Damage) -> None:
        """Say where it will differ from the last time that it was asked. The default is always right."""
        damage.everywhere(type(self).__name__)

    def draw(self, frame: Frame) -> None:
        """It need only get `frame.view.dirty` right."""
