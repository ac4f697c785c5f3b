"""The source painted under each of the plan's lights."""

import math

from demo_game import floor_plan as plan

from .brush import Brush
from .shapes import blob, box, disc, stroke
from .textures import GOLD, IRON, LINEN, STONE, WALNUT, cobbles, mottled, water


def _flame(brush: Brush, radius: float) -> None:
    brush.flat(disc(0, 0, 1.3 * radius), "#ff9030", 0.45, feather=radius)
    for share, color in ((1, "#e8541c"), (0.72, "#ffa22e"), (0.4, "#fff2b0")):
        brush.flat(disc(0, 0, share * radius).ragged(share * radius / 3.5, radius / 2.5), color, feather=0.6)


def _sconce(brush: Brush, light: plan.LightPlan) -> None:
    # The foot of the bracket is the nearest point of the nearest straight wall.
    feet = [
        (min(max(light.x, x0), x1) - light.x, min(max(light.y, y0), y1) - light.y)
        for (x0, y0), (x1, y1), *_ in plan.inner_walls()
    ]
    across, up = min(feet, key=lambda foot: math.hypot(*foot))
    bracket = brush.at(degrees=math.degrees(math.atan2(up, across)))
    bracket.solid(box(12, 0, 24, 6) | box(23, 0, 5, 22) | disc(0, 0, 11), IRON, lift=5, gloss=0.3)
    _flame(brush, 9)


def _hearth(brush: Brush, _: plan.LightPlan) -> None:
    brush.solid(box(0, 0, 150, 78, 5), cobbles("#94705c", 16, 0.15))
    brush.flat(box(0, 6, 92, 52, 12), "#1c1614", 0.9, feather=9)
    for side in brush.both_sides():
        side.solid(box(66, 10, 22, 58, 3), STONE, bevel=5, lift=6)
        side.solid(stroke("-30,-12 30,14", 11), WALNUT, bevel=5)
    _flame(brush, 21)


def _pool(brush: Brush, light: plan.LightPlan) -> None:
    if (light.x, light.y) != plan.FOUNTAIN[:2]:  # the fountain is part of the grounds
        brush.flat(disc(0, 0, 48), water("#2c8a66", "#7fe0a8"))
        brush.flat(disc(0, 0, 16), "#d4ffe4", 0.7, feather=16)
        brush.solid(disc(0, 0, 50).rim(13), cobbles("#a5a8a0", 20), bevel=5, lift=4)


def _crystal(brush: Brush, light: plan.LightPlan) -> None:
    color = "#{:02x}{:02x}{:02x}".format(*light.color)
    brush.solid(disc(0, 0, 28), mottled("#5d5b68"), bevel=6, lift=7)
    brush.flat(disc(0, 0, 30), color, 0.5, feather=22)
    for scale, count in ((1, 7), (0.6, 4)):
        for shard in brush.around(count):
            shard = shard.at(
                degrees=brush.dice.uniform(-14, 14), scale=scale * brush.dice.uniform(0.85, 1.15)
            )
            shard.solid(blob([(0, 0), (20, -7), (31, 0), (20, 7)]), color, bevel=4, lift=2, gloss=0.6)
            shard.flat(blob([(0, 0), (31, 0), (20, 7)]), "#ffffff", 0.4)


def _brazier(brush: Brush, _: plan.LightPlan) -> None:
    for leg in brush.around(4):
        leg.solid(stroke("0,0 21,21", 7), IRON, lift=4)
    brush.solid(disc(0, 0, 23), "#8a6438", bevel=5, lift=7, gloss=0.4)
    brush.flat(disc(0, 0, 18), cobbles("#5c2414", 7))
    _flame(brush, 13)


def _candles(brush: Brush, _: plan.LightPlan) -> None:
    brush.solid(disc(0, 0, 16).rim(3.5) | disc(0, 0, 7), GOLD, lift=5, gloss=0.4)
    for candle in [brush, *(arm.at(16, 0) for arm in brush.around(5))]:
        candle.solid(disc(0, 0, 5.5), LINEN, lift=2)
        _flame(candle, 3.2)


def _lantern(brush: Brush, _: plan.LightPlan) -> None:
    brush.flat(disc(0, 0, 18), "#ffd880", 0.45, feather=14)
    brush.solid(box(0, 0, 23, 23, 3), IRON, lift=4)
    brush.flat(box(0, 0, 17, 17, 2), "#ffe9a4")
    for rib in brush.around(4):
        rib.flat(stroke("3,3 9,9", 2) | disc(0, 0, 4).rim(1.5), IRON)


_SOURCES = {
    "sconce": _sconce,
    "hearth": _hearth,
    "pool": _pool,
    "crystal": _crystal,
    "brazier": _brazier,
    "candles": _candles,
    "lantern": _lantern,
}


def paint(brush: Brush) -> None:
    for source, lights in plan.LIGHTS_BY_SOURCE.items():
        for light in lights:
            _SOURCES[source](brush.at(light.x, light.y), light)
