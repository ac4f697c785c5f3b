"""Everything under the open sky: grass, moat, bridge, courtyard and plants."""

import math

from demo_game import floor_plan as plan

from .brush import Brush
from .shapes import blob, box, disc, oval, span, stroke
from .textures import EARTH, GRASS, IRON, STONE, WALNUT, cobbles, mottled, planks, water

_LEAF_GREENS = ["#2f5a2c", "#437434", "#5c8f3c", "#7eab4a"]


def tuft(brush: Brush) -> None:
    green = brush.dice.choice(["#3f652e", "#4d7534", "#9bb65a"])
    for lean in (-5, 0, 5):
        brush.flat(stroke([(lean / 3, 0), (lean, 11 - abs(lean) / 2)], 2.2, 0.4), green, 0.8)


def flowers(brush: Brush) -> None:
    petal = brush.dice.choice(["#f4eedc", "#f0d060", "#c9a0e0"])
    for spot in brush.scattered(5, 26, 26):
        spot.flat(disc(0, 0, 2.4), petal)


def rock(brush: Brush) -> None:
    brush.solid(oval(0, 0, 13, 9).ragged(2.5, 9), mottled("#918e84", 0.14, 7), bevel=7)


def foliage(brush: Brush, radius: float) -> None:
    """Layers of leafy clumps, paler toward the top."""
    for layer, green in enumerate(_LEAF_GREENS):
        spread = radius * (1.25 - 0.2 * layer)
        for clump in brush.scattered(6, spread, spread):
            leaves = disc(0, 0, radius * (0.55 - 0.09 * layer)).ragged(3.5, 6)
            clump.solid(leaves, mottled(green, 0.28, 5), bevel=8, lift=3 if layer else 8)


def tree(brush: Brush) -> None:
    """A dome of leaves: dark and wide below, pale and narrow on top."""
    brush.flat(disc(10, -16, 100), "#10200c", 0.45, feather=22)
    brush.flat(disc(0, 0, 88).ragged(10, 20), "#1c3418")
    for green, reach, clumps in zip(_LEAF_GREENS, (80, 60, 38, 14), (13, 10, 7, 3), strict=True):
        for bough in brush.at(degrees=reach).around(clumps):
            clump = bough.at(reach + brush.dice.uniform(-9, 9), 0)
            clump.solid(disc(0, 0, 24).ragged(5, 9), mottled(green, 0.2, 6), bevel=16, lift=7)
            for leaf in clump.scattered(14, 44, 44):
                leaf.solid(blob("-8,0! 0,-4 8,0! 0,4"), mottled(green, 0.3), bevel=3, lift=1.5)


def _meadow(brush: Brush) -> None:
    brush.flat(span(-9, -9, plan.WIDTH + 9, plan.HEIGHT + 9), GRASS)
    middle = brush.at(plan.WIDTH / 2, plan.HEIGHT / 2)
    for detail, count in ((tuft, 5000), (flowers, 420), (rock, 200)):
        for spot in middle.scattered(count, plan.WIDTH, plan.HEIGHT):
            detail(spot)
    for strip, width, height in ((brush.at(1600, 1730), 2500, 130), (brush.at(60, 950), 110, 950)):
        for spot in strip.scattered(round((width + height) / 110), width, height):
            foliage(spot, 30)
    for y in (540, 610, 1110, 1200, 1370):
        foliage(brush.at(3140 + y % 40, y), 30)


def _moat(brush: Brush) -> None:
    near_bank = [(x, 248 + 9 * math.sin(x / 95)) for x in range(plan.WIDTH + 50, -51, -100)]
    moat = blob([(-50, 88), *plan.moat_bank(), (plan.WIDTH + 50, 88), *near_bank])
    brush.flat(moat.grown(11).ragged(6, 18), EARTH, feather=4)
    brush.flat(moat.ragged(3, 20), water("#4b8a88", "#68a398"), feather=1)
    brush.flat(moat.grown(-26), water("#24566c", "#377a88"), feather=22)
    for x, y in plan.moat_bank():
        for spot in brush.at(x, y - 4).scattered(brush.dice.randrange(3), 90, 12):
            rock(spot)
        for spot in brush.at(x, y).scattered(6, 50, 14):
            tuft(spot.at(scale=1.6))
        for pad in brush.at(x, y + 40).scattered(brush.dice.choice([0, 0, 0, 4]), 70, 40):
            pad.solid(disc(0, 0, 9) - blob([(0, 0), (12, -4), (12, 4)]), "#74a34e", bevel=2, lift=2)


def _bridge(brush: Brush) -> None:
    brush.flat(span(1470, -30, 1730, 80).ragged(14, 30), EARTH, feather=8)
    brush.solid(span(plan.BRIDGE_WEST, 62, plan.BRIDGE_EAST, 300), planks("#a27c50", 22), lift=12)
    for side in brush.at(1600, 0).both_sides():
        side.solid(box(62, 180, 7, 232), IRON, bevel=2, lift=1)
        side.solid(box(100, 180, 12, 240), WALNUT, lift=5)
        for y in (66, 140, 214):
            side.solid(box(100, y, 20, 20, 3), WALNUT)


def _courtyard(brush: Brush) -> None:
    brush.flat(span(1000, 300, 2200, 1000), cobbles("#a59d8c"))
    brush.flat(span(1500, 300, 1700, 1000), cobbles("#bdb29a", 33, 0.16))
    for x in (1500, 1700):
        for y in range(420, 1000, 40):
            brush.solid(box(x, y, 12, 38, 2), STONE, lift=1)
    for stain in brush.at(1600, 650).scattered(22, 1050, 560):
        stain.flat(oval(0, 0, 50, 30).ragged(18, 25), brush.dice.choice([EARTH, GRASS]), 0.38, feather=16)
    brush.flat(disc(1700, 640, 80).ragged(35, 26), "#1e1814", 0.35, feather=40)  # dragon fire
    for trunk in plan.TRUNKS[:2]:
        lawn = brush.at(trunk.x, trunk.y)
        lawn.flat(disc(0, 0, 128).ragged(14, 34), EARTH, 0.85, feather=9)
        lawn.flat(disc(0, 0, 116).ragged(14, 16), GRASS, feather=4)
    for spot in brush.at(1600, 650).scattered(110, 1160, 660):
        tuft(spot.at(scale=0.7))


def fountain(brush: Brush, radius: float) -> None:
    brush.solid(disc(0, 0, radius + 24), mottled("#a8a292"), lift=2)
    brush.solid(disc(0, 0, radius + 8), STONE, lift=8)
    brush.flat(disc(0, 0, radius), water("#3c86a8", "#6ab8cc"))
    for ripple in (38, 50, 64):
        brush.flat(disc(0, 0, ripple).ragged(2, 12).rim(2), "#e6f8ff", 0.4, feather=1)
    for kerb in brush.around(16):
        wedge = blob([(0, 0), (200, 1), (185, 75)])
        kerb.solid(disc(0, 0, radius).rim(20) & wedge, STONE, bevel=5)
    brush.solid(disc(0, 0, 26), STONE, bevel=6, lift=5)
    brush.flat(disc(0, 0, 18), "#8fd4e8")
    for jet in brush.around(8):
        jet.flat(stroke([(4, 0), (38, 0)], 2, 5, 2), "#f2fcff", 0.75, feather=1)


def paint(brush: Brush) -> None:
    _meadow(brush)
    _moat(brush)
    _bridge(brush)
    _courtyard(brush)
    fountain(brush.at(plan.FOUNTAIN.x, plan.FOUNTAIN.y), plan.FOUNTAIN.radius)
