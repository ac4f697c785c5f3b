"""Makes the picture in overlay.md: `ARCADE_HEADLESS=1 python docs/make_panel_picture.py`."""

from pathlib import Path

import arcade

import arcade_primeperf as pp
from demo_game.keep import garrisoned_keep

window = arcade.Window(1100, 622, visible=False, antialiasing=False)
table = garrisoned_keep()
table.darkness, table.walls.visible = 0.3, False
pp.settings.flat_panels = False
pp.install(window).panel.open()
arcade.Camera2D(position=(1250, 900), zoom=0.6).use()
window.clear()
table.draw()
window.flip()
arcade.get_image().convert("RGB").save(Path(__file__).parent / "images" / "settings-panel.webp", quality=88)
