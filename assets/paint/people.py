"""Busts of the heroes and of the keep's human garrison."""

from . import anatomy
from .anatomy import DARK, FAIR, TANNED, cloth, hair
from .brush import INK, Brush
from .shapes import blob, box, disc, oval, stroke, symmetric
from .textures import CRIMSON, GOLD, LINEN, STEEL


def fighter(brush: Brush) -> None:
    ginger = "#b4521f"
    anatomy.torso(brush, STEEL, gloss=0.5)
    brush.solid(box(0, 100, 62, 100), cloth("#2c5cb0"), bevel=8)
    anatomy.pauldrons(brush, "#b8c2d0")
    anatomy.face(brush, FAIR, "#3c78b8", ginger, scowl=5)
    beard = symmetric("0,31 14,28 26,14 35,2! 37,26 24,54! 17,52! 0,72!")
    brush.solid(beard, hair(ginger), bevel=10)
    anatomy.moustache(brush, ginger)
    for side in brush.both_sides():
        side.solid(blob("30,-26! 44,-24! 44,6 34,20! 31,0"), STEEL, bevel=6, gloss=0.5)
    brush.solid(symmetric("0,-76! 28,-62 42,-24! 0,-24!"), "#b8c2d0", bevel=24, gloss=0.7)
    brush.solid(box(0, -27, 86, 11, 3) | stroke("0,-74 0,3", 7, 9, 7), GOLD, bevel=4, gloss=0.5)
    grip = brush.at(-68, 52, 2)
    anatomy.sword(grip)
    anatomy.fist(grip.at(0, 19), "#8a5a34")


def wizard(brush: Brush) -> None:
    blue, silver = "#4448b8", "#e4e6f0"
    head = brush.at(0, 12)
    anatomy.torso(head, cloth(blue))
    head.solid(symmetric("0,-50 42,-30 48,20 56,64! 42,58! 36,78! 20,50 0,40"), hair(silver), bevel=12)
    for side in head.both_sides():
        side.solid(stroke("24,46 12,72 0,96", 8), GOLD, gloss=0.3)
    anatomy.face(head, FAIR, "#8a4cd0", "#8c8ca4", scowl=0)
    head.solid(oval(0, -33, 74, 16), cloth(blue), bevel=9, lift=7)
    crown = blob("-38,-36! -24,-72 -2,-104 22,-108 46,-88! 22,-88 26,-66 38,-36! 0,-30")
    head.solid(crown, cloth(blue), bevel=18)
    head.solid(stroke("-33,-43 0,-37 33,-43", 10), GOLD, bevel=4, gloss=0.4)
    for x, y, scale in ((-4, -66, 1), (8, -88, 0.6), (17, -56, 0.5)):
        head.at(x, y, scale=scale).flat(symmetric("0,-12! 3,-3! 11,0! 3,3! 0,12!"), "#ffe488")
    brush.solid(stroke("66,110 72,60 78,20", 9, 11), "#8a5a30", bevel=5)
    brush.solid(disc(80, 10, 17), "#5ce0f8", bevel=16, gloss=0.9)
    brush.flat(disc(80, 10, 8), "#ffffff", 0.8, feather=8)
    brush.solid(stroke("63,14 70,29 86,30 96,18", 3, 8, 3), GOLD)


def ranger(brush: Brush) -> None:
    green, auburn = "#3f8440", "#8a3a1c"
    anatomy.arrows(brush.at(-34, 36, -26), "#f2eee0")
    anatomy.torso(brush, cloth("#8a5c34"))
    for side in brush.both_sides():
        side.solid(blob("0,56! 34,38 72,58 90,104! 44,92"), cloth("#346e38"), bevel=14)
    anatomy.face(brush, TANNED, "#3c9c50", "#52240f")
    brush.solid(blob("14,-46! -4,-26 -28,-14 -34,16! -42,-30"), hair(auburn), bevel=7)
    anatomy.hood(brush, green, peak=84)
    for y in range(76, 24, -10):
        brush.solid(oval(-24 - y / 10, y, 8, 8), hair(auburn), bevel=6, lift=2)
    brush.at(0, 68, 30).solid(symmetric("0,-13! 8,0 0,13!"), GOLD, bevel=6, gloss=0.5)
    anatomy.bow(brush.at(86, 12, 4))
    anatomy.fist(brush.at(86, 14), TANNED)


def cleric(brush: Brush) -> None:
    halo = brush.at(0, -20)
    for ray in halo.around(16):
        ray.solid(symmetric("0,-80! 10,-54! 0,-50!"), "#f4cc58", lift=0)
    halo.solid(disc(0, 0, 60), "#f0bc40", bevel=6, gloss=0.3)
    anatomy.torso(brush, cloth("#f2ecdc"))
    for side in brush.both_sides():
        side.solid(stroke("36,50 38,84 36,130", 19), cloth("#d89c2c"), bevel=5)
    brush.solid(oval(0, 46, 42, 17), LINEN, bevel=10)
    anatomy.face(brush, DARK, "#4a2c18", "#e8e4dc", scowl=-1)
    brush.solid(symmetric("0,33 14,30 27,18 35,4! 33,30 18,50 0,56"), hair("#dedad2"), bevel=8)
    anatomy.moustache(brush.at(0, 3, scale=0.85), "#dedad2")
    sun = brush.at(0, 82)
    for ray in sun.around(4):
        ray.solid(symmetric("0,0! 8,-19! 0,-17!"), GOLD, lift=1)
    sun.solid(disc(0, 0, 7), "#d83838", bevel=7, gloss=0.8)


def guard(brush: Brush) -> None:
    anatomy.mail(brush)
    brush.solid(symmetric("0,66 24,58 38,48! 50,54! 46,140! 0,140!"), cloth("#b02c30"), bevel=10)
    brush.flat(symmetric("0,80! 4,80! 4,75! 14,75! 14,88! 10,90! 11,108! 0,108!"), "#f0cc60")
    brush.solid(oval(0, 8, 46, 52), "#6c7684", bevel=14)
    anatomy.face(brush, TANNED, "#5a3c20", "#3a2618", scowl=5)
    anatomy.moustache(brush, "#4a3020")
    brush.solid(symmetric("0,-19 44,-21 68,-20! 48,-42 0,-48"), STEEL, bevel=8, lift=6, gloss=0.5)
    brush.solid(symmetric("0,-80 28,-68 40,-38! 0,-35"), STEEL, bevel=22, gloss=0.7)
    for x in range(-30, 31, 15):
        brush.solid(disc(x, -43, 2), GOLD, lift=0)
    spear = brush.at(78, 0, -2)
    spear.solid(stroke("0,-30 0,100", 8), "#9a6a3c", bevel=4)
    spear.solid(symmetric("0,-84! 12,-46 4,-28! 0,-28!"), "#d5dde8", bevel=9, gloss=0.6)
    anatomy.fist(spear.at(0, 44), "#6a4428")


def archer(brush: Brush) -> None:
    ochre = "#c8842c"
    anatomy.arrows(brush.at(36, 44, 28), "#d83434")
    anatomy.torso(brush, cloth("#7c4c2c"))
    brush.solid(symmetric("0,30 40,40 68,60! 52,66! 48,82! 30,76! 20,94! 0,84!"), cloth(ochre), bevel=12)
    brush.solid(oval(0, -6, 44, 42).ragged(3, 7), hair("#33241c"), bevel=10)
    anatomy.face(brush, FAIR, "#6a5030", "#33241c", scowl=6)
    brush.solid(symmetric("0,33 8,34! 0,52!"), hair("#33241c"), lift=1)
    brush.solid(blob("14,-44! 26,-76 62,-88! 50,-62"), hair("#e03838"), bevel=6)
    brush.solid(blob("-46,-26! -24,-62 4,-78! 30,-58 48,-26! 0,-30"), cloth(ochre), bevel=16)
    brush.solid(blob("-58,-20! -10,-36 46,-48! 52,-20! 0,-23"), cloth("#96591e"), bevel=6, lift=5)
    anatomy.bow(brush.at(-86, 10, -4).mirrored())
    anatomy.fist(brush.at(-86, 12), FAIR)


def captain(brush: Brush) -> None:
    black_steel = "#565c70"
    brush.solid(symmetric("0,20 66,10! 104,90 90,140! 0,140!"), cloth(CRIMSON), bevel=16)
    anatomy.torso(brush, black_steel, gloss=0.5)
    anatomy.pauldrons(brush, GOLD)
    brush.solid(symmetric("0,72! 15,88! 0,106!"), "#d02c34", bevel=10, gloss=0.7)
    for lean in (-56, 56, -28, 28, 0):
        brush.at(0, -44, lean).solid(symmetric("0,0! 14,-36 0,-62!"), hair("#dc3038"), bevel=9)
    helm = symmetric("0,-62 30,-52 42,-22 42,20 34,42! 0,58!")
    brush.solid(helm, "#737c92", bevel=24, lift=7, gloss=0.7)
    visor = symmetric("0,-10! 34,-18! 34,-5! 6,3! 5,38! 0,40!")
    brush.solid(visor.grown(5), GOLD, gloss=0.4)
    brush.flat(visor, INK)
    brush.solid(stroke("0,-62 0,-18", 8), GOLD, gloss=0.4)
    for side in brush.both_sides():
        side.flat(oval(18, -8, 5, 2.4), "#ffe8c0")
        for x in (18, 25, 32):
            side.flat(stroke(f"{x},16 {x - 1},{42 - x / 2}", 3), INK)


def cultist(brush: Brush) -> None:
    violet = "#76309a"
    anatomy.torso(brush, cloth("#562274"))
    brush.flat(oval(0, 4, 42, 52), "#150c1c")
    anatomy.glowing_eyes(brush, "#ff4ca0")
    anatomy.hood(brush, violet, peak=98)
    brush.flat(stroke("0,54! 28,34 38,0 27,-30 0,-46! -27,-30 -38,0 -28,34 0,54!", 3), GOLD)
    brush.solid(stroke("-30,62 0,84! 30,62", 3), GOLD, lift=1)
    brush.solid(disc(0, 88, 14), GOLD, bevel=5, gloss=0.5)
    brush.flat(blob("-11,88! 0,82 11,88! 0,94"), "#701040")
    dagger = brush.at(74, 38, 8)
    dagger.solid(stroke("0,0 4,-16 -3,-32 4,-48 0,-70", 15, 12, 1), "#d5dde8", bevel=6, gloss=0.6)
    dagger.solid(box(0, 0, 32, 7, 3), GOLD)
    anatomy.fist(dagger.at(0, 19), "#cdb8b8")
