"""The standard mouse handling of a table."""

import math
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

import arcade
from arcade.types import Point2

from .. import checks
from .._compat.window import before_close
from ..geometry.arrays import Box
from ..history import History
from ..scene.fields import Field, Flag, checked
from ..scene.token import Token
from ..scene.viewpoint import Viewpoint
from ..scene.wall import KINDS, Wall
from ..tabletop import Tabletop
from . import editing
from .camera import PAN_BUTTONS, CameraController, check_camera
from .dragging import TokenDrag
from .gestures import ACCENT, Boxing, Gesture, Measuring, Pointer, corners_of
from .handles import Handle, handle_at
from .listening import Listener
from .picking import pick, pick_box
from .role import Role
from .ruler import Ruler
from .selection import Selection

_SLACK_POINTS = 8  # by which the mouse may miss a wall
_CLICK_POINTS = 5  # a press that strays further is a drag
_SHIFT, _MEASURING = arcade.key.MOD_SHIFT, arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND
_EDITING_FOG = arcade.key.MOD_ALT | arcade.key.MOD_OPTION
_REVEAL_COLOR, _HIDE_COLOR = (235, 245, 255), (150, 110, 255)
_LEFT, _RIGHT = arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT


def _always(*_: object) -> bool:
    return True


def _ignore(*_: object) -> None:
    return None


@dataclass
class _Press:
    x: float
    y: float
    pointer: Pointer
    button: int
    handle: Handle
    table: Tabletop
    game_master: bool
    is_drag: bool = False
    pans: bool = False
    gesture: Gesture | None = None


@checked
class Controls(Listener):
    """Hover, selection, dragging, doors, a ruler, fog, editing, pan and zoom. See docs/tools.md.

    What the mouse may do, and who sees it done, follows `viewpoint` or else the table's `game_master`.

    Args:
        table: What the mouse acts on.
        camera: The one that the table is drawn under.
        window: Where it listens. The default is the camera's.
        viewpoint: Whose mouse it is.
        history: Makes each click or drag that changes the table one step of this `History`.
        hover: Sets `hovered` on what is under the mouse.
        select: A click selects a token, and Shift adds or removes one.
        box_select: A drag from empty ground selects. Otherwise it pans.
        drag: Drags a preview of the selection, and moves the tokens at the drop.
        snap: A dropped token fills whole cells.
        walls_block: Whether walls stop a drag. None is only for players.
        doors: A click opens or shuts a door, and the game master's right click locks it.
        door_reach: How near to a door a player's token must be. None is one cell.
        measure: A drag with Ctrl or Command shows `ruler`.
        edit_fog: The game master's drag with Alt reveals a box of the fog. With Shift too, it hides one.
        edit: The game master drags lights, notes, templates and walls.
        draw_walls: A kind of wall, which each of the game master's drags then draws.
        pan: The right or middle button pans.
        zoom: The wheel zooms to the cursor.
        can_select: Called with a token. A false result refuses it.
        can_drag: The same.
        can_move: The same, with a token and the point of its drop.
        can_use_door: The same, with a wall.
        can_edit: The same, with the thing to be dragged.
        on_hover: Called with what is under the mouse, or None, and the point.
        on_click: Called with those and the button. A true result takes the click from the controls.
        on_select: Called with the selected tokens.
        on_move: Called with a token that has moved, and where it started.
        on_door: Called with a door that has been used.
        on_edit: Called with a thing that has been moved or drawn.
    """

    events = ("on_mouse_motion", "on_mouse_press", "on_mouse_drag", "on_mouse_release", "on_mouse_leave")
    ruler = Field(checks.instance(Ruler))
    camera_controller = Field(checks.instance(CameraController))

    table: Annotated[Tabletop, checks.instance(Tabletop)]
    camera: Annotated[arcade.Camera2D, check_camera]
    window: Annotated[Any, checks.optional(checks.instance(arcade.Window))] = None  # None is the camera's
    _: KW_ONLY
    viewpoint: Annotated[Viewpoint | None, checks.optional(checks.instance(Viewpoint))] = None
    history: Annotated[History | None, checks.optional(checks.instance(History))] = None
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
    edit: Flag = False
    draw_walls: Annotated[str | None, checks.optional(checks.one_of(KINDS))] = None
    pan: Flag = True
    zoom: Flag = True
    can_select: Annotated[Callable[[Token], object], checks.function] = _always
    can_drag: Annotated[Callable[[Token], object], checks.function] = _always
    can_move: Annotated[Callable[[Token, Point2], object], checks.function] = _always
    can_use_door: Annotated[Callable[[Wall], object], checks.function] = _always
    can_edit: Annotated[Callable[[Any], object], checks.function] = _always
    on_hover: Annotated[Callable[[Any, Point2], object], checks.function] = _ignore
    on_click: Annotated[Callable[[Any, Point2, int], object], checks.function] = _ignore
    on_select: Annotated[Callable[[list[Token]], object], checks.function] = _ignore
    on_move: Annotated[Callable[[Token, Point2], object], checks.function] = _ignore
    on_door: Annotated[Callable[[Wall], object], checks.function] = _ignore
    on_edit: Annotated[Callable[[Any], object], checks.function] = _ignore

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

    def _role(self) -> Role:
        return Role(self.table, self.viewpoint)

    @property
    def _game_master(self) -> bool:
        return self._role().game_master

    # Selection and hover

    @property
    def hovered(self) -> Any:
        """What is under the mouse, for as long as it is shown."""
        thing = self._selection.hovered
        return thing if thing is None or self._role().is_shown(thing) else None

    @property
    def selected(self) -> list[Token]:
        """The tokens that this mouse or the game has selected. Players get only those that they are shown."""
        tokens = self._selection.among(self.table.tokens, game_master := self._game_master)
        return tokens if game_master else list(filter(self._role().is_shown, tokens))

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
        thing = self._under(pointer := self._pointer(x, y)).thing
        self._selection.hover(thing if self.hover else None, self._game_master)
        self.on_hover(thing, pointer.point)

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._selection.hover(None, self._game_master)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._press and self._press.button != button:
            self._cancel()  # a second button calls a drag off
            return
        self._cancel()  # its release went elsewhere
        if self.camera.point_in_view((pointer := self._pointer(x, y, modifiers)).point):
            self._press = _Press(x, y, pointer, button, self._under(pointer), self.table, self._game_master)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        if not (press := self._current_press()):
            return
        if not press.is_drag and math.dist((x, y), (press.x, press.y)) > _CLICK_POINTS:
            press.is_drag = True
            if press.button == _LEFT:
                self._begin(press, self._gesture(press, modifiers))
        if press.pans:
            self.camera_controller.pan(dx, dy)
        elif press.gesture:
            press.gesture.follow(self._pointer(x, y, modifiers))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if not (press := self._current_press()) or press.button != button:
            return
        self._cancel()
        # Only a release changes the table, so no step stays open while the game goes on.
        with self.history.step() if self.history else nullcontext():
            if not press.is_drag:
                self._click(press, modifiers)
            elif press.gesture:
                press.gesture.drop(self._pointer(x, y, modifiers))

    def _pointer(self, x: float, y: float, modifiers: int = 0) -> Pointer:
        point, grid = self.camera_controller.to_world(x, y), self.table.grid if self.snap else None
        return Pointer(point, bool(modifiers & _SHIFT), grid, _SLACK_POINTS / self.camera.zoom)

    def _under(self, pointer: Pointer) -> Handle:
        if not self.camera.point_in_view(pointer.point):
            return Handle(None)
        picked = pick(self.table, pointer.point, self.viewpoint)
        return handle_at(self.table, pointer, picked) if self.edit and self._game_master else Handle(picked)

    def _current_press(self) -> _Press | None:
        """What one role began, another must not finish."""
        if (press := self._press) and (press.table, press.game_master) != (self.table, self._game_master):
            self._cancel()
        return self._press

    def _cancel(self) -> None:
        press, self._press = self._press, None
        if press and press.gesture and press.gesture.preview in press.table.overlays:
            press.table.overlays.remove(press.gesture.preview)

    def _begin(self, press: _Press, gesture: Gesture | None) -> None:
        """Its preview is shown to the game master, and to the players whose mouse this is."""
        press.gesture, press.pans = gesture, self.pan and not gesture
        if gesture:
            gesture.preview.game_master_only, gesture.preview._party = press.game_master, self._role().party
            gesture.preview._is_passing = True
            self.table.overlays.append(gesture.preview)

    # What they do

    def _click(self, press: _Press, modifiers: int) -> None:
        thing, joint = press.handle
        if self.on_click(thing, press.pointer.point, press.button):
            return
        if isinstance(thing, Wall) and thing.is_door and not joint:
            self._use_door(thing, press.button)
        elif self.select and press.button == _LEFT:
            self.selected = self._selectable([thing]) ^ set(self.selected if modifiers & _SHIFT else ())

    def _use_door(self, door: Wall, button: int) -> None:
        swings = button == _LEFT and (door.open or not door.locked)
        turns_key = button == _RIGHT and self._game_master and not door.open
        is_usable = self.doors and (swings or turns_key) and self._role().reaches(door, self.door_reach)
        if is_usable and self.can_use_door(door):
            door.open, door.locked = door.open != swings, door.locked != turns_key
            self.on_door(door)

    def _gesture(self, press: _Press, modifiers: int) -> Gesture | None:
        """What a drag with the left button does."""
        start, held, shift = press.pointer.point, press.handle.thing, bool(modifiers & _SHIFT)
        if self.edit_fog and press.game_master and modifiers & _EDITING_FOG:
            return Boxing(
                start, _HIDE_COLOR if shift else _REVEAL_COLOR, lambda box, _: self._fog(box, shift)
            )
        if self.measure and modifiers & _MEASURING:
            self.ruler.map_scale = self.table.map_scale
            return Measuring(start, self.ruler, self.table.grid)
        if press.game_master and self.draw_walls:
            return editing.Drawing(self.table, self.draw_walls, press.pointer, self.on_edit)
        edits = press.game_master and self.edit
        if edits and (edit := editing.moving(self.table, press.handle, start, self.can_edit, self.on_edit)):
            return edit
        if self.drag and self._selectable([held]) and self._role().may_move(held) and self.can_drag(held):
            return TokenDrag(self._role, self._take_up(held, shift), start, self.walls_block, self._move)
        return Boxing(start, ACCENT, self._select_box) if self.select and self.box_select else None

    def _take_up(self, held: Token, adds: bool) -> list[Token]:
        if self.select and held not in self.selected:
            self.selected = [held, *(self.selected if adds else ())]
        group = filter(self._role().may_move, self.selected if held in self.selected else [held])
        return [token for token in group if token is held or self.can_drag(token)]

    def _move(self, token: Token, landing: Point2) -> None:
        if self.can_move(token, landing):
            start, token.position = token.position, landing
            self.on_move(token, start)

    def _select_box(self, box: Box, adds: bool) -> None:
        boxed = pick_box(self.table, box, self.viewpoint)
        self.selected = [*self._selectable(boxed), *(self.selected if adds else ())]

    def _fog(self, box: Box, hides: bool) -> None:
        if box[0] != box[2] and box[1] != box[3]:
            (self.table.fog.hide if hides else self.table.fog.reveal)(corners_of(box))
