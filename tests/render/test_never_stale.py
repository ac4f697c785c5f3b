"""After any run of edits, a table's frame equals that of one built afresh and drawn directly.

PRIMEPERF_STEPS sets how many edits are made in all, and PRIMEPERF_SEED which.
"""

import math
import os
from functools import cache
from itertools import count

import arcade
import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from pictures import assert_alike, assert_same, read
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf.scene.state import restore, state_of
from arcade_primeperf.scene.wall import KINDS, RULES
from arcade_primeperf.settings import SCALES, SWITCHES, Settings

STEPS = int(os.environ.get("PRIMEPERF_STEPS", 600))
one_of, flag, fraction = st.sampled_from, st.booleans(), st.sampled_from([0, 0.3, 0.5, 1])
coordinate = st.integers(-80, 1300).map(lambda n: n / 4)
point = st.tuples(coordinate, coordinate)
color = one_of([(255, 255, 255), (255, 60, 30), (40, 120, 255), (90, 255, 90, 130)])
angle = one_of([0, 90, 37.5, -200])
display = one_of(["always", "hover", "selected", "never"])
global_light = one_of([None, (0, 0.75), (0.4, 1)])
words = one_of(["", "Orc", "Orc 12", "Åse\nthe Bold", "A name that is long enough to wrap onto more lines"])


@cache
def art(name):
    if name == "ground":
        blotches = np.random.default_rng(0).integers(60, 256, (30, 30, 3), np.uint8)
        return arcade.Texture(Image.fromarray(blotches).resize((1100, 1100)).convert("RGBA"))
    if name == "slab":
        return arcade.Texture(Image.new("RGBA", (256, 200), (150, 140, 110, 255)))
    return arcade.load_texture(f"assets/creatures/{name}.png")


texture = one_of(["wolf", "goblin", "dragon", "slab", "ground"]).map(art)
effect = one_of(["poisoned", "prone", "dead"]) | one_of(["wolf", "slab"]).map(art)
SPRITE = {"position": point, "angle": angle, "color": color, "alpha": one_of([0, 120, 255]), "visible": flag}
ART = {"texture": texture, "scale": one_of([0.1, 0.25, (-0.3, 0.2), 0.6]), **SPRITE, "depth": one_of([0, 5])}
NOTE = {"text": words, "icon": effect, "hovered": flag, "hidden": flag, "label_display": display}
FIELDS = {
    arcade.Sprite: ART,
    pp.Roof: {**ART, "fades": flag},
    pp.Token: {
        **ART,
        **dict.fromkeys(["ring_pulse", "selected", "hovered", "hidden"], flag),
        **dict.fromkeys(["private_name", "private_bars"], flag),
        **dict.fromkeys(["name_offset", "bar_offset"], one_of([(0, 0), (12, 60)])),
        **dict.fromkeys(["name_display", "bar_display"], display),
        "name": words,
        "ring": st.none() | color,
        "ring_background": color,
        "elevation": one_of([0, 5, -2]),
        "footprint": one_of([None, 30, 70]),
        "overlay": st.none() | effect,
        "disposition": one_of([None, "friendly", "hostile", "secret"]),
        "effects": st.lists(effect, max_size=3),
        "sight_range": one_of([0, 90, math.inf]),
        "sight_cone": one_of([360, 100]),
        "darkvision": one_of([0, 80, math.inf]),
        "facing": st.none() | angle,
        "on_draw_interface": one_of(
            [None, None, lambda t: arcade.draw_circle_filled(*t.position, 9, (9, 9, 200))]
        ),
    },
    pp.Wall: {
        "start": point,
        "end": point,
        **{name: SPRITE[name] for name in ("color", "alpha", "visible")},
        **dict.fromkeys(["open", "locked", "hovered", "attenuation"], flag),
        **dict.fromkeys(["sight", "light"], one_of([None, *RULES])),
        **dict.fromkeys(["sight_threshold", "light_threshold"], one_of([0, 60])),
        "kind": one_of(list(KINDS)),
        "thickness": one_of([1, 3, 8]),
        "movement": one_of([None, "pass"]),
        "one_way": one_of([None, "left", "right"]),
    },
    pp.Note: {**NOTE, **SPRITE, "scale": one_of([0.5, 1])},
    pp.Marker: {**NOTE, **SPRITE, "scale": one_of([0.5, 1]), "number": one_of([1, 25, "B"])},
    pp.Light: {
        **SPRITE,
        **dict.fromkeys(["bright", "dim"], one_of([0, 30, 70, 200])),
        **dict.fromkeys(["color_strength", "glow", "softness", "luminosity", "level", "seed"], fraction),
        **dict.fromkeys(["contrast", "saturation", "shadows"], one_of([0, 0, 0.6])),
        **dict.fromkeys(["negative", "hidden", "ignore_walls", "reverse_animation", "hovered"], flag),
        **dict.fromkeys(["speed", "intensity"], one_of([0, 5, 10])),
        "cone": one_of([360, 70]),
        "darkness_range": one_of([(0, 1), (0.4, 0.9)]),
        "animation": one_of([None, "torch", "fog", "reactivepulse"]),
    },
}
LISTS = {"tiles": [arcade.Sprite], "tokens": [pp.Token, arcade.Sprite], "walls": [pp.Wall]}
LISTS |= {"notes": [pp.Note, pp.Marker], "lights": [pp.Light], "roofs": [arcade.Sprite, pp.Roof]}
LIST_FIELDS = {"visible": flag, "color": color, "alpha": one_of([128, 255])}
OWN_FIELDS = {
    "tiles": {"pixelated": flag},
    "tokens": {"pixelated": flag},
    "walls": {"show_lines": flag, "door_icon_size": one_of([0, 20])},
    "lights": {"show_icons": flag, "night_color": color, "global_light": global_light},
}
TABLE = {"darkness": fraction, "game_master": flag}
GRID = {"size": one_of([25, 60]), "kind": one_of(["square", "flat_odd"]), "color": color, "visible": flag}
LAYER = {"visible": flag, "opacity": fraction, "speed": one_of([0, 1])}


def made(kind, x=0, y=0):
    if kind is pp.Wall:
        return pp.Wall((x, y), (x + 15, y + 70), "door")
    if kind is pp.Light:
        return pp.Light(x, y, bright=30, dim=70, color=(255, 180, 90), seed=0.3)
    if kind in (pp.Note, pp.Marker):
        return kind("1", x, y, size=24)
    dress = {"name": "Orc", "ring": (255, 0, 0), "bars": {"hp": pp.Bar(3, 4)}} if kind is pp.Token else {}
    return kind(art("wolf"), 0.2, x, y, **dress)


def copy_fields(source, to, names):
    for name in names:
        setattr(to, name, getattr(source, name))
    return to


def rebuilt(table):
    @cache
    def twin(sprite):
        copy = copy_fields(sprite, made(type(sprite)), FIELDS[type(sprite)])
        if isinstance(sprite, pp.Token):
            copy.bars = {name: pp.Bar(bar.value, bar.maximum, bar.color) for name, bar in sprite.bars.items()}
            copy.light = sprite.light and twin(sprite.light)
        return copy

    fresh = copy_fields(table, pp.Tabletop(), [*TABLE, "bounds", "grid", "weather", "marks"])
    for name in LISTS:
        fields = ["visible", "color_normalized", *OWN_FIELDS.get(name, ())]
        copy_fields(getattr(table, name), getattr(fresh, name), fields).extend(
            map(twin, getattr(table, name))
        )
    fresh.party = None if table.party is None else [twin(t) for t in table.party if not t.is_removed]
    if table.party is not None:
        fresh.fog.restore(table.fog.image())
        known = {
            name: tiles and map(twin, tiles) for name, tiles in state_of(table).items() if "known" in name
        }
        restore(fresh, known)
    return fresh


class Editing(RuleBasedStateMachine):
    steps = 0

    def __init__(self):
        super().__init__()
        for name in Settings.__dataclass_fields__:
            setattr(pp.settings, name, getattr(Settings(), name))
        self.window, self.table, self.time = arcade.get_window(), pp.Tabletop(), 0.0
        self.table.tiles.append(arcade.Sprite(art("ground"), 0.4, 160, 130))
        self.table.darkness, self.table.bounds = 0.5, (-100, -100, 500, 9000)
        for name, kinds in list(LISTS.items())[1:]:
            getattr(self.table, name).extend(made(kinds[0], 50 + 90 * n, 30 * len(name)) for n in range(2))
        self.camera = arcade.Camera2D(arcade.LBWH(0, 0, 320, 256), (160, 128))
        self.stock, self.motion, self.cameras = arcade.SpriteList(lazy=True), [], {}

    def pick(self, data, names=tuple(LISTS)):
        sprites = [sprite for name in names for sprite in getattr(self.table, name)]
        sprites += [s.light for s in sprites if isinstance(s, pp.Token) and s.light and "lights" in names]
        return data.draw(one_of(sprites)) if sprites else None

    @staticmethod
    def edit(data, thing, fields):
        name = data.draw(one_of(list(fields)))
        setattr(thing, name, data.draw(fields[name]))

    @rule(data=st.data(), edits=st.integers(1, 4))
    def edit_sprites(self, data, edits):
        for _ in range(edits):
            if sprite := self.pick(data):
                self.edit(data, sprite, FIELDS[type(sprite)])

    @rule(data=st.data(), by=st.tuples(st.integers(-30, 30), st.integers(-30, 30)))
    def nudge(self, data, by):
        if sprite := self.pick(data):
            sprite.position = sprite.center_x + by[0], sprite.center_y + by[1]

    @rule(data=st.data(), action=st.integers(0, 7), value=st.integers(0, 5), icon=effect, tint=color)
    def edit_within_a_token(self, data, action, value, icon, tint):
        if isinstance(token := self.pick(data, ["tokens"]), pp.Token):
            bar, other = next(iter(token.bars.values()), pp.Bar(1, 1)), self.pick(data, ["lights"])
            [
                lambda: setattr(bar, "value", value),
                lambda: setattr(bar, "maximum", value),
                lambda: setattr(bar, "color", tint),
                lambda: token.bars.update({str(value): pp.Bar(value, 5)}),
                lambda: token.bars and token.bars.popitem(),
                lambda: token.effects.add(icon),
                lambda: token.effects and token.effects.pop(),
                lambda: setattr(token, "light", [None, other, made(pp.Light)][value % 3]),
            ][action]()

    @rule(data=st.data(), name=one_of(list(LISTS)), at=point, index=st.integers(0, 9), how=st.integers(0, 2))
    def add(self, data, name, at, index, how):
        sprites, sprite = getattr(self.table, name), made(data.draw(one_of(LISTS[name])), *at)
        if how == 0 and sprites:
            sprites[index % len(sprites)] = sprite
        else:
            sprites.insert(index, sprite) if how == 1 else sprites.append(sprite)

    @rule(name=one_of(list(LISTS)), action=st.integers(0, 7), index=st.integers(0, 9))
    def rearrange(self, name, action, index):
        if sprites := getattr(self.table, name):
            index %= len(sprites)
            [
                lambda: sprites.swap(0, index),
                sprites.reverse,
                lambda: sprites.sort(key=lambda sprite: sprite.center_y),
                lambda: sprites.move(7, -3),
                lambda: sprites.pop(-1 - index),
                lambda: sprites.remove(sprites[index]),
                sprites[index].kill,
                sprites.clear if index == 1 else lambda: sprites.insert(0, sprites.pop()),
            ][action]()

    @rule(data=st.data())
    def put_in_a_second_list(self, data):
        if sprite := self.pick(data, ["tiles", "tokens"]):
            sprites = data.draw(one_of([self.table.tiles, self.table.tokens, self.stock]))
            if sprite not in sprites:
                sprites.append(sprite)

    @rule(data=st.data(), name=one_of(list(LISTS)))
    def edit_a_list(self, data, name):
        self.edit(data, getattr(self.table, name), LIST_FIELDS | OWN_FIELDS.get(name, {}))

    @rule(data=st.data(), what=st.integers(0, 5))
    def edit_the_table(self, data, what):
        table = self.table
        if what == 0:
            table.grid = None if table.grid else pp.Grid(40)
        elif what == 1 and table.grid:
            self.edit(data, table.grid, GRID)
        elif what == 2:
            tokens = [token for token in table.tokens if isinstance(token, pp.Token)]
            table.party, table.game_master = data.draw(one_of([None, tokens[:1], tokens[1:]])), False
        elif what == 3:
            table.weather = [] if table.weather else [pp.Snow([(20, 20), (150, 30), (90, 140)])]
        elif what == 4 and table.weather:
            self.edit(data, table.weather[0], LAYER)
        else:
            self.edit(data, table, TABLE)

    @rule(at=point, reveals=flag)
    def paint_the_fog(self, at, reveals):
        paint = self.table.fog.reveal if reveals else self.table.fog.hide
        paint([at, (at[0] + 140, at[1] + 20), (at[0] + 30, at[1] + 160)])

    @rule(at=point, text=words)
    def mark(self, at, text):
        self.table.marks = self.table.marks or [pp.Sign()]
        self.table.marks[0].clear()
        self.table.marks[0].text(text, *at)

    @rule(
        name=one_of([name for name in (*SWITCHES, *SCALES) if name != "retained_layers"]),
        value=one_of([0.4, 0.7, 1]),
    )
    def flip(self, name, value):
        setattr(pp.settings, name, value if name in SCALES else not getattr(pp.settings, name))

    @rule()
    def draw_once_without_keeping(self):
        pp.settings.retained_layers = False
        self.shot(self.table)
        pp.settings.retained_layers = True

    @rule(
        by=one_of([(0, 0), (3.3, 0), (-41, 27)]), zoom=one_of([0.6, 1, 1.04, 2.5]), turn=one_of([0, 0, 0, 25])
    )
    def move_the_camera(self, by, zoom, turn):
        self.camera.position, self.camera.zoom, self.camera.angle = self.camera.position + by, zoom, turn

    @rule(viewport=one_of([(0, 0, 320, 256), (13, 7, 301, 203), (0, 0, 200, 256)]))
    def resize(self, viewport):
        self.camera = arcade.Camera2D(arcade.LBWH(*viewport), self.camera.position, zoom=self.camera.zoom)

    @rule(seconds=one_of([1 / 64, 0.75]))
    def wait(self, seconds):
        self.time += seconds
        self.table.update(seconds)

    @rule(
        pixels=one_of([(0, 0), (9, -5), (-3.3, 7.7)]), seconds=one_of([0, 1 / 64]), frames=st.integers(4, 9)
    )
    def keep_moving(self, pixels, seconds, frames):
        """The next few edits are made in motion."""
        self.motion = [(pixels, seconds)] * frames

    def shot(self, table):
        self.camera.use()
        self.window.clear(color=(round(self.time * 64) % 200, 90, 120, 255))
        table.draw()
        return read(self.window.ctx.screen)[:260, :330]

    @invariant()
    def equals_a_fresh_table(self):
        Editing.steps += 1
        (x, y), seconds = self.motion.pop() if self.motion else ((0, 0), 0)
        self.camera.position += (x / self.camera.zoom, y / self.camera.zoom)
        self.wait(seconds)
        # A view that was set aside in motion is still in motion when it is next drawn.
        for key in (None, view := (self.camera.viewport, self.table.game_master)):
            place = self.camera.position, self.camera.zoom, self.camera.angle
            self.cameras[key] = [*self.cameras.get(key, [])[-3:], place]
        kept = self.shot(self.table)
        fresh = rebuilt(self.table)
        fresh.tokens.update(self.time)
        fresh.lights.update(self.time)
        pp.settings.retained_layers = False
        try:
            expected = self.shot(fresh)
        finally:
            pp.settings.retained_layers = True
        self.window.ctx.gc()
        if abs(kept - expected).max() > 2:  # only a frame in motion may be, and it must then settle
            if len({*self.cameras[None], *self.cameras[view]}) > 1:
                assert_alike(kept, expected, 30, tile=20)
            else:
                assert_same(kept, expected, within=4)
            if not self.motion:
                assert_same([self.shot(self.table) for _ in range(4)][-1], expected)


@pytest.mark.usefixtures("driver")
def test_no_edit_leaves_a_stale_frame():
    # Shrinking a picture's failure takes many minutes, so it is asked for.
    phases = [Phase.generate, *[Phase.shrink] * ("PRIMEPERF_SHRINK" in os.environ)]
    options = settings(
        max_examples=6, stateful_step_count=60, phases=phases, suppress_health_check=list(HealthCheck)
    )
    Editing.steps = 0
    for number in count(int(os.environ.get("PRIMEPERF_SEED", 0))):
        print(f"PRIMEPERF_SEED={number}")
        run_state_machine_as_test(seed(number)(lambda: Editing()), settings=options)
        if Editing.steps >= STEPS:
            break
