"""A table's marks, of which players are shown only what lies on ground that they see."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import groupby

import arcade
import numpy as np

from .._compat.sprites import custom_program, stock_arrays
from ..geometry.arrays import Array, area, intersection, rotated_boxes
from .compositor.damage import Damage
from .gl.view import View
from .layer import Layer, Layers, draw_layers, is_seen_whole
from .node import OVER_LIGHT, Drawable, Frame
from .players import Players


class Marks(Layers):
    name, plane = "marks", OVER_LIGHT

    def prepare(self, frame: Frame) -> bool:
        is_active = super().prepare(frame)
        frame.fits_planes &= all(isinstance(each, Layer) and each._is_fixed for each in self._layers)
        return is_active

    def _sight(self, layer: Layer, players: Players) -> object:
        return players.ground.version if players.ground and _is_cut(layer) else layer._state_for(players)

    def draw(self, frame: Frame) -> None:
        view = frame.view
        ground = view.players and view.players.ground
        needed = (mark for mark in self._layers if _is_needed(view, mark))
        for is_cut, group in groupby(needed, lambda mark: bool(ground) and _is_cut(mark)):
            marks = list(group)
            with (
                ground.cut(view, _rectangles(view, marks), view.players.sight_box())
                if is_cut
                else nullcontext()
            ):
                draw_layers(view, marks)


def _is_cut(mark: Drawable) -> bool:
    """Whether the table must cut it to the party's sight."""
    is_ours_to_cut = mark._is_cut_by_table if isinstance(mark, Layer) else not is_seen_whole(mark)
    return is_ours_to_cut and getattr(mark, "needs_sight", True)


def _is_needed(view: View, mark: Drawable) -> bool:
    box = isinstance(mark, Layer) and mark.bounding_box(view)
    return (
        not box
        or area(intersection(intersection(view.dirty_bounds(), view.scissor), view.pixel_rect(box))) > 0
    )


def _rectangles(view: View, marks: Sequence[Drawable]) -> Array:
    """The pixels that these may draw on."""
    reach = Damage(view)
    for mark in marks:
        reach.add("marks", _boxes(view, mark))
    return view.rectangles() if reach.is_everywhere else reach.cells().rectangles()


def _boxes(view: View, mark: Drawable) -> Array | None:
    """World boxes that hold all that it draws, if that can be known."""
    if isinstance(mark, Layer):
        box = mark.bounding_box(view)
        return np.array([box], float) if box else None
    if not (isinstance(mark, arcade.SpriteList) and type(mark).draw is arcade.SpriteList.draw):
        return None
    if custom_program(mark) or not view.is_flat:
        return None
    (poses, sizes, _), slots = stock_arrays(mark), list(mark.sprite_slot.values())
    return rotated_boxes(np.reshape(poses, (-1, 4))[slots], np.reshape(sizes, (-1, 2))[slots])
