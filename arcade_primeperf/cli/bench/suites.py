"""Each suite yields rows with the same headings."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import arcade

from ..._compat import detach
from ...scene.light import Light
from ...scene.marker import Marker
from ...settings import SWITCHES
from ...ui.overlay import overlay
from . import CONTESTANTS, MOTIONS, SCENES, light2d, scenes
from .ambience import scenes as ambience_scenes
from .batched import Batched
from .demo import Demo
from .features import FEATURES, ROOMS, Dungeon
from .motions import Motion
from .ours import ALL_OFF, Ours, make_token
from .plain import Plain
from .timing import Contestant, Timing, collect_garbage, gpu_megabytes, measure, timed
from .tuned import Tuned

Row = dict[str, Any]

LIST_SIZES = {10: 1, 10_000: 2}  # and the speed-up that is wanted
MARKERS = 200
MOST_MEGABYTES = 256
_TORCHBEARERS = 31
NOISE = 1.05  # two equal contestants differ by up to about this
# Scene, lights, the rival, and the ratio wanted in each motion.
TARGETS: list[tuple[str, str, str, dict[str, float]]] = [
    ("keep", "still", "tuned", {"idle": 5, "combat": 4, "scroll": 5, "follow": 3, "pan": 3}),
    ("siege", "still", "tuned", {"idle": 5, "combat": 4, "scroll": 5, "follow": 3, "pan": 3}),
    ("keep", "animated", "tuned", {"idle": 2, "combat": 2, "scroll": 3, "follow": 2.5, "pan": 2.5}),
    ("keep", "animated", "off", {"idle": 7, "combat": 7, "pan": 5}),
    ("horde", "still", "tuned", {"combat": 2.5, "scroll": 2.5, "follow": 2, "pan": 2}),
]
_RACERS: dict[str, tuple[str, Callable[[Motion], Contestant]]] = {
    "plain": ("plain arcade", Plain),
    "batched": ("batched arcade", Batched),
    "tuned": ("tuned arcade", Tuned),
    "off": ("ours, all off", partial(Ours, switches=ALL_OFF)),
    "on": ("ours, all on", Ours),
}


@dataclass(frozen=True)
class Choice:
    """What the command line chose. What it leaves empty, each suite chooses."""

    scenes: Sequence[str] = ()
    motions: Sequence[str] = ()
    lights: str | None = None
    contestants: Sequence[str] = ()
    frames: int | None = None

    def runs(self, names: Sequence[str], motions: Sequence[str], lights: str) -> Iterator[Motion]:
        for name in self.scenes or names:
            scene = scenes.load(name, self.lights or lights)
            for motion in self.motions or motions:
                yield _motion(motion, scene)

    def measure(self, title: str, entries: Mapping[str, Contestant], frames: int) -> dict[str, Timing]:
        return measure(title, entries, self.frames or frames)


def _motion(name: str, scene: scenes.Scene) -> Motion:
    return Motion(name, scene, arcade.get_window().size)


def _title(motion: Motion) -> str:
    animated = any(light.animation for light in motion.scene.lights)
    return f"{motion.scene.name}, {motion.name}" + ", animated" * animated


def _figures(timing: Timing) -> Row:
    return {"median ms": timing.median, "99th ms": timing.p99, "CPU ms": timing.cpu, "calls": timing.calls}


def _pair(first: str, second: str, timings: dict[str, Timing]) -> Row:
    one, other = timings[first], timings[second]
    return {
        f"{first} ms": one.median,
        f"{second} ms": other.median,
        "speed-up": one.median / other.median,
        f"{first} CPU ms": one.cpu,
        f"{second} CPU ms": other.cpu,
        f"{first} calls": one.calls,
        f"{second} calls": other.calls,
    }


def race(choice: Choice) -> Iterator[Row]:
    """Frame times; the speed-up is over tuned arcade, or else over the first of its race"""
    chosen = choice.contestants or CONTESTANTS
    for motion in choice.runs(["keep"], MOTIONS, "still"):
        races = [{label: make(motion) for name, (label, make) in _RACERS.items() if name in chosen}]
        if "light2d" in chosen and motion.scene.lights and light2d.is_installed():
            lighting = replace(motion, scene=replace(motion.scene, tiles=(), tokens=(), notes=()))
            rival, ours = light2d.Light2D(lighting), Ours(lighting, only="lights")
            races.append({"pygame-light2d": rival, "ours, lighting alone": ours})
        for entries in filter(None, races):
            timings = choice.measure(f"race: {_title(motion)}", entries, 30)
            base = timings.get("tuned arcade") or next(iter(timings.values()))
            for label, timing in timings.items():
                speed = {"speed-up": base.median / timing.median}
                yield {"scene": _title(motion), "contestant": label, **_figures(timing), **speed}


def switches(choice: Choice) -> Iterator[Row]:
    """All switches off, then each added in turn"""
    labels = ["all off", *(f"+ {name}" for name in SWITCHES)]
    labels[-1] += " (all on)"
    for motion in choice.runs(["keep"], ["combat"], "animated"):
        entries = {
            label: Ours(motion, {name: place < on for place, name in enumerate(SWITCHES)})
            for on, label in enumerate(labels)
        }
        timings = choice.measure(f"switches: {_title(motion)}", entries, 20)
        for label, timing in timings.items():
            speed = {"speed-up": timings["all off"].median / timing.median}
            yield {"scene": _title(motion), "switches": label, **_figures(timing), **speed}


def targets(choice: Choice) -> Iterator[Row]:
    """All switches on, against each target"""
    for name, lights, rival, wanted in TARGETS:
        if name not in (choice.scenes or SCENES) or lights != (choice.lights or lights):
            continue
        scene, (label, make) = scenes.load(name, lights), _RACERS[rival]
        for motion in (_motion(each, scene) for each in choice.motions or MOTIONS if each in wanted):
            entries = {"rival": make(motion), "ours": Ours(motion), "batched": Batched(motion)}
            timings = choice.measure(f"targets: {_title(motion)}, against {label}", entries, 20)
            theirs, ours, batched = (timing.median for timing in timings.values())
            row = {"scene": _title(motion), "against": label, "rival ms": theirs, "ours ms": ours}
            row |= {"speed-up": theirs / ours, "target": wanted[motion.name]}
            yield row | {"met": theirs / ours >= wanted[motion.name], "over batched arcade": batched / ours}


def alone(choice: Choice) -> Iterator[Row]:
    """Each switch off alone, against all on; met unless the switch costs over 5%"""
    for motion in choice.runs(SCENES, MOTIONS, "animated"):
        entries = {"on": Ours(motion), **{name: Ours(motion, {name: False}) for name in SWITCHES}}
        timings = choice.measure(f"alone: {_title(motion)}", entries, 10)
        for name in SWITCHES:
            off, on = timings[name], timings["on"]
            figures = _pair("off", "on", {"off": off, "on": on})
            yield {"scene": _title(motion), "switch": name, **figures, "met": on.median <= off.median * NOISE}


def _off_and_on(choice: Choice, title: str, switch: str, fill: Callable[[Ours], object], motion: str) -> Row:
    """On an empty table, a unit to a pixel at 1920x1080."""
    empty = _motion(motion, scenes.Scene(title, arcade.LBWH(0, 0, 1920, 1080)))
    entries = {label: Ours(empty, {switch: label == "on"}) for label in ("off", "on")}
    for entry in entries.values():
        fill(entry)
    return {"scene": title, **_pair("off", "on", choice.measure(f"{switch}: {title}", entries, 15))}


def ambience(choice: Choice) -> Iterator[Row]:
    """fast_ambience off against on"""
    for name, make in ambience_scenes().items():

        def fill(ours: Ours, make: Callable[[], Sequence[Any]] = make) -> None:
            ours.table.weather.extend(make())

        yield _off_and_on(choice, name, "fast_ambience", fill, "idle")


def markers(choice: Choice) -> Iterator[Row]:
    """marker_cache off against on, under a moving camera"""

    def fill(ours: Ours) -> None:
        for number, (x, y) in enumerate(scenes.places(MARKERS, ours.scene.bounds), 1):
            ours.table.notes.append(Marker(number, x, y))

    yield _off_and_on(choice, f"{MARKERS} markers", "marker_cache", fill, "pan")


def lists(choice: Choice) -> Iterator[Row]:
    """Each list drawn alone, against its tuned stock equivalent"""
    for kind, count in product(("tiles", "tokens", "walls", "notes", "lights"), LIST_SIZES):
        scene = scenes.scattered(kind, count)
        for motion in (_motion(name, scene) for name in choice.motions or ["pan"]):
            entries = {"tuned": Tuned(motion), "ours": Ours(motion, only=kind)}
            figures = _pair("tuned", "ours", choice.measure(f"lists: {_title(motion)}", entries, 20))
            yield {"scene": _title(motion), **figures, "met": figures["speed-up"] >= LIST_SIZES[count]}


def _rename(ours: Ours, frame: int) -> None:
    ours.tokens[frame % len(ours.tokens)].name = f"Renamed {frame}"


def _work_door(ours: Ours, frame: int) -> None:
    if ours.doors:
        door = ours.doors[frame % len(ours.doors)]
        door.open = not door.open


def _add_token(ours: Ours, frame: int) -> None:
    plan = ours.scene.tokens[frame % len(ours.scene.tokens)]
    x = plan.x + ours.scene.cell * (1 + frame // len(ours.scene.tokens))
    ours.table.tokens.append(make_token(plan._replace(x=x, name=f"Recruit {frame}")))


def hitches(choice: Choice) -> Iterator[Row]:
    """One edit in every frame; met if the 99th percentile is within twice the median"""
    edits = {"zooming": None, "renaming": _rename, "opening doors": _work_door, "adding tokens": _add_token}
    for name in choice.scenes or ("keep", "siege"):
        scene = scenes.load(name, choice.lights or "still")
        for label, edit in edits.items():
            entries = {label: Ours(_motion("idle" if edit else "zoom", scene), edit=edit)}
            timing = choice.measure(f"hitches: {scene.name}, {label}", entries, 120)[label]
            ratio = timing.p99 / timing.median
            yield {"scene": scene.name, "while": label, **_figures(timing), "ratio": ratio, "met": ratio <= 2}


def _cold_start(make: Callable[[], Contestant]) -> tuple[float, float]:
    """Milliseconds to build it and draw its first frame, and its megabytes a few frames later."""
    detach(arcade.get_window().ctx, "device")  # with its shaders, glyphs and atlases
    before = gpu_megabytes()
    began = time.perf_counter()
    contestant = make()
    with contestant.turn():
        contestant.play()
        took = (time.perf_counter() - began) * 1e3
        for _ in range(3):
            contestant.play()
    return took, gpu_megabytes() - before


def start(choice: Choice) -> Iterator[Row]:
    """Starting the siege, its memory, and its idle frame; met if the figure is within the limit"""
    keep, siege = (scenes.load(name, choice.lights or "still") for name in ("keep", "siege"))
    took, megabytes = _cold_start(partial(Ours, _motion("combat", siege)))
    tuned, _ = _cold_start(partial(Tuned, _motion("combat", siege)))
    entries = {scene.name: Ours(_motion("idle", scene)) for scene in (keep, siege)}
    idle = choice.measure("start: idle frames", entries, 50)
    for what, figure, against, limit in (
        ("build and first frame, ms", took, "tuned arcade", tuned),
        ("textures and buffers, MB", megabytes, "the budget", MOST_MEGABYTES),
        ("idle frame, CPU ms", idle["siege"].cpu, "the keep's, plus 5%", idle["keep"].cpu * NOISE),
    ):
        yield {"siege": what, "measured": figure, "limit": limit, "set by": against, "met": figure <= limit}


def demo(choice: Choice) -> Iterator[Row]:
    """The demo playing itself in the players' view, with rain, its HUD and the overlay"""
    empty = _motion("idle", scenes.Scene("demo", arcade.LBWH(0, 0, 1920, 1080)))
    entries = {"all off": Demo(empty, ALL_OFF), "all on": Demo(empty, {})}
    try:
        timings = choice.measure("demo", entries, 100)
    finally:
        overlay.close()
    for label, timing in timings.items():
        speed = {"slowest ms": timing.slowest, "speed-up": timings["all off"].median / timing.median}
        yield {"scene": "demo", "switches": label, **_figures(timing), **speed}


def _with_torchbearer(motion: Motion, edit: Callable[[Ours, int], None] | None = None) -> Ours:
    ours = Ours(motion, edit=edit)
    ours.tokens[0].light = Light(bright=2 * motion.scene.cell, dim=4 * motion.scene.cell)
    ours.table.party = [ours.tokens[0]]
    ours.table.game_master = False
    return ours


def _walk(ours: Ours, frame: int, count: int = 1) -> None:
    for token, plan in zip(ours.tokens[:count], ours.scene.tokens, strict=False):
        token.center_x = plan.x + ours.scene.cell * (1 + frame % 20) / 20


def _with_torches(motion: Motion, edit: Callable[[Ours, int], None] | None = None) -> Ours:
    ours = Ours(motion, edit=edit)
    for token in ours.tokens[:_TORCHBEARERS]:
        token.light = Light(bright=2 * motion.scene.cell, dim=4 * motion.scene.cell)
    return ours


def _march(ours: Ours, frame: int) -> None:
    _walk(ours, frame, _TORCHBEARERS)


def shadows(choice: Choice) -> Iterator[Row]:
    """What shadows and sight cost when they must be cast anew"""
    for motion in replace(choice, motions=()).runs(["keep", "siege"], ["idle"], "still"):
        counts = f"{len(motion.scene.walls):,} walls, {len(motion.scene.lights):,} lights"
        first, _ = _cold_start(partial(Ours, motion))
        untimed = dict.fromkeys(("CPU ms", "over idle"))
        yield {"scene": counts, "frame": "building and the first", "ms": first, **untimed}
        for label, make, edit in (
            ("after opening a door", Ours, _work_door),
            ("after moving a party's torchbearer", _with_torchbearer, _walk),
            ("after moving 31 torchbearers", _with_torches, _march),
        ):
            entries = {"idle": make(motion), "edited": make(motion, edit=edit)}
            idle, edited = choice.measure(f"shadows: {label}", entries, 20).values()
            figures = {"ms": edited.median, "CPU ms": edited.cpu, "over idle": edited.cpu - idle.cpu}
            yield {"scene": counts, "frame": label, **figures}


def features(choice: Choice) -> Iterator[Row]:
    """Each feature on a dungeon of 24 rooms and on one of 240; the first use is on the larger"""
    finish = arcade.get_window().ctx.finish
    for name, prepare in FEATURES.items():
        print(f"features: {name}", file=sys.stderr, flush=True)
        times = []
        for size in ROOMS:
            with TemporaryDirectory() as folder:
                use = prepare(Dungeon(size, Path(folder)))
                collect_garbage()
                times.append([timed(partial(use, n), finish)[0] for n in range(1 + (choice.frames or 10))])
        small, large = (median(each[1:]) for each in times)
        yield {
            "feature": name,
            "ms": small,
            "at 10x": large,
            "growth": large / small,
            "first ms": times[1][0],
        }
