"""The demo's one view: it joins the rules, the table, the mouse and the keys."""

from __future__ import annotations

from typing import Any

import arcade
from arcade import key

import arcade_primeperf as pp

from .commander import Commander
from .floor_plan import HEIGHT, WIDTH, Point
from .hud import Hud
from .keep import empty_keep
from .rules.fight import Fight
from .rules.tactics import give_order
from .showcase import Showcase
from .stage import Stage

_OPENING_SHOT = (790, 130, 2590, 1140)
_ABILITY_KEYS = {key.KEY_1: 0, key.KEY_2: 1, key.KEY_3: 2, key.NUM_1: 0, key.NUM_2: 1, key.NUM_3: 2}
_PAN_KEYS = {key.LEFT: (1, 0), key.RIGHT: (-1, 0), key.UP: (0, -1), key.DOWN: (0, 1)}
_PAN_SPEED = 900  # pixels a second
_LONGEST_STEP = 0.1  # seconds; a stall must not skip an animation


class KeepView(arcade.View):
    def __init__(
        self, window: arcade.Window, *, seed: int, autoplay: bool, game_master: bool = False
    ) -> None:
        super().__init__(window, background_color=(8, 8, 12, 255))
        self.seed, self.autoplay = seed, autoplay
        self.camera = arcade.Camera2D()
        self.table = empty_keep()
        self.fight = Fight(self.table, seed)
        self.stage = Stage(self.fight)
        self.commander = Commander(self.fight, self.stage)
        self.showcase = Showcase(self.table, seed)
        self.table.game_master = game_master
        self.hud = Hud(self.commander, self.showcase)
        self._held: set[int] = set()
        self._followed: object = self.fight.current, self.fight.current.cell
        self._mouse: Point | None = None
        self._scene: object = None

    def on_show_view(self) -> None:
        self.controls = pp.Controls(
            self.table,
            self.camera,
            self.window,
            walls_block=True,  # the fight has no rules for a creature inside a wall
            on_hover=self._hover,
            on_click=self._click,
            can_drag=lambda token: not self.stage.is_busy and not self.autoplay,
            can_move=self._has_room,
            on_move=self._placed,
        )
        self.controls.ruler.per_cell, self.controls.ruler.unit = 5, "ft"
        self._reveal(self.table.game_master)
        if not self.table.game_master:
            self.controls.camera_controller.fit(_OPENING_SHOT)
        self.on_update(0)

    def on_hide_view(self) -> None:
        self.controls.remove()

    def _reveal(self, is_revealed: bool) -> None:
        controls, eye = self.controls, self.controls.camera_controller
        self.commander.stand_down()
        controls.select = controls.drag = controls.doors = is_revealed
        controls.selected = []
        self.showcase.reveal(is_revealed)
        self.stage.dress_notes()
        if is_revealed:
            eye.fit((0, 0, WIDTH, HEIGHT))
        else:
            eye.fit(_OPENING_SHOT)
            eye.look_at(self.stage.actor.middle())

    # Each frame

    def on_update(self, delta_time: float) -> None:
        delta_time, fight, stage = min(delta_time, _LONGEST_STEP), self.fight, self.stage
        is_paused = self.table.game_master and not self.autoplay
        is_ready = not (stage.is_busy or fight.outcome or is_paused)
        is_players = fight.current.is_hero and not self.autoplay
        if is_ready and not is_players:
            give_order(fight)
        elif is_ready and fight.current.has_acted and not fight.current.steps:
            fight.end_turn()
        stage.update(delta_time)
        is_players = fight.current.is_hero and not self.autoplay
        self.commander.listen(is_players and not (stage.is_busy or fight.outcome or is_paused))
        self.table.update(delta_time)
        self._move_camera(delta_time)
        self.hud.update(delta_time, self.controls.hovered, self.autoplay)

    def _move_camera(self, delta_time: float) -> None:
        eye, actor = self.controls.camera_controller, self.stage.actor
        for held in self._held:
            eye.pan(*(step * _PAN_SPEED * delta_time for step in _PAN_KEYS[held]))
        # A still camera keeps the picture steady, so it follows only who nears the edge.
        if (actor, actor.cell) != self._followed and not self.table.game_master and self.stage.is_seen(actor):
            self._followed = actor, actor.cell
            x, y = self.camera.project(actor.middle())
            if not (0.25 < x / self.width < 0.75 and 0.24 < y / self.height < 0.74):
                eye.glide_to(actor.middle())
        eye.update(delta_time)
        scene = self.camera.position, self.camera.zoom, self.stage.revision
        if self._mouse and scene != self._scene:  # something else may be under a still mouse
            self._scene = scene
            self.controls.on_mouse_motion(*self._mouse, 0, 0)

    def on_draw(self) -> None:
        self.clear()
        with self.camera.activate():
            self.table.draw()
        self.hud.draw()

    # Mouse

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._mouse = x, y  # a View hears drags here too

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._mouse = None
        self.commander.point_at(None, None)

    def _button_at(self, point: Point) -> str | None:
        return self.hud.easel.button_at(*self.camera.project(point))

    def _hover(self, thing: Any, point: Point) -> None:
        self.hud.pointed = self._button_at(point)
        self.commander.point_at(thing, None if self.hud.pointed else point)

    def _click(self, thing: Any, point: Point, button: int) -> bool:
        if pressed := self._button_at(point):
            self._press(pressed)
        elif self.table.game_master:
            return False
        elif button == arcade.MOUSE_BUTTON_LEFT:
            self.commander.click(thing, point)
        else:
            self.commander.choose(0)
        return True

    def _press(self, button: str) -> None:
        if button.isdigit():
            self.commander.choose(int(button))
        elif button == "end":
            self.commander.end_turn()
        elif button == "restart":
            self.window.show_view(KeepView(self.window, seed=self.seed + 1, autoplay=self.autoplay))

    def _has_room(self, token: pp.Token, point: Point) -> bool:
        one = self.stage.combatants.get(token)
        is_inside = 0 < point[0] < WIDTH and 0 < point[1] < HEIGHT
        return is_inside and (one is None or self.fight.has_room(one, one.cell_for(point)))

    def _placed(self, token: pp.Token, start: Point) -> None:
        if one := self.stage.combatants.get(token):
            self.fight.place(one, one.cell_for(token.position))

    # Keys

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in _PAN_KEYS:
            self._held.add(symbol)
        elif symbol in _ABILITY_KEYS:
            self.commander.choose(_ABILITY_KEYS[symbol])
        elif symbol == key.ESCAPE:
            self.commander.choose(0)
        elif symbol in (key.SPACE, key.ENTER):
            self._press("end")
        elif symbol == key.R:
            self._press("restart")
        elif symbol == key.A:
            self.autoplay = not self.autoplay
            self.commander.stand_down()
        elif symbol == key.G:
            self._reveal(not self.table.game_master)
        elif symbol == key.T:
            if not self.table.game_master:
                self._reveal(True)
            self.showcase.add_crowd()
        elif symbol == key.W:
            self.showcase.next_sky()
            self.hud.announce(self.showcase.sky_title)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._held.discard(symbol)
