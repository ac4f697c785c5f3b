"""One window's GPU, and what is made once for it."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar
from weakref import WeakSet

import arcade

from .opengl import gl

T = TypeVar("T")
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader")


def integers(name: int, count: int = 1) -> list[int]:
    """GL's own state. Arcade's copy is not enough: pyglet changes state behind its back."""
    values = (ctypes.c_int * count)()
    gl.glGetIntegerv(name, values)
    return list(values)


class Keeper(Protocol):
    def keep(self) -> None:
        """Read back what exists only on the GPU, which is about to go."""


class Device:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.ctx = ctx
        self.renderer: str = ctx.info.RENDERER
        self.is_software = any(name in self.renderer.lower() for name in _SOFTWARE)
        self.largest_texture: int = ctx.info.MAX_TEXTURE_SIZE
        self.exposures = 0  # a window's covered pixels may be rubbish, so what was read from it expires
        ctx.window.push_handlers(on_expose=self._exposed, on_move=self._exposed)
        self.keepers: WeakSet[Keeper] = WeakSet()
        window: Any = ctx.window
        close = window.close

        def close_after_keeping() -> None:
            for keeper in list(self.keepers):
                window.switch_to()
                keeper.keep()
            self.keepers.clear()
            close()

        window.close = close_after_keeping  # no event comes when a game closes its window itself
        self._shared: dict[tuple[Any, ...], Any] = {}

    def _exposed(self, *_: int) -> None:
        self.exposures += 1

    @staticmethod
    def current() -> Device:
        ctx: Any = arcade.get_window().ctx
        if not hasattr(ctx, "primeperf_device"):
            ctx.primeperf_device = Device(ctx)  # kept on the context, so that it goes when the window does
        device: Device = ctx.primeperf_device
        return device

    def shared(self, make: Callable[..., T], *args: Any) -> T:
        """The one `make(device, *args)` of this window."""
        key = (make, *args)
        if key not in self._shared:
            self._shared[key] = make(self, *args)
        made: T = self._shared[key]
        return made

    @property
    def is_current(self) -> bool:
        with suppress(RuntimeError):  # no window
            return arcade.get_window().ctx is self.ctx
        return False

    def start_rendering(self) -> None:
        """Software GL's threads idle until a flush, when they could work beside Python. A GPU needs none."""
        if self.is_software:
            gl.glFlush()


class Renderers:
    """GPU-side helpers, made on first use and again if the window is another one."""

    def __init__(self) -> None:
        self._device: Device | None = None
        self._made: dict[Any, Any] = {}

    def get(self, make: Callable[[Device], T], device: Device) -> T:
        if device is not self._device:
            self._device, self._made = device, {}
        if make not in self._made:
            self._made[make] = make(device)
        made: T = self._made[make]
        return made
