"""Wall lines, which only the game master is shown."""

from typing import NamedTuple

import numpy as np

from ...counting import counters
from ...geometry.arrays import NO_BOX, OUTWARD, Array, segment_boxes
from ...scene.changes import ART, COLOR, DECORATION, ORDER, TRANSFORM, Cache
from ...scene.lists import WallData
from ...scene.wall import Wall
from ..compositor.culling import Bounds, Culler
from ..compositor.damage import Damage
from ..gl.data_texture import DataTexture
from ..gl.device import Device
from ..gl.indices import PatternIndices, Ranges
from ..gl.profiler import profiler
from ..gl.records import PackedColor, Record, pack
from ..gl.shader import ShaderFile
from ..gl.view import PADDING, View
from ..node import OVER_LIGHT, Frame, Node
from .batch import Style

_HOVER_EMPHASIS = 1.8
_DOT_RADIUS, _OUTLINE = 1.25, 0.35  # in line widths


class Line(NamedTuple):
    x0: float = 0.0
    y0: float = 0.0
    x1: float = 0.0
    y1: float = 0.0
    thickness: float = 0.0
    emphasis: float = 1.0
    color: PackedColor = 0

    @classmethod
    def of(cls, wall: Wall) -> "Line":
        counters.layouts += 1
        (red, green, blue, alpha), ((x0, y0), (x1, y1)), color = wall.color, wall.ends, wall.line_color
        tinted = color[0] * red // 255, color[1] * green // 255, color[2] * blue // 255, alpha * wall.visible
        return cls(x0, y0, x1, y1, wall.thickness, _HOVER_EMPHASIS if wall.hovered else 1.0, pack(tinted))


LINE = Record.of(Line, may_be_direct=True)
SHADER = ShaderFile(__file__, "walls", LINE, DOT_RADIUS=_DOT_RADIUS, OUTLINE=_OUTLINE)


class WallRenderer:
    def __init__(self, device: Device) -> None:
        self.lines, self.bounds = DataTexture(device, LINE), Bounds()
        self.indices = device.shared(PatternIndices)

    def update(self, data: WallData, since: int) -> None:
        before, slots = self.bounds.version, data.changed(since, TRANSFORM, ART, COLOR, DECORATION)
        if len(slots):
            walls = map(data.sprites.get, slots.tolist())
            self.set_lines(slots, [Line.of(wall) if wall else Line() for wall in walls])
        if data.latest[ORDER] > since:
            self.bounds.reorder(data.order, before)

    def set_lines(self, slots: Array, lines: list[Line]) -> None:
        for each in (self.lines, self.bounds, self.indices):
            each.reserve(int(slots[-1]) + 1)
        self.lines.records[slots] = records = np.array(lines, LINE.dtype)
        self.lines.touch(slots)
        reach = (_DOT_RADIUS + _OUTLINE) * records["thickness"] * records["emphasis"]
        ends = np.column_stack([records[name] for name in ("x0", "y0", "x1", "y1")])
        boxes = segment_boxes(ends) + reach[:, None] * OUTWARD
        self.bounds.set(slots, np.where(records["color"][:, None], boxes, NO_BOX))

    def draw(self, view: View, style: Style, ranges: Ranges) -> None:
        if len(ranges.counts):
            SHADER.use(view, style.blend, tint=style.tint, line_data=self.lines.upload())
            self.indices.draw(ranges)


class Walls(Node):
    plane, rides_canvas = OVER_LIGHT, True

    def __init__(self) -> None:
        self._culler = Culler()
        self._look, self._ranges = Cache[None](), Cache[Ranges]()

    def prepare(self, frame: Frame) -> bool:
        scene, data = frame.scene, frame.scene.walls
        if data is None or not (data.is_shown and data.show_lines and scene.game_master):
            return False
        frame.fits_planes &= data.blend
        self.data, self.style = data, Style.of(data, scene)
        self._renderer = frame.view.device.sync(data, WallRenderer)
        self._culler.padding = PADDING * frame.view.pixel_ratio  # a line is never under a point wide
        self._culler.prepare(self._renderer.bounds)
        return True

    def damage(self, frame: Frame, damage: Damage) -> None:
        if self._look.changed(self.style):
            damage.everywhere("the look of walls")
        self._culler.damage(damage, "walls")

    def draw(self, frame: Frame) -> None:
        with profiler.section("Walls"):
            renderer, visible = self._renderer, self._culler.visible(frame.view)
            ranges = self._ranges.get(visible.version, renderer.indices.ranges, visible.slots)
            renderer.draw(frame.view, self.style, ranges)
