"""Runs a Markdown page's Python blocks, in order and in one namespace. Its argument is the page."""

import re
import sys
import textwrap
from pathlib import Path

import arcade

import arcade_primeperf as pp

BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def draw_a_few_frames(view=None):
    window = arcade.get_window()
    if view is not None:
        window.show_view(view)
    for _ in range(3):
        window.switch_to()
        window.dispatch_events()
        window.dispatch_event("on_update", 1 / 60)
        window.dispatch_event("on_draw")
        window.dispatch_events()
        window.flip()


def run(page):
    arcade.run = draw_a_few_frames
    namespace = {"__name__": "__main__", "arcade": arcade, "pp": pp}
    namespace["window"] = arcade.Window(640, 480, visible=False, antialiasing=False)
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        lines_above = "\n" * text.count("\n", 0, block.start(2))  # so that a traceback shows the page's line
        exec(compile(lines_above + textwrap.dedent(block[2]), page, "exec"), namespace)
        error = arcade.get_window().ctx.error
        assert error is None, f"{error} in the block at line {len(lines_above)}"


if __name__ == "__main__":
    run(Path(sys.argv[1]))
