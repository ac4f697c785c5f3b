"""Furniture seen from above, each piece centred on the brush's origin."""

from .brush import Brush
from .shapes import blob, box, disc, oval, stroke
from .textures import BONE, CRIMSON, GOLD, IRON, LINEN, OAK, STEEL, STONE, WALNUT, mottled, planks

_DYES = ["#8f2f2f", "#35598a", "#3f7048", "#b08a3c", "#66407a", "#7a5236"]


def _steps(length: float, spacing: float) -> list[float]:
    """Evenly spaced offsets about the origin."""
    count = max(1, round(length / spacing))
    return [(index + 0.5) * length / count - length / 2 for index in range(count)]


def rug(brush: Brush, width: float, height: float, color: str = CRIMSON) -> None:
    thread = mottled("#d2ac5c", 0.15, 3)
    for y in _steps(height, 5):
        brush.flat(box(0, y, width + 14, 2), LINEN, 0.8)
    brush.solid(box(0, 0, width, height), mottled(color, 0.11, 6), bevel=2, lift=1)
    brush.flat(box(0, 0, width - 26, height - 26).rim(14), "#1a1020", 0.4)
    for inset in (11, 41):
        brush.flat(box(0, 0, width - inset, height - inset).rim(2), thread)
    for x in _steps(width - 30, 15):
        for y in (height / 2 - 13, 13 - height / 2):
            brush.at(x, y, 45).flat(box(0, 0, 5, 5), thread)
    size = (height - 52) * 0.62
    for x in _steps(width - 50, size * 1.6):
        for degrees in (0, 45):
            brush.at(x, 0, degrees).flat(box(0, 0, size, size).rim(2), thread, 0.7)
        brush.flat(disc(x, 0, size / 5), thread, 0.7)


def table(brush: Brush, width: float, height: float) -> None:
    brush.solid(box(0, 0, width, height, 4), planks("#a9763f", 15), lift=7)


def bench(brush: Brush, length: float) -> None:
    brush.solid(box(0, 0, length, 17, 3), OAK, lift=4)


def pew(brush: Brush, length: float) -> None:
    bench(brush, length)
    brush.solid(box(0, 10, length + 4, 7, 2), WALNUT, lift=4)


def stool(brush: Brush) -> None:
    brush.solid(disc(0, 0, 13), OAK, lift=4)


def dish(brush: Brush) -> None:
    brush.solid(disc(0, 0, 9), "#d5d6d2", bevel=2, lift=1)
    food = brush.dice.choice(["#a8552c", "#d9a856", "#6f9a3e", "#b5332e"])
    brush.flat(disc(0, 0, 5).ragged(1.5, 4), mottled(food, 0.25, 3))
    brush.solid(disc(14, 4, 3.4), GOLD, lift=2)


def dining_table(brush: Brush, length: float) -> None:
    for side in brush.around(2):
        bench(side.at(0, 41), length - 14)
    table(brush, length, 56)
    for side in brush.around(2):
        for x in _steps(length - 16, 42):
            dish(side.at(x, 14, brush.dice.uniform(-40, 10)))


def book(brush: Brush) -> None:
    brush.solid(box(0, 0, 34, 24, 1), brush.dice.choice(_DYES), bevel=1, lift=2)
    for page in brush.both_sides():
        page.solid(box(7.5, 0, 14, 20), LINEN, lift=0)
        for y in _steps(14, 3.5):
            page.flat(box(7.5, y, 9, 0.8), "#554433", 0.7)


def bookshelf(brush: Brush, length: float) -> None:
    brush.solid(box(0, 0, length, 36, 2), WALNUT, lift=8)
    brush.flat(box(0, 0, length - 8, 28), "#2b1c14")
    for x in _steps(length - 10, 7.5):
        depth = brush.dice.uniform(17, 27)
        brush.solid(box(x, 13 - depth / 2, 6, depth), brush.dice.choice(_DYES), bevel=2, lift=0)
        brush.flat(box(x, 8, 5, 1.2), GOLD, 0.8)


def larder_shelf(brush: Brush, length: float) -> None:
    brush.solid(box(0, 0, length, 32, 2), WALNUT, lift=7)
    for x in _steps(length - 8, 24):
        jar = brush.at(x, 0, scale=brush.dice.uniform(0.7, 1.1))
        jar.solid(disc(0, 0, 10), brush.dice.choice(["#b9703f", "#d8c69a", "#6f8f7a"]), bevel=8, gloss=0.3)
        jar.flat(disc(0, 0, 4), "#3a281c")


def bed(brush: Brush) -> None:
    brush.solid(box(0, 0, 56, 100, 3), WALNUT, lift=6)
    brush.solid(box(0, 0, 47, 90, 5), LINEN, bevel=5, lift=0)
    brush.solid(box(0, 33, 35, 18, 7), "#f6f1e4", bevel=8, lift=2)
    wool = mottled(brush.dice.choice(["#4d6488", "#5b7090", "#8a3b3b"]), 0.16, 16)
    brush.solid(box(0, -14, 51, 64, 4).ragged(1.2, 14), wool, bevel=8, lift=2)
    brush.solid(box(0, 14, 51, 11, 3), wool, bevel=4, lift=2)


def barrel(brush: Brush) -> None:
    brush.solid(disc(0, 0, 23), WALNUT, bevel=6, lift=7)
    brush.flat(disc(0, 0, 17), planks("#b0814c", 8))
    brush.solid(disc(0, 0, 18).rim(3), "#737880", bevel=2, lift=2)


def crate(brush: Brush) -> None:
    brush.solid(box(0, 0, 46, 46, 1), planks("#a5804e", 10), lift=7)
    brush.at(degrees=45).solid(box(0, 0, 54, 7), OAK, bevel=2, lift=2)
    brush.solid(box(0, 0, 40, 40).rim(7), OAK, bevel=2, lift=2)


def sack(brush: Brush) -> None:
    burlap = mottled("#c9b283", 0.12, 3)
    brush.solid(blob("17,0 28,-8! 27,8!"), burlap)
    brush.solid(oval(0, 0, 21, 16).ragged(1.5, 10), burlap, bevel=14, lift=5)


def chest(brush: Brush) -> None:
    brush.solid(box(0, 0, 50, 30, 3), OAK, bevel=10, lift=5)
    for x in (-16, 16):
        brush.solid(box(x, 0, 5, 31), IRON, bevel=2, lift=1)
    brush.solid(box(0, -13, 8, 8, 2), GOLD, lift=1, gloss=0.4)


def hoard(brush: Brush) -> None:
    brush.solid(disc(0, 0, 24).ragged(6, 12), mottled(GOLD, 0.3, 3), bevel=20)
    for coin in brush.scattered(45, 66, 60):
        coin.solid(disc(0, 0, 3.6), "#f4cd58", bevel=1.5, lift=1, gloss=0.5)
    for gem in brush.scattered(4, 46, 46):
        gem.solid(box(0, 0, 7, 7), brush.dice.choice(["#e0344a", "#36c486", "#4a86f0"]), gloss=0.8)


def weapon_rack(brush: Brush) -> None:
    brush.solid(box(0, 0, 96, 14, 2), WALNUT, lift=5)
    for x in _steps(84, 17):
        brush.solid(
            blob([(x - 3, 10), (x + 3, 10), (x + 2.5, -22), (x, -30), (x - 2.5, -22)]), STEEL, gloss=0.5
        )
        brush.solid(box(x, 9, 13, 3) | box(x, 14, 3.5, 12), GOLD, bevel=2, lift=1)


def straw(brush: Brush) -> None:
    brush.flat(oval(0, 0, 36, 26).ragged(8, 10), "#a88c48", 0.8, feather=6)
    for stalk in brush.scattered(110, 66, 48):
        stalk.flat(box(0, 0, 20, 1.4), brush.dice.choice(["#e0c470", "#c4a552", "#7f6834"]))


def bones(brush: Brush) -> None:
    for bone in brush.scattered(5, 50, 40):
        bone.solid(stroke("-10,0 0,0 10,0", 6, 2.5, 2.5, 6), BONE, bevel=2, lift=2)
    brush.solid(disc(0, 0, 8) | box(0, -7, 9, 8, 2), BONE, bevel=6)
    brush.flat(disc(-3, -2, 2.2) | disc(3, -2, 2.2), "#2a2020")


def sarcophagus(brush: Brush, ajar: bool = False) -> None:
    brush.solid(box(0, 0, 58, 112, 4), mottled("#85888a"), lift=8)
    brush.flat(box(0, 0, 44, 98), "#1d1c1e")
    lid = brush.at(13, -3, -13) if ajar else brush
    lid.solid(box(0, 0, 52, 106, 4), STONE, bevel=5)
    lid.solid(stroke("0,14 0,-36", 30, 16), STONE, bevel=11)
    lid.solid(disc(0, 35, 10), STONE, bevel=9)
    lid.solid(box(0, -10, 4, 52) | box(0, 6, 18, 4), STONE, bevel=2, lift=1)


def dais(brush: Brush, radius: float) -> None:
    for inset in (0, 18):
        brush.solid(disc(0, 0, radius - inset) & box(-radius, 0, 2 * radius, 2 * radius), STONE, lift=5)


def throne(brush: Brush) -> None:
    brush.solid(box(0, 0, 60, 64, 8), GOLD, bevel=6, lift=9, gloss=0.4)
    brush.solid(box(-4, 0, 42, 40, 8), CRIMSON, bevel=14, lift=1)
    brush.solid(box(26, 0, 14, 72, 5), GOLD, bevel=6, lift=4, gloss=0.5)
    for x, y in ((26, 35), (26, 0), (26, -35), (-26, 27), (-26, -27)):
        brush.solid(disc(x, y, 8), GOLD, bevel=8, gloss=0.7)


def altar(brush: Brush) -> None:
    brush.solid(box(0, 0, 58, 124, 3), mottled("#dcd8ce", 0.06), bevel=5, lift=9)
    rug(brush.at(degrees=90, scale=0.45), 250, 84, "#5a2c74")


def spiral_stair(brush: Brush) -> None:
    for step in range(10):
        tread = disc(0, 0, 130) & blob([(0, 0), (150, 0), (142, 48)])
        shade = f"#{80 + 11 * step:02x}{78 + 11 * step:02x}{76 + 10 * step:02x}"
        brush.at(degrees=17 * step).solid(tread - disc(0, 0, 52), mottled(shade), lift=4)


def magic_circle(brush: Brush, color: str) -> None:
    for radius in (72, 90):
        brush.flat(disc(0, 0, radius).rim(3), color, 0.8)
    for side in brush.around(7):
        side.flat(stroke([(72, 0), (-16, 70)], 2), color, 0.7)
    for rune in brush.around(22):
        marks = [(81 + brush.dice.uniform(-6, 6), brush.dice.uniform(-6, 6)) for _ in range(4)]
        rune.flat(stroke(marks, 1.6), color, 0.9)
