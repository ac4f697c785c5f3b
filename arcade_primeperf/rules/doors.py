"""Doors as the players remember them. Out of sight, a stand-in takes the door's place, so no change shows."""

import numpy as np

from ..geometry.arrays import Array
from ..scene.changes import Cache
from ..scene.lists import Audience, WallData
from ..scene.tracker import TrackedList, extract
from ..scene.wall import Wall
from .explored import Doors, Explored
from .lookout import Lookout
from .occluders import Occluders


def plain_doors(walls: WallData, unseen: Array | None = None) -> Doors:
    """Those that players are shown when they look, less any that are unseen."""
    is_door = walls.sync(Occluders).is_door[: walls.capacity]
    slots = (is_door if unseen is None else is_door & ~unseen).nonzero()[0]
    slots = slots[(walls.colors[slots, 3] > 0) & np.isfinite(walls.poses[slots]).all(axis=1)]
    doors = zip(walls.poses[slots, :2].tolist(), map(walls.sprites.__getitem__, slots.tolist()), strict=True)
    return {(x, y): door.open for (x, y), door in doors if door.kind == "door" and door.visible}


class KnownDoors:
    """A list with a stand-in for each door that the fog knows."""

    def __init__(self) -> None:
        self.data = WallData()
        self._list: TrackedList[Wall] = TrackedList(self.data)
        self._list._be_held_weakly()
        self._stand_ins: dict[tuple[float, float], Wall] = {}
        self._doors: Doors | None = None
        self._look = Cache[None]()

    def follow(self, explored: Explored, walls: WallData) -> None:
        if (doors := explored.doors) is not self._doors:
            stand_ins = self._stand_ins
            for middle in stand_ins.keys() - doors.keys():
                self._list.remove(stand_ins.pop(middle))
            if added := doors.keys() - stand_ins.keys():
                stand_ins.update({middle: Wall(middle, middle, "door") for middle in added})
                self._list.extend(map(stand_ins.__getitem__, added))
                self._list.sort(key=lambda door: door.position)  # so that overlaps do not depend on history
            for middle, is_open in doors.items() - (self._doors or {}).items():
                stand_ins[middle].open = is_open
            self._doors = doors
            extract(self._list)
        if self._look.changed((walls.door_icon_size, walls.tint, walls.is_shown)):
            self.data.door_icon_size = walls.door_icon_size
            self._list.color_normalized, self._list.visible = walls.tint, walls.is_shown
            extract(self._list)

    def learn(self, explored: Explored, walls: WallData, lookout: Lookout) -> None:
        """Note the doors that a party sees, and forget those that it sees are gone."""
        self.follow(explored, walls)
        real, known = lookout.audiences([walls, self.data])
        seen, expected = plain_doors(walls, real.unseen), plain_doors(self.data, known.unseen)
        if seen != expected:
            explored.doors = {door: it for door, it in explored.doors.items() if door not in expected} | seen


def out_of_sight(known: Audience) -> Audience:
    """Who is shown the stand-ins: only where the real door would not be."""
    assert known.unseen is not None
    return Audience(False, ~known.unseen)
