"""A change to the fog of war, which can be made again or taken back."""

from typing import NamedTuple

import numpy as np

from ..scene.changes import next_version
from .explored import BLANK, Doors, Key, pack, unpack
from .fog import FogOfWar, laid


class FogSnapshot(NamedTuple):
    chunks: dict[Key, bytes]
    doors: Doors
    version: int


class FogEdit(NamedTuple):
    """It changes only the texels and the doors that differ, so ground that was explored since stays so."""

    thing: FogOfWar
    chunks: list[tuple[Key, bytes, bytes]]  # each before and after
    doors: list[tuple[tuple[float, float], bool | None, bool | None]]  # None is not known

    @classmethod
    def since(cls, fog: FogOfWar, old: FogSnapshot | None) -> tuple["FogEdit | None", FogSnapshot]:
        """What has changed, and the snapshot for next time. The old one is used up."""
        now = laid(fog)
        if old is None:
            return None, FogSnapshot(dict(now.chunks), now.doors, now.version)
        sides = [
            (key, old.chunks.get(key, BLANK), now.chunks.get(key, BLANK)) for key in now.changed(old.version)
        ]
        old.chunks.update({key: after for key, _, after in sides})
        places = () if old.doors is now.doors else dict(old.doors.items() ^ now.doors.items())
        doors = [(place, old.doors.get(place), now.doors.get(place)) for place in places]
        chunks = [side for side in sides if side[1] != side[2]]
        return cls(fog, chunks, doors) if chunks or doors else None, FogSnapshot(
            old.chunks, now.doors, now.version
        )

    def reversed(self) -> "FogEdit":
        chunks = [(key, after, before) for key, before, after in self.chunks]
        return FogEdit(self.thing, chunks, [(place, after, before) for place, before, after in self.doors])

    def apply(self) -> None:
        explored = laid(self.thing, for_good=True)
        for key, before, after in self.chunks:
            if (now := explored.chunks.get(key, BLANK)) != before:
                after = pack(np.where(unpack(before) != unpack(after), unpack(after), unpack(now)))
            explored.put(key, after)
        if self.doors:
            doors = explored.doors | {place: after for place, _, after in self.doors}
            explored.doors = {place: is_open for place, is_open in doors.items() if is_open is not None}
        explored.forgotten = next_version()
