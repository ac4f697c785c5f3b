"""Every built-in animation, as it is seen on the keep's courtyard, and those that a game registers."""

import re
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

import arcade
import numpy as np
import pytest
from pictures import assert_alike, assert_differs, assert_same, psnr

import arcade_primeperf as pp
from arcade_primeperf.render.lighting.batch import TIME_PERIOD
from arcade_primeperf.scene.animations import ANIMATIONS

ROOT = Path(__file__).parents[3]
LIGHT = """torch flame* pulse ghost* fog* energy dome* wave emanation starlight* fairy* vortex* sunburst
    witchwave* smokepatch* rainbowswirl grid radialrainbow hexa revolving siren chroma reactivepulse"""
DARK = "denseSmoke* magicalGloom* roiling* hole*"
NAMES = re.findall(r"\w+", f"{LIGHT} {DARK}")
NOISY = re.findall(r"(\w+)\*", f"{LIGHT} {DARK}")
MOVING = [name for name in NAMES if name != "reactivepulse"]
PATTERNED = [name for name in NAMES if name not in ("torch", "pulse")]
X, Y = 320, 240
FRAME = 1 / 60


@cache
def courtyard():
    return arcade.load_texture(ROOT / "assets" / "keep.webp").crop(1380, 900, 640, 480)


class Stage:
    """One light on the map. Pictures hold only the square round it, so that the rest flatters no figure."""

    def __init__(self, canvas, name, reach=100, darkness=None, place=0, **fields):
        fields.setdefault("negative", name is not None and ANIMATIONS[name].dark)
        self.canvas, self.table, self.time = canvas, pp.Tabletop(), 0.0
        self.table.tiles.append(arcade.Sprite(courtyard(), center_x=X, center_y=Y))
        self.table.darkness = (0.2 if fields["negative"] else 0.8) if darkness is None else darkness
        self.light = pp.Light(X, Y, bright=reach / 2, dim=reach, animation=name, **fields)
        self.table.lights.extend([*(pp.Light() for _ in range(place)), self.light])
        self.square = np.s_[max(Y - reach, 0) : Y + reach, max(X - reach, 0) : X + reach]

    def at(self, time):
        self.table.update(time - self.time)
        self.time = time
        return self.canvas.shot(self.table)[self.square]

    def film(self, times=(0.7, 1.6, 3.1)):
        return np.vstack([self.at(time) for time in times])


@pytest.fixture
def stage(canvas):
    return lambda name, **options: Stage(canvas, name, **options)


@pytest.fixture(autouse=True)
def every_frame_redrawn():
    pp.settings.retained_layers = False  # in motion, its caches round differently


@pytest.fixture(autouse=True)
def built_ins_only():
    known = set(ANIMATIONS)
    yield
    for name in set(ANIMATIONS) - known:
        del ANIMATIONS[name]


def assert_plainly_differs(first, second):
    assert_differs(first, second, by=10, pixels=first[..., 0].size // 100)


def test_the_catalogue():
    assert list(ANIMATIONS) == NAMES
    assert [name for name in NAMES if ANIMATIONS[name].dark] == re.findall(r"\w+", DARK)
    assert [name for name in NAMES if ANIMATIONS[name].moves] == MOVING
    assert [name for name in NAMES if "fractal(" in ANIMATIONS[name].glsl] == NOISY


def test_the_docs_list_every_animation():
    rows = re.findall(r"^\| `(\w+)`( \*)? \|", (ROOT / "docs" / "animations.md").read_text("utf-8"), re.M)
    assert {name: bool(star) for name, star in rows if name in NAMES} == {n: n in NOISY for n in NAMES}


@pytest.mark.parametrize("negative", [False, True])
def test_each_differs_from_every_other_and_from_none_on_either_kind_of_source(stage, negative):
    films = {name: stage(name, color=(255, 170, 90), negative=negative).film() for name in (None, *NAMES)}
    alike = [pair for pair in combinations(films, 2) if psnr(films[pair[0]], films[pair[1]]) > 40]
    assert not alike


@pytest.mark.parametrize("name", NAMES)
def test_a_light_brightens_and_a_darkness_darkens_whichever_it_was_made_for(stage, name):
    def brightness(name, **fields):
        return stage(name, darkness=0.7, **fields).at(0.7)[60:140, 60:140].mean()

    unlit = brightness(None, color=(255, 255, 255, 0))
    assert brightness(name, negative=False) > 1.2 * unlit
    assert brightness(name, negative=True) < 0.8 * unlit


@pytest.mark.parametrize("name", PATTERNED)
def test_a_pattern_shows_in_daylight(stage, name):
    plain = stage(None, darkness=0, negative=ANIMATIONS[name].dark)
    assert_plainly_differs(stage(name, darkness=0).film(), plain.film())


@pytest.mark.parametrize("name", MOVING)
def test_it_moves_at_its_speed_and_in_its_direction(stage, name):
    times = np.array([0.7, 1.6, 3.1])

    def film(times, **fields):
        return stage(name, place=1, intensity=10, **fields).film(times)

    usual, frozen = film(times), film(0 * times)
    assert_plainly_differs(usual, frozen)
    assert_same(film(times, speed=0), frozen)
    assert_same(film(times / 2, speed=10), usual)
    backwards = film(times, reverse_animation=True)
    assert_plainly_differs(backwards, usual)
    assert_same(backwards, film(-times))


@pytest.mark.parametrize("name", NAMES)
def test_intensity_takes_it_further_from_its_calmest(stage, name):
    calm, usual, wild = (stage(name, intensity=intensity).film() for intensity in (0, 5, 10))
    assert_plainly_differs(calm, usual)
    assert psnr(calm, wild) < psnr(calm, usual) - 1


def test_reactivepulse_follows_the_level_and_not_the_time(stage):
    meter, brightness = stage("reactivepulse"), []
    for meter.light.level in (0, 0.25, 0.5, 0.75, 1):
        brightness.append(meter.at(0).mean())
    assert all(louder > quieter + 1 for quieter, louder in pairwise(brightness))
    assert_same(meter.at(0), meter.at(1.3), within=0)


@pytest.mark.parametrize("name", MOVING)
def test_lights_of_one_kind_are_out_of_step(stage, name):
    times = np.arange(6) * 0.53
    for first, second in combinations(
        [stage(name, place=place, intensity=10).film(times) for place in range(3)], 2
    ):
        assert_plainly_differs(first, second)


@pytest.mark.parametrize("name", MOVING)
def test_nothing_jumps_when_the_time_wraps(stage, name):
    # The first light's clock starts at 0, so every one of its cycles ends at this moment.
    scene = stage(name, intensity=10)
    frames = [scene.at(TIME_PERIOD + FRAME * frame) for frame in (-1.5, -0.5, 0.5, 1.5)]
    before, across, after = (abs(second - first) for first, second in pairwise(frames))
    assert across.max() <= 1.5 * max(before.max(), after.max()) + 2
    assert across.mean() <= 1.5 * max(before.mean(), after.mean()) + 0.02


@pytest.mark.parametrize("name", MOVING)
def test_frames_after_a_day_are_those_of_the_first_minutes(stage, name):
    times = 86_400 + FRAME * np.arange(3)
    assert_same(stage(name, place=1).film(times), stage(name, place=1).film(times % TIME_PERIOD))


# The worst tile in dB, and the animations that are held to it. Fine patterns lose most at a coarse scale.
WORST_TILES = {
    26: "magicalGloom vortex",
    27: "energy hole witchwave",
    28: "starlight",
    29: "fairy hexa",
    30: "dome",
    31: "flame ghost grid",
    32: "fog reactivepulse roiling sunburst wave",
    33: "emanation smokepatch",
    35: "rainbowswirl",
    37: "denseSmoke",
    39: "revolving siren",
    40: "radialrainbow",
    44: "chroma",
    48: "torch",
    49: "pulse",
}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("reach", [100, 400])
def test_the_switches_keep_the_picture(stage, name, reach):
    scene = stage(name, reach=reach, intensity=10)
    fast = scene.film((0.7, 3.1))
    (tile,) = (bound for bound, names in WORST_TILES.items() if name in names.split())
    for switch in ("light_scale", "noise_texture")[: 1 + (name in NOISY)]:
        setattr(pp.settings, switch, False)
        assert_alike(scene.film((0.7, 3.1)), fast, tile=tile)
        setattr(pp.settings, switch, True)


@pytest.mark.parametrize("name", PATTERNED)
def test_there_is_no_seam_where_the_bearing_wraps(stage, name):
    pp.settings.light_scale = False
    scene = stage(name, reach=200, intensity=10)
    scene.table.tiles.clear()
    behind = np.vstack([scene.at(time)[20:160, 198:202] for time in (0.7, 1.6, 3.1)])
    left, across, right = abs(np.diff(behind, axis=1)).mean(axis=(0, 2))
    assert across <= 1.5 * max(left, right) + 0.2


CLOUDS = """
vec3 glow(vec2 at, vec3 color) { return 3.0 * color * fractal(at * 2.0 + drift(vec2(0.3, 0.0))); }
"""


def test_a_registered_animation_draws_in_its_colour_by_both_noise_paths(stage):
    pp.register_animation("clouds", CLOUDS, color=arcade.color.GREEN)
    scene = stage("clouds")
    baked = scene.at(1)
    red, green, blue = baked[80:120, 80:120].mean(axis=(0, 1))
    assert green > 1.5 * max(red, blue)
    assert_plainly_differs(baked, scene.at(3))
    pp.settings.noise_texture = False
    assert_alike(scene.at(1), baked, tile=53)
    assert (scene.at(1) != baked).any()


@pytest.mark.parametrize(
    ("glsl", "options", "moves", "dark"),
    [
        ("", {"flicker": 0.5}, True, False),
        ("float shine(in vec2 p)\n{ return wave(p.x); } // turns", {}, False, False),
        ("float shine(vec2 at) { return wave(at.x); }", {"pulse": 1}, True, False),
        ("vec4 gloom(vec2 at, vec3 c) { return vec4(c, wave(turns(0.3))); }", {}, True, True),
        (
            "/* float shine(vec2 at) { } */ vec4 gloom(vec2 at, vec3 c) { return vec4(at, 0, 1); }",
            {},
            False,
            True,
        ),
        (CLOUDS + "vec4 gloom(vec2 at, vec3 c) { return vec4(glow(at, c), 1.0); }", {}, True, False),
    ],
)
def test_any_mix_of_functions_draws_on_both_kinds_of_source(stage, glsl, options, moves, dark):
    pp.register_animation("mine", glsl, **options)
    assert (ANIMATIONS["mine"].moves, ANIMATIONS["mine"].dark) == (moves, dark)
    for negative in (False, True):
        scene = stage("mine", negative=negative, intensity=10)
        assert_plainly_differs(scene.film(), stage(None, negative=negative).film())
        assert (scene.at(0) != scene.at(1)).any() == moves


def test_a_mistake_in_the_glsl_is_reported_by_its_own_line(stage):
    pp.register_animation("typo", "float shine(vec2 at) {\n\n    return misspelt;\n}")
    with pytest.raises(arcade.gl.ShaderException, match=r"\b0[:(]3\b.*misspelt"):
        stage("typo").at(0)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"name": "torch"}, ValueError, "already an animation named 'torch'"),
        ({"name": ""}, ValueError, "name must not be empty"),
        ({"name": 3}, TypeError, "name must be a string, not 3"),
        ({"glsl": Path("mine.glsl")}, TypeError, "glsl must be a string"),
        ({"glsl": ""}, ValueError, "needs flicker or pulse"),
        ({"glsl": "void main() {}", "pulse": 1}, ValueError, "at least one of `float shine"),
        ({"glsl": "// float shine(vec2 at) { return 1.0; }"}, ValueError, "at least one of"),
        ({"glsl": "float shine(vec2 at);"}, ValueError, "at least one of"),
        ({"glsl": "vec4 glow(vec2 at, vec3 c) {}"}, ValueError, "must define `vec3 glow.*not `vec4 glow"),
        ({"glsl": "vec3 glow(vec2 at) {}"}, ValueError, r"not `vec3 glow\(vec2 at\)`"),
        ({"flicker": 2}, ValueError, "flicker must be .* from 0 to 1, not 2"),
        ({"pulse": "fast"}, TypeError, "pulse must be"),
        ({"color": "red"}, ValueError, "color must be 3 or 4 numbers"),
        ({"color": (300, 0, 0)}, ValueError, "color must be 3 or 4 numbers"),
        ({"color": 7}, ValueError, "color must be 3 or 4 numbers"),
    ],
)
def test_a_bad_registration_is_refused_and_changes_nothing(arguments, error, message):
    before = dict(ANIMATIONS)
    with pytest.raises(error, match=message):
        pp.register_animation(**{"name": "mine", "glsl": CLOUDS, **arguments})
    assert before == ANIMATIONS
