"""What the nodes of a frame are given, and what each must do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from ..geometry.arrays import Box
from ..geometry.cells import CellMask
from ..rules.fog import FogOfWar
from ..rules.lights import LightSources
from ..rules.sight import Sight
from ..scene.grid import Grid
from ..scene.lists import ArtData, Audience, ListData, TokenData, WallData
from ..scene.token import Token
from .compositor.damage import Damage
from .gl.blend import OVER, Blend
from .gl.device import Resources
from .gl.view import View

N = TypeVar("N", bound="Node")


class Drawable(Protocol):
    """A layer, or a game's own object such as a SpriteList."""

    def draw(self) -> object: ...


class Party(NamedTuple):
    tokens: list[Token]
    sight: Sight
    fog: FogOfWar
    bounds: Box  # of the fog


@dataclass(slots=True)
class Scene:
    """What the extract phase takes from a table. A list that is drawn alone leaves the rest empty."""

    tiles: ArtData | None = None
    tokens: TokenData | None = None
    walls: WallData | None = None
    icons: tuple[ListData[Any], ...] = ()  # the lists that have control icons
    lights: LightSources | None = None
    darkness: float = 0.0
    grid: Grid | None = None
    backdrops: Sequence[Drawable] = ()
    weather: Sequence[Drawable] = ()
    marks: Sequence[Drawable] = ()
    overlays: Sequence[Drawable] = ()
    game_master: bool = True
    party: Party | None = None
    # From the keywords of a list's `draw`.
    blend: Blend = OVER
    filter: Any = None


class Lighting(NamedTuple):
    """With these, a shader that includes lit.glsl lights its own pixels."""

    define: str
    inputs: dict[str, Any]


@dataclass(slots=True)
class Frame:
    """One draw of one view. The fields with defaults are filled in by the nodes, for one another."""

    view: View
    scene: Scene
    nodes: dict[type[Node], Node]  # this view's own, by their kind in the frame's list
    shared: Resources  # common to the graph's views in this window
    audiences: dict[ListData[Any], Audience] = field(default_factory=dict)
    lighting: Lighting | None = None
    covered: CellMask | None = None  # the cells in which opaque tiles hide all that was drawn before
    is_deferred: bool = False  # whether light must wait for the finished scene, as it must under weather

    def find(self, kind: type[N]) -> N | None:
        """Another node, if it has anything to do in this frame."""
        node: Any = self.nodes.get(kind)
        return node if node and node.is_active else None

    def audience(self, data: ListData[Any]) -> Audience:
        return self.audiences.get(data) or data.audience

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
            node.draw(self)


class Node:
    """One step of the frame. Each view has its own instance, which holds what depends on that view."""

    is_cached = True  # whether what it draws goes into the frame cache
    is_active = False

    def prepare(self, frame: Frame) -> bool:
        """Update buffers and textures for what has changed. False leaves it out of this frame."""
        raise NotImplementedError

    def damage(self, frame: Frame, damage: Damage) -> None:
        """Say where it will differ from the last time that it was asked. The default is always right."""
        damage.everywhere(type(self).__name__)

    def draw(self, frame: Frame) -> None:
        """It need only get `frame.view.dirty` right."""
