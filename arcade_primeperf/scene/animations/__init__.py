"""Light animations by name. The pattern of each, if it has one, is the .glsl file of that name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ... import checks

_HERE = Path(__file__).parent
_SIGNATURES = {
    "shine": "float shine(vec2 at)",
    "glow": "vec3 glow(vec2 at, vec3 color)",
    "gloom": "vec4 gloom(vec2 at, vec3 color)",
}
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_DEFINITION = re.compile(rf"(\w+)\s+({'|'.join(_SIGNATURES)})\s*\(([^()]*)\)\s*\{{")
_CLOCK = re.compile(r"\b(?:TIME|turns|drift)\b")


@dataclass(frozen=True, eq=False)
class Animation:
    """`flicker` and `pulse` move the whole light, and cost nothing per pixel."""

    source: Path | str = ""
    flicker: float = 0.0
    pulse: float = 0.0
    color: tuple[int, int, int] | None = None  # for a light that has none of its own

    @cached_property
    def _text(self) -> str:
        return self.source.read_text("utf-8") if isinstance(self.source, Path) else self.source

    @cached_property
    def _code(self) -> str:
        return _COMMENT.sub(" ", self._text)

    @cached_property
    def _defined(self) -> frozenset[str]:
        return frozenset(name for _, name, _ in _DEFINITION.findall(self._code))

    @cached_property
    def moves(self) -> bool:
        """Whether its pattern depends on time."""
        return bool(self.flicker or self.pulse or _CLOCK.search(self._code))

    @cached_property
    def dark(self) -> bool:
        """Whether it was made for darkness sources."""
        return self._defined == {"gloom"}

    @cached_property
    def functions(self) -> frozenset[str]:
        """Those that `glsl` defines: its own, and stand-ins that fit it to the other kind of source."""
        gloom = {"gloom"} if self._defined else set()
        return frozenset(_SIGNATURES) if self.dark else self._defined | gloom

    @cached_property
    def glsl(self) -> str:
        """The compiler's messages count lines from the start of the animation's own text."""
        defined = "".join(f"#define HAS_{name.upper()}\n" for name in sorted(self._defined))
        common, stand_ins = ((_HERE / f"_{name}.glsl").read_text("utf-8") for name in ("common", "stand_ins"))
        return f"{defined}{common}{stand_ins}#line 1\n{self._text}"


def _pattern(name: str, color: tuple[int, int, int] | None = None, flicker: float = 0.0) -> Animation:
    return Animation(_HERE / f"{name}.glsl", flicker, color=color)


ANIMATIONS: dict[str, Animation] = {
    "torch": Animation(flicker=1.0),
    "flame": _pattern("flame", (255, 140, 50), flicker=0.7),
    "pulse": Animation(pulse=1.0),
    "ghost": _pattern("ghost", (140, 255, 230)),
    "fog": _pattern("fog", (190, 205, 220)),
    "energy": _pattern("energy", (80, 160, 255)),
    "dome": _pattern("dome", (255, 215, 130)),
    "wave": _pattern("wave", (80, 195, 255)),
    "emanation": _pattern("emanation", (190, 120, 255)),
    "starlight": _pattern("starlight", (140, 180, 255)),
    "fairy": _pattern("fairy", (225, 150, 255)),
    "vortex": _pattern("vortex", (90, 190, 255)),
    "sunburst": _pattern("sunburst", (255, 195, 80)),
    "witchwave": _pattern("witchwave", (205, 90, 255)),
    "smokepatch": _pattern("smokepatch", (215, 205, 195)),
    "rainbowswirl": _pattern("rainbowswirl"),
    "grid": _pattern("grid", (80, 255, 160)),
    "radialrainbow": _pattern("radialrainbow"),
    "hexa": _pattern("hexa", (70, 215, 255)),
    "revolving": _pattern("revolving", (255, 230, 160)),
    "siren": _pattern("siren"),
    "chroma": _pattern("chroma"),
    "reactivepulse": _pattern("reactivepulse", (255, 95, 170)),
    "denseSmoke": _pattern("denseSmoke", (175, 175, 185)),
    "magicalGloom": _pattern("magicalGloom", (140, 80, 255)),
    "roiling": _pattern("roiling", (230, 40, 70)),
    "hole": _pattern("hole", (255, 140, 60)),
}

_channel = checks.number(0, 255)


def _rgb(name: str, value: Sequence[int]) -> tuple[int, int, int]:
    """Arcade's colours have an alpha too, but that is each light's own."""
    try:
        red, green, blue = (int(_channel(name, each)) for each in (value[:3] if len(value) == 4 else value))
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be 3 or 4 numbers from 0 to 255, not {value!r}") from None
    return red, green, blue


def _shape(returns: str, parameters: str) -> list[str]:
    return [returns, *re.findall(r"(\w+)\s+\w+\s*(?:,|$)", parameters)]


def _check_functions(name: str, animation: Animation) -> None:
    for returns, function, parameters in _DEFINITION.findall(animation._code):
        wanted = _SIGNATURES[function]
        wanted_returns, _, wanted_parameters = _DEFINITION.findall(wanted + "{")[0]
        if _shape(returns, parameters) != _shape(wanted_returns, wanted_parameters):
            raise ValueError(
                f"animation {name!r} must define `{wanted}`, not `{returns} {function}({parameters})`"
            )
    if not animation.functions and (animation.source or not animation.moves):
        choices = ", ".join(f"`{signature}`" for signature in _SIGNATURES.values())
        raise ValueError(
            f"the GLSL of animation {name!r} must define at least one of {choices}; "
            "an animation without GLSL needs flicker or pulse"
        )


def register_animation(
    name: str,
    glsl: str = "",
    *,
    flicker: float = 0.0,
    pulse: float = 0.0,
    color: Sequence[int] | None = None,
) -> None:
    """Add an animation that any light can then name.

    Args:
        name: One that is not yet taken.
        glsl: Defines `shine`, `glow` or `gloom`, as docs/animations.md describes. It is compiled when a light
            first draws it.
        flicker: From 0 to 1: moves the whole light, as "torch" does.
        pulse: The same, as "pulse" does.
        color: For lights that have none.
    """
    if not checks.text("name", name):
        raise ValueError("name must not be empty")
    if name in ANIMATIONS:
        raise ValueError(f"there is already an animation named {name!r}; choose another name")
    animation = Animation(
        checks.text("glsl", glsl),
        checks.fraction("flicker", flicker),
        checks.fraction("pulse", pulse),
        checks.optional(_rgb)("color", color),
    )
    _check_functions(name, animation)
    ANIMATIONS[name] = animation
