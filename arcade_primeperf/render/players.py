"""What the players of one view are shown in one frame, for the layers that must keep to it."""

from typing import Any

import arcade
import numpy as np

from ..geometry.arrays import NO_BOX, Array, Box, area, enclosing, intersection
from ..rules.picking import near
from ..rules.sight import is_concealed, is_secret
from ..scene.lists import PLAYERS, Audience, ListData
from .lighting.nodes import Lights
from .lighting.seen import SeenGround
from .node import Frame


class Players:
    """A players' view has one as `view.players`. It is dropped with the frame, so it keeps nothing alive."""

    def __init__(self, frame: Frame) -> None:
        self._scene, self._audiences = frame.scene, frame.audiences
        self.party = frame.scene.party.tokens if frame.scene.party else None
        lights = frame.find(Lights) if frame.scene.party else None
        self.ground: SeenGround | None = lights.seen_ground(frame) if lights else None  # None is all of it

    def see(self, points: Any) -> Array:
        """Which of these points the party sees now."""
        points, party = np.reshape(points, (-1, 2)), self._scene.party
        if not party:
            return np.ones(len(points), bool)
        return party.lookout.sees(np.nan_to_num(points.astype(float)))

    def audience(self, data: ListData[Any]) -> Audience:
        """For a further list of tokens or notes. The party's own slots are those of the table's list."""
        party = self._scene.party
        return Audience(False, party.lookout.audiences([data])[0].unseen) if party else PLAYERS

    def sight_box(self) -> Box:
        """It encloses all that the party sees."""
        looks = self._scene.party.lookout.looks if self._scene.party else []
        return enclosing([NO_BOX, *(look.box for look in looks)])

    def may_see(self, box: Box) -> bool:
        """False if it lies outside the bounding boxes of the party's sight."""
        party = self._scene.party
        return not party or any(area(intersection(box, look.box)) for look in party.lookout.looks)

    def are_shown(self, sprite: arcade.BasicSprite) -> bool:
        """One that is not among the table's tokens is judged by its place."""
        tokens = self._scene.tokens
        if not (sprite.visible and sprite.alpha):
            return False
        if tokens and sprite in tokens.slots:
            return not is_concealed(sprite, tokens.slots[sprite], self._audiences[tokens])
        return not is_secret(sprite) and bool(self.see(sprite.position)[0])

    def tokens_at(self, point: tuple[float, float]) -> list[arcade.BasicSprite]:
        """Those whose centre is exactly there, shown or not."""
        tokens = self._scene.tokens
        return [each for each in near(tokens, *point) if tuple(each.position) == point] if tokens else []
