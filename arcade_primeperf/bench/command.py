"""`primeperf bench`."""

import argparse
import statistics
import time

import arcade

from ..settings import SWITCHES, settings
from ..ui.report import markdown_table


def run(window: arcade.Window, options: argparse.Namespace) -> None:
    from demo_game.keep import garrisoned_keep

    table = garrisoned_keep()
    arcade.Camera2D(position=(1600, 900), zoom=window.width / 3200).use()
    settings.set_all(False)
    rows: list[tuple[str, ...]] = []
    for name in ("all off", *SWITCHES):
        if name in SWITCHES:
            setattr(settings, name, True)
        times = []
        for _ in range(options.frames or 30):
            start = time.perf_counter()
            table.update()
            table.draw()
            window.ctx.finish()
            times.append(time.perf_counter() - start)
        rows.append((name, f"{statistics.median(times) * 1e3:.1f}"))
    print(markdown_table(("Switches", "ms"), rows))
