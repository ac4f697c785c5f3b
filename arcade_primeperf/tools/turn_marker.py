"""The mark of whose turn it is."""

from typing import Annotated

import arcade
import numpy as np

from .. import checks
from ..geometry.arrays import Box, directions
from ..lists import TableList
from ..render.gl.view import View
from ..render.players import Players
from ..render.shapes.vector_layer import Shapes, VectorLayer, chain, faded
from ..rules.picking import footprint_radius
from ..scene.attributes import Attributes, Derived, named
from ..scene.fields import Finite, Tint, checked

_ARCS = 4
_GLOW, _RING, _TIP = 1.34, 1.16, 1.42  # of the token's radius


def _set_angle(marker: "TurnMarker", angle: float) -> None:
    marker._spin = angle


@checked
class TurnMarker(VectorLayer):
    """A ring that spins about `token` and follows it. It is not shown while its token is not.

    Args:
        token: The one whose turn it is, or None.
        color: Of the ring.
        speed: Degrees a second.
    """

    token: Annotated[arcade.BasicSprite | None, checks.optional(checks.instance(arcade.BasicSprite))] = None
    color: Tint = (255, 205, 90)
    speed: Finite = 40.0
    _spin = 0.0

    @classmethod
    def _describe(cls) -> Attributes:
        turn = Derived(lambda marker: marker._spin, _set_angle, checks.finite, is_edit=False)
        return super()._describe() | named(angle=turn)

    @property
    def _radius(self) -> float:
        return footprint_radius(self.token) if self.token else 0

    @property
    def is_shown(self) -> bool:
        if not (self.visible and (token := self.token)):
            return False
        return token.visible and token.alpha > 0 and not getattr(token, "is_removed", False)

    def _is_shown_to(self, players: Players) -> bool:
        is_seen = not self.needs_sight or bool(self.token and players.are_shown(self.token))
        return is_seen and super()._is_shown_to(players)

    def _ground(self, players: Players | None) -> None:
        """It is shown whole or not at all, as its token is."""

    def draw(self) -> None:
        """Draw it without a table, unless its token's list keeps the token from players."""
        token = self.token
        lists = [held for held in token.sprite_lists if isinstance(held, TableList)] if token else []
        if not any(held.is_concealed(token) for held in lists):
            super().draw()

    def update(self, delta_time: float = 1 / 60) -> None:
        self._spin = (self._spin + self.speed * delta_time) % 360

    def _placement(self) -> tuple[float, float, float]:
        return (*self.token.position, self._spin) if self.token else (0, 0, 0)

    def state(self) -> object:
        return self.version, self._placement(), self._radius

    def _shape_state(self) -> object:
        return self._radius, self.color

    def bounding_box(self, view: View) -> Box:
        (x, y, _), reach = self._placement(), _TIP * self._radius + 3 * view.point
        return x - reach, y - reach, x + reach, y + reach

    def _build(self, shapes: Shapes) -> None:
        radius = self._radius
        rim = chain(directions(np.linspace(0, 2 * np.pi, 49)) * _GLOW * radius)
        shapes.triangles((0, 0), rim, faded(self.color, 0), hub_color=self.color)
        strokes = []
        for turn in np.arange(_ARCS) * 2 * np.pi / _ARCS:
            arc = directions(turn + np.linspace(0.3, 2 * np.pi / _ARCS - 0.3, 11)) * _RING
            arrow = directions(turn + np.array([-0.12, 0, 0.12])) * [[_TIP - 0.07], [_RING], [_TIP - 0.07]]
            strokes += [chain(arc * radius), chain(arrow * radius)]
        shapes.lines(np.concatenate(strokes), self.color, width=0.08 * radius, cased=True)
