"""Makes the pictures in ambience.md: `ARCADE_HEADLESS=1 python docs/make_ambience_pictures.py`."""

from pathlib import Path

import arcade
import numpy as np
from PIL import Image

import arcade_primeperf as pp

HERE = Path(__file__).parent
SIZE = 900, 560


def sprite_of(image: Image.Image, scale: float = 1) -> arcade.Sprite:
    texture = arcade.Texture(image.convert("RGBA"), hit_box_algorithm=arcade.hitbox.algo_bounding_box)
    return arcade.Sprite(texture, scale, image.width * scale / 2, image.height * scale / 2)


def continents(size: int = 1400) -> Image.Image:
    """A world to put weather on: noise, coloured by height and shaded by slope."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(size) * size] * 2))
    spectrum = np.fft.fft2(np.random.default_rng(5).normal(size=(size, size))) / (frequency**2 + 9) ** 1.05
    height = np.fft.ifft2(spectrum).real
    height = (height - height.mean()) / height.std()
    stops = {
        -1.5: (10, 36, 78),
        -0.1: (20, 72, 122),
        0.15: (52, 134, 160),
        0.18: (176, 170, 118),
        0.3: (78, 122, 62),
        1.1: (46, 88, 52),
        1.8: (128, 112, 82),
        2.6: (200, 196, 190),
    }
    colors = np.dstack(
        [np.interp(height, list(stops), channel) for channel in zip(*stops.values(), strict=True)]
    )
    relief = 1 + 3 * sum(np.gradient(np.maximum(height, 0.18)))
    return Image.fromarray((colors * relief[..., None]).clip(0, 255).astype(np.uint8))


def main() -> None:
    window = arcade.Window(*SIZE, visible=False, antialiasing=False)
    keep = Image.open(HERE.parent / "assets" / "keep.webp")

    def picture(name, layers, ground=None, position=(0, 0), zoom=1.0, seconds=31.0):
        table = pp.Tabletop()
        table.tiles.extend([ground] if ground else [])
        table.weather.extend(layers)
        table.update(seconds)
        arcade.Camera2D(position=position, zoom=zoom).use()
        window.clear()
        table.draw()
        arcade.get_image().convert("RGB").save(HERE / "images" / f"ambience-{name}.webp", quality=84)

    def dusk(color):
        ground = sprite_of(keep)
        ground.color = color
        return ground

    picture("rain", [pp.Rain(density=0.9)], dusk((200, 205, 220)), (1500, 330))
    picture("snow", [pp.Fog(density=0.2), pp.Snow(density=0.9)], dusk((140, 155, 195)), (1400, 620))
    picture("pollen", [pp.Pollen(density=0.7)], dusk((105, 115, 135)), (1950, 520))
    moat = [(-200, -200), (3400, -200), (3400, 400), (1900, 360), (1700, 470), (1400, 360), (-200, 400)]
    picture("fog", [pp.Fog(moat, density=0.6, softness=140)], dusk((165, 175, 200)), (1500, 400), 0.7, 80)
    picture("clouds", [pp.Clouds()], sprite_of(keep), (1600, 900), 0.4)
    picture("world-weather", [pp.WorldWeather(cover=0.4)], sprite_of(continents(), 2), (1100, 750), 0.5)
    picture("star-field", [pp.StarField()], None, (900, 450), 0.6)
    picture("kaleidoscope", [pp.Kaleidoscope()], zoom=0.8)
    bridges = [
        pp.LightBridge((-380, 170), (330, -190), 90, color=(255, 165, 60)),
        pp.LightBridge((-370, -150), (370, 130), 130),
    ]
    picture("light-bridge", [pp.StarField(nebula=0.2), *bridges])


if __name__ == "__main__":
    main()
