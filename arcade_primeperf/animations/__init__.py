"""Light animations by name. The pattern of each, if it has one, is the .glsl file of that name."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Animation:
    """`flicker` and `pulse` move the whole light, and cost nothing per pixel."""

    source: Path | str = ""
    flicker: float = 0.0
    pulse: float = 0.0
    color: tuple[int, int, int] | None = None  # for a light that has none of its own

    @cached_property
    def glsl(self) -> str:
        return self.source.read_text("utf-8") if isinstance(self.source, Path) else self.source

    @cached_property
    def functions(self) -> frozenset[str]:
        return frozenset(re.findall(r"^\s*(?:float|vec[34])\s+(\w+)\s*\(", self.glsl, re.MULTILINE))


_HERE = Path(__file__).parent

ANIMATIONS: dict[str, Animation] = {
    "torch": Animation(flicker=1.0),
    "flame": Animation(_HERE / "flame.glsl", flicker=0.7, color=(255, 140, 50)),
    "fog": Animation(_HERE / "fog.glsl", color=(190, 205, 220)),
    "fairy": Animation(_HERE / "fairy.glsl", color=(225, 150, 255)),
}


def register_animation(
    name: str,
    glsl: str = "",
    *,
    flicker: float = 0.0,
    pulse: float = 0.0,
    color: tuple[int, int, int] | None = None,
) -> None:
    """Add an animation that any light can then name."""
    ANIMATIONS[name] = Animation(glsl, flicker, pulse, color)
