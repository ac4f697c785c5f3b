"""Lets us see a window's events before the game does.

Pushing a handler is not enough: every view or UIManager that is shown later goes on top of it.
"""

from collections.abc import Callable
from typing import Any

import arcade

Filter = Callable[..., bool]


def before_events(window: arcade.Window) -> list[Filter]:
    """Functions of an event's name and arguments. One that returns True keeps the event from the game."""
    hooked: Any = window
    if not hasattr(hooked, "primeperf_before_events"):
        hooked.primeperf_before_events, dispatch = [], window.dispatch_event

        def dispatch_after_ours(*event: Any) -> Any:
            return any(take(*event) for take in tuple(hooked.primeperf_before_events)) or dispatch(*event)

        hooked.dispatch_event = dispatch_after_ours
    filters: list[Filter] = hooked.primeperf_before_events
    return filters
