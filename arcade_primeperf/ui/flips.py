"""Runs our drawing after the game's, just before a window shows its frame.

No event comes at that moment, and a view's `on_draw` may run before or after any handler of ours.
"""

from collections.abc import Callable
from typing import Any

import arcade


def before_flip(window: arcade.Window) -> list[Callable[[], None]]:
    """The functions that this window calls. Change the list to change them."""
    hooked: Any = window
    if not hasattr(hooked, "primeperf_before_flip"):
        hooked.primeperf_before_flip, flip = [], window.flip

        def flip_after_ours() -> None:
            for call in tuple(hooked.primeperf_before_flip):
                call()
            flip()

        hooked.flip = flip_after_ours
    calls: list[Callable[[], None]] = hooked.primeperf_before_flip
    return calls
