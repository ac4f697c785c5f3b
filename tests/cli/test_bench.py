"""The benchmark's scenes, motions and reports, and that its contestants draw the same thing."""

import base64
import io
import json
import math
from dataclasses import replace

import numpy as np
import pytest
from pictures import assert_differs, assert_same, read
from PIL import Image

import arcade_primeperf as pp
from arcade_primeperf.cli import main as cli
from arcade_primeperf.cli.bench import SUITES, features, light2d, scenes, suites, timing
from arcade_primeperf.cli.bench.batched import Batched
from arcade_primeperf.cli.bench.motions import Motion
from arcade_primeperf.cli.bench.ours import ALL_OFF, Ours
from arcade_primeperf.cli.bench.plain import Plain
from arcade_primeperf.cli.bench.tuned import Tuned
from arcade_primeperf.settings import SWITCHES


@pytest.fixture
def bench(window, monkeypatch, capsys):
    """Runs the command in the tests' window, on small scenes, and returns what it printed."""
    monkeypatch.setattr(cli, "_open_window", lambda *args, **kwargs: window)
    monkeypatch.setattr(scenes, "HORDE", 40)
    monkeypatch.setattr(suites, "LIST_SIZES", {10: 1, 30: 2})
    monkeypatch.setattr(suites, "MARKERS", 5)
    monkeypatch.setattr(features, "ROOMS", {1: (2, 2), 10: (3, 2)})
    monkeypatch.setattr(timing, "WARM_UP", 1)

    def run(line):
        assert cli.main(["bench", "--frames", "1", *line.split()]) == 0
        return capsys.readouterr().out

    return run


def rows_of(bench, suite, options=""):
    return json.loads(bench(f"--suite {suite} --format json {options}"))["suites"][suite]


def picture(contestant, frames=3):
    with contestant.turn():
        for _ in range(frames):
            contestant.play()
    return read(contestant.window.ctx.screen)


def likeness(first, second):
    """How well their details correlate, whatever the light on them."""
    details = []
    for each in (first, second):
        small = np.log(each.mean(axis=2).reshape(120, 4, 160, 4).mean(axis=(1, 3)) + 8)
        details.append(np.diff(small).ravel())
    return np.corrcoef(*details)[0, 1]


def test_scenes_have_their_counts():
    keep, siege, horde = scenes.keep(), scenes.siege(), scenes.horde()
    assert (len(keep.tokens), round(len(keep.walls), -2), len(keep.notes), len(keep.lights)) == (
        31,
        600,
        16,
        24,
    )
    for kind in ("tokens", "walls", "notes", "lights"):
        assert len(getattr(siege, kind)) == 10 * len(getattr(keep, kind))
    assert len({token.name for token in horde.tokens}) == 5000
    for scene in (keep, siege):
        assert scenes.coverage(scene.lights, scene.bounds) == pytest.approx(2, abs=0.02)
        assert 2 * sum(bool(light.animation) for light in scene.lights) == len(scene.lights)
        assert not any(light.animation for light in scene.stilled().lights)
    assert keep == scenes.keep()


@pytest.mark.parametrize(("name", "moving"), [("keep", 3), ("siege", 31), ("horde", 5000)])
def test_combat_moves_its_share_and_changes_one_bar(name, moving):
    scene = scenes.load(name, "still")
    motion, health = Motion("combat", scene, (1920, 1080)), [token.health for token in scene.tokens]
    for number in range(35):
        step = motion.step(number)
        [(index, value)] = step.wounds
        assert (len(step.moves), value != health[index]) == (moving, True)
        health[index] = value
    assert step == motion.step(34)
    assert replace(motion, name="idle").step(1)[3:] == ([], [])


@pytest.mark.parametrize("screen", [(1920, 1080), (640, 480), (900, 200)])
@pytest.mark.parametrize("name", ["idle", "pan", "zoom"])
def test_the_ground_always_fills_the_screen(name, screen):
    motion = Motion(name, scenes.keep(), screen)
    steps, bounds = [motion.step(number) for number in range(60)], motion.scene.bounds
    for step in steps:
        away = abs(np.subtract(step.position, bounds.center)) + np.divide(screen, 2 * step.zoom)
        assert (away <= np.divide(bounds.size, 2) + 1e-6).all()
    assert len({step[1:3] for step in steps}) == (1 if name == "idle" else 60)


@pytest.mark.parametrize("motion", ["combat", "pan"])
@pytest.mark.parametrize("make", [Plain, Batched, Tuned])
def test_rivals_draw_the_same_keep(window, make, motion):
    motion = Motion(motion, scenes.load("keep", "still"), window.size)
    ours = Ours(motion)
    for light in ours.table.lights:
        light.ignore_walls = True  # as theirs do
    assert likeness(picture(make(motion), 6), picture(ours, 6)) > 0.8


@pytest.mark.parametrize("kind", ["tiles", "tokens", "walls", "notes", "lights"])
@pytest.mark.parametrize("make", [Plain, Batched, Tuned])
def test_rivals_draw_each_kind_in_the_same_places(window, make, kind):
    motion = Motion("combat", scenes.scattered(kind, 60), window.size)
    theirs, ours = (
        abs(picture(each) - scenes.BACKGROUND[:3]).max(axis=2).reshape(60, 8, 80, 8).mean(axis=(1, 3)).ravel()
        for each in (make(motion), Ours(motion, only=kind))
    )
    assert np.corrcoef(theirs, ours)[0, 1] > 0.8


@pytest.mark.parametrize("darkness", [0, 0.5])
def test_what_tuned_arcade_keeps_equals_a_fresh_frame(window, darkness):
    keep = scenes.keep()
    motion = Motion(
        "combat", replace(keep, darkness=darkness, lights=keep.lights * bool(darkness)), window.size
    )
    fresh = Tuned(motion)
    for number in range(2):
        fresh.apply(motion.step(number))
    fresh.played = 2
    assert_same(picture(Tuned(motion), 3), picture(fresh, 1))


@pytest.mark.parametrize("make", [Plain, Batched, Tuned, Ours])
def test_a_wound_shows(window, make):
    motion = Motion("idle", scenes.keep().stilled(), window.size)
    contestant = make(motion)
    before = picture(contestant, 1)
    contestant.apply(motion.step(0)._replace(wounds=[(index, 1) for index in range(31)]))
    assert_differs(before, picture(contestant, 1))


def test_draw_calls_are_counted_for_everyone(window):
    motion = Motion("pan", scenes.keep(), window.size)
    ours = Ours(motion, ALL_OFF)
    with ours.turn():
        ours.play()
        pp.counters.reset()
        assert ours.count_calls() >= pp.counters.draw_calls > len(motion.scene.walls)
    assert all(pp.settings.switches().values())
    assert Tuned(motion).count_calls() == 5  # ground, figures, lights, combining, interface
    assert Plain(motion).count_calls() > 3 * len(motion.scene.walls)


def test_memory_counts_textures_mipmaps_and_buffers(window):
    before = timing.gpu_megabytes()
    texture, buffer = window.ctx.texture((1000, 750)), window.ctx.buffer(reserve=10**6)
    texture.build_mipmaps()
    assert timing.gpu_megabytes() - before == pytest.approx(4 + buffer.size / 1e6)


def test_the_default_is_the_race_and_the_switches(bench, window):
    report = json.loads(bench("--format json --motion combat --contestants plain tuned off on"))
    assert (report["renderer"], report["size"]) == (window.ctx.info.RENDERER, [640, 480])
    race, switches = report["suites"].values()
    assert [row["contestant"] for row in race] == [
        "plain arcade",
        "tuned arcade",
        "ours, all off",
        "ours, all on",
    ]
    assert all(row["99th ms"] >= row["median ms"] > 0 and row["CPU ms"] >= 0 for row in race)
    assert race[0]["speed-up"] == race[1]["median ms"] / race[0]["median ms"]
    assert len(switches) == len(SWITCHES) + 1
    assert switches[0]["calls"] > 600 > switches[1]["calls"] > switches[-1]["calls"]


def test_targets_has_every_cell(bench):
    rows = rows_of(bench, "targets")
    assert [row["target"] for row in rows] == [
        *[5, 4, 5, 3, 3] * 2,
        2,
        2,
        3,
        2.5,
        2.5,
        7,
        7,
        5,
        2.5,
        2.5,
        2,
        2,
    ]
    assert all(row["met"] == (row["rival ms"] / row["ours ms"] >= row["target"]) for row in rows)


OTHER_SUITES = {
    "alone": ("--scene horde --motion combat", len(SWITCHES)),
    "ambience": ("", 10),
    "markers": ("", 1),
    "lists": ("", 10),
    "hitches": ("--scene keep", 4),
    "start": ("", 3),
    "features": ("", len(features.FEATURES)),
    "demo": ("", 2),
    "shadows": ("--scene keep", 4),
}


@pytest.mark.parametrize("suite", [name for name in SUITES if name not in ("race", "switches", "targets")])
def test_a_suite_gives_its_rows(bench, suite):
    options, count = OTHER_SUITES[suite]
    rows = rows_of(bench, suite, options)
    assert len(rows) == count
    assert all(list(row) == list(rows[0]) for row in rows)
    assert all(math.isfinite(value) for row in rows for value in row.values() if isinstance(value, float))


def test_table_and_markdown(bench, window):
    line = "--suite race --scene horde --motion idle pan --contestants tuned on"
    table, markdown = bench(line).splitlines(), bench(f"{line} --format markdown").splitlines()
    assert table[0] == markdown[0] == f"{window.ctx.info.RENDERER}, 640x480"
    assert table[-4].startswith("horde, idle  tuned arcade")
    assert [line.count("|") for line in markdown[-6:]] == [8] * 6


def test_a_map_file_is_a_scene(bench, tmp_path, capsys):
    path = tmp_path / "cellar.dd2vtt"
    image = io.BytesIO()
    Image.new("RGB", (400, 300), "tan").save(image, "PNG")
    cellar = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 50},
        "line_of_sight": [[{"x": 1, "y": 1}, {"x": 5, "y": 1}, {"x": 5, "y": 4}]],
        "lights": [{"position": {"x": 3, "y": 3}, "range": 3, "intensity": 1, "color": "ffffcc88"}],
        "image": base64.b64encode(image.getvalue()).decode(),
    }
    path.write_text(json.dumps(cellar))
    scene = scenes.from_map(path)
    assert (scene.bounds.size, scene.cell, len(scene.walls), len(scene.lights)) == ((400, 300), 50, 2, 1)
    rows = rows_of(bench, "race", f"--scene {path} --motion pan --contestants plain tuned on")
    assert [row["scene"] for row in rows] == ["cellar.dd2vtt, pan"] * 3
    path.write_text("not a map")
    assert cli.main(["bench", "--scene", str(path)]) == 1
    assert "cellar.dd2vtt" in capsys.readouterr().err


def test_bad_choices_are_named(bench, capsys, monkeypatch):
    with pytest.raises(SystemExit):
        bench("--scene kep")
    assert "keep, siege, horde, demo or a map file, not 'kep'" in capsys.readouterr().err
    monkeypatch.setattr(light2d, "is_installed", lambda: False)
    assert cli.main(["bench", "--contestants", "light2d"]) == 1
    assert "pip install" in capsys.readouterr().err


@pytest.mark.skipif(not light2d.is_installed(), reason="pygame-light2d is not a dependency")
def test_light2d_lights_the_same_place(window):
    keep = scenes.keep().stilled()
    motion = Motion(
        "pan", replace(keep, walls=(), lights=(keep.lights[3]._replace(x=2300, y=600),)), window.size
    )
    rival, ours = light2d.Light2D(motion), Ours(motion, only="lights")
    rival.played = ours.played = 20
    middles = []
    for each in (np.frombuffer(rival.pixels(), np.uint8).reshape(480, 640, 3), picture(ours, 1)):
        middles.append(np.argwhere(each[..., 0] > each[..., 0].min() + 40).mean(axis=0))
    assert math.dist(*middles) < 2
    assert rival.count_calls() == 1 + 3
