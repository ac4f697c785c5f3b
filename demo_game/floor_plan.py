"""The demo's keep as plain data: walls, lights and notes.

World units, y up, origin at the bottom left. ``assets/keep.webp`` is painted from this plan, so run
``python -m assets.paint`` after changing it.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

CELL = 100
WIDTH = 3200
HEIGHT = 1800

Point = tuple[float, float]


class WallPlan(NamedTuple):
    start: Point
    end: Point
    kind: str
    open: bool = False
    locked: bool = False


class LightPlan(NamedTuple):
    x: float
    y: float
    bright: float
    dim: float
    color: tuple[int, int, int]
    animation: str | None


class NotePlan(NamedTuple):
    x: float
    y: float
    text: str


class Circle(NamedTuple):
    x: float
    y: float
    radius: float

    def point(self, degrees: float) -> Point:
        # Rounded, so that an arc meets a straight wall at exactly the same point.
        angle = math.radians(degrees)
        x, y = self.x + self.radius * math.cos(angle), self.y + self.radius * math.sin(angle)
        return round(x, 1), round(y, 1)

    def arc(self, first_degrees: float, last_degrees: float, pieces: int) -> list[Point]:
        step = (last_degrees - first_degrees) / pieces
        return [self.point(first_degrees + step * index) for index in range(pieces + 1)]


# Anticlockwise from the south-west.
TOWERS = [Circle(200, 300, 150), Circle(3000, 300, 150), Circle(3000, 1600, 150), Circle(200, 1600, 150)]
GATE_TOWERS = [Circle(1400, 300, 100), Circle(1800, 300, 100)]
APSE = Circle(3000, 850, 150)
FOUNTAIN = Circle(1250, 700, 88)
PILLARS = [
    *(Circle(x, y, 30) for x in (1100, 1300, 1500, 1700, 1900) for y in (1170, 1430)),
    *(Circle(x, y, 27) for x in (2400, 2600, 2800) for y in (700, 1000)),
    *(Circle(x, 900, 27) for x in (400, 800)),
    Circle(600, 600, 27),
]
STATUES = [Circle(1400, 920, 30), Circle(1800, 920, 30), Circle(2500, 400, 30), Circle(2700, 400, 30)]
TRUNKS = [Circle(2050, 450, 27), Circle(1130, 430, 27), *(Circle(x, 1730, 27) for x in (760, 1560, 2380))]
BRIDGE_WEST, BRIDGE_EAST = 1500, 1700

_PARTITIONS: list[Sequence[Point]] = [
    [(1000, 300), (1000, 1600)],  # west wing
    [(2200, 300), (2200, 1600)],  # east wing
    [(1000, 1000), (2200, 1000)],  # courtyard | great hall
    [(200, 700), (1000, 700)],  # cells | barracks
    [(200, 1100), (1000, 1100)],  # barracks | kitchen
    [(500, 1100), (500, 1600)],  # pantry | kitchen
    *([(x, 300), (x, 500)] for x in (400, 600, 800)),  # between the cells
    [(2200, 600), (3000, 600)],  # crypt | chapel
    [(2200, 1100), (3000, 1100)],  # chapel | library
    [(2200, 1300), (2500, 1300), (2500, 1600)],  # vault
    *([(x, 300), (x, 400), (x + 200, 400), (x + 200, 300)] for x in (1300, 1700)),  # gatehouse
]
_CURTAIN_WALL = [
    [(350, 300), (1300, 300)],
    [(1500, 300), (1700, 300)],
    [(1900, 300), (2850, 300)],
    [(3000, 450), (3000, 700)],
    [(3000, 1000), (3000, 1450)],
    [(350, 1600), (2850, 1600)],
    [(200, 450), (200, 1450)],
]
_DRAPES = [
    [(2100, 1600), (2100, 1400), (2200, 1400)],
    [(3000, 700), (3000, 770)],
    [(3000, 930), (3000, 1000)],
]

# Each opening is named by the middle of the one-cell piece of wall that it replaces.
_OPEN_DOORS = {(1550, 300), (1650, 300), (1550, 1000), (1650, 1000), (1000, 1250), (2200, 850)}
_LOCKED_DOORS = {(550, 500), (2650, 600)}
_DOORS = _OPEN_DOORS | _LOCKED_DOORS | {(1000, 650), (1000, 850), (2200, 1150), (750, 500)}
_SECRET_DOORS = {(2200, 1450), (2500, 1450)}
_ARCHWAYS = {(1450, 400), (1750, 400), (500, 1250), (650, 1100), (950, 500)}
_WINDOWS = {
    *((x, 1000) for x in (1150, 1250, 1950, 2050)),
    *((x, 1600) for x in (950, 1250, 1850, 2050, 2650)),
    *((x, 300) for x in (550, 750, 950, 1150, 2050)),
    *((200, y) for y in (550, 950, 1250)),
    (1000, 950),
    (2200, 750),
    (2200, 950),
    (3000, 1250),
}


def _joined(points: Iterable[Point], kind: str) -> list[WallPlan]:
    return [WallPlan(start, end, kind) for start, end in pairwise(points)]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _cut_at_grid(start: Point, end: Point) -> list[Point]:
    """Cut an eastward or northward run at each grid line, which gives every T-junction a shared point."""
    (west, south), (east, north) = start, end
    if south == north:
        return [start, *((x, south) for x in range(0, WIDTH, CELL) if west < x < east), end]
    return [start, *((west, y) for y in range(0, HEIGHT, CELL) if south < y < north), end]


def _straight(runs: Iterable[Sequence[Point]], kind: str = "normal") -> Iterator[WallPlan]:
    for corners in runs:
        for side in pairwise(corners):
            for start, end in pairwise(_cut_at_grid(*sorted(side))):
                yield from _with_opening(start, end, kind)


def _with_opening(start: Point, end: Point, kind: str) -> list[WallPlan]:
    middle = _between(start, end, 0.5)
    if middle in _ARCHWAYS:
        return []
    if middle in _DOORS:
        return [WallPlan(start, end, "door", middle in _OPEN_DOORS, middle in _LOCKED_DOORS)]
    if middle in _WINDOWS:
        near, far = _between(start, end, 0.25), _between(start, end, 0.75)
        return [WallPlan(start, near, kind), WallPlan(near, far, "window"), WallPlan(far, end, kind)]
    return [WallPlan(start, end, "secret" if middle in _SECRET_DOORS else kind)]


def _round_wall(points: list[Point], slits: set[int]) -> list[WallPlan]:
    return [
        wall._replace(kind="window") if index in slits else wall
        for index, wall in enumerate(_joined(points, "normal"))
    ]


def outer_walls() -> list[WallPlan]:
    """The thick masonry: curtain wall, towers and apse."""
    plans = list(_straight(_CURTAIN_WALL))
    for quarter, tower in enumerate(TOWERS):
        inward = 45 + 90 * quarter
        ring = tower.arc(inward + 15, inward + 345, 22)
        plans += _round_wall(ring, slits={5, 9, 12, 16})
        if quarter % 2 == 0:  # the other two towers have bare archways
            plans.append(WallPlan(ring[-1], ring[0], "door"))
    for tower in GATE_TOWERS:
        plans += _round_wall(tower.arc(180, 360, 7), slits={3})
    return plans + _round_wall(APSE.arc(-90, 90, 11), slits={2, 5, 8})


def inner_walls() -> list[WallPlan]:
    """The thin masonry between the rooms."""
    return list(_straight(_PARTITIONS))


def cell_fronts() -> list[WallPlan]:
    """The iron bars and the doors of the cells."""
    return list(_straight([[(400, 500), (1000, 500)]], "invisible"))


def drapes() -> list[WallPlan]:
    return list(_straight(_DRAPES, "ethereal"))


def moat_bank() -> list[Point]:
    """The moat's far bank, from west to east."""
    return [(x, round(88 + 13 * math.sin(x / 170) + 8 * math.sin(x / 71))) for x in range(0, WIDTH + 1, CELL)]


def _barriers() -> list[WallPlan]:
    """What stops feet but not light: the moat's edge, the bridge's rails and the fountain's rim."""
    west = [point for point in moat_bank() if point[0] <= BRIDGE_WEST]
    east = [point for point in moat_bank() if point[0] >= BRIDGE_EAST]
    lines = [[*west, (BRIDGE_WEST, 300)], [(BRIDGE_EAST, 300), *east], FOUNTAIN.arc(0, 360, 16)]
    return [wall for line in lines for wall in _joined(line, "invisible")]


def walls() -> list[WallPlan]:
    """Every wall segment, along the centre line of what is painted."""
    obstacles = [
        wall for solid in PILLARS + STATUES + TRUNKS for wall in _joined(solid.arc(22.5, 382.5, 8), "terrain")
    ]
    return outer_walls() + inner_walls() + cell_fronts() + drapes() + _barriers() + obstacles


_TORCH = (255, 176, 96)
_FIRE = (255, 140, 64)
_CANDLE = (255, 220, 160)
_LAMP = (255, 234, 196)

# Grouped by the thing that the map shows under each light.
LIGHTS_BY_SOURCE: dict[str, list[LightPlan]] = {
    "sconce": [
        LightPlan(1480, 962, 210, 460, _TORCH, "torch"),
        LightPlan(1720, 962, 210, 460, _TORCH, "torch"),
        LightPlan(1850, 438, 200, 440, _TORCH, "torch"),
        LightPlan(1350, 438, 190, 420, _TORCH, "torch"),
        LightPlan(700, 662, 200, 440, _TORCH, "torch"),
        LightPlan(2162, 700, 170, 360, _TORCH, "torch"),
    ],
    "hearth": [
        LightPlan(1600, 1540, 240, 500, _FIRE, "flame"),
        LightPlan(750, 1540, 220, 480, _FIRE, "flame"),
    ],
    "pool": [
        LightPlan(FOUNTAIN.x, FOUNTAIN.y, 140, 360, (130, 195, 255), "fog"),
        LightPlan(2600, 450, 170, 420, (120, 235, 170), "fog"),
    ],
    "crystal": [
        LightPlan(2350, 1450, 140, 320, (205, 140, 255), "fairy"),
        LightPlan(3000, 1600, 140, 340, (130, 220, 255), "fairy"),
    ],
    "brazier": [
        LightPlan(2040, 1210, 200, 440, _TORCH, None),
        LightPlan(1200, 1300, 210, 460, _TORCH, None),
        LightPlan(600, 900, 220, 470, _TORCH, None),
        LightPlan(1450, 45, 200, 420, _TORCH, None),
        LightPlan(200, 300, 140, 320, _TORCH, None),
    ],
    "candles": [
        LightPlan(3060, 850, 190, 430, _CANDLE, None),
        LightPlan(2500, 850, 200, 440, _CANDLE, None),
        LightPlan(1800, 1300, 170, 380, _CANDLE, None),
        LightPlan(3000, 300, 130, 300, _CANDLE, None),
    ],
    "lantern": [
        LightPlan(2720, 1280, 210, 460, _LAMP, None),
        LightPlan(350, 1350, 140, 330, _LAMP, None),
        LightPlan(200, 1600, 130, 300, _LAMP, None),
    ],
}
LIGHTS = [light for lights in LIGHTS_BY_SOURCE.values() for light in lights]

NOTES = [
    NotePlan(1760, 45, "The drawbridge chain has been cut."),
    NotePlan(1150, 610, "Coins glint under the water."),
    NotePlan(2130, 560, "Claw marks, twelve feet up the oak."),
    NotePlan(2130, 1240, "The throne is still warm."),
    NotePlan(1690, 1550, "A half-burnt letter lies in the ash."),
    NotePlan(1080, 1060, "The feast was left in a hurry."),
    NotePlan(860, 1530, "Stew. Best not to ask."),
    NotePlan(280, 1170, "Something has gnawed the flour sacks."),
    NotePlan(270, 850, "Tonight's watchword: heron."),
    NotePlan(850, 400, "412 days, scratched into the wall."),
    NotePlan(130, 350, "The stair climbs to the battlements."),
    NotePlan(2290, 530, "One lid has been moved from within."),
    NotePlan(2940, 760, "The altar cloth hides an older sign."),
    NotePlan(2590, 1520, "One book is free of dust."),
    NotePlan(2430, 1360, "Three centuries of taxes."),
    NotePlan(3070, 1650, "The crystal hums when it is watched."),
]
