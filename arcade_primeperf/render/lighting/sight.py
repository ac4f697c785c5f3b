"""One view's party: what is concealed from it, and where it looks."""

from typing import Any

import numpy as np

from ...geometry.visibility import VisibilityPolygon
from ...rules.doors import out_of_sight
from ...rules.explored import Explored
from ...rules.sight import Eye, Look
from ...scene.changes import Cache
from ...scene.lists import GAME_MASTER, PLAYERS, Audience, LightData
from ..compositor.damage import Damage
from ..gl.device import Device
from ..gl.profiler import profiler
from ..gl.records import WHITE
from ..node import Frame, Node, Party
from .batch import SIGHT, Emitter, LightBatch, Material

_EVERYWHERE = (-np.inf, -np.inf, np.inf, np.inf)


class Eyes:
    """The party's eyes as a light batch. An emitter's bright radius is darkvision, and its level the body."""

    explored: Explored

    def __init__(self, device: Device) -> None:
        eyes = self._eyes = dict[int, tuple[Eye, VisibilityPolygon]]()
        self.batch = LightBatch(device, lambda slots: [eyes[slot][1] for slot in slots])

    def update(self, looks: list[Look]) -> None:
        for slot in range(len(looks), len(self._eyes)):
            del self._eyes[slot]
            self.batch.set(slot, None, [])
        for slot, look in enumerate(looks):
            eye, before = look.eye, self._eyes.get(slot)
            if before is None or eye != before[0] or look.polygon is not before[1]:
                self._eyes[slot], (x, y, reach) = (eye, look.polygon), eye.disc
                color = WHITE if eye.cone else 0
                emitter = Emitter(
                    x,
                    y,
                    eye.darkvision,
                    reach,
                    color,
                    heading=eye.heading,
                    level=eye.body / reach,
                    cone=eye.cone,
                )
                self.batch.set(slot, emitter, [Material(SIGHT, cone=0 < eye.cone < 360)])
        self.batch.cast(_EVERYWHERE)


class PartySight(Node):
    """Decides each list's audience. It is active while there is a party."""

    def __init__(self) -> None:
        self._looks, self._remembered = Cache[None](), Cache[Audience]()

    def prepare(self, frame: Frame) -> bool:
        scene = frame.scene
        lists: list[Any] = [scene.tokens, *scene.icons]
        frame.audiences = dict.fromkeys(lists, GAME_MASTER if scene.game_master else PLAYERS)
        if scene.party:
            self._look(frame, scene.party, lists)
        return scene.party is not None

    def _look(self, frame: Frame, party: Party, lists: list[Any]) -> None:
        if not self.is_active:
            self.eyes = Eyes(frame.view.device)
        self.eyes.explored = party.explored
        with profiler.section("Shadows"):
            self._looks.get(party.lookout.looks, self.eyes.update, party.lookout.looks)
        if not frame.scene.game_master:
            lists = [data for data in lists if not isinstance(data, LightData) or data.show_icons]
            frame.audiences.update(zip(lists, party.lookout.audiences(lists), strict=True))
            known = frame.audiences[party.known_doors]
            frame.audiences[party.known_doors] = self._remembered.get(known, out_of_sight, known)

    def damage(self, frame: Frame, damage: Damage) -> None:
        """The light map and the lists' nodes report what sight changes."""
