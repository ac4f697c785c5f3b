"""One window's GPU, and what is made once for it."""

from __future__ import annotations

import ctypes
import gc
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import arcade

from ..._compat import attached
from ..._compat.contexts import follow_windows, switched_to
from ..._compat.opengl import gl
from ..._compat.window import before_close, before_flip
from ...scene.changes import ChangeLog, F

T = TypeVar("T")
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader")
_ANSWER = (ctypes.c_int * 4)()

follow_windows()


def integer(name: int) -> int:
    """GL's own state. Arcade's copy is not enough: pyglet changes state behind its back."""
    gl.glGetIntegerv(name, _ANSWER)
    value: int = _ANSWER[0]
    return value


def integers(name: int, count: int = 4) -> list[int]:
    gl.glGetIntegerv(name, _ANSWER)
    return _ANSWER[:count]


class UnsupportedDriver(RuntimeError):
    """The window's OpenGL cannot run our shaders."""


def check_driver(ctx: Any) -> None:
    if ctx.gl_api != "opengl" or ctx.gl_version < (3, 3):
        found = "{} {}.{}".format("OpenGL" if ctx.gl_api == "opengl" else "OpenGL ES", *ctx.gl_version)
        raise UnsupportedDriver(
            f"arcade_primeperf needs desktop OpenGL 3.3 or later, and this window has {found}."
        )


class Resources:
    """GPU objects that are made on first use, and freed together."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._made: dict[tuple[Any, ...], Any] = {}

    def __call__(self, make: Callable[..., T], *args: Any) -> T:
        """The one `make(device, *args)`."""
        made: T | None = self._made.get(key := (make, *args))
        if made is None:
            made = self._made[key] = make(self._device, *args)
        return made


class PerDevice(Generic[T]):
    """One `make(device)` for each window, until it closes."""

    def __init__(self, make: Callable[[Device], T]) -> None:
        self._make = make
        self._made: dict[Device, T] = {}

    def get(self, device: Device) -> T:
        if device not in self._made:
            self._made[device] = self._make(device)
            device.on_close[self] = lambda made: made._made.pop(device)
        return self._made[device]


class Device:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        check_driver(ctx)
        self.ctx = ctx
        self.renderer: str = ctx.info.RENDERER
        self.is_software = any(name in self.renderer.lower() for name in _SOFTWARE)
        self.largest_texture: int = ctx.info.MAX_TEXTURE_SIZE
        self.window_framebuffer = 0  # its GL name; see stand_in.py
        self.shared = Resources(self)
        self.exposures = 0  # a window's covered pixels are undefined, so what was read from it expires
        # Each is called with its key, before the window closes.
        self.on_close: WeakKeyDictionary[Any, Callable[[Any], object]] = WeakKeyDictionary()
        ctx.window.push_handlers(on_expose=self._exposed, on_move=self._exposed)
        self._flipped_size = ctx.window.get_framebuffer_size()
        before_flip(ctx.window).append(self._flip)
        before_close(ctx.window).append(self._close)

    @staticmethod
    def current() -> Device:
        ctx = arcade.get_window().ctx
        return attached(ctx, "device", lambda: Device(ctx))

    @property
    def is_current(self) -> bool:
        with suppress(RuntimeError):  # no window
            return arcade.get_window().ctx is self.ctx
        return False

    def sync(self, log: ChangeLog, kind: Callable[[Device], F]) -> F:
        """Catch up the renderer of a list in this window, and return it."""
        if log not in self.on_close:
            self.on_close[log] = lambda log: log.drop_followers(self)
        return log.sync(kind, self)

    def start_rendering(self) -> None:
        """Software GL's threads idle until a flush, when they could work beside Python. A GPU needs none."""
        if self.is_software:
            gl.glFlush()

    def _exposed(self, *_: int) -> None:
        self.exposures += 1

    def _flip(self) -> None:
        """A driver may resize its back buffer only at the flip, and so cut short the frame before it."""
        size, self._flipped_size = self._flipped_size, self.ctx.window.get_framebuffer_size()
        self.exposures += size != self._flipped_size

    def _close(self) -> None:
        """Windows share their textures, buffers and programs, so closing one would free none of them."""
        if self.ctx.window.closed:
            return
        with switched_to(self.ctx.window):
            for key, call in list(self.on_close.items()):
                call(key)
            self.on_close.clear()
            self.shared = Resources(self)
            gc.collect()
            self.ctx.gc()
