"""Walls: their controls, their door icons, and the shapes that block light."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import checks
from ..counting import counters
from ..geometry.arrays import Array, grown
from ..geometry.visibility import CLEAR
from ..gpu.device import Device
from ..gpu.timers import profiler
from ..gpu.view import View
from ..objects.wall import KINDS, Wall
from ..passes.painter import Style
from ..passes.records import pack
from ..passes.walls import WallPass, WallRecord, draw_each_wall
from ..settings import settings
from .icons import ControlIcon, IconList

_HOVER_EMPHASIS = 1.8


class Blockers:
    """By slot, in full precision: each wall's ends, and how much light it takes."""

    def __init__(self) -> None:
        self.revision = 0
        self.segments: Array = np.zeros((0, 4))
        self.opacity: Array = np.zeros(0, np.int64)


class WallList(IconList[Wall]):
    """`visible = False` hides the controls; the walls still block."""

    holds = Wall

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._blockers = Blockers()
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
        ledger, blockers = self.ledger, self._blockers
        if blockers.revision != ledger.revision:
            blockers.segments = grown(blockers.segments, ledger.capacity)
            blockers.opacity = grown(blockers.opacity, ledger.capacity)
            slots = ledger.since(blockers.revision).touched
            walls = [ledger.sprites.get(slot) for slot in slots.tolist()]
            if walls:
                ends = [wall.ends if wall else ((0, 0), (0, 0)) for wall in walls]
                blockers.segments[slots] = np.reshape(ends, (-1, 4))
                blockers.opacity[slots] = [wall.light_opacity if wall else CLEAR for wall in walls]
            blockers.revision = ledger.revision
        return blockers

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
                self.renderers.get(WallRenderer, view.device).draw(view, style, self)
            else:
                draw_each_wall(view, style, map(self.line_record, self))

    def render(self, view: View, style: Style) -> None:
        self.render_lines(view, style)
        self.render_icons(view, style)


class WallRenderer:
    def __init__(self, device: Device) -> None:
        self._pass = WallPass(device)
        self._seen = 0

    def draw(self, view: View, style: Style, walls: WallList) -> None:
        ledger, table = walls.ledger, self._pass.table
        if ledger.revision != self._seen:
            changes = ledger.since(self._seen)
            table.reserve(ledger.capacity)
            if slots := [slot for slot in changes.touched.tolist() if slot in ledger.sprites]:
                table.records[slots] = [walls.line_record(ledger.sprites[slot]) for slot in slots]
                table.touch(changes.touched)
            if changes.reordered:
                self._pass.arrange(ledger.order)
            self._seen = ledger.revision
        self._pass.draw(view, style)
