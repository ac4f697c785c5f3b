"""Makes images/demo.webp: `ARCADE_HEADLESS=1 python docs/make_demo_picture.py`."""

from pathlib import Path

import arcade

from demo_game.view import KeepView

window = arcade.Window(1920, 1080, antialiasing=False)
view = KeepView(window, seed=0, autoplay=False)
window.show_view(view)
fight, commander = view.fight, view.commander


def wait(seconds):
    for _ in range(round(seconds * 60)):
        view.on_update(1 / 60)


wait(1)
commander.choose(1)
commander.click(None, (1900, 660))
wait(0.72)
view.on_draw()
arcade.get_image().convert("RGB").save(Path(__file__).parent / "images" / "demo.webp", quality=78, method=6)
