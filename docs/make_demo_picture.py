"""Makes the demo's two pictures: `ARCADE_HEADLESS=1 python docs/make_demo_picture.py`."""

from pathlib import Path

import arcade
from PIL import Image

import arcade_primeperf as pp
from demo_game import app

FOLDER, SIZE, GAP = Path(__file__).parent / "images", (1280, 720), 12

window = arcade.Window(*SIZE, antialiasing=False)
window.show_view(view := app.start(window, seed=0, autoplay=False))


def play(frames, seconds=1 / 60, is_drawn=False):
    for _ in range(frames):
        view.on_update(seconds)
        if is_drawn:
            view.on_draw()
            window.flip()
            window.ctx.finish()


def picture(switches_are_on):
    """The overlay's figures are those of these frames."""
    pp.settings.set_all(switches_are_on)
    pp.overlay.close()
    play(5, 1 / 6000, is_drawn=True)
    pp.overlay.open()
    play(40, 1 / 6000, is_drawn=True)  # so slowly that both pictures show one moment
    return arcade.get_image().convert("RGB")


play(60)
view.commander.choose(1)
view.commander.click(None, (1900, 660))
play(43)
pp.overlay.close()
play(1, is_drawn=True)
arcade.get_image().convert("RGB").save(FOLDER / "demo.webp", quality=80, method=6)

pair = Image.new("RGB", (2 * SIZE[0] + GAP, SIZE[1]), "white")
for place, switches_are_on in enumerate((False, True)):
    pair.paste(picture(switches_are_on), (place * (SIZE[0] + GAP), 0))
pair.save(FOLDER / "demo-off-and-on.webp", quality=80, method=6)
