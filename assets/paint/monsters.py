"""Busts of the keep's beasts and undead."""

from . import anatomy
from .anatomy import cloth, hair
from .brush import INK, Brush
from .shapes import blob, box, disc, oval, stroke, symmetric
from .textures import BONE, GOLD, STEEL, WALNUT, mottled


def goblin(brush: Brush) -> None:
    skin = mottled("#7cb040", 0.09, 9)
    anatomy.torso(brush.at(0, 20, scale=0.82), cloth("#7a5230"))
    brush.solid(stroke("-42,64 30,120", 13), "#46301e")
    for side in brush.both_sides():
        side.solid(blob("36,-22! 66,-36 104,-42! 84,-6 60,14 38,16!"), skin, bevel=10)
        side.flat(blob("48,-10! 90,-32! 68,-2 50,8!"), "#b06858", 0.8, feather=2)
    brush.solid(disc(66, 16, 8).rim(3), GOLD, gloss=0.5)
    brush.solid(blob("-16,-46! -22,-72! -6,-62! 2,-86! 10,-62! 24,-72! 16,-46!"), hair("#50301c"))
    brush.solid(symmetric("0,-56 34,-46 50,-12 46,22 24,50 0,62"), skin, bevel=26, lift=7)
    anatomy.eyes(brush.at(0, -1, scale=1.45), "#d83c14", "#34501c", scowl=8, white="#ffe040")
    brush.flat(symmetric("0,30 18,28 36,18! 22,42 0,49"), "#3c1014")
    for side in brush.both_sides():
        for x, y in ((6, 29), (16, 27), (26, 23)):
            side.at(x, y).flat(blob("-4,0! 4,-1! 0,11!"), BONE)
    brush.solid(symmetric("0,-10 6,0 12,14 0,27!"), skin, bevel=9)


def skeleton(brush: Brush) -> None:
    bone = mottled("#ece4ca", 0.07, 9)
    for side in brush.both_sides():
        for y in (104, 89, 74):
            side.solid(stroke(f"4,{y} 28,{y + 4} 50,{y - 4}", 9, 7), bone, bevel=4)
        side.solid(stroke("68,62 78,110", 17, 10), bone, bevel=6)
        side.solid(stroke("6,62 34,56 62,56", 10, 8, 13), bone, bevel=4)
    for y in range(112, 36, -11):
        brush.solid(box(0, y, 17, 9, 4), bone, lift=1)
    brush.solid(symmetric("0,10 32,6! 29,34 14,48 0,50"), bone, bevel=8)
    brush.flat(box(0, 25, 44, 20, 5), INK)
    brush.solid(symmetric("0,-74 34,-62 47,-30 42,-4 42,8 26,16! 22,22! 0,22!"), bone, bevel=22)
    for x in range(-18, 19, 9):
        brush.solid(box(x, 23, 6, 11, 2) | box(x, 35, 6, 7, 2), "#fbf6e4", bevel=2, lift=0)
    for side in brush.both_sides():
        side.flat(blob("6,-16 12,-26 33,-32 36,-14 22,-4"), "#1a1418")
    anatomy.glowing_eyes(brush.at(0, -10, scale=1.25), "#50d8ff")
    brush.flat(symmetric("0,-8! 7,8! 0,6!"), INK)
    brush.flat(stroke("14,-72! 10,-58! 18,-52! 13,-40!", 3, 1), INK)
    anatomy.sword(brush.at(72, 50, 2, 0.9), "#a87c5c")
    anatomy.fist(brush.at(72, 68), bone)


def wolf(brush: Brush) -> None:
    grey, pale = hair("#868c98"), hair("#dcdcdc")
    ruff = "0,-20 56,-4 82,42! 70,42! 88,82! 70,78! 70,130! 0,130!"
    brush.solid(symmetric(ruff), hair("#5c6270"), bevel=22)
    brush.solid(symmetric("0,30 48,40! 44,76! 34,70! 26,100! 16,90! 0,114!"), pale, bevel=14)
    for side in brush.both_sides():
        side.solid(blob("16,-50! 36,-76 56,-94! 64,-62 56,-26!"), grey, bevel=9)
        side.flat(blob("32,-52! 53,-80! 53,-42!"), "#3c2c30", feather=2)
    cheeks = "0,-60 34,-54 56,-30 76,4! 62,2! 72,28! 54,24! 52,46! 28,50 0,62"
    brush.solid(symmetric(cheeks), grey, bevel=24, lift=7)
    brush.flat(symmetric("0,-58 16,-48 8,-16 0,0"), "#3c4048", 0.6, feather=6)
    for side in brush.both_sides():
        side.flat(blob("16,4 40,-2 62,20! 48,20! 46,38! 20,44"), pale, 0.85, feather=3)
    anatomy.eyes(brush.at(0, -8, scale=1.5), "#f0a818", "#30343c", scowl=9, white="#ffd850")
    brush.solid(symmetric("0,30 22,32 17,60 0,71"), pale, bevel=6)
    brush.flat(symmetric("0,30 19,34 12,56 0,63"), "#6c1820")
    for side in brush.both_sides():
        side.solid(blob("8,40! 18,38! 12,58!"), "#fffaf0", lift=0)
    brush.solid(symmetric("0,-8 11,-2 20,18 25,34 14,43 0,39!"), hair("#c4c6ca"), bevel=14, lift=4)
    brush.solid(symmetric("0,14 12,17 9,27 0,32"), "#2a262c", bevel=6, lift=1, gloss=0.6)


def ogre(brush: Brush) -> None:
    skin = mottled("#c49a5c", 0.1, 12)
    anatomy.torso(brush.at(0, -24, scale=1.25), skin)
    brush.solid(blob("-108,50! -70,24 -40,40 30,120! -90,130!").ragged(4, 6), hair("#6a4a30"), bevel=12)
    club = brush.at(66, 84, 3)
    for y in (-126, -104, -82):
        club.solid(blob([(8, y - 7), (29, y), (8, y + 7)]), STEEL, gloss=0.5)
    club.solid(stroke("0,10 2,-60 0,-128", 14, 22, 36), WALNUT, bevel=14)
    head = brush.at(-6, 0)
    head.solid(stroke("0,-62 2,-84 22,-88 34,-74", 14, 18, 3), hair("#30241c"), bevel=6)
    for side in head.both_sides():
        side.solid(oval(50, -12, 11, 15), skin, bevel=7)
    head.solid(symmetric("0,-68 30,-58 45,-24 56,18 44,52 0,64"), skin, bevel=28, lift=8)
    anatomy.eyes(head.at(0, -10, scale=1.2), "#902c14", "#30241c", scowl=7, white="#f4e8b0")
    head.solid(symmetric("0,-16 8,-10 18,6 10,13 0,14"), skin, bevel=10)
    head.flat(stroke("-34,36 -18,28 18,28 34,36", 4, 10, 4), "#3c1414")
    for side in head.both_sides():
        side.solid(stroke("24,33 30,20 29,4", 13, 10, 1), BONE, bevel=5, lift=2)
    head.solid(stroke("-30,39 0,36 30,39", 8, 11, 8), "#b07c54", bevel=5)
    head.flat(stroke("-30,-48 -20,-34", 3), "#8a4030")
    anatomy.fist(club.at(0, -18, scale=1.3), skin)
