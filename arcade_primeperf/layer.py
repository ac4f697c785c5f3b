"""Things that a table draws besides its lists: backdrops, weather, marks and overlays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Protocol

from . import checks
from .gpu.state import active_view
from .gpu.timers import profiler
from .gpu.view import Box, View
from .objects.fields import Field


class Drawable(Protocol):
    """A game's own, such as a SpriteList. Nothing tells us when it changes, so it is drawn every frame."""

    def draw(self) -> object: ...


class Layer:
    """It says when and where it changes, so that a table can keep the rest of its picture."""

    row = "Layers"  # in the overlay; neighbours of one row are rendered together
    visible = Field(checks.flag)

    def __init__(self, visible: bool = True) -> None:
        self.revision = 0
        self.visible = visible

    def edited(self) -> None:
        self.revision += 1

    @property
    def is_shown(self) -> bool:
        return self.visible

    def box(self, view: View) -> Box | None:
        """Round all that it draws in this view, in world units. None is everywhere."""
        return None

    def update(self, delta_time: float = 1 / 60) -> None:
        """Advance it. One that moves calls `edited`."""

    def draw(self) -> None:
        """Draw into the active framebuffer, under the active camera."""
        with active_view() as view:
            if not view.is_empty:
                render_layers(view, [self])

    def render(self, view: View) -> None:
        raise NotImplementedError

    def render_stack(self, view: View, stack: Sequence[Layer]) -> None:
        """Render the neighbours that this one leads. A kind that can share work among them overrides it."""
        for layer in stack:
            layer.render(view)


def shown(layers: Iterable[Drawable]) -> list[Drawable]:
    return [layer for layer in layers if not isinstance(layer, Layer) or layer.is_shown]


def render_layers(view: View, layers: Iterable[Drawable]) -> None:
    for row, group in groupby(shown(layers), lambda layer: layer.row if isinstance(layer, Layer) else None):
        stack = list(group)
        with profiler.section(row or "Game's layers"):
            if ours := [layer for layer in stack if isinstance(layer, Layer)]:
                ours[0].render_stack(view, ours)
            else:
                with view.lent():
                    for layer in stack:
                        layer.draw()
