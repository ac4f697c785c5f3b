"""Shows a map file."""

from pathlib import Path

import arcade


def start(window: arcade.Window, path: Path) -> arcade.View:
    raise NotImplementedError
