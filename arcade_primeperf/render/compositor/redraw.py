"""Chooses how to draw a frame's dirty cells: directly, on the canvas, or from the cached planes."""

from collections.abc import Sequence

from ...settings import settings
from ..node import Frame, Node
from .canvas import Canvas, can_use_canvas
from .damage import Damage
from .motion import Streak
from .planes import Planes

_LEAST_FOR_CANVAS = 0.15  # of the view; to shade less costs less than the canvas's blits


class Redraw:
    def __init__(self) -> None:
        self._large_redraws = Streak()
        self._planes: Planes | None = None

    @property
    def uses_planes(self) -> bool:
        return self._planes is not None

    def draw(self, frame: Frame, nodes: Sequence[Node], share: float, damage: Damage | None) -> bool:
        """Draw this share of the view. Returns whether the result may be inexact.

        `damage` is that of the nodes which have a plane, or None if they were not asked.
        """
        # One large redraw is drawn directly, since the ground cache would first have to be filled. So are
        # edits in the players' view, since unseen ones must not change how a pixel is rounded.
        may_cache = frame.is_in_motion or frame.scene.game_master or frame.has_game_drawing
        may_cache &= not frame.magnifies_rounding
        is_large = share > _LEAST_FOR_CANVAS and may_cache and settings.retained_layers
        uses_canvas = self._large_redraws.update(is_large) and is_large and can_use_canvas(frame.view)
        is_inexact = uses_canvas and frame.is_in_motion
        frame.canvas = Canvas(frame.view) if uses_canvas else None
        if is_inexact and damage and frame.is_deferred and frame.fits_planes and not frame.motion.is_recent:
            self._planes = self._planes or Planes(frame.view.device)
            self._planes.draw(frame, nodes, damage)
        else:
            self._planes = None
            frame.draw(nodes if share else ())
        frame.close_canvas()
        frame.canvas = None
        return is_inexact
