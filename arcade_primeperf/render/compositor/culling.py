"""Where each of a renderer's sprites lies: for leaving out what cannot show, and for finding damage."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from ...geometry.arrays import NO_BOX, NO_BOXES, Array, contains, grown, overlap, padded
from ...geometry.cells import table_corners
from ...scene.changes import NO_SLOTS, ORDER, TRANSFORM, Cache, ChangeLog
from ..gl.view import PADDING, View
from .damage import Cells, Damage, cells_of

# Below this many sprites, drawing all is faster than culling. The key is whether GL runs in software.
_FEWEST_TO_CULL = {True: 200, False: 10_000}
_NONE = np.zeros(0, bool)
_SLACK = 0.06  # of the view; how far the camera can go before sprites are culled again


class Bounds(ChangeLog):
    """Bounding boxes by slot, and a drawing order.

    The log has TRANSFORM where a slot looks different. Unless it has only moved, a token also has
    DECORATION if its labels do, and ART if the rest of it does.
    """

    def __init__(self) -> None:
        super().__init__()
        self.boxes: Array = np.zeros((0, 4), np.float32)
        self.order = NO_SLOTS
        self.shuffled = 0  # the version at which sprites that had not changed were put in another order

    def reserve(self, capacity: int) -> None:
        if capacity > self.capacity:
            super().reserve(capacity)
            self.boxes = grown(self.boxes, self.capacity, NO_BOX)

    def set(self, slots: Array | int, boxes: Array | tuple[float, ...]) -> None:
        self.boxes[slots] = boxes
        self.mark(slots, TRANSFORM)

    def reorder(self, order: Array, since: int) -> None:
        """Slots that were `set` after a version are redrawn anyway, so they may take any place."""
        before, after = (some[self._stamps[TRANSFORM][some] <= since] for some in (self.order, order))
        self.mark(NO_SLOTS, ORDER)
        self.order, self.shuffled = order, self.shuffled if np.array_equal(before, after) else self.version


class BoxHistory:
    """Where some `Bounds` have changed since this was last asked."""

    def __init__(self, bounds: Bounds) -> None:
        self._bounds, self._boxes, self._changed, self._seen = bounds, NO_BOXES, NO_BOXES, Cache[None]()
        self._concealed: Array | None = None

    def take(self, concealed: Array | None = None) -> Array:
        """Each changed slot's old box and its new one. A slot has none while this mask conceals it."""
        self._changed, before, self._concealed = NO_BOXES, self._concealed, concealed
        if concealed is not before:
            capacity = self._bounds.capacity
            old, new = (
                grown(_NONE if mask is None else mask, capacity)[:capacity] for mask in (before, concealed)
            )
            self._note((old != new).nonzero()[0])
        self._seen.catch_up(self._bounds, self._update)
        return self._changed

    def _update(self, bounds: Bounds, since: int) -> None:
        self._note(bounds.changed(since, TRANSFORM))

    def _note(self, slots: Array) -> None:
        self._boxes, boxes = grown(self._boxes, self._bounds.capacity, NO_BOX), self._bounds.boxes[slots]
        if self._concealed is not None:
            boxes[self._concealed[slots]] = NO_BOX
        self._changed = np.concatenate([self._changed, self._boxes[slots], boxes])
        self._boxes[slots] = boxes


class Visible(NamedTuple):
    slots: Array  # in drawing order
    version: bytes  # equal for equal slots


class Culler:
    """One view of some `Bounds`. `padding` is the pixels by which a sprite may pass its box."""

    def __init__(self, padding: float = 1.5) -> None:
        self.padding = padding
        self._shown: Cache[Visible] = Cache()
        self._concealed: Cache[Array | None] = Cache()
        self._visible: Cache[Visible] = Cache()
        self._area = NO_BOX
        self._corners, self._history = Cache[Array](), Cache[BoxHistory]()

    def prepare(
        self, bounds: Bounds, version: object = None, concealed: Callable[[], Array] | None = None
    ) -> None:
        """`concealed` gives a mask by slot of what this view must not show. No `version` means nothing."""
        self._bounds = bounds
        build = concealed if version and concealed else lambda: None
        self._concealed.get(version and (version, bounds.capacity), build)

    def damage(self, damage: Damage, reason: str) -> None:
        bounds = self._bounds
        if self._history.version != (version := (bounds, bounds.shuffled)):
            damage.everywhere(reason)
        # An unseen edit must cause no redraw, which could round the pixels where it is made differently.
        history = self._history.get(version, BoxHistory, bounds)
        damage.add(reason, history.take(self._concealed.value), self.padding)

    def shown_among(self, slots: Iterable[int]) -> list[int]:
        concealed = self._concealed.value
        return [slot for slot in slots if concealed is None or not concealed[slot]]

    def visible(self, view: View) -> Visible:
        """The sprites that must be drawn."""
        shown = self.shown()
        place: object = view.dirty
        if not place:
            if len(shown.slots) < _FEWEST_TO_CULL[view.device.is_software]:
                return shown
            box = view.padded_box(PADDING * view.pixel_ratio)
            slack = _SLACK * (box[2] - box[0])
            if not (contains(self._area, box) and contains(padded(box, 3 * slack), self._area)):
                self._area = padded(box, slack)
            place = self._area
        version = self._shown.version, place, self._bounds.version
        return self._visible.get(version, self._cull, view, shown.slots)

    def shown(self) -> Visible:
        """All that are not concealed, in view or not."""
        return self._shown.get((self._bounds.latest[ORDER], self._concealed.version), self._unconcealed)

    def _unconcealed(self) -> Visible:
        order, concealed = self._bounds.order, self._concealed.value
        order = order if concealed is None else order[~concealed[order]]
        return Visible(order, order.tobytes())

    def _locate(self, cells: Cells, order: Array) -> Array:
        return table_corners(cells.spans(self._bounds.boxes.take(order, 0), self.padding), cells.shape)

    def _cull(self, view: View, order: Array) -> Visible:
        if view.dirty:
            version = (cells := cells_of(view)), self._bounds.version, self._shown.version
            order = order[view.dirty.touches(self._corners.get(version, self._locate, cells, order))]
        else:
            inside = order[overlap(self._bounds.boxes, self._area).take(order)]
            order = order if len(inside) > 0.9 * len(order) else inside  # the gaps would cost more
        return Visible(order, order.tobytes())
