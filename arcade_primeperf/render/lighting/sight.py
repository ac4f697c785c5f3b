"""One view's party: what is concealed from it, where it looks, and the ground that it explores."""

from typing import Any

import numpy as np

from ...geometry.arrays import NO_BOXES, bounding_box
from ...geometry.visibility import VisibilityPolygon
from ...rules.lights import ENOUGH_TO_SEE, LightSources
from ...rules.sight import Eye
from ...scene.changes import TRANSFORM, VISION, Cache
from ...scene.lists import GAME_MASTER, PLAYERS, Audience, LightData
from ..compositor.culling import BoxHistory
from ..compositor.damage import Damage
from ..gl.device import Device
from ..gl.profiler import profiler
from ..node import Frame, Node, Party
from .batch import SIGHT, Emitter, LightBatch, Material
from .explored import EVERYWHERE, Explored
from .renderer import LightRenderer


class Eyes:
    """The party's eyes as a light batch, with darkvision for an emitter's bright radius."""

    def __init__(self, device: Device) -> None:
        eyes = self._eyes = dict[int, tuple[Eye, VisibilityPolygon]]()
        self.batch = LightBatch(device, lambda slots: [eyes[slot][1] for slot in slots])
        self._histories: Cache[list[BoxHistory]] = Cache()
        self.explored_by_others = NO_BOXES  # by other views, since this one's last frame

    def update(self, party: Party, eyes: list[Eye | None]) -> None:
        for slot in range(max(len(eyes), self.batch.bounds.capacity)):
            eye, before = eyes[slot] if slot < len(eyes) else None, self._eyes.get(slot)
            if eye is None:
                if self._eyes.pop(slot, None):
                    self.batch.set(slot, None, [])
                continue
            polygon = party.sight.polygon(party.tokens[slot], eye)
            if before is None or eye != before[0] or polygon is not before[1]:
                self._eyes[slot] = eye, polygon
                emitter = Emitter(eye.x, eye.y, eye.darkvision, eye.reach, heading=eye.heading, cone=eye.cone)
                self.batch.set(slot, emitter, [Material(SIGHT, cone=eye.cone < 360)])
        self.batch.cast(EVERYWHERE)

    def explore(self, frame: Frame, party: Party, lights: LightBatch) -> None:
        self.explored = explored = Explored.of(frame.view.device, party.fog, party.bounds)
        is_daylit = 1 - frame.scene.ambient.darkness >= ENOUGH_TO_SEE
        is_new = self._histories.version != (version := (explored, lights, is_daylit))
        watched = self.batch.bounds, lights.bounds, explored.tiles
        moves, light_changes, tiles = self._histories.get(version, lambda: list(map(BoxHistory, watched)))
        moved, relit, self.explored_by_others = moves.take(), light_changes.take(), tiles.take()
        if is_new or len(moved) or (len(relit) and not is_daylit):
            with profiler.section("Fog of war"):
                box = tuple(bounding_box(moved if is_daylit else np.concatenate([moved, relit])).tolist())
                explored.explore(self.batch, None if is_daylit else lights, EVERYWHERE if is_new else box)
                frame.view.bind()
            tiles.take()  # its own exploring lies where its eyes or the lights have changed


class PartySight(Node):
    """Decides each list's audience. It is active while there is a party."""

    def __init__(self) -> None:
        self._audiences: Cache[list[Audience]] = Cache()

    def prepare(self, frame: Frame) -> bool:
        scene = frame.scene
        lists: list[Any] = [scene.tokens, *scene.icons]
        frame.audiences = dict.fromkeys(lists, GAME_MASTER if scene.game_master else PLAYERS)
        if scene.party and scene.lights:
            self._look(frame, scene.party, scene.lights, lists)
        for data, audience in frame.audiences.items():
            data.audience = audience
        return scene.party is not None

    def _look(self, frame: Frame, party: Party, lights: LightSources, lists: list[Any]) -> None:
        view, eyes = frame.view, list(map(Eye.of, party.tokens))
        if not self.is_active:
            self.eyes = Eyes(view.device)
        with profiler.section("Shadows"):
            self.eyes.update(party, eyes)
        renderer = view.device.sync(lights, LightRenderer)
        renderer.set_clock()
        self.eyes.explore(frame, party, renderer.batch)
        if not frame.scene.game_master:
            lists = [data for data in lists if not isinstance(data, LightData) or data.show_icons]
            places = [(data.latest[TRANSFORM], data.latest[VISION]) for data in lists]
            light = lights.version, lights.walls, lights.lights.darkness, lights.lights.is_visible
            version = eyes, list(map(id, party.tokens)), lists, places, light
            audiences = self._audiences.get(version, party.sight.audiences, party.tokens, lists, lights)
            frame.audiences.update(zip(lists, audiences, strict=True))

    def damage(self, frame: Frame, damage: Damage) -> None:
        """The light map and the lists' nodes report what sight changes."""
