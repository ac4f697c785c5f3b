"""Draws lights, and the reach of eyes, as fans of wedges into a layer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from ..animations import Animation
from ..geometry.arrays import NO_BOX, Array, grown, overlap
from ..geometry.visibility import Fan
from ..geometry.wedges import wedge_mesh
from ..gpu.blend import MAX, SCREEN
from ..gpu.device import Device
from ..gpu.indices import Indices
from ..gpu.shader import Shader
from ..gpu.table import RaggedTable, Table
from ..gpu.view import View
from ..settings import settings
from .noise import Noise
from .records import SHADERS

LIGHT = np.dtype(
    [
        *[("position", "f4", 2), ("bright", "f4"), ("reach", "f4")],
        *[("color", "u4"), ("strength", "f4"), ("softness", "f4"), ("angle", "f4")],
        *[(name, "f4") for name in ("phase", "rate", "intensity", "seed")],
        *[(name, "f4") for name in ("flicker", "pulse", "level", "cone")],
        *[(name, "f4") for name in ("contrast", "saturation", "shadows", "luminosity")],
    ]
)
WEDGE = np.dtype([("mesh", "f4", (8, 4)), ("light", "u4", 4)])
_WEDGE_TRIANGLES = np.array([0, 1, 4, 1, 2, 3, 1, 3, 4], np.uint32)

BACKGROUND, ILLUMINATION, COLORATION, DARKNESS, SIGHT = (
    "background",
    "illumination",
    "coloration",
    "darkness",
    "sight",
)
_MIXERS = np.arange(3, 19, 2, dtype=np.uint64) ** 7
_COARSE_RAMP = 0.7  # pixels; a layer that stops this short of walls smears far enough to need COARSE
TIME_PERIOD = 1024.0  # as in lights.glsl


class Stroke(NamedTuple):
    """A light's share in one layer. Those of one stroke are one draw call."""

    layer: str
    pattern: Animation | None = None
    moves: bool = False
    cone: bool = False


class Fans:
    """Lights by number. A fan is asked for only when it is about to be drawn."""

    def __init__(self, device: Device, fan_of: Callable[[int], Fan]) -> None:
        self._fan_of = fan_of
        self._lights = Table(device, LIGHT)
        self._wedges = RaggedTable(device, WEDGE)
        self._indices = Indices(device)
        self._fans: dict[int, Fan] = {}
        self._strokes: dict[int, list[Stroke]] = {}
        self._members: dict[Stroke, Array] | None = None
        self._unchecked: Array = np.zeros(0, bool)
        self.boxes: Array = np.zeros((0, 4))  # round each one's reach or, once it is cast, its fan
        self.stamps: Array = np.zeros(0, np.int64)
        self.revision = 0
        self.inputs: dict[str, Any] = {"elapsed": 0.0, "tint": (1.0, 1.0, 1.0, 1.0)}

    def describe(self, number: int, record: tuple[Any, ...] | None, strokes: list[Stroke]) -> None:
        """With no record, it is gone."""
        if number >= (known := len(self.boxes)):
            self.boxes, self.stamps, self._unchecked = (
                grown(array, number + 1) for array in (self.boxes, self.stamps, self._unchecked)
            )
            self.boxes[known:] = NO_BOX
        if strokes != self._strokes.get(number, []):
            self._strokes[number], self._members = strokes, None
        self.revision += 1
        self.stamps[number], self._unchecked[number] = self.revision, record is not None
        if record is None:
            self.boxes[number] = NO_BOX
            self._fans.pop(number, None)
            self._wedges.replace(number, ())
        else:
            (x, y), _, reach = record[:3]
            self.boxes[number] = x - reach, y - reach, x + reach, y + reach
            self._lights.write(number, [record])

    @property
    def members(self) -> dict[Stroke, Array]:
        """In an order that depends on nothing but the strokes, since blending rounds."""
        if self._members is None:
            members: dict[Stroke, list[int]] = {}
            for number, strokes in sorted(self._strokes.items()):
                for stroke in strokes:
                    members.setdefault(stroke, []).append(number)
            self._members = {stroke: np.array(members[stroke]) for stroke in sorted(members, key=_rank)}
        return self._members

    def state(self) -> tuple[Any, ...]:
        """It changes whenever the background layer may."""
        moves = any(stroke.moves for stroke in self.members if stroke.layer == BACKGROUND)
        return self, self.revision, self.inputs["tint"], moves and self.inputs["elapsed"]

    def adjusted_boxes(self) -> Array:
        return np.concatenate(
            [self.boxes[some] for stroke, some in self.members.items() if stroke.layer == BACKGROUND]
        )

    def cast(self, box: Iterable[float]) -> None:
        """Make ready those that reach into a box."""
        if not self._unchecked.any():
            return
        for number in np.flatnonzero(self._unchecked & overlap(self.boxes, tuple(box))).tolist():
            fan, record = self._fan_of(number), self._lights.records[number]
            self.boxes[number] = fan.box(float(record["reach"])) + np.tile(record["position"], 2)
            self._unchecked[number] = False
            if fan is not self._fans.get(number):
                wedges = np.empty(len(fan.starts), WEDGE)
                wedges["mesh"], wedges["light"] = wedge_mesh(fan), number
                self._fans[number] = fan
                self._wedges.replace(number, wedges)
        if len(self._indices) != (rows := len(self._wedges.records)):
            self._indices.fill(np.arange(rows) << 5, _WEDGE_TRIANGLES)

    def draw(
        self, view: View, strokes: Iterable[Stroke], box: Iterable[float], *features: str, **inputs: Any
    ) -> None:
        """Those of the strokes' lights that are ready and reach into a box."""
        wanted = overlap(self.boxes, tuple(box)) & ~self._unchecked
        for stroke in strokes:
            numbers = self.members[stroke]
            if not len(numbers := numbers[wanted[numbers]]):
                continue
            variant = (*(features or [stroke.layer.upper()]), *("CONE",) * stroke.cone)
            variant += ("COARSE",) * (inputs["edge_ramp"][0] > _COARSE_RAMP)
            pattern = "" if features or not stroke.pattern else stroke.pattern.glsl
            if pattern:
                variant += ("PATTERN", "BAKED_NOISE") if settings.noise_texture else ("PATTERN",)
                inputs["noise_texture"] = (
                    view.device.shared(Noise).texture(view) if settings.noise_texture else None
                )
            shader = view.device.shared(Shader, SHADERS / "lights.glsl", variant, pattern)
            tables = {"lights": self._lights.texture, "wedges": self._wedges.texture}
            shader.use(view, SCREEN if stroke.layer == COLORATION else MAX, **tables, **self.inputs, **inputs)
            if stroke.layer == COLORATION:
                # Screening rounds, so the order must come from the lights and not from their history.
                words = self._lights.records[numbers].view(np.uint32).reshape(len(numbers), -1)
                numbers = numbers[(words[:, :8] @ _MIXERS).argsort()]
            starts = self._wedges.starts[numbers]
            self._indices.draw_runs(starts, starts + self._wedges.counts[numbers])


def _rank(stroke: Stroke) -> tuple[Any, ...]:
    return stroke.moves, stroke.cone, stroke.pattern.glsl if stroke.pattern else ""
