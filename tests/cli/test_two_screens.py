"""The two programs that open a players' window, in real windows and with a real mouse and keyboard."""

import subprocess
import sys
import time

import numpy as np
import pytest
from maps import places, uvtt, write
from PIL import Image, ImageGrab
from screens import RATIOS, ROOT, XServer, needs_x

pytestmark = needs_x
SIZE = 1280, 480


class Desktop(XServer):
    """An X server of its own, on which each program's windows are put side by side."""

    program = None

    def start(self, *arguments):
        command = [sys.executable, *arguments]
        self.program = subprocess.Popen(command, cwd=ROOT, env=self.environment, stderr=subprocess.PIPE)

    def close(self):
        if self.program:
            self.program.terminate()
            self.program.communicate()

    def pixels(self, *points):
        return [round(each * self.ratio) for each in points]

    def do(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout.split()

    def wait_for(self, answer):
        deadline = time.monotonic() + 60
        while not (found := answer()):
            assert self.program.poll() is None, self.program.stderr.read().decode()
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return found

    def find(self, title):
        return self.do("search", "--onlyvisible", "--name", title)

    def place(self, title, left):
        (window,) = self.wait_for(lambda: self.find(title))
        self.do("windowsize", window, *self.pixels(640, 480), "windowmove", window, *self.pixels(left, 0))
        return window

    def press(self, window, key):
        self.do("mousemove", "--window", window, 5, 5, "windowfocus", "--sync", window, "key", key)

    def picture(self):
        """In points."""
        return np.asarray(ImageGrab.grab(xdisplay=self.display).resize(SIZE, Image.Resampling.BOX)).astype(
            int
        )


@pytest.fixture(params=RATIOS)
def desktop(request):
    with Desktop(SIZE, request.param) as desktop:
        yield desktop
        desktop.close()


def test_the_viewer_opens_and_closes_a_players_window(desktop, tmp_path):
    def is_red(x, y):
        return desktop.picture()[y, x, 0] > 150

    walls = [places((1, -1), (1, 1)), places((1, 2), (1, 4))]
    rooms = uvtt(line_of_sight=walls, portals=[{"bounds": places((1, 1), (1, 2))}])
    desktop.start(
        "-m", "arcade_primeperf", "view", write(tmp_path / "rooms.uvtt", rooms), "--size", "640x480"
    )
    master, beyond_the_door = desktop.place("rooms.uvtt", 0), (640 + 60, 210)
    desktop.wait_for(lambda: is_red(60, 210))
    desktop.press(master, "F12")  # the overlay would take a click

    desktop.press(master, "s")
    desktop.place("players", 640)
    desktop.wait_for(lambda: is_red(640 + 250, 100) and not is_red(*beyond_the_door))
    desktop.do("mousemove", *desktop.pixels(168, 240), "click", 1)
    desktop.wait_for(lambda: is_red(*beyond_the_door))
    desktop.do("mousemove", *desktop.pixels(168, 240), "click", 1)

    desktop.press(master, "s")
    desktop.wait_for(lambda: not desktop.find("players"))
    desktop.press(master, "s")
    desktop.place("players", 640)
    desktop.wait_for(lambda: is_red(640 + 250, 100) and not is_red(*beyond_the_door))
    assert desktop.picture()[210, 640 + 60, 0] > 20  # it is remembered


def test_the_example_shows_the_players_less(desktop):
    def shares():
        return [(half.max(axis=-1) > 20).mean() for half in np.hsplit(desktop.picture(), 2)]

    desktop.start("examples/game_master.py")
    desktop.wait_for(lambda: desktop.picture().any())  # pyglet loses events while it opens a window
    desktop.place("^Players", 640)
    master = desktop.place("^Game master", 0)
    desktop.wait_for(lambda: shares()[0] > 2 * shares()[1] > 0.01)
    before = shares()[1]
    desktop.do("mousemove", *desktop.pixels(320, 240), "click", "--repeat", 10, 4)
    desktop.press(master, "c")
    desktop.wait_for(lambda: shares()[1] > 2 * before)
