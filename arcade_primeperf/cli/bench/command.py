"""`primeperf bench`: runs suites and prints their rows."""

import json
from collections.abc import Sequence

import arcade

from ...ui.report import markdown_table, plain
from . import suites
from .suites import Choice, Row


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "NO"
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) < 10 else f"{value:.1f}"
    return "-" if value is None else str(value)


def _table(rows: list[Row], markdown: bool) -> str:
    if not rows:
        return "Nothing in this suite fits the options."
    headings, cells = tuple(rows[0]), [tuple(map(_cell, row.values())) for row in rows]
    if markdown:
        return markdown_table(headings, [(first, *map(plain, rest)) for first, *rest in cells])
    columns = []
    for sample, *column in zip(rows[0].values(), headings, *cells, strict=True):
        justify = str.ljust if isinstance(sample, str) else str.rjust
        columns.append([justify(cell, max(map(len, column))) for cell in column])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def run(window: arcade.Window, names: Sequence[str], choice: Choice, style: str) -> None:
    """Print each suite as it ends or, as "json", all of them at the end."""
    renderer, (width, height) = window.ctx.info.RENDERER, window.get_framebuffer_size()
    if style == "json":
        results = {name: list(getattr(suites, name)(choice)) for name in names}
        print(json.dumps({"renderer": renderer, "size": [width, height], "suites": results}, indent=2))
        return
    markdown = style == "markdown"
    print(f"{renderer}, {width}x{height}", flush=True)
    for name in names:
        suite = getattr(suites, name)
        table = _table(list(suite(choice)), markdown)
        print(f"\n{'### ' * markdown}{name}: {suite.__doc__}\n\n{table}", flush=True)
