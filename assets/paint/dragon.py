"""The dragon, seen from above with its wings spread. In brush coordinates its head is at negative y."""

from PIL import Image

from .brush import INK, Brush
from .shapes import blob, disc, oval, stroke, symmetric
from .textures import BONE, blended, cobbles, mottled

_WIDTH, _HEIGHT = 1024, 768
_SCALES = cobbles("#c23428", 13, 0.12)
_HIDE = mottled("#a82822", 0.16, 8)
_WRIST = (262, -212)
_FINGERTIPS = [(498, -84), (436, 62), (312, 124), (178, 112)]
_FLANK = (36, 56)


def _claws(brush: Brush) -> None:
    for spread in (-34, 0, 34):
        toe = brush.at(degrees=spread)
        toe.solid(stroke("0,-22 1,-34 -3,-46", 10, 1), BONE, lift=1)
        toe.solid(stroke("0,0 0,-22", 17, 13), _HIDE, bevel=7, lift=2)


def _legs(brush: Brush) -> None:
    _claws(brush.at(104, 196, 150))
    brush.solid(stroke("30,76 84,116 76,160 102,192", 66, 46, 26, 22), _SCALES, bevel=20)
    _claws(brush.at(92, -176, 14))
    brush.solid(stroke("34,-84 80,-122 91,-172", 44, 27, 20), _SCALES, bevel=14)


def _wing(brush: Brush) -> None:
    wrist = "{},{}".format(*_WRIST)
    membrane = blended("#d9612e", "#bd4226", 70, grain=0.04)
    for (x0, y0), (x1, y1) in zip(_FINGERTIPS, [*_FINGERTIPS[1:], _FLANK], strict=True):
        # The trailing edge sags toward the wrist between one finger and the next.
        sag_x, sag_y = 0.42 * (x0 + x1) + 0.16 * _WRIST[0], 0.42 * (y0 + y1) + 0.16 * _WRIST[1]
        inner_edge = "40,-70! 150,-96!" if (x1, y1) == _FLANK else _knuckle(x1, y1)
        panel = blob(f"{wrist}! {_knuckle(x0, y0)} {x0},{y0}! {sag_x},{sag_y} {x1},{y1}! {inner_edge}")
        brush.solid(panel, membrane, bevel=34, lift=5)
        brush.flat(disc(sag_x, sag_y, 70) & panel.grown(-10), "#f8a848", 0.4, feather=12)
        brush.flat(stroke(f"{wrist} {_knuckle(sag_x, sag_y)} {sag_x},{sag_y}", 4, 0.5), "#701c14", 0.4)
    for x, y in _FINGERTIPS:
        brush.solid(stroke(f"{wrist} {_knuckle(x, y)} {x},{y}", 19, 13, 4), _HIDE, bevel=7, lift=6)
    brush.solid(stroke("262,-214 262,-244 244,-266", 20, 13, 1), BONE, bevel=7)
    brush.solid(stroke(f"36,-62 148,-98 204,-164 {wrist}", 56, 36, 23, 29), _SCALES, bevel=16, lift=7)


def _knuckle(x: float, y: float) -> str:
    """A point halfway from the wrist to (x, y), bowed outward."""
    across, down = x - _WRIST[0], y - _WRIST[1]
    return f"{_WRIST[0] + 0.5 * across + 0.09 * down},{_WRIST[1] + 0.5 * down - 0.09 * across}"


def _head(brush: Brush) -> None:
    for side in brush.both_sides():
        side.solid(blob("30,-14! 70,6! 50,10! 68,36! 44,28! 46,54! 20,30!"), "#e0702e", bevel=7)
    skull = symmetric("0,-100 16,-95 22,-72 26,-48 43,-16 38,16 18,36 0,42")
    brush.solid(skull, cobbles("#cc3a2a", 10, 0.15), bevel=24, lift=8)
    brush.solid(stroke("0,-80 0,-40 0,20", 9, 13, 22), _HIDE, bevel=8, lift=2)
    for side in brush.both_sides():
        side.solid(blob("18,-44! 32,-34 36,-14! 22,-24"), "#ffe040", lift=0, gloss=0.5)
        side.flat(oval(27, -29, 2, 7), INK)
        side.solid(stroke("14,-46 19,-22 34,-6", 4, 10, 6), _HIDE, bevel=4, lift=2)
        side.flat(oval(10, -84, 3, 6), INK)
        side.solid(stroke("22,6 38,42 33,88", 20, 14, 1), mottled(BONE), bevel=8, lift=6)


def paint() -> Image.Image:
    # Turned to face south, toward the gate.
    brush = Brush.blank(_WIDTH, _HEIGHT, outline=2.6).at(_WIDTH / 2, _HEIGHT / 2, 180)
    for side in brush.both_sides():
        _legs(side)
        _wing(side)
    brush.at(-150, 296, -52).solid(symmetric("0,-66! 12,-30 30,2! 0,-6!"), "#e0702e", bevel=12)
    tail = stroke("0,90 8,180 32,256 14,322 -50,346 -112,324 -156,292", 78, 50, 36, 26, 18, 10)
    trunk = symmetric("0,-250 23,-240 26,-170 38,-116 64,-62 62,0 50,60 48,104 0,150")
    brush.solid(trunk | tail, _SCALES, bevel=38, lift=10)
    spine = [(0, y, 0, 1.15 - abs(y + 30) / 420) for y in range(-190, 140, 30)]
    spine += [(5, 168, -10, 0.7), (15, 200, -18, 0.65), (26, 232, -14, 0.6), (33, 266, 0, 0.55)]
    spine += [(27, 302, 25, 0.5), (2, 331, 55, 0.45), (-34, 345, 82, 0.4), (-74, 341, 106, 0.35)]
    for x, y, heading, size in reversed(spine):
        plate = symmetric("0,-16 13,-8 0,26!")
        brush.at(x, y, heading, size).solid(plate, "#f0b050", bevel=10, lift=4, gloss=0.3)
    _head(brush.at(0, -262, scale=1.12))
    return brush.image()
