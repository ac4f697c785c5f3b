"""A window with the keys installed and a game behind them, driven as a player would."""

import arcade
from pictures import GREY, read

import arcade_primeperf as pp


class Game(arcade.View):
    """It notes the events that reach it."""

    def __init__(self):
        super().__init__()
        self.events = []


def _noting(name):
    return lambda game, *_: game.events.append(name)


for _name in ("key_press", "mouse_press", "mouse_drag", "mouse_release", "mouse_scroll", "mouse_motion"):
    setattr(Game, f"on_{_name}", _noting(_name))


class Desk:
    def __init__(self, window):
        self.window, self.installed, self.game = window, pp.install(window), Game()
        window.show_view(self.game)  # after the install, so that the game's handlers are on top

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.window.hide_view()
        self.installed.remove()
        pp.overlay.close()

    def send(self, event, *args):
        self.window.dispatch_event(event, *args)
        self.window.dispatch_events()

    def press(self, symbol, modifiers=0):
        self.send("on_key_press", symbol, modifiers)

    def click(self, x, y):
        self.send("on_mouse_press", x, y, arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_release", x, y, arcade.MOUSE_BUTTON_LEFT, 0)

    def drag(self, start, end):
        self.send("on_mouse_press", *start, arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_drag", *end, 0, 0, arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_release", *end, arcade.MOUSE_BUTTON_LEFT, 0)

    def frame(self, *drawables):
        """The picture that the player would see. `pp.counters` has its cost."""
        self.window.clear(color=GREY)
        pp.counters.reset()
        for drawable in drawables:
            getattr(drawable, "draw", drawable)()
        self.window.flip()
        return read(self.window.ctx.screen)


def place_of(panel, name, across=0.5):
    """Where in the window the panel's control of this name is."""
    (control,) = (control for control in panel._form.controls if control.name == name)
    scale = panel.rect.width / panel._form.root.width
    x = control.left + across * control.width
    return round(panel.rect.left + x * scale), round(panel.rect.bottom + control.center_y * scale)
