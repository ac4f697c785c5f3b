"""Counts of the library's work, so that cost can be tested without a clock."""

from dataclasses import dataclass, fields


@dataclass(slots=True)
class Counters:
    """Running totals. Reset them, draw a frame, and read what it cost.

    Attributes:
        draw_calls: Draws, blits and copies between textures.
        bytes_uploaded: To buffers and textures.
        bakes: Images, hulls, words, icons, noise and cached tokens made for the GPU.
        layouts: Objects whose interface was laid out.
        quads: The bars, icons and words in those layouts.
        shadows: Visibility polygons cast, for lights and for sight.
    """

    draw_calls: int = 0
    bytes_uploaded: int = 0
    bakes: int = 0
    layouts: int = 0
    quads: int = 0
    shadows: int = 0

    def reset(self) -> None:
        """Set them all to 0."""
        for field in fields(self):
            setattr(self, field.name, 0)


counters = Counters()
