"""An offscreen stand-in for the window, where software GL draws textured rectangles three times as fast.

Nodes that draw such rectangles open it, and any other node closes it. Each change is one blit.
"""

from ..gl.snapshot import Snapshot
from ..gl.view import View


def can_use_canvas(view: View) -> bool:
    is_plain_window = view.is_window and not (view.is_multisampled or view.tests_depth)
    return view.device.is_software and is_plain_window


class Canvas:
    def __init__(self, screen: View) -> None:
        self._screen, self._snapshot = screen, screen.scratch(Snapshot)
        self._rectangle = screen.dirty_bounds()
        self._view: View | None = None

    @property
    def is_open(self) -> bool:
        return self._view is not None

    def open(self, is_overwritten: bool = False) -> View:
        """With `is_overwritten`, it need not start with what is on the screen."""
        if self._view is None:
            if not is_overwritten:
                self._snapshot.save(self._screen, [self._rectangle])
            self._view = self._snapshot.view(self._screen)
            self._view.dirty, self._view.scissor = self._screen.dirty, self._screen.scissor
            self._view.bind()
        return self._view

    def close(self) -> View:
        if self._view:
            self._view = None
            self._snapshot.restore(self._screen, self._rectangle)
        return self._screen
