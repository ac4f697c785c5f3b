"""Control icons. Those of doors are one draw call, and those of notes and lights another."""

from typing import Any

import numpy as np

from ...counting import counters
from ...geometry.arrays import NO_BOX, Array, enclosing, grown
from ...rules.sight import concealed
from ...scene.changes import ART, COLOR, DECORATION, NO_SLOTS, ORDER, TRANSFORM, VISION, Cache, next_version
from ...scene.control_icons import ControlIcon, control_icon
from ...scene.lists import LightData, ListData, WallData
from ..compositor.culling import Bounds, Culler
from ..compositor.damage import Damage
from ..gl.device import Device
from ..gl.indices import Ranges
from ..gl.profiler import profiler
from ..node import OVER_LIGHT, Frame, Node
from .art import XYXY
from .batch import Batch, Style
from .icon_layout import PIECES, Tint
from .quads import QuadBuilder
from .regions import Regions

_PLAIN = Style()


class IconRenderer:
    """Slot s of the k-th of n lists is instance s * n + k. Each piece of its icon is a block of quads."""

    def __init__(self, device: Device, lists: tuple[ListData[Any], ...], game_master: bool) -> None:
        self.batch, self.bounds, self._lists = Batch(device), Bounds(), lists
        self._game_master = game_master
        self.icons: dict[int, tuple[ControlIcon, Tint]] = {}  # by instance
        self.version = next_version()  # of the blocks
        self._boxes: Array = np.zeros((0, 4), np.float32)  # from each instance's centre
        self._follows = [Cache[Cache[None]]() for _ in lists]  # a new tint starts a list afresh
        self._order, self._members = Cache[None](), 0

    def prepare(self, shown: list[bool]) -> None:
        before, members = self.bounds.version, []
        for lane, data in enumerate(self._lists):
            if shown[lane]:
                self._follows[lane].get(data.tint, Cache).catch_up(data, self._update, lane)
                members.append((lane, data.latest[ORDER]))
        self._order.get((members, self._members), self._reorder, shown, before)

    def _reorder(self, shown: list[bool], since: int) -> None:
        lanes = [data.order * len(shown) + lane for lane, data in enumerate(self._lists) if shown[lane]]
        order = np.concatenate([NO_SLOTS, *lanes])
        self.bounds.reorder(order[self._boxes[order, 0] < np.inf], since)

    def _update(self, data: ListData[Any], since: int, lane: int) -> None:
        lanes, batch = len(self._lists), self.batch
        self.bounds.reserve(data.capacity * lanes)
        batch.instances.reserve(self.bounds.capacity)
        batch.blocks.reserve(self.bounds.capacity * len(PIECES))
        self._boxes = grown(self._boxes, self.bounds.capacity, NO_BOX)
        is_new = np.zeros(data.capacity, bool)
        for slot in data.changed(since, ART, COLOR, DECORATION).tolist():
            icon, instance = (
                control_icon(data.sprites.get(slot), data, self._game_master),
                slot * lanes + lane,
            )
            if (wanted := icon and (icon, data.tint)) != self.icons.get(instance):
                self._lay_out(instance, wanted)
                is_new[slot] = True
        slots = data.changed(since, TRANSFORM, ART, COLOR, DECORATION)
        instances, poses, colors = slots * lanes + lane, data.poses[slots], data.colors[slots]
        # An edit that does not show, such as a lock's in the players' view, redraws nothing.
        old = batch.instances.records[instances]
        shows = (
            is_new[slots]
            | (old["pose"] != poses).any(axis=1)
            | (old["color"] != colors.view(np.uint32)[:, 0])
        )
        instances, poses, colors = instances[shows], poses[shows], colors[shows]
        batch.instances.records["pose"][instances] = poses
        batch.instances.records["color"][instances] = colors.view(np.uint32)[:, 0]
        batch.instances.touch(instances)
        with np.errstate(invalid="ignore"):  # a sprite at infinity has no box
            boxes = self._boxes[instances] + poses[:, XYXY]
        self.bounds.set(instances, np.where(colors[:, 3:], boxes, NO_BOX))

    def _lay_out(self, instance: int, icon: tuple[ControlIcon, Tint] | None) -> None:
        boxes = []
        for key, lay_out in enumerate(PIECES, instance * len(PIECES)):
            quads = QuadBuilder(self.batch.device, instance)
            if icon:
                lay_out(quads, *icon)
            boxes.append(self.batch.set_quads(key, [quads.finish()]))
        self._boxes[instance], self.version = enclosing(boxes), next_version()
        if bool(icon) != (self.icons.pop(instance, None) is not None):
            self._members = self.version
        if icon:
            self.icons[instance] = icon
            counters.layouts += 1

    @staticmethod
    def keys(instances: Array) -> Array:
        """Their blocks in drawing order."""
        return np.ravel(instances * len(PIECES) + np.arange(len(PIECES))[:, None])


def _renderer_cache(device: Device, of_doors: bool) -> Cache[IconRenderer]:
    return Cache()


class Icons(Node):
    """Of notes and lights."""

    plane, of_doors = OVER_LIGHT, False

    def __init__(self) -> None:
        self.culler, self._ranges = Culler(), Cache[Ranges]()
        self._players_renderer = Cache[IconRenderer]()  # each party is shown icons of its own

    def prepare(self, frame: Frame) -> bool:
        lists = tuple([data for data in frame.scene.icons if isinstance(data, WallData) == self.of_doors])
        device = frame.view.device
        game_master = frame.scene.game_master
        shown = [
            data.is_shown and (not isinstance(data, LightData) or data.has_icons_for(game_master))
            for data in lists
        ]
        if not any(shown):
            return False
        cache = frame.shared(_renderer_cache, self.of_doors) if game_master else self._players_renderer
        self.renderer = renderer = cache.get(lists, IconRenderer, device, lists, game_master)
        renderer.prepare(shown)
        device.shared(Regions).refresh()
        # A list's tint is in its quads. A table's icons have no other style.
        is_alone = len(frame.scene.icons) == 1
        self.style = Style.of(lists[0], frame.scene)._replace(tint=_PLAIN.tint) if is_alone else _PLAIN

        def mask() -> Array:
            hidden = np.zeros(renderer.bounds.capacity, bool)
            for lane, data in enumerate(lists):
                if shown[lane]:
                    hidden[lane :: len(lists)][: data.capacity] = concealed(data, frame.audience(data))
            return hidden

        version = game_master or [(frame.audience(data), data.latest[VISION]) for data in lists]
        self.culler.prepare(renderer.bounds, None if version is True else (version, shown), mask)
        return bool(renderer.icons)

    def damage(self, frame: Frame, damage: Damage) -> None:
        self.culler.damage(damage, "icons")

    def draw(self, frame: Frame) -> None:
        with profiler.section("Icons"):
            renderer, visible = self.renderer, self.culler.visible(frame.view)
            version = visible.version, renderer.version
            ranges = self._ranges.get(version, lambda: renderer.batch.ranges(renderer.keys(visible.slots)))
            renderer.batch.draw_quads(frame.view, ranges, self.style)


class DoorIcons(Icons):
    of_doors = rides_canvas = True
