"""One table on two screens: the game master's laptop, and a TV for the players.

python examples/game_master.py [MAP]

Drag tokens and click doors in either window. In the game master's, H hides or shows the selected tokens,
C shows the players the same part of the map, and a drag with Alt reveals ground (with Shift too, hides it).
"""

import sys
from pathlib import Path

import arcade

import arcade_primeperf as pp

ASSETS = Path(__file__).parent.parent / "assets"


def set_table(path):
    table = pp.load_map(path)
    left, bottom, right, top = table.extent()
    cell = table.grid.size if table.grid else 100

    def add(art, column, row, **fields):
        token = pp.Token(ASSETS / "creatures" / f"{art}.png", bars={"hp": pp.Bar(12, 15)}, **fields)
        token.size = cell, cell
        token.position = (left + right) / 2 + column * cell, (bottom + top) / 2 + row * cell
        table.tokens.append(token)
        return token

    torch = pp.Light(bright=2 * cell, dim=4 * cell, color=(255, 190, 110), animation="torch")
    table.party = [add("ranger", 0.5, -1.5, name="Tamsin", ring=(70, 170, 255), light=torch)]
    add("wizard", 2.5, -0.5, name="Doppelganger", ring=(225, 65, 55), private_name=True, private_bars=True)
    add("goblin", -1.5, -0.5, name="Lurker", ring=(225, 65, 55), hidden=True)
    return table


class Screen(arcade.View):
    """A window's own camera and mouse, on the table that both share."""

    def __init__(self, window, table, viewpoint):
        super().__init__(window)
        self.table, self.viewpoint = table, viewpoint
        self.camera = arcade.Camera2D(window=window)
        self.controls = pp.Controls(table, self.camera, window, viewpoint=viewpoint)
        self.controls.camera_controller.fit(table.extent())
        window.show_view(self)

    def on_draw(self):
        self.clear()
        self.camera.use()
        self.table.draw(self.viewpoint)


class MasterScreen(Screen):
    def __init__(self, window, players):
        super().__init__(window, players.table, pp.Viewpoint(game_master=True))
        self.players = players

    def on_update(self, delta_time):
        self.table.update(delta_time)  # in one window only, or time would run twice as fast

    def on_key_press(self, symbol, modifiers):
        if symbol == arcade.key.H:
            for token in self.controls.selected:
                token.hidden = not token.hidden
        elif symbol == arcade.key.C and not self.players.window.closed:
            self.players.controls.camera_controller.fit((*self.camera.bottom_left, *self.camera.top_right))

    def on_close(self):
        arcade.exit()


tv = arcade.Window(1280, 720, "Players", resizable=True, antialiasing=False)
laptop = arcade.Window(1280, 720, "Game master", resizable=True, antialiasing=False)
table = set_table(sys.argv[1] if len(sys.argv) > 1 else ASSETS / "keep.dd2vtt")
MasterScreen(laptop, Screen(tv, table, pp.Viewpoint(game_master=False)))
arcade.run()
