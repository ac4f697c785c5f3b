"""A map file, with fog of war and the standard mouse handling. Drag the hero, and click the doors.

python examples/loaded_map.py [MAP]
"""

import sys
from pathlib import Path

import arcade

import arcade_primeperf as pp

ASSETS = Path(__file__).parent.parent / "assets"


class Explorer(arcade.View):
    def __init__(self, path):
        super().__init__()
        self.table, self.camera = pp.load_map(path), arcade.Camera2D()
        self.table.game_master = False

        left, bottom, right, top = self.table.extent()
        cell = self.table.grid.size if self.table.grid else 100
        hero = pp.Token(ASSETS / "creatures" / "ranger.png", name="Tamsin", ring=(70, 170, 255))
        hero.size = cell, cell
        hero.position = (left + right + cell) / 2, (bottom + top - 3 * cell) / 2
        hero.bars["hp"] = pp.Bar(12, 15)
        hero.light = pp.Light(bright=2 * cell, dim=4 * cell, color=(255, 190, 110), animation="torch")
        self.table.tokens.append(hero)
        self.table.party = [hero]
        x, y = hero.position
        self.first_view = x - 8 * cell, y - 6 * cell, x + 8 * cell, y + 6 * cell

    def on_show_view(self):
        self.controls = pp.Controls(self.table, self.camera)
        self.controls.camera_controller.fit(self.first_view)

    def on_hide_view(self):
        self.controls.remove()

    def on_update(self, delta_time):
        self.table.update(delta_time)

    def on_draw(self):
        self.clear()
        self.camera.use()
        self.table.draw()


window = arcade.Window(1280, 720, "A loaded map", resizable=True)
window.show_view(Explorer(sys.argv[1] if len(sys.argv) > 1 else ASSETS / "keep.dd2vtt"))
arcade.run()
