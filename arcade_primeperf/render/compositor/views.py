"""The state of each view: its nodes, its frame cache and its scratch targets.

A view is a viewport of a framebuffer, shown to the game master or to the players of one party.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from weakref import ref

from ..gl.device import Device, PerDevice, Resources
from ..gl.view import View
from ..node import Frame, Node, Scene
from .frame_cache import FrameCache
from .motion import CameraMotion

_UNUSED_DRAWS = 200  # a view is freed when others have been drawn this often without it
_SAME_VIEW = 0.7  # the share of their union that two viewports overlap, if one is the other resized


class _Key(NamedTuple):
    device: Device
    framebuffer: int
    pixel_ratio: float
    game_master: bool
    viewport: tuple[int, ...]
    party: tuple[object, ...]  # weak references, so that a killed token is not kept alive


class _State:
    def __init__(self, device: Device) -> None:
        self.kinds: Mapping[type[Node], type[Node]] = {}
        self.nodes: dict[type[Node], Node] = {}
        self.cache, self.scratch, self.motion = FrameCache(), Resources(device), CameraMotion()
        self.last_draw = 0


def _is_resized(old: _Key, new: _Key) -> bool:
    (x0, y0, w0, h0), (x1, y1, w1, h1) = old.viewport, new.viewport
    common = max(min(x0 + w0, x1 + w1) - max(x0, x1), 0) * max(min(y0 + h0, y1 + h1) - max(y0, y1), 0)
    return old[:4] == new[:4] and common > _SAME_VIEW * (w0 * h0 + w1 * h1 - common)


class Views:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._states: dict[_Key, _State] = {}  # the least recently drawn first
        self._replaced: deque[_Key] = deque(maxlen=16)
        self._shared = PerDevice(Resources)
        self._draws = 0

    @contextmanager
    def frame(
        self, view: View, scene: Scene, kinds: Mapping[type[Node], type[Node]]
    ) -> Iterator[tuple[Frame, FrameCache]]:
        """The state is stored again only after a whole frame, so an exception discards it."""
        party = tuple(map(ref, scene.party.tokens)) if scene.party else ()
        key = _Key(view.device, view.framebuffer, view.pixel_ratio, scene.game_master, view.viewport, party)
        state = self._states.pop(key, None) or self._new_state(key)
        if kinds is not state.kinds:
            old, state.kinds = state.nodes, kinds
            state.nodes = {n: old[n] if type(old.get(n)) is use else use() for n, use in kinds.items()}
        view.scratch = state.scratch
        state.motion.update(view)
        yield Frame(view, scene, state.nodes, self._shared.get(view.device), state.motion), state.cache
        state.last_draw = self._draws = self._draws + 1
        self._states[key] = state
        if self._states[oldest := next(iter(self._states))].last_draw < self._draws - _UNUSED_DRAWS:
            del self._states[oldest]

    def _new_state(self, key: _Key) -> _State:
        """A new size or party takes over the old key's state. If the old key returns, each gets its own."""
        key.device.on_close[self] = partial(Views._forget, device=key.device)
        if key not in self._replaced:
            for old in [old for old in self._states if _is_resized(old, key)][-1:]:
                self._replaced.append(old)
                return self._states.pop(old)
        return _State(key.device)

    def _forget(self, device: Device) -> None:
        self._states = {key: state for key, state in self._states.items() if key.device is not device}
