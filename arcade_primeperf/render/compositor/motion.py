"""How a view's camera has been moving."""

from ..gl.view import View

_FRAMES_TO_SETTLE = 3  # a mouse may report less often than frames are drawn
_MOST_DRIFT = 1 / 256  # pixels; a shift that is whole to within this changes no colour by a level


def whole_pixels(x: float, y: float) -> tuple[int, int] | None:
    shift = round(x), round(y)
    return shift if max(abs(x - shift[0]), abs(y - shift[1])) < _MOST_DRIFT else None


class Streak:
    """An event that keeps happening: from its third time until it is absent for `patience` frames."""

    def __init__(self, patience: int = _FRAMES_TO_SETTLE) -> None:
        self._patience = self._frames_since = patience
        self._times = 0

    @property
    def is_recent(self) -> bool:
        return self._frames_since < self._patience

    def update(self, has_happened: bool) -> bool:
        """Returns whether it is running."""
        self._frames_since = 0 if has_happened else self._frames_since + 1
        self._times = self._times + has_happened if self.is_recent else 0
        return self._times >= 3


class CameraMotion:
    """One view's camera, against its last frame's.

    Attributes:
        has_moved: Whether it differs.
        shift: The whole pixels by which the world moved on screen, or None if it moved in another way.
        is_sliding: Whether it keeps moving by other than whole pixels, so that a cache may be resampled.
        is_recent: Whether it has moved in the last few frames.
        has_settled: True in the first frame after those.
    """

    def __init__(self) -> None:
        self._camera: tuple[tuple[float, ...], ...] = (), (), ()
        self._origin = 0.0, 0.0  # the pixel at which the caches have the world's origin
        self._still_frames, self._slides = 0, Streak()
        self.shift: tuple[int, int] | None = None
        self.has_moved = self.is_recent = self.is_sliding = self.has_settled = False

    def update(self, view: View) -> None:
        old, new = self._camera, (view.matrix, view.viewport, view.scissor)
        self._camera, self.has_moved, self.shift = new, old != new, (0, 0)
        if self.has_moved:
            matrix, (x, y) = view.matrix, self._origin
            origin = matrix[12] * view.size[0] / 2, matrix[13] * view.size[1] / 2
            is_translated = view.is_flat and old[0][:12] == matrix[:12] and old[1:] == new[1:]
            shift = self.shift = whole_pixels(origin[0] - x, origin[1] - y) if is_translated else None
            self._origin = (x + shift[0], y + shift[1]) if shift else origin
        self._still_frames = 0 if self.has_moved else self._still_frames + 1
        self.has_settled = self._still_frames == _FRAMES_TO_SETTLE
        self.is_recent = self._still_frames < _FRAMES_TO_SETTLE
        self.is_sliding |= self._slides.update(self.shift is None and old[1:] == new[1:])
        self.is_sliding &= not self.has_settled
