"""Whatever players cannot see may change without changing one pixel of their picture, or any answer they get.

Two tables are played alike. One of them is also edited in secret, and drawn for the game master in between.
PRIMEPERF_LEAK_STEPS sets how many steps each run has, and PRIMEPERF_SEED which.

    +--------+--------+
    |        | study  |   The party is in the hall. It has seen the study, and never the vault.
    |  hall  +--------+
    |        | vault  |
    +--------+--------+
"""

import os
from contextlib import ExitStack, closing
from itertools import pairwise
from random import Random

import arcade
import pytest
from arcade import key
from pictures import GREY, assert_differs, assert_same, read
from props import blob, dressed_token, solid

import arcade_primeperf as pp
from arcade_primeperf._compat.opengl import gl
from arcade_primeperf.render.gl.device import Device
from arcade_primeperf.scene.wall import KINDS
from demo_game.keep import art

STEPS, SEED = int(os.environ.get("PRIMEPERF_LEAK_STEPS", 30)), int(os.environ.get("PRIMEPERF_SEED", 0))
MASTER, PLAYERS = pp.Viewpoint(game_master=True), pp.Viewpoint(game_master=False)
HALL, VAULT, BEYOND = (0, 0, 300, 400), (300, 0, 600, 200), (300, 0, 600, 400)
CELL, LEFT = 50, arcade.MOUSE_BUTTON_LEFT
COLORS = [(255, 255, 255), (255, 60, 30), (40, 120, 255), (90, 255, 90, 130)]
WORDS = ["", "Orc", "Åse\nthe Bold", "A name that is long enough to reach through any wall"]
FLAG, DISPLAY = [False, True], ["always", "hover", "selected", "never"]
TOKEN = {
    **dict.fromkeys(["ring_pulse", "selected", "hovered", "private_name", "private_bars"], FLAG),
    **dict.fromkeys(["name_display", "bar_display"], DISPLAY),
    "name": WORDS,
    "color": COLORS,
    "ring": [None, *COLORS],
    "angle": [0, 37.5, 180],
    "elevation": [0, 5, -2],
    "overlay": [None, "dead"],
    "effects": [[], ["burning"], ["prone", "stunned"]],
    "disposition": [None, "friendly", "hostile"],
    "darkvision": [0, 900],
    "on_draw_interface": [None, lambda token: arcade.draw_circle_filled(*token.position, 90, COLORS[2])],
}
LIGHT = {
    **dict.fromkeys(["bright", "dim"], (0, 60, 500)),
    **dict.fromkeys(["contrast", "saturation", "shadows"], (0, 0.6)),
    **dict.fromkeys(["negative", "hovered"], FLAG),
    "color": COLORS,
    "cone": [360, 70],
    "luminosity": [0.2, 0.5, 1],
    "animation": [None, "torch", "fog"],
}
NOTE = {"text": WORDS, "color": COLORS, "hovered": FLAG, "label_display": DISPLAY, "icon": ["note", "dead"]}


@pytest.fixture(autouse=True)
def repeatable_driver(monkeypatch):
    """While llvmpipe's threads run behind, the same calls take its 8-bit path in only some runs."""
    bind = gl.glBindFramebuffer
    monkeypatch.setattr(gl, "glBindFramebuffer", lambda *arguments: (gl.glFinish(), bind(*arguments)))


def place(dice, box, margin):
    left, bottom, right, top = box
    return dice.uniform(left + margin, right - margin), dice.uniform(bottom + margin, top - margin)


def vary(dice, thing, fields):
    for name in dice.sample(list(fields), min(3, len(fields))):
        setattr(thing, name, dice.choice(fields[name]))


def creature(x, y, number, **fields):
    token = dressed_token(x, y, number, **fields)
    token.size = CELL, CELL
    return token


def lamp(x=0, y=0, **fields):
    return pp.Light(x, y, **{"bright": 70, "dim": 160, "color": (255, 170, 90), "seed": 0.3} | fields)


class Game:
    def __init__(self, window, setting, players=PLAYERS):
        self.window, self.players, self.table = window, players, pp.Tabletop()
        self._furnish(self.table, "animated" in setting)
        table, viewport = self.table, arcade.LBWH(0, 0, 400, 280)
        table.darkness = 0.85 * ("night" in setting)
        table.weather += [pp.Snow()] * ("snow" in setting)
        self.numbers, self.marker = pp.FloatingNumbers(), pp.TurnMarker(self.stalker)
        table.marks.append(self.marker)
        table.overlays.append(self.numbers)
        self.mouse, self.master = (
            pp.Controls(table, arcade.Camera2D(viewport, (300, 200), zoom=0.65), viewpoint=viewpoint)
            for viewpoint in (players, MASTER)
        )
        self.motion = []
        if "no party" not in setting:
            table.party = [self.hero]
            self.hero.position = 450, 300
            self.picture(self.mouse)
            self.hero.position = 125, 175

    def _furnish(self, table, is_animated):
        table.grid, table.bounds = pp.Grid(CELL, bounds=(0, 0, 600, 400)), (0, 0, 600, 400)
        table.tiles.extend(
            [arcade.Sprite(solid((150, 130, 100)), (6, 4), 300, 200), arcade.Sprite(blob(), 4, 300, 200)]
        )
        self.door, self.panel = pp.Wall((300, 50), (300, 150), "door"), pp.Wall((300, 250), (300, 350))
        self.far_door = pp.Wall((400, 200), (500, 200), "door")
        corners = [(300, 150), (300, 200), (300, 250)], [(300, 350), (300, 400)], [(300, 0), (300, 50)]
        corners += [(300, 200), (400, 200)], [(500, 200), (600, 200)]
        corners += ([(0, 0), (600, 0), (600, 400), (0, 400), (0, 0)],)
        table.walls.extend(pp.Wall(*ends) for line in corners for ends in pairwise(line))
        table.walls.extend([self.door, self.panel, self.far_door])
        animation = "flame" if is_animated else None
        self.hero = creature(125, 175, 0, light=lamp(animation=animation), darkvision=200)
        self.foe = creature(225, 275, 1, private_name=True, private_bars=True)
        self.stalker = creature(75, 75, 2, hidden=True)
        table.tokens.extend([self.hero, self.stalker, self.foe])
        table.lights.append(lamp(200, 250, dim=260, animation=animation))
        table.notes.append(pp.Note("Well", 60, 330, size=30))
        self.secrets = {
            "tokens": [self.stalker],
            "lights": [],
            "notes": [],
            "walls": [],
            "tiles": [],
            "roofs": [],
        }
        self.layers = []

    def close(self):
        self.mouse.remove()
        self.master.remove()

    def picture(self, controls):
        controls.camera.use()
        self.window.clear(color=GREY)
        self.table.draw(controls.viewpoint)
        return read(self.window.ctx.screen)[:280, :400]

    def answers(self, dice):
        """To questions about the same places, whichever table is asked."""

        def named(things):
            return [thing and (type(thing), thing.position) for thing in things]

        table, players = self.table, self.players
        start, goal = table.grid.cell_at(*self.hero.position), (dice.randrange(12), dice.randrange(8))
        asks_the_way = dice.random() < 0.25  # which is slow
        return {
            "hovered": named([self.mouse.hovered]),
            "selected": named(self.mouse.selected),
            "boxed": named(pp.pick_box(table, (0, 0, 600, 400), players)),
            "reach": asks_the_way and dict(pp.reachable(table, start, 5, viewpoint=players)),
            "path": asks_the_way and pp.find_path(table, start, goal, viewpoint=players),
        }

    def picked(self, points):
        found = (pp.pick_all(self.table, point, self.players) for point in points)
        return [[(type(thing), thing.position) for thing in things] for things in found]

    def spot(self, dice, margin):
        """Where a secret may be, and whether it must be marked as one there."""
        is_in_view = self.table.party is None or dice.random() < 0.4
        return place(dice, HALL if is_in_view else BEYOND, margin), is_in_view

    def some(self, dice, name, make):
        """One of the secret things in a list. They come and go, anywhere in its order."""
        sprites, secrets = getattr(self.table, name), self.secrets[name]
        if len(secrets) > 2 and dice.random() < 0.5:
            secrets.pop(dice.randrange(1, len(secrets))).kill()
        if not secrets or dice.random() < 0.4:
            secrets.append(make())
            sprites.insert(dice.randrange(len(sprites) + 1), secrets[-1])
        return dice.choice(secrets)

    def add_layer(self, dice, layers, layer):
        if len(self.layers) > 2:
            stack, old = self.layers.pop(0)
            stack.remove(old)
        layers.insert(dice.randrange(len(layers) + 1), layer)
        self.layers.append((layers, layer))


def press_and_drag(controls, start, end, modifiers=0):
    (x0, y0), (x1, y1) = map(controls.camera.project, (start, end))
    controls.on_mouse_press(x0, y0, LEFT, modifiers)
    controls.on_mouse_drag(x1, y1, x1 - x0, y1 - y0, LEFT, modifiers)


def point_at(controls, point):
    controls.on_mouse_motion(*controls.camera.project(point), 0, 0)


# What everyone sees happen


def walk(game, dice):
    game.hero.position = place(dice, HALL, 26)


def wound(game, dice):
    game.hero.bars["hp"].value = dice.randrange(10)
    game.numbers.add(-3, game.hero.position)


def hover(game, dice):
    point_at(
        game.mouse, dice.choice([game.foe.position, game.door.position, (75, 75), place(dice, BEYOND, 0)])
    )


def plan_a_move(game, dice):
    press_and_drag(game.mouse, game.hero.position, place(dice, (0, 0, 600, 400), 0))


def look_around(game, dice):
    game.motion = [dice.choice([(5, -3, 1), (-5, 3, 1), (0.3, 0.7, 1), (0, 0, 1.02), (0, 0, 0.98)])] * 6


def rest(game, dice):
    """Lets the caches settle."""


# What only the game master sees happen


def move_a_token(game, dice):
    token = game.some(dice, "tokens", lambda: creature(0, 0, dice.randrange(3), hidden=True))
    token.position, token.hidden = game.spot(dice, CELL / 2 + 1)


def dress_a_token(game, dice):
    token = dice.choice(game.secrets["tokens"])
    vary(dice, token, TOKEN)
    token.bars[dice.choice(["hp", "rage"])] = pp.Bar(dice.randrange(10), 10)
    token.texture, token.size = art(dice.choice(["wolf", "dragon"])), (CELL, CELL)


def carry_a_light(game, dice):
    dice.choice(game.secrets["tokens"]).light = dice.choice([None, lamp(), lamp(animation="torch")])


def edit_private_fields(game, dice):
    game.foe.name = dice.choice(WORDS)
    game.foe.bars = {str(n): pp.Bar(dice.randrange(10), 10) for n in range(dice.randrange(4))}


def edit_a_light(game, dice):
    light = game.some(dice, "lights", lambda: lamp(hidden=True))
    light.position, light.hidden = game.spot(dice, 1)
    vary(dice, light, LIGHT)


def edit_a_note(game, dice):
    note = game.some(dice, "notes", lambda: dice.choice([pp.Note, pp.Marker])("7", size=30, hidden=True))
    note.position, note.hidden = game.spot(dice, 16)
    vary(dice, note, NOTE)


def edit_a_wall(game, dice):
    if game.table.party is not None:
        wall = game.some(dice, "walls", lambda: pp.Wall((400, 50), (450, 50)))
        wall.start, wall.end = place(dice, VAULT, 1), place(dice, VAULT, 1)
        vary(dice, wall, {"kind": list(KINDS), "open": FLAG, "locked": FLAG, "one_way": [None, "left"]})


def use_a_far_door(game, dice):
    if game.table.party is not None:
        game.far_door.open = not game.far_door.open


def turn_a_key(game, dice):
    door = dice.choice([game.door, game.far_door])
    door.locked = not door.locked


def hide_a_door_in_a_wall(game, dice):
    game.panel.kind = "secret" if game.panel.kind == "normal" else "normal"


def edit_a_tile(game, dice):
    def hidden_tile():
        tile = arcade.Sprite(blob(), 0.4)
        tile.visible = False
        return tile

    tile = game.some(dice, dice.choice(["tiles", "roofs"]), hidden_tile)
    tile.position, tile.angle = place(dice, BEYOND, 50), dice.randrange(360)
    tile.visible = game.table.party is not None


def template(dice, origin, size):
    return dice.choice(
        [
            pp.CircleTemplate(origin, radius=size),
            pp.ConeTemplate(origin, length=size, angle=dice.randrange(360)),
            pp.LineTemplate(origin, length=size * 0.9, width=size / 3, angle=dice.randrange(360)),
        ]
    )


def place_a_template(game, dice):
    origin, is_in_view = game.spot(dice, 50)
    layer = template(dice, origin, 40)
    layer.game_master_only = is_in_view
    game.add_layer(dice, dice.choice([game.table.marks, game.table.overlays]), layer)


def add_a_private_layer(game, dice):
    sign, table = pp.Sign(), game.table
    sign.text("Trap", *place(dice, HALL, 30))
    cells = pp.Highlight(table.grid, [(dice.randrange(6), dice.randrange(8))])
    stack, layer = dice.choice([(table.marks, cells), (table.overlays, sign), (table.weather, pp.Rain())])
    layer.game_master_only = True
    game.add_layer(dice, stack, layer)


def float_a_number(game, dice):
    token = dice.choice(game.secrets["tokens"])
    game.numbers.add(-dice.randrange(99), dice.choice([token, token.position]))


def pass_the_turn(game, dice):
    game.marker.token = dice.choice([None, *game.secrets["tokens"]])


def hover_as_master(game, dice):
    things = [game.hero, game.foe, game.door, *game.table.notes, *game.secrets["tokens"]]
    point_at(game.master, dice.choice(things).position)


def select_as_master(game, dice):
    game.master.selected = dice.sample(list(game.table.tokens), 2)


def drag_as_master(game, dice):
    """A token, a box, the ruler or the fog's box. None is dropped."""
    start = dice.choice([game.hero.position, game.foe.position, place(dice, HALL, 0)])
    modifiers = dice.choice([0, 0, key.MOD_CTRL, key.MOD_ALT])
    press_and_drag(game.master, start, place(dice, (0, 0, 600, 400), 0), modifiers)


def look_around_as_master(game, dice):
    game.master.camera_controller.pan(dice.randint(-20, 20), dice.randint(-20, 20))


PUBLIC = [walk, wound, hover, plan_a_move, look_around, *[rest] * 6]
SECRET = [
    *(
        move_a_token,
        dress_a_token,
        carry_a_light,
        edit_private_fields,
        edit_a_light,
        edit_a_note,
        edit_a_tile,
    ),
    *(edit_a_wall, use_a_far_door, turn_a_key, hide_a_door_in_a_wall),
    *(place_a_template, add_a_private_layer, float_a_number, pass_the_turn),
    *(hover_as_master, select_as_master, drag_as_master),
]


def play(window, setting, edits, steps, players=PLAYERS):
    dice = Random(f"{SEED} {setting} {Device.current().is_software}")
    with ExitStack() as stack:
        games = _, edited = [stack.enter_context(closing(Game(window, setting, players))) for _ in range(2)]
        for step in range(steps):
            seed, event, chosen = dice.random(), dice.choice(PUBLIC), dice.choices(edits, k=dice.randrange(4))
            print(step, event.__name__, *(edit.__name__ for edit in chosen))
            for game in games:
                event(game, Random(seed))
                dx, dy, zoom = game.motion.pop() if game.motion else (0, 0, 1)
                game.mouse.camera.position += (dx / game.mouse.camera.zoom, dy / game.mouse.camera.zoom)
                game.mouse.camera.zoom *= zoom
            for edit in chosen:
                edit(edited, dice)
            for game in games:
                game.table.update(1 / 16)
            if dice.random() < 0.7:
                look_around_as_master(edited, dice)
                edited.picture(edited.master)
            table = edited.table
            points = [thing.position for thing in (*table.tokens, *table.notes, *table.walls[-9:])]
            first, second = ((game.picked(points), game.answers(Random(seed))) for game in games)
            assert first == second, "the answers differ"
            assert_same(*(game.picture(game.mouse) for game in games), within=0)
            window.ctx.gc()


@pytest.mark.usefixtures("driver")
@pytest.mark.parametrize("setting", ["day", "animated night", "animated night, snow", "night, no party"])
def test_no_secret_edit_reaches_the_players(window, setting):
    play(window, setting, SECRET, STEPS)


@pytest.mark.parametrize("kind", [{"contrast": 0.6}, {"animation": "torch"}])
def test_a_light_round_a_corner_counts_only_where_it_is_seen(window, kind):
    with closing(Game(window, "night")) as game:
        closet = [pp.Wall(*ends, "door") for ends in pairwise([(200, 0), (200, 90), (280, 90), (280, 0)])]
        game.table.walls.extend([*closet, pp.Wall((200, 90), (230, 60))])
        for _ in range(6):
            pp.counters.reset()
            before, calls = game.picture(game.mouse), pp.counters.draw_calls
        game.table.lights.append(light := lamp(240, 40, **kind))
        for _ in range(6):
            game.table.update()
            pp.counters.reset()
            assert_same(game.picture(game.mouse), before, within=0)
            assert pp.counters.draw_calls == calls
        closet[1].open = True  # its light comes out, though the hero does not see the lamp itself
        assert not game.table.party_sees(light.position)
        lit, light.hidden = game.picture(game.mouse), True
        assert_differs(game.picture(game.mouse), lit, by=10, pixels=200)


@pytest.mark.usefixtures("driver")
@pytest.mark.parametrize(
    ("eyes", "light"),
    [
        ({"sight_cone": 90, "facing": 270}, {"center_x": 250, "center_y": 175}),
        ({"sight_range": 100}, {"center_x": 230, "center_y": 280}),
        ({"sight_range": 100}, {"center_x": 235, "center_y": 175, "cone": 60, "angle": 90}),
    ],
)
def test_a_light_beyond_a_cone_or_a_range_costs_the_players_nothing(window, eyes, light):
    with closing(Game(window, "night")) as game:
        for name, value in eyes.items():
            setattr(game.hero, name, value)
        for _ in range(6):
            pp.counters.reset()
            before, calls = game.picture(game.mouse), pp.counters.draw_calls
        game.table.lights.append(pp.Light(bright=40, animation="torch", contrast=0.5, **light))
        for _ in range(6):
            game.table.update()
            pp.counters.reset()
            assert_same(game.picture(game.mouse), before, within=0)
            assert pp.counters.draw_calls == calls


@pytest.mark.usefixtures("driver")
def test_a_light_adjusts_only_the_ground_that_is_seen(window):
    with closing(Game(window, "day")) as game:
        before = game.picture(game.mouse)
        game.table.lights.append(pp.Light(280, 300, bright=250, saturation=-1, ignore_walls=True))
        after, wall = game.picture(game.mouse), round(game.mouse.camera.project((300, 0)).x)
        assert_differs(after[:, :wall], before[:, :wall])
        assert_same(after[:, wall + 2 :], before[:, wall + 2 :])


@pytest.mark.parametrize("edit", SECRET, ids=lambda edit: edit.__name__)
def test_each_edit_would_be_noticed_by_one_who_sees_all(window, edit, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # for the pictures of the failure
    with pytest.raises(AssertionError, match=r"pixels differ|answers differ"):
        play(window, "night", [edit], 20, players=MASTER)
