"""What arcade's cameras keep to themselves."""

import arcade


def window_of(camera: arcade.Camera2D) -> arcade.Window:
    """The one that it was made for, which need not be the current one."""
    return camera._window
