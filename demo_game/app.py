"""Starts the demo."""

import arcade

from .view import KeepView


def start(window: arcade.Window, *, seed: int, autoplay: bool, game_master: bool = False) -> arcade.View:
    """The view for the command to show."""
    return KeepView(window, seed=seed, autoplay=autoplay, game_master=game_master)
