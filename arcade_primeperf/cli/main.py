"""The `primeperf` command. Arcade is imported late, once we know whether there is a display."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .bench import CONTESTANTS, DEMO, LIGHTS, MOTIONS, SCENES, SUITES

if TYPE_CHECKING:
    import arcade

_HEADLESS_FRAMES = 60
_SIZE = 1600, 900
_NO_OPENGL = """no usable desktop OpenGL 3.3 ({cause}).
Install or update the graphics driver. Without a GPU, Mesa draws in software:
  Debian, Ubuntu: apt-get install libegl1 libgl1 libglu1-mesa libgl1-mesa-dri fontconfig
  Fedora:         dnf install mesa-libEGL mesa-libGL mesa-libGLU mesa-dri-drivers fontconfig"""


class CommandError(Exception):
    """Printed as it is, without a traceback."""


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    if not all(side.isdecimal() and 0 < int(side) <= 8192 for side in (width, height)):
        raise argparse.ArgumentTypeError(f"must be like 1920x1080, up to 8192 a side, not {text!r}")
    return int(width), int(height)


def _open_window(
    title: str, size: tuple[int, int] | None, headless: bool, visible: bool = True
) -> arcade.Window:
    if headless and sys.platform == "linux":  # elsewhere there is no EGL, and a hidden window serves
        os.environ["ARCADE_HEADLESS"] = "1"
    try:
        import arcade
        import pyglet

        from .._compat.window import screen_size

        # Our shapes smooth their own edges, and a high rate lets the overlay show what a switch is worth.
        rate = 1 / 1000
        shown = visible and not headless
        if not shown:
            pyglet.options.dpi_scaling = "real"  # its size is then in pixels, whatever the screen
            size = size or _SIZE
        elif size is None:
            across, up = screen_size()
            size = int(min(_SIZE[0], 0.95 * across)), int(min(_SIZE[1], 0.9 * up))
        window = arcade.Window(
            *size, title, resizable=True, antialiasing=False, visible=shown, update_rate=rate, draw_rate=rate
        )
    except Exception as error:  # each platform's loader has exceptions of its own
        cause = str(error).strip().partition("\n")[0]  # the rest may be one of arcade's shaders
        raise CommandError(_NO_OPENGL.format(cause=cause or type(error).__name__)) from error
    from .. import api  # noqa: F401  (a saved table may name any public class, so all must be defined)
    from ..render.gl.device import UnsupportedDriver, check_driver
    from ..render.gl.stand_in import draw_offscreen

    try:
        check_driver(window.ctx)
    except UnsupportedDriver as error:
        raise CommandError(error) from error
    if not shown:
        draw_offscreen()
    return window


def _is_headless(options: argparse.Namespace) -> bool:
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY")
    return bool(options.headless or os.environ.get("ARCADE_HEADLESS") or not has_display)


def _show(options: argparse.Namespace, title: str, start: Callable[[arcade.Window], arcade.View]) -> None:
    """Run a view until its window closes or, given a count of frames, draw those and report."""
    headless = _is_headless(options)
    screenshot = options.screenshot or (Path(f"primeperf-{options.command}.png") if headless else None)
    if screenshot and not screenshot.parent.is_dir():
        raise CommandError(f"cannot save {screenshot}: there is no folder {screenshot.parent}")
    window = _open_window(title, options.size, headless)
    if headless and not options.headless:
        print("primeperf: no display, so drawing a few frames without a window", file=sys.stderr)

    import arcade

    from ..ui.install import install
    from ..ui.overlay import overlay

    window.show_view(start(window))
    install(window)
    overlay.open()
    if not (options.frames or screenshot):
        arcade.run()
        return
    from .._compat.window import before_flip

    frames, pictures = options.frames or _HEADLESS_FRAMES, []
    for frame in range(frames):
        if frame == min(2, frames - 1):
            overlay.close()  # the first frames load and compile, which is not what the table is for
            overlay.open()
        if frame == frames - 1:
            # The overlay is drawn by one of these hooks. It is part of the demo, but would hide a map.
            place = len(before_flip(window)) if options.command == "demo" else 0
            before_flip(window).insert(place, lambda: pictures.append(arcade.get_image(components=3)))
        window.dispatch_events()
        for event, *arguments in (("on_update", 1 / 60), ("on_draw",)):
            getattr(window.current_view, event)(*arguments)
        window.flip()
        window.ctx.finish()
    if screenshot:  # first, since a reader such as `head` may end the printing
        try:
            pictures[0].save(screenshot)
        except (OSError, ValueError) as error:
            raise CommandError(f"cannot save {screenshot}: {error}") from error
    print(overlay.snapshot())
    if screenshot:
        print(f"Saved {screenshot}")


def _demo(options: argparse.Namespace) -> None:
    def start(window: arcade.Window) -> arcade.View:
        from demo_game import app

        autoplay = options.autoplay or _is_headless(options)
        return app.start(window, seed=options.seed, autoplay=autoplay, game_master=options.game_master)

    _show(options, "arcade_primeperf: the keep", start)


def _view(options: argparse.Namespace) -> None:
    def start(window: arcade.Window) -> arcade.View:
        from ..formats.errors import MapError
        from .viewer import Viewer

        try:
            return Viewer(
                window, options.map, options.data, options.level, options.grid_size, not options.screenshot
            )
        except MapError as error:
            raise CommandError(error) from error

    _show(options, f"arcade_primeperf: {options.map.name}", start)


def _scene(text: str) -> str:
    if text not in (*SCENES, DEMO) and not Path(text).exists():
        raise argparse.ArgumentTypeError(f"must be {', '.join(SCENES)}, {DEMO} or a map file, not {text!r}")
    return text


def _bench(options: argparse.Namespace) -> None:
    window = _open_window("arcade_primeperf: bench", options.size, _is_headless(options), visible=False)

    from ..formats.errors import MapError
    from .bench import command, light2d, suites

    if "light2d" in options.contestants and not light2d.is_installed():
        raise CommandError("light2d needs two packages: pip install pygame pygame-light2d")
    scenes = [scene for scene in options.scene if scene != DEMO]
    choice = suites.Choice(scenes, options.motion, options.lights, options.contestants, options.frames)
    names = SUITES if "all" in options.suite else options.suite or ("race", "switches")
    if DEMO in options.scene:
        names = list(dict.fromkeys([*(names if scenes else ()), DEMO]))
    try:
        command.run(window, names, choice, options.format)
    except MapError as error:
        raise CommandError(str(error)) from error


def _add_window_options(command: argparse.ArgumentParser, size: str | None) -> None:
    command.add_argument("--headless", action="store_true", help="draw without a window")
    default = size or "{}x{}, or what fits the screen".format(*_SIZE)
    command.add_argument("--size", type=_size, default=size, metavar="WxH", help=f"default: {default}")
    command.add_argument("--frames", type=_count, metavar="N", help="stop after this many frames")


def _add_show_options(command: argparse.ArgumentParser) -> None:
    _add_window_options(command, None)
    command.add_argument("--screenshot", type=Path, metavar="FILE", help="save the last frame")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="primeperf", description="Fast tabletop drawing for arcade.")
    commands = parser.add_subparsers(dest="command", required=True)

    demo = commands.add_parser("demo", help="play the demo encounter")
    _add_show_options(demo)
    demo.add_argument("--seed", type=int, default=0, help="for the dice")
    demo.add_argument("--autoplay", action="store_true", help="play both sides")
    demo.add_argument("--game-master", action="store_true", help="start in the revealed keep")
    demo.set_defaults(run=_demo)

    view = commands.add_parser("view", help="open a battle map")
    view.add_argument("map", type=Path, metavar="MAP", help="a map, a picture or a saved table")
    view.add_argument("--data", type=Path, metavar="FOLDER", help="another folder to look for art in")
    view.add_argument("--level", metavar="FLOOR", help="its name, id or index")
    view.add_argument("--grid-size", type=_count, metavar="PIXELS", help="a cell's side, for a picture")
    _add_show_options(view)
    view.set_defaults(run=_view)

    bench = commands.add_parser("bench", help="race stock arcade, and time each switch")
    _add_window_options(bench, "1920x1080")
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    bench.add_argument("--suite", choices=(*SUITES, "all"), help="default: race switches", **several)
    bench.add_argument("--scene", type=_scene, help=f"{', '.join(SCENES)}, {DEMO} or a map file", **several)
    bench.add_argument("--motion", choices=MOTIONS, **several)
    bench.add_argument("--lights", choices=LIGHTS, help="animated: half of them, in the built-in scenes")
    bench.add_argument("--contestants", choices=CONTESTANTS, help="in the race", **several)
    bench.add_argument("--format", choices=("table", "markdown", "json"), default="table")
    bench.set_defaults(run=_bench)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except CommandError as error:
        print(f"primeperf: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
