"""How a view's camera has been moving."""

from ..gl.view import View

_FRAMES_TO_SETTLE = 3  # a mouse may report less often than frames are drawn
_MOST_DRIFT = 1 / 256  # pixels; a shift that is whole to within this changes no colour by a level


def whole_pixels(x: float, y: float) -> tuple[int, int] | None:
    shift = round(x), round(y)
    return shift if max(abs(x - shift[0]), abs(y - shift[1])) < _MOST_DRIFT else None


class CameraMotion:
    """Attributes:
    has_moved: Whether the camera differs from the last frame's.
    shift: The whole pixels by which the world moved on screen, or None if it moved in another way.
    is_sliding: Whether it keeps moving by other than whole pixels, so that a cache may be resampled.
    has_settled: True in one frame, shortly after its last move.
    """

    def __init__(self) -> None:
        self._camera: tuple[tuple[float, ...], ...] = (), (), ()
        self._origin = 0.0, 0.0  # the pixel at which the caches have the world's origin
        self._still_frames = self._frames_since_slide = _FRAMES_TO_SETTLE + 1
        self.shift: tuple[int, int] | None = None
        self.has_moved = self.is_sliding = self.has_settled = False

    def update(self, view: View) -> None:
        old, new = self._camera, (view.matrix, view.viewport, view.scissor)
        self._camera, self.has_moved, self.shift = new, old != new, (0, 0)
        self._still_frames = 0 if self.has_moved else self._still_frames + 1
        self._frames_since_slide += 1
        self.has_settled = self._still_frames == _FRAMES_TO_SETTLE
        self.is_sliding &= not self.has_settled
        if not self.has_moved:
            return
        matrix, (x, y) = view.matrix, self._origin
        origin = matrix[12] * view.size[0] / 2, matrix[13] * view.size[1] / 2
        is_translated = view.is_flat and old[0][:12] == matrix[:12] and old[1:] == new[1:]
        self.shift = whole_pixels(origin[0] - x, origin[1] - y) if is_translated else None
        if self.shift:
            self._origin = x + self.shift[0], y + self.shift[1]
        else:
            self.is_sliding |= self._frames_since_slide <= _FRAMES_TO_SETTLE
            self._origin = origin
            if old[0]:  # the first frame is no move
                self._frames_since_slide = 0
