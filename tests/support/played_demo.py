"""Plays the demo in a real window, with xdotool for hands. `test_demo_play.py` runs it under Xvfb."""

import subprocess
import sys
import time

import arcade
from screens import mouse_to

import arcade_primeperf as pp
from demo_game.app import start

window = arcade.Window(*map(int, sys.argv[1:3]), resizable=True, antialiasing=False)
window.set_location(0, 0)
window.show_view(start(window, seed=0, autoplay=False))
pp.install(window)


def until(condition):
    """Time passes in large steps, and only the last frame is drawn."""
    for _ in range(1000):
        window.dispatch_events()
        window.dispatch_event("on_update", 0.1)
        window.dispatch_events()
        if condition():
            window.current_view.on_draw()
            window.flip()
            return
        time.sleep(0.005)
    raise AssertionError(f"line {condition.__code__.co_firstlineno} never came true")


def hands(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def pixel(point, camera=None):
    return mouse_to(window, *(camera.project(point) if camera else point))


def click(point):
    hands(*pixel(point, view.camera), "click", 1)


def pass_until(name):
    while until(lambda: commander.is_listening) or fight.current.name != name:
        end_turn()


def end_turn():
    turn = fight.round, fight.current
    hands("key", "space")
    until(lambda: (fight.round, fight.current) != turn)


view = window.current_view
fight, commander, table = view.fight, view.commander, view.table
wizard, dragon, guard = (fight.named[name] for name in ("Ysolde", "Vermithra", "Guard 2"))
until(lambda: commander.is_listening and fight.current is wizard)
assert not table.party_sees(view.stage.tokens[fight.named["Captain"]])

hands(*pixel(guard.middle(), view.camera))
until(lambda: view.stage.tokens[guard].hovered and commander.caption[0].startswith("Fire bolt"))
click((1750, 450))
until(lambda: view.stage.tokens[wizard].position == (1750, 450) and commander.is_listening)
assert wizard.steps == wizard.stats.speed - 1

hands("key", "2")
until(lambda: commander.ability.name == "Fireball")
click((1830, 690))
until(lambda: dragon.awake and commander.is_listening)
assert view.stage.tokens[dragon].bars["health"].value == dragon.health < dragon.stats.health

hands(*pixel(view.hud.easel.place_of("end")), "click", 1)
until(lambda: fight.current is not wizard)
pass_until("Tamsin")
door = next(door for door in fight.doors if door.position == (1000, 650))
click(door.position)
until(lambda: door.open and fight.named["Jailer"].awake and commander.is_listening)

hands("key", "g")
until(lambda: table.game_master)
cook = view.stage.tokens[fight.named["Cook"]]
hands(*pixel(cook.position, view.camera), "mousedown", 1, *pixel((840, 1460), view.camera), "mouseup", 1)
until(lambda: fight.named["Cook"].cell == (8, 14) and cook.position == (850, 1450))
zoom = view.camera.zoom
hands("click", 4, "key", "t", "key", "w")
until(lambda: len(table.tokens) == 131 and view.showcase.sky.name == "Snow" and view.camera.zoom > zoom)

hands("key", "g", "key", "a")
until(lambda: len(table.tokens) == 31 and view.autoplay)
for _ in range(5000):
    view.on_update(0.1)
    if fight.outcome and not view.stage.is_busy:
        break
until(lambda: fight.outcome)
hands(*pixel(view.hud.easel.place_of("restart")), "click", 1)
until(lambda: window.current_view is not view)
assert window.current_view.seed == 1
print("played to", fight.outcome)
