"""The standard mouse handling of a table."""

import math
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any

import arcade
from arcade.types import Point2

from .. import checks
from ..render.shapes.vector_layer import Shapes, VectorLayer, chain, faded
from ..scene.fields import Flag, checked
from ..scene.token import Token
from ..scene.wall import Wall
from ..tabletop import Tabletop
from .camera import PAN_BUTTONS, CameraController
from .listening import Listener
from .moves import move_is_blocked, move_until_blocked
from .picking import is_in_view, pick, pick_box
from .ruler import Ruler

_CLICK_PIXELS = 5  # a press that strays further is a drag
_BODY = 0.2  # of a footprint: how near a dragged token's centre gets to a wall
_ADDING, _MEASURING = arcade.key.MOD_SHIFT, arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND
_BOX_COLOR = (255, 160, 40, 255)
_LEFT, _RIGHT = arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT


def _always(*_: object) -> bool:
    return True


def _ignore(*_: object) -> None:
    return None


@checked
class _SelectionBox(VectorLayer):
    corners: Annotated[Any, lambda name, corners: corners] = ()

    def _build(self, shapes: Shapes) -> None:
        sides = chain(self.corners, closed=True)
        shapes.triangles(self.corners[0], sides[1:3], faded(_BOX_COLOR, 0.14))
        shapes.lines(sides, _BOX_COLOR, pixels=1.5, cased=True)


@dataclass
class _Press:
    x: float
    y: float
    point: Point2
    button: int
    thing: Any
    is_drag: bool = False
    pans: bool = False
    measures: bool = False
    box: _SelectionBox | None = None
    starts: dict[Token, Point2] = field(default_factory=dict)


@checked
class Controls(Listener):
    """Hover, selection, dragging, doors, a ruler, pan and zoom. docs/tools.md has the keywords."""

    events = ("on_mouse_motion", "on_mouse_press", "on_mouse_drag", "on_mouse_release", "on_mouse_leave")

    table: Annotated[Tabletop, checks.instance(Tabletop)]
    camera: arcade.Camera2D
    window: arcade.Window | None = None  # type: ignore[assignment]
    _: KW_ONLY
    hover: Flag = True
    select: Flag = True
    box_select: Flag = True
    drag: Flag = True
    snap: Flag = True
    walls_block: Flag = True
    doors: Flag = True
    measure: Flag = True
    pan: Flag = True
    zoom: Flag = True
    can_select: Annotated[Callable[[Token], object], checks.function] = _always
    can_drag: Annotated[Callable[[Token], object], checks.function] = _always
    can_move: Annotated[Callable[[Token, Point2], object], checks.function] = _always
    can_use_door: Annotated[Callable[[Wall], object], checks.function] = _always
    on_hover: Annotated[Callable[[Any, Point2], object], checks.function] = _ignore
    on_click: Annotated[Callable[[Any, Point2, int], object], checks.function] = _ignore
    on_select: Annotated[Callable[[list[Token]], object], checks.function] = _ignore
    on_move: Annotated[Callable[[Token, Point2], object], checks.function] = _ignore
    on_door: Annotated[Callable[[Wall], object], checks.function] = _ignore

    def __post_init__(self) -> None:
        self.hovered: Any = None
        self.ruler = Ruler()  # shown during a drag with Ctrl
        self._press: _Press | None = None
        self.camera_controller = CameraController(self.camera, self.window)
        self._edited()
        Listener.__init__(self, self.window)

    def _edited(self) -> None:
        self.camera_controller.pan_buttons = PAN_BUTTONS * self.pan
        self.camera_controller.wheel_zooms = self.zoom

    def remove(self) -> None:
        """Stop listening. A drag in progress is undone."""
        self._cancel()
        self._set_hovered(None)
        self.camera_controller.remove()
        super().remove()

    # Selection

    @property
    def selected(self) -> list[Token]:
        """The tokens whose `selected` is set, by the mouse or by the game."""
        return [token for token in self.table.tokens if isinstance(token, Token) and token.selected]

    @selected.setter
    def selected(self, tokens: Iterable[Token]) -> None:
        before, after = set(self.selected), set(tokens)
        for token in before ^ after:
            token.selected = token in after
        if before != after:
            self.on_select(self.selected)

    def _selectable(self, things: Iterable[Any]) -> set[Token]:
        return {thing for thing in things if isinstance(thing, Token) and self.can_select(thing)}

    # Events

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        point, thing = self._under(x, y)
        self._set_hovered(thing if self.hover else None)
        self.on_hover(thing, point)

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._set_hovered(None)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._press and self._press.button != button:
            self._cancel()  # a second button calls a drag off
            return
        self._cancel()  # its release went elsewhere
        point, thing = self._under(x, y)
        if self.camera.point_in_view(point):
            self._press = _Press(x, y, point, button, thing)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        if not (press := self._press):
            return
        if not press.is_drag and math.dist((x, y), (press.x, press.y)) > _CLICK_PIXELS:
            press.is_drag = True
            if press.button == _LEFT:
                self._begin_drag(press, modifiers)
        to_world = self.camera_controller.to_world
        if press.pans:
            self.camera_controller.pan(dx, dy)
        elif press.measures:
            ends, grid = (press.point, to_world(x, y)), self.table.grid
            self.ruler.grid = grid
            self.ruler.points = [grid.snap(*end) for end in ends] if grid and self.snap else ends
        elif press.box:
            (x0, y0), (x1, y1) = press.point, to_world(x, y)
            press.box.corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        elif press.starts:
            self._carry(press, to_world(x, y))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if not (press := self._press) or press.button != button:
            return
        starts, press.starts = press.starts, {}
        self._cancel()
        if not press.is_drag:
            self._click(press, modifiers)
        elif press.box:
            (x0, y0), (x1, y1) = press.point, self.camera_controller.to_world(x, y)
            boxed = pick_box(self.table.tokens, (x0, y0, x1, y1))
            self.selected = [*self._selectable(boxed), *(self.selected if modifiers & _ADDING else ())]
        for token, start in starts.items():
            if token in self.table.tokens:
                self._drop(token, start)

    # What they do

    def _under(self, x: float, y: float) -> tuple[Point2, Any]:
        point = self.camera_controller.to_world(x, y)
        return point, pick(self.table, point) if self.camera.point_in_view(point) else None

    def _set_hovered(self, thing: Any) -> None:
        if thing is not self.hovered:
            for sprite, hovered in ((self.hovered, False), (thing, True)):
                if hasattr(sprite, "hovered"):
                    sprite.hovered = hovered
            self.hovered = thing

    def _cancel(self) -> None:
        if press := self._press:
            self._press = None
            for shown in (press.box, self.ruler):
                if shown and shown in self.table.overlays:
                    self.table.overlays.remove(shown)
            for token, start in press.starts.items():
                token.position = start

    def _click(self, press: _Press, modifiers: int) -> None:
        thing = press.thing
        if self.on_click(thing, press.point, press.button):
            return
        if isinstance(thing, Wall):
            self._use_door(thing, press.button)
        elif self.select and press.button == _LEFT:
            self.selected = self._selectable([thing]) ^ set(self.selected if modifiers & _ADDING else ())

    def _use_door(self, door: Wall, button: int) -> None:
        swings = button == _LEFT and (door.open or not door.locked)
        turns_key = button == _RIGHT and self.table.game_master and not door.open
        if self.doors and (swings or turns_key) and self.can_use_door(door):
            door.open, door.locked = door.open != swings, door.locked != turns_key
            self.on_door(door)

    def _begin_drag(self, press: _Press, modifiers: int) -> None:
        held = press.thing
        if self.measure and modifiers & _MEASURING:
            press.measures = True
            self.table.overlays.append(self.ruler)
        elif self.drag and self._selectable([held]) and self.can_drag(held):
            if self.select and not held.selected:
                self.selected = [held, *(self.selected if modifiers & _ADDING else ())]
            group = self.selected if held.selected else [held]
            shown = (token for token in group if is_in_view(self.table.tokens, token))
            press.starts = {token: token.position for token in shown if token is held or self.can_drag(token)}
        elif self.select and self.box_select:
            press.box = _SelectionBox()
            self.table.overlays.append(press.box)
        else:
            press.pans = self.pan

    def _carry(self, press: _Press, point: Point2) -> None:
        """Each step starts where the last one ended, so a token can be led around a corner."""
        press.starts = {token: start for token, start in press.starts.items() if token in self.table.tokens}
        for token, (x, y) in press.starts.items():
            goal: Point2 = x + point[0] - press.point[0], y + point[1] - press.point[1]
            if self.walls_block:
                body = _BODY * min(token.footprint_size)
                goal = move_until_blocked(self.table.walls, token.position, goal, body)
            token.position = goal

    def _landing(self, token: Token) -> Point2 | None:
        """The nearest place on the grid that is on this side of the walls."""
        grid, here = self.table.grid, token.position
        if not (self.snap and grid):
            return here
        cells = max(round(min(token.footprint_size) / grid.size), 1)
        around = map(grid.center, grid.neighbors(grid.cell_at(*here)))
        places = sorted((grid.snap(*at, cells) for at in (here, *around)), key=lambda at: math.dist(at, here))
        free = (at for at in places if not (self.walls_block and move_is_blocked(self.table.walls, here, at)))
        return next(free, None)

    def _drop(self, token: Token, start: Point2) -> None:
        landing = self._landing(token)
        token.position = start  # so that `can_move` can measure the move
        if landing and tuple(landing) != tuple(start) and self.can_move(token, landing):
            token.position = landing
            self.on_move(token, start)
