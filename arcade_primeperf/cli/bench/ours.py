"""This library as a contestant."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import arcade

from ...scene.bars import Bar
from ...scene.light import Light
from ...scene.note import Note
from ...scene.token import Token
from ...scene.wall import Wall
from ...settings import SWITCHES, settings
from ...tabletop import Tabletop
from .motions import Motion, Step
from .scenes import FULL_BAR, TilePlan, TokenPlan
from .timing import Contestant

ALL_OFF = dict.fromkeys(SWITCHES, False)


def make_tile(plan: TilePlan) -> arcade.Sprite:
    tile = arcade.Sprite(plan.texture, 1, plan.x, plan.y, plan.angle)
    tile.size = plan.width, plan.height
    return tile


def make_token(plan: TokenPlan) -> Token:
    return Token(
        *(plan.texture, plan.scale, plan.x, plan.y),
        name=plan.name,
        ring=plan.ring,
        footprint=plan.footprint,
        bars={"health": Bar(plan.health, FULL_BAR), "stamina": Bar(plan.stamina, FULL_BAR)},
        effects=plan.effects,
    )


class Switched(Contestant):
    """Switches not named are on."""

    def __init__(self, motion: Motion, switches: Mapping[str, bool] | None) -> None:
        super().__init__(motion)
        self._switches = {**dict.fromkeys(SWITCHES, True), **(switches or {})}

    @contextmanager
    def turn(self) -> Iterator[None]:
        before = settings.switches()
        _set(self._switches)
        try:
            yield
        finally:
            _set(before)


class Ours(Switched):
    """`only` names one list to draw, and `edit` is called with each frame."""

    def __init__(
        self,
        motion: Motion,
        switches: Mapping[str, bool] | None = None,
        *,
        only: str | None = None,
        edit: Callable[["Ours", int], object] | None = None,
    ) -> None:
        super().__init__(motion, switches)
        self._edit = edit
        scene, table = self.scene, Tabletop()
        self.table, self.tokens = table, [make_token(plan) for plan in scene.tokens]
        table.darkness, table.tokens.cell_size = scene.darkness, scene.cell
        table.tiles.extend([make_tile(plan) for plan in scene.tiles])
        table.tokens.extend(self.tokens)
        for wall in scene.walls:
            table.walls.append(Wall(wall.start, wall.end, wall.kind, open=wall.open, locked=wall.locked))
        for note in scene.notes:
            table.notes.append(Note(note.text, note.x, note.y))
        for x, y, bright, dim, color, animation in scene.lights:
            table.lights.append(Light(x, y, bright=bright, dim=dim, color=color, animation=animation))
        self.doors = [wall for wall in table.walls if wall.is_door]
        self._drawn = getattr(table, only) if only else table

    def apply(self, step: Step) -> None:
        tokens = self.tokens
        for index, position in step.moves:
            tokens[index].position = position
        for index, health in step.wounds:
            tokens[index].bars["health"].value = health
        if self._edit:
            self._edit(self, step.number)
        self.table.update(1 / 60)

    def draw(self) -> None:
        self._drawn.draw()


def _set(switches: Mapping[str, bool]) -> None:
    for name, on in switches.items():
        setattr(settings, name, on)
