"""Parts shared by the portraits. The origin lies between the eyes and the nose, and y points down."""

from .brush import INK, Brush, Paint
from .shapes import blob, disc, oval, stroke, symmetric
from .textures import GOLD, STEEL, mottled

FAIR, TANNED, DARK = "#eebf98", "#d49a6a", "#9a6440"


def cloth(color: str) -> Paint:
    return mottled(color, 0.13, 12, stretch=0.3)


def hair(color: str) -> Paint:
    return mottled(color, 0.22, 4, stretch=0.15)


def torso(brush: Brush, paint: Paint, gloss: float = 0) -> None:
    brush.solid(symmetric("0,34 30,42 70,60 88,100 90,150! 0,150!"), paint, bevel=26, gloss=gloss)


def pauldrons(brush: Brush, metal: str) -> None:
    for side in brush.both_sides():
        for drop in (26, 13, 0):
            plate = blob("36,50! 62,42 88,58 96,84! 64,74")
            side.at(drop / 4, drop).solid(plate, metal, bevel=12, gloss=0.55)
        side.solid(disc(56, 56, 3), GOLD, lift=0)


def eyes(brush: Brush, iris: str, brow: str, scowl: float = 3, white: str = "#f8f4ec") -> None:
    for side in brush.both_sides():
        side.flat(oval(16, -8, 13, 8), "#40201c", 0.25, feather=4)
        eye = blob("7,-5! 15,-11 25,-7! 17,-2")
        side.flat(eye.grown(1.5), INK)
        side.flat(eye, white)
        side.flat(disc(15.5, -7, 4.4) & eye, iris)
        side.flat(disc(15.5, -7, 2.2), INK)
        side.flat(stroke(f"6,{scowl - 17} 18,-17 29,-16", 5.5, 5, 2), brow)


def glowing_eyes(brush: Brush, color: str) -> None:
    for side in brush.both_sides():
        side.flat(disc(16, -6, 8), color, 0.6, feather=8)
        side.flat(blob("8,-3! 25,-11! 19,-2"), color)
        side.flat(disc(16, -5, 2), "#fffbe8", feather=1)


def face(brush: Brush, skin: str, iris: str, brow: str, scowl: float = 3) -> None:
    brush.solid(stroke("0,20 0,44", 36), skin, bevel=14)
    for side in brush.both_sides():
        side.solid(oval(37, 0, 6, 11), skin, bevel=5)
    brush.solid(symmetric("0,-54 28,-44 37,-12 33,16 18,38 0,44"), skin, bevel=20, lift=6)
    for side in brush.both_sides():
        side.flat(disc(21, 11, 7), "#d0503c", 0.2, feather=7)
    eyes(brush, iris, brow, scowl)
    brush.flat(stroke("3,-5 6,10", 2, 5), "#602c1c", 0.3, feather=1.5)
    brush.flat(stroke("-6,12 0,15 6,12", 2.4), "#602c1c", 0.85)
    brush.flat(stroke("-11,25 0,26 11,25", 1.5, 3.4, 1.5), "#6e2a24")
    brush.flat(oval(0, 30, 7, 2), "#a84840", 0.45, feather=1)


def hood(brush: Brush, color: str, peak: int) -> None:
    """Drawn over a face, which shows through its opening."""
    opening = symmetric("0,-42! 24,-28 35,0 26,32 0,52!")
    cowl = symmetric(f"0,{-peak}! 34,-58 54,-14 56,30 34,56 0,70!")
    brush.solid(cowl - opening, cloth(color), bevel=13, lift=8)


def moustache(brush: Brush, color: str) -> None:
    for side in brush.both_sides():
        side.solid(stroke("3,19 15,21 26,30", 9, 10, 2), hair(color), bevel=4, lift=2)


def fist(brush: Brush, paint: Paint) -> None:
    for y in (10, 3, -4, -11):
        brush.solid(stroke(f"-8,{y} 8,{y}", 8), paint, bevel=4, lift=1)


def sword(brush: Brush, metal: str = "#d5dde8") -> None:
    """Upright, with its guard at the origin."""
    brush.solid(symmetric("0,-122! 10,-102! 10,0! 0,0!"), metal, bevel=9, lift=5, gloss=0.6)
    brush.flat(stroke("0,-98 0,-6", 1, 3), INK, 0.35)
    brush.solid(stroke("0,0 0,34", 9), "#5a3822")
    brush.solid(stroke("-21,-4 0,1 21,-4", 7, 10, 7) | disc(0, 38, 7), GOLD, bevel=4, gloss=0.5)


def bow(brush: Brush) -> None:
    """Upright, with its grip at the origin."""
    brush.solid(stroke("-26,-78 -26,78", 1), "#f0e8d0", lift=0)
    brush.solid(
        stroke("-27,-84 -20,-66 -4,-38 0,0 -4,38 -20,66 -27,84", 4, 10, 11, 10, 4), "#b87a3a", bevel=4
    )


def arrows(brush: Brush, fletching: str) -> None:
    for lean in (-13, 0, 13):
        arrow = brush.at(degrees=lean)
        arrow.solid(stroke("0,0 0,-84", 3), "#c8a070", lift=0)
        arrow.solid(symmetric("0,-80! 7,-88! 7,-66! 0,-58!"), fletching, lift=2)


def mail(brush: Brush) -> None:
    torso(brush, "#596270")
    for row in range(9):
        for column in range(-8, 9):
            x, y = 9 * column + row % 2 * 4.5, 52 + 8 * row
            if abs(x) < y - 10:
                brush.flat(disc(x, y, 3.4).rim(1.6), STEEL, 0.8)
