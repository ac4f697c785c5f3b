"""A drag of tokens. It is only a preview, so their sight and their lights stay put until the drop."""

import math
from collections.abc import Callable, Iterable

from arcade.types import Point2

from ..lists import TokenList
from ..render.gl.view import View
from ..render.layer import Layer
from ..rules.movement import Barriers
from ..scene.grid import Grid
from ..scene.token import Token
from .gestures import Gesture, Pointer
from .role import Role

_BODY = 0.2  # of a footprint: how near a dragged token's centre gets to a wall
_OPACITY = 0.7


def _ghost(token: Token) -> Token:
    ghost = Token(token.texture, token.scale, *token.position, token.angle, color=token.color)
    ghost.ring, ghost.ring_background, ghost.footprint = token.ring, token.ring_background, token.footprint
    ghost.alpha = round(token.alpha * _OPACITY)
    return ghost


def _cells(token: Token, grid: Grid) -> tuple[float, float]:
    """A footprint stays upright, but art that lies on its side covers its cells the other way."""
    width, height = (max(side / grid.size, 1) for side in token.footprint_size)
    return (height, width) if token.footprint is None and 45 < token.angle % 180 < 135 else (width, height)


def _led(token: Token, start: Point2, goals: Iterable[Point2], walls: Barriers | None) -> Point2:
    """Each step starts where the last one ended, so a token can be led around a corner."""
    body = _BODY * min(token.footprint_size)
    for goal in goals:
        start = walls.stop(start, goal, body) if walls else goal
    return start


class DragPreview(Layer):
    """A translucent copy of each dragged token. `ghosts` maps the tokens to them."""

    row = "Table tools"
    ghosts: dict[Token, Token]

    def __init__(self, tokens: Iterable[Token], source: TokenList) -> None:
        super().__init__()
        self.ghosts = {token: _ghost(token) for token in tokens}
        self._starts = {token: token.position for token in self.ghosts}
        self._shifts: list[Point2] = []  # of the mouse, from where it was pressed
        self._list = TokenList(atlas=source.atlas)
        self._list._be_held_weakly()  # or it would keep their art until a collection
        self._list.pixelated = source.pixelated
        self._list.extend(self.ghosts.values())

    def keep(self, tokens: Iterable[Token]) -> None:
        """Let go of all but these."""
        for token in self.ghosts.keys() - tokens:
            self.ghosts.pop(token).kill()

    def follow(self, shift: Point2, walls: Barriers | None) -> None:
        self._shifts.append(shift)
        for token, ghost in self.ghosts.items():
            ghost.position = _led(token, ghost.position, self._goals(token, [shift]), walls)

    def _goals(self, token: Token, shifts: list[Point2]) -> list[Point2]:
        x, y = self._starts[token]
        return [(x + dx, y + dy) for dx, dy in shifts]

    def landing(self, token: Token, walls: Barriers | None, grid: Grid | None) -> Point2 | None:
        """Where the token itself gets along the mouse's way, which may meet walls that its ghost did not.

        With a grid, that is the nearest place on it that is on this side of the walls.
        """
        here = _led(token, token.position, self._goals(token, self._shifts), walls)
        if not grid:
            return here
        cells, cell = _cells(token, grid), grid.cell_at(*here)
        around = *map(grid.center, grid.neighbors(cell)), *grid.corners(cell)
        places = sorted((grid.snap(*at, cells) for at in (here, *around)), key=lambda at: math.dist(at, here))
        return next((at for at in places if not (walls and walls.blocks(here, at))), None)

    def render(self, view: View) -> None:
        self._list.draw()


class TokenDrag(Gesture):
    """`move` gets each token that would land somewhere new, and the place."""

    preview: DragPreview

    def __init__(
        self,
        role: Callable[[], Role],
        tokens: Iterable[Token],
        start: Point2,
        walls_block: bool | None,
        move: Callable[[Token, Point2], None],
    ) -> None:
        self.preview = DragPreview(tokens, role().table.tokens)
        self._role, self._start, self._walls_block, self._move = role, start, walls_block, move

    def follow(self, pointer: Pointer) -> None:
        (x0, y0), (x1, y1), role = self._start, pointer.point, self._role()
        self.preview.keep(filter(role.may_move, list(self.preview.ghosts)))
        self.preview.follow((x1 - x0, y1 - y0), role.walls(self._walls_block, as_seen=True))

    def drop(self, pointer: Pointer) -> None:
        role = self._role()
        for token in filter(role.may_move, self.preview.ghosts):
            landing = self.preview.landing(token, role.walls(self._walls_block), pointer.grid)
            if landing and tuple(landing) != tuple(token.position):
                self._move(token, landing)
