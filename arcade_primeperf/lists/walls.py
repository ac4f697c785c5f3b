"""Walls: their controls, their door icons, and the shapes that block light."""

from __future__ import annotations

from typing import Any

import numpy as np
from arcade.types import Point2

from .. import checks
from ..counting import counters
from ..geometry.arrays import NO_BOX, Array, grown
from ..geometry.blockers import COLUMNS, NO_WALL, SENSES, Blockers, segment_boxes
from ..gpu.device import Device
from ..gpu.timers import profiler
from ..gpu.view import SPILL, View
from ..objects.wall import KINDS, Wall
from ..passes.painter import Style
from ..passes.records import pack
from ..passes.walls import WallPass, WallRecord, draw_each_wall
from ..settings import settings
from .extents import Measured
from .icons import ControlIcon, IconList

_HOVER_EMPHASIS = 1.8
_NO_LINE = ((0.0,) * 4, 0.0, 0.0, 0, 0)


class WallList(IconList[Wall]):
    """`visible = False` hides the controls; the walls still block."""

    holds = Wall

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._blockers, self._blockers_seen = Blockers(), 0
        self._is_door: Array = np.zeros(0, bool)
        self._door_icon_size = 36.0
        self.show_lines = True  # False leaves only the door icons, as players expect
        super().__init__(*args, **kwargs)

    @property
    def door_icon_size(self) -> float:
        """In world units; 0 for no door icons."""
        return self._door_icon_size

    @door_icon_size.setter
    def door_icon_size(self, size: float) -> None:
        self._door_icon_size = checks.length("door_icon_size", size)
        self.edit_all()

    def blockers(self) -> Blockers:
        """Up to date."""
        if (ledger := self.ledger).revision != self._blockers_seen:
            slots = ledger.since(self._blockers_seen).touched
            walls = [ledger.sprites.get(slot) for slot in slots.tolist()]
            rows = np.array([wall.as_blocker() if wall else NO_WALL for wall in walls], float)
            self._blockers.write(slots, rows.reshape(-1, COLUMNS))
            self._is_door = grown(self._is_door, ledger.capacity)
            self._is_door[slots] = [bool(wall and wall.is_door) for wall in walls]
            self._blockers_seen = ledger.revision
        return self._blockers

    def doors(self) -> Array:
        """Their slots."""
        self.blockers()
        return np.flatnonzero(self._is_door)

    def blocks(self, start: Point2, end: Point2, sense: str = "sight") -> bool:
        """Whether walls stop `sight`, `light` or `movement` on its way from `start` to `end`."""
        ends = checks.point("start", start), checks.point("end", end)
        return self.blockers().blocks(*ends, SENSES.index(checks.one_of(SENSES)("sense", sense)))

    def renderer(self, device: Device) -> WallRenderer:
        """Up to date."""
        renderer = self.renderers.get(WallRenderer, device)
        renderer.sync(self)
        return renderer

    def _is_disguised(self, wall: Wall) -> bool:
        return wall.kind == "secret" and not self.game_master

    def control_icon(self, sprite: Wall) -> ControlIcon | None:
        if not sprite.is_door or self._is_disguised(sprite) or not self._door_icon_size:
            return None
        shut = "door_locked" if sprite.locked else "door_secret" if sprite.kind == "secret" else "door"
        ink = [(channel + 255) // 2 for channel in sprite.line_color]
        return ControlIcon("door_open" if sprite.open else shut, self._door_icon_size, ink, sprite.hovered)

    def line_record(self, wall: Wall) -> WallRecord:
        counters.layouts += 1
        color = KINDS["normal"].color if self._is_disguised(wall) and not wall.open else wall.line_color
        (red, green, blue, alpha), (start, end) = wall.color, wall.ends
        tinted = color[0] * red // 255, color[1] * green // 255, color[2] * blue // 255, alpha * wall.visible
        return (*start, *end), wall.thickness, _HOVER_EMPHASIS if wall.hovered else 1.0, pack(tinted), 0

    def render_lines(self, view: View, style: Style) -> None:
        if not self.show_lines:
            return
        with profiler.section("Walls"):
            if settings.wall_sprites:
                renderer = self.renderer(view.device)
                chosen = renderer.chosen(view)
                renderer.lines.draw(view, style, None if chosen is None else chosen[self.ledger.order])
            else:
                draw_each_wall(view, style, map(self.line_record, self))

    def render(self, view: View, style: Style) -> None:
        self.render_lines(view, style)
        self.render_icons(view, style)


class WallRenderer(Measured):
    spill = SPILL  # a line is never drawn under a pixel wide

    def __init__(self, device: Device) -> None:
        super().__init__()
        self.lines = WallPass(device)
        self._seen = 0

    def sync(self, walls: WallList) -> None:
        ledger, table = walls.ledger, self.lines.table
        if ledger.revision != self._seen:
            changes = ledger.since(self._seen)
            table.reserve(ledger.capacity)
            if len(slots := changes.touched):
                found = map(ledger.sprites.get, slots.tolist())
                table.records[slots] = [walls.line_record(wall) if wall else _NO_LINE for wall in found]
                table.touch(slots)
            if changes.reordered:
                self.lines.arrange(ledger.order)
            self.extents.expire(slots, ledger.capacity, ledger.order)
            self._seen = ledger.revision

    def measure(self, slots: Array) -> Array:
        records = self.lines.table.records[slots]
        reach = 1.6 * records["thickness"] * records["emphasis"]  # a dot and its outline, as in walls.glsl
        boxes: Array = segment_boxes(records["ends"]) + reach[:, None] * np.array([-1, -1, 1, 1])
        boxes[records["color"] == 0] = NO_BOX
        return boxes
