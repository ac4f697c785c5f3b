"""An ordinary arcade game, before and after the swap. Collect the coins with the mouse.

python examples/swap.py            # after: with this library's lists
python examples/swap.py --before   # before: with arcade's own
"""

import random
import sys

import arcade

import arcade_primeperf as pp

# The whole swap is these two names.
BEFORE = "--before" in sys.argv
Ground = arcade.SpriteList if BEFORE else pp.TileList
Things = arcade.SpriteList if BEFORE else pp.TokenList


class Coins(arcade.View):
    def __init__(self):
        super().__init__()
        self.ground, self.coins, self.players = Ground(), Things(), Things()
        for x in range(64, self.window.width + 64, 128):
            for y in range(64, self.window.height + 64, 128):
                self.ground.append(arcade.Sprite(":resources:images/topdown_tanks/tileGrass1.png", 2, x, y))
        dice = random.Random(1)
        for _ in range(200):
            x, y = dice.randrange(self.window.width), dice.randrange(self.window.height)
            self.coins.append(arcade.Sprite(":resources:images/items/coinGold.png", 0.5, x, y))
        self.player = arcade.Sprite(":resources:images/animated_characters/robot/robot_idle.png", 1, 200, 200)
        self.players.append(self.player)

    def on_mouse_motion(self, x, y, dx, dy):
        self.player.position = x, y

    def on_update(self, delta_time):
        for coin in arcade.check_for_collision_with_list(self.player, self.coins):
            coin.remove_from_sprite_lists()

    def on_draw(self):
        self.clear()
        self.ground.draw()
        self.coins.draw()
        self.players.draw()


window = arcade.Window(960, 540, "Coins")
window.show_view(Coins())
arcade.run()
