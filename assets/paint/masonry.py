"""The plan's walls, doorways, windows, bars, drapes, pillars and statues."""

import math

from demo_game import floor_plan as plan

from .brush import Brush
from .fields import blur, shifted
from .shapes import blob, box, disc, oval, stroke
from .textures import CRIMSON, GOLD, IRON, OAK, STONE, mottled

_OUTER_THICKNESS = 46
_INNER_THICKNESS = 28
_BLOCK_COLORS = ["#6f7076", "#78787c", "#67696f", "#807e7c", "#73716f"]


def _along(brush: Brush, wall: plan.WallPlan) -> tuple[Brush, float]:
    """A brush at the wall's middle whose x axis runs along it, and the wall's length."""
    (x0, y0), (x1, y1) = wall.start, wall.end
    heading = math.degrees(math.atan2(y1 - y0, x1 - x0))
    return brush.at((x0 + x1) / 2, (y0 + y1) / 2, heading), math.dist(wall.start, wall.end)


def _blocks(brush: Brush, length: float, thickness: float) -> None:
    courses = round(thickness / 24)
    width = (thickness - 3) / courses
    for course in range(courses):
        count = max(1, round(length / 38) + (course if length > 60 else 0))
        for index in range(count):
            block = brush.at(
                (index + 0.5) * length / count - length / 2, (course + 0.5 - courses / 2) * width
            )
            face = mottled(brush.dice.choice(_BLOCK_COLORS), 0.13, brush.dice.uniform(7, 14))
            block.solid(box(0, 0, length / count - 1, width - 1.5, 3).ragged(0.7, 7), face, bevel=4, lift=0)


def _threshold(brush: Brush, length: float, thickness: float) -> None:
    # No leaf is painted, since doors open and close in play.
    brush.solid(box(0, 0, length, thickness + 6, 2), STONE, lift=1)
    brush.solid(box(0, 0, length, 12), OAK, bevel=2, lift=1)


def _window(brush: Brush, length: float, thickness: float) -> None:
    brush.solid(box(0, 0, length, thickness - 4), STONE, lift=0)
    brush.solid(box(0, 0, length, 9), "#9fd0e4", lift=2, gloss=0.4)
    for side in brush.both_sides():
        side.solid(box(length / 2, 0, 7, thickness, 2), mottled("#8d8b88"), bevel=2, lift=2)


def _shade_floor(brush: Brush, pieces: list[tuple[plan.WallPlan, int]]) -> None:
    """Ambient occlusion from all the walls at once, so that it does not pile up where they join."""
    stencil = Brush.upward(plan.WIDTH, plan.HEIGHT, outline=0)
    for wall, thickness in pieces:
        stencil.flat(stroke([wall.start, wall.end], thickness), "#000000")
    mask = stencil.pixels[..., 3]
    near, far = blur(mask, 6), blur(mask, 26)
    light = (1 - 0.6 * far) * (1 - 0.5 * near) * (1 - 0.28 * shifted(near, 15))
    brush.pixels[..., :3] *= light[..., None]


def _walls(brush: Brush) -> None:
    pieces = [(wall, _INNER_THICKNESS) for wall in plan.inner_walls()]
    pieces += [(wall, _OUTER_THICKNESS) for wall in plan.outer_walls()]
    for wall, thickness in [*pieces, *((wall, 12) for wall in plan.cell_fronts())]:
        if wall.kind == "door":
            _threshold(*_along(brush, wall), thickness)
    pieces = [(wall, thickness) for wall, thickness in pieces if wall.kind != "door"]
    _shade_floor(brush, pieces)
    for wall, thickness in pieces:
        placed, length = _along(brush, wall)
        placed.flat(box(0, 0, length + 7, thickness + 2, 2), "#2b292c")
    for wall, thickness in sorted(pieces, key=lambda piece: piece[0].kind == "window"):
        (_window if wall.kind == "window" else _blocks)(*_along(brush, wall), thickness)
    _quoins(brush, pieces)


def _quoins(brush: Brush, pieces: list[tuple[plan.WallPlan, int]]) -> None:
    """Cap each corner, junction and wall end with one large stone."""
    meetings: dict[plan.Point, list[tuple[complex, int]]] = {}
    for wall, thickness in pieces:
        for here, there in ((wall.start, wall.end), (wall.end, wall.start)):
            away = complex(*there) - complex(*here)
            meetings.setdefault(here, []).append((away / abs(away), thickness))
    for point, arms in meetings.items():
        if abs(sum(heading for heading, _ in arms)) > 0.6 or len(arms) > 2:
            heading, thickness = max(arms, key=lambda arm: arm[1])
            depth = thickness + 5 if len(arms) > 1 else 16
            stone = brush.at(*point, math.degrees(math.atan2(heading.imag, heading.real)))
            stone.solid(box(0, 0, depth, thickness + 5, 3), mottled("#8a8886", 0.12), bevel=5, lift=2)


def _bars(brush: Brush, length: float) -> None:
    brush.solid(box(0, 0, length, 5), IRON, bevel=2, lift=5)
    for index in range(7):
        brush.solid(disc((index / 6 - 0.5) * length, 0, 4.2), "#6d737d", gloss=0.4)


def _drape(brush: Brush, length: float) -> None:
    folds = [(step - length / 2, 5 * math.sin(step / 3.2)) for step in range(0, round(length) + 1, 2)]
    brush.solid(stroke(folds, 9), CRIMSON, bevel=5, lift=6)
    brush.flat(box(0, 0, length, 2), GOLD)


def _pillar(brush: Brush, radius: float) -> None:
    brush.solid(box(0, 0, 2 * radius + 6, 2 * radius + 6, 4), mottled("#8f8b85"), bevel=4, lift=9)
    for flute in brush.around(14):
        flute.solid(disc(radius - 7, 0, 6), STONE, bevel=4, lift=1)
    brush.solid(disc(0, 0, radius - 8), mottled("#c9c3b6"), bevel=5, lift=1)


def _statue(brush: Brush, radius: float) -> None:
    """A knight with sword and shield."""
    marble = mottled("#d5d6d0", 0.06)
    brush.solid(disc(0, 0, radius + 2), mottled("#85837f"), bevel=5, lift=8)
    brush.solid(blob("-16,4! -21,20! 0,25 21,20! 16,4!").ragged(1, 5), marble, bevel=7)
    brush.solid(stroke("17,2 17,-10", 9) | stroke("-17,2 -17,-8", 9), marble, bevel=4)
    brush.solid(oval(0, 4, 22, 10), marble, bevel=9)
    brush.solid(stroke("17,-12 8,-36", 6, 2) | stroke("10,-12 22,-16", 3), marble, bevel=2)
    brush.at(-14, -13, -28).solid(oval(0, 0, 14, 5), marble, bevel=4)
    brush.solid(disc(0, 2, 9), marble, bevel=9)


def paint(brush: Brush) -> None:
    for wall in plan.cell_fronts():
        if wall.kind != "door":
            _bars(*_along(brush, wall))
    for wall in plan.drapes():
        _drape(*_along(brush, wall))
    _walls(brush)
    for carve, places in ((_pillar, plan.PILLARS), (_statue, plan.STATUES)):
        for x, y, radius in places:
            carve(brush.at(x, y), radius)
