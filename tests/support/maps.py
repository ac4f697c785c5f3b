"""Small maps for the tests of the readers."""

import base64
import io
import json

from PIL import Image

import arcade_primeperf as pp

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)


def quarters(size=(40, 40)):
    """Red at the top left, green at the top right, blue at the bottom left, yellow at the bottom right."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    return image.resize(size, Image.Resampling.NEAREST)


def save_image(path, image=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    (image or quarters()).save(path, lossless=True)
    return path


def save_animation(path, durations=(100, 200, 300), size=(20, 20)):
    first, *rest = (Image.new("RGBA", size, color) for color in (RED, GREEN, BLUE))
    first.save(path, save_all=True, append_images=rest, duration=list(durations), lossless=True)
    return path


def encoded(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind, lossless=True)
    return base64.b64encode(file.getvalue()).decode()


def write(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(document if isinstance(document, str) else json.dumps(document), "utf-8")
    return path


def load(folder, document, name="map.json", **options):
    return pp.load_map(write(folder / name, document), **options)


def places(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(**fields):
    """4 x 3 cells of 100 pixels."""
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 100}
    return {
        "format": 0.3,
        "resolution": resolution,
        "line_of_sight": [],
        "image": encoded(quarters()),
    } | fields


def scene(**fields):
    """400 x 300 pixels, with no padding; a scene unit is 20 pixels."""
    grid = {"type": 1, "size": 100, "distance": 5}
    return {"width": 400, "height": 300, "padding": 0, "grid": grid, "walls": []} | fields


def summary(table):
    return (
        table.bounds,
        table.darkness,
        table.grid and vars(table.grid),
        [(tile.position, tile.size, tile.color, tile.texture.image.tobytes()) for tile in table.tiles],
        [(wall.ends, wall.kind, wall.open, wall.sight, wall.light) for wall in table.walls],
        [(light.position, light.bright, light.dim, light.color, light.animation) for light in table.lights],
        [(token.position, token.size, token.name) for token in table.tokens],
        [(note.position, note.text) for note in table.notes],
    )
