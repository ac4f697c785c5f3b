"""The built-in icons: one-colour silhouettes, drawn on demand at any size.

Shapes lie between 3 and 97 on the pen's page, and strokes and gaps are about 6 wide or more,
so that they still read at 14 pixels.
"""

from collections.abc import Callable

from PIL import Image

from .pen import Pen, render

EFFECT_COLORS: dict[str, tuple[int, int, int]] = {
    "blinded": (170, 185, 225),
    "charmed": (255, 115, 190),
    "deafened": (70, 215, 190),
    "exhaustion": (205, 200, 105),
    "frightened": (190, 120, 255),
    "grappled": (255, 180, 130),
    "incapacitated": (255, 120, 115),
    "invisible": (185, 245, 250),
    "paralyzed": (60, 195, 255),
    "petrified": (175, 172, 160),
    "poisoned": (120, 230, 65),
    "prone": (150, 225, 160),
    "restrained": (220, 160, 65),
    "stunned": (255, 228, 60),
    "unconscious": (120, 140, 255),
    "dead": (245, 242, 232),
    "burning": (255, 130, 30),
    "bleeding": (245, 50, 60),
}

CONTROL_ICONS = ("note", "light", "sound", "drawing", "door", "door_open", "door_locked", "door_secret")

_DRAWINGS: dict[str, Callable[[Pen], None]] = {}


def draw_icon(name: str, size: int) -> Image.Image:
    """Return the antialiased coverage of a built-in icon as a `size` x `size` "L" image."""
    if name not in _DRAWINGS:
        raise ValueError(f"no built-in icon is named {name!r}; choose from {', '.join(_DRAWINGS)}")
    if size < 1:
        raise ValueError(f"an icon's size must be at least 1 pixel, not {size}")
    return render(_DRAWINGS[name], size)


def _icon(drawing: Callable[[Pen], None]) -> Callable[[Pen], None]:
    """Register a drawing under its function's name, less the underscore."""
    _DRAWINGS[drawing.__name__.removeprefix("_")] = drawing
    return drawing


# Parts that several icons share.

_DROP = "M50,3 C58,22 83,44 83,65 C83,83 68,97 50,97 C32,97 17,83 17,65 C17,44 42,22 50,3 Z"


def _stroke_on_top(pen: Pen, path: str, width: float) -> None:
    """Stroke a path with a clear gap between it and whatever lies beneath."""
    pen.eraser.stroke(path, width + 12)
    pen.stroke(path, width)


# Effects.


@_icon
def _blinded(pen: Pen) -> None:
    pen.fill("M5,50 C27,4 73,4 95,50 C73,96 27,96 5,50 Z", grow=2)
    pen.eraser.fill("M16,50 C35,17 65,17 84,50 C65,83 35,83 16,50 Z")
    _stroke_on_top(pen, "M11,89 L89,11", 10)
    pen.disc(50, 50, 17)


@_icon
def _charmed(pen: Pen) -> None:
    pen.mirrored.fill("M50,25 C40,0 3,5 3,36 C3,60 31,77 50,94 Z")
    pen.eraser.stroke("M17,38 Q16,25 28,24", 7)


@_icon
def _deafened(pen: Pen) -> None:
    ear = pen.at(42, 50)
    ear.stroke("M17,36 C17,0 72,-2 72,35 C72,55 56,58 53,74 C50,96 24,97 22,78", 11)
    ear.stroke("M54,37 C54,21 34,21 34,37 C46,44 43,57 31,59", 8)
    pen.at(80, 76).stroke("M38,38 L62,62 M62,38 L38,62", 10)


@_icon
def _exhaustion(pen: Pen) -> None:
    # A panting face and a bead of sweat.
    face = pen.at(46, 54)
    face.disc(50, 50, 43)
    face.mirrored.eraser.stroke("M21,47 Q33,52 41,41", 7.5)
    face.eraser.fill("M34,76 C34,57 66,57 66,76 Q50,71 34,76 Z", grow=3)
    sweat = pen.at(83, 21, 0.39)
    sweat.eraser.fill(_DROP, grow=15)
    sweat.fill(_DROP)


@_icon
def _frightened(pen: Pen) -> None:
    # A screaming face between two hands.
    both = pen.mirrored
    both.fill("M50,3 C30,3 15,16 15,35 C15,53 27,58 30,73 C32,85 40,92 50,92 Z")
    both.fill("M5,44 C12,58 20,62 22,76 Q24,86 29,95 L14,95 C13,80 2,70 5,44 Z", grow=2)
    both.eraser.at(36, 35, clockwise_degrees=25).disc(50, 50, 8.5, 12)
    pen.eraser.disc(50, 67, 9.5, 16)


@_icon
def _grappled(pen: Pen) -> None:
    # A clenched fist, the thumb across the fingers.
    pen.fill("M11,52 L86,52 Q87,72 70,81 L70,95 31,95 31,81 Q11,72 11,52 Z", grow=2)
    for finger in ("M17,24 L17,46", "M39,15 L39,46", "M61,11 L61,36", "M83,18 L83,36"):
        _stroke_on_top(pen, finger, 16)
    _stroke_on_top(pen, "M61,49 L82,49", 16)
    pen.fill("M74,41 L82,41 Q91,41 91,51 Q90,72 71,83 L62,70 Q73,67 74,57 Z")


@_icon
def _incapacitated(pen: Pen) -> None:
    pen.disc(50, 50, 47)
    pen.eraser.disc(50, 50, 33)
    pen.stroke("M23,23 L77,77", 14)


@_icon
def _invisible(pen: Pen) -> None:
    # A hat, dark glasses and a collar with nobody inside.
    both = pen.mirrored
    both.fill("M50,9 Q43,9 37,5 Q30,3 27,15 L23,32 50,32 Z")
    pen.stroke("M7,34 Q50,27 93,34", 8)
    both.disc(33, 55, 13, 11)
    pen.stroke("M40,52 L60,52", 6)
    both.fill("M12,71 L44,84 44,95 6,95 18,85 Z", grow=2)


@_icon
def _paralyzed(pen: Pen) -> None:
    pen.fill("M39,5 L73,5 56,37 84,37 31,95 43,56 18,56 Z", grow=2)


@_icon
def _petrified(pen: Pen) -> None:
    # A cracked bust on a plinth.
    pen.disc(50, 23, 18, 20)
    pen.mirrored.fill("M50,36 L41,36 Q42,48 30,49 C16,50 10,55 9,63 L29,77 50,77 Z")
    pen.fill("M22,85 L78,85 82,95 18,95 Z", grow=2)
    pen.eraser.stroke("M61,2 L49,17 58,27 M70,46 L55,58 62,66 52,78", 6)


@_icon
def _poisoned(pen: Pen) -> None:
    # A flask marked with a skull.
    pen.disc(50, 61, 38, 36)
    pen.fill("M37,10 L63,10 63,36 37,36 Z")
    pen.stroke("M32,9 L68,9", 12)
    pen.eraser.disc(50, 57, 24, 20)
    pen.eraser.fill("M41,70 L59,70 59,82 41,82 Z", grow=3)
    pen.mirrored.disc(40, 59, 7)


@_icon
def _prone(pen: Pen) -> None:
    # Flat on the ground, under a downward arrow.
    pen.fill("M42,5 L54,5 54,22 68,22 48,43 28,22 42,22 Z", grow=2)
    pen.disc(15, 68, 12)
    pen.stroke("M42,71 L56,72", 19)
    pen.stroke("M58,73 L76,55 90,75", 13)
    pen.stroke("M7,92 L93,92", 9)


@_icon
def _restrained(pen: Pen) -> None:
    # Three links of chain, the middle one edge on.
    chain = pen.at(50, 50, clockwise_degrees=-45)
    chain.mirrored.stroke("M13,50 L26,50", 43)
    chain.mirrored.eraser.stroke("M13,50 L26,50", 22)
    _stroke_on_top(chain, "M26,50 L74,50", 10)


@_icon
def _stunned(pen: Pen) -> None:
    # A dizzy spiral with stars.
    pen.stroke("M45,56 C45,44 62,44 62,58 C62,80 27,80 27,55 C27,20 80,20 80,58 C80,103 8,104 8,55", 9)
    star = "M50,6 L63,35 94,38 71,60 77,91 50,75 23,91 29,60 6,38 37,35 Z"
    pen.at(17, 17, 0.29, 20).fill(star, grow=4)
    pen.at(83, 17, 0.29, -20).fill(star, grow=4)


@_icon
def _unconscious(pen: Pen) -> None:
    zed = "M10,10 L90,10 10,90 90,90"
    pen.at(28, 71, 0.48).stroke(zed, 26)
    pen.at(77, 23, 0.37).stroke(zed, 28)


@_icon
def _dead(pen: Pen) -> None:
    both = pen.mirrored
    both.fill("M50,3 C24,3 7,20 7,43 C7,54 11,57 10,64 Q11,75 25,76 L25,90 Q25,97 32,97 L50,97 Z")
    both.eraser.at(31, 48, clockwise_degrees=-25).disc(50, 50, 13, 11.5)
    both.eraser.fill("M50,58 L42,72 Q44,76 50,73 Z")
    both.eraser.stroke("M41,85 L41,99", 6)


@_icon
def _burning(pen: Pen) -> None:
    pen.fill(
        "M46,3 C66,12 72,29 68,44 Q77,39 79,28 C97,56 92,97 50,97 "
        "C10,97 4,62 22,34 Q24,45 31,49 C27,30 50,24 46,3 Z"
    )
    pen.eraser.fill("M51,51 C53,64 67,68 66,78 C65,93 35,93 34,78 C33,67 46,63 51,51 Z")


@_icon
def _bleeding(pen: Pen) -> None:
    large = pen.at(36, 53, 0.94)
    large.fill(_DROP)
    large.eraser.stroke("M31,65 Q32,80 46,83", 7.5)
    pen.at(80, 26, 0.48).fill(_DROP)
    pen.at(85, 79, 0.34).fill(_DROP)


# Controls.


@_icon
def _note(pen: Pen) -> None:
    pen.fill("M16,7 L52,7 52,35 84,35 84,93 16,93 Z", grow=4)
    pen.fill("M63,4 L87,24 63,24 Z", grow=1)
    pen.eraser.stroke("M28,31 L42,31 M28,54 L72,54 M28,76 L72,76", 8)


@_icon
def _light(pen: Pen) -> None:
    pen.mirrored.fill("M50,3 C30,3 17,17 17,34 C17,52 33,56 34,71 L50,71 Z")
    pen.eraser.stroke("M31,34 Q32,19 47,17", 7)
    pen.fill("M37,80 L63,80 63,86 55,94 45,94 37,86 Z", grow=3)


@_icon
def _sound(pen: Pen) -> None:
    pen.fill("M6,37 L22,37 46,14 46,86 22,63 6,63 Z", grow=3)
    pen.stroke("M63,34 Q76,50 63,66 M76,17 Q108,50 76,83", 9)


@_icon
def _drawing(pen: Pen) -> None:
    pencil = pen.at(50, 50, clockwise_degrees=45)
    pencil.fill("M37,1 L63,1 63,86 50,111 37,86 Z", grow=3)
    pencil.eraser.stroke("M30,16 L70,16", 6)
    pencil.eraser.fill("M41,82 L59,82 54,94 46,94 Z")


@_icon
def _door(pen: Pen) -> None:
    pen.fill("M22,6 L78,6 78,92 22,92 Z", grow=3)
    pen.stroke("M8,93 L92,93", 8)
    pen.eraser.disc(65, 53, 7.5)


@_icon
def _door_open(pen: Pen) -> None:
    pen.stroke("M7,86 L20,86 20,14 80,14 80,86 93,86", 8)
    pen.fill("M19,13 L56,5 56,95 19,87 Z", grow=2)
    pen.eraser.disc(45, 52, 6)


@_icon
def _door_locked(pen: Pen) -> None:
    pen.stroke("M30,46 L30,30 C30,2 70,2 70,30 L70,46", 12)
    pen.fill("M18,48 L82,48 82,91 18,91 Z", grow=6)
    pen.eraser.disc(50, 62, 9)
    pen.eraser.stroke("M50,64 L50,82", 8)


@_icon
def _door_secret(pen: Pen) -> None:
    pen.fill("M17,94 L17,39 C17,20 31,6 50,6 C69,6 83,20 83,39 L83,94 Z", grow=3)
    pen.eraser.stroke("M35,37 C35,18 66,18 66,37 C66,49 50,48 50,62", 10)
    pen.eraser.disc(50, 80, 7)
