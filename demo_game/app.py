"""Starts the demo."""

import arcade

import arcade_primeperf as pp

from .view import KeepView

_WARM_UP_FRAMES = 14


def start(window: arcade.Window, *, seed: int, autoplay: bool, game_master: bool = False) -> arcade.View:
    """The view for the command to show."""
    _warm_up(window)
    return KeepView(window, seed=seed, autoplay=autoplay, game_master=game_master)


def _warm_up(window: arcade.Window) -> None:
    """A driver compiles a shader when it is first drawn with, which would stall a frame of the game.

    So a spare game plays its opening now, unseen, with every switch off and then on.
    """
    chosen, view = pp.settings.switches(), KeepView(window, seed=0, autoplay=True)
    view.on_show_view()
    view.table.lights.append(pp.Light(*view.stage.actor.middle(), dim=300, cone=60, color=(255, 90, 0)))
    zoom = view.camera.zoom
    for frame in range(_WARM_UP_FRAMES):
        view.camera.zoom = zoom / 3 if frame < 2 else zoom  # far enough out to take in every light
        pp.settings.set_all(frame not in (0, 2))
        pp.settings.bar_cache = 2 < frame < _WARM_UP_FRAMES - 2
        view.on_update(0.1)
        view.on_draw()
        pp.draw_panel(arcade.LBWH(0, 0, 20, 20))
    view.on_hide_view()
    for name, on in chosen.items():
        setattr(pp.settings, name, on)
