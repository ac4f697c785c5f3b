"""Each room's floor, and where its furniture stands."""

from collections.abc import Callable

from demo_game import floor_plan as plan

from . import furniture
from .brush import Brush
from .shapes import disc, oval, span
from .textures import GRASS, chequers, cobbles, flagstones, mottled, planks


def _place(brush: Brush, piece: Callable[[Brush], None], *spots: plan.Point) -> None:
    """Loose things, each at a careless angle."""
    for spot in spots:
        piece(brush.at(*spot, brush.dice.uniform(0, 360)))


def _damp(brush: Brush, width: float, height: float) -> None:
    for stain in brush.scattered(16, width, height):
        stain.flat(
            oval(0, 0, 34, 22).ragged(14, 16), brush.dice.choice([GRASS, mottled("#2c3230")]), 0.3, feather=10
        )


def _great_hall(brush: Brush) -> None:
    brush.flat(span(1000, 1000, 2200, 1600), flagstones("#b8aa92"))
    furniture.rug(brush.at(1600, 1135, 90), 220, 110)
    furniture.dais(brush.at(2190, 1300), 135)
    furniture.rug(brush.at(1590, 1300), 920, 130)
    furniture.throne(brush.at(2135, 1300))
    for x, y, length in ((1290, 1518, 330), (1890, 1518, 290), (1290, 1080, 300), (1900, 1080, 300)):
        furniture.dining_table(brush.at(x, y), length)
    _place(brush, furniture.barrel, (1045, 1545), (1045, 1495), (2155, 1045))


def _kitchen_and_pantry(brush: Brush) -> None:
    brush.flat(span(500, 1100, 1000, 1600), flagstones("#b58a68", 44, 33.3))
    brush.flat(span(200, 1100, 500, 1600), cobbles("#9c917e", 40))
    furniture.table(brush.at(770, 1350), 190, 70)
    _place(brush, furniture.dish, (700, 1360), (738, 1336), (790, 1362), (835, 1340))
    _place(brush, furniture.stool, (720, 1295), (890, 1365))
    for x, y, length in ((968, 1440, 220), (532, 1450, 200), (468, 1430, 230)):
        furniture.larder_shelf(brush.at(x, y, 90), length)
    furniture.larder_shelf(brush.at(860, 1132), 200)
    _place(
        brush, furniture.barrel, (545, 1145), (590, 1550), (250, 1400), (250, 1350), (350, 1350), (455, 1145)
    )
    _place(
        brush, furniture.sack, (250, 1145), (295, 1142), (252, 1190), (340, 1145), (935, 1545), (410, 1550)
    )
    _place(brush, furniture.crate, (400, 1148), (255, 1298))


def _barracks(brush: Brush) -> None:
    brush.flat(span(200, 700, 1000, 1100), planks("#a07a4e"))
    furniture.rug(brush.at(600, 900), 250, 120, "#3c5878")
    for x in (270, 360, 450, 540):
        furniture.bed(brush.at(x, 1033))
    for x in (270, 360, 450, 540, 630, 810):
        furniture.bed(brush.at(x, 767, 180))
    for x, y in ((270, 962), (360, 962), (720, 735)):
        furniture.chest(brush.at(x, y))
    furniture.weapon_rack(brush.at(770, 1066))
    furniture.weapon_rack(brush.at(920, 735, 180))
    _place(brush, furniture.barrel, (955, 1055))


def _cells(brush: Brush) -> None:
    brush.flat(span(200, 300, 1000, 700), cobbles("#8d8d88", 44))
    _damp(brush.at(600, 500), 700, 300)
    _place(brush, furniture.straw, (465, 372), (735, 375), (930, 372))
    _place(brush, furniture.bones, (535, 420), (860, 440))
    furniture.table(brush.at(400, 650), 120, 52)
    _place(brush, furniture.dish, (380, 650))
    _place(brush, furniture.stool, (420, 602), (485, 648))
    _place(brush, furniture.barrel, (252, 655), (300, 660))


def _crypt(brush: Brush) -> None:
    brush.flat(span(2200, 300, 3000, 600), flagstones("#868c8c", 90, 60))
    _damp(brush.at(2600, 450), 700, 200)
    furniture.sarcophagus(brush.at(2270, 400), ajar=True)
    for x in (2375, 2790):
        furniture.sarcophagus(brush.at(x, 390))
    _place(brush, furniture.bones, (2360, 530), (2925, 540), (2590, 355))


def _chapel(brush: Brush) -> None:
    brush.flat(span(2200, 600, 3000, 1100) | disc(*plan.APSE), chequers("#c9c3b4", "#8b909c"))
    furniture.rug(brush.at(2540, 850), 600, 96, "#5a2c74")
    furniture.dais(brush.at(3000, 850, 180), 150)
    furniture.altar(brush.at(3060, 850))
    for x in (2300, 2470, 2535, 2680, 2740):
        for y in (735, 965):
            furniture.pew(brush.at(x, y, 90), 112)
    furniture.magic_circle(brush.at(2920, 850, scale=0.7), "#8a1820")
    furniture.larder_shelf(brush.at(2900, 1068), 120)


def _library(brush: Brush) -> None:
    brush.flat(span(2200, 1100, 3000, 1600), planks("#8f6544", 16.7))
    furniture.rug(brush.at(2740, 1290), 300, 190, "#2f6052")
    shelves = [(2360, 1266, 0, 250), (2535, 1450, 90, 240), (2760, 1558, 0, 130), (2730, 1440, 0, 190)]
    for x, y, degrees, length in [*shelves, (2500, 1134, 180, 260), (2820, 1134, 180, 280)]:
        furniture.bookshelf(brush.at(x, y, degrees), length)
    furniture.table(brush.at(2720, 1280), 160, 70)
    _place(brush, furniture.book, (2672, 1280), (2768, 1278), (2925, 1190))
    _place(brush, furniture.stool, (2680, 1226), (2760, 1335))


def _vault(brush: Brush) -> None:
    brush.flat(span(2200, 1300, 2500, 1600), chequers("#8c8698", "#5f5a70"))
    _place(brush, furniture.hoard, (2265, 1530), (2435, 1535), (2270, 1360), (2320, 1545), (2440, 1400))
    for x, y, degrees in ((2380, 1555, 0), (2350, 1338, 180)):
        furniture.chest(brush.at(x, y, degrees))


def _towers(brush: Brush) -> None:
    for tower in plan.GATE_TOWERS:
        guard_room = span(tower.x - 100, 300, tower.x + 100, 400) | disc(*tower)
        brush.flat(guard_room, planks("#96744e"))
    _place(brush, furniture.barrel, (1345, 355), (1855, 355), (1400, 255))
    _place(brush, furniture.crate, (1805, 262))
    floors = [
        flagstones("#9c978c", 50, 36),
        flagstones("#8f9492", 50, 36),
        flagstones("#77788e"),
        planks("#96744e"),
    ]
    for quarter, (tower, floor) in enumerate(zip(plan.TOWERS, floors, strict=True)):
        brush.flat(disc(*tower), floor)
        middle = brush.at(tower.x, tower.y, 90 * quarter)
        if quarter == 2:
            furniture.magic_circle(middle, "#b4e8ff")
        else:
            furniture.spiral_stair(middle.at(degrees=130))
    _place(brush, furniture.barrel, (200, 1600))


def _yard_stores(brush: Brush) -> None:
    _place(brush, furniture.crate, (1050, 950), (1105, 955), (2152, 640))
    _place(brush, furniture.barrel, (1300, 958), (1900, 958), (1045, 760))
    _place(brush, furniture.straw, (2110, 940))


def paint(brush: Brush) -> None:
    wings = (_kitchen_and_pantry, _barracks, _cells, _crypt, _chapel, _library, _vault)
    # The towers overlap the corners of the wings, so they come after them.
    for room in (_great_hall, *wings, _towers, _yard_stores):
        room(brush)
