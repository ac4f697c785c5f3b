"""Taking a window's events."""

from functools import partial

import arcade

from .. import checks
from ..scene.fields import Field


class Listener(checks.Strict):
    """Hears each event that it has an `on_` method for, from the moment it is made until `remove`."""

    events: tuple[str, ...] = ()
    window = Field(checks.instance(arcade.Window))

    def __init__(self, window: arcade.Window) -> None:
        self.window = window
        # Pyglet holds methods weakly, which would silence a listener that the game keeps no name for.
        self._handlers = {event: partial(getattr(self, event)) for event in self.events}
        self.window.push_handlers(**self._handlers)

    def remove(self) -> None:
        """Stop listening."""
        self.window.remove_handlers(**self._handlers)
        self._handlers.clear()  # they refer to this, and so would keep its table alive
