"""The battle map, from the ground up."""

from PIL import Image

from demo_game import floor_plan as plan

from . import grounds, lamps, masonry, rooms
from .brush import Brush


def paint() -> Image.Image:
    brush = Brush.upward(plan.WIDTH, plan.HEIGHT, outline=0.9)
    for layer in (grounds, rooms, masonry, lamps):
        layer.paint(brush)
    for x, y, _ in plan.TRUNKS:
        grounds.tree(brush.at(x, y))
    return brush.image().convert("RGB")
