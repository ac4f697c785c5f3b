"""The standard mouse handling of a table."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

import arcade
from arcade.types import Point2

from .. import checks
from .._compat.window import before_close
from ..render.layer import Layer
from ..render.shapes.vector_layer import Shapes, VectorLayer, chain, faded
from ..rules.movement import Barriers, reaches_door
from ..scene.fields import Field, Flag, Tint, checked
from ..scene.token import Token
from ..scene.viewpoint import Viewpoint
from ..scene.wall import Wall
from ..tabletop import Tabletop, looking
from .camera import PAN_BUTTONS, CameraController, check_camera
from .dragging import DragPreview
from .listening import Listener
from .moves import barriers
from .picking import is_shown, pick, pick_box
from .ruler import Ruler
from .selection import Selection

_CLICK_PIXELS = 5  # a press that strays further is a drag
_ADDING, _MEASURING = arcade.key.MOD_SHIFT, arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND
_EDITING_FOG, _HIDING = arcade.key.MOD_ALT | arcade.key.MOD_OPTION, arcade.key.MOD_SHIFT
_SELECT_COLOR, _REVEAL_COLOR, _HIDE_COLOR = (255, 160, 40), (235, 245, 255), (150, 110, 255)
_LEFT, _RIGHT = arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT


def _always(*_: object) -> bool:
    return True


def _ignore(*_: object) -> None:
    return None


def _corners(x0: float, y0: float, x1: float, y1: float) -> list[Point2]:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


@checked
class _Box(VectorLayer):
    color: Tint
    corners: Annotated[Any, lambda name, corners: corners] = ()

    def _build(self, shapes: Shapes) -> None:
        sides = chain(self.corners, closed=True)
        shapes.triangles(self.corners[0], sides[1:3], faded(self.color, 0.14))
        shapes.lines(sides, self.color, pixels=1.5, cased=True)


@dataclass
class _Press:
    x: float
    y: float
    point: Point2
    button: int
    thing: Any
    table: Tabletop
    game_master: bool
    is_drag: bool = False
    pans: bool = False
    shown: Layer | None = None  # in the table's overlays, while the drag lasts
    edit_fog: Callable[[list[Point2]], None] | None = None


@checked
class Controls(Listener):
    """Hover, selection, dragging, doors, a ruler, fog, pan and zoom. docs/tools.md has the keywords.

    What the mouse may do, and who sees it done, follows `viewpoint` or else the table's `game_master`.
    """

    events = ("on_mouse_motion", "on_mouse_press", "on_mouse_drag", "on_mouse_release", "on_mouse_leave")
    ruler = Field(checks.instance(Ruler))
    camera_controller = Field(checks.instance(CameraController))

    table: Annotated[Tabletop, checks.instance(Tabletop)]
    camera: Annotated[arcade.Camera2D, check_camera]
    window: Annotated[Any, checks.optional(checks.instance(arcade.Window))] = None  # None is the camera's
    _: KW_ONLY
    viewpoint: Annotated[Viewpoint | None, checks.optional(checks.instance(Viewpoint))] = None
    hover: Flag = True
    select: Flag = True
    box_select: Flag = True
    drag: Flag = True
    snap: Flag = True
    walls_block: Annotated[bool | None, checks.optional(checks.flag)] = None  # None blocks only players
    doors: Flag = True
    door_reach: Annotated[float | None, checks.optional(checks.reach)] = None  # None is one cell
    measure: Flag = True
    edit_fog: Flag = True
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
        self.ruler = Ruler(needs_sight=False)  # shown during a drag with Ctrl
        self._press: _Press | None = None
        self.camera_controller = CameraController(self.camera, self.window)
        self._edited()
        self._selection = Selection()
        Listener.__init__(self, self.camera_controller.window)
        before_close(self.window).append(self._let_go)

    def _edited(self) -> None:
        self.camera_controller.camera = self.camera
        self.camera_controller.pan_buttons = PAN_BUTTONS * self.pan
        self.camera_controller.wheel_zooms = self.zoom

    def remove(self) -> None:
        """Stop listening. A drag in progress is called off."""
        self._let_go()
        self.camera_controller.remove()
        with suppress(ValueError):  # removed before
            before_close(self.window).remove(self._let_go)
        super().remove()

    def _let_go(self) -> None:
        """Leave nothing of its own on the table, which other windows may go on showing."""
        self._cancel()
        self._selection.close()

    # The role

    @property
    def _game_master(self) -> bool:
        return looking(self.table, self.viewpoint)[0]

    @property
    def _party(self) -> list[Token] | None:
        """The only tokens that it may act with. None is any."""
        game_master, party = looking(self.table, self.viewpoint)
        return None if game_master else party

    def _is_shown(self, thing: Any) -> bool:
        return is_shown(self.table, self.viewpoint, thing)

    def _may_move(self, token: Token) -> bool:
        is_own = (party := self._party) is None or token in party
        return is_own and token in self.table.tokens and self._is_shown(token)

    def _walls(self, viewpoint: Viewpoint | None) -> Barriers | None:
        blocks = not self._game_master if self.walls_block is None else self.walls_block
        return barriers(self.table, viewpoint) if blocks else None

    def _reaches(self, door: Wall) -> bool:
        if (party := self._party) is None or self.door_reach == math.inf:
            return True
        grid, walls = self.table.grid, barriers(self.table)
        reach = grid.size if grid and self.door_reach is None else self.door_reach
        return any(reaches_door(token, door, reach, walls) for token in party if token in self.table.tokens)

    # Selection and hover

    @property
    def hovered(self) -> Any:
        """What is under the mouse, for as long as it is shown."""
        thing = self._selection.hovered
        return thing if thing is None or self._is_shown(thing) else None

    @property
    def selected(self) -> list[Token]:
        """The tokens that this mouse or the game has selected. Players get only those that they are shown."""
        tokens = self._selection.among(self.table.tokens, game_master := self._game_master)
        return tokens if game_master else list(filter(self._is_shown, tokens))

    @selected.setter
    def selected(self, tokens: Iterable[Token]) -> None:
        after = {checks.instance(Token)("each of selected", token) for token in tokens}
        before, selection, game_master = self.selected, self._selection, self._game_master
        for token in set(selection.among(self.table.tokens, game_master)) - after:
            if game_master or token in before:
                selection.discard(token, game_master)
            else:
                selection.release(token)
        for token in after.difference(before):
            selection.add(token, game_master)
        if (now := self.selected) != before:
            self.on_select(now)

    def _selectable(self, things: Iterable[Any]) -> set[Token]:
        return {thing for thing in things if isinstance(thing, Token) and self.can_select(thing)}

    # Events

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        point, thing = self._under(x, y)
        self._selection.hover(thing if self.hover else None, self._game_master)
        self.on_hover(thing, point)

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._selection.hover(None, self._game_master)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._press and self._press.button != button:
            self._cancel()  # a second button calls a drag off
            return
        self._cancel()  # its release went elsewhere
        point, thing = self._under(x, y)
        if self.camera.point_in_view(point):
            self._press = _Press(x, y, point, button, thing, self.table, self._game_master)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        if not (press := self._current_press()):
            return
        if not press.is_drag and math.dist((x, y), (press.x, press.y)) > _CLICK_PIXELS:
            press.is_drag = True
            if press.button == _LEFT:
                self._begin_drag(press, modifiers)
        (x0, y0), (x1, y1), shown = press.point, self.camera_controller.to_world(x, y), press.shown
        if press.pans:
            self.camera_controller.pan(dx, dy)
        elif isinstance(shown, Ruler):
            ends, shown.grid = ((x0, y0), (x1, y1)), self.table.grid
            shown.points = [shown.grid.snap(*end) for end in ends] if shown.grid and self.snap else ends
        elif isinstance(shown, _Box):
            shown.corners = _corners(x0, y0, x1, y1)
        elif isinstance(shown, DragPreview):
            shown.keep(filter(self._may_move, list(shown.ghosts)))
            shown.follow((x1 - x0, y1 - y0), self._walls(self.viewpoint or Viewpoint(press.game_master)))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if not (press := self._current_press()) or press.button != button:
            return
        self._cancel()
        (x0, y0), (x1, y1) = press.point, self.camera_controller.to_world(x, y)
        if not press.is_drag:
            self._click(press, modifiers)
        elif press.edit_fog:
            if x0 != x1 and y0 != y1:
                press.edit_fog(_corners(x0, y0, x1, y1))
        elif isinstance(press.shown, _Box):
            boxed = pick_box(self.table, (x0, y0, x1, y1), self.viewpoint)
            self.selected = [*self._selectable(boxed), *(self.selected if modifiers & _ADDING else ())]
        elif isinstance(press.shown, DragPreview):
            for token in filter(self._may_move, press.shown.ghosts):
                self._drop(token, press.shown)

    # What they do

    def _under(self, x: float, y: float) -> tuple[Point2, Any]:
        point = self.camera_controller.to_world(x, y)
        return point, pick(self.table, point, self.viewpoint) if self.camera.point_in_view(point) else None

    def _current_press(self) -> _Press | None:
        """What one role began, another must not finish."""
        if (press := self._press) and (press.table, press.game_master) != (self.table, self._game_master):
            self._cancel()
        return self._press

    def _cancel(self) -> None:
        press, self._press = self._press, None
        if press and press.shown and press.shown in press.table.overlays:
            press.table.overlays.remove(press.shown)

    def _show(self, press: _Press, layer: Layer) -> None:
        """To the game master, and to the players whose mouse this is."""
        layer.game_master_only, layer._party = press.game_master, self._party
        press.shown = layer
        self.table.overlays.append(layer)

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
        turns_key = button == _RIGHT and self._game_master and not door.open
        if self.doors and (swings or turns_key) and self._reaches(door) and self.can_use_door(door):
            door.open, door.locked = door.open != swings, door.locked != turns_key
            self.on_door(door)

    def _begin_drag(self, press: _Press, modifiers: int) -> None:
        held = press.thing
        if self.edit_fog and press.game_master and modifiers & _EDITING_FOG:
            hides, fog = modifiers & _HIDING, self.table.fog
            press.edit_fog = fog.hide if hides else fog.reveal
            self._show(press, _Box(_HIDE_COLOR if hides else _REVEAL_COLOR, needs_sight=False))
        elif self.measure and modifiers & _MEASURING:
            self._show(press, self.ruler)
        elif self.drag and self._selectable([held]) and self._may_move(held) and self.can_drag(held):
            if self.select and held not in self.selected:
                self.selected = [held, *(self.selected if modifiers & _ADDING else ())]
            group = filter(self._may_move, self.selected if held in self.selected else [held])
            dragged = [token for token in group if token is held or self.can_drag(token)]
            self._show(press, DragPreview(dragged, self.table.tokens))
        elif self.select and self.box_select:
            self._show(press, _Box(_SELECT_COLOR, needs_sight=False))
        else:
            press.pans = self.pan

    def _drop(self, token: Token, preview: DragPreview) -> None:
        start = token.position
        landing = preview.landing(token, self._walls(None), self.table.grid if self.snap else None)
        if landing and tuple(landing) != tuple(start) and self.can_move(token, landing):
            token.position = landing
            self.on_move(token, start)
