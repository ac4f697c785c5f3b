"""Lights alone, over a scene that arcade draws. The mouse carries a torch."""

import arcade

import arcade_primeperf as pp


class Night(arcade.View):
    def __init__(self):
        super().__init__()
        self.scene, walls = arcade.SpriteList(), pp.WallList()
        for x in range(32, 960, 64):
            for y in range(32, 576, 64):
                self.scene.append(arcade.Sprite(":resources:images/topdown_tanks/tileSand1.png", 1, x, y))
        for x, y in ((330, 340), (480, 170), (640, 330)):
            self.scene.append(arcade.Sprite(":resources:images/tiles/boxCrate_double.png", 0.5, x, y))
            corners = [(x - 32, y - 32), (x + 32, y - 32), (x + 32, y + 32), (x - 32, y + 32)]
            # Light passes one terrain wall and stops at the next, so a crate is lit and casts a shadow.
            walls.extend(pp.Wall(corners[side - 1], corners[side], "terrain") for side in range(4))

        self.torch = pp.Light(480, 290, bright=160, dim=340, color=(255, 170, 80), animation="torch")
        self.lights = pp.LightList(walls=walls)
        self.lights.darkness = 0.9
        self.lights.append(self.torch)
        self.lights.append(pp.Light(140, 140, bright=80, dim=200, color=(90, 170, 255), animation="fog"))
        self.lights.append(pp.Light(830, 420, bright=80, dim=200, color=(220, 120, 255), animation="fairy"))

    def on_mouse_motion(self, x, y, dx, dy):
        self.torch.position = x, y

    def on_update(self, delta_time):
        self.lights.update(delta_time)

    def on_draw(self):
        self.clear()
        self.scene.draw()
        self.lights.draw()


window = arcade.Window(960, 540, "Lights")
window.show_view(Night())
arcade.run()
