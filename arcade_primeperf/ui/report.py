"""The overlay's table, as text."""

import re

from ..render.gl.profiler import Row

HEADINGS = ("Layer", "GPU ms", "CPU ms", "Calls")
NO_TIMERS = "This driver has no GPU timers."
# Only what Markdown would act on, so that a terminal shows ordinary names as they are. An underscore within
# a word is no markup, and a colon is only as part of an address or an emoji.
_MARKUP = re.compile(r"[\\`*\[\]<>#|&~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=\bwww)\.")


def cells(rows: list[Row]) -> list[tuple[str, str, str, str]]:
    """Each row and their total. A section inside another is indented, and is not counted twice."""
    outer = [row for row in rows if not row.depth]
    timed = [row.gpu_ms for row in outer if row.gpu_ms is not None]
    cpu, calls = sum(row.cpu_ms for row in outer), sum(row.draw_calls for row in outer)
    return [
        (
            "· " * row.depth + row.name,
            "n/a" if row.gpu_ms is None else f"{row.gpu_ms:.2f}",
            f"{row.cpu_ms:.2f}",
            f"{round(row.draw_calls, 1):g}",
        )
        for row in (*rows, Row("Total", sum(timed) if timed else None, cpu, calls, 0))
    ]


def plain(text: str) -> str:
    """Markdown that shows `text` as it is, in one cell."""
    words = "".join(letter if letter.isprintable() else " " for letter in text).split()
    return _MARKUP.sub(r"\\\g<0>", " ".join(words))


def markdown_table(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    """The first column is text and the others are figures."""
    table = [headings, *((plain(name), *figures) for name, *figures in rows)]
    first, *widths = (max(3, *map(len, column)) for column in zip(*table, strict=True))
    lines = [[name.ljust(first), *map(str.rjust, figures, widths)] for name, *figures in table]
    lines.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in widths)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
