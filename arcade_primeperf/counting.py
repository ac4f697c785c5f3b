"""Counts of the library's work, so that cost can be tested without a clock."""

from dataclasses import dataclass, fields


@dataclass(slots=True)
class Counters:
    """Running totals. Reset them, draw a frame, and read what it cost."""

    draw_calls: int = 0  # draws, blits and copies between textures
    bytes_uploaded: int = 0
    bakes: int = 0  # images, hulls, words, icons and the noise
    layouts: int = 0  # objects whose interface was laid out
    quads: int = 0  # bars, icons and words in those layouts
    shadows: int = 0  # lights whose shadow was cast anew

    def reset(self) -> None:
        for field in fields(self):
            setattr(self, field.name, 0)


counters = Counters()
