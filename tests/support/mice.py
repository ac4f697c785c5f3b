"""A mouse in a window."""

from itertools import pairwise

import arcade
from pyglet.event import EventDispatcher

LEFT, RIGHT = arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT


class Mouse:
    def __init__(self, window):
        self.window = window

    def send(self, *event):
        EventDispatcher.dispatch_event(self.window, *event)  # past pyglet's queue

    def click(self, x, y, button=LEFT, modifiers=0):
        self.drag((x, y), button=button, modifiers=modifiers)

    def drag(self, *points, button=LEFT, modifiers=0, release=True):
        self.send("on_mouse_press", *points[0], button, modifiers)
        for (x0, y0), (x, y) in pairwise(points):
            self.send("on_mouse_drag", x, y, x - x0, y - y0, button, modifiers)
        if release:
            self.send("on_mouse_release", *points[-1], button, modifiers)
